"""Finds each block's part of the brief, its field, its entry and the name that it opens with."""

import re
from collections.abc import Sequence

from briefgraph.loaders._brief.blocks import BARE_HEADING_RANK, ENTRY_RANK, Block, Cell
from briefgraph.loaders._brief.tokens import CLAIMS, PATH
from briefgraph.loaders._lexicon import Field, Lexicon, Zone
from briefgraph.loaders._names import (
    IDENTIFIER,
    ORDINAL,
    declare_identified,
    declare_lead,
    entry_number,
)
from briefgraph.loaders._spotting import has_han, spot_names
from briefgraph.ontology._keys import is_coined, release_base
from briefgraph.ontology._records import Declaration
from briefgraph.ontology._terms import STATUSES

_ASIDE = re.compile(r"\([^()]*\)|【[^【】]*】(?=.)")
# "**来源**：" or "Suggested section (tentative):"
_LABEL = re.compile(r"[\W_]{0,8}([^:()]{1,60}?) *(?:\([^()]{0,40}\))? *:(?!\d|//)")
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


def lay_out(blocks: Sequence[Block], lexicon: Lexicon) -> None:
    for block in blocks:
        if block.kind != "row" and (label := _LABEL.match(block.text)):
            block.field_name = field_of(label[1], lexicon)
            block.body = label.end() if block.field_name else 0
        elif block.kind in {"heading", "label"} and block.rank > 2:
            block.field_name = field_of(block.text, lexicon)
            block.body = len(block.text) if block.field_name else 0
    previous: dict[Block | None, Block] = {}
    for block in blocks:
        parent = block.parent
        block.zone, block.entry = (parent.zone, parent.entry) if parent else (None, None)
        sibling, previous[parent] = previous.get(parent), block
        if block.entry is None and sibling and sibling.entry and _belongs_above(block, sibling):
            block.entry, block.zone = sibling.entry, sibling.zone
        if block.entry is None:
            _open(block, block is blocks[0], lexicon)


def field_of(label: str, lexicon: Lexicon) -> Field | None:
    """The field that all of `label` names."""
    label = _ASIDE.sub("", label).strip(" ?:")
    found = next(lexicon.fields.scan(label), None) if len(label) < 80 else None
    return found.meaning if found and (found.start, found.end) == (0, len(label)) else None


def item_cell(row: Block, lexicon: Lexicon) -> Cell | None:
    """The cell that says what a row is about."""
    fields = [field_of(cell.column, lexicon) for cell in row.cells]
    if "item" in fields:
        return row.cells[fields.index("item")]
    for cell, field in zip(row.cells, fields, strict=True):
        text = IDENTIFIER.sub("", row.text[cell.start : cell.end])
        if field not in {"identifier", "section", "position", "status"} and re.search(
            r"[^\W\d_]{2}", text
        ):
            return cell if field != "source" else None
    return None


def _belongs_above(block: Block, sibling: Block) -> bool:
    """Flattened text has no indentation, so an entry's further lines are its siblings."""
    if block.kind == "heading":
        return block.rank == BARE_HEADING_RANK and block.field_name is not None
    if block.kind == "row" or sibling.kind == "row":
        return False
    if block.field_name and block.field_name != "item":
        return True
    entry = sibling.entry
    if entry and entry.kind == "item" and block.kind == "item":
        return False
    opens = ORDINAL.match(block.text) or not block.text.lstrip()[:1].isalnum()
    return (block.continues and not opens and not _is_bold(block)) or block.kind == "item"


def _is_bold(block: Block) -> bool:
    return block.raw.lstrip().startswith("**")


def _open(block: Block, is_title: bool, lexicon: Lexicon) -> None:
    """A block outside any entry may open a part of the brief, or an entry."""
    numbered = block.kind != "row" and bool(entry_number(block.text, lexicon))
    detailed = sum(child.field_name in _DETAILS for child in block.children) >= 2
    if is_title and block.kind in {"heading", "text"} and not numbered:
        return
    if block.kind in {"heading", "label"} and not numbered and block.rank != ENTRY_RANK:
        zone = _zone(block, lexicon)
        nested = block.zone in {"contradictions", "increments"} and _names_an_item(block, lexicon)
        nested = nested or (zone == "increments" and block.rank > 2 and _has_a_lead(block, lexicon))
        if zone and not nested and not (detailed and block.zone == "increments"):
            if block.zone is None or (block.kind == "heading" and block.rank < ENTRY_RANK):
                block.zone = (
                    zone if block.zone != "sources" or zone == "contradictions" else "sources"
                )
            return
    if numbered and block.kind == "heading" and block.zone != "contradictions":
        opening = lexicon.zones.first(block.text[: entry_number(block.text, lexicon)])
        block.zone = "contradictions" if opening == "contradictions" else "increments"
    if block.zone == "contradictions":
        block.entry = block if _is_contradiction(block, lexicon) else None
    elif block.field_name in {None, "item"}:
        _open_item(block, numbered or detailed or block.rank == ENTRY_RANK, lexicon)


def _zone(block: Block, lexicon: Lexicon) -> Zone | None:
    text = _ASIDE.sub("", block.text) if not block.text.lstrip().startswith("【") else block.text
    if len(text.strip()) > (40 if has_han(text) else 80):
        return None
    named = {found.meaning for found in lexicon.zones.scan(text)}
    return next((zone for zone in _PRECEDENCE if zone in named), None)


def _names_an_item(block: Block, lexicon: Lexicon) -> bool:
    spots = spot_names(block.text, lexicon)
    return bool(IDENTIFIER.search(block.text)) or any(is_coined(spot.name) for spot in spots)


def _is_contradiction(block: Block, lexicon: Lexicon) -> bool:
    named = any(spot_names(block.text, lexicon))
    if block.kind == "label" or (block.kind == "heading" and block.rank != ENTRY_RANK):
        # A label such as "Still open" only groups the entries below it.
        groups = not named and len(block.text.strip()) < 16
        introduces = block.kind == "label" and not named
        return any(child.field_name for child in block.children) or not (groups or introduces)
    opening = next(lexicon.cues.scan(block.text), None)
    if opening and opening.meaning.meaning == "not" and opening.start < 5 and not named:
        return False  # "None today."
    if block.kind != "text" or ORDINAL.match(block.text):
        return True
    # Beside a list, a paragraph is a remark or the signature.
    listed = block.parent is not None and any(
        c.kind not in {"text", "label"} for c in block.parent.children[:50]
    )
    prose = block.text.rstrip().endswith((".", "。", "?")) and len(block.text) > 20
    return not listed and (prose or _is_bold(block)) and (named or len(block.text) > 40)


def _open_item(block: Block, marked: bool, lexicon: Lexicon) -> None:
    identified = IDENTIFIER.search(block.text) is not None
    headed = block.kind == "heading" and (identified or block.zone != "sources")
    # A paragraph that opens with a name in bold, or with a name and its ID
    introduced = (
        block.kind == "text"
        and block.zone != "sources"
        and not block.continues
        and (_is_bold(block) or _opens_identified(block))
    )
    possible = block.zone == "increments" or marked or headed or introduced
    lead = _lead(block, "defined", lexicon) if possible else None
    prose = block.zone == "increments" and block.kind == "text"
    if prose and identified and not (lead and lead.arxiv):
        lead = _identified_lead(block, lexicon) or lead
    marked |= prose and ORDINAL.match(block.text) is not None
    if lead and (marked or _is_an_entry(block, lead)):
        block.lead, block.entry = lead, block
        if block.zone in {None, "summary"} and not _is_under_old_items(block, lexicon):
            block.zone = "increments"
    elif block.kind in {"item", "row"} and (identified or block.zone != "sources"):
        lead = _lead(block, "named", lexicon)
        block.lead = lead if lead and _is_listed_item(block, lead.names[0], lexicon) else None
        # Bullets below an item are about it, unless they list further items.
        if block.lead and block.children and block.zone not in {"sources", "citations"}:
            block.entry = block


def _is_an_entry(block: Block, lead: Declaration) -> bool:
    """A heading may be a theme, and a paragraph may be a remark."""
    name = lead.names[0]
    if lead.arxiv or lead.kind or release_base(name) or (is_coined(name) and name.isascii()):
        return True
    if block.kind != "heading":
        return block.kind in {"item", "row"} or (
            _is_bold(block)
            and (block.zone == "increments" or ":" not in block.text[: len(name) + 8])
        )
    if any(child.kind == "heading" and not child.field_name for child in block.children):
        return False
    if block.zone == "increments":
        return ":" in block.text or bool(ORDINAL.match(block.text)) or name.isascii()
    return block.rank > 2 and any(child.text.lstrip().startswith(name) for child in block.children)


def _is_under_old_items(block: Block, lexicon: Lexicon) -> bool:
    cues = lexicon.cues.scan(block.parent.text) if block.parent else ()
    return any(
        cue.meaning.meaning in {"staged", "unanchored", "anchored", "carried"} for cue in cues
    )


def _identified_lead(block: Block, lexicon: Lexicon) -> Declaration | None:
    """A paragraph of prose is about the first paper that it identifies."""
    declared = declare_identified(block.raw.replace("\n", " "), block.line, lexicon)
    named = next((declaration for declaration in declared if declaration.names), None)
    update = {"role": "defined", **block.quoted().model_dump()}
    return named.model_copy(update=update) if named else None


def _is_listed_item(block: Block, name: str, lexicon: Lexicon) -> bool:
    """Words that look like no name are one only where an item is expected, and are no label."""
    if PATH.search(name) or PATH.match(block.text.lstrip(" ✅✔")):
        return False
    first = next(spot_names(name, lexicon), None)
    if (first and first.start == 0) or (block.cells and _has_item_column(block, lexicon)):
        return True
    rest = block.text.partition(name)[2]
    if IDENTIFIER.match(rest.lstrip(" (")) or IDENTIFIER.match(block.text.lstrip()):
        return True
    rest = _ASIDE.sub("", rest).lstrip(" :|—") or rest.lstrip(" (")
    if re.match(r"[^,;。]{0,8}\d ?[条件篇张项个]", rest):
        return False
    cue = next(lexicon.cues.scan(rest), None)
    if rest.startswith(("→", "->")) or (cue and cue.start <= 2 and cue.meaning.meaning in CLAIMS):
        return True
    above = lexicon.cues.scan(block.parent.text) if block.parent else ()
    return any(found.meaning.meaning in STATUSES for found in above) and block.zone != "citations"


def _has_item_column(row: Block, lexicon: Lexicon) -> bool:
    return any(field_of(cell.column, lexicon) == "item" for cell in row.cells)


def _lead(block: Block, role: str, lexicon: Lexicon) -> Declaration | None:
    raw = block.raw.replace("\n", " ")[block.body :]
    if block.kind == "row" and not block.cells:
        raw = re.sub(r"^\s*(?:\d{1,3}|[A-Z]) ", "", raw)
    elif block.kind == "row":
        cell = item_cell(block, lexicon)
        if cell is None:
            return None
        cells = (block.text[other.start : other.end].strip(" ()") for other in block.cells)
        own = [text for text in cells if IDENTIFIER.fullmatch(text.split("  ")[0])]
        raw = raw[cell.start : cell.end]
        if own and not IDENTIFIER.search(raw):
            raw = f"{own[0].split()[0]} — {raw.strip()}"
    lead = declare_lead(raw, block.line, lexicon, "defined" if role == "defined" else "named")
    if lead is None:
        return None
    update: dict[str, object] = {"quote": block.quoted().quote}
    if role == "defined" and lead.arxiv is None:
        update["arxiv"] = _identifier_below(block)
    return lead.model_copy(update=update)


def _identifier_below(block: Block) -> str | None:
    """An ID in the entry's own `arXiv:`, `Link:` or `Source:` line."""
    for child in block.children:
        if child.field_name in {"identifier", "link", "source"} or IDENTIFIER.match(
            child.text.strip()
        ):
            found = {f"{id_[1]}.{id_[2] or id_[3]}" for id_ in IDENTIFIER.finditer(child.text)}
            if len(found) == 1:
                return found.pop()
    return None


def _opens_identified(block: Block) -> bool:
    found = IDENTIFIER.search(block.text, 0, 120)
    return (
        found is not None
        and re.fullmatch(r"[^,;:。()]+\(", block.text[: found.start()]) is not None
    )


def _has_a_lead(heading: Block, lexicon: Lexicon) -> bool:
    """As in "A2 · NET-new · Foo", which opens an entry and no part of the brief."""
    lead = _lead(heading, "defined", lexicon) if heading.kind == "heading" else None
    return lead is not None and not lexicon.zones.first(lead.names[0])
