"""Step two: the name table, from all declarations and the user's decisions."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from briefgraph.graph._identity import NameTable, Naming, ties_of
from briefgraph.graph._storage.namings import (
    count_namings,
    decided_words,
    name_table,
    naming_date,
    parse_naming,
)
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.ontology._decisions import Decision
from briefgraph.ontology._items import lookup_keys
from briefgraph.ontology._records import Item, Outline

_GIVEN = "(SELECT value FROM json_each(?))"  # a list of any length, passed as JSON
_AGGREGATED = """
SELECT naming, min(date), sum(count) FROM namings JOIN uses ON naming_id = id WHERE {} GROUP BY id
"""
# From the words of some namings and some further words, along every tie.
_TIED_WORDS = f"""
WITH RECURSIVE tied (word) AS (
    SELECT word FROM ties WHERE sought AND naming_id IN {_GIVEN}
    UNION SELECT value FROM json_each(?)
    UNION SELECT next.word FROM tied
        JOIN ties held USING (word) JOIN ties next USING (naming_id)
        WHERE next.sought OR EXISTS (SELECT 1 FROM ties WHERE word = next.word AND sought = 1)
)
SELECT word FROM tied
"""


class Renaming(NamedTuple):
    items: dict[str, Item | None]  # those that changed, by id; None for one that is gone
    keys: set[str]  # those that came, went, or mean something else


class Names:
    """The table as the cache holds it. Documents come and go, and then `settle` catches up."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._execute = database.execute
        self._execute_many = database.executemany
        self._touched: set[int] = set()

    def add_document(self, id_: str, outline: Outline) -> None:
        date = naming_date(outline.header.date)
        for text, count in count_namings(outline).items():
            naming_id = self._id_of(text)
            self._execute("INSERT INTO uses VALUES (?, ?, ?, ?)", [naming_id, id_, date, count])
            self._touched.add(naming_id)

    def drop_document(self, id_: str) -> None:
        used = self._execute("SELECT naming_id FROM uses WHERE document = ?", [id_])
        self._touched.update(naming_id for (naming_id,) in used)
        self._execute("DELETE FROM uses WHERE document = ?", [id_])

    def settle(self, decisions: Sequence[Decision]) -> Renaming:
        """Resolve again all that is tied to a touched naming or to a decision, old or new."""
        decided, touched = decided_words(decisions), _listed(self._touched)
        formerly = {word for (word,) in self._execute("SELECT word FROM decided")}
        tied = self._execute(_TIED_WORDS, [touched, _listed(decided | formerly)])
        words = _listed(word for (word,) in tied)
        holders = f"id IN (SELECT naming_id FROM ties WHERE word IN {_GIVEN})"
        table = name_table(self._namings(holders, words), decisions)
        self._execute("DELETE FROM decided")
        self._execute_many("INSERT INTO decided VALUES (?)", zip(decided))
        self._forget_unused(touched)
        self._touched.clear()
        return Renaming(self._put_items(table, words), self._put_keys(table, words))

    def namings(self, without: Collection[str] = ()) -> list[Naming]:
        """Equal declarations of all documents but those with these ids, aggregated."""
        return self._namings(f"document NOT IN {_GIVEN}", _listed(without))

    def gazetteer(self) -> Gazetteer:
        capitalised = self._execute("SELECT key FROM keys WHERE capitalised")
        keys = dict(self._execute("SELECT key, item FROM keys"))
        return Gazetteer(keys, {key for (key,) in capitalised})

    def keys_changed_by(self, table: NameTable) -> set[str]:
        return _changed_keys(set(self._execute("SELECT * FROM keys")), _key_rows(table))

    def items(self) -> dict[str, Item]:
        return _parsed(self._execute("SELECT id, item FROM items ORDER BY id"))

    def items_called(self, spellings: Iterable[str]) -> dict[str, Item]:
        keys = _listed(key for spelling in spellings for key in lookup_keys(spelling))
        ids = f"(SELECT item FROM keys WHERE key IN {_GIVEN})"
        return _parsed(self._execute(f"SELECT id, item FROM items WHERE id IN {ids}", [keys]))

    def _id_of(self, text: str) -> int:
        if row := self._execute("SELECT id FROM namings WHERE naming = ?", [text]).fetchone():
            return int(row[0])
        id_ = self._execute("INSERT INTO namings (naming) VALUES (?)", [text]).lastrowid
        assert id_ is not None
        sought, offered = ties_of(parse_naming(text, "", 0))
        ties = ((word, word in sought, id_) for word in sought | offered)
        self._execute_many("INSERT INTO ties VALUES (?, ?, ?)", ties)
        return id_

    def _namings(self, condition: str, given: str) -> list[Naming]:
        return [parse_naming(*row) for row in self._execute(_AGGREGATED.format(condition), [given])]

    def _forget_unused(self, ids: str) -> None:
        unused = f"(SELECT value FROM {_GIVEN} WHERE value NOT IN (SELECT naming_id FROM uses))"
        self._execute(f"DELETE FROM ties WHERE naming_id IN {unused}", [ids])
        self._execute(f"DELETE FROM namings WHERE id IN {unused}", [ids])

    def _put_items(self, table: NameTable, words: str) -> dict[str, Item | None]:
        old = dict(self._execute(f"SELECT id, item FROM items WHERE id IN {_GIVEN}", [words]))
        changed: dict[str, Item | None] = dict.fromkeys(old.keys() - table.items.keys())
        self._execute_many("DELETE FROM items WHERE id = ?", zip(changed))
        for id_, item in table.items.items():
            if (text := item.model_dump_json(exclude_defaults=True)) != old.get(id_):
                self._execute("REPLACE INTO items VALUES (?, ?)", [id_, text])
                changed[id_] = item
        return changed

    def _put_keys(self, table: NameTable, words: str) -> set[str]:
        old = set(self._execute(f"SELECT * FROM keys WHERE key IN {_GIVEN}", [words]))
        new = _key_rows(table)
        self._execute_many("DELETE FROM keys WHERE key = ?", (row[:1] for row in old - new))
        self._execute_many("INSERT INTO keys VALUES (?, ?, ?)", new - old)
        return _changed_keys(old, new)


def _listed(values: Iterable[str | int]) -> str:
    return json.dumps(list(values), ensure_ascii=False)


def _parsed(rows: Iterable[tuple[str, str]]) -> dict[str, Item]:
    return {id_: Item.model_validate_json(text) for id_, text in rows}


def _key_rows(table: NameTable) -> set[tuple[str, str, bool]]:
    """All that a reading can see of the table."""
    return {(key, id_, key in table.capitalised) for key, id_ in table.keys.items()}


def _changed_keys(old: set[tuple[str, str, bool]], new: set[tuple[str, str, bool]]) -> set[str]:
    return {key for key, _, _ in old ^ new}
