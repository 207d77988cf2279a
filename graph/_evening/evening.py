"""The evening's methods of `Workspace`. Each imports what it needs, so this is cheap to import."""

from __future__ import annotations

import datetime as dt
from abc import abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, get_args

from briefgraph.graph._evening.rows import (
    Change,
    Draft,
    Hit,
    Language,
    Neighbour,
    Run,
    Section,
    SourceYield,
    Step,
    Task,
)
from briefgraph.graph._questions import Questions
from briefgraph.ontology._errors import BriefgraphError

if TYPE_CHECKING:
    from briefgraph.graph._derive.corpus import Corpus
    from briefgraph.graph._storage.views import Views


class Evening(Questions):
    @abstractmethod
    def _corpus(
        self, topic: str | None = None, extra: Iterable[tuple[str, str]] = ()
    ) -> Corpus: ...

    @abstractmethod
    def _views(self) -> AbstractContextManager[Views]: ...

    def plan(self, *, topic: str | None = None, as_of: dt.date | None = None) -> list[Task]:
        """Tonight's worklist: the waiting, the disputed and the unflagged, each by section."""
        from briefgraph.graph._evening.plan import plan

        return plan(self._evidence(topic, as_of), as_of)

    def changes(
        self,
        since: dt.date | None = None,
        *,
        topic: str | None = None,
        as_of: dt.date | None = None,
    ) -> list[Change]:
        """What changed after the day `since`: by default, after each topic's last run but one."""
        from briefgraph.graph._evening.changes import changes

        if since and as_of and since > as_of:
            raise BriefgraphError(f"No day is after {since} and up to {as_of}. Swap the two dates.")
        return changes(self._evidence(topic, as_of), since)

    def sections(
        self, section: str | None = None, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[Section]:
        """Every section, or those that have ever had this number or these words in their title."""
        from briefgraph.graph._evening.sections import list_sections

        return list_sections(self._evidence(topic, as_of), section)

    def runs(self, *, topic: str | None = None, as_of: dt.date | None = None) -> list[Run]:
        """Each run's density, sources and citations, oldest first."""
        from briefgraph.graph._evening.runs import list_runs

        return list_runs(self._evidence(topic, as_of))

    def source_yields(
        self, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[SourceYield]:
        """Which sources' items end up anchored, the most fruitful source first."""
        from briefgraph.graph._evening.runs import list_yields

        return list_yields(self._evidence(topic, as_of))

    def search(
        self, words: str, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[Hit]:
        """The items whose names hold all the words, and then the lines that do, newest first."""
        from briefgraph.graph._evening.search import search

        if not words.split():
            raise BriefgraphError("There is nothing to search for. Give one word or more.")
        with self._views() as views:
            corpus = self._evidence(topic, as_of)
            return search(corpus, words.split(), lambda document: views.text(document.id))

    def path_between(
        self, item: str, other: str, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[Step]:
        """How two items connect, with a quote for each step. Empty where they do not."""
        from briefgraph.graph._evening.connections import Connections

        with self._asking() as session:
            start, end = session.item(item), session.item(other)
            if start == end:
                raise BriefgraphError(f"{item!r} and {other!r} are one item. Give two.")
            return Connections(self._evidence(topic, as_of)).path(start, end)

    def related(
        self, item: str, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[Neighbour]:
        """The items within two steps of this one, the nearest first."""
        from briefgraph.graph._evening.connections import Connections

        with self._asking() as session:
            centre = session.item(item)
            return Connections(self._evidence(topic, as_of)).related(centre)

    def draft(
        self, topic: str, *, as_of: dt.date | None = None, language: Language | None = None
    ) -> Draft:
        """The topic's next brief, for the day `as_of` or else for now.

        It is made from the notes, cards, votes and queue entries that came after the last run,
        in `language` or else in that of the last run.
        """
        from briefgraph.graph._evening.draft import Drafter, now
        from briefgraph.graph._evening.draft_check import checked

        if language not in (None, *get_args(Language)):
            raise BriefgraphError(f"A draft cannot be written in {language!r}. Choose zh or en.")
        with self._views() as views, self._asking() as session:
            name, corpus = session.topic(topic) or topic, self._corpus()
            day, time = (as_of, None) if as_of else now(corpus)
            drafter = Drafter(corpus, name, day, lambda d: views.text(d.id), self._lexicon())
            return checked(drafter.draft(language, time), partial(self._corpus, name))

    def _evidence(self, topic: str | None, as_of: dt.date | None) -> Corpus:
        return self._corpus(topic).as_of(as_of)
