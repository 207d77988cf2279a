"""Runs with no target, which show how far a workspace can grow."""

import hashlib
import json
from pathlib import Path

from speed_briefs import TOPICS, living_document, write_briefs
from speed_timing import Call, briefgraph, megabytes, once, output, print_head, print_row

_ITEMS, _SNAPSHOTS = 500, 365


def measure_many_briefs(scratch: Path, count: int) -> None:
    docs, workspace = scratch / "many", scratch / "many-workspace"
    write_briefs(docs, count + 1)
    last = max(docs.iterdir())
    last = last.rename(scratch / last.name)
    print_head(f"{count:,} briefs", "Time", "CPU time", "Memory")
    _show("Ingest from nothing", briefgraph(workspace, "ingest", docs))
    _show("Ingest with nothing changed", briefgraph(workspace, "ingest", docs))
    _show("Add one brief", briefgraph(workspace, "ingest", last))
    _show_questions(workspace, TOPICS[0])


def measure_snapshots(scratch: Path) -> None:
    file, workspace = scratch / "survey.md", scratch / "snapshots-workspace"
    texts = [living_document(day, _ITEMS).encode() for day in range(_SNAPSHOTS)]
    add = briefgraph(workspace, "ingest", file, "--kind", "living", "--topic", "survey")
    print_head(f"{_SNAPSHOTS} snapshots of {_ITEMS} items", "Time", "CPU time", "Memory")
    file.write_bytes(texts[0])
    _show("Add the first", add)
    _store_snapshots(workspace, texts[:-1])
    _show(f"`rebuild` with {_SNAPSHOTS - 1}", briefgraph(workspace, "rebuild"))
    file.write_bytes(texts[-1])
    _show("Add the last", add)
    _show_questions(workspace, "survey")


def _store_snapshots(workspace: Path, texts: list[bytes]) -> None:
    """Write what one ingest for each text would leave, as docs/workspace.md describes it."""
    copies = {hashlib.sha256(text).hexdigest(): text for text in texts}
    for digest, text in copies.items():
        (workspace / "sources" / digest).write_bytes(text)
    manifest = workspace / "manifest.jsonl"
    entry = json.loads(manifest.read_bytes())
    entry["copies"] = [{"sha256": digest} for digest in copies]
    manifest.write_text(json.dumps(entry) + "\n", "utf-8")


def _show_questions(workspace: Path, topic: str) -> None:
    items = json.loads(output(briefgraph(workspace, "items", "--topic", topic, "--format", "json")))
    papers = [item["id"] for item in items if item["arxiv"]]
    paper = papers[len(papers) // 2]
    _show("`unanchored --topic T`", briefgraph(workspace, "unanchored", "--topic", topic))
    _show("`show`", briefgraph(workspace, "show", paper))
    _show("`seen`", briefgraph(workspace, "seen", paper))
    _show("`audit`", briefgraph(workspace, "audit"))
    _show("`export`", briefgraph(workspace, "export"))
    disk, sources = megabytes(workspace), megabytes(workspace / "sources")
    print(f"\nDisk: {disk:,.0f} MB, for {sources:,.0f} MB of sources.")


def _show(work: str, call: Call) -> None:
    cost = once(call)
    times = (f"{seconds:,.2f} s" for seconds in (cost.seconds, cost.cpu_seconds))
    print_row(work, *times, f"{cost.megabytes:,.0f} MB")
