"""Clauses that speak for another topic than the brief's own."""

import re

from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import Cursor
from briefgraph.loaders._brief.tokens import Clause
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._terms import STATUSES

_NAMING_A_TOPIC = {"topic", "path", "net-new"}
# The last word before 主轴 or "topic". With one capital it would be a person's name.
_TOPIC_NAME = re.compile(r"(?<![\w-])([a-z][a-z-]+|[A-Z]{2,}(?:-[a-z]+)?) ?$", re.ASCII)
# agent.md is the living document of another topic; 2026-11-05-agent-notes.md is not.
_LIVING_FILE = re.compile(r"(?:.*knowledge/)?([a-z]+(?:-[a-z]+)?)\.md")
# "NET-new for compilers", but not "for this week"
_FOR_TOPIC = re.compile(r" for (?:the )?([a-z][a-z-]+)\b(?! [a-z])")


def note_topic(context: Context, clause: Clause) -> None:
    own = context.header.topic or ""
    places = (place for place, token in enumerate(clause) if token.kind in _NAMING_A_TOPIC)
    names = [_topic_at(context, Cursor(clause, place)) for place in places]
    topics = [topic_key(name) for name in names if name and name not in context.people]
    others = [topic for topic in topics if topic != own and topic not in own.split("-")]
    if others and others == topics:
        context.topic = others[-1]
    elif topics or any(token.kind == "document" for token in clause):
        context.topic = None


def _topic_at(context: Context, at: Cursor) -> str | None:
    text, token = context.block.text, at.token
    if token.kind == "topic" and at.previous() in {"text", "item"}:
        found = _TOPIC_NAME.search(text[max(token.start - 40, 0) : token.start])
    elif token.kind == "path" and at.previous() in STATUSES:
        found = _LIVING_FILE.fullmatch(token.value)
    elif token.kind == "net-new":
        found = _FOR_TOPIC.match(text, token.end)
    else:
        return None
    # Amid Chinese, an everyday English word is as good a topic's name as any.
    chinese = token.kind == "topic" and context.is_chinese(token)
    return (
        found[1].lower()
        if found and (chinese or found[1] not in context.lexicon.words["everyday"])
        else None
    )
