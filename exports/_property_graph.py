"""Today's network as a property graph: networkx, GraphML, and CSV for Neo4j."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

import networkx as nx

from briefgraph.exports._network import EVIDENCE_KINDS, Network, Node
from briefgraph.exports._tables import cell, render
from briefgraph.ontology._iris import BASE
from briefgraph.ontology._terms import RELATIONS

_NODE_COLUMNS = ("label", "kind", "title", "arxiv", "doi", "url", "aliases", "status", "topics")
# XML cannot hold U+FFFE or U+FFFF even when escaped. `cell` replaces the control characters.
_NOT_XML = re.compile("[\ufffe\uffff]")


def property_graph(network: Network, *, items_only: bool) -> nx.MultiDiGraph[str]:
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for id_, node in sorted(network.nodes.items()):
        if not (items_only and node.kind in EVIDENCE_KINDS):
            graph.add_node(id_, **_attributes(node))
    for edge in sorted(network.edges, key=lambda edge: (edge.source, edge.target, edge.type)):
        ends = (edge.source, edge.target)
        if edge.until or not all(map(graph.has_node, ends)):
            continue
        evidence = [{"document": d.path, "line": n, "quote": text} for d, n, text in edge.evidence]
        for source, target in (ends, ends[::-1]) if edge.type in RELATIONS else (ends,):
            graph.add_edge(source, target, key=edge.type, predicate=edge.type)
            if not items_only:
                graph[source][target][edge.type].setdefault("evidence", []).extend(evidence)
    return graph


def graphml(graph: nx.MultiDiGraph[str]) -> Iterator[str]:
    flat: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    flat.add_nodes_from((id_, _texts(data)) for id_, data in graph.nodes(data=True))
    # A key becomes the edge's id, which GraphML wants unique in the whole file.
    for number, (source, target, data) in enumerate(graph.edges(data=True)):
        flat.add_edge(source, target, key=f"e{number}", label=data["predicate"], **_texts(data))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    for line in nx.generate_graphml(flat):
        yield f"{line}\n"


def node_csv(graph: nx.MultiDiGraph[str]) -> str:
    rows = [
        [id_, data["kind"].capitalize(), *map(_texts(data).get, _NODE_COLUMNS)]
        for id_, data in graph.nodes(data=True)
    ]
    return _csv(["id:ID", ":LABEL", *_NODE_COLUMNS], rows)


def edge_csv(graph: nx.MultiDiGraph[str]) -> str:
    rows = [
        [source, target, data["predicate"].upper().replace("-", "_"), _texts(data).get("evidence")]
        for source, target, data in graph.edges(data=True)
    ]
    return _csv([":START_ID", ":END_ID", ":TYPE", "evidence"], rows)


def _attributes(node: Node) -> dict[str, Any]:
    attributes = {
        "label": node.label,
        "kind": node.kind,
        "iri": BASE + node.id,
        **node.other_names(),
        "status": {each.topic: each.status for each in node.standings if each.until is None},
        "topics": tuple(sorted(filter(None, node.seen))),
    }
    return {name: value for name, value in attributes.items() if value}


def _texts(attributes: Mapping[str, Any]) -> dict[str, str]:
    """GraphML and CSV hold no lists: a status reads `rag: waiting`, and ` | ` parts the values."""

    def text(value: object) -> str:
        if isinstance(value, dict):
            value = [f"{topic}: {status}" for topic, status in value.items()]
        parts = value if isinstance(value, list | tuple) else [value]
        return _NOT_XML.sub("\ufffd", " | ".join(map(cell, parts)))

    return {name: text(value) for name, value in attributes.items() if value}


def _csv(columns: list[str], rows: list[list[Any]]) -> str:
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    return render(records, "csv") or ",".join(columns) + "\n"
