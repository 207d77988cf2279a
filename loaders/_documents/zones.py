"""The parts of a living document that hold things, and those that only speak of them."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from briefgraph.loaders._documents.baseline import version_in
from briefgraph.loaders._documents.blocks import levels_in
from briefgraph.loaders._documents.denials import announced_denial
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.vocabulary import consists_of, is_only, words
from briefgraph.loaders._text import tidy

# Only the body anchors, and the references where nothing else speaks of an item.
Zone = Literal["body", "candidates", "history", "excluded", "apparatus", "references"]

_ASIDES: tuple[Zone, ...] = ("candidates", "excluded", "history")
_ALL: tuple[Zone, ...] = (*_ASIDES, "apparatus", "references")
# Between the parts of "Appendix: Candidates & to-do".
_PARTS = re.compile(r"[/,&:·|、—]| - |\band\b|与|和|及")
# "(3)", "(draft)", a count, or the A of "Appendix A"
_INCIDENTAL = re.compile(r"\([^()]*\)|\d|\b[A-Z]\b")
# "v45 (11-08): …" or "2026-11-08: …" opens a line of a change log.
_LOG_LINE = re.compile(r"\W*+(?:v\d+\b|(?:20\d\d[-/.])?\d\d?[-/.]\d\d?)")
# A caption has no final mark, no value after a colon, and no name or ID.
_NO_CAPTION = re.compile(r"[:.。]$|(?<!^附):|[a-z][A-Z]|\d{4}|\b(?:is|are)\b")
# " for later versions" or " we are watching"
_QUALIFIER = re.compile(r"(?i) (?:for|since|from|to|in|under|we|that|not)\b.*")
_LONGEST_LABEL = 40
# In characters, from the start of an entry: all that is read, its version, and its "updated".
_OPENING_READ = 400
_VERSION_READ = 12
_STAMP_READ = 60


def heading_zone(number: str | None, title: str, entries: Sequence[Entry]) -> Zone:
    """Under a number, "Updates" or "Queue" is more likely a subject of the document."""
    zone = _stated_zone(title) or _zone_by_name(title)
    is_subsection = levels_in(number) > 1
    is_doubtful = is_subsection or (number and zone == "history")
    if is_doubtful and not (_stated_zone(title) or words("heading.reserve").search(title)):
        zone = "body"
    return "history" if zone == "body" and _is_log(number, title, entries) else zone


def unnumbered_zone(title: str) -> Zone:
    """Beside numbered sections its head noun decides, as in "Candidates for later versions"."""
    head = tidy(_QUALIFIER.sub("", _INCIDENTAL.sub(" ", title)))
    ends = (
        (zone, found.end()) for zone in _ASIDES for found in words(f"alone.{zone}").finditer(head)
    )
    return next((zone for zone, end in ends if end == len(head)), "body")


def zoned(entries: Sequence[Entry], zone: Zone, *, is_head: bool) -> Iterator[tuple[Entry, Zone]]:
    """The entries under one heading. "Candidates:" sets its own zone, and that of its list."""
    opener: Entry | None = None
    opened = zone
    for entry in entries:
        if opener and _is_below(entry, opener):
            yield entry, opened
            continue
        opened = _entry_zone(entry, is_head) if zone == "body" else zone
        opener = entry if opened != zone and _opens_a_list(entry) else None
        yield entry, opened


def names_a_zone(text: str) -> bool:
    return _label_zone(text) != "body"


def _stated_zone(text: str) -> Zone | None:
    return next((zone for zone in _ASIDES if words(f"anywhere.{zone}").search(text)), None)


def _zone_by_name(title: str) -> Zone:
    """By the first part of a title that has words of its own: "Appendix: Candidates & to-do"."""
    parts = _PARTS.split(_INCIDENTAL.sub(" ", title))
    first = next((part for part in parts if not consists_of(part, "heading.filler")), "")
    return next((zone for zone in _ALL if _is_name_of(first, zone)), "body")


def _is_name_of(text: str, zone: Zone) -> bool:
    return is_only(text, f"alone.{zone}", "heading.filler")


def _is_log(number: str | None, title: str, entries: Sequence[Entry]) -> bool:
    """Lines that open with a date or a version, under a heading such as History."""
    lines = [entry.opening for entry in entries if not entry.is_table_header]
    logged = sum(bool(_LOG_LINE.match(line.text)) for line in lines)
    is_versioned = not number and all(line.text.lstrip().startswith("v") for line in lines)
    return 2 * logged > len(lines) and (is_versioned or bool(words("heading.log").search(title)))


def _label_zone(label: str) -> Zone:
    if len(label) > _LONGEST_LABEL:
        return "body"
    bare = _INCIDENTAL.sub(" ", label)
    return _stated_zone(label) or next(
        (zone for zone in _ASIDES if _is_name_of(bare, zone)), "body"
    )


def _entry_zone(entry: Entry, is_head: bool) -> Zone:
    if entry.cells:
        zones = (_label_zone(tidy(cell.text)) for cell in entry.column("status"))
        return next((zone for zone in zones if zone != "history"), "body")
    text = tidy(entry.opening.text[:_OPENING_READ]).lstrip("> ")
    label, colon, _ = text.partition(":")
    if colon and "(arXiv" not in label and (zone := _label_zone(label)) != "body":
        return zone
    if _is_caption(entry):
        return _label_zone(text)
    is_stamp = version_in(text[:_VERSION_READ]) or words("label.updated").search(text[:_STAMP_READ])
    if words("sentence.update").match(text) or (is_head and is_stamp and not entry.is_paper):
        return "history"
    if not entry.opening.arxiv_ids and (denial := announced_denial(text)):
        return "candidates" if denial == "staged" else "excluded"
    return "body"


def _is_caption(entry: Entry) -> bool:
    """A line such as "Candidates" by itself, which is all that flattening leaves of a heading."""
    text = tidy(entry.opening.text[:_OPENING_READ])
    is_line = entry.block.kind == "paragraph" and not _NO_CAPTION.search(text)
    return is_line and names_a_zone(text)


def _opens_a_list(entry: Entry) -> bool:
    text = entry.opening.text.strip()
    return (
        entry.block.kind == "item"
        or _is_caption(entry)
        or text.endswith(":")
        or bool(announced_denial(text))
    )


def _is_below(entry: Entry, opener: Entry) -> bool:
    if opener.block.kind == "item":
        return entry.block.kind == "item" and entry.block.depth > opener.block.depth
    if _is_caption(opener):
        return not _is_caption(entry)
    return entry.block.kind != "paragraph"
