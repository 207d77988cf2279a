"""Sources. A path that a brief cites is the node of the ingested file, where there is one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.project_document import increment_node
from briefgraph.graph._derive.triples import Triples, bg, document_node, node
from briefgraph.loaders._decoding import TEXT_SUFFIXES
from briefgraph.ontology._literals import Node


class Citations(NamedTuple):
    """A document's part in the graph of sources. It survives a round trip through JSON."""

    document: str  # its IRI
    path: str
    moment: str
    cited: Sequence[Sequence[str]]  # pairs: the IRI of what cites, and a location as written


def citations(document: Document) -> Citations:
    reading, citing = document.reading, document_node(document)
    cited = [(citing, source.location) for source in reading.sources]
    for increment in reading.increments:
        cited += ((increment_node(document, increment), source) for source in increment.sources)
    return Citations(citing, document.path, document.moment, cited)


def project_sources(documents: Iterable[Citations]) -> set[str]:
    """The `bg:cites` edges of all documents, and a node for each source that is not ingested."""
    documents = list(documents)
    ingested = {document.document for document in documents}
    sources = locate_sources(documents)
    graph = Triples()
    for source, location in sources.values():
        if source not in ingested:
            graph.add(source, a=bg("Source"), location=location)
    for document in documents:
        for citing, location in document.cited:
            graph.add(Node(citing), cites=sources[location][0])
    return graph.lines


def locate_sources(documents: Sequence[Citations]) -> dict[str, tuple[Node, str]]:
    """By each location as written, the source's node and its fullest path."""
    # Of a living document's snapshots, the newest stands for the file.
    oldest_first = sorted(documents, key=lambda document: (document.moment, document.document))
    ingested = {document.path: Node(document.document) for document in oldest_first}
    files = PathIndex(ingested)
    locations = {location for document in documents for _, location in document.cited}
    paths = {location: files.find(location) for location in locations}
    sources = {location: (ingested[path], path) for location, path in paths.items() if path}
    absent = PathIndex(locations - sources.keys())
    for location in locations - sources.keys():
        fullest = absent.fullest(location)
        sources[location] = node("source", fullest), fullest
    return sources


class PathIndex:
    """Finds a file by the end of its path: briefs cite from the root, or by the name alone."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[tuple[tuple[str, ...], str]]] = defaultdict(list)
        for path in paths:
            parts = _parts(path)
            self._by_name[parts[0]].append((parts, path))

    def find(self, location: str) -> str | None:
        """The one path that `location` can mean."""
        wanted = _parts(location)
        agreeing = [
            (min(len(parts), len(wanted)) + (parts == wanted), path)
            for parts, path in self._by_name.get(wanted[0], ())
            if parts[: len(wanted)] == wanted[: len(parts)]
        ]
        best = [path for score, path in agreeing if score == max(agreeing)[0]]
        return best[0] if len(best) == 1 else None

    def fullest(self, location: str) -> str:
        """The longest spelling of an indexed location, unless it is the end of different paths."""
        wanted = _parts(location)
        longer = [entry for entry in self._by_name[wanted[0]] if entry[0][: len(wanted)] == wanted]
        longest, path = max(longer, key=lambda entry: (len(entry[0]), len(entry[1]), entry[1]))
        return path if all(parts == longest[: len(parts)] for parts, _ in longer) else location


def _parts(location: str) -> tuple[str, ...]:
    """A path from its file's name up. A URL is one part."""
    if "://" in location:
        return (location.rstrip("/"),)
    *folders, name = location.replace("\\", "/").rstrip("/").split("/")
    stem = name.rpartition(".")[0] if name.endswith(TEXT_SUFFIXES) else name
    return (stem, *(folder for folder in reversed(folders) if folder not in ("", ".", "..", "~")))
