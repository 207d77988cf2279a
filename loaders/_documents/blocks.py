"""Markdown, HTML and flattened text as one flat list of headings, items, rows and paragraphs.

A Markdown parser would not do: lists mix HTML tables with rows broken in mid-title, flattened text
has no markup at all, and every piece must keep its line.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from briefgraph.loaders._documents.lines import Line
from briefgraph.loaders._text import tidy

# "## Title", also "##标题" and "##1. Title"
_ATX = re.compile(r"\s{0,3}([#＃]{1,6})(?:\s+|(?=[^\x00-\x7f]|\d+\.))")
# <h2 id="methods"> or <summary>, and the tag that closes either.
_HTML_HEADING = re.compile(r"<(?:h([1-6])|summary)\b[^<>]*+>", re.IGNORECASE)
_HTML_HEADING_END = re.compile(r"</(?:h[1-6]|summary)>", re.IGNORECASE)
# "§1.(3) Title", "2.1 Title", "Section 2: Title" or "一、标题", as flattened text has them.
_BARE_HEADING = re.compile(
    r"\s*+(?:(?P<number>(?:§|Section )\s?\d[\d.()]*+|\d\d?(?:\.\(?\d\d?\)?)++\.?(?=\s))"
    r"|[一二三四五六七八九十]{1,3}、|第[一二三四五六七八九十\d]{1,3}[章节])[^。;|]{1,70}$"
)
# "**Methods**:" on a line of its own.
_BOLD_LINE = re.compile(r"\*\*[^*\[\]]{1,60}\*\*[:：]?\s*$")
# "===" or "---" below a title.
_UNDERLINE = re.compile(r"\s{0,3}(?:={3,}|-{3,})\s*$")
# "* * *" or "────"
_RULE = re.compile(r"\s*+(?:[-*_=─━]\s*+){3,}$")
# "- ", "• ", "3. ", "(3) ", "<li>" or "- [x] "
_MARKER = re.compile(
    r"[\s>]*+(?:[-*+－＊]\s|[•◦▪●·]|\d{1,4}(?:[.)．）]\s|[、．])|[(（\[]\d{1,3}[)）\]]\s|<li\b[^<>]*+>)"
    r"\s*+(?:\[[ xX]\]\s)?"
)
# "|:--|--:|"
_TABLE_RULE = re.compile(r"[\s|｜:]*+-[-\s|｜:]*+$")
# The first bar of "a | b \| c".
_PIPE = re.compile(r"(?<!\\)\|")
# <table>, </tr> or <td align="left">
_TABLE_TAG = re.compile(r"<(/?)(t[rdh]|table)\b[^<>]*+>", re.IGNORECASE)
# </details> or </DETAILS>
_DETAILS_END = re.compile(r"</details>", re.IGNORECASE)
# The 2 and the 10 of "§2.10".
_LEVEL = re.compile(r"\d+")
_TAB_WIDTH = 4
_LONGEST_UNDERLINED = 100
_ROW_END_READ = 80  # characters

# Levels below Markdown's six.
SUMMARY = 7
BOLD = 20


@dataclass
class Block:
    """`depth` is a heading's level or an item's indent. An `end` closes a `<summary>` heading."""

    kind: Literal["heading", "item", "row", "paragraph", "end"]
    lines: list[Line]  # without the marker of a heading or an item
    depth: int = 0
    cells: list[list[Line]] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # of the table that a row is in

    @property
    def text(self) -> str:
        return text_of(self.lines)


def text_of(lines: Sequence[Line]) -> str:
    return tidy(" ".join(line.text for line in lines))


def levels_in(number: str | None) -> int:
    """How deep a section's number goes: 2 for "§2.10"."""
    return len(_LEVEL.findall(number or ""))


def split_blocks(lines: Sequence[Line]) -> list[Block]:
    splitter = _Splitter()
    for line in lines:
        splitter.add(line)
    splitter.close_html_row()
    return [block for block in splitter.blocks if block.lines]


class _Splitter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._open: Block | None = None  # what the next line may continue
        self._html_row: Block | None = None
        self._columns: list[str] = []

    def add(self, line: Line) -> None:
        if _TABLE_TAG.search(line.markup) or (self._html_row and not _ATX.match(line.markup)):
            self._add_html(line)
        elif not line.markup.strip():
            self._open = None
        elif not (self._add_rule(line) or self._add_heading(line) or self._add_row(line)):
            self._add_text(line)
        if _DETAILS_END.search(line.markup):
            self._start(Block("end", [line.part(0, 0)]))

    def _start(self, block: Block) -> None:
        self.blocks.append(block)
        self._open = None if block.kind in ("heading", "end") else block

    def _add_rule(self, line: Line) -> bool:
        above = self._open
        if "|" in line.text and _TABLE_RULE.match(line.markup):
            if above and above.kind in ("row", "paragraph"):
                header = above.cells or _cells(above.lines.pop())
                self._columns = [text_of(cell) for cell in header]
                above.columns = self._columns
            self._open = None
            return True
        if _UNDERLINE.match(line.markup) and above and _could_be_heading(above):
            above.kind, above.depth = "heading", 1 if "=" in line.markup else 2
        elif not _RULE.match(line.markup):
            return False
        self._open = None
        return True

    def _add_heading(self, line: Line) -> bool:
        rest = None
        if marker := _ATX.match(line.markup):
            depth = len(marker[1])
            line = line.part(marker.end())
        elif tag := _HTML_HEADING.search(line.markup):
            depth = int(tag[1] or SUMMARY)
            closing = _HTML_HEADING_END.search(line.markup, tag.end())
            end = closing.start() if closing else len(line.markup)
            line, rest = line.part(tag.end(), end), line.part(end)
        elif bare := _BARE_HEADING.match(line.text):
            depth = SUMMARY + 1 + levels_in(bare["number"])
        elif not self._open and _BOLD_LINE.match(line.markup):
            depth = BOLD
        else:
            return False
        self.close_html_row()
        self._columns = []
        self._start(Block("heading", [line], depth))
        if rest and rest.text.strip():
            self._add_text(rest)
        return True

    def _add_row(self, line: Line) -> bool:
        row = self._open if self._open and self._open.kind == "row" else None
        is_fenced = line.markup.lstrip(" \t>").startswith(("|", "｜"))
        if row and not is_fenced and row.cells and _is_broken(row):
            first, *rest = _cells(line) or [[]]
            row.cells[-1] += first
            row.cells += rest
            row.lines.append(line)
        elif is_fenced or (self._columns and "|" in line.text and not _MARKER.match(line.markup)):
            self._start(Block("row", [line], cells=_cells(line), columns=self._columns))
        else:
            return False
        return True

    def _add_text(self, line: Line) -> None:
        self._columns = []
        if marker := _MARKER.match(line.markup):
            spaced = line.markup.expandtabs(_TAB_WIDTH)
            indent = len(spaced) - len(spaced.lstrip())
            self._start(Block("item", [line.part(marker.end())], indent))
        elif self._open and self._open.kind != "row":
            self._open.lines.append(line)
        else:
            self._start(Block("paragraph", [line]))

    def _add_html(self, line: Line) -> None:
        position = 0
        for tag in _TABLE_TAG.finditer(line.markup):
            self._fill_cell(line.part(position, tag.start()))
            position, name = tag.end(), tag[2].lower()
            if name in ("tr", "table"):
                self.close_html_row()
            if name == "table":
                self._columns = []
            elif not tag[1]:
                self._html_row = self._html_row or Block("row", [])
                if name != "tr":
                    self._html_row.cells.append([])
        self._fill_cell(line.part(position))

    def _fill_cell(self, piece: Line) -> None:
        if not piece.markup.strip():
            return
        if self._html_row and self._html_row.cells:
            self._html_row.cells[-1].append(piece)
            self._html_row.lines.append(piece)
        elif piece.text.strip():
            self._start(Block("paragraph", [piece]))

    def close_html_row(self) -> None:
        if row := self._html_row:
            is_header = not self._columns and not any("://" in line.markup for line in row.lines)
            if is_header:
                self._columns = [text_of(cell) for cell in row.cells]
            row.columns = self._columns
            self.blocks.append(row)
        self._html_row = self._open = None


def _could_be_heading(block: Block) -> bool:
    """Not the last of several fields, above a rule."""
    is_one_line = block.kind == "paragraph" and len(block.lines) == 1
    return is_one_line and len(block.text) < _LONGEST_UNDERLINED


def _is_broken(row: Block) -> bool:
    is_fenced = row.lines[0].text.lstrip().startswith("|")
    is_closed = row.lines[-1].text[-_ROW_END_READ:].rstrip().endswith("|")
    return is_fenced and not is_closed and len(row.cells) <= len(row.columns)


def _cells(line: Line) -> list[list[Line]]:
    pipes = [pipe.start() for pipe in _PIPE.finditer(line.text)]
    edges = zip([-1, *pipes], [*pipes, len(line.text)], strict=True)
    cells = [line.part(left + 1, right) for left, right in edges]
    if not cells[-1].markup.strip():
        cells.pop()
    if cells and not cells[0].markup.strip(" \t>"):
        cells.pop(0)
    return [[cell] for cell in cells]
