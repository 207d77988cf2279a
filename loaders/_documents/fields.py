"""Labelled values such as `作者：Kiri`, in a line, a table or front matter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefgraph.loaders._documents.blocks import Block, text_of
from briefgraph.loaders._documents.front_matter import Pair
from briefgraph.loaders._documents.lines import Line
from briefgraph.loaders._documents.vocabulary import label_of, words
from briefgraph.loaders._text import plain, tidy

# A bracket, or a colon that is not that of 22:20 or of an address.
_PUNCTUATION = re.compile(r"[(\[]|[)\]]|(?<!\d):(?!//)|:(?![\d/])")
# The "Last" and the "updated" of "v3 · Last updated".
_TOKEN = re.compile(r"[^\s·|,;>、。—]+")
# What follows a label that has no colon: "written 2026-10-12", "窗口自 11-06".
_BEFORE_A_DATE = re.compile(r" *(?:自|从|from|since|on|at)? *(?=\d|[A-Z][a-z]{2,8}\.? \d)")
# "Author<tab>mira", as a table is flattened.
_FIRST_COLUMN = re.compile(r"\s*+([^\t:：]{1,24}?)(?:\t|  |\u3000)\s*+(?=\S)")
_LONGEST_HEADER_LINE = 5_000
_LONGEST_LABEL = 40
_MOST_WORDS_IN_A_LABEL = 3
_MOST_BRACKETS = 50
_WIDEST_GAP = 4  # between two words of a phrase
# The baseline's own date, version and count do not end it.
_ENDS_A_BASELINE = frozenset(("author", "date", "window", "density", "topic"))


class Field(NamedTuple):
    label: str  # a list under [label] in fields.toml
    values: tuple[str, ...]  # several only where front matter has a list
    line: Line  # the words to quote
    opens_line: bool = True

    @property
    def text(self) -> str:
        """The values without markup."""
        return tidy(plain(", ".join(self.values)))


class _Label(NamedTuple):
    start: int
    end: int
    name: str | None


def front_matter_field(pair: Pair) -> Field | None:
    label = label_of(pair.key)
    if not label and words("label.baseline").match(pair.key):  # baseline_citations
        label = label_of(words("label.baseline").sub("", pair.key, count=1))
        label = label if label in ("version", "citations") else "baseline"
    return Field(label, pair.values, pair.line) if label and pair.values else None


def block_fields(block: Block) -> Iterator[Field]:
    if block.kind == "row":
        yield from _row_fields(block)
    for line in block.lines:
        yield from line_fields(line)


def _row_fields(row: Block) -> Iterator[Field]:
    """From a table of labels beside values, or of labels above them."""
    texts = [text_of(cell) for cell in row.cells]
    labels = [label_of(text) for text in texts]
    if len(texts) > 1 and labels[0] and not labels[1]:
        pairs = zip(labels[::2], row.cells[1::2], strict=False)
    elif texts != row.columns:
        pairs = zip([label_of(column) for column in row.columns], row.cells, strict=False)
    else:
        return
    for label, cell in pairs:
        if label and text_of(cell):
            yield Field(label, (cell[0].markup.strip(),), cell[0], labels[0] is not None)


def line_fields(line: Line) -> Iterator[Field]:
    line = line.part(0, _LONGEST_HEADER_LINE)
    labels = sorted(_labels(line), key=lambda label: label.start)
    for place, (start, end, name) in enumerate(labels):
        if not name:
            continue
        later = (
            other.start
            for other in labels[place + 1 :]
            if other.start >= end and (name != "baseline" or other.name in _ENDS_A_BASELINE)
        )
        stop = next(later, len(line.text))
        value = line.markup[end:stop].strip(" \t*·|｜,，;；")
        opens_line = not any(character.isalnum() for character in line.text[:start])
        yield Field(name, (value,), line.part(start, stop), opens_line)


def _labels(line: Line) -> Iterator[_Label]:
    """Known and unknown labels outside brackets: either kind ends the value before it."""
    text = line.text
    if (column := _FIRST_COLUMN.match(line.markup)) and (name := label_of(column[1])):
        yield _Label(column.start(1), column.end(), name)
    depth = opened = 0
    bracketed: list[range] = []
    for mark in _PUNCTUATION.finditer(text):
        if mark[0] in "([":
            opened, depth = opened if depth else mark.start(), depth + 1
        elif mark[0] in ")]":
            depth = max(depth - 1, 0)
            bracketed.append(range(opened, mark.end() if opened or depth else 0))
        elif not depth:
            yield _label_before(text, mark.start())
    for word in words("label.date", "label.updated", "label.window").finditer(text):
        gap = _BEFORE_A_DATE.match(text, word.end())
        if gap and not any(word.start() in span for span in bracketed[:_MOST_BRACKETS]):
            yield _Label(word.start(), gap.end(), label_of(word[0]))


def _label_before(text: str, colon: int) -> _Label:
    tokens = list(_TOKEN.finditer(text, max(colon - _LONGEST_LABEL, 0), colon))
    tokens = tokens[-_MOST_WORDS_IN_A_LABEL:]
    for token in tokens:
        before = text[max(token.start() - _WIDEST_GAP, 0) : token.start()].rstrip()
        ends_a_phrase = before[-1:].isascii() and before[-1:].isalpha() and token[0].islower()
        if not ends_a_phrase and (name := label_of(text[token.start() : colon])):
            return _Label(token.start(), colon + 1, name)
    return _Label(tokens[-1].start() if tokens else colon, colon + 1, None)
