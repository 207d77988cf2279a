"""The vocabulary, keys and records that every other layer shares."""

from typing import TYPE_CHECKING

from briefgraph.ontology._errors import BriefgraphError

if TYPE_CHECKING:
    from briefgraph.ontology._namespace import BG

__all__ = ["BG", "BriefgraphError"]


def __getattr__(name: str) -> object:
    if name != "BG":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from briefgraph.ontology._namespace import BG  # rdflib is slow to import

    return BG
