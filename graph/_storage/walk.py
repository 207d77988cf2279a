"""Finds the files to ingest."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from briefgraph.graph._storage.truth import format_of
from briefgraph.loaders._decoding import TEXT_SUFFIXES

_TOOL_FOLDERS = {"node_modules", "__pycache__", "site-packages"}
# Hidden files, and what editors leave beside a file: .#a.md, #a.md#, ~$a.md.
_PASSED_OVER = (".", "#", "~")


class Found(NamedTuple):
    real_path: str
    path: str  # below the folder that was given
    given: bool  # named by the user, not met in a folder


def path_rank(path: str, real_path: str) -> tuple[bool, int, str]:
    """Of two paths to one file, the better is no link's and has more folders."""
    return real_path.endswith(f"/{path}"), path.count("/"), path


@dataclass
class Walk:
    files: dict[str, Found] = field(default_factory=dict)  # by real path
    covered: set[Path] = field(default_factory=set)  # real paths searched, with all below them
    missing: list[Path] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)


def walk(roots: Iterable[Path]) -> Walk:
    found = Walk()
    for root in roots:
        real = os.path.realpath(root)
        found.covered.add(Path(real))
        try:
            if root.is_dir():
                _search(real, "", found, set())
            elif root.is_file():
                _add(Found(real, root.name, given=True), found)
            elif root.exists():
                found.problems.append((str(root), "It is no plain file. Save it to one first."))
            else:
                found.missing.append(root)
        except OSError as error:
            found.problems.append((str(root), unreadable(error)))
    return found


def unreadable(error: OSError) -> str:
    return f"It cannot be read: {error.strerror}. Check the file and its permissions."


def is_passed_over(name: str) -> bool:
    return name.startswith(_PASSED_OVER) or name in _TOOL_FOLDERS


def _search(folder: str, prefix: str, found: Walk, visited: set[str]) -> None:
    if folder in visited or format_of(Path(folder)) is not None:
        return
    visited.add(folder)
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
    for entry in entries:
        if is_passed_over(entry.name):
            continue
        path, real = prefix + entry.name, entry.path
        if entry.is_symlink():
            real = os.path.realpath(real)
            # A broken link, or one that leads back up and so out to everything around us.
            if not os.path.exists(real) or Path(folder).is_relative_to(real):  # noqa: PTH110
                continue
            found.covered.add(Path(real))
        try:
            if entry.is_dir():
                _search(real, f"{path}/", found, visited)
            elif entry.name.lower().endswith(TEXT_SUFFIXES) and entry.is_file():
                _add(Found(real, path, given=False), found)
        except OSError as error:
            found.problems.append((path, unreadable(error)))


def _add(file: Found, found: Walk) -> None:
    try:
        (file.real_path + file.path).encode()
    except UnicodeEncodeError:
        found.problems.append((ascii(file.path), "Its name is not UTF-8. Rename it."))
        return
    earlier = found.files.get(file.real_path, file)
    best = max(file.path, earlier.path, key=lambda path: path_rank(path, file.real_path))
    found.files[file.real_path] = Found(file.real_path, best, file.given or earlier.given)
