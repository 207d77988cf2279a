"""The lines of a block as one string, since a title or a sentence may run over a line break."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TypedDict

from briefgraph.loaders._documents.lines import Line
from briefgraph.loaders._documents.links import Link, links_in, without_images
from briefgraph.loaders._documents.titles import is_title
from briefgraph.loaders._text import blank
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id
from briefgraph.ontology._records import Quoted


class Place(TypedDict):
    line: int
    quote: str


def place_of(record: Quoted) -> Place:
    return Place(line=record.line, quote=record.quote)


class Passage:
    """`markup` and `text` have one length, and an offset in either leads back to a line."""

    def __init__(self, lines: Sequence[Line], definitions: Mapping[str, str]) -> None:
        self.lines = lines
        self.markup = without_images(" ".join(line.markup for line in lines))
        self._definitions = definitions
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]

    @cached_property
    def links(self) -> list[Link]:
        return links_in(self.markup, self._definitions)

    @cached_property
    def text(self) -> str:
        """Without markup or addresses."""
        targets = ((link.label.stop or link.start, link.end) for link in self.links)
        return blank(" ".join(line.text for line in self.lines), targets)

    @cached_property
    def arxiv_ids(self) -> dict[str, int]:
        """Each ID, written out or in an address, with its first offset."""
        written = [(found.start(), arxiv_id(found)) for found in ARXIV_ID.finditer(self.text)]
        linked = [(link.start, arxiv) for link in self.links if (arxiv := link.arxiv)]
        first: dict[str, int] = {}
        for offset, arxiv in sorted([*written, *linked]):
            first.setdefault(arxiv, offset)
        return first

    @property
    def opens_with_section_sign(self) -> bool:
        return self.text.lstrip().startswith("§")

    def is_titled(self, link: Link) -> bool:
        """False for a link such as `[pdf](…)`, and for a bare address."""
        return is_title(self.text[link.label])

    def place(self, start: int = 0, end: int = 0) -> Place:
        index = min(bisect_right(self._starts, start), len(self.lines)) - 1
        if not self.lines[index].raw.strip():
            index = next((at for at, line in enumerate(self.lines) if line.raw.strip()), index)
        line, offset = self.lines[index], self._starts[index]
        return Place(line=line.number, quote=line.quote(start - offset, end - offset))
