"""The order of writes that makes a kill harmless.

A rebuild works in a new folder, which is swapped in when whole. An update commits the cache
together with the triples that the store still lacks, and only then touches the store; the next
update does that again if it finds them left over. A store that was touched, by a killed update or
by anything else, is loaded anew from the cache.
"""

import gc
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from briefgraph.graph._storage import store
from briefgraph.graph._storage.cache import Cache
from briefgraph.graph._storage.damage import noticing_damage
from briefgraph.graph._storage.database import connect
from briefgraph.graph._storage.declaring import Declared
from briefgraph.graph._storage.feedback import Feedback
from briefgraph.graph._storage.graphs import Graphs
from briefgraph.graph._storage.manifest import Source
from briefgraph.graph._storage.refresh import Refresh
from briefgraph.graph._storage.stamp import (
    STORE,
    Inputs,
    Stamp,
    inputs_of,
    is_store_untouched,
    mark_current,
    mark_updating,
    read_stamp,
)
from briefgraph.graph._storage.truth import Truth
from briefgraph.graph._storage.workers import RARE_COLLECTIONS

# Triples. A transaction is held in memory, is slower than the bulk loader, and ignores Ctrl-C.
_LARGEST_PATCH = 100_000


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
        # Whatever ails the old index, a new one will not have it.
        with suppress(OSError), noticing_damage(), _collecting_rarely():
            if _update(index, stamp, inputs, refresh, feedback):
                return index
    with noticing_damage(), _collecting_rarely():
        _rebuild(index, inputs, refresh, feedback)
    return index


def _update(
    index: Path, stamp: Stamp, inputs: Inputs, refresh: Refresh, feedback: Feedback
) -> bool:
    """False where a rebuild is quicker."""
    with connect(index, "rw") as database:
        cache, graphs = Cache(database), Graphs(database, track_changes=True)
        if refresh.is_sweeping(cache):
            return False
        mark_updating(index, stamp)
        refresh.apply(cache, graphs)
        database.commit()
        if is_store_untouched(index, stamp) and graphs.count_pending() <= _LARGEST_PATCH:
            store.patch(index / STORE, graphs.pending())
        else:
            with _replacement(index / STORE, index.parent) as new:
                _load(new, graphs, feedback)
        graphs.clear_pending()
        database.commit()
        problems = refresh.problems(cache)
    mark_current(index, inputs, problems)
    return True


def _rebuild(index: Path, inputs: Inputs, refresh: Refresh, feedback: Feedback) -> None:
    with _replacement(index, index.parent) as new:
        with connect(new, "rwc") as database:
            cache, graphs = Cache(database), Graphs(database)
            refresh.apply(cache, graphs)
            database.commit()
            _load(new / STORE, graphs, feedback)
            problems = refresh.problems(cache)
        mark_current(new, inputs, problems)


def _load(folder: Path, graphs: Graphs, feedback: Feedback) -> None:
    store.load(folder, feedback.track("Indexing", graphs.all(), graphs.count()))


@contextmanager
def _replacement(folder: Path, home: Path) -> Iterator[Path]:
    """A new folder, which takes the place of `folder` if the block ends well."""
    new, old = home / "index.new", home / "index.old"
    new.mkdir()
    try:
        yield new
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        shutil.rmtree(new, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(RARE_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
