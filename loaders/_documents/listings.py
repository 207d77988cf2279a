"""Digests, vote lists, the work queue and notes: documents that list papers or speak of them."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import NamedTuple

from briefgraph.loaders._dates import dates_in
from briefgraph.loaders._decoding import TEXT_SUFFIXES
from briefgraph.loaders._documents.baseline import FILE
from briefgraph.loaders._documents.declaring import declare_entry
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.headings import Heading, split_headings
from briefgraph.loaders._documents.mentions import item_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.passages import place_of
from briefgraph.loaders._documents.vocabulary import words
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import tidy
from briefgraph.ontology._keys import is_coined, release_base, topic_key
from briefgraph.ontology._records import Declaration, Observation, SourceReference, Statement

# 142 or 1,420, but no part of a decimal.
_COUNT = r"(?<![\d.])(\d{1,3}(?:,\d{3})+|\d{1,7})(?![\d.]\d)"
# 142▲, ▲ 142, 142 upvotes, 142 票 or votes: 142
_VOTES = re.compile(
    rf"{_COUNT}\s{{0,5}}(?:[▲△👍⬆↑]|(?:up)?votes\b|票|赞)"
    rf"|(?:[▲△👍⬆↑]\ufe0f?|\b(?:up)?votes:|票数:?)\s{{0,5}}{_COUNT}",
    re.IGNORECASE,
)
# The ": rag" of "primary: rag · secondary: agents".
_TOPIC = re.compile(r"[\s:]*([^\s·|,;()]+)")
# The count after the name of a list: "To card (2)".
_TALLY = re.compile(r"\s*\(\s*\d+[^()]*\)$")


class Listing(NamedTuple):
    """One listed thing."""

    declaration: Declaration
    entry: Entry
    heading: Heading


def listings(page: Page, lexicon: Lexicon) -> Iterator[Listing]:
    """Each thing that has an entry of its own, or an ID in an item or a row."""
    for heading in split_headings(page.entries):
        for entry in heading.entries if heading.zone != "apparatus" else ():
            declared = declare_entry(entry, lexicon)
            for found in declared.all:
                is_listed = found is declared.own or (
                    found.arxiv and entry.block.kind != "paragraph"
                )
                if is_listed:
                    yield Listing(found, entry, heading)


def is_addressed(declaration: Declaration) -> bool:
    return bool(declaration.arxiv or declaration.doi or declaration.url)


def declare_listed(page: Page, lexicon: Lexicon) -> Iterator[Declaration]:
    """Only what has an ID or a link: a note's other lines are not names."""
    for entry in page.entries:
        for found in filter(is_addressed, declare_entry(entry, lexicon).all):
            if any(name.lower().endswith(TEXT_SUFFIXES) for name in found.names):
                continue  # a list of files, and of where they came from
            yield found.model_copy(update={"role": "named"}) if found.role == "held" else found


def declare_headings(page: Page) -> Iterator[Declaration]:
    """A note's heading that is nothing but a made-up word or a release, as "1. Foo v0.9" is."""
    for heading in split_headings(page.entries):
        name = heading.title or ""
        base = release_base(name)
        is_name = (base or name).isalnum() and name.isascii() and (base or is_coined(name))
        if heading.source and is_name:
            yield Declaration(**heading.source.place(), names=(name,), role="defined")


def digest_flags(page: Page, gazetteer: Gazetteer, lexicon: Lexicon) -> Iterator[Statement]:
    flagged: set[str] = set()
    for found, _, _ in listings(page, lexicon):
        item = item_of(found, gazetteer) if is_addressed(found) else None
        if item and item not in flagged:
            flagged.add(item)
            yield Statement(
                **place_of(found), subject=item, predicate="status", object="net-new", rule="listed"
            )


def votes_of(entry: Entry) -> str | None:
    stated = [text for text in _column(entry, "votes") if text.replace(",", "").isdecimal()]
    found = next(filter(None, (_VOTES.search(each.text) for each in entry.passages)), None)
    votes = stated[0] if stated else found and (found[1] or found[2])
    return votes and votes.replace(",", "")


def vote_observations(
    page: Page, date: dt.date | None, gazetteer: Gazetteer, lexicon: Lexicon
) -> Iterator[Observation]:
    counted: Entry | None = None
    for found, entry, _ in listings(page, lexicon):
        if entry is not counted and (item := item_of(found, gazetteer)):
            counted = entry
            if votes := votes_of(entry):
                yield Observation(
                    **place_of(found), item=item, kind="votes", date=date, value=votes
                )


def queue_observations(
    page: Page, date: dt.date | None, gazetteer: Gazetteer, lexicon: Lexicon
) -> Iterator[Observation]:
    for found, entry, heading in listings(page, lexicon):
        if not (item := item_of(found, gazetteer)) or "[x]" in _marker(page, entry):
            continue
        name = _TALLY.sub("", heading.title or "") or None
        days = (
            day
            for text in _column(entry, "added")
            for _, _, day in dates_in(text, date or dt.date.max)
        )
        queued = next(days, date)
        yield Observation(
            **place_of(found),
            item=item,
            kind="queued",
            date=queued,
            value=name,
            topics=_topics(entry),
        )
        if name and words("heading.uncarded").search(name):
            yield Observation(**place_of(found), item=item, kind="no-card", date=date)


def cited_sources(page: Page) -> Iterator[SourceReference]:
    """The pages and files to which a note points."""
    seen: set[str] = set()
    for passage in (passage for entry in page.entries for passage in entry.passages):
        pages = [
            (link.url, link.start, link.end)
            for link in passage.links
            if link.url.startswith("http") and not link.arxiv
        ]
        files = [(file[0], *file.span()) for file in FILE.finditer(passage.text)]
        for location, start, end in (*pages, *files):
            if location not in seen:
                seen.add(location)
                yield SourceReference(**passage.place(start, end), location=location)


def _marker(page: Page, entry: Entry) -> str:
    """What stands before the entry on its line, such as a ticked box."""
    first = entry.opening.lines[0]
    return page.lines[first.number - 1].raw.removesuffix(first.raw).lower()


def _topics(entry: Entry) -> tuple[str, ...]:
    found: list[str] = []
    for label in ("primary", "secondary"):
        found += _column(entry, label)
        for word in words(f"label.{label}").finditer(entry.opening.text):
            is_label = not word[0].isascii() or entry.opening.text[word.end() :][:1] == ":"
            if is_label and (topic := _TOPIC.match(entry.opening.text, word.end())):
                found.append(topic[1])
    return tuple(dict.fromkeys(filter(None, map(topic_key, found))))


def _column(entry: Entry, label: str) -> list[str]:
    return [tidy(cell.text) for cell in entry.column(label)]
