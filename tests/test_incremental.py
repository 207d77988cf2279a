"""The graph is a pure function of what is stored, however it came to be stored."""

import random
import shutil

import pytest
from desk import arxiv, assert_equals_a_rebuild, brief, contents, living, quads, waiting, write

from briefgraph.graph import BriefgraphError, Workspace
from briefgraph.graph._storage import sync
from briefgraph.loaders import _load
from support import CORPORA

NAMES = ["AlphaDB", "BetaDB", "GammaDB", "DeltaStore", "EchoCache", "投机解码", "FoxTree"]
# Each says something about a name that only another document may define.
REMARKS = [
    "- {0} complements {1}.",
    "- {0} contradicts {1}.",
    "- {0} is already anchored in §1.1.",
    "- {0} is not yet anchored.",
    "- {0} (arXiv:{id}) is staged.",
    "- See inbox/3.md for {0}.",
    "## Contradictions and claims to verify\n\n1. {0} claims 3× more than {1}.",
]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("corpus", ["storage-team", "rag-team"])
def test_any_order_of_ingestion_gives_one_graph(tmp_path, corpus, seed):
    source, docs = CORPORA / corpus / "docs", tmp_path / "docs"
    files = sorted(source.rglob("*.md"))
    chance = random.Random(seed)
    chance.shuffle(files)
    piecemeal, at_once = Workspace(tmp_path / "piecemeal"), Workspace(tmp_path / "at-once")
    for start in range(5):
        for file in files[start::5]:
            write(docs / file.relative_to(source), file.read_text("utf-8"))
        piecemeal.ingest(docs)
    at_once.ingest(source)
    assert quads(piecemeal) == quads(at_once)


def _text(chance, is_living):
    day, topic = chance.randint(1, 5), chance.choice(["db", "os"])
    named = chance.sample(NAMES, chance.randint(1, 2))
    if is_living:
        return living(day, *named, topic=topic)
    remarks = (
        remark.format(*chance.sample(NAMES, 2), id=arxiv(chance.choice(NAMES)))
        for remark in REMARKS
        if chance.random() < 0.5
    )
    return brief(day, *named, topic=topic, more="## Notes\n\n" + "\n".join(remarks))


def _change_a_file(chance, workspace, docs):
    folder = chance.choice(["inbox", "inbox", "knowledge"])
    file, other = (docs / f"{folder}/{chance.randrange(4)}.md" for _ in range(2))
    step = chance.choice(["edit", "edit", "copy", "rename", "delete", "remove"])
    if step == "edit" or not file.exists():
        write(file, _text(chance, folder == "knowledge"))
    elif step == "copy":
        write(other, file.read_text("utf-8"))
    elif step == "rename":
        file.rename(other)
    else:
        if step == "remove":
            workspace.remove(file)
        file.unlink()
    assert workspace.ingest(docs, prune=chance.random() < 0.5).failures == []


def _decide(chance, workspace):
    one, other = chance.sample(NAMES, 2)
    document = chance.choice(workspace.documents()).document if workspace.documents() else ""
    steps = [
        lambda: workspace.merge(one, other),
        lambda: workspace.split(one, arxiv(one)),
        lambda: workspace.dismiss(one, topic=chance.choice(["db", None])),
        lambda: [workspace.resolve(row.id) for row in workspace.contradictions()[:1]],
        lambda: workspace.assert_statement(one, "complements", other, document=document, quote="§"),
        lambda: workspace.undo(chance.randint(1, 3)),
    ]
    try:
        chance.choice(steps)()
    except BriefgraphError:
        return 0
    return 1


@pytest.mark.parametrize("seed", range(5))
def test_any_sequence_of_edits_and_decisions_equals_a_clean_rebuild(workspace, tmp_path, seed):
    chance, decided = random.Random(seed), 0
    for step in range(1, 17):
        _change_a_file(chance, workspace, tmp_path / "docs")
        decided += _decide(chance, workspace)
        if step % 4 == 0:
            assert_equals_a_rebuild(workspace)
    assert decided


def test_a_later_definition_changes_how_an_earlier_brief_reads(workspace, tmp_path):
    more = "## Notes\n\n- AlphaDB complements SlowTree.\n"
    workspace.ingest(write(tmp_path / "one.md", brief(1, "AlphaDB", more=more)))
    workspace.ingest(write(tmp_path / "two.md", brief(2, "SlowTree")))
    (fact,) = workspace.facts(predicate="complements")
    assert (fact.document, fact.object) == ("one.md", arxiv("SlowTree"))
    assert_equals_a_rebuild(workspace)


@pytest.mark.parametrize(
    "text",
    [
        '<img src="a.png"\n     alt="OtterDB design">',
        "It holds when a <b is true.\n\nWe rely on OtterDB here.\n\nAnd x > y.",
        "We rely on OtterDB\u0301 here.",
        "We rely on Otter\nDB here.",
        "- ＯｔｔｅｒＤＢ²: the one that we rely on",
    ],
)
def test_a_new_name_is_found_in_an_old_text_wherever_a_rebuild_finds_it(workspace, tmp_path, text):
    workspace.ingest(write(tmp_path / "db.md", f"{living(5, 'AlphaDB')}\n{text}\n"))
    workspace.ingest(write(tmp_path / "one.md", brief(1, "OtterDB", "OtterDB2")))
    assert_equals_a_rebuild(workspace)


def test_a_large_change_loads_the_store_anew(workspace, tmp_path, monkeypatch):
    workspace.ingest(write(tmp_path / "one.md", brief(1, "AlphaDB")))
    monkeypatch.setattr(sync, "_LARGEST_PATCH", 10)
    workspace.ingest(write(tmp_path / "one.md", brief(1, "BetaDB")))
    assert waiting(workspace) == ["BetaDB"]
    assert_equals_a_rebuild(workspace)


def test_an_edge_stays_while_any_document_gives_it(workspace, tmp_path):
    for day in (1, 2):
        text = brief(day, "AlphaDB", "BetaDB", more="## Notes\n\n- AlphaDB complements BetaDB.")
        workspace.ingest(write(tmp_path / f"{day}.md", text))
    workspace.ingest(write(tmp_path / "3.md", brief(3, "AlphaDB", "BetaDB")))
    for day, stays in ((1, True), (2, False)):
        workspace.remove(f"{day}.md")
        assert workspace.sparql("ASK { ?a bg:complements ?b }").rows == [{"ask": stays}]


def test_only_documents_that_a_change_can_touch_are_read_again(workspace, tmp_path, monkeypatch):
    workspace.ingest(write(tmp_path / "one.md", brief(1, "AlphaDB")))
    read, texts = _load.read, []
    monkeypatch.setattr(_load, "read", lambda *given: texts.append(given[0]) or read(*given))
    workspace.ingest(write(tmp_path / "two.md", brief(2, "BetaDB")))
    assert texts == [brief(2, "BetaDB")]


def test_awkward_text_survives_an_update_as_it_does_a_bulk_load(workspace, tmp_path):
    workspace.ingest(write(tmp_path / "one.md", brief(1, "AlphaDB")))
    awkward = 'Odd"DB" \\u0041 \\\\u0022 } } ; DROP ALL # <a> \u2028 \x85 \t x .'
    workspace.ingest(write(tmp_path / "two.md", brief(2, "BetaDB", f"GammaDB: {awkward}")))
    assert any("DROP ALL" in quad for quad in quads(workspace))
    assert_equals_a_rebuild(workspace)
    workspace.remove("two.md")
    assert_equals_a_rebuild(workspace)


def test_a_draft_reads_as_it_would_once_ingested_and_nothing_is_written(workspace, tmp_path):
    more = "## Notes\n\n- AlphaDB complements SlowTree.\n"
    write(tmp_path / "docs/one.md", brief(1, "AlphaDB", more=more))
    file = write(tmp_path / "docs/two.md", brief(2, "BetaDB"))
    workspace.ingest(file.parent)
    before, text = contents(workspace.path), brief(2, "SlowTree")
    drafted = workspace._corpus(extra=[(str(file), text)])
    assert contents(workspace.path) == before
    workspace.ingest(write(file, text))
    stored = workspace._corpus()
    assert drafted.items == stored.items
    assert [(d.id, d.reading) for d in drafted.documents] == [
        (d.id, d.reading) for d in stored.documents
    ]


def test_the_originals_are_not_needed_for_a_rebuild(workspace, tmp_path):
    workspace.ingest(write(tmp_path / "docs/one.md", brief(1, "AlphaDB")).parent)
    shutil.rmtree(tmp_path / "docs")
    workspace.rebuild()
    assert waiting(workspace) == ["AlphaDB"]
