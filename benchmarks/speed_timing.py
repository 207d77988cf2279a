"""Times whole processes, and prints rows of a Markdown table."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

Call = list[str | Path]
MEGABYTE = 1_000_000
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with its workers
    megabytes: float  # the peak of its largest process


def cache_bytecode(folder: Path) -> None:
    """Where Python may not write bytecode, every process would be timed compiling its imports."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder)


def briefgraph(workspace: Path, *arguments: str | Path) -> Call:
    return [Path(sys.executable).with_name("briefgraph"), "--workspace", workspace, *arguments]


def python(code: str, *arguments: str | Path) -> Call:
    return [sys.executable, "-c", code, *arguments]


def _exit_if_failed(call: Call, code: int, said: str) -> None:
    if code:
        sys.exit(f"{' '.join(map(str, call))} exited with {code}:\n{said}")


def output(call: Call) -> str:
    done = subprocess.run(call, capture_output=True, check=False, encoding="utf-8")
    _exit_if_failed(call, done.returncode, done.stderr)
    return done.stdout


def once(call: Call) -> Cost:
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    _exit_if_failed(call, process.returncode, said)
    megabytes = usage.ru_maxrss * _MAXRSS_UNIT / MEGABYTE
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def medians(calls: dict[str, Call], repeats: int = 7) -> dict[str, float]:
    """Seconds for each call. They take turns, so that a change in load falls on all alike."""
    rounds = [{name: once(call).seconds for name, call in calls.items()} for _ in range(repeats)]
    return {name: statistics.median(round_[name] for round_ in rounds) for name in calls}


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / MEGABYTE


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*headings: str) -> None:
    print()
    print_row(*headings)
    print_row(*["---"] * len(headings))
