"""Applies the rules, and gives each fault a lasting id."""

import datetime as dt
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from briefgraph.graph._audit import backlog, claims, identifiers, living, sections
from briefgraph.graph._audit.fault import Fault
from briefgraph.graph._audit.rows import Finding, Rule
from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._derive.document import Document
from briefgraph.graph._questions.rows import Evidence
from briefgraph.loaders._decoding import decode
from briefgraph.ontology._decisions import FindingDismissal
from briefgraph.ontology._errors import BriefgraphError

RULES: dict[Rule, Callable[[Corpus], Iterable[Fault]]] = {
    "count-mismatch": claims.count_mismatch,
    "status-conflict": claims.status_conflict,
    "not-new": claims.not_new,
    "id-conflict": identifiers.id_conflict,
    "section-drift": sections.section_drift,
    "anchor-unconfirmed": living.anchor_unconfirmed,
    "citations-dropped": living.citations_dropped,
    "card-missing": backlog.card_missing,
    "promise-unkept": backlog.promise_unkept,
    "backlog-dropped": backlog.backlog_dropped,
    "item-vanished": living.item_vanished,
}


def read_files(files: Iterable[str | os.PathLike[str]]) -> dict[str, str]:
    texts = {}
    for path in (os.fspath(file) for file in files):
        try:
            texts[path] = decode(Path(path).read_bytes())
        except OSError as error:
            raise BriefgraphError(f"{path}: {error.strerror}. Give a brief's file.") from error
        except BriefgraphError as error:
            raise BriefgraphError(f"{path}: {error}") from error
    return texts


def list_findings(
    corpus: Corpus,
    rules: Collection[Rule] = (),
    topic: str | None = None,
    as_of: dt.date | None = None,
    paths: Collection[str] = (),
) -> list[Finding]:
    """With `paths`, only the faults of those documents."""
    if unknown := sorted(set(rules) - RULES.keys()):
        raise BriefgraphError(f"No rule is called {unknown[0]!r}. Give one of {', '.join(RULES)}.")
    for document in corpus.documents:
        if document.path in paths:
            _require_checkable(document, topic, as_of)
    dismissed = {d.finding for d in corpus.decisions if isinstance(d, FindingDismissal)}
    corpus = corpus.as_of(as_of)
    faults = [
        (rule, fault)
        for rule, check in RULES.items()
        if rule in rules or not rules
        for fault in check(corpus)
        if topic in (None, fault.document.topic) and (fault.document.path in paths or not paths)
    ]
    faults.sort(key=lambda pair: (pair[1].document.order, _line(pair[1]) or 0))
    return [_finding(rule, fault, corpus, dismissed) for rule, fault in faults]


def _require_checkable(document: Document, topic: str | None, as_of: dt.date | None) -> None:
    """A file that no rule looked at must not pass as faultless."""
    if not (document.is_run or document.is_snapshot):
        raise BriefgraphError(
            f"{document.path} reads as a document of the kind {document.header.kind!r}. "
            "Give a brief, a digest or a living document."
        )
    if topic not in (None, document.topic) or (as_of and document.date > as_of):
        raise BriefgraphError(
            f"{document.path} is of {document.topic}, {document.date}. "
            "Leave out the topic or the day that excludes it."
        )


def _finding(rule: Rule, fault: Fault, corpus: Corpus, dismissed: set[str]) -> Finding:
    ids = list(_ids(rule, fault, corpus))
    places = (Evidence(source.path, said.line, said.quote) for source, said in fault.evidence)
    return Finding(
        id=ids[0],
        rule=rule,
        message=fault.message,
        document=fault.document.path,
        line=_line(fault),
        topic=fault.document.topic,
        date=fault.document.header.date,
        items=fault.items,
        evidence=tuple(dict.fromkeys(places)),
        dismissed=not dismissed.isdisjoint(ids),
    )


def _line(fault: Fault) -> int | None:
    source, said = fault.evidence[0]
    return said.line if source is fault.document else None


def _ids(rule: Rule, fault: Fault, corpus: Corpus) -> Iterator[str]:
    """Its id; then the ids that it had before its item gained an arXiv ID, or was merged."""
    document = fault.document
    item = None if fault.about else corpus.items.get(fault.items[0])
    for about in (fault.about or fault.items[0], *(item.keys if item else ())):
        marks = (rule, document.topic, document.header.kind, document.moment, about)
        yield f"f-{sha256(repr(marks).encode()).hexdigest()[:8]}"
