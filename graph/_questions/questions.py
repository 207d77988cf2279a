"""The questions, over any store that answers SPARQL."""

from __future__ import annotations

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import TYPE_CHECKING

from briefgraph.graph._questions import shipped
from briefgraph.graph._questions.contradictions import list_contradictions
from briefgraph.graph._questions.history import tell_history
from briefgraph.graph._questions.listings import list_facts, list_items, list_unread
from briefgraph.graph._questions.result import Query, Result
from briefgraph.graph._questions.rows import (
    Contradiction,
    Duplicate,
    Fact,
    History,
    Item,
    Mention,
    Seen,
    Topic,
    Unanchored,
    Unread,
)
from briefgraph.graph._questions.seen import check_seen
from briefgraph.graph._questions.session import Select, Session, nearest, topic_node
from briefgraph.graph._questions.unanchored import list_unanchored
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._iris import iri
from briefgraph.ontology._literals import Node
from briefgraph.ontology._terms import ItemKind, Predicate

if TYPE_CHECKING:
    from briefgraph.loaders._lexicon import Lexicon

_HELD: ContextVar[tuple[Questions, Session] | None] = ContextVar("held", default=None)


class Questions(ABC):
    """An item may be given by any name, alias, arXiv ID or URL.

    `as_of` means that day's evidence, with today's identities. An unknown item or topic raises
    `BriefgraphError`, with the nearest names.
    """

    @abstractmethod
    def _session(self) -> AbstractContextManager[Select]:
        """A way to run our own SELECT queries, all on one state of the graph."""

    @abstractmethod
    def _evaluate(self, query: Query, timeout: float | None, limit: int | None) -> Result:
        """Run a user's query, which has been checked."""

    def _in_passing(self, spelling: str) -> list[Mention]:
        """The first line of each document that has these words. A server holds no texts."""
        return []

    def _lexicon(self) -> Lexicon:
        from briefgraph.loaders._lexicon import Lexicon

        return Lexicon()

    @contextmanager
    def _asking(self) -> Iterator[Session]:
        """Questions inside the block share its session, and so one state of the graph."""
        if (held := _HELD.get()) and held[0] is self:
            yield held[1]
            return
        with self._session() as select:
            session = Session(select)
            token = _HELD.set((self, session))
            try:
                yield session
            finally:
                _HELD.reset(token)

    def topics(self, *, topic: str | None = None, as_of: dt.date | None = None) -> list[Topic]:
        """Each topic, with its runs and the day of its living document."""
        with self._asking() as session:
            return session.topics(session.topic(topic), as_of)

    def unanchored(
        self, runs: int = 3, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[Unanchored]:
        """The NET-new items that are not anchored after `runs` runs, the flagging one included."""
        with self._asking() as session:
            return list_unanchored(session, runs, session.topic(topic), as_of)

    def items(self, *, kind: ItemKind | None = None, topic: str | None = None) -> list[Item]:
        """Papers, systems, releases and reports, by name."""
        with self._asking() as session:
            items = list_items(session, session.topic(topic))
        return [item for item in items if kind in (None, item.kind)]

    def duplicates(
        self, *, kind: ItemKind | None = None, topic: str | None = None
    ) -> list[Duplicate]:
        """Pairs of items that may be one thing. Only the user merges them."""
        from briefgraph.graph._questions.duplicates import list_duplicates

        return list_duplicates(self.items(kind=kind, topic=topic))

    def facts(
        self,
        item: str | None = None,
        *,
        predicate: Predicate | None = None,
        topic: str | None = None,
        as_of: dt.date | None = None,
    ) -> list[Fact]:
        """What documents state, oldest first; with `item`, what they state about it."""
        with self._asking() as session:
            id_ = None if item is None else session.item(item)
            facts = list_facts(session, id_, session.topic(topic), as_of)
        return [fact for fact in facts if predicate in (None, fact.predicate)]

    def contradictions(
        self,
        *,
        include_resolved: bool = False,
        topic: str | None = None,
        as_of: dt.date | None = None,
    ) -> list[Contradiction]:
        """The open contradictions and claims to verify, oldest first."""
        with self._asking() as session:
            found = list_contradictions(session, session.topic(topic), as_of)
        return [row for row in found if include_resolved or row.state == "open"]

    def show(self, item: str, *, topic: str | None = None, as_of: dt.date | None = None) -> History:
        """One item's history, with quotes."""
        with self._asking() as session:
            return tell_history(session, session.item(item), session.topic(topic), as_of)

    def seen(self, spellings: str | Iterable[str], *, as_of: dt.date | None = None) -> list[Seen]:
        """For each name, ID or URL: whether it is new, or where and when any topic met it."""
        wanted = [spellings] if isinstance(spellings, str) else spellings
        with self._asking() as session:
            return [check_seen(session, name, as_of, self._in_passing) for name in wanted]

    def seen_in(self, text: str, *, as_of: dt.date | None = None) -> list[Seen]:
        """As `seen`, for each thing that a note names. A bare list may give one on each line."""
        from briefgraph.graph._questions.notes import spellings_in

        with self._asking() as session:
            return self.seen(spellings_in(session, text, self._lexicon()), as_of=as_of)

    def unread(self, *, topic: str | None = None, as_of: dt.date | None = None) -> list[Unread]:
        """The lines that seem to state a status, a section or a relation, and gave no statement."""
        with self._asking() as session:
            return list_unread(session, session.topic(topic), as_of)

    def sparql(
        self, query: str, *, timeout: float | None = None, limit: int | None = None
    ) -> Result:
        """Run a SELECT, ASK, CONSTRUCT or DESCRIBE query, or the shipped query of that name.

        Our prefixes need no declaration. Updates and SERVICE are refused. A query is ended after
        `timeout` seconds, and its answer cut after `limit` rows or triples.
        """
        from briefgraph.graph._questions.guard import check

        is_name = query.replace("-", "").isalnum()
        checked = check(self.named_query(query) if is_name else query)
        return replace(self._evaluate(checked, timeout, limit), warnings=checked.warnings)

    @staticmethod
    def named_queries() -> dict[str, str]:
        """By name, the question that each shipped query answers."""
        return shipped.named_queries()

    def named_query(
        self,
        name: str,
        *,
        topic: str | None = None,
        item: str | None = None,
        as_of: dt.date | None = None,
        runs: int | None = None,
    ) -> str:
        """The text of a shipped query with its parameters bound, ready for any SPARQL engine."""
        if name not in (known := shipped.named_queries()):
            near = ", ".join(nearest(name, known) or known)
            raise BriefgraphError(f"No shipped query is called {name!r}. Try one of: {near}.")
        given = {"topic": topic, "item": item, "as_of": as_of, "runs": runs}
        for parameter in given.keys() - shipped.parameters_of(name):
            if given[parameter] is not None:
                raise BriefgraphError(f"The query {name} takes no {parameter}. Leave it out.")
        if topic is not None or item is not None:
            with self._asking() as session:
                topic = session.topic(topic)
                item = None if item is None else Node(iri("item", session.item(item)))
        return shipped.query_text(name, topic=topic_node(topic), item=item, as_of=as_of, runs=runs)
