"""Tells what each line is: a heading, a label, a list item, a table's row or running text."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from briefgraph.loaders._brief.blocks import (
    ITEM_RANK,
    LABEL_RANK,
    Block,
    nest,
    unflatten,
)
from briefgraph.loaders._brief.headings import (
    LONGEST_HEADING,
    numbered_rank,
    promote_bare_headings,
    promote_entries,
)
from briefgraph.loaders._brief.tables import read_table
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import has_han, plain

_MARKDOWN = MarkdownIt("commonmark").disable(["code", "inline"])
# Only a fence, a comment or an underlined heading needs more than its own line to be known.
_SPANS_LINES = re.compile(r"```|~~~|<!--|\S[ \t]*\n {0,3}(?:={3,}|-{3,}) *$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---+ *\n(?:.*\n){1,200}?(?:---+|\.\.\.) *$", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)+")
_HASHES = re.compile(r" {0,3}(#{1,6})\s+")
# "- ", "- [x] ", "• ", "(iv) ", "2. " or "（2）"
_BULLET = re.compile(
    r"(\s*)(?:[-*+]\s+(?:\[[ xX]\]\s+)?|[•·▪◦●○‣–▸▹]\s*|\(?(?:[ivx]{1,4}|[a-h])\)\s+"
    r"|[(（]?\d{1,3}(?:[.．]\s+|[.．](?!\d)|[)）、]\s*))"
)
# A hard-wrapped line is about this many columns wide.
_WRAPPED = range(56, 131)
_LONGEST_WRAPPED_BLOCK = 5000


def read_blocks(text: str, lexicon: Lexicon) -> list[Block]:
    lines = text.split("\n")
    underlined = _skip_markup(text, lines)
    hard_wrapped = sum(_columns(line) >= _WRAPPED.stop and "|" not in line for line in lines) < 2
    blocks: list[Block] = []
    place = 0
    while place < len(lines):
        rows, after = read_table(lines, place, lexicon)
        if after > place:
            blocks += rows
            place = after
            continue
        block = _block(lines[place], place + 1, underlined.get(place), lexicon)
        if block and blocks and blocks[-1].last_line == place:
            block = _continued(blocks, block, lines[place - 1], lines[place], hard_wrapped)
        if block:
            blocks.append(block)
        place += 1
    promote_bare_headings(blocks, lexicon)
    promote_entries(blocks, lexicon)
    blocks = [part for block in blocks for part in unflatten(block)]
    nest(blocks)
    return blocks


def _skip_markup(text: str, lines: list[str]) -> dict[int, int]:
    """Empties the lines of front matter, code and comments; gives underlined headings' levels."""
    if front_matter := _FRONT_MATTER.match(text):
        count = front_matter[0].count("\n") + 1
        lines[:count] = [""] * count
    underlined = {}
    for token in _MARKDOWN.parse("\n".join(lines)) if _SPANS_LINES.search(text) else ():
        first, end = token.map or (0, 0)
        comment = token.type == "html_block" and token.content.lstrip().startswith("<!--")
        # A whole brief in one fence is how some agents return it.
        if comment or (token.type == "fence" and 2 * (end - first) < len(lines)):
            lines[first:end] = [""] * (end - first)
        elif token.type == "heading_open" and token.markup in "=-" and _is_short(lines[end - 2]):
            underlined[end - 2] = int(token.tag[1])
    return underlined


def _block(raw: str, line: int, level: int | None, lexicon: Lexicon) -> Block | None:
    if marks := _QUOTE_MARKS.match(raw):
        raw = raw[marks.end() :]
    if not any(map(str.isalnum, raw)):
        return None
    if hashes := _HASHES.match(raw):
        raw, level = raw[hashes.end() :], len(hashes[1])
    if not level and (bullet := _BULLET.match(raw)):
        rank = ITEM_RANK + len(bullet[1].expandtabs(4).replace("\u3000", "  "))
        numbered, raw = any(map(str.isdigit, bullet[0])), raw[bullet.end() :]
        return Block(
            "item", rank, line, raw, plain(raw), numbered=numbered, unticked="[ ]" in bullet[0]
        )
    text = plain(raw)
    if level is None:
        level = numbered_rank(raw, text, lexicon)
    return Block("heading" if level else "text", level or LABEL_RANK, line, raw, text)


def _continued(
    blocks: list[Block], block: Block, above: str, raw: str, hard_wrapped: bool
) -> Block | None:
    """Joins a wrapped line to the block above, or marks a further line of a paragraph."""
    last = blocks[-1]
    if block.kind != "text" or last.kind == "row":
        return block
    if last.kind == "heading" and not last.is_entry_heading:
        return block
    finished = above.endswith("  ") or last.text.rstrip().endswith(tuple(".。!?:"))
    full = hard_wrapped and _columns(above) in _WRAPPED and not block.is_marked
    lower_case = block.text.lstrip()[:1].islower() and not has_han(last.text)
    wrapped = not finished and (lower_case or full) and not block.is_labelled
    if (
        wrapped
        and (last.kind != "heading" or lower_case)
        and len(last.raw) < _LONGEST_WRAPPED_BLOCK
    ):
        indent = len(block.raw) - len(block.raw.lstrip())
        blocks[-1] = replace(
            last, raw=f"{last.raw}\n{block.raw[indent:]}", text=f"{last.text} {block.text[indent:]}"
        )
        return None
    block.continues = last.kind != "heading"
    if last.rank >= ITEM_RANK and (raw[:1].isspace() or block.is_labelled):
        indent = len(raw) - len(raw.lstrip())
        block.rank = ITEM_RANK + indent if indent else LABEL_RANK
    return block


def _is_short(line: str) -> bool:
    return len(line) < LONGEST_HEADING


def _columns(line: str) -> int:
    return len(line) if line.isascii() else (len(line) + len(line.encode())) // 2
