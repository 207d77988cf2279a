"""Cues of status: NET-new, staged, unanchored and anchored, with the section that holds an item."""

import datetime as dt
import re
from itertools import takewhile
from typing import cast

from briefgraph.loaders._brief.clauses import walk
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import Cursor, denies_all, kinds, makes_a_claim, named
from briefgraph.loaders._brief.subjects import leading_section, subjects_of
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.loaders._dates import dates_in
from briefgraph.ontology._terms import STATUSES, Status

# A date this close to a flag dates the flag; further off, it dates something else.
_DATE_REACH = 22
# "monday" or "周一"
_DAY_NAME = re.compile(r"[a-z]+|周.")
_PLACES = ("section", "document", "there")


def read_status(context: Context, at: Cursor) -> None:
    if not has_its_place(context, at):
        return
    if _is_suspended(context, at):
        context.understood = True
        return
    status = cast(Status, at.token.kind)
    subjects, rule = subjects_of(context, at)
    if at.is_denied() or (rule == "unnamed" and _has_denied_subject(context, at)):
        context.understood = True
        context.denied |= {(subject.value, status) for subject in subjects}
        if status != "anchored":
            return
        status, rule = "unanchored", "denied-anchor"
    if not subjects:
        if _speaks_of_all(context, at):
            context.of_all.add(status)
        return
    sections = _sections(context, at) if at.token.kind in {"anchored", "unanchored"} else []
    context.placed.update(sections)
    since = flag_date(context, at) if status == "net-new" else None
    own = own_sections(at, subjects)
    for subject in subjects:
        if status == "anchored" and sections:
            for section in own.get(subject) or sections:
                context.claim(subject, "anchored-in", section.value, rule, at.token)
        else:
            context.claim(subject, "status", status, rule, at.token).since = since


def has_its_place(context: Context, at: Cursor) -> bool:
    """A verb such as "added" is a cue only with a section or the living document beside it."""
    needs = at.token.cue.needs if at.token.cue else None
    if at.token.direction == "backward" and at.following() == "of":
        return False
    if needs is None:
        return True
    if at.token.direction == "forward":
        holder = next((k for k in kinds(at.behind(6)) if k in {"item", *_PLACES}), None)
        implied = holder is None and (context.scope.section or leading_section(context, at))
        implied = implied or _bracketed_holder(at)
        return holder in _PLACES or bool(implied) or "section" in kinds(at.ahead(3))
    following = at.following("filler")
    if at.sees("section", "there") or following == "document":
        return True
    if context.block.zone == "sources" and not at.items_before():
        return False
    closes = following in {None, "aside", "colon", "yesterday", "ditto"}
    return (needs == "place-or-end" and closes) or (at.sees("document") and at.sees("item"))


def flag_date(context: Context, at: Cursor) -> dt.date | None:
    """The earlier day to which the words beside a NET-new cue ascribe it."""
    today = context.header.date
    if today is None or context.block.heads_an_entry:
        return None
    walls = {"item", *CLAIMS}
    start = max(
        at.clause[0].start,
        at.token.start - _DATE_REACH,
        *(t.end for t in at.behind(6) if t.kind in walls),
    )
    end = min(
        at.clause[-1].end,
        at.token.end + _DATE_REACH,
        *(t.start for t in at.ahead(6) if t.kind in walls),
    )
    text, weekdays = context.block.text[start:end], context.lexicon.words["weekdays"]
    ago = [(today - day).days for _, _, day in dates_in(text, today, expected=True)]
    ago += [
        (today.weekday() - weekdays[w]) % 7
        for w in _DAY_NAME.findall(text.lower())
        if w in weekdays
    ]
    ago += [
        1 for t in (*at.behind(6), *at.ahead(6)) if t.kind == "yesterday" and start <= t.start < end
    ]
    return today - dt.timedelta(days=ago[0]) if ago and ago[0] > 0 else None


def own_sections(at: Cursor, subjects: list[Token]) -> dict[Token, list[Token]]:
    """In "added A to §1 and B to §2" each item has its own."""
    own: dict[Token, list[Token]] = {}
    if len(subjects) > 1 and subjects[0].start > at.token.start:
        item = None
        for token in takewhile(
            lambda token: token.kind not in CLAIMS, at.ahead(20 * len(subjects))
        ):
            if token.kind in {"item", "and"}:
                item = token
            elif token.kind == "section" and item:
                own.setdefault(item, []).append(token)
    return own


def _is_suspended(context: Context, at: Cursor) -> bool:
    """What is supposed or advised has not happened, and "anchored or staged" says neither."""
    passed = {"filler", "text", "document", "section"}
    for side in (at.behind(6, passed), at.ahead(6, passed)):
        if len(side) > 1 and side[0].kind == "or" and side[1].kind in STATUSES:
            return True
    if at.token.kind == "anchored" and (at.preceded_by("advice") or _is_open(context, at)):
        return True
    return at.preceded_by("if") or (context.supposing and at.token.kind in {"anchored", "staged"})


def _is_open(context: Context, at: Cursor) -> bool:
    """A question, a box that is not ticked, or "wrongly listed as anchored"."""
    block, sentence = context.block, context.sentence
    ends_in_a_title = sentence.clauses[-1][-1].kind == "item" and at.token.direction == "forward"
    asks = at.clause is sentence.clauses[-1] and block.text[sentence.end :][:1] == "?"
    to_do = block.unticked and at.previous() == "item" and not context.is_chinese(at.token)
    supposed = kinds(at.behind(4, {"text", "filler", "anchored"}))[:1] == ["if"]
    return (asks and not ends_in_a_title) or to_do or supposed


def _has_denied_subject(context: Context, at: Cursor) -> bool:
    """As in "Neither A nor B, both new on Monday, is anchored"."""
    first = context.sentence.clauses[0]
    return first is not at.clause and denies_all(first[0]) and not makes_a_claim(first[:40])


def _speaks_of_all(context: Context, at: Cursor) -> bool:
    block = context.block
    in_overview = block.zone in {None, "summary", "increments"} and not block.entry
    return in_overview and (at.preceded_by("all") or any(map(denies_all, at.clause[:3])))


def _sections(context: Context, at: Cursor) -> list[Token]:
    """The sections after the cue; or else the one before it, beside it, or above it."""
    if found := _sections_after(at):
        return found
    before = takewhile(lambda token: token.kind not in CLAIMS, at.behind())
    if free := [t for t in before if t.kind == "section" and t not in context.placed]:
        return free[:1]
    if beside := [c[0] for c in context.siblings[:8] if kinds(c) == ["section"]]:
        return beside
    if holder := _bracketed_holder(at):
        return [holder]
    if at.sees("there"):
        return context.last_section(at.token)
    above = leading_section(context, at) or context.scope.section
    return [above] if above and at.token.direction == "forward" else []


def _bracketed_holder(at: Cursor) -> Token | None:
    """§2 in "The part on eviction (§2) already has A"."""
    before = at.behind(3, {"filler"})
    holds = at.token.direction == "forward" or at.following() == "item"
    if not holds or kinds(before[:1]) != ["aside"] or named(before[:2]):
        return None
    inner = list(walk(before[0].inside))
    return inner[0] if kinds(inner) == ["section"] else None


def _sections_after(at: Cursor) -> list[Token]:
    ahead = at.ahead()
    if ahead and ahead[0].inside and ahead[0].inside[0][0].kind == "section":
        return ahead[0].inside[0][:1]
    found: list[Token] = []
    for token in takewhile(
        lambda token: token.kind not in {*CLAIMS, "arrow", "but", "with"}, ahead
    ):
        if token.kind == "section":
            found.append(token)
        elif found and token.kind not in {"and", "or"}:
            break
    return found
