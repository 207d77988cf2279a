"""Rules on what a brief says of its own counts, statuses and novelty."""

from collections.abc import Iterator

from briefgraph.graph._audit.fault import Fault, briefs, first_of_each, name_of, with_status
from briefgraph.graph._audit.living import Snapshots
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited, Document
from briefgraph.graph._derive.status import says_anchored
from briefgraph.ontology._records import Increment, Quoted, Statement

_Known = Cited[Statement | Increment]


def count_mismatch(corpus: Corpus) -> Iterator[Fault]:
    """A stated count that the same brief does not bear out."""
    for brief in corpus.documents:
        for count in brief.reading.miscounts:
            message = f"The count is given as {count.stated}, but the brief has {count.found}."
            evidence = [Cited(brief, side) for side in (count, *count.against)]
            yield Fault(brief, message, evidence, about=f"{count.stated} {count.quote}")


def status_conflict(corpus: Corpus) -> Iterator[Fault]:
    """One brief calls an item both anchored and not anchored."""
    for topic in corpus.topics.values():
        for brief in briefs(topic):
            anchored = first_of_each(filter(says_anchored, brief.own_statements))
            for item, denial in first_of_each(with_status(brief, "unanchored")).items():
                if item in anchored:
                    message = f"{name_of(item, corpus)} is called both anchored and not anchored."
                    evidence = [Cited(brief, anchored[item]), Cited(brief, denial)]
                    yield Fault(brief, message, evidence, (item,))


def not_new(corpus: Corpus) -> Iterator[Fault]:
    """An item is counted as new, although its own line or an earlier document knows it."""
    for topic in corpus.topics.values():
        for brief, item, counted, known in _recounts(topic):
            name = name_of(item, corpus)
            if known:
                message = f"{name} is counted as new, but {_how_known(known)}."
            else:
                message = f"{name} is counted as new, but its own line says that it is known."
            evidence = [Cited(brief, counted), *filter(None, [known])]
            yield Fault(brief, message, evidence, (item,))


def _recounts(topic: Topic) -> Iterator[tuple[Document, str, Quoted, _Known | None]]:
    snapshots = Snapshots(topic)
    known: dict[str, _Known] = {}
    unlearned: list[Document] = []
    for document in topic.documents:
        # Two files of one run know nothing of one another.
        if unlearned and unlearned[-1].moment != document.moment:
            for earlier in unlearned:
                _learn(known, earlier)
            unlearned = []
        if document.header.kind == "brief":
            for baseline in snapshots.read_by(document):
                _learn(known, baseline)
            counted: dict[str, Quoted] = {m.item: m for m in document.reading.recounted}
            counted |= _flagged_again(document, known)
            yield from ((document, item, said, known.get(item)) for item, said in counted.items())
        if document.header.kind in ("brief", "living"):
            unlearned.append(document)


def _learn(known: dict[str, _Known], document: Document) -> None:
    """To be named in passing is not to be known: it takes a status or an entry."""
    for statement in document.own_statements:
        if statement.predicate in ("status", "anchored-in"):
            known.setdefault(statement.subject, Cited(document, statement))
    for increment in document.reading.increments:
        known.setdefault(increment.item, Cited(document, increment))


def _flagged_again(brief: Document, known: dict[str, _Known]) -> Iterator[tuple[str, Statement]]:
    """A backlog that repeats an old flag, with or without its date, counts nothing as new."""
    flags = list(with_status(brief, "net-new"))
    recalled = {flag.subject for flag in flags if flag.since}
    waiting = {statement.subject for statement in with_status(brief, "unanchored")}
    entries = {increment.item: increment for increment in brief.reading.increments}
    for item, flag in first_of_each(flag for flag in flags if not flag.since).items():
        entry = entries.get(item)
        in_heading = entry is not None and entry.line == flag.line
        repeats = item in recalled or (entry is None and item in waiting)
        if item in known and (in_heading or not repeats):
            yield item, flag


def _how_known(known: _Known) -> str:
    document, record = known
    if isinstance(record, Increment):
        return f"it was an increment on {document.date}"
    status = "anchored" if says_anchored(record) else record.object
    return f"it was {'flagged NET-new' if status == 'net-new' else status} on {document.date}"
