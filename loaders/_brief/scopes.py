"""What a heading or a label says of the lines below it, unless a line overrides it."""

from collections.abc import Iterator

from briefgraph.loaders._brief.clauses import Sentence, is_bare_list, walk
from briefgraph.loaders._brief.context import Context, Loose, Scope
from briefgraph.loaders._brief.grammar import Cursor, kinds
from briefgraph.loaders._brief.status import flag_date, has_its_place
from briefgraph.loaders._brief.tokens import Clause, Token
from briefgraph.loaders._dates import time_in
from briefgraph.loaders._names.marks import ORDINAL
from briefgraph.ontology._terms import STATUSES, Status


def scope_below(context: Context, sentences: list[Sentence], leads: list[Token]) -> Scope:
    block = context.block
    scope = context.scope._replace(field_name=block.field_name or context.scope.field_name)
    if leads:
        return scope._replace(
            subjects=tuple(leads), statuses=(), field_name=None, topic=context.topic
        )
    heads = block.kind in {"heading", "label"} or (block.children and len(sentences) == 1)
    if block.is_title or not heads:
        return scope
    leading = _leading_up(sentences) if block.kind == "label" else sentences
    clauses = [clause for sentence in leading for clause in sentence.clauses]
    ordinal = ORDINAL.match(block.text)  # The 、 of 三、 joins nothing.
    tokens = [token for token in walk(clauses) if not ordinal or token.start >= ordinal.end()]
    met = kinds(tokens)
    sections = [token for token in tokens if token.kind == "section"]
    scope = scope._replace(
        proposing=scope.proposing or "proposed" in met,
        priority=next((t.cue.priority for t in tokens if t.cue and t.cue.priority), scope.priority),
        section=sections[0] if len(sections) == 1 else scope.section,
        topic=context.topic if block.zone != "sources" else scope.topic,
    )
    stated = dict(_stated(context, clauses))
    starts_afresh = "carried" in met or (block.kind == "label" and "count" in met)
    if not stated and not starts_afresh:
        return scope
    since = flag_date(context, stated["net-new"]) if "net-new" in stated else None
    return scope._replace(
        statuses=() if _is_mixed(set(stated), met) else tuple(stated), since=since
    )


def inherit(context: Context, sentences: list[Sentence], leads: list[Token]) -> list[Token]:
    """Gives a line's items what their heading says. Returns those it wrongly counts as new."""
    block, scope = context.block, context.scope
    if not sentences or not leads or _is_signature(context):
        return []
    context.sentence = first = sentences[0]
    said = context.statuses()
    carried = any("carried" in kinds(walk(sentence.clauses)) for sentence in sentences)
    recounted = []
    for lead in leads:
        own = said.get(lead.value, set())
        for status in scope.statuses:
            overridden = (lead.value, status) in context.denied or "anchored" in own
            if (
                status == "net-new"
                and status not in own
                and (overridden or carried or "staged" in own)
            ):
                recounted.append(lead)
            elif not (overridden or (status == "anchored" and own)):
                claim = context.claim(lead, "status", status, "heading", lead)
                claim.since = scope.since if status == "net-new" else None
    if (
        scope.section
        and not block.entry
        and (block.kind == "item" or is_bare_list(first.clauses[0]))
    ):
        context.loose.append(Loose(scope.section, leads, "located", first))
    return recounted


def _leading_up(sentences: list[Sentence]) -> list[Sentence]:
    """Of a paragraph that ends in a colon, the last sentence alone if it says what follows."""
    last = kinds(token for sentence in sentences[-1:] for token in walk(sentence.clauses))
    return sentences if {*STATUSES, "carried"}.isdisjoint(last) else sentences[-1:]


def _stated(context: Context, clauses: list[Clause]) -> Iterator[tuple[Status, Cursor]]:
    """The statuses of a heading that no item beside them has taken."""
    asides = [inner for token in walk(clauses) for inner in token.inside]
    taken = {claim.at for claim in context.claims}
    for clause in (*clauses, *asides):
        for place, token in enumerate(clause):
            at = Cursor(clause, place)
            if token.kind in STATUSES and token.start not in taken and has_its_place(context, at):
                if not at.is_denied():
                    yield token.kind, at
                elif token.kind == "anchored":
                    yield "unanchored", at


def _is_mixed(statuses: set[Status], met: list[str]) -> bool:
    """As in "Backlog and staged", "8 new + 2 to verify" or "in the survey or staged"."""
    groups = len(statuses) + ("carried" in met and "staged" in statuses)
    several = groups > 1 and ("anchored" in statuses or "and" in met or "or" in met)
    return several or met.count("count") > 1 or ("or" in met and "document" in met)


def _is_signature(context: Context) -> bool:
    text = context.block.text
    return context.block.kind == "text" and str(context.header.date) in text and bool(time_in(text))
