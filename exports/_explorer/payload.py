"""A network as the JSON that the page's `graph.js` reads.

Each quote and each document is written once and referred to by its number, and empty fields are
left out: a thousand briefs must still make a page that opens.
"""

import datetime as dt
from typing import Any

from briefgraph.exports._network import Edge, Entry, Network, Node, Quote, Standing
from briefgraph.graph._derive.document import Document

Json = dict[str, Any]


class Payload:
    def __init__(self, network: Network) -> None:
        self._quotes: dict[Quote, int] = {}
        self._documents: dict[Document, int] = {}
        self.nodes = [self._node(node) for node in network.nodes.values()]
        self.edges = [self._edge(edge) for edge in network.edges]
        quotes = [(self._document(document), line, text) for document, line, text in self._quotes]
        self.about: Json = {
            "days": list(map(_day, network.days)),
            "runs": {topic: list(map(_day, days)) for topic, days in network.runs.items()},
            "living": {topic: list(map(_day, days)) for topic, days in network.living.items()},
            "quotes": quotes,
            "documents": [(each.path, _day(each.date), each.topic) for each in self._documents],
        }

    def _node(self, node: Node) -> Json:
        return _filled(
            id=node.id,
            kind=node.kind,
            label=node.label or node.id,
            seen={topic: _day(day) for topic, day in node.seen.items()},
            periods=list(map(self._period, node.standings)),
            history=list(map(self._entry, node.history)),
            properties=node.properties,
            **node.other_names(),
        )

    def _period(self, standing: Standing) -> Json:
        overruling = standing.overruled_by
        return _filled(
            topic=standing.topic,
            status=standing.status,
            since=_day(standing.since),
            until=_day(standing.until),
            flagged=_day(standing.flagged),
            mentioned=list(map(_day, standing.mentioned)),
            evidence=list(map(self._entry, standing.evidence)),
            overruledBy=(overruling.path, _day(overruling.date)) if overruling else None,
        )

    def _edge(self, edge: Edge) -> Json:
        return {"from": edge.source, "to": edge.target} | _filled(
            type=edge.type,
            topic=edge.topic,
            since=_day(edge.since),
            until=_day(edge.until),
            evidence=list(map(self._quote, edge.evidence)),
        )

    def _entry(self, entry: Entry) -> tuple[str, str, int]:
        return entry.says, entry.detail, self._quote(entry.quote)

    def _quote(self, quote: Quote) -> int:
        return self._quotes.setdefault(quote, len(self._quotes))

    def _document(self, document: Document) -> int:
        return self._documents.setdefault(document, len(self._documents))


def _filled(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _day(day: dt.date | None) -> str:
    return day.isoformat() if day and day != dt.date.min else ""
