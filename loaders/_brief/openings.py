"""Whether a block opens an entry, and the name that it opens with."""

import re

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.tokens import CLAIMS, PATH
from briefgraph.loaders._lexicon import Lexicon, Meaning
from briefgraph.loaders._names import declare_identified, declare_lead
from briefgraph.loaders._names.heads import is_title, reads_as_a_phrase
from briefgraph.loaders._names.leads import Role
from briefgraph.loaders._names.marks import ASIDE, IDENTIFIER, ORDINAL, is_numbered, without_cues
from briefgraph.loaders._names.spotting import is_report, spot_names
from briefgraph.loaders._text import MEASURE_WORD
from briefgraph.ontology._keys import arxiv_id, is_coined, release_base
from briefgraph.ontology._records import Declaration
from briefgraph.ontology._terms import RELATIONS, STATUSES

# "Foo Bar (arXiv:…"
_NAME_AND_ID = re.compile(rf"[^,;:。()]{{1,120}}\({IDENTIFIER.pattern}")
# The "3 " or "B " that opens a row which has lost its pipes
_ROW_NUMBER = re.compile(r"^\s*(?:\d{1,3}|[A-Z]) ")
# The "1.2 " of a subheading
_OUTLINE_NUMBER = re.compile(r"^\d{1,2}(?:\.\d{1,2})+\.? ")
# "净增 4 件": what follows a label, not a name
_COUNT = re.compile(rf"[^,;。]{{0,8}}\d ?{MEASURE_WORD}")
_TAG_DIVIDER = re.compile(r"[·|•]")
_PLAIN_WORDS = re.compile(r"[A-Za-z -]+")
_OLD = {"staged", "unanchored", "anchored", "carried"}
_OPENING = 600


def open_item(block: Block, lexicon: Lexicon, *, marked: bool) -> None:
    """`marked` says that its number or its fields show the block to be an entry."""
    identified = IDENTIFIER.search(block.text) is not None
    prose = block.kind == "text" and (block.zone == "increments" or _is_a_find(block, lexicon))
    lead = (
        lead_of(block, "defined", lexicon)
        if marked or prose or _may_be_an_entry(block, identified)
        else None
    )
    if prose and identified and not (lead and lead.arxiv):
        lead = _first_identified(block, lexicon) or lead
    if lead and (
        marked or (prose and ORDINAL.match(block.text)) or _is_an_entry(block, lead, lexicon)
    ):
        block.lead, block.entry = lead, block
        if block.zone in {None, "summary"} and _OLD.isdisjoint(_meanings(block.parent, lexicon)):
            block.zone = "increments"
    elif block.kind in {"item", "row"} and (identified or block.zone != "sources"):
        lead = lead_of(block, "named", lexicon)
        block.lead = lead if lead and _is_listed_item(block, lead.names[0], lexicon) else None
        # Bullets below an item are about it.
        if block.lead and block.children and block.zone not in {"sources", "citations"}:
            block.entry = block


def is_contradiction(block: Block, lexicon: Lexicon) -> bool:
    """Of a block directly under the heading for contradictions."""
    named = any(spot_names(block.text[:_OPENING], lexicon))
    if block.kind == "label" or (block.kind == "heading" and not block.is_entry_heading):
        # "Still open" only groups the entries below it.
        groups = not named and (block.kind == "label" or len(block.text.strip()) < 16)
        return not groups or any(child.field_name for child in block.children)
    opening = lexicon.cues.leftmost(block.text[:12])
    if opening and opening.meaning.meaning == "not" and opening.start < 5 and not named:
        return False  # "None today."
    if block.kind != "text" or is_numbered(block.text):
        return True
    # Beside a list, a paragraph is a remark or the signature.
    siblings = block.parent.children[:50] if block.parent else []
    listed = any(sibling.kind not in {"text", "label"} for sibling in siblings)
    prose = block.text.rstrip().endswith((".", "。", "?")) and len(block.text) > 20
    return not listed and (prose or block.is_bold) and (named or len(block.text) > 40)


def lead_of(block: Block, role: Role, lexicon: Lexicon) -> Declaration | None:
    opening = _row_opening(block) if block.kind == "row" else block.raw[block.body :]
    if block.kind == "heading":
        opening = _OUTLINE_NUMBER.sub("", opening)
    lead = declare_lead(opening[:_OPENING].replace("\n", " "), block.line, lexicon, role)
    if lead is None:
        return None
    arxiv = lead.arxiv or (identifier_below(block, lexicon) if role == "defined" else None)
    return lead.model_copy(update={"quote": block.quoted().quote, "arxiv": arxiv})


def _row_opening(row: Block) -> str:
    """The item's cell, after the ID of a cell that holds nothing else."""
    if not row.cells:
        return _ROW_NUMBER.sub("", row.raw)
    if (cell := row.item_cell) is None:
        return ""
    raw = row.raw[cell.start : cell.end]
    cells = (row.text[other.start : other.end].strip(" ()").split("  ")[0] for other in row.cells)
    own = next(filter(IDENTIFIER.fullmatch, cells), None)
    if own and not IDENTIFIER.search(raw):
        return f"{own} — {raw.strip()}"
    # The cell's edge ends a title as a colon would.
    return f"{raw.rstrip()}:" if is_title(raw) and _PLAIN_WORDS.fullmatch(raw) else raw


def _is_a_find(paragraph: Block, lexicon: Lexicon) -> bool:
    """Under a heading that tells nothing, a paragraph with a headline flags what it is about."""
    theme = paragraph.parent
    if paragraph.zone or not theme or theme.kind != "heading":
        return False
    has_headline = paragraph.body or (theme.rank > 2 and paragraph is theme.children[0])
    return bool(has_headline) and "net-new" in _meanings(paragraph, lexicon)


def _may_be_an_entry(block: Block, identified: bool) -> bool:
    if block.zone in {"increments", "sources"}:
        return block.zone == "increments" or (block.kind == "heading" and identified)
    introduces = block.is_bold or _NAME_AND_ID.match(block.text) is not None
    return block.kind == "heading" or (block.kind == "text" and not block.continues and introduces)


def _is_an_entry(block: Block, lead: Declaration, lexicon: Lexicon) -> bool:
    """A heading may be a theme, and a paragraph may be a remark."""
    name = lead.names[0]
    if block.kind == "text":
        cue = lexicon.cues.first(block.text.partition(name)[0][:_OPENING])
        if cue and cue.meaning in {"with", *RELATIONS}:
            return False  # "Unlike Foo 2.0, …" is about something else.
    if lead.arxiv or lead.kind or release_base(name) or (is_coined(name) and name.isascii()):
        return True
    if block.kind in {"item", "row"}:
        return True
    if block.kind != "heading":
        if reads_as_a_phrase(name, lexicon):
            return False
        in_header = block.parent is None or block.parent.rank == 1
        is_label = ":" in block.text[: len(name) + 8] or (in_header and not name.isascii())
        return block.is_bold and (block.zone == "increments" or not is_label)
    if any(child.kind == "heading" and not child.field_name for child in block.children):
        return False
    if block.zone == "increments":
        return ":" in block.text or bool(ORDINAL.match(block.text)) or name.isascii()
    return block.rank > 2 and any(child.text.lstrip().startswith(name) for child in block.children)


def _is_listed_item(block: Block, name: str, lexicon: Lexicon) -> bool:
    """Words that look like no name are one only where an item is expected, and are no label."""
    text = block.text[:_OPENING]
    if PATH.search(name) or PATH.match(text.lstrip(" ✅✔")):
        return False
    if not name.isascii() and "not" in lexicon.meanings(name[-1]):
        return False  # 某方向今天无新增
    if name.lower() in lexicon.words["openers"] and f"{name} §" in text:
        return False  # "Rewrite §2.1" in a list of things to do
    first = next(spot_names(name, lexicon), None)
    if is_report(name, lexicon) and len(name) > 4 and not reads_as_a_phrase(name, lexicon):
        return True
    if (first and first.start == 0) or any(cell.field_name == "item" for cell in block.cells):
        return True
    rest = text.partition(name)[2]
    if _COUNT.match(ASIDE.sub("", rest).lstrip(" :|—")):
        return False
    if IDENTIFIER.match(rest.lstrip(" (")) or IDENTIFIER.match(text.lstrip()):
        return True
    rest = ASIDE.sub("", rest).lstrip(" :|—") or rest.lstrip(" (")
    cue = lexicon.cues.leftmost(rest)
    if rest.startswith(("→", "->")) or (cue and cue.start <= 2 and cue.meaning.meaning in CLAIMS):
        return True
    return block.zone != "citations" and not _meanings(block.parent, lexicon).isdisjoint(STATUSES)


def _meanings(block: Block | None, lexicon: Lexicon) -> set[Meaning]:
    return lexicon.meanings(block.text[:_OPENING] if block else "")


def _first_identified(block: Block, lexicon: Lexicon) -> Declaration | None:
    """A paragraph of prose is about the first paper that it identifies."""
    declared = declare_identified(block.raw[:_OPENING].replace("\n", " "), block.line, lexicon)
    named = next((declaration for declaration in declared if declaration.names), None)
    return named and named.model_copy(update={"role": "defined", "quote": block.quoted().quote})


def identifier_below(block: Block, lexicon: Lexicon) -> str | None:
    """An ID in the entry's own `arXiv:`, `Link:` or `Source:` line, or in a line of tags."""
    for child in block.children:
        found = set(map(arxiv_id, IDENTIFIER.finditer(child.text)))
        if len(found) == 1 and (
            child.field_name in {"identifier", "link", "source"}
            or IDENTIFIER.match(child.text.strip())
            or (child is block.children[0] and _is_bare_identifier(child, lexicon))
        ):
            return found.pop()
    return None


def _is_bare_identifier(block: Block, lexicon: Lexicon) -> bool:
    """As in "NET-new · arXiv:2603.00001 · high": the ID is a tag, and no tag is a name."""
    text = block.text[block.body : _OPENING]
    tags = [tag for tag in _TAG_DIVIDER.split(text) if tag.strip()]
    others = [tag for tag in tags if IDENTIFIER.sub("", tag).strip(" ()")]
    named = (spot for tag in others for spot in spot_names(without_cues(tag, lexicon), lexicon))
    return block.field_name in {None, "item"} and others != tags and not any(named)
