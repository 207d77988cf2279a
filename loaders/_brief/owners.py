"""Which item the words at some place of a passage are about."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.tokens import Token
from briefgraph.ontology._records import Quoted

_START = attrgetter("start")
_FURTHEST = 300  # characters between a name and what is said of it


@dataclass
class Owners:
    passage: Passage
    head: Passage | None  # the opening of the entry that it belongs to

    @property
    def text(self) -> str:
        return self.passage.block.text

    @cached_property
    def items(self) -> list[Token]:
        return sorted(self.passage.tokens("item"), key=_START)

    @cached_property
    def subjects(self) -> list[str]:
        """Whom the entry or the line as a whole is about."""
        tokens = self.passage.context.subjects
        if self.head and self.head.block.zone == "contradictions":
            tokens = self.head.tokens("item")
        return list(dict.fromkeys(token.value for token in tokens))

    @property
    def subject(self) -> str | None:
        return self.subjects[0] if len(self.subjects) == 1 else None

    @cached_property
    def conditions(self) -> list[Token]:
        return self.passage.tokens("if")

    def sentence(self, at: int) -> tuple[int, int]:
        place = bisect_right(self.passage.sentences, at, key=_START)
        found = self.passage.sentences[place - 1] if place else None
        return (found.start, found.end) if found and at < found.end else (0, len(self.text))

    def holder(self, at: int) -> Token | None:
        """The item whose name holds `at`."""
        place = bisect_right(self.items, at, key=_START)
        return self.items[place - 1] if place and at < self.items[place - 1].end else None

    def before(self, at: int) -> Token | None:
        """The last item of the sentence before `at`, unless a bracket has closed on it."""
        start = max(self.sentence(at)[0], at - _FURTHEST)
        first, last = (bisect_left(self.items, place, key=_START) for place in (start, at))
        nearest_first = reversed(self.items[first:last])
        return next((item for item in nearest_first if not _closes(self.text[item.end : at])), None)

    def after(self, at: int, reach: int) -> Token | None:
        end = min(self.sentence(at - 1)[1], at + reach)
        place = bisect_left(self.items, at, key=_START)
        return next((item for item in self.items[place : place + 1] if item.start < end), None)

    def quoted(self, at: int) -> Quoted:
        block = self.passage.block
        start, end = (0, len(block.text)) if block.kind == "row" else self.sentence(at)
        return block.quoted(max(start, min(block.body, at)), end, at=at)


def with_owners(passages: Sequence[Passage]) -> Iterator[Owners]:
    heads: dict[Block | None, Passage] = {p.block: p for p in passages if p.block.entry is p.block}
    return (Owners(passage, heads.get(passage.block.entry)) for passage in passages)


def _closes(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return True
    return False
