"""Time the explorer in headless Chromium, and the exports.

explorer.py             2,000 visible nodes, made up here
explorer.py WORKSPACE   the page and the Turtle of a workspace
"""

import datetime as dt
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from briefgraph.exports._explorer.page import render_page
from briefgraph.exports._network_builder import build_network
from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._derive.document import Document
from briefgraph.ontology._records import Header, Item, Outline, Reading, Statement
from briefgraph.ontology._terms import RELATIONS

ITEMS, SECTIONS, RUNS, RELATED_PAIRS = 2000, 80, 10, 1000
REPEATS = 3
TIMEOUT_MS = 120_000
DRAWN = "[explorer.scene().rows.size, explorer.scene().links.length]"
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def made_up_page() -> str:
    dice = random.Random(0)
    items = {f"p{n}": Item(id=f"p{n}", name=f"Paper {n} 检索", kind="paper") for n in range(ITEMS)}
    claims = [
        (a, dice.choice(RELATIONS), b)
        for a, b in (dice.sample(list(items), 2) for _ in range(RELATED_PAIRS))
    ]
    for item in items:
        placement = dice.choice(["anchored-in", "proposed-for"])
        claims += (item, "status", "net-new"), (item, placement, f"§{dice.randrange(SECTIONS)}")
    statements = tuple(
        Statement(line=line, quote=f"{s} {p} {o}", subject=s, predicate=p, object=o, rule="made")
        for line, (s, p, o) in enumerate(claims, 1)
    )
    documents = [
        Document(
            str(run),
            f"{run}.md",
            Outline(header=Header(kind="brief", topic="made", date=dt.date(2026, 1, 1 + run))),
            # The first run says everything, so that every day of the slider draws every node.
            Reading(statements=() if run else statements),
        )
        for run in range(RUNS)
    ]
    return render_page(build_network(Corpus(documents, items)), {"endpoint": None})


def time_command(workspace: str, command: str, file: Path) -> None:
    program = Path(sys.executable).with_name("briefgraph")
    start = time.perf_counter()
    arguments = [program, "--workspace", workspace, command, "-o", file]
    child = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"`briefgraph {command}` failed. Mend what it reports above.")
    sizes = f"{usage.ru_maxrss / 1024:.0f} MB peak, {file.stat().st_size / 2**20:.1f} MB written"
    report(command, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, sizes)


def actions(page: Page, url: str) -> dict[str, Callable[[], object]]:
    return {
        "open": lambda: page.goto(url),
        "zoom": lambda: page.dispatch_event("canvas", "wheel", {"deltaY": -100, "ctrlKey": True}),
        "slider": lambda: page.press("#slider", "ArrowLeft"),
        "filter": lambda: page.click("#switches [data-key=adjacent-to]"),
        "search": lambda: page.fill("#search", "a"),
        "select": lambda: page.press("#search", "Enter"),
    }


def time_actions(page: Page, url: str) -> Iterator[tuple[str, float, float]]:
    """Seconds from each action to the frame after it: by the clock, and of the page's processor."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def processor_time() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

    for name, action in actions(page, url).items():
        used, start = 0 if name == "open" else processor_time(), time.perf_counter()
        action()
        page.evaluate(PAINTED)
        yield name, time.perf_counter() - start, processor_time() - used
        if name == "open":
            print("{:,} nodes and {:,} edges drawn".format(*page.evaluate(DRAWN)))


def time_page(file: Path, address: str) -> None:
    timings = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(f"Chromium {browser.version}, load average {os.getloadavg()[0]:.1f}")
        for _ in range(REPEATS):
            with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
                page.set_default_timeout(TIMEOUT_MS)
                for name, *seconds in time_actions(page, f"{file.as_uri()}#{address}"):
                    timings[name].append(seconds)
    for name, seconds in timings.items():
        report(name, *map(median, zip(*seconds, strict=True)))


def report(name: str, clock: float, processor: float, note: str = "") -> None:
    print(f"{name:<10}{clock:6.2f} s {processor:6.2f} s of processor time  {note}")


def main(workspace: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "page.html")
        if workspace:
            time_command(workspace, "export", Path(folder, "graph.ttl"))
            time_command(workspace, "explore", file)
        else:
            file.write_text(made_up_page(), "utf-8")
        time_page(file, "" if workspace else "unfolded=*&zoom=whole")


if __name__ == "__main__":
    main(*sys.argv[1:])
