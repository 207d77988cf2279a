"""How the answers to questions look to a person."""

from collections.abc import Sequence
from operator import attrgetter

from briefgraph.cli._options import print_rows, say, say_wrapped
from briefgraph.exports._tables import Columns
from briefgraph.graph._questions.rows import (
    Contradiction,
    Duplicate,
    Evidence,
    Fact,
    Item,
    Seen,
    Topic,
    Unanchored,
    Unread,
)

_FEW = 5


def place(evidence: Evidence | Fact) -> str:
    return f"{evidence.document}:{evidence.line}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str]) -> str:
    more = len(names) - _FEW
    return ", ".join(names) if more < 2 else f"{', '.join(names[:_FEW])} and {more} more"


def quoted(evidence: Evidence) -> str:
    return f"{evidence.quote} ({place(evidence)})"


def _age(row: Unanchored) -> str:
    return f"{counted(row.days_silent, 'day')} ago" if row.days_silent else "current"


def says(fact: Fact, about: str | None = None) -> str:
    if fact.predicate == "status":
        return f"{fact.object} since {fact.since}" if fact.since else fact.object
    other = fact.subject_name if fact.object_name and fact.object == about else fact.object_name
    priority = f" ({fact.priority})" if fact.priority else ""
    return f"{fact.predicate} {other or fact.object}{priority}"


def _proposed_for(row: Unanchored) -> str:
    written = ", ".join(row.proposed_for)
    moved = not set(row.sections) <= set(row.proposed_for)
    return f"{written} (now {', '.join(row.sections)})" if moved else written


def _verdict(row: Seen) -> str:
    if row.new:
        return f"new, but like {'; '.join(row.similar)}" if row.similar else "new"
    if row.id is None:
        return "named in passing" + (f", and like {'; '.join(row.similar)}" if row.similar else "")
    return "seen" if row.name == row.query else f"seen as {row.name}"


UNANCHORED: Columns[Unanchored] = {
    "Item": attrgetter("name"),
    "State": attrgetter("state"),
    "Runs": attrgetter("runs_waited"),
    "Flagged": attrgetter("first_flagged"),
    "Last evidence": _age,
    "Proposed for": _proposed_for,
}
UNANCHORED_IN_FULL: Columns[Unanchored] = {
    "Topic": attrgetter("topic"),
    **UNANCHORED,
    "Evidence": attrgetter("evidence"),
}
ITEMS: Columns[Item] = {
    "Name": attrgetter("name"),
    "Kind": attrgetter("kind"),
    "arXiv": attrgetter("arxiv"),
    "Also called": lambda item: "\n".join(item.aliases),
}
DUPLICATES: Columns[Duplicate] = {
    "Item": attrgetter("name"),
    "May be": attrgetter("other_name"),
    "Because": attrgetter("reason"),
}
FACTS: Columns[Fact] = {
    "Subject": attrgetter("subject_name"),
    "Says": says,
    "Where": place,
    "Quote": attrgetter("quote"),
}
CONTRADICTIONS: Columns[Contradiction] = {
    "ID": attrgetter("id"),
    "Topic": attrgetter("topic"),
    "Title": attrgetter("title"),
    "State": attrgetter("state"),
    "Runs open": attrgetter("runs_open"),
    "Concerns": attrgetter("names"),
    "Advice": attrgetter("advice"),
    "Seen at": lambda row: "\n".join(map(place, row.sightings)),
}
SEEN: Columns[Seen] = {
    "Asked": attrgetter("query"),
    "Answer": _verdict,
    "First seen": attrgetter("first_seen"),
    "Status": lambda row: "\n".join(row.status),
    "Where": lambda row: "\n".join(map(place, row.evidence)),
}
UNREAD: Columns[Unread] = {"Where": place, "Line": attrgetter("quote")}


def print_unanchored(rows: Sequence[Unanchored], topics: Sequence[Topic], runs: int) -> None:
    topics = [topic for topic in topics if topic.runs]
    if not topics:
        say("There is no run to count: no brief or digest of these days was ingested.")
    for topic in topics:
        if topic is not topics[0]:
            say()
        _print_topic([row for row in rows if row.topic == topic.name], topic, runs)


def _print_topic(rows: Sequence[Unanchored], topic: Topic, runs: int) -> None:
    found = counted(len(rows), "NET-new item") if rows else "no NET-new item"
    say_wrapped(
        f"{topic.name}: {found} unanchored after {counted(runs, 'run')}"
        f" ({counted(topic.runs, 'run')} in all, the last on {topic.last_run})"
    )
    if rows:
        say()
        print_rows(rows, "table", UNANCHORED)
    for row in rows:
        if row.state == "disputed" or row.overruled_by:
            _print_doubt(row)
    if note := unread_note([row.name for row in rows if row.unread]):
        say()
        say_wrapped(note)
    if rows:
        say()
    if topic.living_document:
        say_wrapped(f"Checked against the living document of {topic.living_document}.")
    else:
        say_wrapped('No living document was seen, so "anchored" means only that a brief says so.')


def _print_doubt(row: Unanchored) -> None:
    say()
    if row.state == "disputed":
        say_wrapped(f"{row.name} is disputed:")
    else:
        say_wrapped(f"{row.name} was called anchored, but {row.overruled_by} lacks it:")
    beside_the_point = ("net-new",) if row.state == "disputed" else ("net-new", "unanchored")
    for claim in row.evidence:
        if claim.says not in beside_the_point:
            say_wrapped(f"{claim.says}, on {claim.date} at {place(claim)}", indent=2)
            say_wrapped(claim.quote, indent=4)


def unread_note(names: Sequence[str]) -> str | None:
    """For the items of an answer that unread lines name."""
    note = f"Lines that could not be read name {some(names)}: see `briefgraph unread`."
    return note if names else None


def print_contradictions(rows: Sequence[Contradiction]) -> None:
    for row in rows:
        if row is not rows[0]:
            say()
        print_contradiction(row, indent=0)


def print_contradiction(row: Contradiction, indent: int) -> None:
    waited = counted(row.runs_open, "run")
    state = f"resolved on {row.resolved_on} after {waited}" if row.resolved_on else None
    say_wrapped(row.title, indent, f"{row.id}   ")
    details = {
        "State": f"{state or f'open for {waited}'} of {row.topic}, first raised {row.first_seen}",
        "Concerns": ", ".join(row.names),
        "Detail": row.sightings[-1].description,
        "Risk": row.risk,
        "Advice": row.advice,
        "Reason": row.reason,
        "Seen at": ", ".join(map(place, row.sightings)),
    }
    print_details(details, indent + 2)


def print_details(details: dict[str, str | None], indent: int) -> None:
    for label, text in details.items():
        if text:
            say_wrapped(text, indent, f"{label:<10}")


def print_detail(label: str, text: str | None, indent: int = 4) -> None:
    if text:
        say_wrapped(text, indent, f"{label:<9}")
