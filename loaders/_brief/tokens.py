"""What a block's text is made of: items, sections, cues, punctuation and other words."""

import re
from dataclasses import dataclass, field

from briefgraph.loaders._lexicon import Cue
from briefgraph.loaders._names.spotting import Spot
from briefgraph.ontology._terms import RELATIONS, STATUSES

CLAIMS = frozenset({*STATUSES, *RELATIONS, "proposed"})
# inbox/kiri/notes.md or paper_cards/
PATH = re.compile(
    r"(?<![\w./-])(?:[\w./-]{1,200}\.(?:md|txt)\b|(?:inbox|organized)/[\w./-]*)", re.ASCII
)


@dataclass(eq=False, slots=True)
class Token:
    kind: str  # a cue's meaning, a kind of punctuation, or item, section, path, aside or text
    start: int
    end: int
    value: str = ""  # an item's id, or a section's number
    cue: Cue | None = None
    guess: Spot | None = None  # for a name that no table knows yet
    title: str | None = None  # a section's
    inside: list[list["Token"]] = field(default_factory=list)  # an aside's clauses

    @property
    def direction(self) -> str:
        return self.cue.direction if self.cue else "either"

    @property
    def size(self) -> int:
        return self.end - self.start


Clause = list[Token]
