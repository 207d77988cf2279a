"""The user has the last word. Cheap to import."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from briefgraph.graph._audit import Auditing
from briefgraph.graph._storage.index import Index
from briefgraph.graph._storage.reports import Decided
from briefgraph.ontology._terms import Predicate

if TYPE_CHECKING:
    from briefgraph.graph._storage.ledger import Ledger


_FINDING_ID = re.compile(r"f-[0-9a-f]{8}")  # f-1a2b3c4d


class Deciding(Auditing):
    """Each decision takes a `reason`, and a `date` that is today unless given."""

    _index: Index

    def merge(
        self, item: str, other: str, *, reason: str = "", date: dt.date | None = None
    ) -> Decided:
        """Make one item of two. Every spelling of either still finds it."""
        with self._ledger(reason, date) as ledger:
            return ledger.merge(item, other)

    def split(
        self, item: str, other: str, *, reason: str = "", date: dt.date | None = None
    ) -> Decided:
        """Make two items of two spellings that were taken for one."""
        with self._ledger(reason, date) as ledger:
            return ledger.split(item, other)

    def dismiss(
        self, item: str, *, topic: str | None = None, reason: str = "", date: dt.date | None = None
    ) -> Decided:
        """Stop listing an item as unanchored, in one topic or in all; or hide an audit finding.

        `item` is a spelling of the item, or the finding's id.
        """
        is_finding = _FINDING_ID.fullmatch(item)
        if is_finding and all(row.id != item for row in self.audit(include_dismissed=True)):
            # No error: a finding in a draft has the id that it will have once ingested.
            self._index.feedback.notify(f"No ingested document has the finding {item} so far.")
        with self._ledger(reason, date) as ledger:
            return ledger.dismiss_finding(item) if is_finding else ledger.dismiss(item, topic)

    def resolve(
        self, contradiction: str, *, reason: str = "", date: dt.date | None = None
    ) -> Decided:
        """Close the contradiction with this id."""
        with self._ledger(reason, date) as ledger:
            return ledger.resolve(contradiction, self.contradictions(include_resolved=True))

    def assert_statement(
        self,
        subject: str,
        predicate: Predicate,
        object: str,
        *,
        document: str,
        quote: str,
        reason: str = "",
        date: dt.date | None = None,
    ) -> Decided:
        """Add a statement that the rules missed. `quote` must stand on a line of `document`.

        `object` is a status, a section or an item. An item that is not known yet must be named in
        the document.
        """
        with self._ledger(reason, date) as ledger:
            return ledger.assert_statement(subject, predicate, object, document, quote)

    def decisions(self) -> list[Decided]:
        """Every decision, oldest first."""
        from briefgraph.graph._storage.decisions import describe, load_decisions

        self._index.truth.require()
        return list(map(describe, load_decisions(self._index.truth)))

    def undo(self, decision: int) -> Decided:
        """Take back the decision with this id."""
        from briefgraph.graph._storage.ledger import undo

        with self._index.writing():
            return undo(decision, self._index)

    @contextmanager
    def _ledger(self, reason: str, date: dt.date | None) -> Iterator[Ledger]:
        from briefgraph.graph._storage.ledger import Ledger

        with self._index.writing(), self._asking() as session:
            yield Ledger(self._index, session, reason, date or dt.date.today())
