"""Brings a cache up to date with the truth. A rebuild is the same work on an empty cache."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping

from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._derive.projection import (
    project_item,
    project_sources,
    project_topic,
    project_vocabulary,
)
from briefgraph.graph._storage.cache import Basis, Cache, source_key
from briefgraph.graph._storage.decisions import load_decisions
from briefgraph.graph._storage.declaring import Declared, Declaring, Refused
from briefgraph.graph._storage.feedback import Feedback
from briefgraph.graph._storage.graphs import SOURCES, VOCABULARY, Graphs, graph_name, pack
from briefgraph.graph._storage.inventory import Inventory
from briefgraph.graph._storage.manifest import Entry, Manifest, Source
from briefgraph.graph._storage.reading import Reader
from briefgraph.graph._storage.truth import Truth
from briefgraph.graph._storage.workers import spread
from briefgraph.ontology._decisions import Assertion, Dismissal, Resolution
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._records import Item, Outline

# Below this many documents, an update is always quick enough.
_FEW = 20


class Refresh:
    def __init__(
        self, truth: Truth, declared: Mapping[Source, Declared], feedback: Feedback
    ) -> None:
        """`declared` spares work that an ingest has just done."""
        self._truth = truth
        self._declared = declared
        self._feedback = feedback
        self._additions = truth.lexicon_additions()
        self._decisions = load_decisions(truth)
        self._manifest = Manifest(truth)
        self._stored = [(source_key(copy.source), copy) for copy in self._manifest.stored()]

    def is_sweeping(self, cache: Cache) -> bool:
        """Whether so much has changed that the bulk loader beats an update."""
        cached = cache.outcomes().keys()
        return len(cached ^ {key for key, _ in self._stored}) > max(_FEW, len(cached) // 2)

    def apply(self, cache: Cache, graphs: Graphs) -> None:
        wanted, cached = self._bases(self._declare(cache)), cache.bases()
        gone = [id_ for id_, basis in cached.items() if wanted.get(id_) != basis]
        topics = {_drop(id_, cache, graphs) for id_ in gone}
        new = {id_: basis for id_, basis in wanted.items() if cached.get(id_) != basis}
        stale = new.keys() | cache.holding(self._name(new.values(), cache, graphs))
        topics |= self._read([wanted[id_] for id_ in sorted(stale)], cache, graphs)
        self._derive(topics, cache, graphs)

    def problems(self, cache: Cache) -> list[str]:
        return list(map(str, Inventory(self._manifest, cache).problems()))

    def _declare(self, cache: Cache) -> dict[str, Declared | Refused]:
        cached, wanted = cache.outcomes(), dict(self._stored)
        for key in cached.keys() - wanted.keys():
            cache.drop_outcome(key)
        unknown = {}
        for key, copy in wanted.items():
            if key in cached:
                continue
            if known := self._declared.get(copy.source):
                cache.put_outcome(key, known)
            else:
                unknown[key] = copy.source, self._truth.required_copy(copy.source.sha256, copy.name)
        outcomes = spread(Declaring(self._additions), list(unknown.values()))
        tracked = self._feedback.track("Checking files", outcomes, len(unknown))
        for key, outcome in zip(unknown, tracked, strict=True):
            cache.put_outcome(key, outcome)
        return cache.outcomes()

    def _bases(self, outcomes: Mapping[str, Declared | Refused]) -> dict[str, Basis]:
        """Copies of one text are one document, which goes by the shortest of their names."""
        alike = defaultdict(list)
        for key, copy in self._stored:
            if isinstance(outcome := outcomes[key], Declared):
                alike[outcome.id].append(copy)
        assertions = _Assertions([d for d in self._decisions if isinstance(d, Assertion)])
        bases = {}
        for id_, copies in alike.items():
            first = min(copies, key=lambda copy: (len(copy.name), copy.name, -copy.arrival))
            asserted = assertions.about([copy.entry for copy in copies])
            source = first.source
            bases[id_] = Basis(
                id_, first.name, first.arrival, source.sha256, source_key(source), asserted
            )
        return bases

    def _name(self, new: Iterable[Basis], cache: Cache, graphs: Graphs) -> set[str]:
        """Returns the keys whose meaning this changed."""
        for basis in new:
            outline = Outline.model_validate_json(cache.outline(basis.source))
            cache.names.add_document(basis.id, outline)
        renaming = cache.names.settle(self._decisions)
        for id_, item in renaming.items.items():
            graphs.put_share(f"item {id_}", project_item(item) if item else set())
        return renaming.keys

    def _read(self, bases: list[Basis], cache: Cache, graphs: Graphs) -> set[str | None]:
        """Returns the topics that this changed."""
        reader = Reader(self._truth, self._additions, cache.names.gazetteer())
        reads = spread(reader, [(basis, cache.outline(basis.source)) for basis in bases])
        tracked = self._feedback.track("Reading", reads, len(bases))
        topics = set()
        for basis, (findings, packed_graph, edges) in zip(bases, tracked, strict=True):
            if cache.put_document(basis, findings):
                graphs.put(graph_name("document", basis.id), packed_graph)
                graphs.put_share(f"document {basis.id}", edges)
                topics.add(findings.topic)
        return topics

    def _derive(self, changed: set[str | None], cache: Cache, graphs: Graphs) -> None:
        # A topic's graph holds no item's name, so only a dismissal has to find its item.
        spellings = (d.item for d in self._decisions if isinstance(d, Dismissal))
        dismissed = cache.names.items_called(spellings)
        topics = sorted(filter(None, changed | self._newly_ruled(dismissed, cache)))
        for topic in self._feedback.track("Deriving", topics, len(topics)):
            found = Corpus(cache.documents(topic), dismissed, self._decisions).topics.get(topic)
            graphs.put(graph_name("topic", topic), pack(project_topic(found) if found else ()))
        graphs.put(SOURCES, pack(project_sources(cache.citations())))
        graphs.put(VOCABULARY, pack(project_vocabulary()))

    def _newly_ruled(self, dismissed: Mapping[str, Item], cache: Cache) -> set[str]:
        """The topics where a dismissal or a resolution came, went, or now means another item."""
        finder = Corpus((), dismissed)
        rulings = []
        for decision in self._decisions:
            if isinstance(decision, Dismissal | Resolution):
                item = finder.find(decision.item) if isinstance(decision, Dismissal) else None
                topic = topic_key(decision.topic or "")
                rulings.append((topic, decision.model_dump_json(), item and item.id))
        earlier = map(tuple, json.loads(cache.memo("rulings") or "[]"))
        cache.put_memo("rulings", json.dumps(rulings))
        # With their places, because the first of two rulings on one matter is the one that shows.
        topics = {ruling[0] for _, ruling in set(enumerate(earlier)) ^ set(enumerate(rulings))}
        return cache.topics() if "" in topics else topics


class _Assertions:
    """Finds a file's assertions without trying each on every file."""

    def __init__(self, assertions: list[Assertion]) -> None:
        self._by_file_name = defaultdict(list)
        for assertion in assertions:
            self._by_file_name[_file_name(assertion.document)].append(assertion)

    def about(self, entries: list[Entry]) -> str:
        found = {
            assertion.model_dump_json()
            for entry in entries
            for path in entry.paths
            for assertion in self._by_file_name.get(_file_name(path), ())
            if entry.answers_to(assertion.document)
        }
        return f"[{','.join(sorted(found))}]"


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]


def _drop(id_: str, cache: Cache, graphs: Graphs) -> str | None:
    """Take a document out of the cache. Returns its topic."""
    cache.names.drop_document(id_)
    graphs.put(graph_name("document", id_), b"")
    graphs.put_share(f"document {id_}", set())
    return cache.drop_document(id_)
