"""Waits for files to change, and then for their writers to finish."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from briefgraph.graph._storage.ingest import MISSING
from briefgraph.graph._storage.walk import is_passed_over
from briefgraph.loaders._decoding import TEXT_SUFFIXES
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._extras import require_extra

_QUIET_MILLISECONDS = 1000  # a file that is still being written changes again within this time
_PATIENCE_MILLISECONDS = 30_000  # after which a folder that is never quiet is read anyway


def ticks(paths: Sequence[Path], workspace: Path) -> Iterator[bool]:
    """Every second or so, whether something changed. Watching has begun by the first tick."""
    require_extra("watch", "watchfiles")
    import watchfiles

    for path in paths:
        if not path.exists():
            raise BriefgraphError(f"{path}: {MISSING}")
    roots = [path.resolve() for path in paths]
    folders = [root for root in roots if root.is_dir()]
    files = set(roots) - set(folders)
    workspace = workspace.resolve()

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path.is_relative_to(workspace):
            return False
        return path in files or any(_could_be_read(path, folder) for folder in folders)

    # Editors replace a file when they save it, so it is its folder that must be watched.
    batches = watchfiles.watch(
        *folders,
        *{file.parent for file in files},
        watch_filter=matters,
        recursive=bool(folders),
        step=_QUIET_MILLISECONDS,
        debounce=_PATIENCE_MILLISECONDS,
        rust_timeout=_QUIET_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    yield from map(bool, batches)


def _could_be_read(path: Path, folder: Path) -> bool:
    if not path.is_relative_to(folder) or any(map(is_passed_over, path.relative_to(folder).parts)):
        return False
    # What is not a file now may be a folder, or have been one.
    return path.name.lower().endswith(TEXT_SUFFIXES) or not os.path.isfile(path)  # noqa: PTH113
