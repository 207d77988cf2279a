"""Tells what each line is: a heading, a label, a list item, a table's row or running text."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from briefgraph.loaders._brief.blocks import (
    BARE_HEADING_RANK,
    ENTRY_RANK,
    ITEM_RANK,
    LABEL_RANK,
    Block,
    nest,
    unflatten,
)
from briefgraph.loaders._brief.tables import read_table
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names import ORDINAL, declare_lead, entry_number
from briefgraph.loaders._spotting import has_han
from briefgraph.loaders._text import plain
from briefgraph.ontology._keys import is_coined

_MARKDOWN = MarkdownIt("commonmark").disable(["code", "inline"])
# Only a fence, a comment or an underlined heading needs more than its own line to be known.
_SPANS_LINES = re.compile(r"```|~~~|<!--|^ {0,3}(?:={3,}|-{3,}) *$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---+ *\n(?:.*\n){1,200}?(?:---+|\.\.\.) *$", re.MULTILINE)
_QUOTE_MARKS = re.compile(r"(?: {0,3}> ?)+")
_HASHES = re.compile(r" {0,3}(#{1,6})\s+")
_BULLET = re.compile(
    r"(\s*)(?:[-*+]\s+(?:\[[ xX]\]\s+)?|[•·▪◦●○‣–▸▹]\s*|\(?(?:[ivx]{1,4}|[a-h])\)\s+|[(（]?\d{1,3}(?:[.．]\s+|[.．](?!\d)|[)）、]\s*))"
)
# "三、增量", "第三部分 增量" and "III. Increments"
_CHAPTER = re.compile(
    r"\s*(?:[〇零一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3} ?[、.·|]|(?i:part) (?:\d|[A-Z]+\b)|第.{1,2}部分|[IVX]{1,4}\. )"
)
_SUBCHAPTER = re.compile(r"\d{1,2}\.\d{1,2} +\S|\s*[(（][一二三四五六七八九十][)）]")
# "【标题】", "== Title ==", "■ Title" or a line in bold
_ORNAMENTED = re.compile(
    r"\s*(?:【[^【】]+】[^:：]{0,12}|\[[^\[\]]+\]|[=—━─\-*#]{2,}[^*]+[=—━─\-*#]{2,}|[■▌▍◆▶►▎].+)\s*$"
)
# "⚠️ T1 …" or "C2: …"
_CODED_ENTRY = re.compile(r"[\W_]*[A-Z]\d{1,2}[ :.·)|]")
_CIRCLED = re.compile("[①-⑳]")
_LABELLED = re.compile(r"\s*[^:,。.]{1,30}:(?!\d|//)")
_ASIDE = re.compile(r"\([^()]*\)")
# A hard-wrapped line is about this many columns wide.
_WRAPPED = range(56, 131)
_SHORT = 60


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
    _promote_bare_headings(blocks, lexicon)
    _promote_entries(blocks, lexicon)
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
        elif token.type == "heading_open" and token.markup in "=-" and len(lines[end - 2]) < _SHORT:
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
        return Block("item", rank, line, raw[bullet.end() :], plain(raw[bullet.end() :]))
    text = plain(raw)
    if level is None:
        level = _flattened_level(raw, text, lexicon)
    return Block("heading" if level else "text", level or LABEL_RANK, line, raw, text)


def _flattened_level(raw: str, text: str, lexicon: Lexicon) -> int | None:
    if _CHAPTER.match(text) and len(text) < 2 * _SHORT:
        return 2
    if _SUBCHAPTER.match(raw) and not text.rstrip().endswith(("。", ".")):
        return 3
    numbered = entry_number(text, lexicon)
    if (numbered and text[numbered:].strip()) or _CODED_ENTRY.match(text):
        # "矛盾描述" and "矛盾 1 持续" are no headings, but "矛盾 1：…" is.
        return ENTRY_RANK
    return None


def _continued(
    blocks: list[Block], block: Block, above: str, raw: str, hard_wrapped: bool
) -> Block | None:
    """Joins a wrapped line to the block above, or marks a further line of a paragraph."""
    last = blocks[-1]
    if block.kind != "text" or last.kind == "row":
        return block
    if last.kind == "heading" and last.rank != ENTRY_RANK:
        return block
    finished = above.endswith("  ") or last.text.rstrip().endswith(tuple(".。!?:"))
    full = hard_wrapped and _columns(above) in _WRAPPED and not _is_marked(block)
    lower_case = block.text.lstrip()[:1].islower() and not has_han(last.text)
    wrapped = not finished and (lower_case or full) and not _LABELLED.match(block.text)
    if wrapped and (last.kind != "heading" or lower_case) and len(last.raw) < 5000:
        indent = len(block.raw) - len(block.raw.lstrip())
        blocks[-1] = replace(
            last, raw=f"{last.raw}\n{block.raw[indent:]}", text=f"{last.text} {block.text[indent:]}"
        )
        return None
    block.continues = last.kind != "heading"
    if last.rank >= ITEM_RANK and (raw[:1].isspace() or _LABELLED.match(block.text)):
        indent = len(raw) - len(raw.lstrip())
        block.rank = ITEM_RANK + indent if indent else LABEL_RANK
    return block


def _promote_bare_headings(blocks: list[Block], lexicon: Lexicon) -> None:
    """A short line by itself is a heading, or the label of the list that follows it."""
    chaptered = any(block.kind == "heading" and 1 < block.rank < ENTRY_RANK for block in blocks)
    circled = False  # whether ① numbers the parts, and not the entries
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        bare = _ASIDE.sub("", block.text).strip()
        listed = following is not None and following.kind in {"item", "row"}
        if block.kind == "text" and bare.endswith(":") and (listed or len(bare) < _SHORT // 2):
            block.kind = "label"
        if block.kind in {"heading", "row"} or block.rank > ITEM_RANK or following is None:
            continue
        short = len(bare) < (_SHORT // 2 if has_han(bare) else _SHORT) and "\n" not in block.raw
        if not short or re.search(r"[。.!]$|:.", bare):
            continue
        ornamented = bool(_ORNAMENTED.match(block.raw)) or (bare.isupper() and bare.isascii())
        if (
            not chaptered
            and _names_a_part(bare, lexicon)
            and _may_head(block, following, ornamented)
        ):
            block.kind, block.rank = "heading", 2
            circled |= bool(_CIRCLED.match(bare))
        elif circled and _CIRCLED.match(bare):
            block.kind, block.rank = "heading", 2
        elif block.kind == "text" and (ornamented or (listed and not block.continues)):
            block.kind = "heading" if ornamented else "label"
            block.rank = BARE_HEADING_RANK if ornamented else LABEL_RANK


def _names_a_part(text: str, lexicon: Lexicon) -> bool:
    cues = {found.meaning.meaning for found in lexicon.cues.scan(text)}
    statuses = {"staged", "unanchored", "anchored", "net-new", "carried", "document"}
    return bool(lexicon.zones.first(text) or cues & statuses)


def _may_head(block: Block, following: Block, ornamented: bool) -> bool:
    if block.kind == "item":
        # "2. Increments" heads what follows, unless it is one line of a plain list.
        return ornamented or following.kind != "item" or following.line > block.line + 1
    return ornamented or not block.continues or _is_marked(block)


def _promote_entries(blocks: list[Block], lexicon: Lexicon) -> None:
    """A line that opens with a name heads the labelled or indented lines after it."""
    in_numbered_entry = False
    for block, following in zip(blocks[1:], blocks[2:], strict=False):
        if block.kind == "heading" and block.rank != BARE_HEADING_RANK:
            in_numbered_entry = block.rank == ENTRY_RANK and bool(entry_number(block.text, lexicon))
        if in_numbered_entry:
            continue
        if block.rank not in {LABEL_RANK, BARE_HEADING_RANK} or following.kind in {
            "heading",
            "row",
        }:
            continue
        labelled = _LABELLED.match(following.text) and not _is_marked(following)
        bold = block.rank == BARE_HEADING_RANK and not _names_a_part(block.text, lexicon)
        detailed = following.kind == "item" or labelled or following.raw[:1].isspace() or bold
        sentence = block.text.rstrip().endswith(("。", ".", ":")) or len(block.text) > 4 * _SHORT
        if (
            detailed
            and not sentence
            and (lead := declare_lead(block.raw, block.line, lexicon, "defined"))
        ):
            numbered = ORDINAL.match(block.text) or block.text.lstrip()[0] in "【["
            opens = (
                block.text.find(lead.names[0]) <= max(block.text.find(":"), 0)
                or ":" not in block.text
            )
            proper = lead.names[0][0].isascii() and (
                bold or _is_marked(block) or is_coined(lead.names[0])
            )
            if numbered or (opens and (lead.arxiv or proper or lead.kind == "report")):
                block.kind, block.rank = "heading", ENTRY_RANK


def _is_marked(block: Block) -> bool:
    """Whether a line opens with a symbol or a number, as a line that runs on does not."""
    opening = block.text.lstrip()[:1]
    return not (opening.isalnum() or opening in "(\"'“§") or ORDINAL.match(block.text) is not None


def _columns(line: str) -> int:
    return len(line) if line.isascii() else (len(line) + len(line.encode())) // 2
