"""The IRIs of instances. Each is computed from what it names, so no node is blank."""

from functools import lru_cache
from typing import Literal
from urllib.parse import quote, unquote

BASE = "urn:briefgraph:"
VOCABULARY = f"{BASE}vocab#"

PREFIXES = {
    "bg": VOCABULARY,
    "dcterms": "http://purl.org/dc/terms/",
    "doap": "http://usefulinc.com/ns/doap#",
    "fabio": "http://purl.org/spar/fabio/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

# The property that stands for each predicate of a statement.
PROPERTIES = {
    "status": f"{VOCABULARY}status",
    "anchored-in": f"{VOCABULARY}anchoredIn",
    "proposed-for": f"{VOCABULARY}proposedFor",
    "adjacent-to": f"{VOCABULARY}adjacentTo",
    "complements": f"{VOCABULARY}complements",
    "contradicts": f"{VOCABULARY}contradicts",
    "differs-from": f"{VOCABULARY}differsFrom",
}

NodeKind = Literal[
    "item",
    "key",
    "topic",
    "run",
    "section",
    "period",
    "contradiction",
    "document",
    "source",
    "statement",
    "mention",
    "increment",
    "sighting",
    "observation",
    "figure",
    "unread",
]


def iri(kind: NodeKind, *parts: str) -> str:
    """`iri("run", "rag", "2026-11-02")` is `urn:briefgraph:run:rag:2026-11-02`."""
    return f"{BASE}{kind}:{':'.join(map(_encoded, parts))}"


def last_part(node: str) -> str:
    """The last part that `iri` was given: an item's id, or a topic's name."""
    return unquote(node.rpartition(":")[2])


@lru_cache(maxsize=1 << 16)
def _encoded(part: str) -> str:
    return quote(part, safe="/")
