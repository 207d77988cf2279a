"""A progress bar on standard error, for work that takes long enough to need one."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 0.5


class ProgressBar:
    """A `progress` callback. It shows one stage at a time, and only at a terminal."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._began = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if done in (0, total):
            self.close()
            self._began = time.monotonic()
        elif self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done)
        elif time.monotonic() - self._began > _PATIENCE_SECONDS and sys.stderr.isatty():
            self._open(stage, done, total)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _open(self, stage: str, done: int, total: int) -> None:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        self._bar = Progress(*columns, console=Console(stderr=True), transient=True)
        self._bar.add_task(stage, total=total, completed=done)
        self._bar.start()
