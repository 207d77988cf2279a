"""The only files that an agent may have us read."""

import os
from collections.abc import Sequence
from pathlib import Path

from briefgraph.graph._storage.walk import walk
from briefgraph.ontology._errors import BriefgraphError


def confined(name: str, folders: Sequence[Path]) -> Path:
    """The path, if it and every link below it stay in `folders`, which are real paths."""
    if not folders:
        raise BriefgraphError("This server reads no files. Start it with --folder DIR.")
    if "\0" in name:
        raise BriefgraphError(f"{name!r} is no path. Leave out the null character.")

    def is_inside(path: str | Path) -> bool:
        return any(Path(os.path.realpath(path)).is_relative_to(folder) for folder in folders)

    path = folders[0] / name
    if not (is_inside(path) and all(map(is_inside, walk([path]).covered))):
        raise BriefgraphError(
            f"{name} is, or links to, something outside this server's folders."
            f" Give a path below {' or '.join(map(str, folders))}."
        )
    return path
