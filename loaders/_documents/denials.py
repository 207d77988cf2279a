"""The parts of a living document's sentence that say that it does not hold something."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from briefgraph.loaders._documents.passages import Passage
from briefgraph.loaders._documents.vocabulary import consists_of, words
from briefgraph.loaders._gazetteer import Match
from briefgraph.loaders._text import blank

Denial = Literal["staged", "absent"]

# The last stop of "Foo v1.2 is not covered."
_SENTENCE_END = re.compile(r"[。;!?]|\.(?=\s|$)")
# A comma, a bracket, a dash or a colon, but not that of "arXiv:2610.00001".
_CLAUSE_END = re.compile(r"[,()\[\]【】|]|(?<![Xx]iv):| [-–—] |—")
# ~~FooNet~~ or <del>FooNet</del>
_STRUCK = re.compile(r"~~[^~]++~~|<(del|s)>[^<]*+</\1>")
# What may stand between the names of a list: the ", and the" of "Foo, and the Bar".
_LIST_WORDS = re.compile(r"(?i)\b(?:and|or|nor|arxiv|the|yet|here)\b|[和与及或]|[\W\d]")
_MOST_CLAUSES = 200
_LONGEST_ANNOUNCEMENT = 160


class _Denied(NamedTuple):
    start: int
    end: int
    denial: Denial
    is_bare: bool = True  # the words have no subject of their own


class _Clause(NamedTuple):
    start: int
    end: int
    has_item: bool
    is_list: bool  # nothing but names


def denials(passage: Passage, matches: Sequence[Match], *, in_title: bool) -> list[Denial | None]:
    """What the passage says against each match. The words of a title deny nothing."""
    spans = [_Denied(*struck.span(), "absent") for struck in _STRUCK.finditer(passage.markup)]
    if may_deny(passage.text):
        spans += (span for span in _denied(passage.text, matches) if span.is_bare or not in_title)
    starts = [match.start for match in matches]
    found: list[Denial | None] = [None] * len(matches)
    for start, end, denial, _ in spans:
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        found[first:last] = [denial] * (last - first)
    return found


def may_deny(text: str) -> bool:
    return _cues("sentence.tag").search(text) is not None


def _denied(text: str, matches: Sequence[Match]) -> Iterator[_Denied]:
    unnamed = blank(text, ((match.start, match.end) for match in matches))
    starts = [match.start for match in matches]
    for start, end in _between(_SENTENCE_END, unnamed, 0, len(text)):
        clauses = [_clause(unnamed, starts, *span) for span in _clause_spans(unnamed, start, end)]
        for place, clause in enumerate(clauses[:_MOST_CLAUSES]):
            if cue := _cue_in(unnamed, clause):
                denial: Denial = "absent" if words("sentence.absent").match(cue[0]) else "staged"
                is_bare = consists_of(unnamed[clause.start : cue.start()], "sentence.subject")
                if span := _reach(clauses, place, is_bare, text, starts):
                    yield _Denied(*span, denial, is_bare and not clause.has_item)


def announced_denial(text: str) -> Denial | None:
    """For a line that speaks of the list below it: "These are not anchored yet"."""
    text = text.strip()
    if len(text) > _LONGEST_ANNOUNCEMENT or not (cue := _cues().search(text)):
        return None
    clause = _SENTENCE_END.split(text[: cue.start()])[-1]
    if not (words("sentence.ahead").search(clause) or text.endswith(":")):
        return None
    return "absent" if words("anywhere.excluded").search(text) else "staged"


def _cues(*more: str) -> re.Pattern[str]:
    return words("sentence.staged", "sentence.absent", *more)


def _cue_in(unnamed: str, clause: _Clause) -> re.Match[str] | None:
    is_tag = not clause.has_item and consists_of(unnamed[clause.start : clause.end], "sentence.tag")
    return (words("sentence.tag") if is_tag else _cues()).search(unnamed, clause.start, clause.end)


def _reach(
    clauses: Sequence[_Clause], place: int, is_bare: bool, text: str, starts: Sequence[int]
) -> tuple[int, int] | None:
    clause = clauses[place]
    if not clause.has_item and text[clause.end : clause.end + 1] == ":":
        return clause.start, clauses[-1].end  # "Not covered: Foo, Bar"
    if not clause.has_item and not is_bare:
        return None  # "Foo: a cold start is not covered"
    first = last = place
    if not clause.has_item:  # "Foo is promising, but it is not covered"
        named = (at for at in range(place - 1, -1, -1) if clauses[at].has_item)
        if (first := next(named, -1)) < 0:
            # A sentence to itself speaks of what the entry opens with.
            return (0, starts[0] + 1) if starts and starts[0] < clause.start else None
    while first and clauses[first - 1].is_list and text[clauses[first - 1].end] != ":":
        first -= 1
    while clause.has_item and last + 1 < len(clauses) and clauses[last + 1].is_list:
        last += 1
    return clauses[first].start, clauses[last].end


def _clause_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for left, right in _between(_CLAUSE_END, text, start, end):
        yield from _between(words("sentence.contrast"), text, left, right)


def _clause(unnamed: str, starts: Sequence[int], start: int, end: int) -> _Clause:
    has_item = bisect_left(starts, start) < bisect_left(starts, end)
    return _Clause(start, end, has_item, not _LIST_WORDS.sub("", unnamed[start:end]))


def _between(mark: re.Pattern[str], text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for found in mark.finditer(text, start, end):
        yield start, found.start()
        start = found.end()
    yield start, end
