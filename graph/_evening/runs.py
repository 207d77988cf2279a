"""The runs in figures, and what became of each source's items."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from briefgraph.graph._derive import document as derived
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.project_sources import PathIndex
from briefgraph.graph._evening.lookups import standing
from briefgraph.graph._evening.rows import Run, SourceYield

# The date and time in "2026-11-05-0900-daily.md" and "2026-11-02T1410-radar.md".
_STAMP = re.compile(r"\d{4}-?\d\d-?\d\d(?:[T_-]\d{4}(?!\d))?")
_HOST = re.compile(r"https?://([^/\s>)]+)")  # example.org in https://example.org/post
# The words before the details: "HF Daily" in "HF Daily 11-05 #2".
_SERIES = re.compile(r"[^\W\d][^#(（,，]*?(?=\s+\d|\s*[#(（,，]|\s*$)")
_BETWEEN_SOURCES = re.compile(r"[;；]| \+ ")


def list_runs(corpus: Corpus) -> list[Run]:
    return [row for topic in corpus.topics.values() for row in runs_of(topic)]


def runs_of(topic: Topic) -> Iterator[Run]:
    flagged: dict[Document, Counter[str]] = defaultdict(Counter)
    for period in standing(topic):
        for document, said in period.evidence:
            if said.object == "net-new" and period.first_flagged == document.date:
                flagged[document][period.state] += 1
    previous, counted = None, None
    for run in topic.runs:
        states = sum((flagged[document] for document in run.documents), Counter[str]())
        baselines = [d.header.baseline for d in run.documents if d.header.baseline]
        citations = next((b.citations for b in baselines if b.citations is not None), None)
        yield Run(
            topic=topic.name,
            date=run.date,
            time=run.time,
            days_since_last=(run.date - previous).days if previous else None,
            density=next(filter(None, (d.header.density for d in run.documents)), None),
            increments=len({entry.item for d in run.documents for entry in d.reading.increments}),
            new=states.total(),
            landed=states["anchored"],
            contradictions=sum(len(document.reading.sightings) for document in run.documents),
            sources=len(_files_checked(run)),
            version=next(filter(None, (document.version for document in run.documents)), None),
            citations=citations,
            citations_change=None if citations is None or counted is None else citations - counted,
            documents=tuple(document.path for document in run.documents),
        )
        previous, counted = run.date, counted if citations is None else citations


def _files_checked(run: derived.Run) -> set[str]:
    """A file counts once, though a brief may give its name here and its path there."""
    named = {source.location for document in run.documents for source in document.reading.sources}
    files = {location for location in named if "://" not in location}
    return set(map(PathIndex(files).fullest, files))


def list_yields(corpus: Corpus) -> list[SourceYield]:
    rows = [row for topic in corpus.topics.values() for row in _yields(topic, corpus)]
    return sorted(rows, key=lambda r: (r.topic, -len(r.anchored), -len(r.unanchored), r.source))


def _yields(topic: Topic, corpus: Corpus) -> Iterator[SourceYield]:
    items: dict[str, dict[str, str]] = defaultdict(dict)
    runs: dict[str, set[str]] = defaultdict(set)
    for document in topic.documents:
        for increment in document.reading.increments:
            for source in (series for cited in increment.sources for series in _series(cited)):
                items[source][increment.item] = corpus.items[increment.item].name
                runs[source].add(document.moment)
    anchored = {period.item for period in standing(topic) if period.state == "anchored"}
    for source, names in items.items():
        yield SourceYield(
            topic=topic.name,
            source=source,
            runs=len(runs[source]),
            anchored=tuple(name for item, name in names.items() if item in anchored),
            unanchored=tuple(name for item, name in names.items() if item not in anchored),
        )


def _series(cited: str) -> Iterator[str]:
    """Each day has its own file, so sources are compared without their dates and numbers."""
    for part in filter(None, map(str.strip, _BETWEEN_SOURCES.split(cited))):
        if host := _HOST.search(part):
            yield host[1]
        elif " " not in part:
            yield _STAMP.sub("*", part)
        else:
            yield words[0] if (words := _SERIES.match(part)) else part
