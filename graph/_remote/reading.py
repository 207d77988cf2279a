"""One whole state of a server that several workspaces publish to."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from briefgraph.graph._questions.shipped import query_text
from briefgraph.graph._remote.answers import HINT, Answers, Dataset
from briefgraph.graph._remote.client import Client, connect
from briefgraph.graph._remote.layout import graph_iri, workspace_of
from briefgraph.graph._storage.feedback import Notify
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._iris import last_part

_PAUSES = (0.5, 1.0, 2.0)  # for a publish that is under way
_UNIONS: tuple[Dataset, ...] = ({}, {"union-default-graph": ""})  # the second is Oxigraph's


class _State(NamedTuple):
    published: dict[str, str]  # by workspace, the time
    unfinished: set[str]
    publishers: dict[str, set[str]]  # by topic


@contextmanager
def reading(
    url: str, notify: Notify, timeout: float | None = None, *, names_graphs: bool = False
) -> Iterator[Answers]:
    """Raises, at the start or at the end, unless every answer is of one finished state."""
    with connect(url, HINT, timeout) as client:
        state = _finished_state(client)
        for topic, workspaces in sorted(state.publishers.items()):
            if len(workspaces) > 1:
                notify(
                    f"The workspaces {' and '.join(sorted(workspaces))} each publish the topic"
                    f" {topic}, so answers mix them. `briefgraph publish --withdraw` removes one."
                )
        try:
            yield Answers(client, {} if names_graphs else _union(client, state))
        except (LookupError, ValueError):  # Rows of two states need not fit together.
            _require_same(client, state)
            raise
        _require_same(client, state)


def _state(client: Client) -> _State:
    state = _State({}, set(), defaultdict(set))
    for row in Answers(client, {}).select(query_text("remote/publications")):
        if workspace := workspace_of(row["graph"]):
            if "published" in row:
                state.published[workspace] = row["published"]
            elif "topic" in row:
                state.publishers[last_part(row["topic"])].add(workspace)
            else:
                state.unfinished.add(workspace)
    return state


def _finished_state(client: Client) -> _State:
    pauses = iter(_PAUSES)
    while (state := _state(client)).unfinished:
        if (pause := next(pauses, None)) is None:
            raise BriefgraphError(
                f"The workspace {min(state.unfinished)} has not finished publishing to"
                f" {client.place}, so answers could be wrong. Wait, or publish it again."
            )
        time.sleep(pause)
    return state


def _require_same(client: Client, state: _State) -> None:
    if _state(client) != state:
        raise BriefgraphError(f"A publish changed {client.place} while it answered. Ask again.")


def _union(client: Client, state: _State) -> Dataset:
    """What makes the published graphs the default graph. The protocol leaves that to servers."""
    # A server that nobody published to may be `briefgraph serve`, or hold an export.
    sign = "ledger" if state.published else "class"
    for dataset in _UNIONS:
        if any(
            sign in row for row in Answers(client, dataset).select(query_text("remote/visible"))
        ):
            return dataset
    graphs = [
        graph_iri(workspace, graph)
        for row in Answers(client, {}).select(query_text("remote/graphs"))
        if (workspace := workspace_of(row["graph"]))
        for graph in json.loads(row["graphs"])
    ]
    if not graphs:
        raise BriefgraphError(f"{client.place} holds no briefs. Run `briefgraph publish` first.")
    return {"default-graph-uri": graphs, "named-graph-uri": graphs}
