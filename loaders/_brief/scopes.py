"""What a heading or a label says of the lines below it, unless a line overrides it."""

import re
from typing import cast

from briefgraph.loaders._brief.clauses import Clause, Sentence, walk
from briefgraph.loaders._brief.context import Context, Scope
from briefgraph.loaders._brief.grammar import is_denied
from briefgraph.loaders._brief.status import flag_date, has_its_place
from briefgraph.loaders._brief.tokens import Token
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._terms import STATUSES, Status

# The last word before 主轴 or "topic"
_TOPIC_NAME = re.compile(r"(?<![\w-])([a-z][a-z-]+|[A-Z]{2,}(?:-[a-z]+)?) ?$", re.ASCII)
# agent.md is the living document of another topic; 2026-11-05-agent-notes.md is not.
_LIVING_FILE = re.compile(r"(?:.*knowledge/)?([a-z]+(?:-[a-z]+)?)\.md")
_FOR_TOPIC = re.compile(r" for (?:the )?([a-z][a-z-]+)\b(?! [a-z])")


def scope_below(context: Context, sentences: list[Sentence], leads: list[Token]) -> Scope:
    block = context.block
    scope = context.scope._replace(field_name=block.field_name or context.scope.field_name)
    if leads and (block is block.entry or not block.entry):
        return scope._replace(
            subjects=tuple(leads), statuses=(), field_name=None, topic=context.topic
        )
    heads = block.kind in {"heading", "label"} or (block.children and len(sentences) == 1)
    if not heads or block.parent is None and block.rank == 1:
        return scope
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    tokens = list(walk(clauses))
    kinds = [token.kind for token in tokens]
    sections = [token for token in tokens if token.kind == "section"]
    priority = next((t.cue.priority for t in tokens if t.cue and t.cue.priority), scope.priority)
    scope = scope._replace(
        proposing=scope.proposing or "proposed" in kinds,
        priority=priority,
        section=sections[0] if len(sections) == 1 else scope.section,
        topic=context.topic if block.zone != "sources" else scope.topic,
    )
    stated = _stated(context, clauses)
    if not stated and "carried" not in kinds and not (block.kind == "label" and "count" in kinds):
        return scope
    statuses = tuple(dict.fromkeys(cast(Status, clause[place].kind) for clause, place in stated))
    joined = len(statuses) > 1 and not {"and", "or"}.isdisjoint(kinds)
    mixed = joined or kinds.count("count") > 1 or ("anchored" in statuses and len(statuses) > 1)
    if mixed or ("or" in kinds and "document" in kinds):
        statuses = ()
    flags = [
        flag_date(context, clause, place)
        for clause, place in stated
        if clause[place].kind == "net-new"
    ]
    return scope._replace(statuses=statuses, since=flags[0] if flags else None)


def other_topic(context: Context, clause: Clause) -> str | None:
    """The topic that a clause speaks for: another's name, "" for the brief's own, or None."""
    text, named = context.block.text, None
    for place, token in enumerate(clause):
        found = None
        if token.kind == "topic" and place and clause[place - 1].kind in {"text", "item"}:
            found = _TOPIC_NAME.search(text[max(token.start - 40, 0) : token.start])
        elif token.kind == "path" and place and clause[place - 1].kind in STATUSES:
            found = _LIVING_FILE.fullmatch(token.value)
        elif token.kind == "net-new":
            found = _FOR_TOPIC.match(text, token.end)
        elif token.kind == "document":
            named = named or ""
        chinese = token.kind == "topic" and not context.words(token).isascii()
        if (
            found
            and found[1].lower() not in context.people
            and (chinese or found[1] not in context.lexicon.words["everyday"])
        ):
            topic = topic_key(found[1])
            own = topic in (context.header.topic or "").split("-") or topic == context.header.topic
            if own:
                return ""
            named = topic
    return named


def _stated(context: Context, clauses: list[Clause]) -> list[tuple[Clause, int]]:
    """The status cues of a heading that no item beside them has taken."""
    inner = [aside for token in walk(clauses) for aside in token.inside]
    taken = {claim.at for claim in context.claims}
    stated = []
    for clause in [*clauses, *inner]:
        for place, token in enumerate(clause):
            if (
                token.kind in STATUSES
                and token.start not in taken
                and has_its_place(context, clause, place)
            ):
                if not is_denied(clause, place):
                    stated.append((clause, place))
                elif token.kind == "anchored":
                    token.kind = "unanchored"
                    stated.append((clause, place))
    return stated
