"""The main question. `queries/unanchored.rq` picks the items; this adds their evidence."""

import datetime as dt
from collections import defaultdict

from briefgraph.graph._questions.listings import list_unread, predicate_of
from briefgraph.graph._questions.rows import Claim, Evidence, Unanchored
from briefgraph.graph._questions.session import Session, Solution, day, is_by, topic_node
from briefgraph.ontology._iris import VOCABULARY, last_part


def list_unanchored(
    session: Session, runs: int, topic: str | None, as_of: dt.date | None
) -> list[Unanchored]:
    rows = session.ask("unanchored", topic=topic_node(topic), as_of=as_of, runs=runs)
    if not rows:
        return []
    details = _Details(session, topic, as_of)
    # Servers that hold several workspaces can give an item twice; the longest wait comes first.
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
            for known in session.topics(as_of)
            if known.runs
        }
        self._links: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for row in session.ask("parts/waiting-details", topic=topic_node(topic), as_of=as_of):
            link = row["link"].removeprefix(VOCABULARY)
            self._links[last_part(row["topic"]), last_part(row["item"]), link].append(row["value"])
        claims = session.ask("parts/waiting-claims", topic=topic_node(topic), as_of=as_of)
        self._statements = {row["statement"]: row for row in claims}
        self._unread: dict[tuple[str | None, str], list[Evidence]] = defaultdict(list)
        for unread in list_unread(session, topic, as_of):
            for item in unread.items:
                place = Evidence(unread.document, unread.line, unread.quote)
                self._unread[unread.topic, item].append(place)

    def complete(self, row: Solution) -> Unanchored:
        topic, item = row["topic_name"], row["id"]
        days = map(day, self._links[topic, item, "mentionedOn"])
        last_mentioned = max(date for date in days if is_by(date, self._as_of))
        proposals = [self._statements[node] for node in self._links[topic, item, "proposal"]]
        proposals.sort(key=lambda proposal: (int(proposal["line"]), proposal["object"]))
        evidence = map(self._claim, self._links[topic, item, "evidence"])
        overruling = map(self._session.source, self._links[topic, item, "overruledBy"])
        return Unanchored(
            id=item,
            name=row["name"],
            topic=topic,
            state="disputed" if row["state"] == "disputed" else "waiting",
            runs_waited=int(row["runs_waited"]),
            first_flagged=day(row["first_flagged"]),
            last_mentioned=last_mentioned,
            days_silent=(self._today[topic] - last_mentioned).days,
            proposed_for=tuple(dict.fromkeys(proposal["object"] for proposal in proposals)),
            evidence=tuple(sorted(evidence, key=lambda c: (c.date, c.document, c.line, c.says))),
            overruled_by=min((source.path for source in overruling), default=None),
            unread=tuple(self._unread[topic, item]),
        )

    def _claim(self, statement: str) -> Claim:
        row = self._statements[statement]
        source, predicate = self._session.source(row["source"]), predicate_of(row)
        says = row["object"] if predicate == "status" else f"{predicate} {row['object']}"
        return Claim(source.path, int(row["line"]), row["quote"], source.date, says)
