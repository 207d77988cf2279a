"""Checks a decision against the graph, and records it. The caller holds the exclusive lock."""

import datetime as dt
from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict, get_args

from briefgraph.graph._identity import NameTable
from briefgraph.graph._questions.history import list_periods
from briefgraph.graph._questions.rows import Contradiction
from briefgraph.graph._questions.session import Session
from briefgraph.graph._storage.decisions import describe, load_decisions, numbered, save_decisions
from briefgraph.graph._storage.index import Index
from briefgraph.graph._storage.manifest import Manifest
from briefgraph.graph._storage.reading import line_of
from briefgraph.graph._storage.reports import Decided
from briefgraph.graph._storage.views import Views
from briefgraph.loaders._decoding import decode
from briefgraph.ontology._decisions import (
    Assertion,
    Decision,
    Dismissal,
    FindingDismissal,
    Merge,
    Resolution,
    Split,
)
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._items import lookup_keys
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id, name_key
from briefgraph.ontology._terms import RELATIONS, STATUSES, Predicate

_NOT_THE_MATTER = {"id", "date", "reason"}


class _Why(TypedDict):
    date: dt.date
    reason: str


class Ledger:
    def __init__(self, index: Index, session: Session, reason: str, date: dt.date) -> None:
        self._index = index
        self._session = session
        self._why = _Why(date=date, reason=reason)
        self._decisions = load_decisions(index.truth)
        self._views = Views(index.truth, index.sync())

    def merge(self, item: str, other: str) -> Decided:
        if self._session.item(item) == self._session.item(other):
            raise BriefgraphError(f"{item} and {other} are one item already. No merge is needed.")
        ids = [self._table.items[self._session.item(one)].arxiv for one in (item, other)]
        item, other = self._full_spelling(item), self._full_spelling(other)
        decided = self._record(Merge(item=item, other=other, **self._why))
        if all(ids):
            self._index.feedback.notify(
                f"These have two arXiv IDs, {ids[0]} and {ids[1]}, and the item keeps the first. "
                f"If they are two papers, run `briefgraph decide undo {decided.id}`."
            )
        return decided

    def split(self, item: str, other: str) -> Decided:
        if self._session.item(item) != self._session.item(other):
            raise BriefgraphError(f"{item} and {other} are two items already. No split is needed.")
        split = Split(item=item, other=other, **self._why)
        table = self._views.name_table([*self._decisions, split])
        if len({_find(item, table), _find(other, table)} - {None}) < 2:
            raise BriefgraphError(
                f"{item} and {other} cannot be told apart. Give two names or IDs that differ in "
                "more than case and punctuation, or undo the merge that joined them."
            )
        return self._record(split)

    def dismiss(self, item: str, topic: str | None) -> Decided:
        topic = self._session.topic(topic)
        periods = list_periods(self._session, self._session.item(item), topic, None)
        if {period.state for period in periods if period.end is None} == {"anchored"}:
            self._index.feedback.notify(f"{item} is anchored, so this counts only if it vanishes.")
        return self._record(Dismissal(item=self._spelling(item), topic=topic, **self._why))

    def dismiss_finding(self, id_: str) -> Decided:
        return self._record(FindingDismissal(finding=id_, **self._why))

    def resolve(self, id_: str, contradictions: Sequence[Contradiction]) -> Decided:
        found = next((row for row in contradictions if row.id == id_), None)
        if found is None:
            raise BriefgraphError(
                f"No contradiction has the id {id_}. See `briefgraph contradictions`."
            )
        quote = found.sightings[-1].quote
        resolution = Resolution(contradiction=id_, topic=found.topic, quote=quote, **self._why)
        return self._record(resolution)

    def assert_statement(
        self, subject: str, predicate: Predicate, object_: str, document: str, quote: str
    ) -> Decided:
        _check_claim(predicate, object_)
        name, text = self._quoted(document, quote)
        subject = self._asserted_spelling(subject, text)
        if predicate in RELATIONS:
            object_ = self._asserted_spelling(object_, text)
            if object_ == subject:
                raise BriefgraphError(f"{predicate} needs two items. Both of these are {subject}.")
        return self._record(
            Assertion(
                subject=subject,
                predicate=predicate,
                object=object_,
                document=name,
                quote=quote,
                **self._why,
            )
        )

    @cached_property
    def _table(self) -> NameTable:
        return self._views.name_table(self._decisions)

    def _spelling(self, spelling: str) -> str:
        """The item's name, which reads well in the file; its id where the name is another's."""
        item = self._table.items[self._session.item(spelling)]
        is_its_own = self._table.keys.get(name_key(item.name)) == item.id
        return item.name if is_its_own else item.id

    def _full_spelling(self, spelling: str) -> str:
        """With the arXiv ID, which two papers keep apart under any name."""
        item = self._table.items[self._session.item(spelling)]
        if item.arxiv and not ARXIV_ID.search(item.name):
            return f"{item.name} (arXiv:{item.arxiv})"
        return self._spelling(spelling)

    def _asserted_spelling(self, spelling: str, text: str) -> str:
        if self._session.find(spelling) or not name_key(spelling) or spelling not in text:
            return self._spelling(spelling)
        found = ARXIV_ID.search(spelling)
        return arxiv_id(found) if found else spelling

    def _quoted(self, document: str, quote: str) -> tuple[str, str]:
        """The document's name, and the newest of its texts that holds the quote."""
        manifest = Manifest(self._index.truth)
        entry = manifest.find(document)
        name = manifest.names()[entry.origin]
        for copy in reversed(entry.copies):
            text = decode(self._index.truth.required_copy(copy.sha256, name))
            if line_of(quote, text):
                return name, text
        raise BriefgraphError(
            f"That quote stands on no line of {name}. Copy it letter for letter from one line."
        )

    def _record(self, decision: Decision) -> Decided:
        """Deciding the same thing again changes nothing."""
        matter = decision.model_dump(exclude=_NOT_THE_MATTER)
        for earlier in self._decisions:
            if earlier.model_dump(exclude=_NOT_THE_MATTER) == matter:
                return describe(earlier)
        decisions = numbered([*self._decisions, decision])
        save_decisions(self._index.truth, decisions)
        self._index.sync()
        return describe(decisions[-1])


def undo(id_: int, index: Index) -> Decided:
    decisions = {decision.id: decision for decision in load_decisions(index.truth)}
    if id_ not in decisions:
        raise BriefgraphError(f"No decision has the id {id_}. See `briefgraph decide list`.")
    undone = decisions.pop(id_)
    save_decisions(index.truth, list(decisions.values()))
    index.sync()
    return describe(undone)


def _find(spelling: str, table: NameTable) -> str | None:
    return next(filter(None, map(table.keys.get, lookup_keys(spelling))), None)


def _check_claim(predicate: Predicate, object_: str) -> None:
    if predicate not in get_args(Predicate):
        known = ", ".join(get_args(Predicate))
        raise BriefgraphError(f"{predicate!r} is no predicate. Give one of {known}.")
    if predicate == "status" and object_ not in STATUSES:
        raise BriefgraphError(f"{object_!r} is no status. Give one of {', '.join(STATUSES)}.")
    if not name_key(object_):
        raise BriefgraphError(f"{object_!r} names nothing. Give a section or an item.")
