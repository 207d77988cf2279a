"""Finds the headings that no markup shows: by their number, their ornaments or what follows."""

import re
from itertools import pairwise

from briefgraph.loaders._brief.blocks import (
    BARE_HEADING_RANK,
    ENTRY_RANK,
    ITEM_RANK,
    LABEL_RANK,
    PART_RANK,
    Block,
)
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names import declare_lead
from briefgraph.loaders._names.marks import (
    ASIDE,
    IDENTIFIER,
    ORDINAL,
    entry_number,
    without_ornaments,
)
from briefgraph.loaders._names.spotting import spot_names
from briefgraph.loaders._text import HAN, has_han
from briefgraph.ontology._keys import is_coined
from briefgraph.ontology._terms import STATUSES

LONGEST_HEADING = 60

# "三、增量", "第三部分 增量", "Part 3" or "III. Increments"
_CHAPTER = re.compile(
    r"\s*(?:[〇零一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3} ?[、.·|]|第.{1,2}部分"
    r"|(?i:part) (?:\d|[A-Z]+\b)|[IVX]{1,4}\. )"
)
# "2.1 Title" or "（一）"
_SUBCHAPTER = re.compile(r"\d{1,2}\.\d{1,2} +\S|\s*[(（][一二三四五六七八九十][)）]")
# "【标题】", "[Title]", "== Title ==", "**Title**" or "■ Title"
_ORNAMENTED = re.compile(
    r"\s*(?:【[^【】]+】[^:：]{0,12}|\[[^\[\]]+\]"
    r"|[=—━─\-*#]{2,}[^*]+[=—━─\-*#]{2,}|[■▌▍◆▶►▎].+)\s*$"
)
# "⚠️ T1 …", "C2: …" or "【疑-3】…"
_CODED_ENTRY = re.compile(rf"[\W_]*(?:[A-Z]|[{HAN}]-)\d{{1,2}}[ :.·)|,】]")
# "**2) Foo: bars** (arXiv:…) [NET-new]" or "**Foo** | staged"
_BOLD_LINE = re.compile(
    r"\*\*([^*]+)\*\*"
    r"(?:\s*+(?:[(（][^()（）]*+[)）]|[【〔\[][^】〕\]]*+[】〕\]]|[|｜·—]++[^|｜·—(（]{1,20}+))*+"
)
# "Foo (arXiv:…)"; after a tag, also with a subtitle: "补记 · Foo (arXiv:…): bars"
_NAME_AND_ID = re.compile(
    rf"(?P<tag>[^:,。()·]{{1,12}}·)?[^:,。()]{{1,60}}\({IDENTIFIER.pattern}\)(?(tag)(?::[^。]*)?)"
)
_CIRCLED = re.compile("[①-⑳]")
# A full stop, or a label with its value
_STATES_SOMETHING = re.compile(r"[。.!]$|:.")


def numbered_rank(raw: str, text: str, lexicon: Lexicon) -> int | None:
    """The rank of a line whose number shows it to be a heading."""
    if _CHAPTER.match(text) and len(text) < 2 * LONGEST_HEADING:
        return PART_RANK
    if _SUBCHAPTER.match(raw) and not text.rstrip().endswith(("。", ".")):
        return PART_RANK + 1
    # "矛盾描述" is no heading, but "矛盾 1：…" is.
    numbered = entry_number(text, lexicon)
    return (
        ENTRY_RANK if (numbered and text[numbered:].strip()) or _CODED_ENTRY.match(text) else None
    )


def promote_bare_headings(blocks: list[Block], lexicon: Lexicon) -> None:
    """A short line by itself is a heading, or the label of the list that follows it."""
    chaptered = any(_heads_a_part(block, lexicon) for block in blocks)
    circled = False  # whether ① numbers the parts, and not the entries
    ornaments = set[str]()  # those that the parts' headings open with
    for block, following in pairwise(blocks):
        bare = ASIDE.sub("", block.text).strip()
        listed = following.kind in {"item", "row"}
        if block.kind == "text" and bare.endswith(":") and (listed or _is_short(bare, 2)):
            block.kind = "label"
        if not _may_be_a_heading(block, bare):
            continue
        ornamented = bool(_ORNAMENTED.match(block.raw)) or (bare.isupper() and bare.isascii())
        names_a_part = not chaptered and _names_a_part(bare, lexicon)
        if names_a_part and (ornamented or _stands_apart(block, following)):
            block.kind, block.rank = "heading", PART_RANK
            circled |= bool(_CIRCLED.match(bare))
            ornaments.update(block.raw.lstrip()[:1].strip("*") if ornamented else "")
        elif (circled and _CIRCLED.match(bare)) or _is_like_a_part(block, ornaments, lexicon):
            block.kind, block.rank = "heading", PART_RANK
        elif block.kind == "text" and ornamented:
            block.kind, block.rank = "heading", BARE_HEADING_RANK
        elif block.kind == "text" and listed and not block.continues:
            block.kind, block.rank = "label", LABEL_RANK


def promote_entries(blocks: list[Block], lexicon: Lexicon) -> None:
    """A line that opens with a name heads the labelled or indented lines after it."""
    in_numbered_entry = False
    for before, block, following in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if block.kind == "heading" and block.rank != BARE_HEADING_RANK:
            in_numbered_entry = block.is_entry_heading and bool(entry_number(block.text, lexicon))
        # Inside a numbered entry only a paper's name and ID, alone on a line, open another.
        may_open = not in_numbered_entry or (_NAME_AND_ID.fullmatch(block.text.strip()) is not None)
        if may_open and (
            _heads_an_entry(block, following, lexicon)
            or _heads_paragraphs(before, block, following, lexicon)
        ):
            block.kind, block.rank = "heading", ENTRY_RANK


def _heads_a_part(block: Block, lexicon: Lexicon) -> bool:
    """A deeper heading may be an entry's, under parts whose own headings have no markup."""
    if block.kind != "heading" or not PART_RANK <= block.rank < ENTRY_RANK:
        return False
    return block.rank == PART_RANK or _names_a_part(block.text, lexicon)


def _is_short(text: str, fraction: int) -> bool:
    return len(text) < LONGEST_HEADING // fraction


def _may_be_a_heading(block: Block, bare: str) -> bool:
    if block.kind in {"heading", "row"} or block.rank > ITEM_RANK or "\n" in block.raw:
        return False
    return _is_short(bare, 2 if has_han(bare) else 1) and not _STATES_SOMETHING.search(bare)


def _names_a_part(text: str, lexicon: Lexicon) -> bool:
    cues = lexicon.meanings(text)
    return bool(lexicon.zones.first(text) or cues & {*STATUSES, "carried", "document"})


def _is_like_a_part(block: Block, ornaments: set[str], lexicon: Lexicon) -> bool:
    """It is set as the parts' headings are, and names neither a field nor an item."""
    opening, words = block.raw.lstrip()[0], without_ornaments(block.text)
    if opening.isalnum() or opening not in ornaments or not _ORNAMENTED.match(block.raw):
        return False
    return not (lexicon.field_of(words) or ":" in words or any(spot_names(words, lexicon)))


def _stands_apart(block: Block, following: Block) -> bool:
    if block.kind == "item":
        # "2. Increments" heads what follows, unless it is one line of a plain list.
        return following.kind != "item" or following.line > block.line + 1
    return not block.continues or block.is_marked


def _heads_an_entry(block: Block, following: Block, lexicon: Lexicon) -> bool:
    if block.rank not in {LABEL_RANK, BARE_HEADING_RANK} or following.kind in {"heading", "row"}:
        return False
    text = block.text
    ornamented = block.rank == BARE_HEADING_RANK and not _names_a_part(text, lexicon)
    if (bold := _BOLD_LINE.fullmatch(block.raw.strip())) and not block.continues:
        ornamented = bool(IDENTIFIER.search(text)) or not _names_a_part(bold[1], lexicon)
    is_sentence = text.rstrip().endswith(("。", ".", ":")) or len(text) > 4 * LONGEST_HEADING
    if is_sentence or not (ornamented or _is_a_detail(following)):
        return False
    if block.is_labelled and lexicon.field_of(text.partition(":")[0]) not in {None, "item"}:
        return False
    if (lead := declare_lead(block.raw, block.line, lexicon, "defined")) is None:
        return False
    is_tagged = bool(bold and ornamented and "net-new" in lexicon.meanings(text))
    if is_tagged or ORDINAL.match(text) or text.lstrip()[0] in "【[":
        return True
    name = lead.names[0]
    opens = ":" not in text or text.find(name) <= text.find(":")
    proper = name[0].isascii() and (ornamented or block.is_marked or is_coined(name))
    return opens and bool(lead.arxiv or proper or lead.kind == "report")


def _heads_paragraphs(before: Block, block: Block, following: Block, lexicon: Lexicon) -> bool:
    """As "(2) Foo" does, where it stands in no list and is no sentence."""
    alone = before.kind != "item" and following.kind == "text" and not following.continues
    if not (block.numbered and block.rank == ITEM_RANK and alone):
        return False
    bare = ASIDE.sub("", block.text).strip()
    is_short = len(bare) < 2 * LONGEST_HEADING and not bare.endswith(("。", ".", ";"))
    return is_short and declare_lead(block.raw, block.line, lexicon, "defined") is not None


def _is_a_detail(block: Block) -> bool:
    indented = block.raw[:1].isspace()
    return block.kind == "item" or indented or (block.is_labelled and not block.is_marked)
