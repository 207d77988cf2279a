"""Answers in pieces that fit a model's context."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Generic, TypeVar

from pydantic import BaseModel, Field
from pydantic_core import to_json

from briefgraph.ontology._errors import BriefgraphError

Row = TypeVar("Row")

PAGE_BYTES = 24_000  # about 8,000 tokens, in Chinese as in English
_LARGEST_ROW = 2 * PAGE_BYTES
_KEPT_AT_EACH_END = 3


class Page(BaseModel, Generic[Row]):
    total: int = Field(description="How many rows the whole answer has.")
    next_offset: int | None = Field(description="The offset of the next page; null on the last.")
    warnings: list[str] = Field(description="What the answer leaves out, if anything.")
    rows: list[Row]


def page_of(rows: Sequence[Row], offset: int, warnings: Sequence[str] = ()) -> Page[Row]:
    """As many rows from `offset` as fit."""
    told, taken, room = list(warnings), list[Row](), PAGE_BYTES
    for number, row in enumerate(rows[offset:], offset):
        if (room := room - _size(row)) < 0:
            if not taken:
                taken.append(_shortened(row, number, told))
            break
        taken.append(row)
    end = offset + len(taken)
    next_offset = end if end < len(rows) else None
    return Page(total=len(rows), next_offset=next_offset, warnings=told, rows=taken)


def _shortened(row: Row, number: int, told: list[str]) -> Row:
    """A row that is larger than a page keeps the two ends of each long list."""
    for name, values in _lists(row):
        if (left_out := len(values) - 2 * _KEPT_AT_EACH_END) > 0:
            ends = values[:_KEPT_AT_EACH_END] + values[-_KEPT_AT_EACH_END:]
            row = replace(row, **{name: ends})  # type: ignore[type-var]
            told.append(f"The middle {left_out} of this row's `{name}` are left out, for room.")
    if _size(row) > _LARGEST_ROW:
        raise BriefgraphError(
            f"The row at offset {number} is too large to send. Ask for less, or go on from"
            f" offset {number + 1}."
        )
    return row


def _lists(row: object) -> Iterator[tuple[str, tuple[object, ...]]]:
    for field in fields(row) if is_dataclass(row) else ():
        if isinstance(values := getattr(row, field.name), tuple):
            yield field.name, values


def _size(row: object) -> int:
    return len(to_json(row, indent=2))
