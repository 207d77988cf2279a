"""The process that runs one query. It seldom imports anything of ours, and starts at once.

In: a JSON request. Out: a line that says whether the row limit cut the answer, then the answer.
"""

import json
import os
import sys
import threading
import time
from itertools import islice
from pathlib import Path
from typing import Any

import pyoxigraph

DAMAGED = 3  # its exit status where the index is at fault, and not the query


def open_dataset(request: dict[str, Any]) -> tuple[pyoxigraph.Store, dict[str, Any]]:
    """The store to ask, and the options that choose its graphs."""
    if request["default_graphs"] or request["named_graphs"]:
        return in_named_graphs(request["index"]), {
            "default_graph": list(map(pyoxigraph.NamedNode, request["default_graphs"])),
            "named_graphs": list(map(pyoxigraph.NamedNode, request["named_graphs"])),
        }
    if request["has_from"] or request["has_graph"]:
        union = not request["has_from"]
        return in_named_graphs(request["index"]), {"use_default_graph_as_union": union}
    return pyoxigraph.Store.read_only(request["store"]), {}


def in_named_graphs(index: str) -> pyoxigraph.Store:
    """The store on disk holds only their union, so they are loaded into memory from the cache."""
    from briefgraph.graph._storage.damage import DamageError, noticing_damage
    from briefgraph.graph._storage.database import connect
    from briefgraph.graph._storage.graphs import Graphs

    store = pyoxigraph.Store()
    try:
        with noticing_damage(), connect(Path(index)) as database:
            for name, triples in Graphs(database).all():
                graph = pyoxigraph.NamedNode(name)
                store.bulk_load(triples, pyoxigraph.RdfFormat.N_TRIPLES, to_graph=graph)
    except DamageError:
        sys.exit(DAMAGED)
    return store


def answer(request: dict[str, Any]) -> tuple[bytes, bool]:
    store, options = open_dataset(request)
    found = store.query(request["text"], **options)
    limit = request["limit"]
    if isinstance(found, pyoxigraph.QueryTriples):
        data = pyoxigraph.serialize(islice(found, limit), format=pyoxigraph.RdfFormat.N_TRIPLES)
        return data or b"", next(found, None) is not None
    if isinstance(found, pyoxigraph.QueryBoolean) or limit is None:
        return found.serialize(format=pyoxigraph.QueryResultsFormat.JSON) or b"", False
    # pyoxigraph writes only whole answers. TSV is the format that is simple to write by hand.
    header = "\t".join(map(str, found.variables))
    rows = ("\t".join(str(term or "") for term in row) for row in islice(found, limit))
    table = "".join(f"{line}\n" for line in (header, *rows))
    part = pyoxigraph.parse_query_results(table, pyoxigraph.QueryResultsFormat.TSV)
    data = part.serialize(format=pyoxigraph.QueryResultsFormat.JSON)
    return data or b"", next(found, None) is not None


def end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def main() -> None:
    threading.Thread(target=end_with_parent, args=(os.getppid(),), daemon=True).start()
    try:
        data, truncated = answer(json.load(sys.stdin))
    except (SyntaxError, OSError, RuntimeError, ValueError) as error:
        said = " ".join(str(error).split())[:200]
        sys.exit(DAMAGED if said.startswith("Corruption") else said)
    sys.stdout.buffer.write(json.dumps(truncated).encode() + b"\n" + data)


if __name__ == "__main__":
    main()
