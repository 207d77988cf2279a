"""What the rules know while they read a block, and the claims that they make."""

import datetime as dt
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import Sentence
from briefgraph.loaders._brief.tokens import Clause, Token
from briefgraph.loaders._lexicon import Field, Lexicon
from briefgraph.ontology._records import Header
from briefgraph.ontology._terms import Predicate, Priority, Status

# How a section is tied to its items where no cue says: "A → §1", "A in §1", "A (§1)", or by
# filling the field for the section.
Tie = Literal["arrow", "located", "beside", "field"]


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


class Loose(NamedTuple):
    """A section whose meaning waits for the rest of its block."""

    section: Token
    items: list[Token]
    tie: Tie
    sentence: Sentence


@dataclass(slots=True)
class Context:
    block: Block
    scope: Scope
    header: Header
    lexicon: Lexicon
    people: Set[str]
    subjects: list[Token]  # whom an unnamed subject means
    recent: list[list[Token]]  # the lists of items met lately, the newest last

    # What the block has said:
    claims: list[Claim] = field(default_factory=list)
    aliases: list[tuple[Token, Token]] = field(default_factory=list)
    denied: set[tuple[str, str]] = field(default_factory=set)  # item and status
    of_all: set[Status] = field(default_factory=set)  # said of every increment at once
    loose: list[Loose] = field(default_factory=list)
    sections: list[Token] = field(default_factory=list)
    placed: set[Token] = field(default_factory=set)  # the sections that a rule has used

    # Of the sentence under way:
    sentence: Sentence = field(default_factory=lambda: Sentence(0, 0, []))
    earlier: Clause = field(default_factory=list)  # the clause before this one
    field_name: Field | None = None
    carried: list[Token] = field(default_factory=list)  # its subject so far
    pair: tuple[list[Token], list[Token]] | None = None  # the ends of its last relation
    topic: str | None = None
    priority: Priority | None = None
    supposing: bool = False
    understood: bool = False

    # Of the aside under way. No host means the clause's subject; an empty one, no item at all.
    host: list[Token] | None = None
    siblings: list[Clause] = field(default_factory=list)

    @property
    def last_claim(self) -> Claim | None:
        return self.claims[-1] if self.claims else None

    @property
    def in_baseline(self) -> bool:
        baseline = self.header.baseline
        return baseline is not None and self.block.line <= baseline.line <= self.block.last_line

    def words(self, token: Token) -> str:
        return self.block.text[token.start : token.end]

    def is_chinese(self, token: Token) -> bool:
        return not self.words(token).isascii()

    def unnamed(self) -> list[Token]:
        return self.host or self.carried or self.subjects

    def last_section(self, before: Token) -> list[Token]:
        """What "there" means."""
        earlier = [section for section in self.sections[-8:] if section.start < before.start]
        return earlier[-1:] or ([self.scope.section] if self.scope.section else [])

    def statuses(self) -> dict[str, set[str]]:
        said: dict[str, set[str]] = {}
        for claim in self.claims:
            if claim.status:
                said.setdefault(claim.subject.value, set()).add(claim.status)
        return said

    def resolve(self, tokens: Iterable[Token]) -> list[Token]:
        """`tokens` with items in place of pronouns."""
        return [item for token in tokens for item in self._meant(token)]

    def claim(
        self, subject: Token, predicate: Predicate, value: str, rule: str, at: Token
    ) -> Claim:
        span = (self.sentence.start, self.sentence.end)
        claim = Claim(subject, predicate, value, rule, self.block, span, at.start, topic=self.topic)
        claim.priority = self.priority if predicate == "proposed-for" else None
        self.claims.append(claim)
        self.understood = True
        return claim

    def _meant(self, token: Token) -> list[Token]:
        last = self.recent[-1] if self.recent else []
        if token.kind == "self":
            return (self.subjects if self.block.entry else []) or self.unnamed()
        if token.kind == "which":
            return last if last == self.carried or " of " in self.words(token) else last[-1:]
        if token.kind in {"pair", "all"}:
            lately = [item for group in self.recent[-2:] for item in group[-2:]]
            return next((group for group in (self.carried, last) if len(group) > 1), lately[-2:])
        return [token]
