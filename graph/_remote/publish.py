"""Makes a server's copy equal to the workspace, in steps that may stop anywhere."""

import os
import re
import secrets
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from briefgraph.graph._remote.client import connect
from briefgraph.graph._remote.graph_store import HINT, GraphStore
from briefgraph.graph._remote.layout import LEDGER
from briefgraph.graph._remote.publishing import Published
from briefgraph.graph._storage.files import write_whole
from briefgraph.graph._storage.graphs import Graph, graph_name
from briefgraph.graph._storage.index import Index
from briefgraph.graph._storage.lock import locked
from briefgraph.ontology._errors import BriefgraphError

# "gpu-box.2". With no colon in a name, no workspace's prefix starts another's.
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
_DIGEST_LENGTH = 32


def publish(
    index: Index, graphs: Iterable[Graph], url: str, name: str | None, afresh: bool
) -> Published:
    index.truth.require()
    with connect(url, HINT) as client, _one_at_a_time(index):
        name = _own_name(index, name)
        return _mirror(index, GraphStore(client, name), name, graphs, afresh)


def withdraw(index: Index, url: str, name: str | None) -> Published:
    """With a name it needs no workspace, as that of a lost machine may be gone."""
    name = name or _kept_name(index)
    if name is None:
        raise BriefgraphError("This workspace was never published. Give the name to withdraw.")
    with connect(url, HINT) as client, _one_at_a_time(index):
        return _mirror(index, GraphStore(client, _checked(name)), name, (), afresh=False)


def _mirror(
    index: Index, store: GraphStore, name: str, graphs: Iterable[Graph], afresh: bool
) -> Published:
    held, in_doubt = store.digests(), store.in_doubt()
    trusted = {} if afresh else {graph: held[graph] for graph in held.keys() - in_doubt}
    digests, changed = _compare(graphs, trusted)
    stale = sorted((held.keys() | in_doubt) - digests.keys() - {LEDGER})
    if touched := [*changed, *stale] or list(in_doubt):
        store.doubt(touched)
        try:
            for graph in index.feedback.track("Publishing", changed, len(changed)):
                store.put(graph, zlib.decompress(changed[graph]))
            for graph in index.feedback.track("Removing", stale, len(stale)):
                store.delete(graph)
            store.finish(digests)
        except BriefgraphError as error:
            command = "publish" if digests else "withdraw"
            raise BriefgraphError(f"{error} Nothing is lost: {command} again to finish.") from error
    return Published(name, len(changed), len(stale), len(digests) - len(changed))


def _compare(
    graphs: Iterable[Graph], trusted: dict[str, str]
) -> tuple[dict[str, str], dict[str, bytes]]:
    """Every digest, and the packed triples to send. A slow server thus keeps no ingest waiting."""
    digests, changed = {}, {}
    for graph in graphs:
        if graph.triples:
            name = graph.name.removeprefix(graph_name())
            digests[name] = graph.digest[:_DIGEST_LENGTH]
            if digests[name] != trusted.get(name):
                changed[name] = zlib.compress(graph.triples.encode(), zlib.Z_BEST_SPEED)
    return digests, changed


@contextmanager
def _one_at_a_time(index: Index) -> Iterator[None]:
    """Two publishes of different states must not interleave. This is not the workspace's lock."""
    folder = index.truth.folder / "lock.publish"
    with suppress(OSError):  # A workspace that is absent or read-only has but one state.
        folder.mkdir(exist_ok=True)
    with locked(folder, exclusive=True, notify=index.feedback.notify):
        yield


def _own_name(index: Index, given: str | None) -> str:
    kept = _kept_name(index)
    name = _checked(given or kept or secrets.token_hex(4))
    if kept is None and (given is None or os.access(index.truth.folder, os.W_OK)):
        with index.writing():
            write_whole(_name_file(index), f"{name}\n".encode())
    return name


def _kept_name(index: Index) -> str | None:
    file = _name_file(index)
    return file.read_text("utf-8", errors="replace").strip() if file.exists() else None


def _name_file(index: Index) -> Path:
    return index.truth.folder / "name"


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise BriefgraphError(
            f"{name!r} cannot name a workspace. Use up to 64 of A-Z, a-z, 0-9, '.', '_' and '-'."
        )
    return name
