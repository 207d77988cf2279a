"""What the cache holds, for those who need more than SPARQL. The caller holds the lock."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._identity import NameTable
from briefgraph.graph._storage.cache import Basis, Cache
from briefgraph.graph._storage.database import connect
from briefgraph.graph._storage.decisions import load_decisions
from briefgraph.graph._storage.declaring import document_id, lexicon_of, outline_of
from briefgraph.graph._storage.graphs import Graph, Graphs
from briefgraph.graph._storage.inventory import Inventory
from briefgraph.graph._storage.manifest import Manifest, Source
from briefgraph.graph._storage.namings import count_namings, name_table, naming_date, parse_naming
from briefgraph.graph._storage.reading import Reader
from briefgraph.graph._storage.truth import Truth
from briefgraph.loaders._decoding import decode
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._decisions import Decision
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._records import Outline


class Views:
    def __init__(self, truth: Truth, index: Path) -> None:
        self._truth = truth
        self._index = index

    def graphs(self) -> Iterator[Graph]:
        with connect(self._index) as database:
            yield from Graphs(database).all()

    def text(self, document_id: str) -> str:
        with self._cache() as cache:
            basis = cache.basis(document_id)
        if basis is None:
            raise BriefgraphError("A document was replaced meanwhile. Run the command again.")
        return self._text(basis)

    def corpus(self, topic: str | None) -> Corpus:
        """The documents of one topic, or all."""
        with self._cache() as cache:
            return Corpus(cache.documents(topic), cache.names.items(), load_decisions(self._truth))

    def corpus_with(self, topic: str | None, extra: Iterable[tuple[str, str]]) -> Corpus:
        """As it would be if these (path, text) pairs were ingested. Nothing is written."""
        additions, decisions = self._truth.lexicon_additions(), load_decisions(self._truth)
        with self._cache() as cache:
            bases = cache.bases()
            drafts, replaced = self._drafts(extra, bases, lexicon_of(additions))
            namings = cache.names.namings(without=replaced)
            for _, outline, _ in drafts:
                date = naming_date(outline.header.date)
                namings += (parse_naming(n, date, c) for n, c in count_namings(outline).items())
            table = name_table(namings, decisions)
            stale = cache.holding(cache.names.keys_changed_by(table))
            kept = [d for d in cache.documents(topic) if d.id not in replaced]
        drafts += ((bases[d.id], d.outline, self._text(bases[d.id])) for d in kept if d.id in stale)
        reader = Reader(self._truth, additions, Gazetteer(table.keys, table.capitalised))
        documents = [document for document in kept if document.id not in stale]
        for draft in drafts:
            document, problem = reader.document(*draft)
            if problem:
                raise BriefgraphError(f"{document.path}: {problem}")
            documents.append(document)
        return Corpus(documents, table.items, decisions)

    def name_table(self, decisions: Sequence[Decision]) -> NameTable:
        with self._cache() as cache:
            return name_table(cache.names.namings(), decisions)

    def inventory(self) -> Inventory:
        with self._cache() as cache:
            return Inventory(Manifest(self._truth), cache)

    @contextmanager
    def _cache(self) -> Iterator[Cache]:
        with connect(self._index) as database:
            yield Cache(database)

    def _text(self, basis: Basis) -> str:
        return decode(self._truth.required_copy(basis.sha256, basis.path))

    def _drafts(
        self, extra: Iterable[tuple[str, str]], bases: dict[str, Basis], lexicon: Lexicon
    ) -> tuple[list[tuple[Basis, Outline, str]], set[str]]:
        """The unsaved documents, and the ids of the stored ones whose place they take."""
        manifest = Manifest(self._truth)
        names = manifest.names()
        drafts, replaced = {}, set()
        for path, text in extra:
            entry = manifest.at(path)
            source = entry.source(entry.copies[-1]) if entry else Source("", path)
            try:
                outline = outline_of(text, source, lexicon)
            except BriefgraphError as error:
                raise BriefgraphError(f"{path}: {error}") from error
            id_ = document_id(text, outline.header)
            versions = [b for b in bases.values() if entry and b.path == names[entry.origin]]
            if outline.header.kind != "living":
                replaced |= {basis.id for basis in versions}
            replaced.add(id_)
            earlier = bases.get(id_) or next(iter(versions), None)
            arrival = len(entry.copies) if entry else 0
            basis = Basis(id_, path, arrival, "", "", earlier.assertions if earlier else "[]")
            drafts[id_] = basis, outline, text
        return list(drafts.values()), replaced
