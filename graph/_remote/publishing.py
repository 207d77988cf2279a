"""Publishing, as the library offers it. Cheap to import."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from briefgraph.graph._storage.index import Index
from briefgraph.ontology._extras import require_extra

if TYPE_CHECKING:
    from briefgraph.graph._storage.graphs import Graph


@dataclass(frozen=True)
class Published:
    """How many named graphs were sent, removed and left alone under the workspace's `name`."""

    name: str
    sent: int
    removed: int
    unchanged: int


class Publishing(ABC):
    _index: Index

    @abstractmethod
    def _graphs(self) -> Iterator[Graph]: ...

    def publish(self, url: str, *, name: str | None = None, afresh: bool = False) -> Published:
        """Bring a SPARQL server up to date through its Graph Store `url`.

        Only changed graphs are sent, or all with `afresh`, and only below this workspace's `name`.
        The first publish keeps its name, or a random one, for the later ones. Credentials come
        from BRIEFGRAPH_REMOTE_USER and BRIEFGRAPH_REMOTE_PASSWORD, or BRIEFGRAPH_REMOTE_TOKEN.
        """
        require_extra("remote", "httpx")
        from briefgraph.graph._remote.publish import publish

        return publish(self._index, self._graphs(), url, name, afresh)

    def withdraw(self, url: str, *, name: str | None = None) -> Published:
        """Remove from a server all that this workspace, or the one called `name`, published."""
        require_extra("remote", "httpx")
        from briefgraph.graph._remote.publish import withdraw

        return withdraw(self._index, url, name)
