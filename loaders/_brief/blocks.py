"""Markdown and flattened text alike become one tree of blocks."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from briefgraph.loaders._lexicon import Field, Zone
from briefgraph.loaders._names.marks import IDENTIFIER, ORDINAL
from briefgraph.ontology._records import Declaration, Quoted

Kind = Literal["heading", "label", "item", "row", "text"]

# Lower ranks hold higher ones. Markdown's headings are 1 to 6.
PART_RANK = 2
ENTRY_RANK = 7
BARE_HEADING_RANK = 8
LABEL_RANK = 20
ITEM_RANK = 30

# Where flattening has put a list on the line of its label: "要点： - one - two".
_INLINE_LIST = re.compile(r":\s+(?=(?P<marker>[-•]|\d{1,2}[.)、])\s)")
_INLINE_BULLET = re.compile(r"(?:^|\s)[-•]\s+")
_INLINE_NUMBER = re.compile(r"(?:^|\s)\d{1,2}[.)、]\s+")
_INLINE_SYMBOL = re.compile(r"(?:^|\s)[•▪●▶▸🔴🟠🟡🟢🔵⚪✅⏳]\s+")
# "Source: …", but not "22:20" or "https://"
_LABELLED = re.compile(r"\s*[^:,。.]{1,30}:(?!\d|//)")
_WORDS = re.compile(r"[^\W\d_]{2}")
_LONGEST_QUOTE = 400


class Cell(NamedTuple):
    start: int
    end: int
    column: str  # its header
    field_name: Field | None


@dataclass(eq=False, slots=True)
class Block:
    """`raw` and `text` are one length; a wrapped block has a newline in `raw` only."""

    kind: Kind
    rank: int
    line: int
    raw: str
    text: str
    cells: list[Cell] = field(default_factory=list)  # none in a row that lost its pipes
    numbered: bool = False  # a list item that had a number, not a bullet
    unticked: bool = False  # it had an empty check box
    continues: bool = False  # a further line of the paragraph or list item above
    parent: "Block | None" = None
    children: list["Block"] = field(default_factory=list)
    # What layout.py finds:
    zone: Zone | None = None
    field_name: Field | None = None
    body: int = 0  # where the text after a field's label or a run-in headline starts
    lead: Declaration | None = None
    entry: "Block | None" = None  # the increment or contradiction that it opens or belongs to
    _line_starts: list[int] | None = None

    @property
    def last_line(self) -> int:
        return self.line + self.raw.count("\n")

    @property
    def is_title(self) -> bool:
        return self.rank == 1 and self.parent is None and self.line <= 3

    @property
    def heads_an_entry(self) -> bool:
        return self.entry is self and self.kind == "heading"

    @property
    def is_entry_heading(self) -> bool:
        """By its form alone, as "矛盾 1：…" is in flattened text."""
        return self.rank == ENTRY_RANK

    @property
    def is_bold(self) -> bool:
        return self.raw.lstrip().startswith("**")

    @property
    def is_labelled(self) -> bool:
        return _LABELLED.match(self.text) is not None

    @property
    def is_marked(self) -> bool:
        """Whether it opens with a symbol or a number, as a line that runs on does not."""
        opening = self.text.lstrip()[:1]
        return not (opening.isalnum() or opening in "(\"'“§") or bool(ORDINAL.match(self.text))

    @property
    def is_flat_row(self) -> bool:
        return self.kind == "row" and not self.cells

    @property
    def item_cell(self) -> Cell | None:
        """The cell that says what a row is about: the item's column, or the first with words."""
        worded = (
            cell
            for cell in self.cells
            if cell.field_name not in {"identifier", "section", "position", "status"}
            and _WORDS.search(IDENTIFIER.sub("", self.text[cell.start : cell.end]))
        )
        cell = next((cell for cell in self.cells if cell.field_name == "item"), None) or next(
            worded, None
        )
        return cell if cell and cell.field_name != "source" else None

    def quoted(self, start: int = 0, end: int | None = None, at: int | None = None) -> Quoted:
        """The part of a span that stands on the line of the offset `at`."""
        if self._line_starts is None:
            self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.raw))]
        at = start if at is None else at
        starts = [*self._line_starts, len(self.raw) + 1]
        row = bisect_right(self._line_starts, at) - 1
        first = max(start, starts[row], at - _LONGEST_QUOTE // 2)
        last = min(len(self.raw) if end is None else end, starts[row + 1] - 1)
        quote = self.raw[first : min(last, first + _LONGEST_QUOTE)].lstrip(":： ").rstrip()
        if len(quote) < 3:
            quote = self.raw[starts[row] : starts[row + 1] - 1].strip()[:_LONGEST_QUOTE]
        return Quoted(line=self.line + row, quote=quote)

    def ancestors(self) -> Iterator["Block"]:
        block = self.parent
        while block:
            yield block
            block = block.parent

    def value(self) -> str:
        """A field's text as written, less its label."""
        return " ".join(self.raw[self.body :].strip("*_ ").split())


def unflatten(block: Block) -> list[Block]:
    """A list on one line becomes its label, if it has one, and a block for each item."""
    if block.kind in {"heading", "row"} or "\n" in block.raw:
        return [block]
    if opening := _INLINE_LIST.search(block.text):
        marker = _INLINE_BULLET if opening["marker"] in "-•" else _INLINE_NUMBER
        cut = opening.start() + 1
        kind: Kind = "item" if block.kind == "item" else "label"
        label = Block(kind, block.rank, block.line, block.raw[:cut], block.text[:cut])
        return [label, *_items(block, list(marker.finditer(block.text, cut)))]
    symbols = list(_INLINE_SYMBOL.finditer(block.text))
    return _items(block, symbols) if len(symbols) > 1 and symbols[0].start() == 0 else [block]


def _items(block: Block, markers: list[re.Match[str]]) -> list[Block]:
    ends = [found.start() for found in markers[1:]] + [len(block.text)]
    spans = (slice(found.end(), end) for found, end in zip(markers, ends, strict=True))
    rank = max(block.rank + 1, ITEM_RANK)
    return [Block("item", rank, block.line, block.raw[span], block.text[span]) for span in spans]


def nest(blocks: list[Block]) -> None:
    open_blocks: list[Block] = []
    for block in blocks:
        while open_blocks and open_blocks[-1].rank >= block.rank:
            open_blocks.pop()
        if open_blocks:
            block.parent = open_blocks[-1]
            block.parent.children.append(block)
        if block.kind != "row":
            open_blocks.append(block)
