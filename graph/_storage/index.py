"""Keeps the index in step with the truth, under the lock. Cheap to import."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from briefgraph.graph._storage.damage import DamageError, noticing_damage
from briefgraph.graph._storage.feedback import Feedback
from briefgraph.graph._storage.lock import locked
from briefgraph.graph._storage.stamp import STAMP, inputs_of, is_current, read_stamp
from briefgraph.graph._storage.truth import Truth
from briefgraph.ontology._errors import BriefgraphError

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

    from briefgraph.graph._storage.declaring import Declared
    from briefgraph.graph._storage.manifest import Source


class _Held(threading.local):
    """What this thread holds, so that one answer can be made of several reads."""

    writing = False
    reading: Path | None = None


class Index:
    def __init__(self, truth: Truth, feedback: Feedback) -> None:
        self.truth = truth
        self.feedback = feedback
        self._held = _Held()
        self._spare: TemporaryDirectory[str] | None = None
        self._told: set[str] = set()

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """The folder of an index that is up to date, and stays so inside the block."""
        if self._held.reading:
            yield self._held.reading
            return
        with self._current_and_locked() as folder:
            self._tell_problems(folder)
            self._held.reading = folder
            try:
                with noticing_damage():
                    yield folder
            except DamageError as error:
                with suppress(OSError):
                    (folder / STAMP).unlink()
                raise BriefgraphError(
                    f"The index in {folder} cannot be read ({error}). "
                    "Run the command again, which rebuilds it."
                ) from error
            finally:
                self._held.reading = None

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[None]:
        try:
            if create:
                self.truth.make_folder()
            else:
                self.truth.require()
            with self._exclusively():
                self.truth.initialise()
                yield
        except OSError as error:
            raise self._unwritable(error) from error

    def sync(
        self, declared: Mapping[Source, Declared] | None = None, *, afresh: bool = False
    ) -> Path:
        """Under the exclusive lock. Where the workspace takes no writes, a spare index serves."""
        if not afresh and (folder := self.current()):
            return folder
        from briefgraph.graph._storage.sync import sync

        try:
            return sync(self.truth, self.truth.folder, declared or {}, self.feedback, afresh)
        except OSError as error:
            unwritable = self._unwritable(error)
        try:
            folder = sync(self.truth, self._spare_folder(), declared or {}, self.feedback, afresh)
        except OSError as error:
            raise unwritable from error
        self.feedback.notify(f"{unwritable} A temporary index serves meanwhile.")
        return folder

    def rebuild(self) -> None:
        """In the workspace itself, or not at all."""
        from briefgraph.graph._storage.sync import sync

        with self.writing():
            sync(self.truth, self.truth.folder, {}, self.feedback, afresh=True)

    def current(self) -> Path | None:
        inputs = inputs_of(self.truth)
        homes = [self.truth.folder, *([Path(self._spare.name)] if self._spare else [])]
        folders = (home / "index" for home in homes)
        return next((folder for folder in folders if is_current(read_stamp(folder), inputs)), None)

    @contextmanager
    def _current_and_locked(self) -> Iterator[Path]:
        if self._held.writing:
            yield self.sync()
            return
        self.truth.require()
        with locked(self.truth.folder, exclusive=False, notify=self.feedback.notify):
            if folder := self.current():
                yield folder
                return
        with self._exclusively():
            yield self.sync()

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        with locked(self.truth.folder, exclusive=True, notify=self.feedback.notify):
            self._held.writing = True
            try:
                yield
            finally:
                self._held.writing = False

    def _tell_problems(self, folder: Path) -> None:
        stamp = read_stamp(folder)
        for problem in stamp.problems if stamp else ():
            if problem not in self._told:
                self._told.add(problem)
                self.feedback.notify(f"Answers leave out {problem}")

    def _spare_folder(self) -> Path:
        from tempfile import TemporaryDirectory

        self._spare = self._spare or TemporaryDirectory(prefix="briefgraph-")
        return Path(self._spare.name)

    def _unwritable(self, error: OSError) -> BriefgraphError:
        return BriefgraphError(
            f"Cannot write in {self.truth.folder} ({error.strerror or error}). "
            "Check the free space and the permissions."
        )
