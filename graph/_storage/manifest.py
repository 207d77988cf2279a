"""The list of ingested files: one JSON object a line, sorted, so that git can merge it."""

import datetime as dt
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from briefgraph.graph._storage.files import write_whole
from briefgraph.graph._storage.truth import Truth
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._terms import DocumentKind

# 64 hex digits. Anything else could name a file outside the workspace.
_SHA256 = re.compile(r"[0-9a-f]{64}")


class Copy(NamedTuple):
    sha256: str
    date: dt.date | None = None  # from --date or git, in place of the text's own


class Source(NamedTuple):
    """All that decides how one copy is read."""

    sha256: str
    path: str
    kind: DocumentKind | None = None
    topic: str | None = None
    date: dt.date | None = None


class Entry(NamedTuple):
    """One of the user's files."""

    origin: str  # where it was: relative to the workspace's parent if below that, else absolute
    path: str  # below the folder that was ingested
    copies: tuple[Copy, ...]  # oldest first; only a living document has more than one
    kind: DocumentKind | None = None
    topic: str | None = None
    formerly: tuple[str, ...] = ()  # its origins before it was renamed

    def source(self, copy: Copy) -> Source:
        return Source(copy.sha256, self.path, self.kind, self.topic, copy.date)

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.origin, self.path, *self.formerly)

    def answers_to(self, name: str) -> bool:
        """Whether `name` is, or once was, the end of this file's path."""
        ending = "/" + name.removeprefix("/")
        return any(f"/{path}".endswith(ending) for path in self.paths)


class Stored(NamedTuple):
    """One copy of an entry."""

    entry: Entry
    name: str
    arrival: int

    @property
    def source(self) -> Source:
        return self.entry.source(self.entry.copies[self.arrival])


class Manifest:
    """The entries by origin. Changes reach the disk only through `save`."""

    def __init__(self, truth: Truth) -> None:
        self._truth = truth
        self._base = truth.folder.resolve().parent
        self._saved = {entry.origin: entry for entry in _parse(truth)}
        self.entries = dict(self._saved)

    def origin(self, real_path: str) -> str:
        return real_path.removeprefix(f"{self._base}/")

    def file(self, entry: Entry) -> Path:
        return self._base / entry.origin

    def has_vanished(self, entry: Entry) -> bool:
        """A file that we may not look at is not known to be gone."""
        try:
            self.file(entry).stat()
        except OSError as error:
            return isinstance(error, FileNotFoundError | NotADirectoryError)
        return False

    def names(self) -> dict[str, str]:
        """Each origin's name: its path, after as many more folders as make it unique."""
        names = {origin: entry.path for origin, entry in self.entries.items()}
        while True:
            uses = Counter(names.values())
            longer = {
                origin: _lengthen(name, origin)
                for origin, name in names.items()
                if uses[name] > 1 and name != origin
            }
            if not longer:
                return names
            names |= longer

    def stored(self) -> list[Stored]:
        return [
            Stored(self.entries[origin], name, arrival)
            for origin, name in sorted(self.names().items(), key=lambda pair: pair[1])
            for arrival in range(len(self.entries[origin].copies))
        ]

    def at(self, file: str) -> Entry | None:
        return self.entries.get(self.origin(os.path.realpath(file)))

    def find(self, wanted: str) -> Entry:
        """The entry with this name or file, or the only one whose path ends so."""
        names = self.names()
        found = (
            [entry for entry in self.entries.values() if names[entry.origin] == wanted]
            or list(filter(None, [self.at(wanted)]))
            or [entry for entry in self.entries.values() if entry.answers_to(wanted)]
        )
        if not found:
            raise BriefgraphError(f"No document is named {wanted}. See `briefgraph documents`.")
        if len(found) > 1:
            first, second, *_ = (names[entry.origin] for entry in found)
            raise BriefgraphError(f"{wanted} could be {first} or {second}. Give the whole name.")
        return found[0]

    def save(self) -> None:
        """The copies must be written already. Those that this change frees go afterwards."""
        if self.entries == self._saved:
            return
        lines = (_dump(self.entries[origin]) for origin in sorted(self.entries))
        write_whole(self._truth.manifest, "".join(lines).encode())
        for digest in _digests(self._saved.values()) - _digests(self.entries.values()):
            self._truth.drop_copy(digest)
        self._saved = dict(self.entries)


def _lengthen(name: str, origin: str) -> str:
    folders = origin.split("/")[: -name.count("/") - 1]
    return f"{folders[-1]}/{name}" if folders else origin


def _digests(entries: Iterable[Entry]) -> set[str]:
    return {copy.sha256 for entry in entries for copy in entry.copies}


def _dump(entry: Entry) -> str:
    copies = [_without_blanks(copy._asdict()) for copy in entry.copies]
    fields = _without_blanks(entry._asdict() | {"copies": copies})
    return json.dumps(fields, ensure_ascii=False, default=dt.date.isoformat) + "\n"


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _parse(truth: Truth) -> Iterator[Entry]:
    origins = set()
    for number, line in enumerate(truth.manifest_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            entry = _entry(**json.loads(line))
        except (ValueError, TypeError):
            raise BriefgraphError(
                f"Line {number} of {truth.manifest} is damaged. Mend it, or restore it from git."
            ) from None
        if entry.origin in origins:
            raise BriefgraphError(f"{truth.manifest} lists {entry.origin} twice. Keep one line.")
        origins.add(entry.origin)
        yield entry


def _entry(copies: list[dict[str, str]], formerly: Iterable[str] = (), **fields: Any) -> Entry:
    if not copies:
        raise ValueError("no copy")
    return Entry(copies=tuple(_copy(**copy) for copy in copies), formerly=tuple(formerly), **fields)


def _copy(sha256: str, date: str | None = None) -> Copy:
    if not _SHA256.fullmatch(sha256):
        raise ValueError("no hash")
    return Copy(sha256, dt.date.fromisoformat(date) if date else None)
