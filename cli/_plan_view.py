"""How tonight's worklist looks to a person."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from briefgraph.cli._options import say, say_wrapped
from briefgraph.cli._views import counted, place, print_detail, quoted, some, unread_note
from briefgraph.exports._tables import Columns
from briefgraph.graph._evening.rows import (
    Task,
)
from briefgraph.graph._questions.rows import Sighting, Topic, Unread

_PILES = {
    "waiting": "Waiting",
    "disputed": "Disputed: look in the living document before you add these",
    "unflagged": "Unanchored, but never flagged NET-new",
}


def _wait(task: Task) -> str:
    days = f", {counted(task.days_waited, 'day')}" if task.days_waited else ""
    return counted(task.runs_waited, "run") + days


def _targets(task: Task) -> str:
    return " or ".join(filter(None, (task.section, *task.alternatives)))


TASKS: Columns[Task] = {
    "Topic": attrgetter("topic"),
    "Pile": attrgetter("state"),
    "Section": lambda task: "\n".join([_targets(task), *task.warnings]),
    "Item": attrgetter("name"),
    "Priority": attrgetter("priority"),
    "Waited": _wait,
    "Caveats": lambda task: "\n".join(f"{c.state}: {_caveat(c)}" for c in task.caveats),
    "Neighbours": lambda task: some(task.neighbours),
    "Paste": attrgetter("paste"),
}


def print_plan(tasks: Sequence[Task], topics: Sequence[Topic]) -> None:
    by_name = {topic.name: topic for topic in topics}
    for name, of_topic in groupby(tasks, attrgetter("topic")):
        if name != tasks[0].topic:
            say()
        _print_topic_plan(list(of_topic), by_name[name])


def print_unread(tasks: Sequence[Task], unread: Sequence[Unread]) -> None:
    named = {(line.topic, item) for line in unread for item in line.items}
    if note := unread_note([task.name for task in tasks if (task.topic, task.id) in named]):
        say()
        say_wrapped(note)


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
        say_wrapped(f"Holds {some(tasks[0].neighbours)}", 2)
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
        print_detail("Warning", warning)
    for claim in task.evidence if task.state == "disputed" else ():
        if claim.says != "net-new":
            print_detail("Not in" if claim.says == "unanchored" else "In", quoted(claim))
    print_detail("From", quoted(task.proposal) if task.proposal else place(task.evidence[0]))
    print_detail("Or in", ", ".join(task.alternatives))
    print_detail("Beside", some(task.neighbours))
    for caveat in task.caveats:
        label = "Caveat" if caveat.state == "open" else "Settled"
        print_detail(label, _caveat(caveat))
    say(f"    {'Paste':<9}{task.paste}")  # never wrapped, so that it is copied as one line


def _caveat(caveat: Sighting) -> str:
    lines = [f"{caveat.title} ({place(caveat)})", caveat.description]
    lines += [caveat.risk and f"Risk: {caveat.risk}", caveat.advice and f"Advice: {caveat.advice}"]
    return "\n".join(filter(None, lines))
