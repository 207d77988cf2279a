"""The questions, asked of a server. Cheap to import."""

from collections.abc import Iterator
from contextlib import contextmanager

from briefgraph.graph._questions import Query, Questions, Result, Select
from briefgraph.graph._storage.feedback import Notify, log_warning
from briefgraph.ontology._extras import require_extra


class Endpoint(Questions):
    """A SPARQL server that workspaces have published to, by its query `url`.

    It answers as a `Workspace` does. A reply that the server cut is paged, or else raises, as does
    one during a publish. Credentials come from the environment, as for `Workspace.publish`.
    `notify(message)` gets warnings; by default they go to the logger `briefgraph`.
    """

    def __init__(self, url: str, *, notify: Notify | None = None) -> None:
        require_extra("remote", "httpx")
        self._url = url
        self._notify = notify or log_warning
        self._told: set[str] = set()

    @contextmanager
    def _session(self) -> Iterator[Select]:
        from briefgraph.graph._remote.reading import reading

        with reading(self._url, self._tell_once) as answers:
            yield answers.select

    def _evaluate(self, query: Query, timeout: float | None, limit: int | None) -> Result:
        from briefgraph.graph._remote.reading import reading

        with reading(self._url, self._tell_once, timeout, names_graphs=query.has_from) as answers:
            return answers.evaluate(query, limit)

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notify(message)
