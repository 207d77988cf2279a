"""Compares the user's files with the manifest. Cheap to import, for when nothing has changed."""

import datetime as dt
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from briefgraph.graph._storage.files import sha256
from briefgraph.graph._storage.manifest import Copy, Entry, Manifest
from briefgraph.graph._storage.reports import FileChange, IngestReport, Problem
from briefgraph.graph._storage.truth import Truth
from briefgraph.graph._storage.walk import Found, Walk, path_rank, unreadable
from briefgraph.loaders._limits import check_size
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._terms import DocumentKind


class Options(NamedTuple):
    kind: DocumentKind | None
    topic: str | None
    date: dt.date | None


class Candidate(NamedTuple):
    """A file that is new or has changed. `entry` holds only its present copy."""

    found: Found
    data: bytes
    entry: Entry
    earlier: Entry | None


def find_candidates(
    walk: Walk, options: Options, truth: Truth, manifest: Manifest, report: IngestReport
) -> list[Candidate]:
    """Report the files that are as before, and return the others."""
    gone = _vanished_by_content(manifest)
    names = manifest.names()
    candidates = []
    for found in walk.files.values():
        try:
            data = _read(Path(found.real_path))
        except BriefgraphError as error:
            report.failures.append(Problem(found.path, str(error)))
            continue
        origin, digest = manifest.origin(found.real_path), sha256(data)
        earlier = manifest.entries.get(origin) or _take_renamed(gone[digest], found)
        entry = _entry(found, origin, digest, options, earlier)
        restored = earlier and _restore(earlier, data, truth)
        if not earlier or entry != earlier._replace(copies=earlier.copies[-1:]):
            candidates.append(Candidate(found, data, entry, earlier))
        elif restored:
            report.changes.append(FileChange(names[origin], "restored"))
        else:
            report.unchanged.append(names[origin])
    return candidates


def _read(file: Path) -> bytes:
    try:
        check_size(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise BriefgraphError(unreadable(error)) from error


def _vanished_by_content(manifest: Manifest) -> defaultdict[str, list[Entry]]:
    gone = defaultdict(list)
    for entry in filter(manifest.has_vanished, manifest.entries.values()):
        gone[entry.copies[-1].sha256].append(entry)
    return gone


def _take_renamed(alike: list[Entry], found: Found) -> Entry | None:
    """A vanished file with the same bytes is this one under its old name."""
    alike.sort(key=lambda entry: entry.path == found.path)
    return alike.pop() if alike else None


def _entry(
    found: Found, origin: str, digest: str, options: Options, earlier: Entry | None
) -> Entry:
    """What the user said about the file before holds until it is said otherwise."""
    if earlier is None:
        return Entry(origin, found.path, (Copy(digest, options.date),), options.kind, options.topic)
    path, formerly = found.path, earlier.formerly
    if earlier.origin == origin:
        path = max(path, earlier.path, key=lambda path: path_rank(path, found.real_path))
    elif not f"/{origin}".endswith(f"/{earlier.path}"):
        formerly = tuple(dict.fromkeys([*formerly, earlier.origin]))
    copy = Copy(digest, options.date or earlier.copies[-1].date)
    kind, topic = options.kind or earlier.kind, options.topic or earlier.topic
    return Entry(origin, path, (copy,), kind, topic, formerly)


def _restore(earlier: Entry, data: bytes, truth: Truth) -> bool:
    """Mend a stored copy that is missing or damaged, if these are its bytes."""
    digest = sha256(data)
    return any(copy.sha256 == digest for copy in earlier.copies) and truth.keep_copy(data)
