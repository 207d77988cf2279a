"""Contradictions as they stood on a day."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict

from briefgraph.graph._questions.rows import Contradiction, Sighting
from briefgraph.graph._questions.session import Session, Solution, day, day_in, is_by
from briefgraph.ontology._iris import last_part
from briefgraph.ontology._literals import Node


def list_contradictions(
    session: Session, topic: str | None, as_of: dt.date | None, item: Node | None = None
) -> list[Contradiction]:
    """Open and resolved, oldest first."""
    rows = defaultdict(list)
    for row in session.ask("parts/sightings-of-item" if item else "parts/sightings", item=item):
        if topic in (None, last_part(row["topic"])) and is_by(day(row["date"]), as_of):
            rows[row["id"]].append(row)
    concerned = sorted(session.ask("parts/concerned", item=item), key=lambda row: row["name"])
    names = {last_part(row["about"]): row["name"] for row in reversed(concerned)}
    found = [_contradiction(session, sightings, names, as_of) for sightings in rows.values()]
    return sorted(found, key=lambda c: (c.topic, c.first_seen, c.sightings[0].line, c.id))


def _contradiction(
    session: Session, rows: list[Solution], names: dict[str, str], as_of: dt.date | None
) -> Contradiction:
    rows.sort(key=lambda row: (row["run"], row["document"], int(row["line"]), row.get("about", "")))
    sightings = tuple({row["sighting"]: _sighting(row) for row in rows}.values())
    concerns = tuple(dict.fromkeys(last_part(row["about"]) for row in rows if "about" in row))
    first, newest = sightings[0], sightings[-1]
    decided_on = day_in(rows[0], "decided_on")
    decided = decided_on if is_by(decided_on, as_of) else None
    settled = newest.date if newest.state == "resolved" else None
    resolved_on = min(filter(None, (decided, settled)), default=None)
    topic = last_part(rows[0]["topic"])
    runs = session.run_dates(topic)
    until = bisect_right(runs, resolved_on or as_of or dt.date.max)
    return Contradiction(
        id=rows[0]["id"],
        title=first.title,
        topic=topic,
        state="resolved" if resolved_on else "open",
        concerns=concerns,
        names=tuple(names[item] for item in concerns),
        first_seen=first.date,
        last_seen=newest.date,
        resolved_on=resolved_on,
        runs_open=max(until - bisect_left(runs, first.date), 0),
        risk=next((seen.risk for seen in reversed(sightings) if seen.risk), None),
        advice=next((seen.advice for seen in reversed(sightings) if seen.advice), None),
        reason=rows[0].get("reason") if decided else None,
        sightings=sightings,
    )


def _sighting(row: Solution) -> Sighting:
    return Sighting(
        document=row["document"],
        line=int(row["line"]),
        quote=row["quote"],
        date=day(row["date"]),
        title=row.get("title", row["quote"]),
        state="resolved" if row["state"] == "resolved" else "open",
        description=row.get("description"),
        risk=row.get("risk"),
        advice=row.get("advice"),
    )
