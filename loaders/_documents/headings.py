"""The heading under which each entry of a living document stands, and what that means for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from briefgraph.loaders._documents.blocks import BOLD, SUMMARY
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.passages import Place
from briefgraph.loaders._documents.vocabulary import consists_of, words
from briefgraph.loaders._text import tidy

# Only the body anchors, and references where nothing else speaks of an item.
Zone = Literal["body", "candidates", "history", "excluded", "apparatus", "references"]

_LEVELS = r"(?:\.?\(\d\d?\)|\.\d\d?)*+"
# "§1.(3)", "Section 2:", "2.1" or "3." before a title. A year or "3D" is no number.
_NUMBER = re.compile(
    rf"(?:(?P<signed>(?:§|(?i:section|sec\.) )\s?(?:[A-Z]\.?)?\d{{1,3}}{_LEVELS}(?:[a-z]\b)?)"
    rf"|(?P<bare>\d\d?{_LEVELS})(?=[.、):]?(?:\s|$|[^\x00-\x7f\ufe0f\u20e3年月]))"
    r"|[一二三四五六七八九十]{1,3}、)[.、):\s·—–-]*"
)
# Emoji and keycaps before a title; the hashes or an {#anchor} after it.
_ORNAMENT = re.compile(r"^(?:\d\ufe0f?\u20e3|[^\w§(\[])+")
_TRAILER = re.compile(r"\{#[^{}]*\}$")
_PARTS = re.compile(r"[/,&:·|、—]| - |\band\b|与|和|及")
_BRACKETED = re.compile(r"\([^()]*\)")
# "v45 (11-08): …" or "2026-11-08: …" opens a line of a change log.
_LOG_LINE = re.compile(r"\W*(?:v\d+\b|(?:20\d\d[-/.])\d\d?[-/.]\d\d?)")
_LONGEST_HEADING = 300


@dataclass(eq=False)
class Heading:
    place: Place
    number: str | None
    title: str | None
    zone: Zone
    depth: int = 0
    parent: "Heading | None" = None
    entries: list[Entry] = field(default_factory=list)
    source: Entry | None = None

    @property
    def reference(self) -> str:
        return self.number or self.title or ""


def split_headings(entries: Sequence[Entry]) -> list[Heading]:
    """The first has no reference: it holds what stands above all others."""
    headings = [Heading(Place(line=1, quote=""), None, None, "body")]
    stack = headings[:]
    for entry in entries:
        if entry.block.kind == "end":
            _close_summary(stack)
        elif not entry.is_section:
            stack[-1].entries.append(entry)
        elif (heading := _heading(entry)).reference:
            while stack[-1].depth >= heading.depth:
                stack.pop()
            _adopt(heading, stack[-1])
            stack.append(heading)
            headings.append(heading)
    for heading in headings[1:]:
        if heading.zone == "body" and _is_log(heading):
            heading.zone = "history"
    return headings


def section_of(text: str) -> tuple[str | None, str | None]:
    """The number and the title in the text of a heading."""
    text = _ORNAMENT.sub("", _TRAILER.sub("", tidy(text)[:_LONGEST_HEADING]))
    number = None
    if found := _NUMBER.match(text):
        number = found["signed"] or (found["bare"] and f"§{found['bare']}")
        text = _ORNAMENT.sub("", text[found.end() :])
    return number and number.replace("§ ", "§"), text.rstrip(" #:") or None


def zone_of(title: str) -> Zone:
    anywhere: tuple[Zone, ...] = ("candidates", "excluded", "history")
    for zone in anywhere:
        if words(f"anywhere.{zone}").search(title):
            return zone
    parts = [part for part in _PARTS.split(_BRACKETED.sub(" ", title)) if part.strip()]
    if parts and consists_of(re.sub(r"\b[A-Z\d]\b", "", parts[0]), "heading.filler"):
        parts = parts[1:]  # "Appendix A: Candidates"
    alone: tuple[Zone, ...] = (*anywhere, "apparatus", "references")
    for zone in alone:
        listed = f"alone.{zone}"
        if parts and words(listed).search(parts[0]) and _only(parts[0], listed):
            return zone
    return "body"


def _only(text: str, listed: str) -> bool:
    return consists_of(re.sub(r"\d", "", text), listed, "heading.filler")


def _heading(entry: Entry) -> Heading:
    number, title = section_of(entry.opening.text)
    zone = zone_of(title or "")
    return Heading(entry.opening.place(), number, title, zone, entry.block.depth, source=entry)


def _adopt(heading: Heading, parent: Heading) -> None:
    heading.parent = parent if parent.reference else None
    # A line in bold is no section of its own inside one that has a number.
    if heading.depth == BOLD and not heading.number and parent.number:
        heading.number, heading.title, heading.source = parent.number, parent.title, None
    # Flattened text has no depth but that of its numbers, and a list's contents hold no sections.
    is_flat = heading.number and parent.depth > SUMMARY and not parent.number
    if heading.zone == "body" and not (is_flat or parent.zone == "apparatus"):
        heading.zone = parent.zone


def _close_summary(stack: list[Heading]) -> None:
    if any(heading.depth == SUMMARY for heading in stack):
        while stack.pop().depth != SUMMARY:
            pass


def _is_log(heading: Heading) -> bool:
    """Dated lines that cite nothing, under a heading such as History."""
    openings = [entry.opening for entry in heading.entries if entry.block.kind != "paragraph"]
    logged = sum(bool(_LOG_LINE.match(each.text)) for each in openings)
    cited = sum(bool(each.links) for each in openings)
    is_named = bool(words("heading.log").search(heading.title or ""))
    return 2 * logged > len(openings) and (is_named or not (heading.number or cited))
