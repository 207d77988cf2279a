"""`Workspace.suggest`. Cheap to import."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._keys import name_key

if TYPE_CHECKING:
    from briefgraph.graph._derive.corpus import Corpus


@dataclass(frozen=True)
class Suggestion:
    """A section that would suit an item."""

    section: str | None  # its number
    title: str | None
    score: float  # compares the sections of one answer; it is no probability
    topic: str
    neighbours: tuple[str, ...]  # the items that led to it, with the relation where one is stated


class Suggesting(ABC):
    @abstractmethod
    def _corpus(self, topic: str | None = None) -> Corpus: ...

    def suggest(self, title: str, topic: str | None = None, *, limit: int = 5) -> list[Suggestion]:
        """Sections for an item, best first; none if no section has anything in common with it.

        `title` is a title, perhaps with a sentence about it. For the name, ID or URL of a known
        item, its key points and the sections of the items related to it count as well.
        """
        from briefgraph.graph._evening.suggest import suggest

        if not name_key(title):
            raise BriefgraphError("There is nothing to place. Give a title or an item's name.")
        if limit < 1:
            raise BriefgraphError(f"The limit is {limit}. Ask for one section or more.")
        return suggest(self._corpus(topic), title, limit)
