"""Spreads work over the cores.

`multiprocessing` would either fork a process that has threads, or import the user's script again
and so demand a `__main__` guard. These workers are plain child processes that run this module.
They end when their input closes, so none outlives a parent that was killed.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from briefgraph.ontology._errors import BriefgraphError

Job = TypeVar("Job")
Result = TypeVar("Result")

# Starting a worker costs about as much as this many briefs.
JOBS_PER_WORKER = 24
_MOST_WORKERS = 8
# Reading makes many small objects, which the collector would search again and again.
RARE_COLLECTIONS = 200_000


def spread(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """`map(work, jobs)`. `work` is pickled once for each worker, so it can carry shared state."""
    count = min(_cores(), _MOST_WORKERS, len(jobs) // JOBS_PER_WORKER)
    if count < 2 or not sys.executable:
        yield from map(work, jobs)
        return
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def run(job: Job) -> Any:
        worker = idle.get()
        try:
            return worker.run(job)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        threads = ThreadPoolExecutor(count)
        stack.callback(threads.shutdown, cancel_futures=True)
        for _ in range(count):
            idle.put(_Worker(stack.enter_context(_process()), work))
        yield from threads.map(run, jobs)


def child_environment() -> dict[str, str]:
    """One in which a child finds our modules, however this process did."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _process() -> Iterator["subprocess.Popen[bytes]"]:
    # In a group of its own, so that Ctrl-C reaches only the parent, which then ends it. Not in a
    # session of its own: Linux shares the cores among sessions, whatever `nice` says.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=child_environment(),
        process_group=0,
    )
    with suppress(BrokenPipeError), process:
        try:
            yield process
        finally:
            process.kill()


class _Worker:
    def __init__(self, process: "subprocess.Popen[bytes]", work: object) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._unsent = [work]

    def run(self, job: object) -> Any:
        try:
            while self._unsent:
                _send(self._unsent.pop(), self._input)
            _send(job, self._input)
            result, error = pickle.load(self._output)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            raise BriefgraphError(
                "A worker process died, perhaps for lack of memory. Run the command again."
            ) from None
        if error:
            raise error
        return result


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    work = pickle.load(requests)
    gc.freeze()  # what is loaded by now stays to the end
    gc.set_threshold(RARE_COLLECTIONS)
    while True:
        job = pickle.load(requests)
        try:
            result = work(job)
        except Exception as error:
            _send((None, error), replies)
        else:
            _send((result, None), replies)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        _serve(sys.stdin.buffer, sys.stdout.buffer)
    os._exit(0)  # nothing is left to flush, and the parent may be gone
