"""What the workspace tells about its own files. Cheap to import."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from briefgraph.ontology._terms import DocumentKind

Action = Literal["added", "replaced", "snapshot", "renamed", "updated", "restored", "removed"]


@dataclass(frozen=True)
class FileChange:
    """What an ingest did with one file. `updated` means that only its options changed."""

    document: str
    action: Action
    kind: DocumentKind | None = None
    topic: str | None = None
    date: dt.date | None = None


@dataclass(frozen=True)
class Problem:
    """A file, and a message that names the cause and the remedy."""

    document: str
    message: str

    def __str__(self) -> str:
        return f"{self.document}: {self.message}"


@dataclass
class IngestReport:
    """What `Workspace.ingest` did. The good files are stored even where there are `failures`."""

    changes: list[FileChange] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # met in a folder, and of no kind we read
    vanished: list[str] = field(default_factory=list)  # gone from their folder, and still kept
    warnings: list[Problem] = field(default_factory=list)
    failures: list[Problem] = field(default_factory=list)


@dataclass(frozen=True)
class StoredDocument:
    """An ingested file, or one snapshot of a living document."""

    document: str
    kind: DocumentKind | None  # None if it can no longer be read
    topic: str | None
    date: dt.date | None
    snapshot: int | None  # from 1, in order of arrival
    statements: int
    copy_of: str | None  # the document with the same text, which counts in its place
    vanished: bool
    problem: str | None
    file: str
    sha256: str


@dataclass(frozen=True)
class Check:
    """One line of `Workspace.doctor`. A `fault` needs the user; the others do not."""

    subject: str
    state: Literal["ok", "repaired", "warning", "fault"]
    message: str


@dataclass(frozen=True)
class Decided:
    """One of the user's decisions. `what` says it in words, and `undo` takes its `id`."""

    id: int
    date: dt.date
    action: str
    what: str
    reason: str
