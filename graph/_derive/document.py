"""A document as it was read, and the runs that documents make."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._records import Header, Outline, Quoted, Reading, Statement

_DIGITS = re.compile(r"\d+")  # 2 and 10 in v2.10

Found = TypeVar("Found", bound=Quoted, covariant=True)


@dataclass(frozen=True, eq=False)
class Document:
    """One stored file, or one snapshot of a living document."""

    id: str  # short, unique in the workspace, and the same in whatever order files came
    path: str  # below the folder that was ingested
    outline: Outline
    reading: Reading
    arrival: int = 0  # orders snapshots that state the same date, time and version

    @property
    def header(self) -> Header:
        return self.outline.header

    @cached_property
    def topic(self) -> str | None:
        return topic_key(self.header.topic) if self.header.topic else None

    @cached_property
    def date(self) -> dt.date:
        """An undated card or note is older than everything."""
        return self.header.date or dt.date.min

    @property
    def version(self) -> str | None:
        """A living document's own version, or the one that a brief names as its baseline."""
        return self.header.baseline.version if self.header.baseline else None

    @property
    def is_run(self) -> bool:
        return self.header.kind in ("brief", "digest")

    @property
    def is_snapshot(self) -> bool:
        return self.header.kind == "living"

    @property
    def moment(self) -> str:
        """`2026-09-08T22:20`, or the date alone. With the topic, it identifies a run."""
        return f"{self.date}T{self.header.time}" if self.header.time else str(self.date)

    @cached_property
    def order(self) -> tuple[dt.date, bool, str, list[int], int, str, str]:
        """Oldest first. A living document comes after the briefs of its day: it outranks them."""
        version = _DIGITS.findall(self.version or "") if self.is_snapshot else []
        return (
            self.date,
            self.is_snapshot,
            self.header.time or "",
            [int(number) for number in version],
            self.arrival if self.is_snapshot else 0,
            self.path,
            self.id,
        )

    @cached_property
    def own_statements(self) -> tuple[Statement, ...]:
        """Its statements without hearsay, which is what it says about another topic."""
        return tuple(
            statement
            for statement in self.reading.statements
            if statement.topic is None or topic_key(statement.topic) == self.topic
        )

    def supersedes(self, other: "Document") -> bool:
        """Whether two snapshots are of one living document, as `rag-v2.md` and `rag-v1.md` are."""
        return not self._lineage.isdisjoint(other._lineage)

    @cached_property
    def _lineage(self) -> frozenset[str]:
        names = (self.path, self.header.title)
        return frozenset(filter(None, (_DIGITS.sub("", name) for name in names)))


class Cited(NamedTuple, Generic[Found]):
    """A record, with the document in which it stands."""

    document: Document
    record: Found


@dataclass(frozen=True)
class Run:
    """A topic, a date and the stated time if any. Two files can make one run."""

    topic: str
    date: dt.date
    time: str | None
    documents: tuple[Document, ...]
