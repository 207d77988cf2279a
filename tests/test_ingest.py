"""What `ingest`, `documents` and `remove` do with the files that people really have."""

import datetime as dt
import os
import subprocess
import sys

import pytest
from desk import arxiv, brief, contents, git, living, names, quads, waiting, write

from briefgraph.graph import BriefgraphError, Workspace
from briefgraph.loaders import _load
from briefgraph.loaders._limits import MAX_BYTES

LIST = "# Papers we like\n\n## Engines\n- [AlphaDB: A Fast Engine](https://arxiv.org/abs/{})\n"


@pytest.fixture
def docs(tmp_path):
    write(tmp_path / "docs/inbox/one.md", brief(1, "AlphaDB", "BetaDB"))
    return tmp_path / "docs"


def actions(report):
    return {change.document: change.action for change in report.changes}


def test_the_summary_names_what_came_in(cli, docs):
    write(docs / "knowledge/db.md", living(2, "AlphaDB"))
    write(docs / "shopping.txt", "Milk and bread.")
    *lines, summary = cli("ingest", docs).stdout.splitlines()
    assert lines == [
        "added     inbox/one.md (brief, db, 2026-03-01)",
        "added     knowledge/db.md (living, db, 2026-03-02)",
    ]
    assert summary.startswith("Added 1 brief, 1 living document (db); 1 skipped")
    assert "skipped   shopping.txt" in cli("ingest", "--verbose", docs).stdout


def test_ingesting_again_writes_nothing(workspace, docs, tmp_path):
    workspace.ingest(docs)
    before = contents(tmp_path)
    report = workspace.ingest(docs)
    assert (report.changes, report.unchanged) == ([], ["inbox/one.md"])
    assert contents(tmp_path) == before


def test_an_edited_brief_replaces_its_statements(workspace, docs):
    workspace.ingest(docs)
    write(docs / "inbox/one.md", brief(1, "AlphaDB"))
    assert actions(workspace.ingest(docs)) == {"inbox/one.md": "replaced"}
    assert waiting(workspace) == ["AlphaDB"]
    assert not any("BetaDB" in quad for quad in quads(workspace))
    assert len(list((workspace.path / "sources").iterdir())) == 1


def test_overwriting_a_brief_with_another_days_is_pointed_out(workspace, docs):
    workspace.ingest(docs)
    write(docs / "inbox/one.md", brief(2, "GammaDB"))
    (warning,) = workspace.ingest(docs).warnings
    assert "replaces the text of 2026-03-01" in warning.message


def test_an_edited_living_document_adds_a_snapshot(workspace, docs):
    write(docs / "knowledge/db.md", living(2, "AlphaDB"))
    workspace.ingest(docs)
    write(docs / "knowledge/db.md", living(4, "AlphaDB", "BetaDB"))
    assert actions(workspace.ingest(docs)) == {"knowledge/db.md": "snapshot"}
    assert waiting(workspace) == []
    assert waiting(workspace, as_of=dt.date(2026, 3, 3)) == ["BetaDB"]
    assert [row.snapshot for row in workspace.documents()] == [None, 1, 2]


def test_of_one_days_snapshots_the_last_to_arrive_counts(workspace, docs):
    for held, left in (("AlphaDB", "BetaDB"), ("BetaDB", "AlphaDB"), ("AlphaDB", "BetaDB")):
        write(docs / "knowledge/db.md", living(2, held))
        workspace.ingest(docs)
        assert waiting(workspace) == [left]


@pytest.mark.parametrize("text", ["", "Back in a minute.", brief(3, "GammaDB")])
def test_a_spoilt_living_document_keeps_its_snapshots(workspace, docs, text):
    file = write(docs / "db.md", living(2, "AlphaDB"))
    workspace.ingest(docs)
    write(file, text)
    (failure,) = workspace.ingest(docs).failures
    assert "still counts" in failure.message
    assert waiting(workspace) == ["BetaDB"]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_second_copy_adds_no_run_and_no_fact(workspace, docs, encoding, newline):
    workspace.ingest(docs)
    before = quads(workspace)
    copy = docs / "inbox/one (copy).md"
    copy.write_text(brief(1, "AlphaDB", "BetaDB"), encoding, newline=newline)
    (warning,) = workspace.ingest(docs).warnings
    assert "copy of inbox/one.md" in warning.message
    assert quads(workspace) == before
    assert [row.copy_of for row in workspace.documents()] == ["inbox/one.md", None]
    workspace.remove("inbox/one.md")
    assert {fact.document for fact in workspace.facts()} == {"inbox/one (copy).md"}


def test_two_files_of_one_run_both_count_with_a_warning(workspace, docs):
    write(docs / "inbox/two.md", brief(1, "GammaDB"))
    (warning,) = workspace.ingest(docs).warnings
    assert "Both count" in warning.message
    assert waiting(workspace) == ["AlphaDB", "BetaDB", "GammaDB"]
    assert waiting(workspace, runs=2) == []


def test_a_renamed_file_keeps_its_snapshots_and_options(workspace, docs):
    file = write(docs / "db.md", living(2, "AlphaDB"))
    workspace.ingest(file, topic="engines")
    workspace.ingest(write(file, living(3, "BetaDB")))
    file.rename(docs / "survey.md")
    report = workspace.ingest(docs)
    assert (actions(report)["survey.md"], report.vanished) == ("renamed", [])
    rows = workspace.documents(topic="engines")
    assert [(row.document, row.snapshot) for row in rows] == [("survey.md", 1), ("survey.md", 2)]


def test_a_vanished_file_is_reported_and_kept_until_pruned(cli, workspace, docs, tmp_path):
    elsewhere = write(tmp_path / "elsewhere/two.md", brief(2, "GammaDB"))
    workspace.ingest(docs, elsewhere)
    (docs / "inbox/one.md").unlink()
    elsewhere.unlink()
    assert "inbox/one.md: The file has vanished" in cli("ingest", docs).stderr
    assert [row["vanished"] for row in cli.json("documents")] == [True, True]
    assert "removed   inbox/one.md" in cli("ingest", "--prune", docs).stdout
    assert waiting(workspace) == ["GammaDB"]
    cli("ingest", "--prune", elsewhere)
    assert names(workspace) == []


def test_one_path_under_two_roots_does_not_collide(tmp_path):
    east = write(tmp_path / "east/docs/brief.md", brief(1, "AlphaDB")).parent
    west = write(tmp_path / "west/docs/brief.md", brief(2, "BetaDB")).parent
    one, other = Workspace(tmp_path / "one"), Workspace(tmp_path / "other")
    for workspace, roots in ((one, [east, west]), (other, [west, east])):
        for root in roots:
            workspace.ingest(root)
    assert names(one) == ["east/docs/brief.md", "west/docs/brief.md"]
    assert quads(one) == quads(other)
    with pytest.raises(BriefgraphError, match=r"could be east/docs/brief\.md or west"):
        one.remove("brief.md")


@pytest.mark.parametrize("step", [1, -1])
def test_one_file_through_several_roots_is_one_document(workspace, docs, tmp_path, step):
    (tmp_path / "link").symlink_to(docs / "inbox")
    for root in [docs, docs / "inbox", docs / "inbox/one.md", tmp_path / "link"][::step]:
        workspace.ingest(root)
    assert names(workspace) == ["inbox/one.md"]


def test_tool_folders_workspaces_and_link_loops_are_passed_over(docs, tmp_path):
    for path in (".git/a.md", "node_modules/p/a.md", ".#a.md", "#a.md#", "a.md~", "a.md.swp"):
        write(docs / path, brief(2, "HiddenDB"))
    write(tmp_path / "outside.md", brief(3, "OutsideDB"))
    write(tmp_path / "linked/two.md", brief(4, "LinkedDB"))
    links = {"loop": docs, "up": tmp_path, "self": "self", "broken.md": "nowhere"}
    for name, target in (
        links | {"more": tmp_path / "linked", "latest.md": "inbox/one.md"}
    ).items():
        (docs / name).symlink_to(target)
    (tmp_path / "linked/back").symlink_to(docs)
    os.mkfifo(docs / "pipe.md")
    workspace = Workspace(docs / "graph")
    workspace.ingest(docs)
    write(workspace.path / "stray.md", brief(5, "StrayDB"))
    assert workspace.ingest(docs).failures == []
    assert names(workspace) == ["inbox/one.md", "more/two.md"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"Milk and bread.", "--kind"),
        (brief(2, "GammaDB").replace("(2026-03-02)", "").encode(), "--date"),
        (b"x" * (MAX_BYTES + 1), "limit"),
        (brief(2, "GammaDB", more="x" * 1_000_000).encode(), "shorter lines"),
        (brief(2, "GammaDB", more="- " * 10_000 + "x").encode(), "100 deep"),
    ],
    ids=["missing", "empty", "binary", "no kind", "undated", "huge", "long line", "nested"],
)
def test_a_bad_file_gets_one_line_and_the_good_ones_go_in(cli, docs, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad.md").write_bytes(content)
    line = cli.error("ingest", tmp_path / "bad.md", docs)
    assert "bad.md: " in line and cause in line
    assert [row["document"] for row in cli.json("documents")] == ["inbox/one.md"]


def test_a_list_of_10_000_slashed_names_loses_none(workspace, docs):
    listed = [f"E{number}DB" for number in range(10_000)]
    text = living(1) + f"- {' / '.join(listed)}\n"
    assert workspace.ingest(write(docs / "db.md", text)).failures == []
    assert sorted(item.name for item in workspace.items()) == sorted(listed)


def test_a_fault_in_the_rules_costs_one_document_and_is_never_silent(cli, docs, monkeypatch):
    read = _load.read

    def faulty(text, *others):
        return read(text, *others) if "GammaDB" not in text else [][0]

    monkeypatch.setattr(_load, "read", faulty)
    write(docs / "two.md", brief(2, "GammaDB"))
    assert "two.md: briefgraph failed on this file (IndexError" in cli.error("ingest", docs)
    answer = cli("unanchored", "--runs", "1")
    assert "AlphaDB" in answer.stdout and "Answers leave out two.md" in answer.stderr


def test_options_are_remembered_for_the_file(workspace, docs):
    workspace.ingest(docs, topic="Query Engines", date=dt.date(2026, 4, 1))
    write(docs / "inbox/one.md", brief(1, "GammaDB"))
    workspace.ingest(docs)
    (row,) = workspace.documents()
    assert (row.topic, row.date) == ("query-engines", dt.date(2026, 4, 1))
    assert actions(workspace.ingest(docs, topic="db")) == {"inbox/one.md": "updated"}
    assert waiting(workspace, topic="db") == ["GammaDB"]


def test_an_undated_living_document_takes_the_date_of_its_last_commit(cli, workspace, docs):
    file = write(docs / "list.md", LIST.format(arxiv("AlphaDB")))
    assert "--date" in cli.error("ingest", file, "--kind", "living", "--topic", "db")
    git(docs, "init")
    git(docs, "add", ".")
    git(docs, "commit", "--message=Begin", "--date=2026-03-05T12:00:00")
    cli("ingest", file, "--kind", "living", "--topic", "db")
    write(file, LIST.format(arxiv("AlphaDB")) + "\nMore to come.\n")
    git(docs, "commit", "--all", "--message=Go on", "--date=2026-03-09T12:00:00")
    cli("ingest", file)
    assert [row.date.day for row in workspace.documents()] == [5, 9]


def test_a_given_date_is_the_least_that_later_snapshots_have(workspace, docs):
    file = write(docs / "db.md", living(None, "AlphaDB"))
    workspace.ingest(file, kind="living", date=dt.date(2026, 3, 5))
    (warning,) = workspace.ingest(write(file, living(None, "BetaDB"))).warnings
    assert "keeps the date 2026-03-05" in warning.message
    workspace.ingest(write(file, living(8, "GammaDB")))
    assert [row.date.day for row in workspace.documents()] == [5, 5, 8]


def test_remove_takes_a_document_or_one_snapshot_and_leaves_the_file(cli, workspace, docs):
    for day, name in ((2, "AlphaDB"), (3, "BetaDB")):
        write(docs / "knowledge/db.md", living(day, name))
        workspace.ingest(docs)
    assert "no snapshot 3" in cli.error("remove", "db.md", "--snapshot", "3")
    assert "No document is named nine.md" in cli.error("remove", "one.md", "nine.md")
    cli("remove", "db.md", "--snapshot", "2")
    assert waiting(workspace) == ["BetaDB"]
    cli("remove", docs / "inbox/one.md", "knowledge/db.md")
    assert (cli.json("documents"), cli.json("items")) == ([], [])
    assert not any((workspace.path / "sources").iterdir())
    assert (docs / "inbox/one.md").exists()


@pytest.mark.parametrize(
    "call", ["unanchored", "documents", "remove a", "doctor", "rebuild", "decide list"]
)
def test_asking_with_no_workspace_says_how_to_make_one(cli, call):
    assert "briefgraph ingest" in cli.error(*call.split())
    assert not cli.workspace.exists()


def test_an_ingest_that_stores_nothing_creates_nothing(cli, tmp_path):
    cli.error("ingest", tmp_path / "nowhere")
    assert not cli.workspace.exists()


def test_a_folder_of_the_users_never_becomes_a_workspace(docs):
    before = contents(docs)
    with pytest.raises(BriefgraphError, match="new or empty folder"):
        Workspace(docs).ingest(docs)
    assert contents(docs) == before


def test_a_script_without_a_main_guard_can_ingest_on_every_core(tmp_path):
    for number in range(50):
        text = brief(number % 25 + 1, f"Engine{number}DB", topic=f"t{number // 25}")
        write(tmp_path / f"docs/{number}.md", text)
    script = (
        "from briefgraph.graph import Workspace\n"
        "print('begun')\n"
        "Workspace().ingest('docs')\n"
        "print(len(Workspace().unanchored(1)))\n"
    )
    call = [sys.executable, write(tmp_path / "script.py", script)]
    assert subprocess.check_output(call, cwd=tmp_path, text=True).split() == ["begun", "50"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[cue]]\nmeaning = "anchord"\nphrases = []', "'anchord' is unknown, perhaps 'anchored'"),
        ("[[cue]]\nmeaning = 'staged'", "cue 1 phrases: Field required"),
        ("[[cue]\n", "line 1"),
        ("[zones]\nplan = ['{none}']", "no class {none}"),
    ],
)
def test_a_fault_in_a_cue_file_names_the_file(cli, tmp_path, text, cause):
    cli("ingest", write(tmp_path / "one.md", brief(1, "AlphaDB")))
    write(cli.workspace / "lexicon/ours.toml", text)
    assert cause in (error := cli.error("unanchored")) and "lexicon/ours.toml" in error
