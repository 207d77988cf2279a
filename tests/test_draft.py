"""A draft finds what is new, passes the audit, and reads back as what it was made from."""

import datetime as dt
import shutil

import pytest

from briefgraph.graph import Workspace
from support import CORPORA, EXAMPLES, SHARED, Cli, needs_shared

RAG = CORPORA / "rag-team" / "docs"
LANGUAGES = pytest.mark.parametrize("language", ["zh", "en"])


def november(day):
    return dt.date(2026, 11, day)


def rag_before(day, folder):
    """rag-team, without its briefs from that day on."""
    docs = shutil.copytree(RAG, folder / "docs")
    for brief in docs.rglob("*-e1prep.md"):
        if brief.name[:10] >= str(november(day)):
            brief.unlink()
    workspace = Workspace(folder / "workspace")
    workspace.ingest(docs)
    return workspace


def save(draft, folder):
    file = folder / f"{draft.date}-{draft.topic}-brief.md"
    file.write_text(draft.text, encoding="utf-8")
    return file


def card(folder, name, arxiv, text, topic="inference", added="2026-10-10"):
    file = folder / "paper_cards" / f"{arxiv}.md"
    file.parent.mkdir(exist_ok=True)
    head = f'title: "{name}"\narxiv: "{arxiv}"\ntopic: {topic}\n'
    head += f"added: {added}\n" if added else ""
    file.write_text(f"---\n{head}---\n\n# {name}\n\n{text}\n", encoding="utf-8")
    return file


def assert_round_trip(workspace, draft, folder):
    """Nothing but the new items changes, and no count or novelty is faulted."""

    def state():
        asked = {"topic": draft.topic, "as_of": draft.date}
        tasks = {t.id: (t.state, t.first_flagged) for t in workspace.plan(**asked)}
        return tasks, {(c.id, c.state) for c in workspace.contradictions(**asked)}

    file = save(draft, folder)
    findings = Cli(workspace.path).json("audit", file)
    assert [f for f in findings if f["rule"] in ("count-mismatch", "not-new")] == []
    tasks, contradictions = state()
    workspace.ingest(file)
    facts = [fact for fact in workspace.facts() if fact.document.endswith(file.name)]
    assert {(f.subject, f.predicate, f.object) for f in facts} == set(draft.statements)
    assert draft.misread == ()
    assert state() == (tasks | dict.fromkeys(draft.new, ("waiting", draft.date)), contradictions)
    assert workspace.runs(topic=draft.topic, as_of=draft.date)[-1].increments == len(draft.new)


@pytest.fixture
def examples(workspace):
    workspace.ingest(EXAMPLES)
    return workspace


@LANGUAGES
def test_a_withheld_day_is_found_again(tmp_path, language):
    workspace = rag_before(5, tmp_path)
    draft = workspace.draft("rag", as_of=november(5), language=language)
    assert draft.new == ("2611.01932", "2611.01358")
    assert ("2611.01932", "proposed-for", "§2.2") in draft.statements
    assert "引用过期文档的答案从 23% 降到 9%" in draft.text
    assert "118▲" in draft.text
    assert "BabelHop" not in draft.text  # queued four days later
    Cli(workspace.path)("audit", save(draft, tmp_path), "--strict")
    assert_round_trip(workspace, draft, tmp_path)


@LANGUAGES
def test_a_note_gives_its_entries_and_their_words(tmp_path, language):
    workspace = rag_before(3, tmp_path)
    draft = workspace.draft("rag", as_of=november(3), language=language)
    names = {workspace.show(item).name for item in draft.new}
    assert {"Larkvec v0.9", "GraphWeft", "GroundGauge"} <= names
    assert not any("Release notes" in name or name == "Larkvec v0.8" for name in names)
    assert "墓碑回收也改成了后台任务" in draft.text
    assert_round_trip(workspace, draft, tmp_path)


@LANGUAGES
@pytest.mark.parametrize(
    ("docs", "topic", "day"),
    [
        (RAG, "rag", november(10)),
        (CORPORA / "storage-team" / "docs", "storage", dt.date(2026, 10, 21)),
        (EXAMPLES, "inference", dt.date(2026, 10, 10)),
        pytest.param(
            SHARED / "inference" / "docs", "inference", dt.date(2026, 10, 10), marks=needs_shared
        ),
    ],
    ids=["rag-team", "storage-team", "examples", "real"],
)
def test_a_quiet_day_says_so_and_loses_nothing(workspace, tmp_path, docs, topic, day, language):
    workspace.ingest(docs)
    draft = workspace.draft(topic, as_of=day, language=language)
    assert draft.new == ()
    assert {"zh": "今天很安静", "en": "A quiet day"}[language] in draft.text
    carried = {subject for subject, predicate, _ in draft.statements if predicate == "status"}
    assert carried == {task.id for task in workspace.plan(topic=topic, as_of=day)}
    assert_round_trip(workspace, draft, tmp_path)


@LANGUAGES
def test_quoted_words_claim_nothing(examples, tmp_path, language):
    words = "Albireo is already anchored in §1.1. This paper contradicts Medusa. ``` <!-- x"
    examples.ingest(card(tmp_path, "DraftHorse: Cheap Drafts", "2610.09001", words))
    draft = examples.draft("inference", as_of=dt.date(2026, 10, 10), language=language)
    assert draft.new == ("2610.09001",)
    assert "Albireo is already anchored in §1.1. This paper contradicts Medusa." in draft.text
    assert_round_trip(examples, draft, tmp_path)


def test_only_a_fresh_unknown_paper_of_the_topic_is_new(examples, tmp_path):
    card(tmp_path, "DraftHorse", "2610.09001", "Speculative decoding with cheap drafts.")
    card(tmp_path, "LateComer", "2610.09002", "Filed on the last run's day.", added="2026-10-09")
    card(tmp_path, "OldTimer", "2610.09003", "Filed before the last run.", added="2026-10-01")
    card(tmp_path, "OtherField", "2610.09004", "Not for us.", topic="vision")
    card(tmp_path, "NoDate", "2610.09005", "Filed at some time.", added=None)
    card(tmp_path, "Albireo", "2606.01927", "Known for weeks.")
    examples.ingest(tmp_path / "paper_cards")
    draft = examples.draft("inference", as_of=dt.date(2026, 10, 10))
    assert set(draft.new) == {"2610.09001", "2610.09002"}
    assert ("2610.09001", "proposed-for", "§3.1") in draft.statements
    assert "- NoDate (arXiv:2610.09005) · " in draft.text
    assert "Already known, met again: Albireo" in draft.text
    assert "OldTimer" not in draft.text
    assert "OtherField" not in draft.text
    assert draft.blanks == draft.text.count("[TODO: ")


def test_a_list_with_unnumbered_sections_gets_its_first_brief(workspace, tmp_path):
    living = tmp_path / "knowledge" / "storage.md"
    living.parent.mkdir()
    living.write_text(
        "# storage: living survey\n\nUpdated: 2026-10-01\n\n"
        "## Erasure coding\n\n- ParityFox (arXiv:2609.00001): repairs erasure codes cheaply.\n\n"
        "## Caching\n\n- HotShelf (arXiv:2609.00002): keeps hot blocks on flash.\n"
    )
    workspace.ingest(living, card(tmp_path, "ZigCode", "2610.09001", "Erasure codes.", "storage"))
    draft = workspace.draft("storage", as_of=dt.date(2026, 10, 10))
    assert ("2610.09001", "proposed-for", "Erasure coding") in draft.statements
    assert_round_trip(workspace, draft, tmp_path)


@LANGUAGES
def test_a_draft_after_a_draft_does_not_grow(examples, tmp_path, language):
    lengths = []
    for day in (10, 11, 12):
        draft = examples.draft("inference", as_of=dt.date(2026, 10, day), language=language)
        assert "Our replay reached 1.9×" in draft.text
        lengths.append(len(draft.text.splitlines()))
        examples.ingest(save(draft, tmp_path))
    assert lengths == [lengths[0] + rows for rows in range(3)]  # one more run in the table
    assert [len(row.sightings) for row in examples.contradictions()] == [5, 5, 4]


def test_the_language_is_that_of_the_last_brief(rag, example):
    assert "研究简报" in rag.draft("rag").text
    assert "research brief" in example.draft("inference").text


def test_a_file_is_never_overwritten(example_cli, tmp_path):
    file = tmp_path / "brief.md"
    call = ("draft", "--topic", "inference", "--as-of", "2026-10-10")
    example_cli(*call, "-o", file)
    assert file.read_text(encoding="utf-8") == example_cli(*call).stdout
    file.write_text("my edits")
    assert "exists" in example_cli.error(*call, "-o", file)
    assert file.read_text() == "my edits"


def test_an_unknown_topic_is_an_error(example_cli):
    assert "Try one of: inference" in example_cli.error("draft", "--topic", "inferense")


def test_the_folder_of_a_draft_is_made(rag_cli, tmp_path):
    rag_cli("draft", "--topic", "rag", "-o", tmp_path / "inbox/tonight.md")
    assert (tmp_path / "inbox/tonight.md").read_text("utf-8").startswith("# rag")


def test_a_window_never_ends_where_it_starts(rag):
    last = rag.topics(topic="rag")[0].last_run
    assert "Window" not in rag.draft("rag", as_of=last, language="en").text
    assert "Window" in rag.draft("rag", as_of=last + dt.timedelta(1), language="en").text
