"""The workspace as rdflib's and networkx's graphs, and as files. Each loads only what it uses."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from briefgraph.exports import _rdf
from briefgraph.exports._files import write_atomically
from briefgraph.ontology._errors import BriefgraphError

if TYPE_CHECKING:
    import networkx
    import rdflib

    from briefgraph.graph import Workspace

ExportFormat = Literal["turtle", "trig", "nquads", "jsonld", "graphml", "csv", "bibtex"]
EXTENSIONS: dict[str, ExportFormat] = {
    ".ttl": "turtle",
    ".trig": "trig",
    ".nq": "nquads",
    ".jsonld": "jsonld",
    ".graphml": "graphml",
    ".csv": "csv",
    ".bib": "bibtex",
}
_RDF = {"turtle": _rdf.turtle, "trig": _rdf.trig, "nquads": _rdf.nquads, "jsonld": _rdf.jsonld}


def to_rdflib(workspace: Workspace, *, items_only: bool = False) -> rdflib.Graph:
    """The union of the named graphs, with the vocabulary, and with our prefixes bound.

    `items_only` keeps the items, sections and topics with their edges, and drops the evidence.
    """
    import rdflib

    turtle = "".join(serialize(workspace, "turtle", items_only=items_only))
    return rdflib.Graph().parse(data=turtle, format="turtle")


def to_networkx(workspace: Workspace, *, items_only: bool = False) -> networkx.MultiDiGraph[str]:
    """Today's items, sections, contradictions, runs and sources, and the edges between them.

    A node is its IRI without `urn:briefgraph:`, such as `item:2505.11329`, and has a `label` and a
    `kind`. An edge's key and `predicate` are its type, and `evidence` lists its quotes. A symmetric
    relation runs both ways. `items_only` keeps the items and sections, and drops the quotes.
    """
    from briefgraph.exports._network_builder import build_network
    from briefgraph.exports._property_graph import property_graph

    return property_graph(build_network(workspace._corpus()), items_only=items_only)


def export(
    workspace: Workspace,
    file: str | PathLike[str],
    *,
    format: ExportFormat | None = None,
    items_only: bool = False,
    topic: str | None = None,
    section: str | None = None,
) -> list[Path]:
    """Write the graph to `file`, whole or not at all, and return the files written.

    The format follows the extension, unless it is given. CSV makes two files: `graph.csv` becomes
    `graph.nodes.csv` and `graph.edges.csv`. `topic` and `section` choose the entries of BibTeX.
    """
    file = Path(file)
    format = format or _format_of(file)
    if format != "csv":
        pieces = serialize(workspace, format, items_only=items_only, topic=topic, section=section)
        write_atomically(file, pieces)
        return [file]

    from briefgraph.exports._property_graph import edge_csv, node_csv

    _refuse_choice(topic, section)
    graph = to_networkx(workspace, items_only=items_only)
    nodes, edges = (file.parent / f"{file.stem}.{part}.csv" for part in ("nodes", "edges"))
    write_atomically(nodes, [node_csv(graph)])
    write_atomically(edges, [edge_csv(graph)])
    return [nodes, edges]


def serialize(
    workspace: Workspace,
    format: ExportFormat,
    *,
    items_only: bool = False,
    topic: str | None = None,
    section: str | None = None,
) -> Iterator[str]:
    """The text of a one-file export, in pieces. Bad input raises before the first."""
    if format == "bibtex":
        from briefgraph.exports._bibtex import bibtex

        with workspace._asking() as session:
            topic = session.topic(topic)
            return bibtex(workspace._corpus(topic), topic, section)
    _refuse_choice(topic, section)
    if format == "graphml":
        from briefgraph.exports._property_graph import graphml

        return graphml(to_networkx(workspace, items_only=items_only))
    if format not in _RDF:
        known = ", ".join(EXTENSIONS.values())
        raise BriefgraphError(f"No format is called {format!r}. Try one of: {known}.")
    graphs = (_rdf.NamedGraph.parse(graph.name, graph.triples) for graph in workspace._graphs())
    if items_only:
        graphs = (graph.without_evidence() for graph in graphs)
    graphs = (graph for graph in graphs if graph.triples)
    # A missing workspace shows at the first graph, and nothing may be printed before that.
    return _RDF[format](chain([next(graphs)], graphs))


def _format_of(file: Path) -> ExportFormat:
    if found := EXTENSIONS.get(file.suffix.lower()):
        return found
    raise BriefgraphError(
        f"The name {file} gives no format. End it in {', '.join(EXTENSIONS)}, or give --format."
    )


def _refuse_choice(topic: str | None, section: str | None) -> None:
    if topic is not None or section is not None:
        raise BriefgraphError("Only BibTeX takes a topic or a section. Leave them out.")
