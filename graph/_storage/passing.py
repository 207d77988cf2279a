"""Finds a name that is no item in the documents' texts. Cheap to import, as `seen` must be."""

import datetime as dt
from pathlib import Path

from briefgraph.graph._questions.rows import Mention
from briefgraph.graph._storage.database import connect
from briefgraph.graph._storage.truth import Truth
from briefgraph.loaders._decoding import decode
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._text import plain
from briefgraph.ontology._keys import name_key

_HOLDING = """
SELECT path, sha256, d.topic, date FROM documents d JOIN sources ON key = source
WHERE instr(haystack, ?)
"""
_BEFORE, _AFTER = 40, 80  # how much of a long line is quoted


def in_passing(truth: Truth, index: Path, spelling: str) -> list[Mention]:
    """The first line of each document that has the name, as a whole and not inside another."""
    if not (key := name_key(spelling)):
        return []
    with connect(index) as database:
        documents = database.execute(_HOLDING, [key.encode()]).fetchall()
    gazetteer = Gazetteer({key: key}, set() if spelling.islower() else {key})
    places = []
    for path, digest, topic, date in documents:
        lines = decode(truth.required_copy(digest, path)).split("\n")
        day = dt.date.fromisoformat(date) if date else None
        for number, line in enumerate(lines, 1):
            if found := next(gazetteer.names_in(plain(line)), None):
                quote = line[max(found.start - _BEFORE, 0) : found.end + _AFTER].strip()
                places.append(Mention(path, number, quote, topic, day, "mention", None))
                break
    return places
