"""Whom a cue of status is about. The rules are tried in order, and the first that answers wins."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile

from briefgraph.loaders._brief.clauses import is_bare_list
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import NEAR, Cursor, kinds, named, opening_items, other_words
from briefgraph.loaders._brief.tokens import CLAIMS, Clause, Token
from briefgraph.loaders._dates import MONTHS
from briefgraph.loaders._names.marks import IDENTIFIER
from briefgraph.loaders._tallies import number_words
from briefgraph.ontology._terms import RELATIONS

Rule = Callable[[Context, Cursor], list[Token] | None]

_BEFORE_THE_LIST = ("section", "colon", "in", "carried", "count", "yesterday")
# Dates and punctuation are no subject.
_NO_WORD = re.compile(rf"[\W\d_月日夜晚]|\b(?:{'|'.join(map(str.title, MONTHS))})(?= ?\d)")
_DEMONSTRATIVES = ("该", "那")


def subjects_of(context: Context, at: Cursor) -> tuple[list[Token], str]:
    """The items, and the name of the rule that found them."""
    for name, rule in _RULES.items():
        if (subjects := rule(context, at)) is not None:
            return subjects, name
    return [], "none"


def leading_section(context: Context, at: Cursor) -> Token | None:
    """The section of the clause before: "In §2, we have…" or "…is §2, which lists…"."""
    earlier = [token for token in context.earlier[-4:] if token.kind != "aside"]
    edges = earlier[-1:] + (earlier[:1] if len(context.earlier) <= 3 else [])
    sections = (token for token in edges if token.kind == "section")
    return next(sections, None) if at.clause[0].kind != "item" else None


def appositive(context: Context, at: Cursor) -> list[Token]:
    """A in "echoes A, already anchored in §2", where the clause describes the item before it."""
    passed = {"filler", "text"} if at.token.kind == "in" else {"filler"}
    if context.host is not None or at.behind(ignoring=passed):
        return []
    earlier = [token for token in context.earlier[-12:] if token.kind != "aside"]
    in_an_entry = context.block.entry or context.block.cells
    is_related = not context.is_chinese(at.token) and any(t.kind in RELATIONS for t in earlier)
    return named(earlier[-1:]) if is_related or (in_an_entry and at.token.kind != "in") else []


def _flattened_row(context: Context, at: Cursor) -> list[Token] | None:
    """With its pipes gone, only a row's first item is known to be one."""
    is_about_it = context.block.is_flat_row and at.token.direction != "forward"
    return context.subjects if is_about_it and context.host is None else None


def _tag(context: Context, at: Cursor) -> list[Token] | None:
    """A flag that closes an entry's heading is its item's, unless another has an ID there."""
    closes = at.token is context.sentence.clauses[-1][-1] and at.token.kind == "net-new"
    if not (closes and context.block.heads_an_entry):
        return None
    text = context.block.text
    identified = any(IDENTIFIER.search(text, item.end) for item in named(at.items_before())[-1:])
    return None if identified else context.subjects or None


def _relative(context: Context, at: Cursor) -> list[Token] | None:
    """A, which is anchored."""
    if at.clause[0].kind != "which" or leading_section(context, at) or at.preceded_by("and", "but"):
        return None
    return context.resolve(at.clause[:1])


def _held(context: Context, at: Cursor) -> list[Token] | None:
    """§2 already has A and B."""
    if at.token.direction != "forward":
        return None
    return context.resolve(at.items_after((*_BEFORE_THE_LIST, at.token.kind), words=8))


def _list_after(context: Context, at: Cursor) -> list[Token] | None:
    """Still unanchored: A and B."""
    labels = _is_label(at)
    if at.token.direction == "backward" and (not labels or context.block.zone == "sources"):
        return None
    after = at.items_after((*_BEFORE_THE_LIST, at.token.kind), words=NEAR if labels else 0)
    if not after or (at.following() != "of" and _items_before(context, at)):
        return None
    subjects = context.resolve(after)
    if not context.block.entry:
        context.carried = subjects
    return subjects


def _list_before(context: Context, at: Cursor) -> list[Token] | None:
    """A and B are staged."""
    if not (before := _items_before(context, at)):
        return None
    context.carried = context.resolve(before)
    return context.carried


def _among(context: Context, at: Cursor) -> list[Token] | None:
    """周一的 NET-new 里，A 和 B 还…"""
    if at.token.kind != "net-new" or kinds(at.ahead(2)) != ["of"]:
        return None
    return named(opening_items(_next_clause(context, at))) or None


def _next_clause(context: Context, at: Cursor) -> Clause:
    return next((b for a, b in pairwise(context.sentence.clauses[:12]) if a is at.clause), [])


def _both(context: Context, at: Cursor) -> list[Token] | None:
    """…, though both were new on Monday. …，三件均未锚入."""
    first = at.clause[0]
    if first.kind == "all" and not context.siblings:
        return context.resolve([first]) or None
    last = context.recent[-1] if context.recent else []
    return (
        last
        if first.kind == "count" and len(last) == number_words().get(context.words(first)[0])
        else None
    )


def _described(context: Context, at: Cursor) -> list[Token] | None:
    return (appositive(context, at) if at.token.kind == "anchored" else None) or None


def _interrupted(context: Context, at: Cursor) -> list[Token] | None:
    """Last week's find, A, is not anchored."""
    resumes = at.clause[0].kind == "filler" and not other_words(at.behind())
    if not (resumes and is_bare_list(context.earlier)) or context.host is not None:
        return None
    return named(opening_items(context.earlier)) or None


def _counted(context: Context, at: Cursor) -> list[Token] | None:
    """3 NET-new (A, B, C). A count without its list is about nobody."""
    counts = at.preceded_by("count") or at.following() == "count"
    if not counts and context.unnamed():
        return None
    context.understood |= counts
    ahead = at.ahead(7)[at.following() == "count" :]
    near = takewhile(lambda token: token.kind not in {"count", *CLAIMS}, ahead)
    aside = next((token for token in near if token.inside), None)
    listed = (
        named(opening_items(aside.inside[0])) if aside and at.token.direction == "either" else []
    )
    if at.following() == "count" and all(IDENTIFIER.match(context.words(t)) for t in listed):
        listed = []  # IDs that are new to a list of citations may be old items.
    if counts and not listed and not at.ahead():
        listed = _list_that_follows(context, at)
    return listed if listed or counts else None


def _list_that_follows(context: Context, at: Cursor) -> list[Token]:
    """The two NET-new, A and B, are…"""
    if not is_bare_list(clause := _next_clause(context, at)):
        return []
    context.carried = named(clause)
    return context.carried


def _part_of_a_label(context: Context, at: Cursor) -> list[Token] | None:
    """本轮新增主题节点：…"""
    described = at.token.size and at.following() != "colon" and other_words(at.ahead(2))
    return [] if described and _is_label(at) else None


def _clause_subject(context: Context, at: Cursor) -> list[Token] | None:
    """A runs twice as fast and is staged."""
    named_here = context.carried and context.carried[0].start >= at.clause[0].start
    if context.block.entry or named_here:
        return None
    return context.resolve(opening_items(at.clause[: min(at.place, 60)])) or None


def _unnamed(context: Context, at: Cursor) -> list[Token] | None:
    """Not yet anchored. Words before the cue may be a subject that we do not know, though."""
    before = takewhile(
        lambda token: token.kind not in {"colon", "and", "but", *CLAIMS}, at.behind(12)
    )
    words = _NO_WORD.sub("", "".join(context.words(t) for t in before if t.kind == "text"))
    if len(words) > _tolerance(context, at, chinese=not words.isascii()):
        return None
    if words and not context.block.entry and context.words(at.clause[0]) in {"A", "An"}:
        return None
    if at.token.kind == "anchored" and words.startswith(_DEMONSTRATIVES):
        own = {subject.value for subject in context.subjects}  # 该榜 is the other one just named.
        return [t for group in context.recent[-1:] for t in group if t.value not in own][-1:]
    following = kinds(at.ahead(4, {"section", "document"}))
    if at.token.kind == "anchored" and following[:2] == ["of", "text"]:
        return None  # 已锚入 §2 的某某 describes something whose name we do not know.
    last = context.last_claim
    # In "A is anchored, …, not yet anchored" the second is said of the entry's own item.
    opposed = last and {last.status, at.token.kind} == {"anchored", "unanchored"}
    if opposed and context.block.entry and not context.host:
        return context.subjects
    return context.unnamed()


_RULES: dict[str, Rule] = {
    "row": _flattened_row,
    "tag": _tag,
    "relative": _relative,
    "holds": _held,
    "cue-then-list": _list_after,
    "list-then-cue": _list_before,
    "among": _among,
    "both": _both,
    "appositive": _described,
    "interrupted": _interrupted,
    "count-then-list": _counted,
    "label": _part_of_a_label,
    "clause-subject": _clause_subject,
    "unnamed": _unnamed,
}


def _tolerance(context: Context, at: Cursor, *, chinese: bool) -> int:
    """How many letters may precede a cue with an unnamed subject. Anchoring is never guessed."""
    if at.token.kind == "anchored":
        return -1 if context.host == [] else 2 if chinese else 4
    if at.token.direction == "backward":
        return -1 if at.following() == "text" else 4
    if context.field_name == "points":
        return 4
    return 8 if chinese and not context.block.lead else 40


def _items_before(context: Context, at: Cursor) -> list[Token]:
    # In "A（B 的 9-1 预备级）" and "A 净增 3 件" the cue is not about the name before it.
    if at.following() == "count" or (context.host and other_words(at.behind())):
        return []
    return at.items_before()


def _is_label(at: Cursor) -> bool:
    described = at.following() == "of"  # 待锚入的旧条目共三项：
    return "colon" in kinds(at.ahead(6, {"of", "carried"})[:3] if described else at.ahead(3))
