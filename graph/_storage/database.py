"""The cache's SQLite file. Cheap to import."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from briefgraph.graph._storage.stamp import CACHE

# Large columns come last, where a scan of the small ones does not have to step over them.
_SCHEMA = """
CREATE TABLE sources (key TEXT PRIMARY KEY, problem, id, kind, topic, date, time, outline);
CREATE TABLE documents (
    id TEXT PRIMARY KEY, path, arrival, sha256, source, assertions,
    topic, statements, problem, citations, haystack, reading
);
CREATE INDEX documents_by_topic ON documents (topic);
CREATE TABLE namings (id INTEGER PRIMARY KEY, naming TEXT UNIQUE);
CREATE TABLE uses (
    naming_id INTEGER, document TEXT, date, count, PRIMARY KEY (naming_id, document)
) WITHOUT ROWID;
CREATE INDEX uses_by_document ON uses (document);
CREATE TABLE ties (
    word TEXT, sought INTEGER, naming_id INTEGER, PRIMARY KEY (word, sought, naming_id)
) WITHOUT ROWID;
CREATE INDEX ties_by_naming ON ties (naming_id);
CREATE TABLE decided (word TEXT);
CREATE TABLE keys (key TEXT PRIMARY KEY, item, capitalised) WITHOUT ROWID;
CREATE TABLE items (id TEXT PRIMARY KEY, item) WITHOUT ROWID;
CREATE TABLE memos (name TEXT PRIMARY KEY, value);
CREATE TABLE graphs (name TEXT PRIMARY KEY, triples);
CREATE TABLE shared (owner, triple, PRIMARY KEY (owner, triple)) WITHOUT ROWID;
CREATE TABLE pending (graph, triple, present, PRIMARY KEY (graph, triple)) WITHOUT ROWID;
"""


@contextmanager
def connect(index: Path, mode: Literal["ro", "rw", "rwc"] = "ro") -> Iterator[sqlite3.Connection]:
    """The cache of this index folder. `rwc` makes a new one."""
    address = f"{(index / CACHE).absolute().as_uri()}?mode={mode}"
    with closing(sqlite3.connect(address, uri=True)) as database:
        if mode == "rwc":
            database.executescript(f"BEGIN; {_SCHEMA}")
        yield database
