"""The fold of a topic's evidence into status periods. docs/ontology.md states its rules."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from briefgraph.graph._derive.document import Cited, Document, Run
from briefgraph.graph._derive.periods import Claim, Period, Standing
from briefgraph.graph._derive.sections import Section, Sections
from briefgraph.ontology._decisions import Dismissal
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Statement


def fold(
    runs: Sequence[Run],
    snapshots: Sequence[Document],
    sections: Sections,
    dismissals: Iterable[tuple[str, Dismissal]] = (),
) -> dict[str, tuple[Period, ...]]:
    """By item id, its periods. The newest evidence decides, and silence changes nothing."""
    days: dict[dt.date, list[Run | Document | str]] = defaultdict(list)
    for run in runs:
        days[run.date].append(run)
    for snapshot in snapshots:  # after the briefs of its day, which it outranks
        days[snapshot.date].append(snapshot)
    for item, dismissal in dismissals:
        days[dismissal.date].append(item)
    timeline = _Timeline(sections, [run.date for run in runs])
    for day in sorted(days):
        for event in days[day]:
            if isinstance(event, Run):
                timeline.hear_run(event)
            elif isinstance(event, Document):
                timeline.hear_snapshot(event)
            else:
                timeline.dismiss(event)
        timeline.close(day)
    return timeline.periods(_days_named([*snapshots, *(d for run in runs for d in run.documents)]))


def says_anchored(statement: Statement) -> bool:
    return statement.predicate == "anchored-in" or _is_status(statement, "anchored")


def held_by(snapshot: Document) -> set[str]:
    """The ids of the items that a living document holds. Its candidates are not among them."""
    return {statement.subject for statement in snapshot.own_statements if says_anchored(statement)}


class _Timeline:
    def __init__(self, sections: Sections, run_dates: Sequence[dt.date]) -> None:
        self._sections = sections
        self._run_dates = run_dates
        self._standings: dict[str, Standing] = {}
        self._touched: set[str] = set()
        self._held: dict[Document, set[str]] = {}  # by every snapshot so far
        self._newest: list[Document] = []  # one snapshot for each living document

    def hear_run(self, run: Run) -> None:
        baselines = {document: self._baseline(document) for document in run.documents}
        for item, claims in _claims_by_item(run.documents).items():
            standing = self._touch(item)
            self._note_flags_and_plans(standing, claims)
            anchoring = []
            for claim in claims:
                if says_anchored(claim.record):
                    baseline = baselines[claim.document]
                    if baseline and not self._holds(baseline, item):
                        standing.overrule((claim,), baseline)
                    else:
                        anchoring.append(claim)
            denial = _with_status(claims, "unanchored")
            if anchoring:
                self._anchor(standing, anchoring, complete=False)
            if anchoring or denial:
                standing.denial = denial

    def hear_snapshot(self, snapshot: Document) -> None:
        self._held[snapshot] = held_by(snapshot)
        self._newest = [*(s for s in self._newest if not snapshot.supersedes(s)), snapshot]
        for item, claims in _claims_by_item([snapshot]).items():
            standing = self._touch(item)
            standing.staging = standing.staging or _with_status(claims, "staged")
            if anchoring := [claim for claim in claims if says_anchored(claim.record)]:
                self._anchor(standing, anchoring, complete=True)
                standing.denial = ()
        for item, standing in self._standings.items():
            if standing.anchoring and not self._holds(snapshot, item):
                self._touch(item).overrule(standing.anchoring[:1], snapshot)
                standing.anchoring = standing.sections = ()

    def dismiss(self, item: str) -> None:
        self._touch(item).dismissed = True

    def close(self, day: dt.date) -> None:
        """Open a new period for each item whose status the day has changed."""
        for item in self._touched:
            standing = self._standings[item]
            period = self._period(standing, day)
            if not period.evidence:  # dismissed before, or without, a word on it in this topic
                continue
            if not standing.periods:
                standing.periods.append(period)
            elif period.gist != standing.periods[-1].gist:
                standing.periods[-1:] = [replace(standing.periods[-1], end=day), period]
        self._touched.clear()

    def periods(self, named: dict[str, list[dt.date]]) -> dict[str, tuple[Period, ...]]:
        return {
            item: tuple(period.with_mentions(named[item]) for period in standing.periods)
            for item, standing in self._standings.items()
            if standing.periods
        }

    def _touch(self, item: str) -> Standing:
        self._touched.add(item)
        if item not in self._standings:
            self._standings[item] = Standing(item)
        return self._standings[item]

    def _baseline(self, brief: Document) -> Document | None:
        """The ingested snapshot that a brief names as its baseline."""
        named = brief.header.baseline
        for snapshot in reversed(self._held) if named else ():
            if brief.version:
                if name_key(brief.version) == name_key(snapshot.version or ""):
                    return snapshot
            elif named and named.date == snapshot.date:
                return snapshot
        return None

    def _holds(self, snapshot: Document, item: str) -> bool:
        """A topic can have several living documents, and it is enough that one holds the item."""
        others = (other for other in self._newest if not snapshot.supersedes(other))
        return item in self._held[snapshot] or any(item in self._held[other] for other in others)

    def _note_flags_and_plans(self, standing: Standing, claims: list[Claim]) -> None:
        for flag in claims:
            if _is_status(flag.record, "net-new"):
                day = min(flag.record.since or dt.date.max, flag.document.date)
                if standing.first_flagged is None or day < standing.first_flagged:
                    standing.flag, standing.first_flagged = flag, day
        standing.staging = standing.staging or _with_status(claims, "staged")
        proposals = tuple(claim for claim in claims if claim.record.predicate == "proposed-for")
        standing.proposals = proposals or standing.proposals

    def _anchor(self, standing: Standing, claims: list[Claim], *, complete: bool) -> None:
        """A snapshot names all of an item's sections; a brief may name some, or none."""
        placed = [claim for claim in claims if claim.record.predicate == "anchored-in"]
        standing.anchoring = tuple(placed or claims[:1])
        if placed or complete:
            standing.sections = self._sections_of(placed)
        standing.overruled, standing.overruled_by = (), None

    def _sections_of(self, claims: Iterable[Claim]) -> tuple[Section, ...]:
        return tuple(dict.fromkeys(self._sections.of(*claim) for claim in claims))

    def _period(self, standing: Standing, day: dt.date) -> Period:
        anchored = standing.state == "anchored"
        proposals = () if anchored else standing.proposals
        flag = (standing.flag,) if standing.flag else ()
        evidence = (*flag, *standing.anchoring, *standing.overruled, *standing.denial)
        return Period(
            item=standing.item,
            state=standing.state,
            start=day,
            first_flagged=standing.first_flagged,
            runs_before=bisect_left(self._run_dates, standing.first_flagged or dt.date.min),
            anchored_in=(standing.sections or (self._sections.root,)) if anchored else (),
            proposed_for=self._sections_of(proposals),
            proposals=proposals,
            evidence=evidence or standing.staging or proposals,
            overruled_by=standing.overruled_by,
        )


def _is_status(statement: Statement, status: str) -> bool:
    return statement.predicate == "status" and statement.object == status


def _with_status(claims: Iterable[Claim], status: str) -> tuple[Claim, ...]:
    """The first claim of this status, if there is one."""
    return next(((claim,) for claim in claims if _is_status(claim.record, status)), ())


def _claims_by_item(documents: Iterable[Document]) -> dict[str, list[Claim]]:
    claims = defaultdict(list)
    for document in documents:
        for statement in document.own_statements:
            if statement.predicate in ("status", "anchored-in", "proposed-for"):
                claims[statement.subject].append(Cited(document, statement))
    return claims


def _days_named(documents: Iterable[Document]) -> dict[str, list[dt.date]]:
    days = defaultdict(set)
    for document in documents:
        for mention in document.reading.mentions:
            days[mention.item].add(document.date)
        for statement in document.own_statements:
            days[statement.subject].add(document.date)
    return {item: sorted(dates) for item, dates in days.items()}
