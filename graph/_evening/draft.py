"""The next brief. Its counts are computed, its words quoted, and judgement is left blank."""

import datetime as dt
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Document
from briefgraph.graph._evening.draft_contradictions import write_contradictions
from briefgraph.graph._evening.draft_leads import Inbox, Lead
from briefgraph.graph._evening.draft_points import points
from briefgraph.graph._evening.draft_writer import Writer
from briefgraph.graph._evening.plan import URGENCY, Planner
from briefgraph.graph._evening.rows import Draft, Language, Task
from briefgraph.graph._evening.runs import runs_of
from briefgraph.graph._evening.suggest import suggest
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import has_han
from briefgraph.ontology._keys import section_number
from briefgraph.ontology._records import Item
from briefgraph.ontology._terms import Priority

_MOST_POINTS = 4
_EARLIER_RUNS = 5


class _Target(NamedTuple):
    """A section, as a statement's object and as a person reads it."""

    written: str
    label: str


class Drafter:
    def __init__(
        self,
        corpus: Corpus,
        topic: str,
        day: dt.date,
        text_of: Callable[[Document], str],
        lexicon: Lexicon,
    ) -> None:
        self._then = corpus.as_of(day)
        documents = (document for document in self._then.documents if document.topic == topic)
        self._own = Corpus(documents, corpus.items, self._then.decisions)
        self._topic = self._own.topics.get(topic) or Topic(topic, (), self._own)
        self._day = day
        self._text_of = text_of
        self._lexicon = lexicon
        self._items = corpus.items
        self._intake = Inbox(corpus, self._topic, day, text_of).intake()
        self._backlog = Planner(self._topic, self._then, day).tasks()

    def draft(self, language: Language | None, time: str | None) -> Draft:
        out = Writer(language or self._usual_language(), self._lexicon)
        self._header(out, time)
        self._sources(out)
        placed = self._increments(out)
        self._left_aside(out)
        write_contradictions(out, self._topic, self._items)
        self._carried_over(out)
        self._citable(out)
        self._density(out)
        self._plan(out, placed)
        new, statements = tuple(self._intake.new), tuple(out.statements)
        return Draft(self._topic.name, self._day, out.text, new, out.blanks, statements)

    def _usual_language(self) -> Language:
        models = self._topic.runs[-1].documents if self._topic.runs else self._topic.documents[-1:]
        text = "".join(map(self._text_of, models))
        # A few Chinese names do not make an English brief Chinese.
        return "zh" if 20 * sum(map(has_han, text)) > len(text) else "en"

    def _header(self, out: Writer, time: str | None) -> None:
        moment = _moment(self._day, time)
        out.heading(out.phrase("title", topic=self._topic.name, date=self._day))
        out.say("topic", topic=self._topic.name)
        out.say("author")
        out.say("written", moment=moment)
        for last in self._topic.runs[-1:]:
            if (start := _moment(last.date, last.time)) < moment:
                out.say("window", start=start, end=moment)
        if baseline := self._baseline(out):
            out.say("baseline", baseline=baseline)
        out.say("totals", count=len(self._intake.new))

    def _baseline(self, out: Writer) -> str | None:
        """The living document as it was last seen, or as the last brief named it."""
        for document in reversed(self._topic.documents):
            named = document.header.baseline
            if document.is_snapshot or (named and named.path):
                path = document.path if document.is_snapshot or not named else named.path
                count = named.citations if named else None
                citations = "" if count is None else out.phrase("citations", count=count)
                return " ".join(filter(None, (path, document.version))) + citations
        return None

    def _sources(self, out: Writer) -> None:
        paths = list(dict.fromkeys(source.path for source in self._intake.sources))
        out.chapter("sources", len(paths))
        out.add(*[f"- {path}" for path in paths] or [out.phrase("no-sources")])

    def _increments(self, out: Writer) -> dict[str, list[_Target]]:
        out.chapter("increments", len(self._intake.new))
        if not self._intake.new:
            out.say("quiet")
        return {
            item: self._increment(out, number, self._items[item], leads)
            for number, (item, leads) in enumerate(self._intake.new.items(), 1)
        }

    def _increment(
        self, out: Writer, number: int, item: Item, leads: Sequence[Lead]
    ) -> list[_Target]:
        titled = item.title and item.title.startswith(item.name) and out.is_inert(item.title)
        name = out.named(item, item.title if titled else None)
        out.heading(out.phrase("increment", number=number, name=name))
        out.state(item.id, "status", "net-new")
        out.say("source", sources=_sources_of(out, leads))
        out.say("credibility", blank=out.blank("credibility"))
        quoted = self._points(leads)
        out.say("points")
        out.quote(quoted)
        if not quoted:
            out.add(f"  - {out.blank('points')}")
        if others := [name for name, t in self._then.topics.items() if item.id in t.periods]:
            out.say("elsewhere", topics=out.listed(others))
        return self._placement(out, item, quoted)

    def _points(self, leads: Sequence[Lead]) -> list[str]:
        told = (points(lead, self._text_of(lead.document), self._lexicon) for lead in leads)
        return list(islice(dict.fromkeys(point for each in told for point in each), _MOST_POINTS))

    def _placement(self, out: Writer, item: Item, quoted: Sequence[str]) -> list[_Target]:
        words = " ".join([item.title or item.name, *quoted])
        best = next(iter(suggest(self._own, words, 1)), None)
        if best and best.neighbours:
            hint = out.blank("neighbours", names=out.listed(best.neighbours))
        else:
            hint = out.blank("relation")
        out.say("relation", blank=hint)
        target = _target(best.section, best.title) if best else None
        if target is None:
            out.say("section", section=out.blank("section"))
            return []
        out.say(
            "section", section=out.phrase("guess", section=target.label, blank=out.blank("guess"))
        )
        return [target]

    def _left_aside(self, out: Writer) -> None:
        if self._intake.unfiled or self._intake.known:
            out.chapter("triage")
        for item, leads in self._intake.unfiled.items():
            name, sources = out.named(self._items[item]), _sources_of(out, leads)
            out.say("unfiled", name=name, sources=sources, blank=out.blank("unfiled"))
        for item, leads in self._intake.known.items():
            out.say("known", name=self._items[item].name, sources=_sources_of(out, leads))

    def _carried_over(self, out: Writer) -> None:
        out.chapter("backlog", len(self._backlog))
        for task in self._backlog:
            staged = all(claim.says == "staged" for claim in task.evidence)
            status = "staged" if staged else "unanchored"
            out.state(task.id, "status", status)
            line = out.phrase(status, name=out.named(self._items[task.id]))
            if task.first_flagged:
                line += out.phrase("waited", date=task.first_flagged, runs=task.runs_waited + 1)
            if task.state == "disputed":
                claim = next(c for c in task.evidence if c.says.startswith("anchored"))
                line += out.phrase("disputed", place=f"{claim.document}:{claim.line}")
            out.add(line)
        newest = [d for d in self._topic.documents if d.is_run or d.is_snapshot][-1:]
        if not self._backlog:
            out.say("none")
        elif not newest[0].is_snapshot:  # so last night's edit has not been seen
            out.add("", out.blank("unchecked"))

    def _citable(self, out: Writer) -> None:
        ids = (*self._intake.new, *(task.id for task in self._backlog))
        papers = [item for id_ in ids if (item := self._items[id_]).arxiv]
        out.chapter("citable", len(papers))
        for paper in papers:
            form = "cited-new" if paper.id in self._intake.new else "cited"
            out.say(form, arxiv=paper.arxiv, name=paper.name)
        if not papers:
            out.say("none")

    def _density(self, out: Writer) -> None:
        earlier = list(runs_of(self._topic))[-_EARLIER_RUNS:]
        out.chapter("density")
        out.add(out.phrase("density-head"), "|---|---|---|")
        out.add(*(f"| {r.date} | {r.increments} | {r.density or '—'} |" for r in earlier))
        out.add(f"| {self._day} | {len(self._intake.new)} | {out.blank('density')} |")

    def _plan(self, out: Writer, placed: dict[str, list[_Target]]) -> None:
        """A new item has no priority yet. A carried one keeps the priority that it was given."""
        out.chapter("plan")
        due = sorted(filter(_is_due, self._backlog), key=lambda t: URGENCY.index(t.priority))
        for task in due:
            proposed = self._topic.periods[task.id][-1].proposed_for
            # A number that has changed its meaning is not repeated.
            current = (_target(s.number, s.title) for s in proposed if s.current)
            titles = out.listed(section.title for section in proposed if section.title)
            self._plan_line(out, task.id, task.priority, list(filter(None, current)), titles)
        for item, targets in placed.items():
            self._plan_line(out, item, None, targets)
        out.add(*["", out.blank("plan")] if due or placed else [out.phrase("none")])

    def _plan_line(
        self,
        out: Writer,
        item: str,
        priority: Priority | None,
        targets: Sequence[_Target],
        former_titles: str = "",
    ) -> None:
        for target in targets:
            out.state(item, "proposed-for", target.written)
        sections = out.phrase("or").join(target.label for target in targets)
        if not targets:
            sections = out.blank("moved" if former_titles else "section", titles=former_titles)
        out.say(priority or "proposal", name=self._items[item].name, sections=sections)


def now(corpus: Corpus) -> tuple[dt.date, str | None]:
    """The clock's day and time, unless a document from another time zone is ahead of it."""
    clock = dt.datetime.now()
    newest = max((document.date for document in corpus.documents), default=dt.date.min)
    return (newest, None) if newest > clock.date() else (clock.date(), f"{clock:%H:%M}")


def _is_due(task: Task) -> bool:
    return task.state == "waiting" or (task.state == "unflagged" and task.priority is not None)


def _target(number: str | None, title: str | None) -> _Target | None:
    if number:
        written = number if number.startswith("§") else f"§{section_number(number)}"
        return _Target(written, " ".join(filter(None, (written, title))))
    return _Target(title, f"“{title}”") if title else None


def _sources_of(out: Writer, leads: Sequence[Lead]) -> str:
    return out.listed(
        out.phrase("votes", path=lead.document.path, votes=lead.votes)
        if lead.votes
        else lead.document.path
        for lead in leads
    )


def _moment(date: dt.date, time: str | None) -> str:
    return f"{date} {time}" if time else str(date)
