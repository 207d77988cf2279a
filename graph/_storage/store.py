"""Writes the pyoxigraph store. It is closed again when each function returns."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pyoxigraph

from briefgraph.graph._storage.graphs import Change, Graph

CorruptionError = RuntimeError  # what pyoxigraph raises for a damaged store

# The bulk loader holds a whole batch in memory.
_BATCH_BYTES = 64 << 20


def load(folder: Path, graphs: Iterable[Graph]) -> None:
    store = pyoxigraph.Store(folder)
    batch = bytearray()
    for graph in graphs:
        batch += graph.triples.replace(" .\n", f" <{graph.name}> .\n").encode()
        if len(batch) > _BATCH_BYTES:
            store.bulk_load(bytes(batch), pyoxigraph.RdfFormat.N_QUADS)
            batch.clear()
    store.bulk_load(bytes(batch), pyoxigraph.RdfFormat.N_QUADS)
    store.flush()


def patch(folder: Path, changes: Iterable[Change]) -> None:
    """One transaction. Applying it twice is harmless."""
    blocks = defaultdict(list)
    for graph, triple, present in changes:
        blocks[present, graph].append(triple)
    if not blocks:
        return
    update = ";\n".join(
        f"{'INSERT' if present else 'DELETE'} DATA {{ GRAPH <{graph}> {{ {' '.join(triples)} }} }}"
        for (present, graph), triples in blocks.items()
    )
    store = pyoxigraph.Store(folder)
    store.update(update)
    for node in (pyoxigraph.NamedNode(graph) for present, graph in blocks if not present):
        if not any(store.quads_for_pattern(None, None, None, node)):
            store.remove_graph(node)
    store.flush()
    for log in folder.glob("LOG.old.*"):  # each opening for writing leaves one
        log.unlink()


def checksum(folder: Path) -> int | None:
    """The same for the same quads. None for a store that cannot be read."""
    try:
        quads = pyoxigraph.Store.read_only(str(folder))
        return sum(int.from_bytes(hashlib.sha256(str(quad).encode()).digest()) for quad in quads)
    except (OSError, CorruptionError):
        return None
