"""Every version must open the committed workspace of format 1, and give these answers.

Never make that workspace again: it stands for those that users already have.
"""

import datetime as dt
import shutil

import pytest
from desk import arxiv, brief, contents, waiting, write

from briefgraph.graph import Workspace
from support import ROOT

FIXTURE = ROOT / "tests" / "workspaces" / "format-1"


@pytest.fixture
def old(tmp_path):
    return Workspace(shutil.copytree(FIXTURE, tmp_path / "old"))


def test_its_documents_and_snapshots(old):
    assert [(r.document, r.kind, r.topic, r.date.day, r.snapshot) for r in old.documents()] == [
        ("inbox/2026-03-01.md", "brief", "db", 1, None),
        ("inbox/2026-03-02.md", "brief", "db", 2, None),
        ("inbox/2026-03-03.md", "brief", "db", 3, None),
        ("inbox/2026-03-05.md", "brief", "db", 5, None),
        ("knowledge/db.md", "living", "db", 2, 1),
        ("knowledge/db.md", "living", "db", 4, 2),
        ("list.md", "living", "os", 3, 1),
    ]


def test_its_answers(old):
    assert waiting(old, runs=3) == ["BetaDB", "FoxDB", "GammaDB"]
    before = dt.date(2026, 3, 3)
    assert waiting(old, runs=2, as_of=before) == ["BetaDB", "DeltaDB", "EchoDB", "FoxDB", "GammaDB"]
    assert [(fact.predicate, fact.line) for fact in old.facts("BetaDB")] == [
        ("status", 11),
        ("proposed-for", 13),
        ("complements", 30),
        ("contradicts", 31),  # asserted, in a file that was renamed afterwards
        ("status", 13),  # by a cue of its own lexicon
    ]


def test_its_decisions(old):
    actions = ["assert", "merge", "split", "dismiss", "resolve", "dismiss-finding"]
    assert [decision.action for decision in old.decisions()] == actions
    assert old.show("FoxDB").id == old.show("FoxtrotDB").id
    assert old.show("HotelDB").id != old.show(arxiv("HotelDB")).id
    assert [row.state for row in old.contradictions(include_resolved=True)] == ["resolved", "open"]
    assert ("decisions", "ok") in [(check.subject, check.state) for check in old.doctor()]


def test_it_is_written_as_it_was_read(old, tmp_path):
    before = contents(old.path)
    old.ingest(write(tmp_path / "new.md", brief(6, "JulietDB")))
    old.undo(old.dismiss("JulietDB").id)
    old.remove("new.md")
    assert {file: file.read_bytes() for file in before} == before
