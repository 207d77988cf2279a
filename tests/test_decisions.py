"""The user has the last word, and it lasts."""

import datetime as dt

import pytest
from desk import arxiv, assert_equals_a_rebuild, brief, living, quads, waiting, write

QUOTE = "AlphaDB found a home last night"
MORE = f"""## Contradictions and claims to verify

1. BetaDB claims a 9× gain on one benchmark.

## Notes

- {QUOTE}, and so did the quiet log.
"""


@pytest.fixture(autouse=True)
def docs(workspace, tmp_path):
    write(tmp_path / "docs/one.md", brief(1, "AlphaDB", "BetaDB", more=MORE))
    write(tmp_path / "docs/two.md", brief(2, "BetaDB", topic="os"))
    workspace.ingest(tmp_path / "docs")
    return tmp_path / "docs"


def assert_anchored(workspace, subject="AlphaDB"):
    workspace.assert_statement(subject, "anchored-in", "§1.1", document="one.md", quote=QUOTE)


def test_after_a_merge_every_old_spelling_finds_the_one_item(cli, workspace):
    before = quads(workspace)
    cli("decide", "merge", "alphadb", f"https://arxiv.org/abs/{arxiv('BetaDB')}")
    spellings = ["AlphaDB", "BetaDB", arxiv("AlphaDB"), arxiv("BetaDB")]
    assert len({workspace.show(spelling).id for spelling in spellings}) == 1
    assert "undo the merge" in cli.error("decide", "split", "AlphaDB", "BetaDB")
    assert_equals_a_rebuild(workspace)
    cli("decide", "undo", "1")
    assert quads(workspace) == before


def test_a_merge_of_two_arxiv_ids_says_which_one_stays(cli, workspace):
    warning = cli("decide", "merge", "BetaDB", "AlphaDB").stderr
    assert f"{arxiv('BetaDB')} and {arxiv('AlphaDB')}, and the item keeps the first" in warning
    assert workspace.show("AlphaDB").arxiv == arxiv("BetaDB")


def test_a_split_parts_a_name_from_its_id(cli, workspace):
    cli("decide", "split", "AlphaDB", arxiv("AlphaDB"))
    assert workspace.show("AlphaDB").id != workspace.show(arxiv("AlphaDB")).id


def test_a_dismissal_holds_in_one_topic_or_in_all(workspace):
    workspace.dismiss("BetaDB", topic="os")
    assert (waiting(workspace, topic="os"), waiting(workspace)) == ([], ["AlphaDB", "BetaDB"])
    workspace.dismiss("BetaDB")
    assert waiting(workspace) == ["AlphaDB"]


def test_a_dismissed_finding_leaves_the_audit(cli, workspace, docs):
    workspace.ingest(write(docs / "three.md", brief(3, "AlphaDB").replace("2603.", "2604.")))
    dismissed, *others = cli.json("audit")
    assert cli("decide", "dismiss", dismissed["id"]).stderr == ""
    assert cli.json("audit") == others
    assert "No ingested document has" in cli("decide", "dismiss", "f-00000000").stderr


def test_a_decision_survives_a_change_of_id(workspace, docs):
    bare = brief(3, "GammaDB").replace(f" (arXiv:{arxiv('GammaDB')})", "")
    workspace.ingest(write(docs / "three.md", bare))
    workspace.dismiss("GammaDB")
    workspace.ingest(write(docs / "four.md", brief(4, "GammaDB")))
    assert workspace.show("GammaDB").id == arxiv("GammaDB")
    assert "GammaDB" not in waiting(workspace)


def test_a_resolution_closes_a_contradiction(cli):
    (row,) = cli.json("contradictions")
    cli("decide", "resolve", row["id"], "--reason", "We reran it.")
    assert cli.json("contradictions") == []
    assert [row["state"] for row in cli.json("contradictions", "--all")] == ["resolved"]


def test_an_assertion_follows_its_quote_through_edits_and_renames(workspace, docs):
    assert_anchored(workspace)
    (fact,) = workspace.facts(predicate="anchored-in")
    assert (fact.quote, fact.rule) == (QUOTE, "asserted")
    assert waiting(workspace, topic="db") == ["BetaDB"]

    file = (docs / "one.md").rename(docs / "first.md")
    workspace.ingest(docs)
    workspace.ingest(write(file, file.read_text("utf-8").replace("## Notes", "\n\n## Notes")))
    (moved,) = workspace.facts(predicate="anchored-in")
    assert (moved.document, moved.line) == ("first.md", fact.line + 2)

    workspace.ingest(write(file, brief(1, "AlphaDB")))
    assert workspace.facts(predicate="anchored-in") == []
    assert ("decision 1", "warning") in [(row.subject, row.state) for row in workspace.doctor()]


def test_an_assertion_can_name_an_item_that_the_rules_missed(workspace):
    assert_anchored(workspace, "quiet log")
    assert [fact.object for fact in workspace.facts("Quiet Log")] == ["§1.1"]
    assert_equals_a_rebuild(workspace)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (["merge", "AlphaDB", "BetaDV"], "BetaDB"),
        (["merge", "AlphaDB", arxiv("AlphaDB")], "one item already"),
        (["split", "AlphaDB", "BetaDB"], "two items already"),
        (["split", "AlphaDB", "alpha-db"], "cannot be told apart"),
        (["dismiss", "AlphaDB", "--topic", "bd"], "topic"),
        (["resolve", "c0"], "No contradiction"),
        (["undo", "7"], "No decision"),
        (["assert", "AlphaDB", "status", "anchored", "--quote", "never said"], "on no line"),
        (["assert", "AlphaDB", "status", "anchored", "--quote", " "], "on no line"),
        (["assert", "AlphaDB", "status", "anchored", "--quote", "Notes\n\n-"], "on no line"),
        (["assert", "AlphaDB", "status", "done", "--quote", QUOTE], "no status"),
        (["assert", "AlphaDB", "complements", "alphadb", "--quote", QUOTE], "two items"),
        (["assert", "MadeUpDB", "status", "anchored", "--quote", QUOTE], "MadeUpDB"),
    ],
)
def test_a_decision_that_cannot_hold_is_refused(cli, call, cause):
    document = ["--document", "one.md"] if call[0] == "assert" else []
    assert cause in cli.error("decide", *call, *document)
    assert cli.json("decide", "list") == []


def test_decisions_are_listed_and_kept_in_one_readable_file(cli, workspace):
    for _ in range(2):
        cli("decide", "dismiss", "alphadb", "--reason", "离题: no", "--date", "2026-03-09")
    (row,) = cli.json("decide", "list")
    assert (row["id"], row["date"], row["reason"]) == (1, "2026-03-09", "离题: no")
    assert (workspace.path / "decisions.yaml").read_text("utf-8").splitlines()[2:] == [
        "- id: 1",
        "  action: dismiss",
        "  date: 2026-03-09",
        "  item: AlphaDB",
        "  reason: '离题: no'",
    ]


def test_an_edit_of_the_file_counts_at_the_next_question(workspace):
    entry = "- {{id: 1, action: dismiss, date: 2026-03-09, item: {}}}\n"
    write(
        workspace.path / "decisions.yaml", entry.format(arxiv("AlphaDB")) + entry.format("BetaDB")
    )
    assert waiting(workspace) == []
    assert [(row.id, row.date) for row in workspace.decisions()] == [
        (1, dt.date(2026, 3, 9)),
        (2, dt.date(2026, 3, 9)),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("- [", "not valid YAML"), ("words", "no list"), ("- action: merge", "entry 1, `date`")],
)
def test_a_broken_file_is_an_error_and_is_left_alone(cli, text, cause):
    file = write(cli.workspace / "decisions.yaml", text)
    assert cause in cli.error("unanchored")
    assert cause in cli.error("decide", "dismiss", "AlphaDB")
    assert file.read_text("utf-8") == text


def test_to_dismiss_what_is_anchored_gets_a_remark(cli, tmp_path):
    cli("ingest", write(tmp_path / "db.md", living(20, "AlphaDB")))
    assert "AlphaDB is anchored" in cli("decide", "dismiss", "AlphaDB").stderr
    assert cli("decide", "dismiss", "BetaDB").stderr == ""
