"""The process that runs one query. It imports nothing of ours, so that it starts at once.

In: a JSON request. Out: a line that says whether the row limit cut the answer, then the answer.
"""

import json
import os
import sys
import threading
import time
from itertools import islice
from typing import Any

import pyoxigraph


def dataset(request: dict[str, Any]) -> dict[str, Any]:
    if not (request["default_graphs"] or request["named_graphs"]):
        return {"use_default_graph_as_union": not request["names_graphs"]}
    return {
        "default_graph": list(map(pyoxigraph.NamedNode, request["default_graphs"])),
        "named_graphs": list(map(pyoxigraph.NamedNode, request["named_graphs"])),
    }


def answer(request: dict[str, Any]) -> tuple[bytes, bool]:
    store = pyoxigraph.Store.read_only(request["store"])
    found = store.query(request["text"], **dataset(request))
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
        sys.exit(" ".join(str(error).split())[:200])
    sys.stdout.buffer.write(json.dumps(truncated).encode() + b"\n" + data)


if __name__ == "__main__":
    main()
