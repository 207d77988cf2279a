"""A living document or a curated list: what it holds, under which heading, and what only waits."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from briefgraph.loaders._documents.baseline import version_in
from briefgraph.loaders._documents.declaring import declare_entry, own_declaration
from briefgraph.loaders._documents.denials import Denied, announced_denial, denials
from briefgraph.loaders._documents.entries import Entry, split_entries
from briefgraph.loaders._documents.headings import (
    Heading,
    Zone,
    section_of,
    split_headings,
    zone_of,
)
from briefgraph.loaders._documents.mentions import Finder, first_mentions, item_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.passages import Passage, Place
from briefgraph.loaders._documents.vocabulary import label_of, words
from briefgraph.loaders._gazetteer import Match
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import tidy
from briefgraph.ontology._records import (
    Declaration,
    Mention,
    Reading,
    SectionReference,
    Statement,
)

# What ends the names with which an entry opens: "Foo / Bar: a remark".
_REMARK = re.compile(r"(?<!arXiv)(?<!arxiv):|[。;]|\. | [-–—] |—|$")
_LONGEST_LABEL = 40


class _Weight(IntEnum):
    """Where places disagree about an item, the heaviest decides."""

    NAMED = 0  # says nothing about its status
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
    for heading in split_headings(split_entries(page)):
        for entry, zone in _zoned(heading):
            if zone == "apparatus":
                continue
            is_listed = zone in ("body", "candidates", "references")
            for found in declare_entry(entry, lexicon, "defined" if is_listed else "named"):
                if is_listed or found.arxiv:
                    yield _as_certain_as_it_is(found, entry)


def read_living(page: Page, finder: Finder, lexicon: Lexicon) -> Reading:
    headings = split_headings(split_entries(page))
    has_sections = any(heading.zone == "body" and heading.entries for heading in headings[1:])
    claims: list[_Claim] = []
    for heading in headings:
        claims += _heading_claims(heading, finder)
        for entry, zone in _zoned(heading):
            if not heading.reference and zone == "body" and has_sections:
                zone = "references" if entry.opening.links else "history"
            claims += _claims(entry, zone, _section(entry, heading), finder, lexicon)
    return Reading(
        statements=tuple(_statements(claims)),
        sections=tuple(_references(headings)),
        mentions=first_mentions(Mention(**claim.place, item=claim.item) for claim in claims),
    )


def _as_certain_as_it_is(declaration: Declaration, entry: Entry) -> Declaration:
    """A line with no link and no ID may be a remark such as "Rule of thumb: …"."""
    if declaration.arxiv or declaration.doi or declaration.url or entry.opening.links:
        return declaration
    name = declaration.names[0] if declaration.names else ""
    is_proper = name[:1].isascii() and (" " not in name or name.istitle() or declaration.kind)
    is_label = label_of(name) or words("heading.remark").fullmatch(name) or zone_of(name) != "body"
    role = "held" if (is_proper or name[-1:].isdigit()) and not is_label else "guessed"
    return (
        declaration.model_copy(update={"role": role})
        if declaration.role != "guessed"
        else declaration
    )


def _zoned(heading: Heading) -> Iterator[tuple[Entry, Zone]]:
    """A line such as "Candidates:" sets the zone of itself and of the list below it."""
    opener: Entry | None = None
    opened: Zone = heading.zone
    for entry in heading.entries:
        if opener and not _is_below(entry, opener):
            opener, opened = None, heading.zone
        zone = _own_zone(entry, is_head=not heading.reference) if opened == "body" else opened
        if zone != opened:
            opener, opened = entry, zone
            is_label_only = not entry.opening.text.partition(":")[2].strip()
            if entry.block.kind != "item" and not is_label_only:
                opener, opened = None, heading.zone
        yield entry, zone


def _is_below(entry: Entry, opener: Entry) -> bool:
    if opener.block.kind == "item":
        return entry.block.kind == "item" and entry.block.depth > opener.block.depth
    return entry.block.kind != "paragraph"


def _own_zone(entry: Entry, *, is_head: bool) -> Zone:
    text = tidy(entry.opening.text[:400])
    if entry.block.kind == "row":
        return _row_zone(entry)
    label, colon, _ = text.partition(":")
    if colon and len(label) <= _LONGEST_LABEL and not entry.opening.arxiv_ids.keys() & {text}:
        zone = zone_of(label)
        if zone in ("candidates", "history", "excluded") and not label.lower().endswith("arxiv"):
            return zone
    if words("sentence.update").match(text.lstrip("> ")) or (is_head and _is_stamp(text)):
        return "history"
    is_announcement = entry.block.kind == "paragraph" or text.endswith(":")
    if is_announcement and not entry.opening.arxiv_ids and (denial := announced_denial(text)):
        return "candidates" if denial == "staged" else "excluded"
    return "body"


def _row_zone(entry: Entry) -> Zone:
    for column, cell in zip(entry.block.columns, entry.cells, strict=False):
        if label_of(column) == "status" and zone_of(tidy(cell.text)) in ("candidates", "excluded"):
            return zone_of(tidy(cell.text))
    return "body"


def _is_stamp(text: str) -> bool:
    return bool(version_in(text[:12]) or words("label.updated").search(text[:60]))


def _section(entry: Entry, heading: Heading) -> str:
    """A row or a line may give its own section, where the document has no heading for it."""
    columns = zip(entry.block.columns, entry.cells, strict=False)
    stated = [cell.text for column, cell in columns if label_of(column) == "section"]
    if not heading.number and entry.opening.text.lstrip().startswith("§"):
        stated.append(entry.opening.text)
    number, title = section_of(stated[0]) if stated else (None, None)
    return number or title or heading.reference


def _heading_claims(heading: Heading, finder: Finder) -> Iterator[_Claim]:
    """A section named after an item holds it. An everyday word in Title Case is no name."""
    if not (heading.source and heading.zone == "body"):
        return
    passage = heading.source.opening
    for start, end, item in finder.matches(passage):
        name = passage.text[start:end]
        if name == heading.title or not (name.istitle() and name.isalpha()):
            yield _Claim(item, _Weight.HELD_IN_PASSING, heading.reference, heading.place)


def _claims(
    entry: Entry, zone: Zone, section: str, finder: Finder, lexicon: Lexicon
) -> Iterator[_Claim]:
    if zone == "apparatus":
        return
    own = own_declaration(entry, lexicon, "defined")
    own_item = own and item_of(own, finder.gazetteer)
    declared = declare_entry(entry, lexicon, "defined")
    cited = {item for each in declared if (item := item_of(each, finder.gazetteer))}
    # The title and the abstract of a listed paper name things that the list does not hold.
    is_citation = bool(own and own.title and (entry.opening.links or entry.address))
    for passage in entry.passages:
        matches = finder.matches(passage)
        if passage is entry.opening:
            matches = _with_declared(matches, declared, own, finder)
        denied = [] if is_citation else denials(passage, matches)
        remark = _remark_start(entry, passage)
        for match in matches:
            opens = match.item == own_item or (not is_citation and match.start < remark)
            is_own = opens or (match.item in cited and zone == "body")
            weight = _weigh(zone, is_own, _denial_at(denied, match))
            if is_citation and not is_own and match.item not in cited:
                weight = _Weight.NAMED
            place = passage.place(match.start, match.end)
            if own and match.item == own_item:
                place = Place(line=own.line, quote=own.quote)
            yield _Claim(match.item, weight, section, place)
            if match.item == own_item and passage is not entry.opening:
                continue


def _with_declared(
    matches: list[Match], declared: Sequence[Declaration], own: Declaration | None, finder: Finder
) -> list[Match]:
    """Add the entry's own item where no spelling in its text leads to it."""
    found = {match.item for match in matches}
    items = (item_of(each, finder.gazetteer) for each in declared)
    return sorted([*matches, *(Match(0, 0, item) for item in items if item and item not in found)])


def _remark_start(entry: Entry, passage: Passage) -> int:
    """Where the names end with which a list item or a row opens."""
    if passage is not entry.opening or entry.block.kind == "paragraph":
        return 0
    if entry.block.kind == "row":
        return len(entry.cells[0].text) + 2 if entry.cells else 0
    remark = _REMARK.search(passage.text)
    end = remark.start() if remark else 0
    is_names = len(passage.text[:end].split()) <= 12 and end <= 120
    return end if is_names else 0


def _denial_at(denied: Sequence[Denied], match: Match) -> str | None:
    return next((each.denial for each in denied if each.start <= match.start <= each.end), None)


def _weigh(zone: Zone, is_own: bool, denial: str | None) -> _Weight:
    if zone == "history":
        return _Weight.NAMED
    if zone == "excluded" or (denial == "absent" and zone != "candidates"):
        return _Weight.DENIED if is_own or denial else _Weight.NAMED
    if zone == "candidates" or denial:
        return (
            _Weight.STAGED if is_own or (denial and zone == "body") else _Weight.STAGED_IN_PASSING
        )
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
    texts: dict[Heading | None, list[str]] = defaultdict(list)
    for heading in headings:
        held = (entry for entry, zone in _zoned(heading) if zone == "body")
        lines = (" ".join(tidy(each.text) for each in entry.passages) for entry in held)
        texts[heading if heading.source else heading.parent] += filter(None, lines)
    for heading in headings:
        if heading.source and heading.zone == "body":
            yield SectionReference(
                **heading.place,
                number=heading.number,
                title=heading.title,
                parent=heading.parent and heading.parent.reference,
                text="\n".join(texts[heading]),
            )
