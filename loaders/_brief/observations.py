"""Votes, cards, missing cards and queue entries that a brief only reports."""

import datetime as dt
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Literal

from briefgraph.loaders._brief.owners import Owners, with_owners
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._dates import dates_in
from briefgraph.loaders._phrases import Found
from briefgraph.loaders._tallies import phrases, units
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id
from briefgraph.ontology._records import Observation

# Most lines hold none of these, and need no closer look.
_HINT = re.compile(r"卡|队列|榜|解读|(?i:card|queue|top)")
# The 0412 of "paper_card 0412"; not the first of a range, a date or an ID.
_CARD_NUMBER = re.compile(r"[ :#]*(?:[Nn]o\.? ?)?(\d{3,5})(?!\d|[-–~./]\d| ?[张条件])")
# "1177-2609-01343": a card's number, and then its paper's ID
_CARD_NAME = re.compile(rf"(?<![\d-])(\d{{3,5}})-(?={ARXIV_ID.pattern})")
# Between votes and their own date: "166▲ (9-8)" or "166 votes on Sep 8"
_DATE_FOLLOWS = re.compile(r" *(?:\(|on |as of |@)? *")
_NEXT_ITEM = 12
_LONGEST_LABEL = 80


def observations(passages: Sequence[Passage]) -> list[Observation]:
    """Each once, where it is first reported."""
    first: dict[object, Observation] = {}
    for owners in with_owners(passages):
        for seen in (*_votes(owners), *_named_cards(owners), *_cards_and_queue(owners)):
            value = None if seen.kind == "queued" else seen.value
            first.setdefault((seen.item, seen.kind, seen.date, value), seen)
    return list(first.values())


@cache
def _vote() -> re.Pattern[str]:
    """166▲, 1,204 upvotes or ▲166; not the +2▲ of a day's gain, nor 3 票对 2 票"""
    number = r"(\d{1,3}(?:,\d{3})+|\d{1,6})"
    return re.compile(
        rf"(?<![\d.,+]){number} ?{units('votes')}|(?<!\d)(?<!\d )▲ ?{number}(?![\d.%])"
    )


def _votes(owners: Owners) -> Iterator[Observation]:
    """Of several undated counts for one item, the last is today's; the others' days are unknown."""
    passage = owners.passage
    text, today = passage.block.text, passage.context.header.date
    if today is None or not (found := list(_vote().finditer(text))):
        return
    dates = list(dates_in(text, today))
    counts: dict[tuple[str, dt.date], Observation] = {}
    floor = 0
    for vote in found:
        start = max(floor, owners.sentence(vote.start())[0])
        place = bisect_left(dates, vote.start(), key=itemgetter(0))
        own = [
            d for d in dates[place : place + 1] if _DATE_FOLLOWS.fullmatch(text, vote.end(), d[0])
        ]
        dated = own or [d for d in dates[max(place - 1, 0) : place] if d[0] >= start]
        floor = own[0][1] if own else vote.end()
        # Inside an entry's points, "votes" may be the paper's subject.
        in_prose = "▲" not in vote[0] and passage.context.field_name == "points" and not dated
        item = _owner(owners, *vote.span())
        if item and not in_prose and (dated or not _is_earlier(text, start, vote.start())):
            day, value = dated[0][2] if dated else today, (vote[1] or vote[2]).replace(",", "")
            counts[item, day] = _observation(owners, vote.start(), item, "votes", value, day)
    yield from counts.values()


def _is_earlier(text: str, start: int, end: int) -> bool:
    words = phrases("observation").scan(text[max(start, end - 12) : end])
    return any(word.meaning == "earlier" for word in words)


def _named_cards(owners: Owners) -> Iterator[Observation]:
    text = owners.passage.block.text
    for card in _CARD_NAME.finditer(text):
        paper = ARXIV_ID.match(text, card.end())
        item = owners.after(card.end(), 1)
        if paper:
            id_ = item.value if item else arxiv_id(paper)
            yield _observation(owners, card.start(), id_, "card", card[1])


def _cards_and_queue(owners: Owners) -> Iterator[Observation]:
    block = owners.passage.block
    for word in _words(block.text):
        number = _CARD_NUMBER.match(block.text, word.end) if word.meaning == "card" else None
        if not (number or word.meaning == "no-card") or _is_supposed(owners, word.start):
            continue
        item = _owner(owners, word.start, number.end() if number else word.end)
        if item and number:
            yield _observation(owners, word.start, item, "card", number[1])
        elif item:
            yield _observation(owners, word.start, item, "no-card", None)
    yield from _queued(owners)


def _queued(owners: Owners) -> Iterator[Observation]:
    """An entry whose source is the queue, and the items that the queue's own line names."""
    passage = owners.passage
    block = passage.block
    if passage.context.field_name == "source" and block.entry:
        if owners.subject and _names_the_queue(block.text):
            yield _observation(
                owners, block.body, owners.subject, "queued", _list(block.text, len(block.text))
            )
    elif block.zone == "sources":
        above = block.parent.text if block.parent and block.parent.parent else ""
        # The queue is the line's subject where its name comes before the first colon.
        label = (
            block.text.partition(":")[0] if not block.cells else block.text[: block.cells[0].end]
        )
        if _names_the_queue(above) or (len(label) < _LONGEST_LABEL and _names_the_queue(label)):
            for item in owners.items:
                listed = _list(block.text, item.start)
                yield _observation(owners, item.start, item.value, "queued", listed)


@lru_cache(maxsize=1 << 6)  # a heading is asked for by every line below it
def _words(text: str) -> list[Found[str]]:
    return list(phrases("observation").scan(text)) if _HINT.search(text) else []


def _names_the_queue(text: str) -> bool:
    return any(word.meaning == "queue" for word in _words(text))


def _list(text: str, end: int) -> str | None:
    lists = [word for word in _words(text) if word.meaning == "list" and word.end <= end]
    return text[lists[-1].start : lists[-1].end] if lists else None


def _is_supposed(owners: Owners, at: int) -> bool:
    start = owners.sentence(at)[0]
    return any(start <= token.start < at for token in owners.conditions)


def _owner(owners: Owners, start: int, end: int) -> str | None:
    """The item just named; or else the entry's or the row's; or else the one that follows."""
    block, before = owners.passage.block, owners.before(start)
    if block.entry and owners.passage.context.field_name != "relation" and owners.subject:
        beside = before and start - before.end <= _NEXT_ITEM and block is not block.entry
        return before.value if before and beside else owners.subject
    after = owners.after(end, _NEXT_ITEM)
    if after and block.text[end : after.start].strip() in ("", ":") and not before:
        return after.value
    if before and owners.passage.leads and owners.subject and block.kind == "row":
        return owners.subject
    return before.value if before else owners.subject or (after.value if after else None)


def _observation(
    owners: Owners,
    at: int,
    item: str,
    kind: Literal["votes", "card", "no-card", "queued"],
    value: str | None,
    day: dt.date | None = None,
) -> Observation:
    day = day or owners.passage.context.header.date
    return Observation(item=item, kind=kind, date=day, value=value, **dict(owners.quoted(at)))
