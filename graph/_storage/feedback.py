"""How long work tells its caller what is going on."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from briefgraph.ontology._printable import printable

Step = TypeVar("Step")
Notify: TypeAlias = Callable[[str], None]
Progress: TypeAlias = Callable[[str, int, int], None]  # the stage, steps done, steps in all


def log_warning(message: str) -> None:
    import logging

    logging.getLogger("briefgraph").warning("%s", printable(message))


class Feedback(NamedTuple):
    notify: Notify
    progress: Progress | None = None

    def track(self, stage: str, steps: Iterable[Step], total: int) -> Iterator[Step]:
        if self.progress and total:
            self.progress(stage, 0, total)
        for done, step in enumerate(steps, 1):
            yield step
            if self.progress:
                self.progress(stage, done, total)
