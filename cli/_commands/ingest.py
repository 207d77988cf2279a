"""`briefgraph ingest`."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import click

from briefgraph.cli._options import Day, open_workspace, say, warn
from briefgraph.cli._views import counted
from briefgraph.graph import BriefgraphError, FileChange, IngestReport
from briefgraph.ontology._terms import DocumentKind

_MOST_LISTED = 10
_NOUNS = {"living": "living document", "votes": "vote list", "queue": "work queue"}


@click.command()
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="PATH...",
    type=click.Path(path_type=Path, readable=False),
)
@click.option("--kind", type=click.Choice(get_args(DocumentKind)), help="What the files are.")
@click.option("--topic", help="Their topic.")
@click.option("--date", type=Day(), help="Their date.")
@click.option("--prune", is_flag=True, help="Remove documents that have vanished from PATH.")
@click.option("--watch", is_flag=True, help="Keep running, and ingest what changes.")
@click.option("--verbose", "-v", is_flag=True, help="Name every file, also those skipped.")
def ingest(
    paths: tuple[Path, ...],
    kind: DocumentKind | None,
    topic: str | None,
    date: dt.date | None,
    prune: bool,
    watch: bool,
    verbose: bool,
) -> None:
    """Read files, and the .md, .markdown and .txt files below folders, into the graph.

    Kind, topic and date are detected. The options override that, and are remembered for each file.
    An edited brief replaces its old statements; an edited living document adds a snapshot. Your
    files are never changed. If one is bad the others are still read, and the exit status is 1.
    """
    said = _Said()
    workspace = open_workspace(notify=said.once)
    run = partial(workspace.ingest, *paths, kind=kind, topic=topic, date=date, prune=prune)
    if watch:
        _watch(paths, workspace.path, run, said, verbose)
        return
    report = run()
    _print(report, said, verbose)
    if report.failures:
        raise SystemExit(1)


class _Said:
    """A watch reads its folders again and again, and should not repeat a standing complaint."""

    def __init__(self) -> None:
        self._before: set[str] = set()
        self._now: set[str] = set()

    def once(self, message: str) -> None:
        if message not in self._before and message not in self._now:
            warn(message)
        self._now.add(message)

    def next_round(self) -> None:
        self._before, self._now = self._now, set()


def _watch(
    paths: Sequence[Path], folder: Path, run: Callable[[], IngestReport], said: _Said, verbose: bool
) -> None:
    from briefgraph.graph._storage.watch import ticks

    changes = ticks(paths, folder)
    next(changes)
    _print(run(), said, verbose)
    warn("Watching for changes; Ctrl-C stops.")
    owed = False
    for changed in changes:
        if not changed and not owed:
            continue
        said.next_round()
        try:
            report, owed = run(), False
        except BriefgraphError as error:  # such as a full disk, which may pass
            said.once(str(error))
            owed = True
            continue
        for change in report.changes:
            say(f"{dt.datetime.now():%H:%M:%S} {_line(change)}")
        _tell_vanished(report, said, verbose)


def _print(report: IngestReport, said: _Said, verbose: bool) -> None:
    if verbose or len(report.changes) <= _MOST_LISTED:
        for change in report.changes:
            say(_line(change))
    for path in report.skipped if verbose else ():
        say(f"{'skipped':8}  {path}")
    _tell_vanished(report, said, verbose)
    parts = "; ".join(_summary(report))
    if parts or not (report.failures or report.vanished):
        say(f"{parts or 'Found no .md, .markdown or .txt file'}.")


def _line(change: FileChange) -> str:
    details = ", ".join(str(part) for part in (change.kind, change.topic, change.date) if part)
    return f"{change.action:8}  {change.document}" + (f" ({details})" if details else "")


def _tell_vanished(report: IngestReport, said: _Said, verbose: bool) -> None:
    listed = report.vanished if verbose else report.vanished[:_MOST_LISTED]
    for name in listed:
        said.once(f"{name}: The file has vanished, and still counts. --prune removes it.")
    if more := len(report.vanished) - len(listed):
        said.once(f"{more:,} more files have vanished. --verbose names them.")


def _summary(report: IngestReport) -> Iterator[str]:
    added = [change for change in report.changes if change.action == "added"]
    if added:
        kinds = Counter(str(change.kind) for change in added).most_common()
        counts = ", ".join(counted(count, _NOUNS.get(kind, kind)) for kind, count in kinds)
        topics = sorted({change.topic for change in added if change.topic})
        named = ", ".join(topics) if len(topics) <= _MOST_LISTED else f"{len(topics)} topics"
        yield f"Added {counts}" + (f" ({named})" if topics else "")
    for action, count in Counter(change.action for change in report.changes).items():
        if action != "added":
            yield counted(count, "new snapshot") if action == "snapshot" else f"{count:,} {action}"
    if report.unchanged:
        yield f"{len(report.unchanged):,} unchanged"
    if report.skipped:
        yield f"{len(report.skipped):,} skipped as of no kind we read (see --verbose and --kind)"
    if report.failures and (report.changes or report.unchanged):
        yield f"{len(report.failures):,} failed"
