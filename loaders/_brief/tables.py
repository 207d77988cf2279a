"""Tables: with pipes, with tabs or aligned columns, or flattened to plain words."""

import re

from briefgraph.loaders._brief.blocks import ITEM_RANK, Block, Cell
from briefgraph.loaders._lexicon import Field, Lexicon
from briefgraph.loaders._text import plain, tidy

# |---|:--:| or ----- ----
_RULE = re.compile(r"[\s|｜:+]*+(?:[-─=]{2,}+[\s|｜:+]*+)+$|(?:\s*\|\s*:?-:?)+\s*\|?\s*$")
_PIPE = re.compile(r"(?<!\\)[|｜]")
_SPACING = re.compile(r"\t+| {2,}")
_PROSE = re.compile("[:：。,，]")
_LONGEST_HEADER = 200


def read_table(lines: list[str], first: int, lexicon: Lexicon) -> tuple[list[Block], int]:
    """The rows of the table whose header is line `first`, and the line after it."""
    header = lines[first]
    if len(header) > _LONGEST_HEADER or first + 1 == len(lines):
        return [], first
    ruled = _RULE.match(lines[first + 1]) is not None
    if _PIPE.search(header) and (ruled or _is_header(_PIPE.split(header), lexicon)):
        divider: re.Pattern[str] | None = _PIPE
    elif _is_header(_SPACING.split(header.strip()), lexicon):
        divider = _SPACING
    elif _is_header(header.split(), lexicon) and not header.startswith("##"):
        divider = None
    elif header.lstrip().startswith("|") and header.count("|") > 2:
        return [_row(header, first + 1, _PIPE, [])], first + 1
    else:
        return [], first
    titles = (tidy(plain(header[slice(*span)])) for span in _spans(header, divider))
    columns = [(title, lexicon.field_of(title)) for title in titles]
    rows: list[Block] = []
    place = first + 1
    while place < len(lines) and (raw := lines[place]).strip() and not raw.startswith("#"):
        if divider is _PIPE and not _PIPE.search(raw):
            break
        place += 1
        if _RULE.match(raw):
            continue
        broken = rows and divider is _PIPE and len(rows[-1].cells) < len(columns)
        if broken and not raw.lstrip().startswith("|"):
            rows[-1] = _row(f"{rows[-1].raw}\n{raw}", rows[-1].line, divider, columns)
        else:
            rows.append(_row(raw, place, divider, columns))
    if rows and _lists_fields(rows, lexicon):
        head = _row(header, first + 1, divider, [])
        shown = [head, *rows] if lexicon.field_of(columns[0][0]) not in {None, "item"} else rows
        rows = list(map(_as_field, shown))
    return (rows, place) if rows else ([], first)


def _lists_fields(rows: list[Block], lexicon: Lexicon) -> bool:
    """Whether a table has two columns, of which the first holds labels such as 来源."""
    if any(len(row.cells) != 2 for row in rows):
        return False
    labels = (tidy(row.text[row.cells[0].start : row.cells[0].end]) for row in rows)
    return 2 * sum(bool(lexicon.field_of(label)) for label in labels) > len(rows)


def _as_field(row: Block) -> Block:
    """`| 来源 | notes.md |` reads as `来源 : notes.md`."""
    start, colon, end = row.cells[0].start, row.cells[0].end, row.cells[-1].end
    text = f"{row.text[start:colon]}:{row.text[colon + 1 : end]}"
    return Block("item", ITEM_RANK, row.line, row.raw[start:end], text[: end - start])


def _is_header(titles: list[str], lexicon: Lexicon) -> bool:
    titles = [title for title in map(str.strip, titles) if title]
    if not 2 < len(titles) < 12 or max(map(len, titles)) > 30 or _PROSE.search("".join(titles)):
        return False
    known = sum(title == "#" or bool(lexicon.field_of(tidy(plain(title)))) for title in titles)
    remarks = sum(
        title in lexicon.words["labels"] and not lexicon.field_of(title) for title in titles
    )
    return known >= 2 and 2 * (known + remarks) >= len(titles)


def _spans(raw: str, divider: re.Pattern[str] | None) -> list[tuple[int, int]]:
    if divider is None:
        return []
    edges = [0, *(edge for found in divider.finditer(raw) for edge in found.span()), len(raw)]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    for end in (-1, 0):
        if spans and not raw[slice(*spans[end])].strip():
            spans.pop(end)
    return spans


def _row(
    raw: str, line: int, divider: re.Pattern[str] | None, columns: list[tuple[str, Field | None]]
) -> Block:
    spans = _spans(raw, divider)
    if divider is _SPACING and len(spans) != len(columns):
        spans = []  # which cell is missing cannot be told
    cells = [
        Cell(*span, *(columns[n] if n < len(columns) else ("", None)))
        for n, span in enumerate(spans)
    ]
    return Block("row", ITEM_RANK, line, raw, plain(raw).replace("\n", " "), cells)
