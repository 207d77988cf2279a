"""A block as sentences, cell by cell if it is a row, and the items that it opens with."""

import re
from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import Sentence, is_bare_list, sentences, walk
from briefgraph.loaders._brief.context import Scope
from briefgraph.loaders._brief.grammar import Cursor, kinds, makes_a_claim, named, opening_items
from briefgraph.loaders._brief.tokenizer import Tokenizer
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Cue, Field, Meaning
from briefgraph.ontology._keys import is_coined
from briefgraph.ontology._terms import RELATIONS

# "Routing", "Doc context" or "OPEN POINTS": nothing in them is coined.
_PLAIN_WORDS = re.compile(r"[A-Z][a-z]+(?:[ -][a-z]+)*|[A-Z ]+ [A-Z]+")
_STRUCK = re.compile(r"~~[^~]{1,600}~~")
_PLACING = {"section", "position"}


class Part(NamedTuple):
    field_name: Field | None
    sentences: list[Sentence]


def parts_of(block: Block, scope: Scope, tokenizer: Tokenizer) -> list[Part]:
    if block.cells:
        return _cells(block, scope, tokenizer)
    field_name = block.field_name or (scope.field_name if block.entry else None)
    tokens = tokenizer.tokens(block.text, expects_section=field_name in _PLACING)
    _demote_labels(block, tokens)
    _withdraw_struck(block, tokens)
    if block.body:
        # "Related:" is a cue as well as a label, but "How it fits:" proposes nothing.
        meant = RELATIONS if block.field_name in {"relation", "points"} else CLAIMS
        tokens = [token for token in tokens if token.start >= block.body - 1 or token.kind in meant]
    titles_only = block.kind == "row" or field_name in _PLACING
    return [Part(field_name, sentences(tokens, block.text, titles_only=titles_only))]


def leads_of(block: Block, found: list[Sentence], gazetteer: Gazetteer) -> list[Token]:
    """The items that a block is about, if it is no mere line of an entry."""
    if block.entry not in {None, block}:
        return _compared(block, found[0].clauses[0] if found else [])
    if block.rank == 1 and block.entry is None:
        return []  # The brief's own title is about no item.
    if cell := block.item_cell:
        found = [sentence for sentence in found if cell.start <= sentence.start < cell.end]
    first = found[0].clauses[0] if found else []
    opening = named(opening_items(first))
    if not opening and block.kind == "item" and not block.entry and (listed := _after_label(first)):
        return listed
    lead = block.lead
    item = gazetteer.lookup(lead.title, *lead.names, lead.arxiv) if lead else None
    if item is None:
        themed = block.kind == "heading" and not block.entry
        return [t for t in opening if not (themed and t.guess and not is_coined(t.guess.name))]
    if opening and (not block.entry or (len(opening) > 1 and block.kind != "heading")):
        return opening
    tokens = named(token for sentence in found for token in walk(sentence.clauses))
    return [next((token for token in tokens if token.value == item), Token("item", 0, 0, item))]


def _compared(row: Block, opening: list[Token]) -> list[Token]:
    """In an entry's table, a row whose first cell is only an item is about that item."""
    in_first_cell = row.cells and opening and opening[0].start < row.cells[0].end
    return opening[:1] if in_first_cell and kinds(opening) in (["item"], ["item", "aside"]) else []


def _after_label(clause: list[Token]) -> list[Token]:
    """A and B in "papers: A, B"."""
    colon = next((place for place in (1, 2) if kinds(clause[place : place + 1]) == ["colon"]), None)
    if colon and is_bare_list(clause[colon + 1 :]) and not makes_a_claim(clause):
        return named(Cursor(clause, colon).items_after())
    return []


def _demote_labels(block: Block, tokens: list[Token]) -> None:
    """Plain words are no name in the heading of a part, or as a label such as "Routing:"."""
    inside = block.entry not in {None, block}
    heads = block.kind in {"heading", "label"} and block.entry is None
    for place, token in enumerate(tokens):
        if token.guess and _PLAIN_WORDS.fullmatch(token.guess.name):
            at = Cursor(tokens, place)
            after = kinds(at.ahead(3, {"text"}))
            opens = at.previous() in {None, "period", "comma"}
            labels = after[:1] == ["colon"] and (inside or after[1:2] == ["item"])
            tags = inside and block.text[token.end : token.end + 2] == " ·"  # Blog post · NET-new
            if heads or (opens and (labels or tags)):
                token.kind, token.guess = "text", None


def _withdraw_struck(block: Block, tokens: list[Token]) -> None:
    """Words that are struck out claim nothing. A struck name still says what its line is about."""
    for struck in _STRUCK.finditer(block.raw) if "~~" in block.raw else ():
        first, end = (bisect_left(tokens, at, key=attrgetter("start")) for at in struck.span())
        for token in tokens[first:end]:
            if token.kind in {"section", *CLAIMS}:
                token.kind, token.cue = "text", None


def _cells(row: Block, scope: Scope, tokenizer: Tokenizer) -> list[Part]:
    parts = []
    relation: list[Token] = []
    for cell in row.cells:
        header = [found.meaning.meaning for found in tokenizer.lexicon.cues.scan(cell.column)]
        # The row's status, and not the header, says what its section means.
        proposes = "proposed" in header
        field_name: Field | None = "section" if proposes else cell.field_name
        placing = field_name in _PLACING
        tokens = tokenizer.tokens(row.text[cell.start : cell.end], expects_section=placing)
        for token in tokens:
            token.start, token.end = token.start + cell.start, token.end + cell.start
        _withdraw_struck(row, tokens)
        # In "| A | complements | B |" the cue's item is in the next cell.
        cue = relation or ([] if proposes else _column_cue(header, tokens))
        relation = tokens if len(tokens) == 1 and tokens[0].kind in RELATIONS else []
        if relation and row.entry not in {None, row} and scope.subjects:
            # In an entry's table, the other end is the entry's own item.
            end = relation[0].end
            tokens, relation = [*tokens, Token("item", end, end, scope.subjects[0].value)], []
        if not relation:
            parts.append(
                Part(field_name, sentences([*cue, *tokens], row.text, titles_only=placing))
            )
    return parts


def _column_cue(meanings: list[Meaning], tokens: list[Token]) -> list[Token]:
    """Under the header "First flagged NET-new", the cell "10-30" reads "NET-new: 10-30"."""
    met = set(kinds(tokens))
    if met & CLAIMS or met <= {"comma", "period", "colon", "and"}:
        return []
    asks = "document" in meanings and met & {"yes", "no", "not"}  # In the living document?
    meaning = next(
        (meaning for meaning in meanings if meaning in CLAIMS), "anchored" if asks else None
    )
    if meaning is None:
        return []
    start = tokens[0].start
    return [
        Token(meaning, start, start, cue=Cue(meaning=meaning, phrases=())),
        Token("colon", start, start),
    ]
