"""Rows as a table, JSON, CSV or Markdown. A row is a dataclass or a mapping."""

import csv
import dataclasses
import datetime as dt
import io
import json
import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, Literal, TypeAlias, TypeVar

from briefgraph.ontology._printable import printable

Row = TypeVar("Row")
Format = Literal["table", "json", "csv", "markdown"]
Columns: TypeAlias = Mapping[str, Callable[[Row], object]]  # heading: what a row shows under it

# A spreadsheet would run =SUM(A1), +1+2, -1+2 or @x; a plain negative number is safe.
_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?$)(?:\s*[=+\-@]|[\t\r])")
# What Markdown would take for a cell's end, a tag, a link or emphasis; snake_case is safe.
_MARKUP = re.compile(r"[\\|<>\[\]*`~&]|(?<![^\W_])_|_(?![^\W_])")
# What JSON allows unescaped, but a terminal would obey, such as U+202E, which reverses text.
_RAW_CONTROL = re.compile(r"[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_GAP = "  "
_NARROWEST_COLUMN = 12


def render(rows: Sequence[Row], format_: Format, columns: Columns[Row] | None = None) -> str:
    """`columns` shapes the table and Markdown forms; JSON and CSV hold every field."""
    if format_ == "json":
        text = json.dumps(list(rows), default=_jsonable, ensure_ascii=False, indent=2)
        return _RAW_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"
    if columns is None or format_ == "csv":
        headings = list(_fields(rows[0])) if rows else []
        cells = [[cell(value) for value in _fields(row).values()] for row in rows]
    else:
        filled = {heading: [cell(shown(row)) for row in rows] for heading, shown in columns.items()}
        # Room on a screen is short, so a table leaves out a column that is empty.
        headings = [heading for heading in filled if format_ != "table" or any(filled[heading])]
        cells = [[filled[heading][place] for heading in headings] for place in range(len(rows))]
    write = {"table": _table, "csv": _csv, "markdown": _markdown}[format_]
    return write(headings, cells) if headings else ""


def cell(value: object) -> str:
    """A value as text. Evidence reads `file:line quote`."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        nested = any(map(_has_fields, value))
        return ("\n" if nested else ", ").join(map(cell, value))
    if _has_fields(value):
        fields = _fields(value)
        if {"document", "line", "quote"} <= fields.keys():
            return printable("{document}:{line} {quote}".format_map(fields))
        return " ".join(filter(None, map(cell, fields.values())))
    return printable(str(value))


def paragraph(text: str, label: str = "") -> str:
    """Text that hangs from an ASCII label, or from spaces. It wraps only at a terminal."""
    lines = printable(text).expandtabs(1).split("\n")
    if room := _terminal_width():
        lines = _wrapped(lines, max(room - len(label), _NARROWEST_COLUMN))
    return label + ("\n" + " " * len(label)).join(lines)


def _terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def _has_fields(value: object) -> bool:
    return isinstance(value, Mapping) or dataclasses.is_dataclass(value)


def _fields(row: Any) -> Mapping[str, object]:
    if isinstance(row, Mapping):
        return row
    return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}


def _jsonable(value: object) -> object:
    return str(value) if isinstance(value, dt.date | PurePath) else dict(_fields(value))


def _csv(headings: list[str], cells: list[list[str]]) -> str:
    text = io.StringIO()
    safe = ([f"'{value}" if _FORMULA.match(value) else value for value in row] for row in cells)
    csv.writer(text, lineterminator="\n").writerows([headings, *safe])
    return text.getvalue()


def _markdown(headings: list[str], cells: list[list[str]]) -> str:
    def line(values: list[str]) -> str:
        escaped = (_MARKUP.sub(r"\\\g<0>", value).replace("\n", "<br>") for value in values)
        return f"| {' | '.join(escaped)} |\n"

    return "".join(map(line, [headings, ["---"] * len(headings), *cells]))


def _table(headings: list[str], cells: list[list[str]]) -> str:
    """Cells wrap to fit a terminal. In a pipe they keep their length, so that grep finds them.

    rich measures and wraps the cells. Its own `Table` takes about a millisecond for each row.
    """
    from rich.cells import cell_len

    rows = [[value.expandtabs(1).split("\n") for value in row] for row in [headings, *cells]]
    widths = [
        max(cell_len(line) for lines in column for line in lines)
        for column in zip(*rows, strict=True)
    ]
    if room := _terminal_width():
        widths = _fitted(widths, room)
        rows = [list(map(_wrapped, row, widths)) for row in rows]
    rows.insert(1, [["─" * width] for width in widths])
    text = []
    for row in rows:
        for depth in range(max(map(len, row))):
            parts = (lines[depth] if depth < len(lines) else "" for lines in row)
            padded = (p + " " * (w - cell_len(p)) for p, w in zip(parts, widths, strict=True))
            text.append(_GAP.join(padded).rstrip() + "\n")
    return "".join(text)


def _fitted(widths: list[int], room: int) -> list[int]:
    """Narrow the widest columns until the table fits."""
    room -= len(_GAP) * (len(widths) - 1)
    caps = range(room, _NARROWEST_COLUMN, -1)
    fitting = (cap for cap in caps if sum(min(width, cap) for width in widths) <= room)
    cap = next(fitting, _NARROWEST_COLUMN)
    return [min(width, cap) for width in widths]


def _wrapped(lines: list[str], width: int) -> list[str]:
    from rich.cells import cell_len

    if all(cell_len(line) <= width for line in lines):
        return lines
    from rich.console import Console
    from rich.text import Text

    wrapped = Text("\n".join(lines)).wrap(Console(), width, overflow="fold")
    return [line.plain.rstrip() for line in wrapped]
