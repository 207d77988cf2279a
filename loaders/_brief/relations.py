"""Cues that relate two items: adjacent-to, complements, contradicts and differs-from."""

from typing import cast

from briefgraph.loaders._brief.clauses import Clause
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import (
    NEAR,
    is_denied,
    items_after,
    items_before,
    opening_items,
    other_words,
    preceded_by,
)
from briefgraph.loaders._brief.tokens import Token
from briefgraph.ontology._terms import RELATIONS, STATUSES, Relation

Ends = tuple[list[Token], list[Token]]

# What may stand between 与 and its item, as in "与 §2.1 已锚入的 Foo".
_BEFORE_AN_ITEM = {"section", "in", "carried", "updated", "yesterday", "path", *STATUSES}
# Past this many items on both ends, a sentence is a list and no claim about each pair.
_MOST_PAIRS = 60


def read_relation(context: Context, clause: Clause, place: int) -> None:
    cue = clause[place]
    if cue.cue and cue.cue.needs == "opening" and (place or context.block.zone != "increments"):
        return
    ends = _named_ends(context, clause, place) or _implied_ends(context, clause, place)
    if ends is None:
        return
    context.pair = ends
    # "Compared with A, 3× faster" measures; it does not tell how the two differ.
    if (
        cue.cue
        and cue.cue.needs == "words"
        and (context.field_name == "points" or _has_figures(context))
    ):
        return
    if is_denied(clause, place) or preceded_by(clause, place, {"if"}):
        context.understood = True
        return
    _relate(context, ends, cast(Relation, cue.kind), "relation", cue)


def read_contrast(context: Context, clause: Clause) -> None:
    """ "同属…，但 A 是…": neighbours, and then how they differ."""
    last = context.claims[-1] if context.claims else None
    if not (last and context.pair and last.predicate == "adjacent-to" and clause[0].kind == "but"):
        return
    ends = {token.value for end in context.pair for token in end}
    named = {token.value for token in context.resolve(opening_items(clause))}
    if named & ends and not any(
        token.kind in {*STATUSES, *RELATIONS, "proposed"} for token in clause
    ):
        _relate(context, context.pair, "differs-from", "contrast", clause[0])


def note_partner(context: Context, clause: Clause) -> None:
    """ "与 A 相比，区别在于…": the other end comes a clause before the cue."""
    place = next((n for n, token in enumerate(clause) if token.kind == "with"), None)
    if place is not None and not any(token.kind in RELATIONS for token in clause):
        context.pair = _with_ends(context, clause, place, len(clause)) or context.pair


def _relate(context: Context, ends: Ends, relation: Relation, rule: str, cue: Token) -> None:
    pairs = [
        (one, other)
        for one in ends[0][:_MOST_PAIRS]
        for other in ends[1]
        if one.value != other.value
    ]
    for one, other in pairs if len(pairs) <= _MOST_PAIRS else ():
        context.claim(one, relation, other.value, rule, cue).partner = other


def _named_ends(context: Context, clause: Clause, place: int) -> Ends | None:
    cue = clause[place]
    first = max(
        (
            n + 1
            for n in range(max(place - 40, 0), place)
            if clause[n].kind in {"colon", *RELATIONS}
        ),
        default=max(place - 40, 0),
    )
    chinese = not context.words(cue).isascii()
    forward = cue.cue is not None and cue.cue.direction == "forward"
    for at in range(first, place) if chinese and not forward else ():
        if clause[at].kind == "with" and (ends := _with_ends(context, clause, at, place)):
            return ends
    labels = not other_words(clause[first:place]) and not items_before(clause, place)
    over = {*_BEFORE_AN_ITEM, "with"} | ({"colon"} if labels and not context.pair else set())
    after = items_after(clause, place, over=over, words=(0 if chinese and not forward else NEAR))
    left = context.resolve(t for t in items_before(clause, place) if t.kind != "pair")
    if right := context.resolve(token for token in after if token.kind != "pair"):
        left = left or _subject(context, clause)
        if after[0].kind == "self" and left[:1] and left[0].value == right[0].value:
            return left, _last_other(context, left)
        within = not left or {left[0].value} < {token.value for token in right}
        return (right[:1], right[1:]) if within else (left, right)
    if len(left) > 1 and (
        not chinese or (context.host is None and not other_words(clause[place - 1 : place]))
    ):
        own = (
            context.block.entry and all(token.value != context.subjects[0].value for token in left)
            if context.subjects
            else False
        )
        return (
            (context.subjects, left)
            if own and context.block.zone == "increments"
            else (left[:1], left[1:])
        )
    beside = clause[place - 1].kind in {"colon", "item", "aside", "filler"} or not chinese
    if left and beside and context.subjects and left[0].value != context.subjects[0].value:
        return context.subjects, left
    if (
        len(left) == 1
        and not chinese
        and cue.kind == "contradicts"
        and (other := _last_other(context, left))
    ):
        return other, left
    return None


def _with_ends(context: Context, clause: Clause, at: int, end: int) -> Ends | None:
    right = context.resolve(items_after(clause[:end], at, over=_BEFORE_AN_ITEM, words=NEAR))
    if not right:
        return None
    adjoining = at > 0 and clause[at - 1].kind != "colon"
    left = context.resolve(items_before(clause, at)) if adjoining or not context.block.entry else []
    return left or _subject(context, clause), right


def _subject(context: Context, clause: Clause) -> list[Token]:
    if unnamed := context.unnamed():
        return unnamed
    # "Unlike A, B learns…" names its subject last.
    later = [c for c in context.sentence.clauses if c[0].start > clause[0].start]
    return context.resolve(opening_items(clause)) or context.resolve(
        next(filter(None, map(opening_items, later[:3])), [])
    )


def _implied_ends(context: Context, clause: Clause, place: int) -> Ends | None:
    """ "两者互补", "the two disagree", or a second relation for the pair just named."""
    near = clause[max(place - 8, 0) : place + 4]
    pronoun = any(token.kind in {"pair", "which"} for token in near)
    # In "两者都解决不一致问题" the cue only describes a noun.
    if clause[place].kind == "contradicts" and not context.words(clause[place]).isascii():
        pronoun = pronoun and not other_words(clause[place + 1 : place + 2])
    bare = other_words(clause[max(place - 3, 0) : place]) <= 6 and context.host is None
    named = context.recent and context.recent[-1][0].start >= context.sentence.start
    pronoun |= bool(named) and bare and clause[place].kind == "complements"
    if context.pair and (pronoun or bare):
        return context.pair
    if context.host and context.subjects and len(clause) == 1 and context.host != context.subjects:
        return context.subjects, context.host
    if not pronoun and not (bare and context.field_name == "relation" and len(clause) <= 3):
        return None
    if pronoun and len(context.subjects) == 2:
        return context.subjects[:1], context.subjects[1:]
    own = {token.value for token in context.subjects}
    for group in reversed(context.recent[-6:]):
        if others := [token for token in group if token.value not in own]:
            if own and context.block.zone != "contradictions":
                return context.subjects, others[-1:]
            if len(group) == 2:
                return group[:1], group[1:]
    return None


def _has_figures(context: Context) -> bool:
    texts = (
        token for clause in context.sentence.clauses for token in clause if token.kind == "text"
    )
    return any(character.isdigit() for token in texts for character in context.words(token))


def _last_other(context: Context, items: list[Token]) -> list[Token]:
    own = {item.value for item in items}
    others = (token for group in context.recent[-4:] for token in group if token.value not in own)
    return list(others)[-1:]
