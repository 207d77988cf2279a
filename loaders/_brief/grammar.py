"""What stands around a token in its clause: its items, and what denies or suspends it."""

import sys
from collections.abc import Container, Iterable
from typing import NamedTuple

from briefgraph.loaders._brief.tokens import CLAIMS, Clause, Token
from briefgraph.ontology._terms import RELATIONS, STATUSES

# How many characters of other words may stand between a cue and its item, or describe an item.
NEAR = 24
_DESCRIPTION = 12
# No rule looks further than this many tokens, which keeps a huge clause linear.
_HORIZON = 40


def _kinds(names: str) -> frozenset[str]:
    return frozenset(names.split())


_NAMING = _kinds("item self pair which")
_JOINING = _kinds("and or")
_BETWEEN_ITEM_AND_CUE = _kinds(
    "filler all not document aside carried priority in of section yes yesterday advice updated "
    "topic if colon text"
) | {*STATUSES}
_BEFORE_AN_ITEM = _kinds("filler all of document aside text")
_AFTER_AN_ITEM = _kinds("item text aside of count updated in section filler")
_BEFORE_A_SUBJECT = _kinds("but there and if not yes no priority colon")
_BETWEEN_DENIAL_AND_CUE = _kinds("filler text topic document advice all of self")


class Cursor(NamedTuple):
    """A place in a clause."""

    clause: Clause
    place: int

    @property
    def token(self) -> Token:
        return self.clause[self.place]

    def moved(self, steps: int) -> "Cursor":
        return Cursor(self.clause, self.place + steps)

    def behind(self, count: int = _HORIZON, ignoring: Container[str] = ()) -> list[Token]:
        """Of the `count` tokens before this one, those not ignored, the nearest first."""
        tokens = reversed(self.clause[max(self.place - count, 0) : max(self.place, 0)])
        return [token for token in tokens if token.kind not in ignoring]

    def ahead(self, count: int = _HORIZON, ignoring: Container[str] = ()) -> list[Token]:
        tokens = self.clause[self.place + 1 : self.place + 1 + count]
        return [token for token in tokens if token.kind not in ignoring]

    def previous(self, *ignoring: str) -> str | None:
        before = self.behind(4, ignoring)
        return before[0].kind if before else None

    def following(self, *ignoring: str) -> str | None:
        after = self.ahead(4, ignoring)
        return after[0].kind if after else None

    def sees(self, *wanted: str) -> bool:
        """Whether a token of one of these kinds stands anywhere near."""
        return any(token.kind in wanted for token in (*self.behind(12), *self.ahead(12)))

    def preceded_by(self, *wanted: str) -> bool:
        """Whether a token of one of these kinds stands between the last claim and this one."""
        for token in self.behind():
            if token.kind in wanted:
                return True
            if token.kind in CLAIMS or token.kind in {"colon", "but"}:
                break
        return False

    def items_before(self) -> list[Token]:
        """The list of items, or the pronoun, that ends shortly before this token."""
        clause, found = self.clause, []
        place = self._back_over(self.place, _BETWEEN_ITEM_AND_CUE, NEAR)
        while place >= 0 and clause[place].kind in _NAMING:
            # A name may be followed by its ID, or by more names that only describe it.
            while place and clause[place - 1].kind == "item" == clause[place].kind:
                place -= 1
            found.append(clause[place])
            place = self._back_over(place, {"filler", "all"}, 0)
            if place < 0 or clause[place].kind not in _JOINING:
                break
            place = self._back_over(place, {"aside", "text", "of"}, NEAR)
            if Cursor(clause, place)._is_an_object():
                break
        return found[::-1]

    def items_after(self, over: Iterable[str] = (), words: int = 0) -> list[Token]:
        """The list of items that starts here, past the kinds `over` and `words` characters."""
        clause, passed = self.clause, _BEFORE_AN_ITEM.union(over)
        found: list[Token] = []
        place = self.place
        while (place := self._on_over(place, passed, _DESCRIPTION if found else words)) < len(
            clause
        ):
            token = clause[place]
            if found and token.kind in _JOINING:
                continue
            if token.kind not in _NAMING or (found and Cursor(clause, place)._opens_a_claim()):
                break
            found.append(token)
            place = self._on_over(place, _AFTER_AN_ITEM, sys.maxsize)
            if place == len(clause) or clause[place].kind not in _JOINING | {"with"}:
                break
        return found

    def is_denied(self) -> bool:
        if kinds(self.ahead(3)) in (["colon", "no"], ["colon", "not"]):
            return True
        passed = _BETWEEN_DENIAL_AND_CUE
        if self.token.kind in RELATIONS:
            passed |= {"with", "item", "aside"}
        reach = NEAR if self.token.kind == "net-new" else _DESCRIPTION
        before = self._back_over(self.place, passed, reach)
        return (before >= 0 and self.clause[before].kind == "not") or any(
            map(denies_all, self.behind())
        )

    def _back_over(self, place: int, passed: Container[str], words: int) -> int:
        """The first place before `place` that is not passed, or where `words` run out."""
        for before in range(place - 1, max(place - _HORIZON, -1), -1):
            token = self.clause[before]
            words -= token.size if token.kind == "text" else 0
            if token.kind not in passed or words < 0:
                return before
        return -1

    def _on_over(self, place: int, passed: Container[str], words: int) -> int:
        for after in range(place + 1, min(place + _HORIZON, len(self.clause))):
            token = self.clause[after]
            words -= token.size if token.kind == "text" else 0
            if token.kind not in passed or words < 0:
                return after
        return len(self.clause)

    def _is_an_object(self) -> bool:
        """B in "A complements B and C is anchored": it belongs to the claim before."""
        before = self._back_over(self.place, {"filler"}, 0)
        return before > 0 and self.clause[before].kind in CLAIMS and self.clause[before].size > 1

    def _opens_a_claim(self) -> bool:
        """C in the same sentence."""
        claims = {*STATUSES, "proposed", "arrow"}
        return self.token.kind == "pair" or self.following("aside", "filler") in claims


def opening_items(clause: Clause) -> list[Token]:
    return Cursor(clause, -1).items_after(_BEFORE_A_SUBJECT, words=3)


def named(tokens: Iterable[Token]) -> list[Token]:
    """The items among `tokens`, without the pronouns."""
    return [token for token in tokens if token.kind == "item"]


def kinds(tokens: Iterable[Token]) -> list[str]:
    return [token.kind for token in tokens]


def other_words(tokens: Iterable[Token]) -> int:
    return sum(token.size for token in tokens if token.kind == "text")


def makes_a_claim(tokens: Iterable[Token]) -> bool:
    return any(token.kind in CLAIMS for token in tokens)


def denies_all(token: Token) -> bool:
    """True for "neither" and "none of", which reach past the items that follow them."""
    return token.cue is not None and token.cue.reach == "clause"
