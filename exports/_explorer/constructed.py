"""The result of a CONSTRUCT or DESCRIBE query as a network."""

import datetime as dt
import re
from collections import defaultdict

import pyoxigraph

from briefgraph.exports._network import Edge, Network, Node
from briefgraph.ontology._iris import BASE, PREFIXES, PROPERTIES, VOCABULARY
from briefgraph.ontology._terms import RELATIONS

_EDGE_TYPES = {iri: name for name, iri in PROPERTIES.items()} | {
    f"{VOCABULARY}releaseOf": "release-of"
}
_LABELS = (f"{PREFIXES['skos']}prefLabel", f"{PREFIXES['rdfs']}label")
_TYPE = f"{PREFIXES['rdf']}type"
# All of http://example.org/terms#rivals but its last name.
_NAMESPACE = re.compile(r".*[#/:](?=.)")


def show_only(network: Network, ntriples: bytes) -> None:
    """Cut the network down to these triples. What it knew of a node or an edge stays with it."""
    known_nodes, known_edges = network.nodes, defaultdict(list)
    for edge in network.edges:
        known_edges[edge.source, edge.target, edge.type].append(edge)
    network.nodes = {}
    links = set()

    def node_of(term: object) -> Node:
        id_ = _text(term).removeprefix(BASE)
        unknown = Node(id_, "resource", id_, seen={"": dt.date.min})
        return network.nodes.setdefault(id_, known_nodes.get(id_, unknown))

    for quad in sorted(pyoxigraph.parse(ntriples, pyoxigraph.RdfFormat.N_TRIPLES), key=str):
        node, predicate = node_of(quad.subject), quad.predicate.value
        name = _EDGE_TYPES.get(predicate) or _NAMESPACE.sub("", predicate)
        if isinstance(quad.object, pyoxigraph.Literal) or predicate == _TYPE:
            node.properties.append((name, _text(quad.object)))
            if predicate in _LABELS and node.kind == "resource":
                node.label = _text(quad.object)
        else:
            ends = [node.id, node_of(quad.object).id]
            source, target = sorted(ends) if name in RELATIONS else ends
            links.add((source, target, name))
    network.edges = []
    for link in sorted(links):
        holds = any(edge.until is None for edge in known_edges[link])
        network.edges += known_edges[link] if holds else [Edge(*link)]


def _text(term: object) -> str:
    return term.value if isinstance(term, pyoxigraph.NamedNode | pyoxigraph.Literal) else str(term)
