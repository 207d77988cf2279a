"""Records as triples. Each function is pure and gives a set of N-Triples lines.

Every triple lives in one named graph: a document's, a topic's, the items' (`project_item` and
`project_edges` together), the sources' or the vocabulary's.
"""

from importlib.resources import files

import pyoxigraph

from briefgraph.graph._derive.project_document import project_document
from briefgraph.graph._derive.project_items import project_edges, project_item
from briefgraph.graph._derive.project_sources import Citations, citations, project_sources
from briefgraph.graph._derive.project_topic import project_topic

__all__ = [
    "Citations",
    "citations",
    "project_document",
    "project_edges",
    "project_item",
    "project_sources",
    "project_topic",
    "project_vocabulary",
]


def project_vocabulary() -> set[str]:
    turtle = files("briefgraph.ontology").joinpath("vocabulary.ttl").read_bytes()
    return {f"{quad.triple} ." for quad in pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)}
