"""How the evening's answers look to a person."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from briefgraph.cli._options import say, say_wrapped
from briefgraph.cli._views import counted, place
from briefgraph.exports._tables import Columns
from briefgraph.graph._evening.rows import (
    Change,
    Hit,
    Neighbour,
    Run,
    Section,
    SourceYield,
    Step,
    Task,
)
from briefgraph.graph._questions.rows import Evidence, Sighting, Topic, Unread

_PILES = {
    "waiting": "Waiting",
    "disputed": "Disputed: look in the living document before you add these",
    "unflagged": "Unanchored, but never flagged NET-new",
}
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
_FEW = 5


def _some(names: Sequence[str]) -> str:
    more = len(names) - _FEW
    return ", ".join(names) if more < 2 else f"{', '.join(names[:_FEW])} and {more} more"


def _wait(task: Task) -> str:
    days = f", {counted(task.days_waited, 'day')}" if task.days_waited else ""
    return counted(task.runs_waited, "run") + days


def _targets(task: Task) -> str:
    return " or ".join(filter(None, (task.section, *task.alternatives)))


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


TASKS: Columns[Task] = {
    "Topic": attrgetter("topic"),
    "Pile": attrgetter("state"),
    "Section": lambda task: "\n".join([_targets(task), *task.warnings]),
    "Item": attrgetter("name"),
    "Priority": attrgetter("priority"),
    "Waited": _wait,
    "Caveats": lambda task: "\n".join(f"{c.state}: {_caveat(c)}" for c in task.caveats),
    "Neighbours": lambda task: _some(task.neighbours),
    "Paste": attrgetter("paste"),
}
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
    "Which": lambda row: _some(row.anchored),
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


def print_plan(tasks: Sequence[Task], topics: Sequence[Topic]) -> None:
    by_name = {topic.name: topic for topic in topics}
    for name, of_topic in groupby(tasks, attrgetter("topic")):
        if name != tasks[0].topic:
            say()
        _print_topic_plan(list(of_topic), by_name[name])


def print_unread(tasks: Sequence[Task], unread: Sequence[Unread]) -> None:
    named = {(line.topic, item) for line in unread for item in line.items}
    if names := [task.name for task in tasks if (task.topic, task.id) in named]:
        say()
        say_wrapped(f"Lines that could not be read name {_some(names)}: see `briefgraph unread`.")


def _print_topic_plan(tasks: Sequence[Task], topic: Topic) -> None:
    piles = Counter(task.state for task in tasks)
    sizes = ", ".join(f"{size} {pile}" for pile, size in piles.items())
    say_wrapped(f"{topic.name}: {sizes}" + (f" (last run {topic.last_run})" if topic.runs else ""))
    if topic.living_document:
        say_wrapped(f"Checked against the living document of {topic.living_document}.")
    else:
        say_wrapped("No living document was seen, so some of these may be in it already.")
    if urgent := [task.name for task in tasks if task.priority == "must"]:
        say_wrapped(", ".join(urgent), label="Must anchor: ")
    for pile, of_pile in groupby(tasks, attrgetter("state")):
        say(f"\n== {_PILES[pile]} ==")
        for section, of_section in groupby(of_pile, attrgetter("section")):
            _print_section_plan(section, list(of_section))


def _print_section_plan(section: str | None, tasks: Sequence[Task]) -> None:
    """What holds for all of a section's tasks is said once."""
    say(f"\n{section or 'No section proposed (try `briefgraph suggest NAME`)'}")
    shared = [w for w in tasks[0].warnings if section and all(w in t.warnings for t in tasks)]
    for warning in shared:
        say_wrapped(warning, 2, "! ")
    same_neighbours = len(tasks) > 1 and len({task.neighbours for task in tasks}) == 1
    if same_neighbours and tasks[0].neighbours:
        say_wrapped(f"Holds {_some(tasks[0].neighbours)}", 2)
    for task in tasks:
        if not _is_minor(task):
            warnings = tuple(warning for warning in task.warnings if warning not in shared)
            neighbours = () if same_neighbours else task.neighbours
            _print_task(replace(task, warnings=warnings, neighbours=neighbours))
    if minor := [task.name for task in tasks if _is_minor(task)]:
        say_wrapped("; ".join(minor), 2, "* ")


def _is_minor(task: Task) -> bool:
    """Nobody asked for it, and nothing is to be said of it: its name is enough on a screen."""
    has_details = task.priority or task.caveats or task.warnings or task.alternatives
    return task.state == "unflagged" and not has_details


def _print_task(task: Task) -> None:
    priority = f" [{task.priority}]" if task.priority else ""
    silence = f"; last named {counted(task.days_silent, 'day')} ago" if task.days_silent else ""
    say_wrapped(f"{task.name}{priority}: {_wait(task)}{silence}", 2, "* ")
    for warning in task.warnings:
        _detail("Warning", warning)
    for claim in task.evidence if task.state == "disputed" else ():
        if claim.says != "net-new":
            _detail("Not in" if claim.says == "unanchored" else "In", _quoted(claim))
    _detail("From", _quoted(task.proposal) if task.proposal else place(task.evidence[0]))
    _detail("Or in", ", ".join(task.alternatives))
    _detail("Beside", _some(task.neighbours))
    for caveat in task.caveats:
        label = "Caveat" if caveat.state == "open" else "Settled"
        _detail(label, _caveat(caveat))
    say(f"    {'Paste':<9}{task.paste}")  # never wrapped, so that it is copied as one line


def _quoted(evidence: Evidence) -> str:
    return f"{evidence.quote} ({place(evidence)})"


def _caveat(caveat: Sighting) -> str:
    lines = [f"{caveat.title} ({place(caveat)})", caveat.description]
    lines += [caveat.risk and f"Risk: {caveat.risk}", caveat.advice and f"Advice: {caveat.advice}"]
    return "\n".join(filter(None, lines))


def _detail(label: str, text: str | None, indent: int = 4) -> None:
    if text:
        say_wrapped(text, indent, f"{label:<9}")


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
                _detail("Gone", f"its number now means {section.replaced_by}", indent=2)
            elif not section.current:
                _detail("Gone", "the living document does not have it", indent=2)
            _detail("Holds", ", ".join(section.holds), indent=2)
            _detail("Queued", ", ".join(section.queued), indent=2)
            _detail("History", _moves(section), indent=2)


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
        say_wrapped(_quoted(step), indent=5)
    if hubs := [step.end for step in steps if step.through_hub]:
        say()
        say_wrapped(f"This is a weak tie: much else is linked to {' and to '.join(hubs)}.")
