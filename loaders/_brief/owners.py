"""Which item the words at some place of a passage are about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.tokens import Token
from briefgraph.ontology._records import Quoted


@dataclass
class Owners:
    passage: Passage
    head: Passage | None  # the opening of the entry that it belongs to

    @cached_property
    def items(self) -> list[Token]:
        return sorted(self.passage.tokens("item"), key=lambda token: token.start)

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

    def sentence(self, at: int) -> tuple[int, int]:
        spans = ((s.start, s.end) for s in self.passage.sentences if s.start <= at < s.end)
        return next(spans, (0, len(self.passage.block.text)))

    def before(self, at: int) -> Token | None:
        """The last item of the sentence before `at`, unless a bracket has closed on it."""
        start, text = self.sentence(at)[0], self.passage.block.text
        nearest_first = (item for item in reversed(self.items) if start <= item.start < at)
        return next((item for item in nearest_first if not _closes(text[item.end : at])), None)

    def after(self, at: int, reach: int) -> Token | None:
        end = min(self.sentence(at - 1)[1], at + reach)
        return next((item for item in self.items if at <= item.start < end), None)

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
