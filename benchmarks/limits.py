"""CPU time of an ingest of awkward text, at a quarter of its size and at the whole.

Linear time shows as a ratio of 4 or less. `make bench ARGS=limits` runs this.
"""

import datetime as dt
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from speed_briefs import arxiv_id, letters
from speed_timing import print_head, print_row

from briefgraph.graph import Workspace
from briefgraph.loaders._limits import MAX_LINE
from briefgraph.ontology._terms import DocumentKind

# A text, by the number of its parts.
Maker = Callable[[int], str]

PARTS = 10_000
KINDS: tuple[DocumentKind, ...] = ("brief", "living")
TITLE = "# db (2026-03-09)\n"
HEAD = f"{TITLE}\n## §1 Engines\n\n"


def line_of(piece: str, head: str = f"{HEAD}- ") -> Maker:
    """At its whole size, the line is just below the limit."""
    return lambda parts: head + piece * ((MAX_LINE - 4_000) * parts // PARTS // len(piece))


def listed(entry: str, head: str = HEAD) -> Maker:
    """Each entry has a name and an ID of its own."""
    return lambda parts: head + "".join(_filled(entry, number) for number in range(parts))


def _filled(entry: str, number: int) -> str:
    name, indent = f"X{letters(number).upper()}", "  " * (number % 90)
    return entry.format(name=name, id=arxiv_id(number), number=number + 1, indent=indent)


def alias_bomb(parts: int) -> str:
    levels = (f"  - &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(parts // 4))
    return f"---\naliases:\n  - &a0 x\n{''.join(levels)}---\n{HEAD}"


CASES: dict[str, Maker] = {
    "A line of 1 MB": lambda parts: HEAD + "a" * 100 * parts,
    "10,000 nested bullets": lambda parts: HEAD + "- " * parts + "FooNet",
    "10,000 nested brackets": lambda parts: HEAD + "[" * parts + "]" * parts,
    "A YAML alias bomb, 2,500 deep": alias_bomb,
    "10,000 slashed names": listed("{name} / ", f"{HEAD}- NET-new: "),
    "10,000 bullets, up to 90 deep": listed("{indent}- {name}\n"),
    "10,000 headings": listed("## §{number} {name}\n"),
    "10,000 increments": listed("### Increment {number} · NET-new · {name} (arXiv:{id})\n"),
    "96 KB of one word": line_of("a"),
    "96 KB of spaces": line_of(" "),
    "96 KB of IDs": line_of("FooNet (arXiv:2603.00001) "),
    "96 KB of links": line_of("[FooNet](https://x.example/a) "),
    "96 KB of brackets, 90 deep": line_of("[" * 90 + "a" + "]" * 90),
    "96 KB of unclosed markup": line_of("**a <b <!-- `"),
    "96 KB of denials": line_of("FooNet is not covered, "),
    "96 KB of header labels": line_of("Date: 1 by: ", TITLE),
    "96 KB of table cells": line_of("| FooNet ", TITLE),
}


def ingest(text: str, kind: DocumentKind) -> tuple[float, bool]:
    """The seconds, and whether the text was refused."""
    with tempfile.TemporaryDirectory(prefix="briefgraph-bench-") as folder:
        file = Path(folder, "db.md")
        file.write_text(text, "utf-8")
        workspace = Workspace(Path(folder, "workspace"), notify=lambda _: None)
        began = time.process_time()
        report = workspace.ingest(file, kind=kind, topic="db", date=dt.date(2026, 3, 9))
        return time.process_time() - began, bool(report.failures)


def cell(make: Maker, kind: DocumentKind) -> str:
    whole, refused = ingest(make(PARTS), kind)
    if refused:
        return f"refused in {whole:.2f} s"
    quarter, _ = ingest(make(PARTS // 4), kind)
    return f"{whole:.2f} s, {whole / quarter:.1f}×"


def main() -> None:
    for kind in KINDS:  # imports the readers and compiles their patterns
        ingest(listed("- {name} is NET-new.\n")(1), kind)
    print_head("Text", *(f"`--kind {kind}`" for kind in KINDS))
    for name, make in CASES.items():
        print_row(name, *(cell(make, kind) for kind in KINDS))


if __name__ == "__main__":
    main()
