"""The graph as nodes and edges through time: what the explorer draws and networkx holds.

An id is the node's IRI without `urn:briefgraph:`. A topic of "" is every topic, and a day of
`date.min` is every day.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from briefgraph.graph._derive.document import Document
from briefgraph.ontology._iris import BASE, NodeKind, iri
from briefgraph.ontology._records import Item

# The kinds of node that say where a claim came from, not what it is.
EVIDENCE_KINDS = frozenset({"contradiction", "run", "source"})


def node_id(kind: NodeKind, *parts: str) -> str:
    return iri(kind, *parts).removeprefix(BASE)


class Quote(NamedTuple):
    document: Document
    line: int
    text: str


class Entry(NamedTuple):
    """A line of a node's history: `says` is a status, an edge type, or such as `figure`."""

    says: str
    detail: str
    quote: Quote


@dataclass(frozen=True, slots=True)
class Standing:
    """A status period of an item, or the time for which a contradiction is open or resolved."""

    topic: str
    status: str
    since: dt.date
    until: dt.date | None = None
    flagged: dt.date | None = None
    mentioned: tuple[dt.date, ...] = ()
    evidence: tuple[Entry, ...] = ()
    overruled_by: Document | None = None


@dataclass(slots=True)
class Node:
    id: str
    kind: str
    label: str
    item: Item | None = None
    seen: dict[str, dt.date] = field(default_factory=dict)  # its first day in each topic
    standings: list[Standing] = field(default_factory=list)
    history: list[Entry] = field(default_factory=list)
    properties: list[tuple[str, str]] = field(default_factory=list)

    def other_names(self) -> dict[str, Any]:
        """What an item is known by beside its label."""
        fields = {"title", "arxiv", "doi", "url", "aliases"}
        return self.item.model_dump(include=fields) if self.item else {}


@dataclass(slots=True)
class Edge:
    """A symmetric relation is one edge. It holds from `since` up to, not including, `until`."""

    source: str
    target: str
    type: str
    topic: str = ""
    since: dt.date = dt.date.min
    until: dt.date | None = None
    evidence: list[Quote] = field(default_factory=list)


@dataclass
class Network:
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    runs: dict[str, list[dt.date]] = field(default_factory=dict)  # by topic
    living: dict[str, list[dt.date]] = field(default_factory=dict)  # its snapshots, by topic
    days: list[dt.date] = field(default_factory=list)  # on which an answer can change

    def keep(self, ids: Collection[str]) -> None:
        """Drop every other node, with its edges."""
        self.nodes = {id_: node for id_, node in self.nodes.items() if id_ in ids}
        self.edges = [edge for edge in self.edges if edge.source in ids and edge.target in ids]

    def around(self, centre: str, depth: int) -> set[str]:
        """What lies within `depth` edges on the last day, with its sections and evidence."""
        neighbours = defaultdict(set)
        for edge in self.edges:
            if edge.until is None:
                neighbours[edge.source].add(edge.target)
                neighbours[edge.target].add(edge.source)
        # A run is next to nearly everything, so no path leads through one.
        evidence = {node.id for node in self.nodes.values() if node.kind in EVIDENCE_KINDS}
        context = evidence | {node.id for node in self.nodes.values() if node.kind == "section"}
        reached, frontier = {centre}, {centre}
        for _ in range(min(depth, len(self.nodes))):
            frontier = {far for near in frontier for far in neighbours[near]} - evidence - reached
            reached |= frontier
        return reached | {far for near in reached for far in neighbours[near] & context}
