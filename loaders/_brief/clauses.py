"""Tokens grouped into sentences and clauses, with each bracketed aside as one token."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from briefgraph.loaders._brief.titles import fold_titles
from briefgraph.loaders._brief.tokens import CLAIMS, Clause, Token
from briefgraph.loaders._text import HAN, has_han
from briefgraph.ontology._terms import RELATIONS, STATUSES

_DEEPEST_ASIDE = 4
_LIST_PARTS = {"item", "and", "or", "aside", "filler", "stop"}
# The 要点 of "…已锚入 要点：…"
_NEXT_LABEL = re.compile(rf"(?<=\S )[{HAN}]{{2,8}}(?:\([^()]{{0,12}}\))?:")


class Sentence(NamedTuple):
    start: int
    end: int
    clauses: list[Clause]


def sentences(tokens: list[Token], text: str, *, titles_only: bool = False) -> list[Sentence]:
    """With `titles_only`, whatever follows a section's number is its title and never an item."""
    runs: list[list[Token]] = []
    for run in _split(_with_lost_breaks(_fold_asides(tokens, text, titles_only), text), {"period"}):
        # "related: A; B" is one list.
        if (
            runs
            and ";" in text[runs[-1][-1].end : run[0].start]
            and is_bare_list(run)
            and _is_open_list(runs[-1])
        ):
            runs[-1] += [Token("and", run[0].start, run[0].start), *run]
        else:
            runs.append(run)
    found = (Sentence(run[0].start, run[-1].end, _clauses(run, text, titles_only)) for run in runs)
    return [sentence for sentence in found if sentence.clauses]


def _with_lost_breaks(tokens: list[Token], text: str) -> list[Token]:
    """Flattening leaves only a dash where a bullet was, and a space before the next label."""
    if not has_han(text):
        return tokens
    starts = {found.start() for found in _NEXT_LABEL.finditer(text, text.find(":") + 1)}
    mended = []
    for token in tokens:
        if token.start in starts:
            mended.append(Token("period", token.start, token.start))
        elif token.kind == "comma" and text[token.start : token.end] == " - " and ":" in text[:20]:
            token.kind = "period"
        mended.append(token)
    return mended


def _is_open_list(run: list[Token]) -> bool:
    return run[-1].kind in {"item", "aside"} and any(token.kind == "colon" for token in run[:8])


def is_bare_list(clause: Clause) -> bool:
    """Nothing but items, each with at most a few words of description."""
    words = (token for token in clause if token.kind not in _LIST_PARTS)
    return any(token.kind == "item" for token in clause) and all(
        token.kind == "text" and token.size <= 10 for token in words
    )


def walk(clauses: list[Clause]) -> Iterator[Token]:
    for clause in clauses:
        for token in clause:
            yield token
            if token.inside:
                yield from walk(token.inside)


def _fold_asides(tokens: list[Token], text: str, titles_only: bool) -> list[Token]:
    levels: list[list[Token]] = [[]]

    def close(end: int) -> None:
        opening, *inner = levels.pop()
        tag = titles_only or text[opening.start] == "【"
        clauses = [c for run in _split(inner, {"period"}) for c in _clauses(run, text, tag)]
        levels[-1].append(Token("aside", opening.start, end, inside=clauses))

    for token in tokens:
        if token.kind == "open" and len(levels) <= _DEEPEST_ASIDE:
            levels.append([token])
        elif token.kind == "close" and len(levels) > 1:
            close(token.end)
        elif token.kind not in {"open", "close"}:
            levels[-1].append(token)
    while len(levels) > 1:
        close(len(text))
    return levels[0]


def _split(tokens: list[Token], dividers: set[str]) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token in [*tokens, None]:
        if token and token.kind not in dividers:
            run.append(token)
        elif run:
            yield run
            run = []


def _clauses(tokens: list[Token], text: str, titles_only: bool) -> list[Clause]:
    clauses: list[Clause] = []
    was_list = False
    for clause in _split(tokens, {"comma"}):
        clause = fold_titles(clause, text, titles_only=titles_only)
        _join_conjuncts(clause)
        listed = is_bare_list(clause)
        if clauses and _continues_a_list(clauses[-1], clause, text) and (listed or was_list):
            if clause[0].kind not in {"and", "or"}:
                clauses[-1].append(Token("and", clause[0].start, clause[0].start))
            clauses[-1] += clause
            was_list = was_list and listed
        elif clauses and _ends_a_label(clauses[-1], clause):
            clauses[-1] += clause
        else:
            clauses.append(clause)
            was_list = listed or _ends_in_a_list(clause)
    return clauses


def _ends_in_a_list(clause: Clause) -> bool:
    colon = max((n for n, token in enumerate(clause) if token.kind == "colon"), default=None)
    return (
        colon is not None
        and is_bare_list(clause[colon + 1 :])
        and not any(t.kind in CLAIMS for t in clause)
    )


def _ends_a_label(before: Clause, clause: Clause) -> bool:
    """True after the comma of "Backlog, 4 items: A, B" and "Backlog, oldest first: A, B"."""
    opening = [token.kind for token in clause[:3]]
    return before[-1].kind in STATUSES and opening[0] in {"count", "text"} and "colon" in opening


def _continues_a_list(before: Clause, clause: Clause, text: str) -> bool:
    opening = next((t for t in clause if t.kind not in {"and", "or", "filler"}), None)
    closing = next((t for t in reversed(before) if t.kind != "aside"), None)
    between = text[before[-1].end : clause[0].start]
    return bool(
        opening
        and closing
        and opening.kind == closing.kind == "item"
        and ("," in between or ("·" in between and is_bare_list(clause)))
    )


def _join_conjuncts(clause: Clause) -> None:
    """Where no relation is claimed, 与 between two items only means "and"."""
    if any(token.kind in RELATIONS for token in clause):
        return
    for before, token in pairwise(clause):
        if token.kind == "with" and token.size == 1 and before.kind in {"item", "aside"}:
            token.kind = "and"
