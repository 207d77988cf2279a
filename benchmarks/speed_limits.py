"""Runs with no target, which show where the limits lie."""

import json
from collections.abc import Callable
from pathlib import Path

from speed_briefs import TOPICS, arxiv_id, letters, living_document, write_briefs
from speed_timing import Call, briefgraph, megabytes, once, output, print_head, print_row

_ITEMS, _SNAPSHOTS = 500, 365
_BRIEF = "# db · daily research brief (2026-03-01)\n\n## Increments\n\n"
_LIVING = "# db: living survey\n\nUpdated 2026-03-01\n\n## §1 Engines\n\n"


def _names(count: int) -> list[str]:
    return [f"X{letters(number).upper()}" for number in range(count)]


def _alias_bomb(size: int) -> str:
    levels = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(size // 100))
    return (
        f"---\ntitle: Bomb\narxiv: {arxiv_id(0)}\na0: &a0 [x]\n{''.join(levels)}aliases: *a9\n---\n"
    )


# By what it holds, a document of a given size. 10,000 is the size that the name states.
_AWKWARD: dict[str, Callable[[int], str]] = {
    "A line of 1 MB": lambda size: _BRIEF + "FooDB is NET-new in §1. " * (size * 100 // 24),
    "A line of 96 KB": lambda size: _BRIEF + "FooDB is NET-new in §1. " * (size * 2 // 5),
    "10,000 nested bullets": lambda size: _BRIEF + "- " * size + "FooDB",
    "10,000 nested brackets": lambda size: _BRIEF + "[(" * (size // 2) + ")]" * (size // 2),
    "10,000 bullets, 90 deep": lambda size: (
        _LIVING + "".join(f"{'  ' * (n % 90)}- {name}\n" for n, name in enumerate(_names(size)))
    ),
    "10,000 slashed names": lambda size: f"{_BRIEF}- NET-new: {' / '.join(_names(size))}\n",
    "10,000 increments": lambda size: (
        _BRIEF
        + "".join(
            f"### Increment {n + 1} · NET-new · {name} (arXiv:{arxiv_id(n)})\n- Not anchored.\n\n"
            for n, name in enumerate(_names(size))
        )
    ),
    "A YAML alias bomb, 100 deep": _alias_bomb,
}


def measure_awkward_inputs(scratch: Path) -> None:
    """Each at a quarter, a half and the whole of its size. In linear time the last step is 2×."""
    print_head("Ingest of", "Quarter", "Half", "Whole", "Last step / first step", "Outcome")
    for place, (name, make) in enumerate(_AWKWARD.items()):
        costs = []
        for size in (2_500, 5_000, 10_000):
            file = scratch / f"awkward-{place}-{size}.md"
            file.write_text(make(size), "utf-8")
            costs.append(once(briefgraph(file.with_suffix(""), "ingest", file), may_refuse=True))
        quarter, half, whole = (cost.cpu_seconds for cost in costs)
        is_measurable = half > 1.2 * quarter
        print_row(
            name,
            *(f"{seconds:.2f} s" for seconds in (quarter, half, whole)),
            f"{(whole - half) / (half - quarter):.1f}×" if is_measurable else "level",
            "refused" if costs[-1].status else "read",
        )


def measure_many_briefs(scratch: Path, count: int) -> None:
    docs, workspace = scratch / "many", scratch / "many-workspace"
    write_briefs(docs, count + 1)
    last = max(docs.iterdir())
    last = last.rename(scratch / last.name)
    print_head(f"{count:,} briefs", "Time", "Memory")
    _show("Ingest from nothing", briefgraph(workspace, "ingest", docs))
    _show("Ingest with nothing changed", briefgraph(workspace, "ingest", docs))
    _show("Add one brief", briefgraph(workspace, "ingest", last))
    _show_questions(workspace, TOPICS[0])
    print(f"\nDisk: {megabytes(workspace):,.0f} MB, for {megabytes(docs):,.0f} MB of briefs.")


def measure_snapshots(scratch: Path) -> None:
    file, workspace = scratch / "survey.md", scratch / "snapshots-workspace"
    print_head(f"A living document of {_ITEMS} items", "Time", "Memory")
    for day in range(1, _SNAPSHOTS + 1):
        file.write_text(living_document(day, _ITEMS), "utf-8")
        call = briefgraph(workspace, "ingest", file, "--kind", "living", "--topic", "survey")
        if day in (1, 10, 100, _SNAPSHOTS):
            _show(f"Add snapshot {day}", call)
        else:
            once(call)
    _show_questions(workspace, "survey")
    disk, sources = megabytes(workspace), megabytes(workspace / "sources")
    _show("`rebuild`", briefgraph(workspace, "rebuild"))
    print(f"\nDisk: {disk:,.0f} MB, for {sources:,.0f} MB of snapshots.")


def _show_questions(workspace: Path, topic: str) -> None:
    items = json.loads(output(briefgraph(workspace, "items", "--topic", topic, "--format", "json")))
    item = [item["id"] for item in items if item["arxiv"]][len(items) // 4]
    _show("`unanchored --topic T`", briefgraph(workspace, "unanchored", "--topic", topic))
    _show("`show`", briefgraph(workspace, "show", item))
    _show("`seen`", briefgraph(workspace, "seen", item))
    _show("`audit`", briefgraph(workspace, "audit"))
    _show("`export`", briefgraph(workspace, "export"))


def _show(work: str, call: Call) -> None:
    cost = once(call)
    print_row(work, f"{cost.seconds:,.2f} s", f"{cost.megabytes:,.0f} MB")
