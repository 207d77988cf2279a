"""Where a workspace's graphs lie on a server, and the two graphs that keep its books."""

from briefgraph.ontology._iris import BASE

TERMS = f"{BASE}publish#"
# Its one `graphs` triple gives each graph's digest, and its `published` triple the time.
LEDGER = "ledger"
# It exists only while a publish is under way or interrupted, and names the graphs in doubt.
UNFINISHED = "unfinished"

_PREFIX = f"{BASE}workspace:"


def graph_iri(workspace: str, graph: str) -> str:
    return f"{_PREFIX}{workspace}:{graph}"


def workspace_of(graph: str) -> str | None:
    """None for a graph that `publish` did not write."""
    return graph.removeprefix(_PREFIX).partition(":")[0] if graph.startswith(_PREFIX) else None
