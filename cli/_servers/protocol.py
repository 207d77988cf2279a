"""The query operation of the SPARQL 1.1 Protocol: reading a request, and choosing a format."""

import re
from dataclasses import replace
from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.requests import Request

from briefgraph.graph._questions import Query
from briefgraph.graph._questions.guard import check
from briefgraph.ontology._errors import BriefgraphError

Parameters = dict[str, list[str]]

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_LARGEST_BODY = 100_000  # bytes
# In our order of preference.
_ROW_TYPES = (
    "application/sparql-results+json",
    "application/sparql-results+xml",
    "text/csv",
    "text/tab-separated-values",
    "application/json",
)
_GRAPH_TYPES = (
    "text/turtle",
    "application/n-triples",
    "application/rdf+xml",
    "application/ld+json",
)
# "; q=0.9"
_WEIGHT = re.compile(r";\s*q=(\d*\.?\d+)")


async def read_parameters(request: Request) -> Parameters:
    """From the URL, and from either kind of POST."""
    try:
        pairs = _decoded(request.scope["query_string"])
        if request.method != "POST":
            return pairs
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type not in (_FORM, _DIRECT):
            raise HTTPException(415, f"This endpoint only reads. POST {_FORM} or {_DIRECT}.")
        body = await _body(request)
        posted = _decoded(body) if media_type == _FORM else {"query": [body.decode()]}
    except UnicodeDecodeError:
        raise HTTPException(400, "The request is not UTF-8. Send it as UTF-8.") from None
    return {name: pairs.get(name, []) + posted.get(name, []) for name in pairs | posted}


def checked_query(parameters: Parameters) -> Query:
    if "update" in parameters:
        raise HTTPException(400, "Updates are refused: this endpoint only reads. Send a `query`.")
    if len(texts := parameters.get("query", [])) != 1:
        raise HTTPException(
            400, f"The request has {len(texts)} `query` parameters. Give exactly one."
        )
    try:
        query = check(texts[0])
    except BriefgraphError as error:
        raise HTTPException(400, str(error)) from None
    return replace(
        query,
        default_graphs=tuple(filter(None, parameters.get("default-graph-uri", ()))),
        named_graphs=tuple(filter(None, parameters.get("named-graph-uri", ()))),
    )


def negotiate(query: Query, accept: str) -> str:
    """The media type that the client likes best."""
    offers = _ROW_TYPES if query.form in ("select", "ask") else _GRAPH_TYPES
    weights = {}
    for entry in (accept.strip().lower() or "*/*").split(","):
        stated = _WEIGHT.search(entry)
        weights[entry.partition(";")[0].strip()] = float(stated[1]) if stated else 1.0

    def weight(offer: str) -> float:
        most_specific_first = (offer, f"{offer.partition('/')[0]}/*", "*/*")
        return next((weights[name] for name in most_specific_first if name in weights), 0)

    if weight(best := max(offers, key=weight)) == 0:
        raise HTTPException(
            406,
            f"The request accepts no format of this answer. Accept one of: {', '.join(offers)}.",
        )
    return best


def _decoded(encoded: bytes) -> Parameters:
    return parse_qs(encoded.decode(), keep_blank_values=True, errors="strict")


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_BODY:
            raise HTTPException(413, f"The request is over {_LARGEST_BODY:,} bytes. Split it up.")
    return body
