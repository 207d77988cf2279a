"""Reads one block: applies the rules to each of its clauses, in order."""

from collections.abc import Callable
from dataclasses import dataclass

from briefgraph.loaders._brief.baseline import read_update_note
from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import Sentence, is_bare_list, walk
from briefgraph.loaders._brief.context import Context, Scope
from briefgraph.loaders._brief.ellipses import read_alias, read_bare_denial, read_beside, read_ditto
from briefgraph.loaders._brief.grammar import Cursor, kinds, makes_a_claim, named, opening_items
from briefgraph.loaders._brief.parts import leads_of, parts_of
from briefgraph.loaders._brief.placement import note_section, pair_respectively, settle_sections
from briefgraph.loaders._brief.proposals import read_proposal, read_unnumbered
from briefgraph.loaders._brief.relations import note_partner, read_contrast, read_relation
from briefgraph.loaders._brief.scopes import inherit, scope_below
from briefgraph.loaders._brief.status import read_status
from briefgraph.loaders._brief.tokenizer import Tokenizer
from briefgraph.loaders._brief.tokens import CLAIMS, Clause, Token
from briefgraph.loaders._brief.topics import note_topic
from briefgraph.loaders._brief.unread import seems_to_claim
from briefgraph.ontology._keys import is_coined
from briefgraph.ontology._records import Header
from briefgraph.ontology._terms import RELATIONS, STATUSES

_RULES: dict[str, Callable[[Context, Cursor], None]] = {
    **dict.fromkeys(STATUSES, read_status),
    **dict.fromkeys(RELATIONS, read_relation),
    "proposed": read_proposal,
    "but": read_contrast,
    "there": read_contrast,  # "Where A does this, B does that"
    "with": note_partner,
    "not": read_bare_denial,
    "no": read_bare_denial,
    "beside": read_beside,
    "ditto": read_ditto,
    "alias": read_alias,
}
# These fields say where an entry came from, and claim nothing about it.
_SILENT_FIELDS = {"link", "credibility", "credits"}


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
    parts = parts_of(block, scope, tokenizer)
    sentences = [sentence for part in parts for sentence in part.sentences]
    leads = leads_of(block, sentences, tokenizer.gazetteer)
    subjects = leads or list(scope.subjects)
    context = Context(block, scope, header, tokenizer.lexicon, tokenizer.people, subjects, recent)
    unread = []
    for context.field_name, found in parts:
        for sentence in found if context.field_name not in _SILENT_FIELDS else ():
            opens = sentence is found[0]
            _read_sentence(context, sentence)
            if opens and _wants_a_section(context):
                read_unnumbered(context)
            if not context.understood and seems_to_claim(context, opens=opens):
                unread.append(sentence)
    if context.in_baseline:
        read_update_note(context, sentences)
    recounted = inherit(context, sentences, leads)
    settle_sections(context)
    below = scope_below(context, sentences, leads)
    return Passage(block, context, sentences, leads, below, recounted, unread)


def _wants_a_section(context: Context) -> bool:
    in_field = context.field_name == "section" and context.block.entry and not context.block.cells
    return bool(in_field) and not (context.loose or context.claims)


def _read_sentence(context: Context, sentence: Sentence) -> None:
    block = context.block
    goes_on = block.text[max(sentence.start - 2, 0) : sentence.start].strip() == ";"
    if block.entry or block.cells or context.in_baseline:
        context.carried = []
    if not goes_on:
        context.pair = None
    if block.kind != "row" and not (goes_on and block.zone == "sources"):
        context.topic = context.scope.topic
    priorities = (token.cue.priority for token in walk(sentence.clauses) if token.cue)
    context.priority = next(filter(None, priorities), context.scope.priority)
    context.sentence, context.earlier = sentence, []
    context.supposing = context.understood = False
    for clause in sentence.clauses:
        _read_clause(context, clause)
        context.earlier = clause
    pair_respectively(context)
    # Where a sentence names one item and no "it", the "it" of the next means that one.
    items = named(token for clause in sentence.clauses for token in clause)
    if (
        len(items) == 1
        and not block.lead
        and sentence.clauses[0][0].kind != "self"
        and (not items[0].guess or is_coined(items[0].guess.name))
    ):
        context.carried = items


def _read_clause(context: Context, clause: Clause) -> None:
    note_topic(context, clause)
    if context.host is None and _changes_the_subject(context, clause):
        context.carried = context.resolve(opening_items(clause)) or context.carried
    context.sections += [token for token in clause if token.kind == "section"]
    for place, token in enumerate(clause):
        if token.kind == "self" and kinds(clause[max(place - 2, 0) : place]) == ["item", "colon"]:
            context.carried = [clause[place - 2]]  # I cannot find A: it is not in the survey.
        if rule := _RULES.get(token.kind):
            rule(context, Cursor(clause, place))
    # Sections and asides come second: they mean what the cues have left over.
    for place, token in enumerate(clause):
        if token.kind == "section":
            note_section(context, Cursor(clause, place))
        elif token.kind == "aside":
            _read_aside(context, Cursor(clause, place))
    if context.host is None and (items := named(clause)):
        context.recent.append(items)
    context.supposing |= "if" in kinds(clause[:3])


def _changes_the_subject(context: Context, clause: Clause) -> bool:
    """In an entry or a row, a name at the head of a clause is seldom what the next is about."""
    block = context.block
    opens = clause is context.sentence.clauses[0]
    if block.kind == "row":
        return False
    if (block.entry or block.lead) and (block.kind != "text" or block.zone == "increments"):
        return opens and len(context.sentence.clauses) > 1 and is_bare_list(clause)
    return opens or makes_a_claim(clause)


def _read_aside(context: Context, at: Cursor) -> None:
    outer = context.host, context.siblings, context.carried, context.topic
    context.host, context.siblings = _host(context, at), at.token.inside
    recent = context.recent
    if before := named(at.behind(12))[::-1]:  # "the latter" in the aside means the last of these
        context.recent = [*recent[-6:], before]
    for inner in at.token.inside:
        _read_clause(context, inner)
    context.recent = recent
    context.host, context.siblings, context.carried, topic = outer
    if context.block.zone != "sources":
        context.topic = topic


def _host(context: Context, at: Cursor) -> list[Token] | None:
    """Whom an aside is about."""
    block, before = context.block, at.behind()
    if block.heads_an_entry or block.is_flat_row:
        return None
    # All up to the first joint describes the item that the line opens with.
    opens = block.lead and at.clause[0].value in {subject.value for subject in context.subjects[:8]}
    if (
        opens
        and at.place == len(before)
        and {"and", "or", "with", "colon", *CLAIMS}.isdisjoint(kinds(before))
    ):
        return context.subjects[:1]
    described = kinds(at.behind(6, {"aside", "text", "of", "filler", "updated"}))[:1]
    if described != ["item"]:
        unknown = at.previous("aside") == "text" and not (block.lead or block.kind == "row")
        return [] if unknown and CLAIMS.isdisjoint(described) else context.host
    # An aside that closes a plain list, or says "all", speaks of the whole list.
    closes = at.following() is None and "aside" not in kinds(before) and not makes_a_claim(before)
    if closes or any(inner[0].kind == "all" for inner in at.token.inside):
        return named(at.items_before())
    return named(Cursor(before[::-1], len(before)).items_before())[-1:]
