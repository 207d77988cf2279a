"""A user's own query, and its answer."""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import pyoxigraph

from briefgraph.ontology._iris import PREFIXES

Form: TypeAlias = Literal["select", "ask", "construct", "describe"]
Cell: TypeAlias = str | int | float | bool | None


@dataclass(frozen=True)
class Query:
    """A checked query, with those of our prefixes that it uses and does not declare."""

    text: str
    form: Form
    has_from: bool  # a FROM clause, which chooses its dataset
    has_graph: bool  # a GRAPH clause
    warnings: tuple[str, ...] = ()
    # The dataset that a request of the SPARQL Protocol chooses. It overrides FROM.
    default_graphs: tuple[str, ...] = ()
    named_graphs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Result:
    """`data` is SPARQL results JSON, or N-Triples for CONSTRUCT and DESCRIBE.

    `truncated` says that the row limit was met, and that more rows exist. `warnings` name the
    `bg:` terms of the query that the vocabulary lacks, which can only match nothing.
    """

    form: Form
    data: bytes
    truncated: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def is_graph(self) -> bool:
        return self.form in ("construct", "describe")

    @cached_property
    def rows(self) -> list[dict[str, Cell]]:
        """A key for each variable; `ask` for ASK; `subject`, `predicate`, `object` for a graph."""
        if self.is_graph:
            quads = pyoxigraph.parse(self.data, pyoxigraph.RdfFormat.N_TRIPLES)
            parts = ("subject", "predicate", "object")
            return [{part: getattr(quad, part).value for part in parts} for quad in quads]
        answer = json.loads(self.data)
        if self.form == "ask":
            return [{"ask": answer["boolean"]}]
        variables = answer["head"]["vars"]
        solutions = answer["results"]["bindings"]
        return [{name: _cell(solution.get(name)) for name in variables} for solution in solutions]

    def serialize(self, media_type: str) -> bytes:
        """A graph in an RDF format such as `text/turtle`; rows in one such as `text/csv`."""
        if self.is_graph:
            quads = pyoxigraph.parse(self.data, pyoxigraph.RdfFormat.N_TRIPLES)
            rdf_format = pyoxigraph.RdfFormat.from_media_type(media_type)
            return pyoxigraph.serialize(quads, format=rdf_format, prefixes=PREFIXES) or b""
        answer = pyoxigraph.parse_query_results(self.data, pyoxigraph.QueryResultsFormat.JSON)
        rows_format = pyoxigraph.QueryResultsFormat.from_media_type(media_type)
        return answer.serialize(format=rows_format) or b""


def _cell(term: dict[str, Any] | None) -> Cell:
    if term is None:
        return None
    value = str(term["value"])
    datatype = term.get("datatype", "").removeprefix(PREFIXES["xsd"])
    try:
        if datatype in ("integer", "int", "long"):
            return int(value)
        if datatype in ("decimal", "double", "float") and math.isfinite(float(value)):
            return float(value)
    except ValueError:  # RDF allows a literal that its datatype does not
        return value
    return value in ("true", "1") if datatype == "boolean" else value
