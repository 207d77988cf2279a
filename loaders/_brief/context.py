"""What the rules know while they read a clause, and the claims that they make."""

import datetime as dt
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import Clause, Sentence
from briefgraph.loaders._brief.tokens import Token
from briefgraph.loaders._lexicon import Field, Lexicon
from briefgraph.ontology._records import Header
from briefgraph.ontology._terms import Predicate, Priority, Status


class Scope(NamedTuple):
    """What a heading, a label or an outer list item passes down to the blocks below it."""

    subjects: tuple[Token, ...] = ()
    statuses: tuple[Status, ...] = ()
    since: dt.date | None = None
    proposing: bool = False
    priority: Priority | None = None
    section: Token | None = None
    field_name: Field | None = None
    topic: str | None = None  # another topic than the brief's


@dataclass(slots=True)
class Claim:
    subject: Token
    predicate: Predicate
    object: str
    rule: str
    block: Block
    span: tuple[int, int]
    at: int  # where its cue is, which decides the line of a wrapped block
    partner: Token | None = None
    topic: str | None = None
    since: dt.date | None = None
    priority: Priority | None = None

    @property
    def status(self) -> str | None:
        if self.predicate == "anchored-in":
            return "anchored"
        return self.object if self.predicate == "status" else None


@dataclass(slots=True)
class Context:
    """One block, as it is being read."""

    block: Block
    scope: Scope
    header: Header
    lexicon: Lexicon
    people: Set[str]
    subjects: list[Token]  # whom an unnamed subject means
    recent: list[list[Token]]  # the lists of items met lately, the newest last
    claims: list[Claim] = field(default_factory=list)
    aliases: list[tuple[Token, Token]] = field(default_factory=list)
    denied: set[tuple[str, str]] = field(default_factory=set)  # (item, status)
    loose: list[tuple[Token, list[Token], str, tuple[int, int]]] = field(default_factory=list)
    sections: list[Token] = field(default_factory=list)  # all that have been met
    placed: set[Token] = field(default_factory=set)  # sections that a rule has used
    of_all: list[tuple[Status, Token]] = field(default_factory=list)  # said of every entry
    # Of the sentence under way:
    sentence: Sentence = Sentence(0, 0, [])
    field_name: Field | None = None
    carried: list[Token] = field(default_factory=list)
    pair: tuple[list[Token], list[Token]] | None = None
    topic: str | None = None
    supposing: bool = False
    understood: bool = False
    # Of the aside under way:
    host: list[Token] | None = None
    siblings: list[Clause] = field(default_factory=list)

    def words(self, token: Token) -> str:
        return self.block.text[token.start : token.end]

    def unnamed(self) -> list[Token]:
        return self.host or self.carried or self.subjects

    def resolve(self, tokens: Iterable[Token]) -> list[Token]:
        """`tokens` with items in place of pronouns."""
        items: list[Token] = []
        for token in tokens:
            if token.kind == "self":
                own = list(self.scope.subjects) if self.block.entry else []
                items += own or self.unnamed()
            elif token.kind == "which":
                last = self.recent[-1] if self.recent else []
                plural = last == self.carried or " of " in self.words(token)
                items += last if plural else last[-1:]
            elif token.kind in {"pair", "all"}:
                items += self._several()
            else:
                items.append(token)
        return items

    def _several(self) -> list[Token]:
        """Whom "both" means: the list that the sentence is about, or the last two items named."""
        if len(self.carried) > 1:
            return self.carried
        last = self.recent[-1] if self.recent else []
        return (
            last if len(last) > 1 else [item for group in self.recent[-2:] for item in group][-2:]
        )

    def claim(
        self, subject: Token, predicate: Predicate, value: str, rule: str, at: Token
    ) -> Claim:
        span = (self.sentence.start, self.sentence.end)
        claim = Claim(subject, predicate, value, rule, self.block, span, at.start, topic=self.topic)
        self.claims.append(claim)
        self.understood = True
        return claim
