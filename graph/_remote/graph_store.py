"""One workspace's part of a server, over the Graph Store Protocol."""

import datetime as dt
import json
from collections.abc import Iterable
from typing import Any

import pyoxigraph

from briefgraph.graph._remote.client import TRIPLES, Client
from briefgraph.graph._remote.layout import LEDGER, TERMS, UNFINISHED, graph_iri
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._literals import term

HINT = (
    "Give its Graph Store URL, which ends in /store on Oxigraph"
    " and in /sparql-graph-crud-auth on Virtuoso."
)
_N_TRIPLES = {"Content-Type": "application/n-triples"}
_ACCEPT = {"Accept": TRIPLES}


class GraphStore:
    """Every request names a graph below the workspace's own prefix.

    A list is kept as JSON in one literal, since Virtuoso cuts a long graph without a word.
    """

    def __init__(self, client: Client, workspace: str) -> None:
        self._client = client
        self._workspace = workspace

    def digests(self) -> dict[str, str]:
        """By graph, as of the last publish that finished."""
        return next(iter(self._read(LEDGER, "graphs")), {})

    def in_doubt(self) -> set[str]:
        """The graphs that an interrupted publish may have touched."""
        return {graph for graphs in self._read(UNFINISHED, "touches") for graph in graphs}

    def doubt(self, graphs: Iterable[str]) -> None:
        # POST adds. A PUT could lose the list of an earlier attempt, as not all servers' is atomic.
        touches = self._triple("touches", json.dumps(sorted({*graphs, LEDGER})))
        self._client.send("POST", self._graph(UNFINISHED), content=touches, headers=_N_TRIPLES)

    def put(self, graph: str, triples: bytes) -> None:
        self._client.send("PUT", self._graph(graph), content=triples, headers=_N_TRIPLES)

    def delete(self, graph: str) -> None:
        self._client.send("DELETE", self._graph(graph), may_lack=True)

    def finish(self, digests: dict[str, str]) -> None:
        self.doubt(digests)  # Should the ledger be lost half-way, no graph is forgotten.
        if digests:
            ledger = self._triple("graphs", json.dumps(digests))
            self.put(LEDGER, ledger + self._triple("published", str(dt.datetime.now(dt.UTC))))
        else:
            self.delete(LEDGER)
        if self.digests() != digests:
            raise BriefgraphError(f"{self._client.place} did not keep what it was sent. {HINT}")
        self.delete(UNFINISHED)

    def _read(self, graph: str, property_: str) -> list[Any]:
        reply = self._client.send("GET", self._graph(graph), may_lack=True, headers=_ACCEPT)
        if reply.status == 404:
            return []
        try:
            quads = pyoxigraph.parse(reply.body, pyoxigraph.RdfFormat.TURTLE)
            values = (quad.object for quad in quads if quad.predicate.value == TERMS + property_)
            return [json.loads(v.value) for v in values if isinstance(v, pyoxigraph.Literal)]
        except (SyntaxError, ValueError):
            raise self._client.unreadable(reply) from None

    def _graph(self, graph: str) -> dict[str, str]:
        return {"graph": graph_iri(self._workspace, graph)}

    def _triple(self, property_: str, text: str) -> bytes:
        ledger = graph_iri(self._workspace, LEDGER)
        return f"<{ledger}> <{TERMS}{property_}> {term(text)} .\n".encode()
