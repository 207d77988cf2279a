"""The graph for other tools: rdflib, networkx, files, and the explorer's page."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from briefgraph.exports._explorer.explore import to_html
    from briefgraph.exports._export import export, to_networkx, to_rdflib

__all__ = ["export", "to_html", "to_networkx", "to_rdflib"]


def __getattr__(name: str) -> object:
    # A question prints through this package, and must not wait for pyvis.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "_explorer.explore" if name == "to_html" else "_export"
    return getattr(import_module(f"{__name__}.{module}"), name)
