"""The baseline's update note, which names what the living document last gained."""

from briefgraph.loaders._brief.clauses import Clause, Sentence
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import items_after
from briefgraph.loaders._brief.tokens import Token

_BEFORE_THE_LIST = 16


def read_update_note(context: Context, sentences: list[Sentence]) -> None:
    """`v42 更新（A + B；引→17）` or `(v42 · 更新：A)`."""
    for sentence in sentences:
        context.sentence = sentence
        for clause in sentence.clauses:
            for item in _noted(clause, [], in_aside=False):
                context.claim(item, "status", "anchored", "update-note", item)


def _noted(clause: Clause, later: list[Clause], *, in_aside: bool) -> list[Token]:
    for place, token in enumerate(clause):
        if token.kind == "updated" or (in_aside and token.kind == "anchored"):
            following = clause[place + 1] if place + 1 < len(clause) else None
            if following and following.kind == "aside":
                return [item for inner in following.inside for item in _listed(inner, -1)]
            rest = [item for inner in later for item in _listed(inner, -1)]
            return _listed(clause, place) + rest
        for number, inner in enumerate(token.inside):
            if noted := _noted(inner, token.inside[number + 1 :], in_aside=True):
                return noted
    return []


def _listed(clause: Clause, place: int) -> list[Token]:
    over = {"colon", "updated", "and", "count"}
    items = items_after(clause, place, over=over, words=_BEFORE_THE_LIST)
    return [item for item in items if item.kind == "item"]
