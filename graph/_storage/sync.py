"""The order of writes that makes a kill harmless.

A rebuild works in a new folder, which is swapped in when whole. An update commits the cache
together with the triples that the store still lacks, and only then touches the store; the next
update does that again if it finds them left over.
"""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from briefgraph.graph._storage import store
from briefgraph.graph._storage.cache import Cache
from briefgraph.graph._storage.declaring import Declared
from briefgraph.graph._storage.feedback import Feedback
from briefgraph.graph._storage.graphs import Graphs
from briefgraph.graph._storage.manifest import Source
from briefgraph.graph._storage.refresh import Refresh
from briefgraph.graph._storage.stamp import (
    CACHE,
    STORE,
    Inputs,
    inputs_of,
    mark_current,
    mark_updating,
    read_stamp,
)
from briefgraph.graph._storage.truth import Truth


def sync(
    truth: Truth, home: Path, declared: Mapping[Source, Declared], feedback: Feedback, afresh: bool
) -> Path:
    """Bring `home/index` up to date. A failure to write is an OSError."""
    inputs = inputs_of(truth)
    refresh = Refresh(truth, declared, feedback)
    index = home / "index"
    stamp = read_stamp(index)
    for leftover in home.glob("index.*"):
        shutil.rmtree(leftover, ignore_errors=True)
    if not afresh and stamp and stamp.rules == inputs.rules:
        with suppress(OSError), _as_os_error():  # whatever ails the old index, a new one lacks it
            if _update(index, inputs, refresh):
                return index
    with _as_os_error():
        _rebuild(index, inputs, refresh, feedback)
    return index


def _update(index: Path, inputs: Inputs, refresh: Refresh) -> bool:
    """False where a rebuild is quicker."""
    with Cache.open(index / CACHE, "rw") as cache:
        if refresh.is_sweeping(cache):
            return False
        mark_updating(index, inputs)
        graphs = Graphs(cache, track_changes=True)
        refresh.apply(cache, graphs)
        cache.commit()
        store.patch(index / STORE, graphs.pending())
        graphs.clear_pending()
        cache.commit()
        problems = refresh.problems(cache)
    mark_current(index, inputs, problems)
    return True


def _rebuild(index: Path, inputs: Inputs, refresh: Refresh, feedback: Feedback) -> None:
    new, old = index.with_suffix(".new"), index.with_suffix(".old")
    new.mkdir()
    try:
        with Cache.open(new / CACHE, "rwc") as cache:
            graphs = Graphs(cache, track_changes=False)
            refresh.apply(cache, graphs)
            cache.commit()
            store.load(new / STORE, feedback.track("Indexing", graphs.all(), graphs.count()))
            problems = refresh.problems(cache)
        mark_current(new, inputs, problems)
        if index.exists():
            index.rename(old)
        new.rename(index)
    finally:
        shutil.rmtree(new, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


@contextmanager
def _as_os_error() -> Iterator[None]:
    """SQLite and pyoxigraph each have their own way to say that a file is full or damaged."""
    try:
        yield
    except (sqlite3.DatabaseError, store.CorruptionError) as error:
        raise OSError(str(error)) from error
