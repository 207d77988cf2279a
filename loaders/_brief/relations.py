"""Cues that relate two items: adjacent-to, complements, contradicts and differs-from."""

from itertools import takewhile
from typing import cast

from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import (
    NEAR,
    Cursor,
    kinds,
    makes_a_claim,
    opening_items,
    other_words,
)
from briefgraph.loaders._brief.tokens import Clause, Token
from briefgraph.ontology._terms import RELATIONS, STATUSES, Relation

Ends = tuple[list[Token], list[Token]]

# What may stand before the other end, as in "与 §2.1 已锚入的 Foo".
_BEFORE_AN_END = frozenset({"section", "in", "carried", "updated", "yesterday", "path", *STATUSES})
_PARTICLE = len("了")
# With more pairs than this, a sentence is a list and no claim about each pair.
_MOST_PAIRS = 60


def read_relation(context: Context, at: Cursor) -> None:
    needs = at.token.cue.needs if at.token.cue else None
    if needs == "opening" and (at.place or context.block.zone != "increments"):
        return
    ends = (
        _prepositional(context, at)
        or _transitive(context, at)
        or _reciprocal(context, at)
        or _implied(context, at)
    )
    if ends is None:
        return
    context.pair, context.understood = ends, True
    # "Compared with A, 3× faster" measures; it does not tell how the two differ.
    measures = needs == "words" and (context.field_name == "points" or _has_figures(context))
    if not (measures or at.is_denied() or at.preceded_by("if")):
        _relate(context, ends, cast(Relation, at.token.kind), "relation", at.token)


def read_contrast(context: Context, at: Cursor) -> None:
    """同属…，但 A 是…, or "A does this, while B does that": how two items differ."""
    if at.place or makes_a_claim(at.ahead()):
        return
    subjects = context.resolve(opening_items(at.clause))
    last, pair = context.last_claim, context.pair
    if pair and last and last.predicate == "adjacent-to":
        if _values(subjects) & _values([*pair[0], *pair[1]]):
            _relate(context, pair, "differs-from", "contrast", at.token)
    elif context.block.zone == "increments" and context.field_name in {"relation", None}:
        other_half = context.earlier or next(iter(context.sentence.clauses[1:]), [])
        others = context.resolve(opening_items(other_half))
        is_own = _values([*subjects, *others]) & _values(context.subjects)
        if is_own and not (pair or makes_a_claim(other_half)):
            _relate(context, (others, subjects), "differs-from", "contrast", at.token)


def note_partner(context: Context, at: Cursor) -> None:
    """与 A 相比，区别在于…: the other end comes a clause before the cue."""
    if "with" not in kinds(at.behind()) and not at.sees(*RELATIONS):
        context.pair = _around(context, at, at.ahead()) or context.pair


def _relate(context: Context, ends: Ends, relation: Relation, rule: str, cue: Token) -> None:
    if len(ends[0]) * len(ends[1]) > _MOST_PAIRS:
        context.understood = False
        return
    for one in ends[0]:
        for other in ends[1]:
            if one.value != other.value:
                context.claim(one, relation, other.value, rule, cue).partner = other


def _prepositional(context: Context, at: Cursor) -> Ends | None:
    """A 与 B 互补."""
    if not context.is_chinese(at.token) or at.token.direction == "forward":
        return None
    before = _since_last_relation(at)
    for steps in range(len(before), 0, -1):
        preposition = at.moved(-steps)
        if preposition.token.kind == "with" and (
            ends := _around(context, preposition, preposition.ahead(steps - 1))
        ):
            return ends
    return None


def _around(context: Context, preposition: Cursor, rest: Clause) -> Ends | None:
    right = context.resolve(Cursor(rest, -1).items_after(_BEFORE_AN_END, words=NEAR))
    if not right:
        return None
    labelled = context.block.entry and preposition.previous() == "colon"
    left = [] if labelled else context.resolve(preposition.items_before())
    left = left or _subject(context, preposition)
    if left == right:  # 这件事与它呼应
        right = _last_other(context, left)
    return (left, right) if right else None


def _transitive(context: Context, at: Cursor) -> Ends | None:
    """A complements B. Related: B."""
    left = _left(context, at)
    labels = not (context.pair or at.items_before() or other_words(_since_last_relation(at)))
    loose = not context.is_chinese(at.token) or at.token.direction == "forward"
    over = _BEFORE_AN_END | {"with", "colon" if labels else "with"}
    after = [
        token
        for token in at.items_after(over, NEAR if loose else _PARTICLE)
        if token.kind != "pair"
    ]
    if not (right := context.resolve(after)):
        return None
    left = left or _subject(context, at)
    if after[0].kind == "self" and _values(left[:1]) == _values(right[:1]):
        return left, _last_other(context, left)  # A differs from it.
    if not left or _values(left[:1]) < _values(right):
        return right[:1], right[1:]  # The difference between A and B
    return left, right


def _reciprocal(context: Context, at: Cursor) -> Ends | None:
    """A and B disagree. B: complementary."""
    left, chinese = _left(context, at), context.is_chinese(at.token)
    others = bool(context.subjects) and context.subjects[0].value not in _values(left)
    if len(left) > 1 and not (chinese and (context.host is not None or at.previous() == "text")):
        in_increment = context.block.entry and context.block.zone == "increments"
        return (context.subjects, left) if others and in_increment else (left[:1], left[1:])
    if left and others and (not chinese or at.previous() in {"colon", "item", "aside", "filler"}):
        return context.subjects, left
    if len(left) == 1 and not chinese and at.token.kind == "contradicts":
        other = _last_other(context, left)  # …; B says the reverse.
        return (other, left) if other else None
    return None


def _implied(context: Context, at: Cursor) -> Ends | None:
    """两者互补, "the two disagree", or a second relation for the pair just named."""
    cue = at.token
    bare = other_words(at.behind(3)) <= 6 and context.host is None
    pronoun = not {"pair", "which"}.isdisjoint(kinds([*at.behind(8), *at.ahead(3)]))
    if cue.kind == "contradicts" and context.is_chinese(cue) and at.following() == "text":
        pronoun = False  # 两者都解决不一致问题
    elif cue.kind == "complements" and bare and context.recent:
        pronoun |= context.recent[-1][0].start >= context.sentence.start
    if context.pair and (pronoun or bare):
        return context.pair
    if (
        context.host
        and context.subjects
        and len(at.clause) == 1
        and context.host != context.subjects
    ):
        return context.subjects, context.host
    if not pronoun and not (bare and context.field_name == "relation" and len(at.clause) <= 3):
        return None
    if pronoun and len(context.subjects) == 2:
        return context.subjects[:1], context.subjects[1:]
    if context.subjects and context.block.zone != "contradictions":
        other = _last_other(context, context.subjects)
        return (context.subjects, other) if other else None
    pairs = [group for group in context.recent[-6:] if len(group) == 2]
    return (pairs[-1][:1], pairs[-1][1:]) if pairs else None


def _left(context: Context, at: Cursor) -> list[Token]:
    return context.resolve(token for token in at.items_before() if token.kind != "pair")


def _subject(context: Context, at: Cursor) -> list[Token]:
    """Outside an entry, "Unlike A, B learns…" names its subject last."""
    if unnamed := context.unnamed():
        return unnamed
    later = [
        clause for clause in context.sentence.clauses[:12] if clause[0].start > at.clause[0].start
    ]
    openings = (opening_items(clause[:60]) for clause in (at.clause, *later[:3]))
    return context.resolve(next(filter(None, openings), []))


def _last_other(context: Context, items: list[Token]) -> list[Token]:
    own = _values(items)
    return [
        token for group in context.recent[-6:] for token in group[-6:] if token.value not in own
    ][-1:]


def _since_last_relation(at: Cursor) -> list[Token]:
    return list(takewhile(lambda token: token.kind not in {"colon", *RELATIONS}, at.behind()))


def _values(items: list[Token]) -> set[str]:
    return {item.value for item in items}


def _has_figures(context: Context) -> bool:
    texts = (
        token
        for clause in context.sentence.clauses[:12]
        for token in clause[:40]
        if token.kind == "text"
    )
    return any(character.isdigit() for token in texts for character in context.words(token))
