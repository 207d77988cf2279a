"""Rules for which the living document is the judge."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from briefgraph.graph._audit.fault import Fault, briefs, first_of_each, name_of, version_of
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited, Document
from briefgraph.graph._derive.status import says_anchored
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Baseline, Quoted, Statement

_DIGITS = re.compile(r"\d+")  # 2 and 10 in v2.10


class Snapshots:
    """A topic's living documents through time."""

    def __init__(self, topic: Topic) -> None:
        self._by_version: dict[str, list[Document]] = defaultdict(list)
        self._by_date: dict[dt.date, list[Document]] = defaultdict(list)
        self.held: dict[Document, dict[str, Statement]] = {}
        self.replaced: dict[Document, list[Document]] = {}
        self._beside: dict[Document, list[Document]] = {}
        self.newest: list[Document] = []  # one for each living document
        for snapshot in topic.snapshots:
            self._by_version[name_key(snapshot.version or "")].append(snapshot)
            self._by_date[snapshot.date].append(snapshot)
            self.held[snapshot] = first_of_each(filter(says_anchored, snapshot.own_statements))
            self.replaced[snapshot] = list(filter(snapshot.supersedes, self.newest))
            self.newest = [*(s for s in self.newest if not snapshot.supersedes(s)), snapshot]
            self._beside[snapshot] = self.newest

    def named_by(self, brief: Document) -> list[Document]:
        """The snapshots of the version, or else of the date, that a brief gives as its baseline."""
        if brief.version:
            return self._by_version.get(name_key(brief.version), [])
        named = brief.header.baseline
        return self._by_date.get(named.date, []) if named and named.date else []

    def read_by(self, brief: Document) -> list[Document]:
        """Those that its author surely saw. Without a version, that day's may be a later edit."""
        return [s for s in self.named_by(brief)[:1] if brief.version and s.date <= brief.date]

    def judges_of(self, brief: Document) -> list[Document]:
        return self.named_by(brief) or self._by_date.get(brief.date, [])

    def holds(self, snapshot: Document, item: str) -> bool:
        """A topic can have several living documents, and it is enough that one holds the item."""
        beside = (*self._beside[snapshot], *self._by_date[snapshot.date])
        others = (other for other in beside if not snapshot.supersedes(other))
        return any(item in self.held[other] for other in (snapshot, *others))

    def holds_today(self, item: str) -> bool:
        return any(item in self.held[snapshot] for snapshot in self.newest)


def absence(snapshot: Document, item: str) -> list[Cited[Quoted]]:
    """The line that keeps an item outside the text, or else the one that tells the version."""
    outside = (s for s in snapshot.own_statements if s.subject == item)
    line = next(outside, None) or snapshot.header.baseline
    return [Cited(snapshot, line)] if line else []


def anchor_unconfirmed(corpus: Corpus) -> Iterator[Fault]:
    """A brief says anchored, and the version that it names (or else that day's) lacks the item."""
    for topic in corpus.topics.values():
        snapshots = Snapshots(topic)
        for brief in briefs(topic):
            judges = snapshots.judges_of(brief)
            for item, claim in first_of_each(filter(says_anchored, brief.own_statements)).items():
                if judges and not any(snapshots.holds(judge, item) for judge in judges):
                    name, judge = name_of(item, corpus), judges[-1]
                    message = f"{name} is called anchored, but {version_of(judge)} lacks it."
                    yield Fault(
                        brief, message, [Cited(brief, claim), *absence(judge, item)], (item,)
                    )


def item_vanished(corpus: Corpus) -> Iterator[Fault]:
    """A snapshot lacks what the one before it held, and the item has not come back."""
    for topic in corpus.topics.values():
        snapshots = Snapshots(topic)
        lost = {
            item: (snapshot, Cited(earlier, entry))
            for snapshot in topic.snapshots
            for earlier in snapshots.replaced[snapshot]
            for item, entry in snapshots.held[earlier].items()
            if item not in snapshots.held[snapshot] and not snapshots.holds_today(item)
        }
        for item, (snapshot, entry) in lost.items():
            if topic.periods[item][-1].state != "dismissed":
                message = (
                    f"{name_of(item, corpus)} was in {version_of(entry.document)}, "
                    f"and is gone from {version_of(snapshot)}."
                )
                yield Fault(snapshot, message, [*absence(snapshot, item), entry], (item,))


def citations_dropped(corpus: Corpus) -> Iterator[Fault]:
    """The living document's stated number of citations fell."""
    for topic in corpus.topics.values():
        for stated in _citation_counts(topic):
            for place in range(1, len(stated)):
                before, after = stated[place - 1 : place + 1]
                was, now = before.record.citations or 0, after.record.citations or 0
                if now < was:
                    # A brief that repeats the living document's own count takes part as well.
                    echo = [c for c in stated[place + 1 : place + 2] if c.record.citations == now]
                    evidence = [after, before, *(echo if after.document.is_snapshot else ())]
                    message = f"The living document's citations fell from {was} to {now}."
                    yield Fault(after.document, message, evidence, about=f"{was} {now}")


def _citation_counts(topic: Topic) -> Iterator[Sequence[Cited[Baseline]]]:
    """For each living document, oldest first, less the reports of a version already left behind."""
    by_file: dict[str, list[Cited[Baseline]]] = defaultdict(list)
    file = ""
    for document in topic.documents:
        baseline = document.header.baseline
        if baseline is None or baseline.citations is None:
            continue
        if path := document.path if document.is_snapshot else baseline.path:
            file = name_key(_DIGITS.sub("", PurePosixPath(path).stem))
            if file and "" in by_file:  # the earlier briefs did not name it
                by_file[file] = by_file.pop("")
        stated = by_file[file]
        if not (stated and _is_older(baseline, stated[-1].record)):
            stated.append(Cited(document, baseline))
    return iter(by_file.values())


def _is_older(one: Baseline, other: Baseline) -> bool:
    if one.version and other.version:
        numbers = [list(map(int, _DIGITS.findall(v))) for v in (one.version, other.version)]
        return numbers[0] < numbers[1]
    return bool(one.date and other.date and one.date < other.date)
