"""The graph in memory: documents, items and decisions, and what follows from them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from briefgraph.graph._derive.contradictions import Contradiction, trace_contradictions
from briefgraph.graph._derive.document import Document, Run
from briefgraph.graph._derive.periods import Period
from briefgraph.graph._derive.sections import Sections
from briefgraph.graph._derive.status import fold
from briefgraph.ontology._decisions import Decision, Dismissal, Resolution
from briefgraph.ontology._items import lookup_keys
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._records import Item


class Corpus:
    """Everything is derived on first use. Documents are kept oldest first."""

    def __init__(
        self,
        documents: Iterable[Document],
        items: Mapping[str, Item],
        decisions: Iterable[Decision] = (),
    ) -> None:
        self.documents = tuple(sorted(documents, key=lambda document: document.order))
        self.items = items
        self.decisions = tuple(decisions)

    @cached_property
    def topics(self) -> dict[str, "Topic"]:
        """By name, every topic that some document calls its own."""
        documents = defaultdict(list)
        for document in self.documents:
            if document.topic:
                documents[document.topic].append(document)
        return {name: Topic(name, documents[name], self) for name in sorted(documents)}

    def as_of(self, day: dt.date | None) -> "Corpus":
        """That day's evidence and decisions, with today's identities."""
        if day is None:
            return self
        documents = (document for document in self.documents if document.date <= day)
        return Corpus(documents, self.items, (d for d in self.decisions if _is_in_force(d, day)))

    def find(self, spelling: str) -> Item | None:
        """The item that has this name, alias, arXiv ID, DOI or URL."""
        return next(filter(None, map(self._by_key.get, lookup_keys(spelling))), None)

    @cached_property
    def _by_key(self) -> dict[str, Item]:
        return {key: item for item in self.items.values() for key in (item.id, *item.keys)}


class Topic:
    """What follows from one topic's documents alone. Every sequence is oldest first."""

    def __init__(self, name: str, documents: Sequence[Document], corpus: Corpus) -> None:
        self.name = name
        self.documents = tuple(documents)
        self._corpus = corpus

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        written = (document for document in self.documents if document.is_run)
        moments = groupby(written, lambda document: (document.date, document.header.time))
        return tuple(Run(self.name, date, time, tuple(files)) for (date, time), files in moments)

    @cached_property
    def snapshots(self) -> tuple[Document, ...]:
        return tuple(document for document in self.documents if document.is_snapshot)

    @cached_property
    def sections(self) -> Sections:
        return Sections(self.name, [d for d in self.documents if d.is_run or d.is_snapshot])

    @cached_property
    def periods(self) -> dict[str, tuple[Period, ...]]:
        """By item id, the history of its status. The last period is today's."""
        dismissals = [
            (item.id, decision)
            for decision in self._corpus.decisions
            if isinstance(decision, Dismissal)
            and self._includes(decision.topic)
            and (item := self._corpus.find(decision.item))
        ]
        return fold(self.runs, self.snapshots, self.sections, dismissals)

    @cached_property
    def contradictions(self) -> tuple[Contradiction, ...]:
        resolutions = [
            decision
            for decision in self._corpus.decisions
            if isinstance(decision, Resolution) and self._includes(decision.topic)
        ]
        return trace_contradictions(self.name, self.runs, resolutions)

    def _includes(self, topic: str | None) -> bool:
        return topic is None or topic_key(topic) == self.name


def _is_in_force(decision: Decision, day: dt.date) -> bool:
    """A dismissal or a resolution is an event. The others correct how documents are read."""
    return not isinstance(decision, Dismissal | Resolution) or decision.date <= day
