"""What changed: the borders between status periods, and contradictions that came or went."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.periods import Period
from briefgraph.graph._evening.lookups import evidence, is_open, labels, standing
from briefgraph.graph._evening.rows import Change, ChangeKind
from briefgraph.graph._questions.rows import Evidence


def changes(corpus: Corpus, since: dt.date | None) -> list[Change]:
    found: list[Change] = []
    for topic in corpus.topics.values():
        after = since or _day_of_previous_run(topic)
        found += _status_changes(topic, corpus, after)
        found += _dropped(topic, corpus, after)
        found += _contradiction_changes(topic, after)
    kinds = get_args(ChangeKind)
    return sorted(found, key=lambda c: (c.topic, kinds.index(c.change), c.date, c.name.casefold()))


def _day_of_previous_run(topic: Topic) -> dt.date:
    days = sorted({run.date for run in topic.runs})
    return days[-2] if len(days) > 1 else dt.date.min


def _status_changes(topic: Topic, corpus: Corpus, after: dt.date) -> Iterator[Change]:
    for item, periods in topic.periods.items():
        for before, period in pairwise((None, *periods)):
            if period and period.start > after:
                for kind, detail in _events(topic, before, period):
                    name, quotes = corpus.items[item].name, _evidence_for(kind, period)
                    yield Change(kind, item, name, topic.name, period.start, detail, quotes)


def _events(
    topic: Topic, before: Period | None, period: Period
) -> Iterator[tuple[ChangeKind, str]]:
    was = before.state if before else None
    target = f"for {labels(period.proposed_for)}" if period.proposed_for else ""
    if period.first_flagged and not (before and before.first_flagged):
        yield "new", "; ".join(filter(None, (target, _novelty(topic, period))))
    elif not before and period.state == "unflagged":
        lacking = period.overruled_by
        yield "noted", f"called anchored, but {lacking.path} lacks it" if lacking else target
    if period.state == was:
        return
    if period.state == "anchored":
        if before or period.first_flagged or _was_added(topic, period):
            places = ", ".join(filter(None, (section.label for section in period.anchored_in)))
            yield "landed", f"in {places or 'no named section'}"
    elif period.state in ("disputed", "dismissed"):
        yield period.state, f"was {was}" if was else ""
    elif was == "anchored" and period.overruled_by:
        yield "vanished", f"{period.overruled_by.path} lacks it"


def _novelty(topic: Topic, period: Period) -> str:
    known = min(topic.periods[period.item][0].start, period.first_flagged or period.start)
    return f"but known since {known}" if known < period.start else ""


def _was_added(topic: Topic, period: Period) -> bool:
    """An item that is anchored when first named has landed only if an older snapshot lacks it."""
    in_snapshot = any(claim.document.is_snapshot for claim in period.evidence)
    return in_snapshot and topic.snapshots[0].date < period.start


def _evidence_for(kind: ChangeKind, period: Period) -> tuple[Evidence, ...]:
    fitting = [c for c in period.evidence if (c.record.object == "net-new") == (kind == "new")]
    return tuple(map(evidence, fitting or period.evidence))


def _dropped(topic: Topic, corpus: Corpus, after: dt.date) -> Iterator[Change]:
    """Dated by the first run that was silent about the item."""
    days = [run.date for run in topic.runs]
    for period in filter(is_open, standing(topic)):
        last_named = max(period.mentioned, default=period.start)
        silent = max(bisect_right(days, last_named), bisect_left(days, period.start))
        if silent < len(days) and days[silent] > after:
            name, detail = (
                corpus.items[period.item].name,
                f"{period.state}, last named {last_named}",
            )
            quotes = tuple(map(evidence, period.evidence[-1:]))
            yield Change("dropped", period.item, name, topic.name, days[silent], detail, quotes)


def _contradiction_changes(topic: Topic, after: dt.date) -> Iterator[Change]:
    for node in topic.contradictions:
        first, last = node.sightings[0], node.sightings[-1]
        if (day := first.document.date) > after:
            yield Change("raised", node.id, node.title, topic.name, day, "", (evidence(first),))
        if (end := node.resolved_on) and end > after:
            reason = node.resolution.reason if node.resolution else f"raised {day}"
            yield Change(
                "resolved", node.id, node.title, topic.name, end, reason, (evidence(last),)
            )
