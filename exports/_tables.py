"""Rows as a table, JSON, CSV or Markdown. A row is a dataclass or a mapping."""

import csv
import dataclasses
import datetime as dt
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, Literal, TypeAlias, TypeVar

from briefgraph.exports._terminal import table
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
    write = {"table": table, "csv": _csv, "markdown": _markdown}[format_]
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
