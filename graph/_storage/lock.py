"""One writer or many readers. The system frees the lock of a process that dies."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from briefgraph.ontology._errors import BriefgraphError

LOCK_FILES = ("lock", "lock.queue")
_LIMIT_VARIABLE = "BRIEFGRAPH_LOCK_TIMEOUT"
_DEFAULT_LIMIT = 600.0
_SILENT_SECONDS = 1.0
_POLL_SECONDS = 0.01


@contextmanager
def locked(folder: Path, *, exclusive: bool, notify: Callable[[str], None]) -> Iterator[None]:
    """Everyone passes through the queue, so a writer that waits in it holds back new readers."""
    wait = _Wait(folder, notify)
    lock, queue = (folder / name for name in LOCK_FILES)
    with ExitStack() as held:
        with _flock(queue, fcntl.LOCK_EX, wait):
            held.enter_context(_flock(lock, fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH, wait))
        yield


class _Wait:
    """One wait, announced once and given up at the limit."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder = folder
        self._notify = notify
        self._limit = _limit()
        self._start = time.monotonic()
        self._announced = False

    def pause(self) -> None:
        waited = time.monotonic() - self._start
        if waited >= self._limit:
            raise BriefgraphError(
                f"{self._folder} is still in use after {self._limit:g} s. "
                f"Try again, or raise {_LIMIT_VARIABLE}."
            )
        if waited >= _SILENT_SECONDS and not self._announced:
            self._notify(f"Waiting up to {self._limit:g} s for another user of {self._folder}.")
            self._announced = True
        time.sleep(_POLL_SECONDS)


def _limit() -> float:
    try:
        return float(os.environ.get(_LIMIT_VARIABLE) or _DEFAULT_LIMIT)
    except ValueError:
        raise BriefgraphError(f"{_LIMIT_VARIABLE} is no number. Give it in seconds.") from None


@contextmanager
def _flock(file: Path, mode: int, wait: _Wait) -> Iterator[None]:
    descriptor = _open(file)
    if descriptor is None:
        yield
        return
    try:
        while not _try_flock(descriptor, mode):
            wait.pause()
        yield
    finally:
        os.close(descriptor)


def _open(file: Path) -> int | None:
    """None in a read-only copy that nobody has ever locked, where there is no writer to fear."""
    try:
        return os.open(file, os.O_RDWR | os.O_CREAT, 0o666)
    except OSError:
        if file.exists():
            return os.open(file, os.O_RDONLY)
        if os.access(file.parent, os.W_OK):
            raise
        return None


def _try_flock(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
