"""Finds each block's field, its part of the brief, and the entry that it opens or belongs to."""

import re
from collections.abc import Sequence

from briefgraph.loaders._brief.blocks import BARE_HEADING_RANK, ENTRY_RANK, Block
from briefgraph.loaders._brief.openings import (
    identifier_below,
    is_contradiction,
    lead_of,
    open_item,
)
from briefgraph.loaders._lexicon import Lexicon, Zone
from briefgraph.loaders._names.marks import ASIDE, IDENTIFIER, ORDINAL, entry_number
from briefgraph.loaders._names.spotting import spot_names
from briefgraph.loaders._text import has_han
from briefgraph.ontology._keys import is_coined

# "**来源**：" or "Suggested section (tentative):"
_LABEL = re.compile(r"[\W_]{0,8}([^:()]{1,60}?) *(?:\([^()]{0,40}\))? *:(?!\d|//)")
# "【来源】notes.md"
_BRACKETED_LABEL = re.compile(r"\s*【([^【】]{1,12})】(?=\s*[^\s:])")
# "**Placement.** §2.1"
_RUN_IN_LABEL = re.compile(r"\s*\*\*([^*:：]{1,40})[.。]\*\*(?=\s*\S)")
# "SMALL PAGES WIN. Foo is…"
_RUN_IN_HEADLINE = re.compile(r"[A-Z]++(?:[ ,'-]++[A-Z]++){2,12}[.?!] (?=\S)")
# "It complements…" or 这与…冲突
_PRONOUN = re.compile(r"\s*(?:Its? |它(?!们)|这[与和跟])")
# Where a heading names several parts, the earlier of these is meant.
_PRECEDENCE: tuple[Zone, ...] = (
    "citations",
    "contradictions",
    "sources",
    "summary",
    "increments",
    "plan",
)
_DETAILS = {"source", "link", "credibility", "points", "relation", "section", "status", "credits"}
_LONGEST_HEADING = 80


def lay_out(blocks: Sequence[Block], lexicon: Lexicon) -> None:
    for block in blocks:
        _find_field(block, lexicon)
    previous: dict[Block | None, Block] = {}
    for block in blocks:
        if parent := block.parent:
            block.zone, block.entry = parent.zone, parent.entry
        sibling, previous[parent] = previous.get(parent), block
        if block.entry is None and sibling and sibling.entry and _belongs_above(block, sibling):
            block.entry, block.zone = sibling.entry, sibling.zone
        is_title = (
            block is blocks[0] and block.kind != "item" and not entry_number(block.text, lexicon)
        )
        if block.entry is None and not is_title:
            _open(block, lexicon)


def _find_field(block: Block, lexicon: Lexicon) -> None:
    if block.kind == "row":
        return
    set_off = _BRACKETED_LABEL.match(block.text) or _RUN_IN_LABEL.match(block.raw)
    label = set_off if set_off and lexicon.field_of(set_off[1]) else _LABEL.match(block.text)
    if label or (block.kind in {"heading", "label"} and block.rank > 2):
        block.field_name = lexicon.field_of(label[1] if label else block.text)
    if block.field_name:
        block.body = label.end() if label else len(block.text)
    elif block.kind == "text" and (headline := _RUN_IN_HEADLINE.match(block.text)):
        block.body = headline.end()


def _belongs_above(block: Block, sibling: Block) -> bool:
    """Flattened text has no indentation, so an entry's further lines are its siblings."""
    if block.kind == "heading":
        return block.rank == BARE_HEADING_RANK and block.field_name is not None
    if "row" in {block.kind, sibling.kind}:
        return False
    if block.field_name not in {None, "item"}:
        return True
    if block.kind == "item":
        return sibling.entry is not None and sibling.entry.kind != "item"
    opens = ORDINAL.match(block.text) or not block.text.lstrip()[:1].isalnum() or block.is_bold
    entry = sibling.entry
    if opens or entry is None:
        return False
    if sibling.zone == "contradictions" and block.is_labelled and entry.is_labelled:
        return False  # one "Title: doubt" on each line
    return block.continues or _goes_on_about(block, entry)


def _goes_on_about(paragraph: Block, entry: Block) -> bool:
    """A further paragraph names its entry's item or opens with "it", and brings in no other."""
    if entry.kind != "text" or entry.lead is None or IDENTIFIER.search(paragraph.text):
        return False
    refers = _PRONOUN.match(paragraph.text) is not None
    return refers or any(name in paragraph.text for name in entry.lead.names)


def _open(block: Block, lexicon: Lexicon) -> None:
    """A block outside any entry may open a part of the brief, or an entry."""
    number = entry_number(block.text, lexicon) if block.kind != "row" else 0
    detailed = sum(child.field_name in _DETAILS for child in block.children) >= 2
    marked = bool(number) or block.rank == ENTRY_RANK
    zone = None if marked else _zone(block, lexicon)
    if zone and not (detailed and block.zone == "increments"):
        # A label may name a part, but only a heading leaves one.
        leaves = block.kind == "heading" and block.rank < ENTRY_RANK
        if block.zone is None or (leaves and (block.zone != "sources" or zone == "contradictions")):
            block.zone = zone
        return
    if number and block.kind == "heading" and block.zone != "contradictions":
        disputed = lexicon.zones.first(block.text[:number]) == "contradictions"
        block.zone = "contradictions" if disputed else "increments"
    if block.zone == "contradictions":
        block.entry = block if is_contradiction(block, lexicon) else None
    elif block.field_name in {None, "item"}:
        open_item(block, lexicon, marked=marked or detailed)


def _zone(block: Block, lexicon: Lexicon) -> Zone | None:
    """The part that a heading names, unless it names an item and so opens an entry."""
    if block.kind not in {"heading", "label"}:
        return None
    text = ASIDE.sub("", block.text[: 8 * _LONGEST_HEADING]).strip()
    if len(text) * (2 if has_han(text) else 1) > _LONGEST_HEADING:
        return None
    named = {found.meaning for found in lexicon.zones.scan(text)}
    zone = next((zone for zone in _PRECEDENCE if zone in named), None)
    if zone and block.zone in {"contradictions", "increments"} and _names_an_item(block, lexicon):
        return None
    if zone == "increments" and block.kind == "heading" and block.rank > 2:
        lead = lead_of(block, "defined", lexicon)  # "A2 · NET-new · Foo"
        return None if lead and not lexicon.zones.first(lead.names[0]) else zone
    return zone


def _names_an_item(block: Block, lexicon: Lexicon) -> bool:
    has_its_own = block.kind == "heading" and block.rank > 2 and identifier_below(block, lexicon)
    identified = IDENTIFIER.search(block.text) or has_its_own
    return bool(identified) or any(is_coined(s.name) for s in spot_names(block.text, lexicon))
