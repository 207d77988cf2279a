"""A living document or a curated list: what it holds, under which heading, and what only waits."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from operator import itemgetter
from typing import NamedTuple

from briefgraph.loaders._documents.declaring import Declared, declare_entry
from briefgraph.loaders._documents.denials import Denial, denials
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.headings import Heading, section_of, split_headings
from briefgraph.loaders._documents.mentions import Finder, first_mentions, item_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.passages import Place, place_of
from briefgraph.loaders._documents.vocabulary import label_of, words
from briefgraph.loaders._documents.zones import Zone, names_a_zone
from briefgraph.loaders._gazetteer import Match
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names.marks import ASIDE
from briefgraph.loaders._text import tidy
from briefgraph.ontology._keys import is_coined
from briefgraph.ontology._records import (
    Declaration,
    Mention,
    Reading,
    SectionReference,
    Statement,
)

# The names with which a list item opens end where its remark begins: "Foo / Bar: a remark".
_REMARK = re.compile(r"(?<![Xx]iv):|[。;]|\. | [-–—] |—|$")
# What may stand between those names: the " (FB) and " of "Foo (FB) and Bar".
_BETWEEN_NAMES = re.compile(r"(?:\([^()]*+\)|\b(?:and|the|arxiv)\b|[和与及\W\d])*+", re.IGNORECASE)
# What `plan` pastes after an item: "(⚠ Foo and Bar disagree)". Unclosed, it runs to the end.
_CAVEAT = re.compile(rf"(?=\(⚠)(?:{ASIDE.pattern}|.*)")
_LABEL_READ = 80  # characters


class _Weight(IntEnum):
    """Where places disagree about an item, the heaviest decides."""

    NAMED = 0  # says nothing of its status
    REFERENCED = 1
    STAGED_IN_PASSING = 2
    HELD_IN_PASSING = 3
    DENIED = 4
    STAGED = 5
    HELD = 6


class _Claim(NamedTuple):
    item: str
    weight: _Weight
    section: str
    place: Place


def declare_living(page: Page, lexicon: Lexicon) -> Iterator[Declaration]:
    for _, entry, zone in _entries(split_headings(page.entries)):
        for found in declare_entry(entry, lexicon).all:
            if found.arxiv or found.doi:
                is_listed = zone in ("body", "candidates", "references")
                yield found if is_listed else found.model_copy(update={"role": "named"})
            elif zone in ("body", "candidates") and found.url:
                yield found
            elif zone in ("body", "candidates"):
                yield found.model_copy(update={"role": "held" if _is_proper(found) else "guessed"})


def read_living(page: Page, finder: Finder, lexicon: Lexicon) -> Reading:
    headings = split_headings(page.entries)
    claims = [claim for heading in headings for claim in _heading_claims(heading, finder)]
    for heading, entry, zone in _entries(headings):
        declared = declare_entry(entry, lexicon)
        section = _section(entry, heading)
        claims += (
            _Claim(item, weight, section, place)
            for item, weight, place in _weighed(entry, declared, zone, finder)
        )
    claims.sort(key=lambda claim: claim.place["line"])
    return Reading(
        statements=tuple(_statements(claims)),
        sections=tuple(_references(headings)),
        mentions=first_mentions(Mention(**claim.place, item=claim.item) for claim in claims),
    )


def _entries(headings: Sequence[Heading]) -> Iterator[tuple[Heading, Entry, Zone]]:
    """What stands above the first section introduces the document, and holds only what it cites."""
    has_sections = any(heading.zone == "body" and heading.entries for heading in headings[1:])
    for heading in headings:
        for entry, zone in heading.zoned_entries():
            is_placed = heading.source or not has_sections or _section(entry, heading)
            if zone == "body" and not is_placed:
                yield heading, entry, "references" if entry.is_paper else "history"
            elif zone != "apparatus":
                yield heading, entry, zone


def _is_proper(declaration: Declaration) -> bool:
    """A line with no link and no ID may be a remark, such as "Rule of thumb: …"."""
    name = declaration.names[0] if declaration.names else declaration.title or ""
    if label_of(name) or words("heading.remark").fullmatch(name) or names_a_zone(name):
        return False
    has_aliases = len(declaration.names) > 1
    is_word = name.isascii() and (" " not in name or name.istitle())
    return bool(is_word or has_aliases or declaration.kind or is_coined(name) or name[-1].isdigit())


def _section(entry: Entry, heading: Heading) -> str:
    """A row or a line may give its own section, where the document has no heading for it."""
    stated = [cell.text for cell in entry.column("section") if not entry.is_table_header]
    if not heading.number and entry.opening.opens_with_section_sign:
        stated.append(entry.opening.text)
    number, title = section_of(stated[0]) if stated else (None, None)
    return number or title or heading.section.reference


def _heading_claims(heading: Heading, finder: Finder) -> Iterator[_Claim]:
    """A section named after an item holds it. An everyday word in Title Case is no name."""
    if not (heading.source and heading.zone == "body"):
        return
    for start, end, item in finder.matches(heading.source):
        name = heading.source.text[start:end]
        if name == heading.title or not (name.istitle() and name.isalpha()):
            place = heading.source.place(start, end)
            yield _Claim(item, _Weight.HELD_IN_PASSING, heading.section.reference, place)


def _weighed(
    entry: Entry, declared: Declared, zone: Zone, finder: Finder
) -> Iterator[tuple[str, _Weight, Place]]:
    own = declared.own and item_of(declared.own, finder.gazetteer)
    places = {
        item: place_of(each)
        for each in reversed(declared.all)
        if (item := item_of(each, finder.gazetteer))
    }
    # The title and the abstract of a listed paper name things that the list does not hold.
    is_citation = bool(declared.own and declared.own.title and entry.is_linked)
    for passage in entry.passages:
        matches = finder.matches(passage)
        leading = {own, *_leading(entry, matches)} if passage is entry.opening else set()
        if passage is entry.opening:
            unseen = places.keys() - {match.item for match in matches}
            matches = [*(Match(0, 0, item) for item in places if item in unseen), *matches]
        caveats = [found.span() for found in _CAVEAT.finditer(passage.text)]
        denied = denials(passage, matches, in_title=is_citation)
        for match, denial in zip(matches, denied, strict=True):
            item = match.item
            if _is_within(match.start, caveats) and not denial:
                yield item, _Weight.NAMED, passage.place(match.start, match.end)
                continue
            is_own = item in leading or (item in places and zone == "body")
            is_silent = item not in places if is_citation else item in places and not leading
            weight = _Weight.NAMED if is_silent else _weigh(zone, is_own, denial)
            yield item, weight, places.get(item) or passage.place(match.start, match.end)


def _is_within(offset: int, spans: Sequence[tuple[int, int]]) -> bool:
    before = bisect_right(spans, offset, key=itemgetter(0))
    return before > 0 and offset < spans[before - 1][1]


def _leading(entry: Entry, matches: Sequence[Match]) -> Iterator[str]:
    """The names with which a list item, a row or a labelled line opens."""
    passage = entry.opening
    label, colon, _ = passage.text[:_LABEL_READ].partition(":")
    position = len(label) + 1 if colon and names_a_zone(tidy(label)) else 0
    if entry.block.kind == "paragraph" and not position:
        return
    remark = _REMARK.search(passage.text, position)
    for start, end, item in matches:
        if start < position:
            continue
        is_next = _BETWEEN_NAMES.fullmatch(passage.text, position, start)
        if not is_next or (remark and start >= remark.start()):
            return
        position = end
        yield item


def _weigh(zone: Zone, is_own: bool, denial: Denial | None) -> _Weight:
    if zone == "history":
        return _Weight.NAMED
    if zone == "excluded":
        return _Weight.DENIED if is_own else _Weight.NAMED
    if zone == "candidates":
        return _Weight.STAGED if is_own else _Weight.STAGED_IN_PASSING
    if denial:
        return _Weight.STAGED if denial == "staged" else _Weight.DENIED
    if zone == "references":
        return _Weight.REFERENCED
    return _Weight.HELD if is_own else _Weight.HELD_IN_PASSING


def _statements(claims: Sequence[_Claim]) -> Iterator[Statement]:
    heaviest: dict[str, _Weight] = defaultdict(lambda: _Weight.NAMED)
    for claim in claims:
        heaviest[claim.item] = max(heaviest[claim.item], claim.weight)
    said: set[tuple[str, str]] = set()
    for item, weight, section, place in claims:
        if weight != heaviest[item] or weight in (_Weight.NAMED, _Weight.DENIED):
            continue
        is_staged = weight in (_Weight.STAGED, _Weight.STAGED_IN_PASSING)
        is_placed = section and not is_staged and weight != _Weight.REFERENCED
        value = section if is_placed else "staged" if is_staged else "anchored"
        if (item, value) not in said:
            said.add((item, value))
            yield Statement(
                **place,
                subject=item,
                predicate="anchored-in" if is_placed else "status",
                object=value,
                rule=f"living-{weight.name.lower().replace('_', '-')}",
            )


def _references(headings: Sequence[Heading]) -> Iterator[SectionReference]:
    """A section's text has a line for each entry."""
    texts: dict[Heading, list[str]] = defaultdict(list)
    for heading in headings:
        held = (entry for entry, zone in heading.zoned_entries() if zone == "body")
        lines = (entry.text for entry in held if not entry.is_table_header)
        texts[heading.section] += filter(None, lines)
    for heading in headings:
        if heading.source and heading.zone == "body" and heading.section is heading:
            yield SectionReference(
                **heading.source.place(),
                number=heading.number,
                title=heading.title,
                parent=(heading.parent and heading.parent.section.reference) or None,
                text="\n".join(texts[heading]),
            )
