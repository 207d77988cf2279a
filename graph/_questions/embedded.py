"""Queries on the embedded store."""

import json
import sys
from pathlib import Path

import pyoxigraph

from briefgraph.graph._questions.result import Query, Result
from briefgraph.graph._questions.session import Solution
from briefgraph.graph._storage.damage import DamageError
from briefgraph.graph._storage.stamp import STORE
from briefgraph.ontology._errors import BriefgraphError


class QueryTimeoutError(BriefgraphError):
    """A query met its deadline, and was ended."""


def select(store: pyoxigraph.Store, query: str) -> list[Solution]:
    """Run one of our own queries."""
    solutions = store.query(query)
    assert isinstance(solutions, pyoxigraph.QuerySolutions)
    names = [variable.value for variable in solutions.variables]
    return [
        {name: term.value for name, term in zip(names, solution, strict=True) if term is not None}
        for solution in solutions
    ]


def evaluate(index: Path, query: Query, timeout: float | None, limit: int | None) -> Result:
    """Run a user's query in a child process: pyoxigraph has no deadline, and ignores Ctrl-C."""
    import subprocess

    from briefgraph.graph._questions.child import DAMAGED
    from briefgraph.graph._storage.workers import child_environment

    request = {"index": str(index), "store": str(index / STORE), "limit": limit, **vars(query)}
    command = [sys.executable, "-P", str(Path(__file__).with_name("child.py"))]
    try:
        child = subprocess.run(
            command,
            input=json.dumps(request).encode(),
            capture_output=True,
            timeout=timeout,
            env=child_environment(),
        )
    except subprocess.TimeoutExpired:
        raise QueryTimeoutError(
            f"The query was ended at its deadline of {timeout:g} s. Narrow it, or allow more time."
        ) from None
    if child.returncode == DAMAGED:
        raise DamageError("a query met a damaged file")
    if child.returncode:
        said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BriefgraphError(f"The query failed: {said or 'it ran out of memory or was killed'}")
    truncated, _, data = child.stdout.partition(b"\n")
    return Result(query.form, data, json.loads(truncated))
