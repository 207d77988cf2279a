"""The library's front door. Methods import what they need, so that a question starts quickly."""

from __future__ import annotations

import datetime as dt
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyoxigraph

from briefgraph.graph._evening.evening import Evening
from briefgraph.graph._evening.suggesting import Suggesting
from briefgraph.graph._questions import Query, Result, Select, embedded
from briefgraph.graph._questions.rows import Mention
from briefgraph.graph._remote import Publishing
from briefgraph.graph._storage.deciding import Deciding
from briefgraph.graph._storage.feedback import Feedback, Notify, Progress, log_warning
from briefgraph.graph._storage.index import Index
from briefgraph.graph._storage.reports import Check, IngestReport, StoredDocument
from briefgraph.graph._storage.stamp import STORE
from briefgraph.graph._storage.truth import Truth
from briefgraph.ontology._terms import DocumentKind

if TYPE_CHECKING:
    from briefgraph.graph._derive.corpus import Corpus
    from briefgraph.graph._derive.document import Document
    from briefgraph.graph._storage.graphs import Graph
    from briefgraph.graph._storage.views import Views
    from briefgraph.loaders._lexicon import Lexicon


class Workspace(Evening, Suggesting, Publishing, Deciding):
    """A folder that holds copies of the ingested documents, and the graph made from them.

    The first `ingest` creates it. Nothing stays open between calls, so threads and processes may
    share it, and each answer comes from one whole state.

    `notify(message)` gets warnings and waits for the lock; by default they go to the logger
    `briefgraph`. `progress(stage, done, total)` is called during long work.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] = ".briefgraph",
        *,
        notify: Notify | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.path = Path(path).expanduser().absolute()
        self._index = Index(Truth(self.path), Feedback(notify or log_warning, progress))

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def ingest(
        self,
        *paths: str | os.PathLike[str],
        kind: DocumentKind | None = None,
        topic: str | None = None,
        date: dt.date | None = None,
        prune: bool = False,
    ) -> IngestReport:
        """Read files, and the .md, .markdown and .txt files below folders.

        `kind`, `topic` and `date` override detection, and are remembered for each file. `prune`
        removes the documents that have vanished from these places. A bad file raises nothing: it
        is told to `notify` and listed in the report's `failures`.
        """
        from briefgraph.graph._storage.candidates import Options
        from briefgraph.graph._storage.ingest import ingest

        return ingest(self._index, list(map(Path, paths)), Options(kind, topic, date), prune)

    def documents(
        self, *, topic: str | None = None, as_of: dt.date | None = None
    ) -> list[StoredDocument]:
        """What is in, by name: one row for each file, and for each snapshot of a living one."""
        with self._views() as views, self._asking() as session:
            topic = session.topic(topic)
            return [
                row
                for row in views.inventory().rows()
                if topic in (None, row.topic) and not (as_of and row.date and row.date > as_of)
            ]

    def remove(self, *documents: str | os.PathLike[str], snapshot: int | None = None) -> list[str]:
        """Take documents out, or only one `snapshot` of each. The user's files stay as they are.

        Give a document's name, its file, or the end of its path. Returns the names.
        """
        from briefgraph.graph._storage.ingest import remove

        return remove(self._index, [os.fspath(name) for name in documents], snapshot)

    def rebuild(self) -> None:
        """Make the index again from the stored copies. The original files are not needed."""
        self._index.rebuild()

    def doctor(self) -> list[Check]:
        """Check the copies, the index and the decisions, and repair what can be repaired."""
        from briefgraph.graph._storage.doctor import examine

        with self._index.writing():
            return examine(self._index)

    def _corpus(self, topic: str | None = None, extra: Iterable[tuple[str, str]] = ()) -> Corpus:
        """The documents whose own topic is `topic`, or all; with every item and decision.

        `extra` holds (path, text) pairs, read as if ingested, in place of what is stored for them.
        """
        with self._views() as views:
            if topic is not None:
                with self._asking() as session:
                    topic = session.topic(topic)
            drafts = list(extra)
            return views.corpus_with(topic, drafts) if drafts else views.corpus(topic)

    def _text(self, document: Document) -> str:
        with self._views() as views:
            return views.text(document.id)

    def _in_passing(self, spelling: str) -> list[Mention]:
        from briefgraph.graph._storage.passing import in_passing

        with self._index.reading() as folder:
            return in_passing(self._index.truth, folder, spelling)

    def _lexicon(self) -> Lexicon:
        from briefgraph.graph._storage.declaring import lexicon_of

        return lexicon_of(self._index.truth.lexicon_additions())

    def _graphs(self) -> Iterator[Graph]:
        """Every named graph. The lock is held until the last is taken."""
        with self._views() as views:
            yield from views.graphs()

    @contextmanager
    def _store(self) -> Iterator[pyoxigraph.Store]:
        """Read-only. All reads of this thread inside the block see the same state."""
        with self._index.reading() as folder:
            yield pyoxigraph.Store.read_only(str(folder / STORE))

    @contextmanager
    def _views(self) -> Iterator[Views]:
        from briefgraph.graph._storage.views import Views

        with self._index.reading() as folder:
            yield Views(self._index.truth, folder)

    @contextmanager
    def _session(self) -> Iterator[Select]:
        with self._store() as store:
            yield partial(embedded.select, store)

    def _evaluate(self, query: Query, timeout: float | None, limit: int | None) -> Result:
        with self._index.reading() as folder:
            return embedded.evaluate(folder, query, timeout, limit)
