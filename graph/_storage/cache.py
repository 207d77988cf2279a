"""What was found in each document, as JSON in SQLite, so that a change redoes only its part."""

import datetime as dt
import json
import sqlite3
import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.projection import Citations
from briefgraph.graph._storage.declaring import Declared, Refused
from briefgraph.graph._storage.manifest import Source
from briefgraph.graph._storage.names import Names
from briefgraph.ontology._records import Outline, Reading

_SELECT_BASES = "SELECT id, path, arrival, sha256, source, assertions FROM documents"


class Basis(NamedTuple):
    """All that a document depends on, besides the name table."""

    id: str
    path: str
    arrival: int
    sha256: str
    source: str  # a `source_key`
    assertions: str  # as JSON


class Findings(NamedTuple):
    """What reading a document gave."""

    topic: str | None
    statements: int
    problem: str | None
    citations: str
    haystack: bytes
    reading: bytes  # compressed JSON


class Summary(NamedTuple):
    path: str
    statements: int
    problem: str | None


def source_key(source: Source) -> str:
    return json.dumps(source, default=str)


class Cache:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute
        self.names = Names(database)

    def memo(self, name: str) -> str | None:
        row = self._execute("SELECT value FROM memos WHERE name = ?", [name]).fetchone()
        return row[0] if row else None

    def put_memo(self, name: str, value: str) -> None:
        self._execute("REPLACE INTO memos VALUES (?, ?)", [name, value])

    def outcomes(self) -> dict[str, Declared | Refused]:
        """By source key, without the outlines."""
        rows = self._execute("SELECT key, problem, id, kind, topic, date, time FROM sources")
        return {
            key: Refused(problem)
            if problem
            else Declared(id_, kind, topic, date and dt.date.fromisoformat(date), time)
            for key, problem, id_, kind, topic, date, time in rows
        }

    def outline(self, key: str) -> str:
        (packed,) = self._execute("SELECT outline FROM sources WHERE key = ?", [key]).fetchone()
        return zlib.decompress(packed).decode()

    def put_outcome(self, key: str, outcome: Declared | Refused) -> None:
        if isinstance(outcome, Refused):
            self._execute(
                "INSERT INTO sources (key, problem) VALUES (?, ?)", [key, outcome.problem]
            )
        else:
            id_, kind, topic, date, time, outline, *_ = outcome
            packed = zlib.compress(outline.encode(), 1)
            row = [key, id_, kind, topic, date and str(date), time, packed]
            self._execute("INSERT INTO sources VALUES (?, NULL, ?, ?, ?, ?, ?, ?)", row)

    def drop_outcome(self, key: str) -> None:
        self._execute("DELETE FROM sources WHERE key = ?", [key])

    def bases(self) -> dict[str, Basis]:
        return {row[0]: Basis(*row) for row in self._execute(_SELECT_BASES)}

    def basis(self, id_: str) -> Basis | None:
        row = self._execute(f"{_SELECT_BASES} WHERE id = ?", [id_]).fetchone()
        return Basis(*row) if row else None

    def put_document(self, basis: Basis, findings: Findings) -> bool:
        """Whether that changed anything."""
        row = (*basis, *findings)
        if row == self._execute("SELECT * FROM documents WHERE id = ?", [basis.id]).fetchone():
            return False
        self._execute(f"REPLACE INTO documents VALUES ({', '.join('?' * len(row))})", row)
        return True

    def drop_document(self, id_: str) -> str | None:
        """Returns its topic."""
        (topic,) = self._execute("SELECT topic FROM documents WHERE id = ?", [id_]).fetchone()
        self._execute("DELETE FROM documents WHERE id = ?", [id_])
        return str(topic) if topic else None

    def documents(self, topic: str | None = None) -> Iterator[Document]:
        rows = self._execute(
            "SELECT d.id, path, outline, reading, arrival "
            "FROM documents d JOIN sources ON key = source "
            + ("WHERE d.topic = :topic" if topic else ""),
            {"topic": topic},
        )
        for id_, path, outline, reading, arrival in rows:
            yield Document(
                id_,
                path,
                Outline.model_validate_json(zlib.decompress(outline)),
                Reading.model_validate_json(zlib.decompress(reading)),
                arrival,
            )

    def topics(self) -> set[str]:
        return {
            topic for (topic,) in self._execute("SELECT DISTINCT topic FROM documents") if topic
        }

    def summaries(self) -> dict[str, Summary]:
        rows = self._execute("SELECT id, path, statements, problem FROM documents")
        return {id_: Summary(*fields) for id_, *fields in rows}

    def citations(self) -> Iterator[Citations]:
        rows = self._execute("SELECT citations FROM documents")
        return (Citations(*json.loads(citations)) for (citations,) in rows)

    def holding(self, keys: Collection[str]) -> set[str]:
        """The ids of the documents in which any of these keys may occur."""
        needles = [key.encode() for key in keys]
        rows = self._execute("SELECT id, haystack FROM documents") if needles else ()
        return {id_ for id_, haystack in rows if any(map(haystack.__contains__, needles))}
