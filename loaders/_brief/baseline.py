"""The baseline's update note, which names what the living document last gained."""

from collections.abc import Iterable

from briefgraph.loaders._brief.clauses import Sentence
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import Cursor, named
from briefgraph.loaders._brief.tokens import Clause, Token

_BEFORE_THE_LIST = 16


def read_update_note(context: Context, sentences: list[Sentence]) -> None:
    """`v42 更新（A + B；引→17）` or `(v42 · 更新：A)`."""
    for context.sentence in sentences:
        for clause in context.sentence.clauses:
            for item in _noted(clause, [], in_aside=False):
                context.claim(item, "status", "anchored", "update-note", item)


def _noted(clause: Clause, later: list[Clause], *, in_aside: bool) -> list[Token]:
    for place, token in enumerate(clause):
        at = Cursor(clause, place)
        if token.kind == "updated" or (in_aside and token.kind == "anchored"):
            if at.following() == "aside":
                return _listed(Cursor(inner, -1) for inner in at.moved(1).token.inside)
            return _listed([at, *(Cursor(inner, -1) for inner in later)])
        for number, inner in enumerate(token.inside):
            if noted := _noted(inner, token.inside[number + 1 : number + 9], in_aside=True):
                return noted
    return []


def _listed(starts: Iterable[Cursor]) -> list[Token]:
    over = {"colon", "updated", "and", "count"}
    return named(item for at in starts for item in at.items_after(over, _BEFORE_THE_LIST))
