"""Editing the living document with the lines that `plan` offers."""

import pytest
from desk import brief, living, waiting, write

from support import CORPORA, EXAMPLES, SHARED, needs_shared


def anchored_by(workspace, topic, *lines):
    """The items that a living document with only these lines would hold."""
    text = f"# {topic}: living survey\n\nUpdated 2027-01-01\n\n## §1 All\n\n" + "\n".join(lines)
    corpus = workspace._corpus(topic, [("edited.md", text)])
    (edited,) = (document for document in corpus.documents if document.path == "edited.md")
    return {s.subject for s in edited.reading.statements if s.predicate == "anchored-in"}


@pytest.mark.parametrize(
    "docs",
    [
        EXAMPLES,
        CORPORA / "rag-team" / "docs",
        CORPORA / "storage-team" / "docs",
        pytest.param(SHARED / "inference" / "docs", marks=needs_shared),
    ],
    ids=lambda docs: docs.parent.name,
)
def test_a_line_anchors_its_item_and_no_other(workspace, docs):
    workspace.ingest(docs)
    tasks = workspace.plan()
    assert any("⚠" in task.paste for task in tasks)
    for task in tasks:
        periods = workspace._corpus(task.topic).topics[task.topic].periods
        held = {item for item, (*_, newest) in periods.items() if newest.state == "anchored"}
        assert anchored_by(workspace, task.topic, task.paste) - held == {task.id}


def test_a_summary_that_names_a_waiting_item_gives_way_to_the_next(workspace, tmp_path):
    points = "- Key points: twice as fast as BetaDB.\n- Key points: needs no index.\n"
    text = brief(1, "BetaDB", more=f"### Increment 2 · NET-new · AlphaDB\n{points}")
    workspace.ingest(write(tmp_path / "one.md", text))
    assert "- **AlphaDB**: needs no index." in [task.paste for task in workspace.plan()]


@pytest.mark.parametrize(
    ("caveat", "left"),
    [
        ("(⚠ AlphaDB (v1) and BetaDB disagree)", ["BetaDB"]),
        ("（⚠ 与 BetaDB 的数字不一致", ["BetaDB"]),
        ("(⚠ not yet anchored)", ["AlphaDB", "BetaDB"]),
    ],
)
def test_a_caveat_holds_no_item_and_may_deny_its_own(workspace, tmp_path, caveat, left):
    write(tmp_path / "docs/one.md", brief(1, "AlphaDB", "BetaDB"))
    write(tmp_path / "docs/db.md", f"{living(2)}- **AlphaDB** {caveat}\n")
    workspace.ingest(tmp_path / "docs")
    assert waiting(workspace) == left


def test_a_caveat_that_would_deny_the_item_is_pasted_as_its_place(workspace, tmp_path):
    more = "## Claims to verify\n\n1. AlphaDB: a cold start is not covered.\n"
    workspace.ingest(write(tmp_path / "one.md", brief(1, "AlphaDB", more=more)))
    (task,) = workspace.plan()
    assert task.paste.endswith(f"(⚠ one.md:{task.caveats[0].line})")


@pytest.mark.parametrize(("day", "warned"), [(1, True), (2, False)])
def test_an_edit_that_keeps_a_date_before_the_last_brief_is_told(workspace, tmp_path, day, warned):
    write(tmp_path / "docs/one.md", brief(2, "BetaDB"))
    assert (
        workspace.ingest(write(tmp_path / "docs/db.md", living(1, "AlphaDB")).parent).warnings == []
    )
    report = workspace.ingest(write(tmp_path / "docs/db.md", living(day, "AlphaDB", "BetaDB")))
    assert ["still dated 2026-03-01" in w.message for w in report.warnings] == [True] * warned
