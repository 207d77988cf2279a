"""How items connect: shortest paths on a graph in which a hub is expensive to cross.

Runs and sources are no nodes, since two items have little in common for sharing one.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any, NamedTuple, TypeAlias

import networkx as nx

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited
from briefgraph.graph._derive.periods import Period
from briefgraph.graph._derive.sections import Section
from briefgraph.graph._evening.lookups import standing
from briefgraph.graph._evening.rows import Neighbour, Step
from briefgraph.ontology._records import Quoted
from briefgraph.ontology._terms import RELATIONS

Node: TypeAlias = str | Section  # an item's id, or a section

_HUB = 8  # links
_MOST_STEPS = 2  # to a neighbour


class _Kind(NamedTuple):
    cost: float
    backwards: str  # how the link reads from its other end


_KINDS: dict[str, _Kind] = {relation: _Kind(1.0, relation) for relation in RELATIONS}
_KINDS |= {
    "release-of": _Kind(1.0, "has-release"),
    "doubted-with": _Kind(1.5, "doubted-with"),
    "anchored-in": _Kind(1.0, "holds"),
    "proposed-for": _Kind(1.25, "awaits"),
}


class _Link(NamedTuple):
    start: Node
    relation: str
    end: Node
    cited: Cited[Quoted]


class Connections:
    def __init__(self, corpus: Corpus) -> None:
        self._items = corpus.items
        self._graph: nx.Graph[Node] = nx.Graph()
        # Of two links between one pair, the one that is added last stands.
        for link in sorted(_links(corpus), key=_strength):
            self._graph.add_edge(link.start, link.end, link=link)

    def path(self, start: str, end: str) -> list[Step]:
        """The most telling way from one item to another. Empty where there is none."""
        self._graph.add_nodes_from((start, end))
        try:
            nodes = nx.dijkstra_path(self._graph, start, end, partial(self._cost, start))
        except nx.NetworkXNoPath:
            return []
        return self._steps(nodes)

    def related(self, item: str) -> list[Neighbour]:
        """The items within two steps, the nearest first. No way leads through a hub item."""

        def cost(near: Node, far: Node, edge: dict[str, Any]) -> float | None:
            barred = near != item and isinstance(near, str) and self._is_hub(near)
            return None if barred else self._cost(item, near, far, edge)

        self._graph.add_node(item)
        nearby = nx.ego_graph(self._graph, item, _MOST_STEPS)
        paths = nx.single_source_dijkstra_path(nearby, item, weight=cost)
        found = [
            Neighbour(other, self._name(other), self._score(nodes), tuple(self._steps(nodes)))
            for other, nodes in paths.items()
            if isinstance(other, str) and 0 < len(nodes) - 1 <= _MOST_STEPS
        ]
        return sorted(found, key=lambda row: (-row.score, row.name.casefold()))

    def _cost(self, origin: Node, near: Node, far: Node, edge: dict[str, Any]) -> float:
        link: _Link = edge["link"]
        return _KINDS[link.relation].cost + (0 if near == origin else self._toll(near))

    def _toll(self, node: Node) -> float:
        """An item tied to everything says nothing, but a large section is still a subject."""
        links = len(self._graph[node])
        return math.log2(links) if isinstance(node, Section) else max(links - 2, 0) / 2

    def _is_hub(self, node: Node) -> bool:
        return len(self._graph[node]) >= _HUB

    def _score(self, nodes: Sequence[Node]) -> float:
        costs = (self._cost(nodes[0], a, b, self._graph[a][b]) for a, b in pairwise(nodes))
        return round(1 / sum(costs), 3)

    def _steps(self, nodes: Sequence[Node]) -> list[Step]:
        steps = []
        for near, far in pairwise(nodes):
            link: _Link = self._graph[near][far]["link"]
            document, said = link.cited
            steps.append(
                Step(
                    document=document.path,
                    line=said.line,
                    quote=said.quote,
                    start=self._name(near),
                    relation=link.relation
                    if near == link.start
                    else _KINDS[link.relation].backwards,
                    end=self._name(far),
                    through_hub=far != nodes[-1] and self._is_hub(far),
                )
            )
        return steps

    def _name(self, node: Node) -> str:
        return node.label if isinstance(node, Section) else self._items[node].name


def _strength(link: _Link) -> tuple[float, bool]:
    return -_KINDS[link.relation].cost, link.relation != "adjacent-to"


def _links(corpus: Corpus) -> Iterator[_Link]:
    for document in corpus.documents:
        for mention in document.reading.mentions:
            if system := corpus.items[mention.item].release_of:
                yield _Link(mention.item, "release-of", system, Cited(document, mention))
        for sighting in document.reading.sightings:
            for one, other in combinations(sighting.concerns, 2):
                yield _Link(one, "doubted-with", other, Cited(document, sighting))
        for said in document.reading.statements:
            if said.predicate in RELATIONS:
                yield _Link(said.subject, said.predicate, said.object, Cited(document, said))
    for topic in corpus.topics.values():
        yield from _placements(topic)


def _placements(topic: Topic) -> Iterator[_Link]:
    """Where each item stands or is proposed today, in the newest words that say so."""
    today = {period.item: period for period in standing(topic) if period.state != "dismissed"}
    for document in (d for d in topic.documents if d.is_run or d.is_snapshot):
        for said in document.own_statements:
            if sections := _sections(today.get(said.subject), said.predicate):
                section = topic.sections.of(document, said)
                if section in sections:
                    yield _Link(said.subject, said.predicate, section, Cited(document, said))


def _sections(period: Period | None, predicate: str) -> tuple[Section, ...]:
    if period is None:
        return ()
    return {"anchored-in": period.anchored_in, "proposed-for": period.proposed_for}.get(
        predicate, ()
    )
