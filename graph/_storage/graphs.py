"""The triples of each named graph, and the difference that the store still lacks."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple
from urllib.parse import quote

from briefgraph.graph._storage.files import sha256
from briefgraph.ontology._iris import BASE


class Graph(NamedTuple):
    name: str  # an IRI
    triples: str  # sorted N-Triples lines, each with its newline

    @property
    def digest(self) -> str:
        return sha256(self.triples.encode())


class Change(NamedTuple):
    triple: str
    present: bool


def graph_name(*parts: str) -> str:
    return f"{BASE}graph:{':'.join(quote(part, safe='') for part in parts)}"


VOCABULARY, ITEMS, SOURCES = map(graph_name, ("vocabulary", "items", "sources"))


def pack(triples: Iterable[str]) -> bytes:
    """Empty for no triples."""
    text = _text(sorted(triples))
    return zlib.compress(text.encode(), 1) if text else b""


def _text(triples: Iterable[str]) -> str:
    return "".join(f"{triple}\n" for triple in triples)


def _unpack(packed: bytes) -> set[str]:
    return set(zlib.decompress(packed).decode().split("\n")[:-1]) if packed else set()


class Graphs:
    def __init__(self, database: sqlite3.Connection, *, track_changes: bool = False) -> None:
        self._execute = database.execute
        self._execute_many = database.executemany
        self._track_changes = track_changes

    def put(self, name: str, packed: bytes) -> None:
        row = self._execute("SELECT triples FROM graphs WHERE name = ?", [name]).fetchone()
        earlier = row[0] if row else b""
        if packed == earlier:
            return
        if packed:
            self._execute("REPLACE INTO graphs VALUES (?, ?)", [name, packed])
        else:
            self._execute("DELETE FROM graphs WHERE name = ?", [name])
        if self._track_changes:
            old, new = _unpack(earlier), _unpack(packed)
            self._note(name, old, new)

    def put_share(self, owner: str, triples: Set[str]) -> None:
        """One owner's part of the items' graph, where a triple stays while anyone gives it."""
        rows = self._execute("SELECT triple FROM shared WHERE owner = ?", [owner])
        old = {triple for (triple,) in rows}
        gone = ((owner, triple) for triple in old - triples)
        self._execute_many("DELETE FROM shared WHERE owner = ? AND triple = ?", gone)
        new = ((owner, triple) for triple in triples - old)
        self._execute_many("INSERT INTO shared VALUES (?, ?)", new)
        if self._track_changes:
            self._note(ITEMS, old, triples)

    def all(self) -> Iterator[Graph]:
        """From the general to the particular, so that an export reads from the top down."""
        yield from self._named(VOCABULARY)
        shared = self._execute("SELECT DISTINCT triple FROM shared ORDER BY triple")
        yield Graph(ITEMS, _text(triple for (triple,) in shared))
        for prefix in (graph_name("topic"), SOURCES, graph_name("document")):
            yield from self._named(prefix)

    def count(self) -> int:
        return int(self._execute("SELECT count(*) + 1 FROM graphs").fetchone()[0])

    def pending(self) -> Iterator[Change]:
        """What one graph or one owner of a shared triple gave up, another may still give."""
        rows = self._execute(
            "WITH kept AS (SELECT triple FROM shared WHERE triple IN "
            "(SELECT triple FROM pending WHERE graph = :items AND NOT present)) "
            "SELECT triple, max(present OR (graph = :items AND triple IN kept)) "
            "FROM pending GROUP BY triple",
            {"items": ITEMS},
        )
        return map(Change._make, rows)

    def count_pending(self) -> int:
        return int(self._execute("SELECT count(*) FROM pending").fetchone()[0])

    def clear_pending(self) -> None:
        self._execute("DELETE FROM pending")

    def _named(self, prefix: str) -> Iterator[Graph]:
        query = "SELECT name, triples FROM graphs WHERE name GLOB ? ORDER BY name"
        for name, packed in self._execute(query, [f"{prefix}*"]):
            yield Graph(name, zlib.decompress(packed).decode())

    def _note(self, name: str, old: Set[str], new: Set[str]) -> None:
        changes = ((name, triple, triple in new) for triple in old ^ new)
        self._execute_many("REPLACE INTO pending VALUES (?, ?, ?)", changes)
