"""How changes, sections, runs, hits and connections look to a person."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from briefgraph.cli._options import say, say_wrapped
from briefgraph.cli._views import counted, place, print_detail, quoted, some
from briefgraph.exports._tables import Columns
from briefgraph.graph._evening.rows import (
    Change,
    Hit,
    Neighbour,
    Run,
    Section,
    SourceYield,
    Step,
)

_CHANGES = {
    "new": "New",
    "noted": "Noted, with no NET-new flag",
    "landed": "Landed",
    "disputed": "Disputed",
    "vanished": "Vanished from the living document",
    "dropped": "Dropped: still unanchored, no longer named, and no decision taken",
    "dismissed": "Dismissed",
    "raised": "Contradictions raised",
    "resolved": "Contradictions resolved",
}


def _label(section: Section) -> str:
    return " ".join(filter(None, (section.number, section.title))) or "In no named section"


def _moves(section: Section) -> str:
    names = [
        " ".join(filter(None, (name.number, name.title, f"({name.date})")))
        for name in section.history
    ]
    return " → ".join(names) if len(names) > 1 else ""


def _citations(run: Run) -> str:
    change = f" ({run.citations_change:+})" if run.citations_change else ""
    return "" if run.citations is None else f"{run.citations}{change}"


def _way(neighbour: Neighbour) -> str:
    *through, last = neighbour.steps
    return " → ".join([*(f"{step.relation} {step.end}" for step in through), last.relation])


CHANGES: Columns[Change] = {
    "Topic": attrgetter("topic"),
    "Date": attrgetter("date"),
    "Change": attrgetter("change"),
    "What": attrgetter("name"),
    "Detail": attrgetter("detail"),
    "Evidence": attrgetter("evidence"),
}
SECTIONS: Columns[Section] = {
    "Topic": attrgetter("topic"),
    "Section": _label,
    "Current": attrgetter("current"),
    "Holds": attrgetter("holds"),
    "Queued": attrgetter("queued"),
    "History": _moves,
}
RUNS: Columns[Run] = {
    "Topic": attrgetter("topic"),
    "Date": attrgetter("date"),
    "Gap": lambda run: None if run.days_since_last is None else f"{run.days_since_last} d",
    "Density": attrgetter("density"),
    "Increments": attrgetter("increments"),
    "New": attrgetter("new"),
    "Landed": attrgetter("landed"),
    "Doubts": attrgetter("contradictions"),
    "Sources": attrgetter("sources"),
    "Citations": _citations,
}
YIELDS: Columns[SourceYield] = {
    "Topic": attrgetter("topic"),
    "Source": attrgetter("source"),
    "Runs": attrgetter("runs"),
    "Anchored": lambda row: f"{len(row.anchored)} of {len(row.anchored) + len(row.unanchored)}",
    "Which": lambda row: some(row.anchored),
}
HITS: Columns[Hit] = {
    "Item": attrgetter("name"),
    "Date": attrgetter("date"),
    "Where": place,
    "Text": attrgetter("quote"),
}
STEPS: Columns[Step] = {
    "From": attrgetter("start"),
    "Relation": attrgetter("relation"),
    "To": attrgetter("end"),
    "Where": place,
    "Quote": attrgetter("quote"),
}
NEIGHBOURS: Columns[Neighbour] = {
    "Item": attrgetter("name"),
    "Score": lambda row: f"{row.score:.2f}",
    "How": _way,
}


def print_changes(changes: Sequence[Change]) -> None:
    for topic, of_topic in groupby(changes, attrgetter("topic")):
        rows = list(of_topic)
        days = sorted({str(row.date) for row in rows})
        span = f"from {days[0]} to {days[-1]}" if days[1:] else f"on {days[0]}"
        gap = "" if topic == changes[0].topic else "\n"
        say(f"{gap}{topic}: {counted(len(rows), 'change')} {span}")
        for kind, of_kind in groupby(rows, attrgetter("change")):
            _print_kind_of_change(kind, list(of_kind))


def _print_kind_of_change(kind: str, changes: Sequence[Change]) -> None:
    say(f"\n{_CHANGES[kind]} ({len(changes)})")
    if kind == "dropped":  # often many, so only their names
        for detail, alike in groupby(
            sorted(changes, key=attrgetter("detail"), reverse=True), attrgetter("detail")
        ):
            say_wrapped(f"{detail}: {', '.join(change.name for change in alike)}", 2, "* ")
        return
    for change in changes:
        where = ", ".join(dict.fromkeys(map(place, change.evidence)))
        what = f"{change.id} {change.name}" if kind == "raised" else change.name
        say_wrapped(f"{': '.join(filter(None, (what, change.detail)))} ({where})", 2, "* ")


def print_sections(sections: Sequence[Section]) -> None:
    for topic, of_topic in groupby(sections, attrgetter("topic")):
        say(("" if topic == sections[0].topic else "\n") + f"== {topic} ==")
        for section in of_topic:
            say_wrapped(_label(section))
            if section.replaced_by:
                print_detail("Gone", f"its number now means {section.replaced_by}", indent=2)
            elif not section.current:
                print_detail("Gone", "the living document does not have it", indent=2)
            print_detail("Holds", ", ".join(section.holds), indent=2)
            print_detail("Queued", ", ".join(section.queued), indent=2)
            if section.split_into:
                halves = " and ".join(section.split_into)
                print_detail("Split", f"what came before it moved may be in {halves}", indent=2)
            print_detail("History", _moves(section), indent=2)


def print_hits(hits: Sequence[Hit]) -> None:
    if names := [hit.name for hit in hits if hit.name]:
        say_wrapped("; ".join(names), label="Items: ")
    lines = [hit for hit in hits if not hit.name]
    for (date, document), of_document in groupby(lines, attrgetter("date", "document")):
        found = list(of_document)
        say(("" if found[0] is hits[0] else "\n") + f"{date or 'undated'}  {document}")
        for hit in found:
            say_wrapped(hit.quote, label=f"{hit.line:>4}  ")


def print_path(steps: Sequence[Step]) -> None:
    for number, step in enumerate(steps, 1):
        say_wrapped(f"{step.start} {step.relation} {step.end}", label=f"{number}. ")
        say_wrapped(quoted(step), indent=5)
    if hubs := [step.end for step in steps if step.through_hub]:
        say()
        say_wrapped(f"This is a weak tie: much else is linked to {' and to '.join(hubs)}.")
