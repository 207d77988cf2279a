"""The table of targets. Each baseline is measured in the same run."""

import json
import shutil
import statistics
from collections.abc import Sequence
from pathlib import Path

from speed_timing import (
    Cost,
    briefgraph,
    medians,
    megabytes,
    once,
    output,
    print_head,
    print_row,
    python,
)

FURTHER_INGESTS = 200
_FEW = 10
_ADDITIONS = 7
_BULK_LOAD = """
import sys, pyoxigraph
store = pyoxigraph.Store(sys.argv[1])
store.bulk_load(path=sys.argv[2])
store.flush()
"""
_RDFLIB_ANSWERS = """
import sys, rdflib
list(rdflib.Graph().parse(sys.argv[1]).query(sys.argv[2]))
"""


class Targets:
    def __init__(self, files: Sequence[Path], count: int, scratch: Path) -> None:
        """The first `count` files fill the workspace; the rest are added to it one by one."""
        self._files, self._further = files[:count], files[count:]
        self._scratch = scratch
        self._workspace = scratch / f"workspace-{count}"

    def measure(self, *, with_rdflib: bool) -> None:
        self._whole_graph_work(_FEW)  # first, so that all that follows finds its bytecode
        small, large = map(self._whole_graph_work, (len(self._files) // 10, len(self._files)))
        print_head("Work", "Measured", "Baseline", "Ratio", "Target", "Holds")
        self._questions(with_rdflib)
        self._bulk(large["ingest"])
        self._growth(small, large)
        self._additions_and_disk()
        self._work_with_no_target()

    def _whole_graph_work(self, count: int) -> dict[str, Cost]:
        docs, workspace = self._scratch / f"docs-{count}", self._scratch / f"workspace-{count}"
        for folder in (docs, workspace):  # a tenth of 100 briefs is as many as the few
            shutil.rmtree(folder, ignore_errors=True)
        docs.mkdir()
        for number, file in enumerate(self._files[:count]):
            taken = (docs / file.name).exists()
            shutil.copy(file, docs / (f"{number}-{file.name}" if taken else file.name))
        return {
            "ingest": once(briefgraph(workspace, "ingest", docs)),
            "audit": once(briefgraph(workspace, "audit")),
            "export": once(briefgraph(workspace, "export", "-o", workspace.with_suffix(".ttl"))),
        }

    def _questions(self, with_rdflib: bool) -> None:
        workspace = self._workspace
        row = json.loads(output(briefgraph(workspace, "unanchored", "--format", "json")))[0]
        questions = {
            "`unanchored --topic T`": briefgraph(workspace, "unanchored", "--topic", row["topic"]),
            "`show`": briefgraph(workspace, "show", row["id"]),
            "`seen`": briefgraph(workspace, "seen", row["id"]),
        }
        docs = self._scratch / f"docs-{len(self._files)}"
        others = {
            "`--help`": briefgraph(workspace, "--help"),
            "Ingest with nothing changed": briefgraph(workspace, "ingest", docs),
        }
        seconds = medians({"import": python("import rdflib"), **questions, **others})
        for work, most in zip([*questions, *others], [2.5, 2.5, 2.5, 1, 4], strict=True):
            _compare(work, seconds[work], "`import rdflib`", seconds["import"], most)
        if with_rdflib:
            query = output([*questions["`unanchored --topic T`"], "--show-query"])
            slow = once(python(_RDFLIB_ANSWERS, workspace.with_suffix(".ttl"), query)).seconds
            slowest = max(seconds[work] for work in questions)
            _compare("The slowest question", slowest, "rdflib loads and answers", slow, 0.01)

    def _bulk(self, ingest: Cost) -> None:
        quads, store = self._scratch / "graph.nq", self._scratch / "bulk"
        once(briefgraph(self._workspace, "export", "--format", "nquads", "-o", quads))
        with quads.open("rb") as lines:
            baseline = f"bulk load of {sum(1 for _ in lines):,} quads"
        bulk = once(python(_BULK_LOAD, store, quads))
        shutil.rmtree(store)
        quads.unlink()
        _compare("Ingest from nothing", ingest.seconds, baseline, bulk.seconds, 3)
        _compare("Its memory", ingest.megabytes, "the limit", 1500, 1, "MB")

    def _growth(self, small: dict[str, Cost], large: dict[str, Cost]) -> None:
        for work, cost in large.items():
            base, baseline = small[work], f"{len(self._files) // 10:,} briefs"
            _compare(f"Growth of `{work}`", cost.seconds, baseline, base.seconds, 12)
            _compare("Its memory", cost.megabytes, baseline, base.megabytes, 12, "MB")

    def _additions_and_disk(self) -> None:
        sources = self._workspace / "sources"
        _compare("Disk", megabytes(self._workspace), "the sources", megabytes(sources), 25, "MB")

        few = self._scratch / f"workspace-{_FEW}"
        next_for_few = self._files[_FEW : _FEW + _ADDITIONS]
        to_few = [once(briefgraph(few, "ingest", file)).seconds for file in next_for_few]
        to_many = [once(briefgraph(self._workspace, "ingest", f)).seconds for f in self._further]
        added, base = statistics.median(to_many), statistics.median(to_few)
        _compare("Add one brief", added, f"to {_FEW} briefs", base, 3)
        work = f"Disk after {len(self._further)} further ingests"
        _compare(work, megabytes(self._workspace), "the sources", megabytes(sources), 25, "MB")

    def _work_with_no_target(self) -> None:
        """What reads whole documents, or the named graphs."""
        unanchored = briefgraph(self._workspace, "unanchored", "--format", "json")
        topic = json.loads(output(unanchored))[0]["topic"]
        calls: dict[str, list[str | Path]] = {
            "`unanchored`, all topics": ["unanchored"],
            "`plan --topic T`": ["plan", "--topic", topic],
            "`changes --topic T`": ["changes", "--topic", topic],
            "`audit FILE`": ["audit", self._further[-1]],
            "`sparql` with `GRAPH`": ["sparql", "ASK { GRAPH ?graph { ?topic a bg:Topic } }"],
        }
        print_head(f"{len(self._files) + len(self._further):,} briefs", "Time", "Memory")
        for work, arguments in calls.items():
            cost = once(briefgraph(self._workspace, *arguments))
            print_row(work, f"{cost.seconds:,.2f} s", f"{cost.megabytes:,.0f} MB")


def _compare(
    work: str, measured: float, baseline: str, base: float, most: float, unit: str = "s"
) -> None:
    ratio, digits = measured / base, 2 if unit == "s" else 0
    print_row(
        work,
        f"{measured:,.{digits}f} {unit}",
        f"{baseline}: {base:,.{digits}f} {unit}",
        f"{ratio:.3g}×",
        f"≤ {most:g}×",
        "yes" if ratio <= most else "**no**",
    )
