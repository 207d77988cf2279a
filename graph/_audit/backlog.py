"""Rules on work that was left undone: cards, promised anchors and the backlog."""

import datetime as dt
from collections.abc import Iterator
from itertools import pairwise

from briefgraph.graph._audit.fault import (
    Fault,
    briefs,
    first_of_each,
    name_of,
    version_of,
    with_status,
)
from briefgraph.graph._audit.living import Snapshots, absence
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited, Document
from briefgraph.ontology._records import Quoted, Statement

_SETTLED = ("anchored", "dismissed")


def card_missing(corpus: Corpus) -> Iterator[Fault]:
    """A paper that a brief brings in has no card, although cards were being made by then."""
    cards = [document for document in corpus.documents if document.header.kind == "card"]
    if not cards:
        return
    observed = [Cited(d, seen) for d in corpus.documents for seen in d.reading.observations]
    carded = {seen.item for _, seen in observed if seen.kind == "card"}
    missed = {cited.record.item: cited for cited in observed if cited.record.kind == "no-card"}
    for topic in corpus.topics.values():
        for item, cited in _brought_in(topic, since=cards[0].date).items():
            if item not in carded and _state(topic, item) != "dismissed":
                message = f"{name_of(item, corpus)} (arXiv:{item}) is cited, but has no card."
                evidence = [cited, *filter(None, [missed.get(item)])]
                yield Fault(cited.document, message, evidence, (item,))


def _brought_in(topic: Topic, since: dt.date) -> dict[str, Cited[Quoted]]:
    """By arXiv ID, the first increment or NET-new flag from that day on that comes with the ID."""
    first: dict[str, Cited[Quoted]] = {}
    for brief in (brief for brief in briefs(topic) if brief.date >= since):
        cited = {declaration.arxiv for declaration in brief.outline.declarations}
        flags = (f for f in with_status(brief, "net-new") if (f.since or brief.date) >= since)
        entries: dict[str, Quoted] = {**first_of_each(flags)}
        entries |= {increment.item: increment for increment in brief.reading.increments}
        for item, entry in entries.items():
            if item in cited:
                first.setdefault(item, Cited(brief, entry))
    return first


def promise_unkept(corpus: Corpus) -> Iterator[Fault]:
    """What a brief said must be anchored is still missing from a later living document."""
    for topic in corpus.topics.values():
        snapshots = Snapshots(topic)
        landed = {item for held in snapshots.held.values() for item in held}
        promises: dict[str, Cited[Statement]] = {}
        for brief in briefs(topic):
            for statement in brief.own_statements:
                if statement.priority == "must" and statement.subject not in landed:
                    promises.setdefault(statement.subject, Cited(brief, statement))
        for item, promise in promises.items():
            brief = promise.document
            later = [snapshot for snapshot in snapshots.newest if snapshot.date > brief.date]
            if later and _state(topic, item) not in _SETTLED:
                message = (
                    f"{name_of(item, corpus)} had to be anchored on {brief.date}, "
                    f"but {version_of(later[-1])} still lacks it."
                )
                yield Fault(brief, message, [promise, *absence(later[-1], item)], (item,))


def backlog_dropped(corpus: Corpus) -> Iterator[Fault]:
    """Items of a brief's backlog that no later document names, and that nobody decided on."""
    for topic in corpus.topics.values():
        last_named = {item: place for place, d in enumerate(topic.documents) for item in _named(d)}
        places = {document: place for place, document in enumerate(topic.documents)}
        # A brief with neither increments nor a backlog is a quiet day, and drops nothing.
        busy = [brief for brief in briefs(topic) if brief.reading.increments or _backlog(brief)]
        for earlier, later in pairwise(busy):
            dropped = {
                item: Cited(earlier, entry)
                for item, entry in _backlog(earlier).items()
                if last_named[item] == places[earlier] and _state(topic, item) not in _SETTLED
            }
            if dropped and earlier.moment != later.moment:
                names = ", ".join(name_of(item, corpus) for item in dropped)
                message = f"The backlog of {earlier.date} lost, with no decision: {names}."
                kept = [Cited(later, entry) for entry in _backlog(later).values()]
                evidence = [*kept[:1], *dropped.values()]
                yield Fault(later, message, evidence, tuple(dropped), about=earlier.moment)


def _backlog(brief: Document) -> dict[str, Statement]:
    """What a brief holds as unanchored or staged, beside its own finds."""
    finds = {increment.item for increment in brief.reading.increments}
    finds |= {flag.subject for flag in with_status(brief, "net-new") if not flag.since}
    waiting = with_status(brief, "unanchored", "staged")
    return first_of_each(statement for statement in waiting if statement.subject not in finds)


def _named(document: Document) -> set[str]:
    mentioned = {mention.item for mention in document.reading.mentions}
    return mentioned | {statement.subject for statement in document.own_statements}


def _state(topic: Topic, item: str) -> str | None:
    return topic.periods[item][-1].state if item in topic.periods else None
