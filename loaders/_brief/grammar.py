"""What stands around a cue in its clause: its items, and what denies or suspends it."""

from collections.abc import Iterable

from briefgraph.loaders._brief.clauses import Clause
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.ontology._terms import RELATIONS, STATUSES

PRONOUNS = frozenset({"self", "pair", "which"})
_NAMING = PRONOUNS | {"item"}
_JOINING = frozenset({"and", "or"})
# What may stand between an item and the cue that is about it.
_TRANSPARENT = frozenset(
    {
        "filler",
        "all",
        "not",
        "document",
        "aside",
        "carried",
        "priority",
        "in",
        "of",
        "section",
        "yes",
    }
    | {"yesterday", "advice", "updated", "topic", "if", "colon", "text", *STATUSES}
)
# The most characters of other words that may stand there too.
NEAR = 24
_DESCRIPTION = 12


def items_before(clause: Clause, place: int) -> list[Token]:
    """The list of items, or the pronoun, that ends shortly before `place`."""
    place = _skip_back(clause, place - 1, _TRANSPARENT, NEAR)
    found: list[Token] = []
    while place >= 0 and clause[place].kind in _NAMING:
        # A name may be followed by its ID, or by more names that only describe it.
        while place and clause[place - 1].kind == "item" == clause[place].kind:
            place -= 1
        found.append(clause[place])
        place = _skip_back(clause, place - 1, {"filler", "all"}, 0)
        if place < 0 or clause[place].kind not in _JOINING:
            break
        place = _skip_back(clause, place - 1, {"aside", "text", "of"}, NEAR)
        if place >= 0 and _is_an_object(clause, place):
            break
    return found[::-1]


def items_after(
    clause: Clause, place: int, *, over: Iterable[str] = (), words: int = 0
) -> list[Token]:
    """The list of items that starts directly after `place`, or after tokens of the kinds `over`."""
    passed = {"filler", "all", "of", "document", "aside", "text", *over}
    found: list[Token] = []
    place += 1
    while True:
        budget = _DESCRIPTION if found else words
        while place < len(clause) and clause[place].kind in passed and budget >= 0:
            budget -= clause[place].size * (clause[place].kind == "text")
            place += 1
        if budget < 0 or place == len(clause) or clause[place].kind not in _NAMING:
            if found and place < len(clause) and clause[place].kind in _JOINING:
                place += 1
                continue
            return found
        if found and (clause[place].kind == "pair" or _is_a_subject(clause, place)):
            return found
        found.append(clause[place])
        place += 1
        while place < len(clause) and clause[place].kind in {
            "item",
            "text",
            "aside",
            "of",
            "count",
            "updated",
            "in",
            "section",
            "filler",
        }:
            place += 1
        if place == len(clause) or clause[place].kind not in _JOINING | {"with"}:
            return found
        place += 1


def opening_items(clause: Clause) -> list[Token]:
    """The items that a clause opens with."""
    return items_after(
        clause, -1, over={"but", "and", "if", "not", "yes", "no", "priority"}, words=3
    )


def is_denied(clause: Clause, place: int) -> bool:
    cue = clause[place]
    answer = [token.kind for token in clause[place + 1 : place + 3]]
    if answer in (["colon", "no"], ["colon", "not"]) and len(clause) <= place + 3:
        return True
    passed = {"filler", "text", "topic", "document", "advice", "all", "of", "self"}
    if cue.kind in RELATIONS:
        passed |= {"with", "item", "aside", "self"}
    before = _skip_back(clause, place - 1, passed, NEAR if cue.kind == "net-new" else _DESCRIPTION)
    if before >= 0 and clause[before].kind == "not":
        return True
    return any(t.cue and t.cue.reach == "clause" for t in clause[max(place - 30, 0) : place])


def preceded_by(clause: Clause, place: int, kinds: Iterable[str]) -> bool:
    """Whether a token of one of `kinds` stands between the last claim and `place`."""
    for token in reversed(clause[max(place - 30, 0) : place]):
        if token.kind in kinds:
            return True
        if token.kind in CLAIMS or token.kind in {"colon", "but"}:
            break
    return False


def other_words(tokens: Iterable[Token]) -> int:
    return sum(token.size for token in tokens if token.kind == "text")


def _skip_back(clause: Clause, place: int, kinds: Iterable[str], budget: int) -> int:
    while place >= 0 and clause[place].kind in kinds:
        budget -= clause[place].size * (clause[place].kind == "text")
        if budget < 0:
            break
        place -= 1
    return place


def _is_an_object(clause: Clause, place: int) -> bool:
    """`B` in "A complements B and C is anchored": it belongs to the claim before."""
    before = _skip_back(clause, place - 1, {"filler"}, 0)
    return before >= 0 and clause[before].kind in CLAIMS and clause[before].size > 1 and before > 0


def _is_a_subject(clause: Clause, place: int) -> bool:
    """`C` in the same sentence, which opens a claim of its own."""
    following = [
        token for token in clause[place + 1 : place + 5] if token.kind not in {"aside", "filler"}
    ]
    return bool(following) and following[0].kind in {*STATUSES, "proposed", "arrow"}
