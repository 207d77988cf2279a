"""Chooses the part of the graph that a page holds."""

from __future__ import annotations

import datetime as dt
from typing import TYPE_CHECKING

from briefgraph.exports._explorer.constructed import show_only
from briefgraph.exports._explorer.page import render_page
from briefgraph.exports._network import EVIDENCE_KINDS, node_id
from briefgraph.exports._network_builder import build_network
from briefgraph.ontology._errors import BriefgraphError

if TYPE_CHECKING:
    from briefgraph.graph import Workspace


def to_html(
    workspace: Workspace,
    *,
    topic: str | None = None,
    as_of: dt.date | None = None,
    focus: str | None = None,
    depth: int = 2,
    query: str | None = None,
    endpoint: str | None = None,
) -> str:
    """The explorer, as one HTML page that needs no network.

    The page holds only `topic`, the evidence up to `as_of`, the triples that the CONSTRUCT or
    DESCRIBE `query` gives, and what lies within `depth` edges of the item `focus`. `endpoint`, such
    as `/sparql`, is the path of a SPARQL endpoint on the page's own server: it adds a query box.
    """
    result = None if query is None else workspace.sparql(query)
    if result and not result.is_graph:
        raise BriefgraphError(
            f"A {result.form.upper()} query gives no graph to draw. Use CONSTRUCT or DESCRIBE."
        )
    with workspace._asking() as session:
        topic = session.topic(topic)
        centre = None if focus is None else node_id("item", session.item(focus))
        network = build_network(workspace._corpus(), topic, as_of)
    about: dict[str, object] = {"endpoint": endpoint, "asOf": as_of and as_of.isoformat()}
    if result:
        show_only(network, result.data)
        about |= {"scope": ["queried"], "layers": [*sorted(EVIDENCE_KINDS), "isolated"]}
    if centre:
        if centre not in network.nodes:
            raise BriefgraphError(
                f"{focus!r} is not in this part of the graph. Widen --topic, --as-of or --query."
            )
        network.keep(network.around(centre, depth))
        about |= {"scope": ["around", network.nodes[centre].label, depth], "centre": centre}
    return render_page(network, about)
