"""Whole answers over the SPARQL Protocol, from servers that cut long ones and still say 200."""

import json
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import pyoxigraph

from briefgraph.graph._questions import Query, Result, Solution
from briefgraph.graph._remote.client import TRIPLES, Client, Reply
from briefgraph.ontology._errors import BriefgraphError

HINT = "Give its query URL, which ends in /query on Oxigraph and in /sparql on Virtuoso."

# Parameters of the protocol that choose the graphs to query.
Dataset: TypeAlias = Mapping[str, str | list[str]]
Binding: TypeAlias = dict[str, dict[str, str]]

_ROWS = "application/sparql-results+json"
# All before SELECT: "# Why?\nPREFIX bg: <urn:briefgraph:vocab#>\n".
_PROLOGUE = re.compile(r"(?:\s|#[^\n]*+|PREFIX\b|BASE\b|<[^>]*>|[^\s:#<]*+:)*+", re.IGNORECASE)
# "order by ?name"
_ORDERED = re.compile(r"\bORDER\s+BY\b", re.IGNORECASE)
_LEAST_CAP = 100  # A shorter reply is whole, unless a header says otherwise.


class _Table(NamedTuple):
    variables: list[str]
    rows: list[Binding]
    says_cut: bool


class Answers:
    def __init__(self, client: Client, dataset: Dataset) -> None:
        self._client = client
        self._dataset = dataset
        self._known_to_pass = _LEAST_CAP

    def select(self, query: str) -> list[Solution]:
        rows = self._whole(query, None).rows
        return [{name: term["value"] for name, term in row.items()} for row in rows]

    def evaluate(self, query: Query, limit: int | None) -> Result:
        if query.form == "ask":
            return Result("ask", _json(head={}, boolean=self._ask(query.text)))
        if query.form != "select":
            return self._graph(query, limit)
        variables, rows, _ = self._whole(query.text, limit)
        data = _json(head={"vars": variables}, results={"bindings": rows[:limit]})
        return Result("select", data, limit is not None and len(rows) > limit)

    def _ask(self, query: str) -> bool:
        reply = self._send(query, _ROWS)
        try:
            answer = json.loads(reply.body)
            # Virtuoso 7 gives one row for yes, and none for no.
            return bool(answer["boolean"] if "boolean" in answer else answer["results"]["bindings"])
        except (ValueError, LookupError, TypeError):
            raise self._client.unreadable(reply) from None

    def _graph(self, query: Query, limit: int | None) -> Result:
        reply = self._send(query.text, TRIPLES)
        try:
            quads = list(pyoxigraph.parse(reply.body, pyoxigraph.RdfFormat.TURTLE))
        except SyntaxError:
            raise self._client.unreadable(reply) from None
        truncated = limit is not None and len(quads) > limit
        if not truncated and self._meets_cap(len(quads)):
            raise BriefgraphError(
                f"{self._client.place} cut the graph at {len(quads):,} triples, and a graph cannot"
                " be paged. Use SELECT, narrow the query, or raise the server's row limit."
            )
        data = pyoxigraph.serialize(islice(quads, limit), format=pyoxigraph.RdfFormat.N_TRIPLES)
        return Result(query.form, data or b"", truncated)

    def _whole(self, query: str, limit: int | None) -> _Table:
        """Every row, or at least one more than `limit`."""
        table = self._table(query)
        size = len(table.rows)
        enough = limit is not None and size > limit
        if enough or not size or not (table.says_cut or self._meets_cap(size)):
            return table
        return _Table(table.variables, self._paged(query, table.variables, size), says_cut=False)

    def _paged(self, query: str, variables: list[str], size: int) -> list[Binding]:
        prologue, select = _split(query)
        if not _ORDERED.search(select):
            order = " ".join(f"?{name}" for name in variables)
            select = f"SELECT * {{ {{ {select}\n}} }} ORDER BY {order}"
        # The order stands in a subquery, as Virtuoso refuses a large OFFSET beside ORDER BY.
        every = f"* {{ {{ {select}\n}} }}"
        rows: list[Binding] = []
        while True:
            page = self._table(f"{prologue}\nSELECT {every} LIMIT {size} OFFSET {len(rows)}").rows
            rows += page
            if len(page) < size:
                break
        # Were the order not stable, a row would come twice and another never.
        distinct = len({json.dumps(row, sort_keys=True) for row in rows})
        if distinct < len(rows):
            counting = f"{prologue}\nSELECT (COUNT(*) AS ?rows) {{ {{ SELECT DISTINCT {every} }} }}"
            if distinct != int(self._table(counting).rows[0]["rows"]["value"]):
                raise BriefgraphError(
                    f"{self._client.place} cuts answers at {size:,} rows, and its pages overlap."
                    " Order the query by every variable, or raise the server's row limit."
                )
        return rows

    def _meets_cap(self, size: int) -> bool:
        """Whether the server gives no more rows than this, as a query that needs no data shows."""
        if size < self._known_to_pass:
            return False
        digits = (f"VALUES ?d{place} {{ 0 1 2 3 4 5 6 7 8 9 }}" for place in range(len(str(size))))
        passed = len(self._table(f"SELECT ?d0 {{ {' '.join(digits)} }} LIMIT {size + 1}").rows)
        self._known_to_pass = max(self._known_to_pass, passed)
        return passed <= size

    def _table(self, query: str) -> _Table:
        reply = self._send(query, _ROWS)
        try:
            answer = json.loads(reply.body)
            rows = list(map(_standard, answer["results"]["bindings"]))
            return _Table(answer["head"]["vars"], rows, "x-sparql-maxrows" in reply.headers)
        except (ValueError, LookupError, TypeError):
            raise self._client.unreadable(reply) from None

    def _send(self, query: str, accept: str) -> Reply:
        form = {"query": query, **self._dataset}
        reply = self._client.send("POST", {}, data=form, headers={"Accept": accept})
        if reply.headers.get("x-sql-state") == "S1TAT":  # Virtuoso's "anytime" answer
            raise BriefgraphError(
                f"{self._client.place} met its time limit, and gave only part of the answer."
                " Narrow the query, or raise that limit."
            )
        return reply


def _split(query: str) -> tuple[str, str]:
    prologue = _PROLOGUE.match(query)
    assert prologue  # It may be empty.
    return prologue[0], query[prologue.end() :]


def _standard(row: Binding) -> Binding:
    for term in row.values():
        if term["type"] == "typed-literal":  # from a draft of the format
            term["type"] = "literal"
    return row


def _json(**fields: Any) -> bytes:
    return json.dumps(fields).encode()
