"""What has arrived since a topic's last run, sorted into the new, the known and the unfiled."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.project_sources import PathIndex
from briefgraph.loaders._documents.page import Page

_INPUTS = ("note", "card", "votes", "queue")
_ARRIVALS = ("card", "votes", "queued")


class Lead(NamedTuple):
    """One place that brings an item up. `kind` is `note`, `card`, `votes` or `queued`."""

    item: str
    kind: str
    document: Document
    line: int
    votes: str | None = None


@dataclass
class Intake:
    """`unfiled` items are unknown to the topic, and nothing says whether they belong to it."""

    sources: list[Document] = field(default_factory=list)
    new: dict[str, list[Lead]] = field(default_factory=dict)
    known: dict[str, list[Lead]] = field(default_factory=dict)
    unfiled: dict[str, list[Lead]] = field(default_factory=dict)


class Inbox:
    """`topic` is as of `day`. `corpus` is whole, as a later queue may hold an entry of that day."""

    def __init__(
        self, corpus: Corpus, topic: Topic, day: dt.date, text_of: Callable[[Document], str]
    ) -> None:
        self._corpus = corpus
        self._topic = topic
        self._day = day
        self._text_of = text_of
        self._inputs = [d for d in corpus.documents if d.header.kind in _INPUTS]
        self._last = topic.runs[-1] if topic.runs else None
        briefs = self._last.documents if self._last else ()
        self._checked = PathIndex(s.location for brief in briefs for s in brief.reading.sources)
        # To be named in passing is not to be known: it takes a status or an increment.
        self._known = {entry.item for d in topic.documents for entry in d.reading.increments}
        self._known.update(topic.periods)

    def intake(self) -> Intake:
        leads: dict[str, list[Lead]] = defaultdict(list)
        filed: dict[str, set[str]] = defaultdict(set)
        intake = Intake()
        for document in self._inputs:
            found = list(self._leads(document))
            for lead in found:
                leads[lead.item].append(lead)
            if found or self._is_fresh(document, document.header.date):
                intake.sources.append(document)
            for seen in document.reading.observations:
                if (seen.date or document.date) <= self._day:
                    filed[seen.item].update(seen.topics)
        notes = {note for note in intake.sources if self._is_note_on_topic(note)}
        for item, of_item in leads.items():
            dated = [lead for lead in of_item if lead.document.header.date]
            noted = any(lead.document in notes for lead in dated)
            if item in self._known:
                if dated:
                    intake.known[item] = dated
            elif filed[item] and self._topic.name not in filed[item]:
                continue
            elif dated and (filed[item] or noted):
                intake.new[item] = of_item
            else:
                intake.unfiled[item] = of_item
        used = {lead.document for pile in (intake.new, intake.unfiled) for lead in _all(pile)}
        intake.sources = [d for d in intake.sources if d.header.date or d in used]
        return intake

    def _leads(self, document: Document) -> Iterator[Lead]:
        """What has no date may be of any day, so it is offered until a brief takes it."""
        for seen in document.reading.observations:
            date = seen.date or document.header.date
            if seen.kind in _ARRIVALS and (date is None or self._is_fresh(document, date)):
                votes = seen.value if seen.kind == "votes" else None
                yield Lead(seen.item, seen.kind, document, seen.line, votes)
        if document.header.kind == "note" and document.topic in (None, self._topic.name):
            date = document.header.date
            if date is None or self._is_fresh(document, date):
                for item, line in self._entries(document).items():
                    yield Lead(item, "note", document, line)

    def _entries(self, note: Document) -> dict[str, int]:
        """By item, the line on which a note opens an entry for it: a heading, or one of a list."""
        kinds = {b.lines[0].number: b.kind for b in Page(self._text_of(note), note.path).blocks}
        entries = {m.item: m.line for m in note.reading.mentions if kinds.get(m.line) == "heading"}
        for declared in note.outline.declarations:
            spellings = (declared.arxiv, *declared.names, declared.title)
            item = next(filter(None, map(self._corpus.find, filter(None, spellings))), None)
            in_prose = kinds.get(declared.line, "paragraph") == "paragraph"
            if item and declared.role == "defined" and (declared.arxiv or not in_prose):
                entries.setdefault(item.id, declared.line)
        return dict(sorted(entries.items(), key=lambda entry: entry[1]))

    def _is_fresh(self, document: Document, date: dt.date | None) -> bool:
        if date is None or date > self._day:
            return False
        if self._last is None or date != self._last.date:
            return self._last is None or date > self._last.date
        if document.header.time and self._last.time and date == document.date:
            return document.header.time > self._last.time
        # On the last run's day, with no hour: it came later, unless that run shows signs of it.
        all_known = all(mention.item in self._known for mention in document.reading.mentions)
        return not all_known and self._checked.find(document.path) is None

    def _is_note_on_topic(self, note: Document) -> bool:
        """It is filed under the topic, or else names it or one of its items."""
        if note.header.kind != "note" or note.topic:
            return note.header.kind == "note" and note.topic == self._topic.name
        if any(mention.item in self._known for mention in note.reading.mentions):
            return True
        word = rf"(?i)(?<![a-z]){re.escape(self._topic.name)}(?![a-z])"
        return re.search(word, f"{note.path}\n{self._text_of(note)}") is not None


def _all(pile: dict[str, list[Lead]]) -> Iterator[Lead]:
    return (lead for leads in pile.values() for lead in leads)
