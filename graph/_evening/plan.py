"""Tonight's worklist: what is still to be anchored, and where."""

import datetime as dt
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from briefgraph.graph._derive.contradictions import Contradiction
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited
from briefgraph.graph._derive.periods import Period
from briefgraph.graph._derive.sections import Section, unbracketed
from briefgraph.graph._evening.lookups import (
    evidence,
    in_order,
    is_open,
    items_held,
    standing,
    successor,
)
from briefgraph.graph._evening.paste import Paster
from briefgraph.graph._evening.rows import Task
from briefgraph.graph._questions.rows import Claim, Sighting
from briefgraph.ontology import _records as records
from briefgraph.ontology._keys import section_number
from briefgraph.ontology._terms import RELATIONS, Priority

_BLANK = re.compile(r"\[TODO: [^]]*]|【待填：[^】]*】")  # of a draft that was ingested unfilled
_PILES = ("waiting", "disputed", "unflagged")
URGENCY = (*get_args(Priority), None)


def plan(corpus: Corpus, as_of: dt.date | None) -> list[Task]:
    topics = (topic for topic in corpus.topics.values() if topic.periods)
    return [task for topic in topics for task in Planner(topic, corpus, as_of).tasks()]


def priority_of(period: Period) -> Priority | None:
    return min((c.record.priority for c in period.proposals), key=URGENCY.index, default=None)


class Planner:
    def __init__(self, topic: Topic, corpus: Corpus, as_of: dt.date | None) -> None:
        self._topic = topic
        self._items = corpus.items
        self._today = as_of or max(d.date for d in topic.documents if d.is_run or d.is_snapshot)
        self._run_dates = [run.date for run in topic.runs]
        self._held = items_held(topic)
        self._caveats: dict[str, list[Sighting]] = defaultdict(list)
        for contradiction in topic.contradictions:
            for item in contradiction.concerns:
                self._caveats[item].append(caveat_of(contradiction))
        self._paster = Paster(topic, corpus.items)
        self._related: dict[str, dict[str, str]] = defaultdict(dict)
        for document in topic.documents:
            for said in document.reading.statements:
                if said.predicate in RELATIONS:
                    self._related[said.subject][said.object] = said.predicate
                    self._related[said.object][said.subject] = said.predicate

    def tasks(self) -> list[Task]:
        """By pile, then by section, the most urgent and the oldest first."""
        places = {section: place for place, section in enumerate(in_order(self._topic.sections))}

        def order(period: Period) -> tuple[int, int, int, dt.date, str]:
            return (
                _PILES.index(period.state),
                places[period.proposed_for[0]] if period.proposed_for else len(places),
                URGENCY.index(priority_of(period)),
                self._waits_since(period),
                self._items[period.item].name.casefold(),
            )

        return list(map(self._task, sorted(filter(is_open, standing(self._topic)), key=order)))

    def _task(self, period: Period) -> Task:
        item, since = self._items[period.item], self._waits_since(period)
        section = period.proposed_for[0] if period.proposed_for else None
        proposals = sorted(period.proposals, key=lambda c: URGENCY.index(c.record.priority))
        last_mentioned = max(period.mentioned, default=period.start)
        return Task(
            id=item.id,
            name=item.name,
            arxiv=item.arxiv,
            topic=self._topic.name,
            state=period.state,
            section=section.label if section else None,
            alternatives=tuple(other.label for other in period.proposed_for[1:]),
            warnings=tuple(dict.fromkeys(self._warnings(period))),
            priority=priority_of(period),
            first_flagged=period.first_flagged,
            runs_waited=len(self._run_dates) - bisect_left(self._run_dates, since),
            days_waited=(self._today - since).days,
            last_mentioned=last_mentioned,
            days_silent=(self._today - last_mentioned).days,
            caveats=tuple(self._caveats[item.id]),
            neighbours=self._neighbours(item.id, section),
            paste=self._paster.line(item, self._caveats[item.id]),
            proposal=evidence(proposals[0]) if proposals else None,
            evidence=tuple(map(_claim, period.evidence)),
        )

    def _waits_since(self, period: Period) -> dt.date:
        return period.first_flagged or self._topic.periods[period.item][0].start

    def _warnings(self, period: Period) -> Iterator[str]:
        if lacking := period.overruled_by:
            yield f"It was called anchored, but {lacking.path} of {lacking.date} lacks it."
        for document, proposal in period.proposals:
            section, written = self._topic.sections.of(document, proposal), proposal.object
            other = successor(self._topic, written, section)
            taken = f" {written} now means {other.title or 'another section'}." if other else ""
            if not section.current:
                yield taken.strip() or f"The living document has no section {section.label}."
            elif _is_renumbered(section, written):
                halves = (s for s in self._topic.sections if section in (s, s.split_from))
                labels = " and ".join(half.label for half in halves if half.current)
                yield f"Proposed as {written}, which has become {labels}.{taken}"

    def _neighbours(self, item: str, section: Section | None) -> tuple[str, ...]:
        related = self._related[item]
        held = self._held.get(section, []) if section else []
        names = {other: self._items[other].name for other in held}
        return tuple(
            f"{names[other]} ({related[other]})" if other in related else names[other]
            for other in sorted(held, key=lambda o: (o not in related, names[o].casefold()))
        )


def _is_renumbered(section: Section, written: str) -> bool:
    was_a_number = any(reference.number == written for _, reference in section.history)
    return was_a_number and _bare(written) != _bare(section.number or "")


def _bare(number: str) -> str:
    return unbracketed(section_number(number))


def _claim(cited: Cited[records.Statement]) -> Claim:
    document, said = cited
    says = said.object if said.predicate == "status" else f"{said.predicate} {said.object}"
    return Claim(document.path, said.line, said.quote, document.date, says)


def caveat_of(contradiction: Contradiction) -> Sighting:
    """The newest sighting. While it is open, what earlier ones said fills the fields it lacks."""
    document, newest = contradiction.sightings[-1]
    earlier = contradiction.sightings[:-1] if contradiction.state == "open" else []
    entries = [newest, *(entry for _, entry in reversed(earlier))]
    descriptions = (entry.description for entry in entries)
    return Sighting(
        document=document.path,
        line=newest.line,
        quote=newest.quote,
        date=document.date,
        title=newest.title,
        state=contradiction.state,
        description=next(
            (text for text in descriptions if text and not _BLANK.fullmatch(text)), None
        ),
        risk=next((entry.risk for entry in entries if entry.risk), None),
        advice=next((entry.advice for entry in entries if entry.advice), None),
    )
