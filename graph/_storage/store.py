"""Writes the pyoxigraph store. It is closed again when each function returns.

The store holds the union of the named graphs as its default graph. pyoxigraph indexes that three
ways, and a named graph six ways with longer keys, which takes over twice the disk and the time.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import pyoxigraph

from briefgraph.graph._storage.graphs import Change, Graph

# The bulk loader holds a whole batch in memory, and Ctrl-C waits for its end.
_BATCH_BYTES = 16 << 20


def load(folder: Path, graphs: Iterable[Graph]) -> None:
    store = pyoxigraph.Store(folder)
    batch = bytearray()
    for graph in graphs:
        batch += graph.triples.encode()
        if len(batch) > _BATCH_BYTES:
            store.bulk_load(bytes(batch), pyoxigraph.RdfFormat.N_TRIPLES)
            batch.clear()
    store.bulk_load(bytes(batch), pyoxigraph.RdfFormat.N_TRIPLES)
    store.optimize()  # or the next update would merge the batches, while its user waits
    store.flush()


def patch(folder: Path, changes: Iterable[Change]) -> None:
    """One transaction. Applying it twice is harmless."""
    gone: list[str] = []
    new: list[str] = []
    for triple, present in changes:
        (new if present else gone).append(triple)
    if not (gone or new):
        return
    store = pyoxigraph.Store(folder)
    store.update(f"DELETE DATA {{ {' '.join(gone)} }}; INSERT DATA {{ {' '.join(new)} }}")
    store.flush()
    for log in folder.glob("LOG.old.*"):  # each opening for writing leaves one
        log.unlink()


def checksum(folder: Path) -> int:
    """The same for the same triples."""
    quads = pyoxigraph.Store.read_only(str(folder))
    return sum(int.from_bytes(hashlib.sha256(str(quad).encode()).digest()) for quad in quads)
