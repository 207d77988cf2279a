"""Reads one block: applies the rules to each of its clauses, in order."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from briefgraph.loaders._brief.baseline import read_update_note
from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import Clause, Sentence, is_bare_list, sentences, walk
from briefgraph.loaders._brief.context import Context, Scope
from briefgraph.loaders._brief.grammar import items_after, items_before, opening_items
from briefgraph.loaders._brief.layout import field_of, item_cell
from briefgraph.loaders._brief.placement import (
    note_section,
    read_proposal,
    read_unnumbered,
    settle_sections,
)
from briefgraph.loaders._brief.relations import note_partner, read_contrast, read_relation
from briefgraph.loaders._brief.scopes import other_topic, scope_below
from briefgraph.loaders._brief.status import read_bare_denial, read_beside, read_ditto, read_status
from briefgraph.loaders._brief.tokens import CLAIMS, Token, Tokenizer
from briefgraph.loaders._dates import time_in
from briefgraph.loaders._lexicon import Cue, Field
from briefgraph.loaders._spotting import has_han
from briefgraph.ontology._keys import is_coined
from briefgraph.ontology._records import Header
from briefgraph.ontology._terms import RELATIONS, STATUSES

# These fields say where an entry came from, and claim nothing about it.
_SILENT_FIELDS = {"link", "credibility", "credits"}
_PLAIN_WORDS = re.compile(r"[A-Z][a-z]+(?:[ -][a-z]+)*|[A-Z ]+ [A-Z]+")
_MENTIONS_ANCHORING = re.compile(r"锚(?!点)|(?i:anchor)")


@dataclass(slots=True)
class Passage:
    """A block as it was read."""

    block: Block
    context: Context
    sentences: list[Sentence]
    leads: list[Token]  # the items that it opens with
    below: Scope
    recounted: list[Token]
    unread: list[Sentence]

    def tokens(self, kind: str) -> list[Token]:
        clauses = [clause for sentence in self.sentences for clause in sentence.clauses]
        return [token for token in walk(clauses) if token.kind == kind]


def read_passage(
    block: Block, scope: Scope, recent: list[list[Token]], header: Header, tokenizer: Tokenizer
) -> Passage:
    parts = _parts(block, scope, tokenizer)
    everything = [sentence for _, found in parts for sentence in found]
    leads = _leads(block, parts, tokenizer)
    subjects = list(scope.subjects) if block.entry and block is not block.entry else leads
    context = Context(
        block,
        scope,
        header,
        tokenizer.lexicon,
        tokenizer.people,
        subjects or list(scope.subjects),
        recent,
    )
    if block is block.entry:
        context.scope = scope._replace(subjects=tuple(leads))
    unread = []
    for field_name, found in parts:
        context.field_name = field_name
        for sentence in found if field_name not in _SILENT_FIELDS else ():
            _read_sentence(context, sentence, sentence is found[0])
            if not context.understood and _seems_to_claim(context, sentence, sentence is found[0]):
                unread.append(sentence)
    if header.baseline and header.baseline.line in range(block.line, block.last_line + 1):
        read_update_note(context, everything)
    recounted = _inherit_status(context, scope, leads, everything)
    settle_sections(context)
    below = scope_below(context, everything, leads)
    return Passage(block, context, everything, leads, below, recounted, unread)


def _parts(
    block: Block, scope: Scope, tokenizer: Tokenizer
) -> list[tuple[Field | None, list[Sentence]]]:
    """The sentences of each cell of a row, or of the whole block, with the field that they fill."""
    if not block.cells:
        field_name = block.field_name or (scope.field_name if block.entry else None)
        placing = field_name in {"section", "position"}
        tokens = tokenizer.tokens(block.text, expects_section=placing)
        tokens = _without_labels(block, tokens)
        if block.field_name:
            tokens = [t for t in tokens if t.start >= block.body - 1 or t.kind in CLAIMS]
        titles = block.kind == "row" or placing
        return [(field_name, sentences(tokens, block.text, titles_only=titles))]
    parts = []
    relation: list[Token] = []
    for cell in block.cells:
        field_name = field_of(cell.column, tokenizer.lexicon)
        placing = field_name in {"section", "position"}
        tokens = tokenizer.tokens(block.text[cell.start : cell.end], expects_section=placing)
        for token in tokens:
            token.start, token.end = token.start + cell.start, token.end + cell.start
        # In "| A | complements | B |" the cue's item is in the next cell.
        pending, relation = (
            relation,
            [t for t in tokens if t.kind in RELATIONS and len(tokens) == 1],
        )
        if relation:
            continue
        tokens = [*(pending or _column_cue(cell.column, tokens, tokenizer)), *tokens]
        parts.append((field_name, sentences(tokens, block.text, titles_only=placing)))
    return parts


def _column_cue(column: str, tokens: list[Token], tokenizer: Tokenizer) -> list[Token]:
    """Under the header "First flagged NET-new", the cell "10-30" reads "NET-new: 10-30"."""
    found = [found.meaning for found in tokenizer.lexicon.cues.scan(column)]
    cues = [cue for cue in found if cue.meaning in CLAIMS]
    kinds = {token.kind for token in tokens}
    if (
        not cues
        and any(cue.meaning == "document" for cue in found)
        and kinds & {"yes", "no", "not"}
    ):
        cues = [Cue(meaning="anchored", phrases=())]
    if not cues or kinds & CLAIMS or kinds <= {"comma", "period", "colon", "and"}:
        return []
    at = tokens[0].start
    cue = cues[0].model_copy(update={"needs": None, "direction": "either"})
    return [Token(cue.meaning, at, at, cue=cue), Token("colon", at, at)]


def _leads(
    block: Block, parts: list[tuple[Field | None, list[Sentence]]], tokenizer: Tokenizer
) -> list[Token]:
    if block.entry and block is not block.entry:
        return []
    found = [sentence for _, sentences_ in parts for sentence in sentences_]
    if block.cells:
        cell = item_cell(block, tokenizer.lexicon)
        found = [s for s in found if cell is None or cell.start <= s.start < cell.end]
    opening = [t for t in opening_items(found[0].clauses[0]) if t.kind == "item"] if found else []
    if found and not opening and block.kind == "item" and not block.entry:
        # "- papers: A, B"
        first = found[0].clauses[0]
        colon = next((n for n, token in enumerate(first[:3]) if token.kind == "colon"), None)
        if colon and is_bare_list(first[colon + 1 :]) and CLAIMS.isdisjoint(t.kind for t in first):
            return [t for t in items_after(first, colon) if t.kind == "item"]
    lead = block.lead
    item = tokenizer.gazetteer.lookup(lead.title, *lead.names, lead.arxiv) if lead else None
    if item is None:
        themed = block.kind == "heading" and not block.entry
        return [t for t in opening if not (themed and t.guess and not is_coined(t.guess.name))]
    if opening and (block is not block.entry or (len(opening) > 1 and block.kind != "heading")):
        return opening
    tokens = (token for sentence in found for token in walk(sentence.clauses))
    return [
        next((t for t in tokens if t.kind == "item" and t.value == item), Token("item", 0, 0, item))
    ]


def _read_sentence(context: Context, sentence: Sentence, is_first: bool) -> None:
    block = context.block
    after_semicolon = block.text[max(sentence.start - 2, 0) : sentence.start].strip() == ";"
    if block.entry or block.cells:
        context.carried = []
    if not after_semicolon:
        context.pair = None
    if not (block.kind == "row" or block.zone == "sources" and after_semicolon):
        context.topic = context.scope.topic
    context.sentence, context.supposing, context.understood = sentence, False, False
    for clause in sentence.clauses:
        _read_clause(context, clause)
    named = [token for clause in sentence.clauses for token in clause if token.kind == "item"]
    if (
        len(named) == 1
        and not block.lead
        and (not named[0].guess or is_coined(named[0].guess.name))
    ):
        context.carried = named
    if is_first and context.field_name == "section" and block.entry and not context.loose:
        if (
            not any(claim.predicate == "proposed-for" for claim in context.claims)
            and not block.cells
        ):
            read_unnumbered(context, max(block.body, sentence.start), sentence.end)


def _read_alias(context: Context, clause: Clause, place: int) -> None:
    subjects = context.resolve(items_before(clause, place)) or context.unnamed()
    aliases = [
        token for token in items_after(clause, place, over={"colon"}) if token.kind == "item"
    ]
    if (
        len(subjects) == 1
        and aliases
        and (context.host or context.block.entry or subjects != context.unnamed())
    ):
        context.aliases.append((subjects[0], aliases[0]))


_RULES: dict[str, Callable[[Context, Clause, int], None]] = {
    **dict.fromkeys(STATUSES, read_status),
    **dict.fromkeys(RELATIONS, read_relation),
    "proposed": read_proposal,
    "not": read_bare_denial,
    "no": read_bare_denial,
    "beside": read_beside,
    "ditto": read_ditto,
    "alias": _read_alias,
}


def _read_clause(context: Context, clause: Clause) -> None:
    if (topic := other_topic(context, clause)) is not None:
        context.topic = topic or None
    opening = context.resolve(opening_items(clause))
    block = context.block
    prose = block.kind == "text" and block.zone != "increments"
    owned = (block.entry or block.lead or block.kind == "row") and not prose
    opens = clause[0].start == context.sentence.start
    claims = any(token.kind in CLAIMS for token in clause)
    listed = (
        is_bare_list(clause) and opens and block.kind != "row" and len(context.sentence.clauses) > 1
    )
    if opening and context.host is None and (listed or (not owned and (opens or claims))):
        context.carried = opening
    context.sections += [token for token in clause if token.kind == "section"]
    read_contrast(context, clause)
    note_partner(context, clause)
    for place, token in enumerate(clause):
        if rule := _RULES.get(token.kind):
            rule(context, clause, place)
    for place, token in enumerate(clause):
        if token.kind == "section":
            note_section(context, clause, place)
        elif token.kind == "aside":
            _read_aside(context, clause, place)
    if context.host is None and (items := [token for token in clause if token.kind == "item"]):
        context.recent.append(items)
    context.supposing |= any(token.kind == "if" for token in clause[:3])


def _read_aside(context: Context, clause: Clause, place: int) -> None:
    outer = context.host, context.siblings, context.carried, context.topic
    context.host, context.siblings = _host(context, clause, place), clause[place].inside
    for inner in clause[place].inside:
        _read_clause(context, inner)
    context.host, context.siblings, context.carried, _ = outer
    context.topic = outer[3] if context.block.zone != "sources" else context.topic


def _host(context: Context, clause: Clause, place: int) -> list[Token] | None:
    """Whom an aside is about. None: the clause's subject. Empty: something that is no item."""
    block = context.block
    if (block is block.entry and block.kind == "heading") or (
        block.kind == "row" and not block.cells
    ):
        return None
    # All up to the first joint describes the item that the line opens with.
    joints = {"and", "or", "with", "colon", *CLAIMS}
    first = clause[0] in context.subjects or (
        clause[0].kind == "item" and clause[0].value in {s.value for s in context.subjects}
    )
    if block.lead and first and joints.isdisjoint(token.kind for token in clause[:place]):
        return context.subjects[:1]
    nearby = [token for token in clause[max(place - 6, 0) : place] if token.kind != "aside"]
    described = [token for token in nearby if token.kind not in {"text", "of", "filler", "updated"}]
    if not described or described[-1].kind != "item":
        is_words = (
            bool(nearby) and nearby[-1].kind == "text" and not (block.lead or block.kind == "row")
        )
        return [] if is_words and not (described and described[-1].kind in CLAIMS) else context.host
    items = [token for token in items_before(clause, place) if token.kind == "item"]
    if not items:
        return []
    # An aside that closes a plain list speaks of all of it.
    alone = place == len(clause) - 1 and sum(token.kind == "aside" for token in clause) == 1
    if any(inner[0].kind == "all" for inner in clause[place].inside):
        return items
    return items if alone and not any(token.kind in CLAIMS for token in clause) else items[-1:]


def _inherit_status(
    context: Context, scope: Scope, leads: list[Token], found: list[Sentence]
) -> list[Token]:
    """Gives the items that a line opens with the status of its heading; returns the recounted."""
    carried = any(token.kind == "carried" for sentence in found for token in walk(sentence.clauses))
    said: dict[str, set[str | None]] = {}
    for claim in context.claims:
        said.setdefault(claim.subject.value, set()).add(claim.status)
    recounted = []
    for lead in leads if found and not _is_signature(context) else ():
        own = said.get(lead.value, set()) - {None}
        context.sentence = found[0]
        for status in scope.statuses:
            overridden = (lead.value, status) in context.denied or "anchored" in own
            if (
                status == "net-new"
                and "net-new" not in own
                and (overridden or carried or "staged" in own)
            ):
                recounted.append(lead)
            elif not (overridden or (status == "anchored" and own)):
                claim = context.claim(lead, "status", status, "heading", lead)
                claim.since = scope.since if status == "net-new" else None
        if (
            scope.section
            and not context.block.entry
            and (context.block.kind == "item" or is_bare_list(found[0].clauses[0]))
        ):
            context.loose.append((scope.section, [lead], "located", (found[0].start, found[0].end)))
    return recounted


def _seems_to_claim(context: Context, sentence: Sentence, is_first: bool) -> bool:
    block = context.block
    tokens = list(walk(sentence.clauses))
    kinds = {token.kind for token in tokens}
    own = {subject.value for subject in context.subjects}
    others = any(token.kind == "item" and token.value not in own for token in tokens)
    if (
        not (own or others)
        or block.kind in {"heading", "label"}
        or context.scope.statuses
        and is_first
    ):
        return False
    if context.field_name in {"status", "section"} and is_first and "not" not in kinds:
        return block.zone != "contradictions" and "text" in kinds
    if "count" in kinds or context.field_name in {"source", "baseline", "advice", "risk"}:
        return False
    if "item" in kinds and (
        "section" in kinds or _MENTIONS_ANCHORING.search(block.text, sentence.start, sentence.end)
    ):
        return kinds.isdisjoint({"if", "advice", "not"})
    firm = {t.kind for t in tokens if t.cue and t.cue.needs is None and t.cue.direction == "either"}
    relates = "with" in kinds or not has_han(block.text)
    if others and relates and context.field_name == "relation":
        return not any(claim.partner for claim in context.claims)
    return not firm.isdisjoint(STATUSES) or (
        others and "with" in kinds and not firm.isdisjoint(RELATIONS)
    )


def _is_signature(context: Context) -> bool:
    text = context.block.text
    return (
        context.block.kind == "text"
        and str(context.header.date) in text
        and time_in(text) is not None
    )


def _without_labels(block: Block, tokens: list[Token]) -> list[Token]:
    """Plain words are no name in a part's heading, or as a label such as "Routing:"."""
    inside = block.entry is not None and block.entry is not block
    heads = block.kind in {"heading", "label"} and block.entry is None
    for place, token in enumerate(tokens):
        if token.guess and _PLAIN_WORDS.fullmatch(token.guess.name):
            after = [other.kind for other in tokens[place + 1 : place + 4] if other.kind != "text"]
            opens = place == 0 or tokens[place - 1].kind in {"period", "comma"}
            labels = opens and after[:1] == ["colon"] and (inside or after[1:2] == ["item"])
            if labels or heads:
                token.kind, token.guess = "text", None
    return tokens
