"""Long work shows how far it has come."""

import io
import sys
from collections import defaultdict

import pytest
from desk import brief, write

from briefgraph.cli import _progress
from briefgraph.graph import Workspace


def test_each_stage_counts_from_nothing_to_its_total(workspace, tmp_path):
    for day in (1, 2, 3):
        write(tmp_path / f"docs/{day}.md", brief(day, "AlphaDB"))
    stages = defaultdict(list)
    tracked = Workspace(workspace.path, progress=lambda stage, *steps: stages[stage].append(steps))
    tracked.ingest(tmp_path / "docs")
    assert list(stages) == ["Checking files", "Reading", "Deriving", "Indexing"]
    for steps in stages.values():
        assert steps == [(done, len(steps) - 1) for done in range(len(steps))]


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_a_bar_is_drawn_only_at_a_terminal(monkeypatch, at_a_terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return at_a_terminal

    monkeypatch.setattr(sys, "stderr", screen := Screen())
    monkeypatch.setattr(_progress, "_PATIENCE_SECONDS", -1)
    monkeypatch.setenv("TERM", "xterm")
    bar = _progress.ProgressBar()
    for done in range(4):
        bar("Reading", done, 3)
    drawn = screen.getvalue()
    assert ("Reading" in drawn and "2/3" in drawn) if at_a_terminal else not drawn
