"""Sentences that seem to state a status, a section or a relation, and gave no claim."""

import re

from briefgraph.loaders._brief.clauses import walk
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._text import has_han
from briefgraph.ontology._terms import RELATIONS, STATUSES

_ANCHORING = re.compile(r"锚(?!点)|(?i:anchor)")


def seems_to_claim(context: Context, *, opens: bool) -> bool:
    """Of the sentence under way, which `opens` its block or cell."""
    block, sentence, field_name = context.block, context.sentence, context.field_name
    tokens = list(walk(sentence.clauses))
    met = {token.kind for token in tokens}
    own = {subject.value for subject in context.subjects[:8]}
    others = any(token.kind == "item" and token.value not in own for token in tokens)
    if (
        not (own or others)
        or block.kind in {"heading", "label"}
        or (opens and context.scope.statuses)
    ):
        return False
    if opens and field_name in {"status", "section"} and "not" not in met:
        return block.zone != "contradictions" and "text" in met
    if "count" in met or field_name in {"source", "baseline", "advice", "risk"}:
        return False
    if "item" in met and (
        met & {"section", "document"} or _ANCHORING.search(block.text, sentence.start, sentence.end)
    ):
        return met.isdisjoint({"if", "advice", "updated"})
    if others and field_name == "relation" and ("with" in met or not has_han(block.text[:200])):
        return not any(claim.partner for claim in context.claims[-8:])
    firm = {t.kind for t in tokens if t.cue and t.cue.needs is None and t.direction == "either"}
    return not firm.isdisjoint(STATUSES) or (
        others and "with" in met and not firm.isdisjoint(RELATIONS)
    )
