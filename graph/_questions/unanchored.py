"""The main question. `queries/unanchored.rq` picks the items; this adds their evidence."""

import datetime as dt
from collections import defaultdict

from briefgraph.graph._questions.listings import list_unread
from briefgraph.graph._questions.rows import Claim, Evidence, Unanchored
from briefgraph.graph._questions.session import Session, Solution, day, is_by, topic_node
from briefgraph.ontology._terms import STATUSES


def list_unanchored(
    session: Session, runs: int, topic: str | None, as_of: dt.date | None
) -> list[Unanchored]:
    rows = session.ask("unanchored", topic=topic_node(topic), as_of=as_of, runs=runs)
    if not rows:
        return []
    details = _Details(session, topic, as_of)
    # Two workspaces may have published one topic. The earlier flag, which comes first, stands.
    listed = {(row["topic_name"], row["id"]): details.complete(row) for row in reversed(rows)}
    return sorted(listed.values(), key=_order)


def _order(row: Unanchored) -> tuple[str, bool, dt.date, str]:
    return row.topic, row.state == "disputed", row.first_flagged, row.name.casefold()


class _Details:
    def __init__(self, session: Session, topic: str | None, as_of: dt.date | None) -> None:
        self._session = session
        self._as_of = as_of
        self._today = {
            known.name: as_of or max(filter(None, (known.last_run, known.living_document)))
            for known in session.topics(topic, as_of)
            if known.runs
        }
        self._behind: dict[str, list[Solution]] = defaultdict(list)
        for row in session.ask("parts/waiting", topic=topic_node(topic)):
            self._behind[row["period"]].append(row)
        self._unread: dict[tuple[str | None, str], list[Evidence]] = defaultdict(list)
        for unread in list_unread(session, topic, as_of):
            for item in unread.items:
                place = Evidence(unread.document, unread.line, unread.quote)
                self._unread[unread.topic, item].append(place)

    def complete(self, row: Solution) -> Unanchored:
        topic, item, behind = row["topic_name"], row["id"], self._behind[row["period"]]
        days = map(day, _values(behind, "mentioned"))
        last_mentioned = max(date for date in days if is_by(date, self._as_of))
        evidence = (self._claim(found) for found in behind if "quote" in found)
        overruling = map(self._session.source, _values(behind, "overruled_by"))
        return Unanchored(
            id=item,
            name=row["name"],
            topic=topic,
            state="disputed" if row["state"] == "disputed" else "waiting",
            runs_waited=int(row["runs_waited"]),
            first_flagged=day(row["first_flagged"]),
            last_mentioned=last_mentioned,
            days_silent=(self._today[topic] - last_mentioned).days,
            proposed_for=tuple(_values(behind, "proposed_for")),
            sections=tuple(_values(behind, "number")),
            evidence=tuple(sorted(evidence, key=lambda c: (c.date, c.document, c.line, c.says))),
            overruled_by=next((source.path for source in overruling), None),
            unread=tuple(self._unread[topic, item]),
        )

    def _claim(self, row: Solution) -> Claim:
        source = self._session.source(row["source"])
        says = row["object"] if row["object"] in STATUSES else f"anchored-in {row['object']}"
        return Claim(source.path, int(row["line"]), row["quote"], source.date, says)


def _values(rows: list[Solution], variable: str) -> list[str]:
    return sorted(row[variable] for row in rows if variable in row)
