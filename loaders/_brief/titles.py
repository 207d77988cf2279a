"""Tells a section's title from the items that follow its number."""

import re

from briefgraph.loaders._brief.grammar import kinds
from briefgraph.loaders._brief.tokens import Clause
from briefgraph.loaders._text import has_han, tidy
from briefgraph.ontology._terms import RELATIONS, STATUSES

_TITLE_PARTS = {"text", "item", "with", "and", "of", "topic", "updated", "count"}
_SLIGHT = {"document", "filler", "colon", "text"}
# "安全章节" is the section 安全.
_SUFFIX = re.compile(r" ?(?:章节|这?一节|小节|部分|节|section)$|[\W_]+$")
_MOST_TOKENS = 12
_LONGEST_TITLE = 60


def fold_titles(clause: Clause, text: str, *, titles_only: bool) -> Clause:
    """Moves the words after each section's number into its token, where they are its title."""
    folded: Clause = []
    before = None  # the kind of the last token that carries weight
    place = 0
    while place < len(clause):
        token = clause[place]
        place += 1
        if token.kind == "section":
            end = _title_end(clause, place, text)
            rest = clause[end : end + 4]
            # 与 §2 Foo 的某个主张相悖
            owns = before == "with" and kinds(clause[place : place + 2]) == ["item", "of"]
            if not titles_only and (owns or _names_items(before, rest)):
                end = next((n for n in range(place, end) if clause[n].kind == "item"), end)
            if end > place:
                # With nothing to frame them, the words may be the rest of the sentence.
                if titles_only or before or (rest and rest[0].kind in {"anchored", "of", "colon"}):
                    token.title = _title(text[clause[place].start : clause[end - 1].end])
                token.end, place = clause[end - 1].end, end
        folded.append(token)
        before = before if token.kind in _SLIGHT else token.kind
    return folded


def _title(words: str) -> str | None:
    title = _SUFFIX.sub("", tidy(words))
    return title if 0 < len(title) <= _LONGEST_TITLE else None


def _title_end(clause: Clause, first: int, text: str) -> int:
    if first == len(clause) or not (text[clause[first].start].isupper() or has_han(text)):
        return first
    end = first
    while end < min(len(clause), first + _MOST_TOKENS) and clause[end].kind in _TITLE_PARTS:
        token = clause[end]
        words = text[token.start : token.end]
        if token.kind in {"with", "and", "of"}:
            joins_words = end > first and kinds(clause[end + 1 : end + 2]) == ["text"]
            if (
                not joins_words
                or words in {"+", "/", "、"}
                or (token.kind == "of" and words != "的")
            ):
                break
        end += 1
    return end


def _names_items(before: str | None, rest: Clause) -> bool:
    """True in `与 §2 Foo 互补` and `§2 Foo 已锚入`; false in `§2 Foo 已有 Bar` and `→ §2 Foo`."""
    following = rest[0] if rest else None
    more_items = any(token.kind == "item" for token in rest[1:3])
    if following and following.kind in {"of", "colon"}:
        return before == "with" and not more_items
    if following and following.kind in STATUSES:
        return following.direction != "forward" and not more_items
    return before == "with" or before in RELATIONS
