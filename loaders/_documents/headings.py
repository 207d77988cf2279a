"""The headings of a document as a tree, each with the entries that stand directly under it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from briefgraph.loaders._documents.blocks import BOLD, SUMMARY
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.passages import Passage
from briefgraph.loaders._documents.vocabulary import consists_of
from briefgraph.loaders._documents.zones import Zone, heading_zone, unnumbered_zone, zoned
from briefgraph.loaders._text import blank, tidy

# The ".2" of "1.2", or the ".(3)" of "1.(3)".
_LEVELS = r"(?:\.?\(\d\d?\)|\.\d\d?)*+"
# "§1.(3)", "Section 2:", "2.1", "3." or "二、" before a title. A year or "3D" is no number.
_NUMBER = re.compile(
    rf"(?:(?P<signed>(?:§|(?i:section|sec\.) )\s?(?:[A-Z]\.?)?\d{{1,3}}{_LEVELS}(?:[a-z]\b)?)"
    rf"|(?P<bare>\d\d?{_LEVELS})(?=[.、):]?(?:\s|$|[^\x00-\x7f\ufe0f\u20e3年月]))"
    r"|[一二三四五六七八九十]{1,3}、)[.、):\s·—–-]*"
)
# An emoji, a shortcode such as :rocket: or a keycap before a title.
_ORNAMENT = re.compile(r"^(?:\d\ufe0f?\u20e3|:[a-z_]+:|[^\w§(\[【])+")
# "{#anchor}", and "([back to top](#top))".
_NAVIGATION = re.compile(r"\{#[^{}]*+\}|\(?\[[^\[\]]*+\]\(#[^()]*+\)\)?")
# The 4 of "2024".
_DIGIT = re.compile(r"\d")
_LONGEST_HEADING = 300


@dataclass(eq=False)
class Heading:
    """The root has no `source`: it holds what stands above all headings."""

    source: Passage | None = None
    depth: int = 0
    number: str | None = None
    title: str | None = None
    parent: "Heading | None" = None
    entries: list[Entry] = field(default_factory=list)
    zone: Zone = "body"

    @property
    def section(self) -> "Heading":
        """Itself, or the heading that it only divides, as "2024" or a line in bold does."""
        heading = self
        while heading.parent and not heading.number and heading.zone == heading.parent.zone:
            is_caption = heading.depth == BOLD and heading.parent.section.number
            is_divider = consists_of(_DIGIT.sub("", heading.title or ""), "heading.divider")
            if not (heading.parent.source and (is_caption or is_divider)):
                break
            heading = heading.parent
        return heading

    @property
    def reference(self) -> str:
        """As a statement names it. Empty for the root."""
        return self.number or self.title or ""

    def zoned_entries(self) -> Iterator[tuple[Entry, Zone]]:
        return zoned(self.entries, self.zone, is_head=not self.source)


def split_headings(entries: Sequence[Entry]) -> list[Heading]:
    headings = [Heading()]
    stack = headings[:]
    for entry in entries:
        if entry.block.kind == "end":
            _close_summary(stack)
        elif not entry.is_section:
            stack[-1].entries.append(entry)
        elif (heading := _heading(entry)).reference:
            while stack[-1].depth >= heading.depth:
                stack.pop()
            heading.parent = stack[-1]
            stack.append(heading)
            headings.append(heading)
    top = min((heading.depth for heading in headings if heading.number), default=0)
    for heading in headings[1:]:
        own = heading_zone(heading.number, heading.title or "", heading.entries)
        if own == "body" and heading.depth == top and not heading.number:
            own = unnumbered_zone(heading.title or "")
        heading.zone = _inherited_zone(heading) if own == "body" else own
    return headings


def section_of(text: str) -> tuple[str | None, str | None]:
    """The number and the title in the text of a heading."""
    text = _ORNAMENT.sub("", tidy(text)[:_LONGEST_HEADING])
    number = None
    if found := _NUMBER.match(text):
        number = found["signed"] or (found["bare"] and f"§{found['bare']}")
        text = _ORNAMENT.sub("", text[found.end() :])
    return number and number.replace("§ ", "§"), text.rstrip(" #:") or None


def _heading(entry: Entry) -> Heading:
    source = entry.opening
    text = blank(source.text, (each.span() for each in _NAVIGATION.finditer(source.markup)))
    number, title = section_of(text)
    if not (number or title):  # the whole heading is a link to the table of contents
        number, title = section_of(source.text)
    return Heading(source, entry.block.depth, number, title)


def _inherited_zone(heading: Heading) -> Zone:
    """Levels are often careless, so nothing inherits from "Contents" or "News" but a divider."""
    parent = heading.parent or heading
    is_flat = heading.number and heading.depth > SUMMARY
    is_own_subject = parent.zone in ("apparatus", "history") and any(
        entry.is_paper for entry in heading.entries
    )
    is_dated = any(map(str.isdigit, heading.title or ""))
    return "body" if is_flat or (is_own_subject and not is_dated) else parent.zone


def _close_summary(stack: list[Heading]) -> None:
    if any(heading.depth == SUMMARY for heading in stack):
        while stack.pop().depth != SUMMARY:
            pass
