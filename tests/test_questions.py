"""The questions, on the example and on the labelled corpora."""

import datetime as dt
from collections import defaultdict

import pytest

from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Item, Sighting, Unread
from support import CORPORA, SHARED, Projected, corpus_of, document, labels, march


def test_the_headline_answer(example):
    assert [(row.name, row.state) for row in example.unanchored()] == [
        ("Albireo", "waiting"),
        ("FlexLLM", "waiting"),
        ("Stream2LLM", "waiting"),
        ("SwiftCache", "disputed"),
    ]


@pytest.mark.parametrize(
    ("fixture", "folder"),
    [
        ("rag", CORPORA / "rag-team"),
        ("storage", CORPORA / "storage-team"),
        ("inference", SHARED / "inference"),
    ],
)
def test_every_labelled_answer(fixture, folder, request):
    workspace = request.getfixturevalue(fixture)
    spellings = {
        spelling: row["key"]
        for row in labels(folder, "items")
        for spelling in filter(None, [*row["names"].split("|"), row["arxiv"]])
    }
    ids = {spellings[row.query]: row.id for row in workspace.seen(spellings) if row.id}
    questions = defaultdict(list)
    for row in labels(folder, "unanchored"):
        questions[row["topic"], row["as_of"], row["runs"]].append(row)
    for (topic, as_of, runs), rows in questions.items():
        answer = workspace.unanchored(int(runs), topic=topic, as_of=dt.date.fromisoformat(as_of))
        needs = {(ids.get(r["item"]), r["state"]): r["need"] for r in rows}
        required = {row for row, need in needs.items() if need == "required"}
        assert required <= {(row.id, row.state) for row in answer} <= needs.keys()


def test_the_table_gives_age_both_quotes_and_the_living_document(example_cli):
    table = example_cli("unanchored").stdout
    assert "31 days ago" in table
    assert "§2.1 already has" in table
    assert "still not anchored" in table
    assert "living document of 2026-10-08" in table
    assert (
        "No living document was seen" in example_cli("unanchored", "--as-of", "2026-09-30").stdout
    )


def test_unread_lines_that_name_a_listed_item_travel_with_it():
    unread = (Unread(line=3, quote="A went in, sort of", items=("a",)),)
    graph = Projected(corpus_of(document(1, "a net-new", "b net-new"), document(2, unread=unread)))
    assert [[line.quote for line in row.unread] for row in graph.unanchored(2)] == [
        ["A went in, sort of"],
        [],
    ]
    assert [(line.document, line.items) for line in graph.unread()] == [("t-2.md", ("a",))]


def test_workspaces_that_share_a_server_double_no_row():
    doubt = (Sighting(line=3, last_line=3, quote="Is it?", title="Is it?", concerns=("a",)),)
    brief = document(1, "a net-new", "a proposed-for §1", "b complements a", sightings=doubt)
    ours = corpus_of(brief)
    renamed = [Item(id="a", name="Alpha", kind="system")]
    theirs = corpus_of(brief, document(1, "a staged", topic="u"), items=renamed)
    alone, shared = Projected(ours), Projected(ours, theirs)
    assert shared.unanchored(1) == alone.unanchored(1)
    assert shared.facts(topic="t") == alone.facts()
    assert shared.contradictions() == alone.contradictions()
    assert [(item.name, item.aliases) for item in shared.items()] == [("A", ("Alpha",)), ("B", ())]


@pytest.mark.parametrize(
    "spelling",
    ["tokenweave", "Token-Weave", "arXiv:2505.11329v2", "https://arxiv.org/pdf/2505.11329.pdf"],
)
def test_any_spelling_finds_an_item(example, spelling):
    assert example.show(spelling).name == "TokenWeave"


@pytest.mark.parametrize(
    "url", ["github.com/sgl-project/sglang/", "http://github.com/sgl-project/sglang#x"]
)
def test_any_form_of_a_url_finds_an_item(example, url):
    assert example.show(url).name == "SGLang"


def test_an_unknown_item_or_topic_gets_the_nearest_names(example_cli):
    assert "TokenWeave" in example_cli.error("show", "tokenwave")
    assert "briefgraph items" in example_cli.error("facts", "> } 全无此物")
    assert "inference" in example_cli.error("unanchored", "--topic", "inferense")


def test_a_history_runs_from_the_flag_to_the_anchor(example):
    history = example.show("TokenWeave")
    assert [period.state for period in history.periods] == ["waiting", "anchored"]
    assert history.periods[-1].sections == ("§1.1 Serving engines",)
    assert [found.state for found in history.contradictions] == ["resolved"]
    then = example.show("TokenWeave", as_of=dt.date(2026, 9, 2))
    assert [(period.state, period.end) for period in then.periods] == [("waiting", None)]


def test_a_history_has_votes_and_the_missing_card(example_cli):
    text = example_cli("show", "Random Attention").stdout
    assert "120 (2026-09-06) → 141 (2026-09-07) → 150 (2026-09-08)" in text
    assert "missing on 2026-09-08" in text


def test_a_figure_carries_the_caveats_raised_about_it(example):
    first = example.show("FlexLLM").figures[0]
    assert (first.value, len(first.caveats)) == ("3.1×", 2)
    assert not any(figure.caveats for figure in example.show("Albireo").figures)


def test_items_by_kind(example):
    assert {item.name for item in example.items(kind="system")} >= {"vLLM", "SGLang", "llm-d"}
    releases = {item.name: item.release_of for item in example.items(kind="release")}
    assert releases["llm-d v0.7"] == name_key("llm-d")


def test_likely_duplicates_are_suggested():
    items = [
        Item(id=name_key(n), name=n, kind="paper") for n in ("Gravel Pit", "Gravel Pits", "Oak")
    ]
    (pair,) = Projected(corpus_of(items=items)).duplicates()
    assert (pair.name, pair.other_name) == ("Gravel Pit", "Gravel Pits")


def test_a_recurring_doubt_is_one_contradiction(rag):
    (found,) = rag.show("MossRank").contradictions
    assert (len(found.sightings), found.resolved_on) == (4, dt.date(2026, 11, 9))
    assert found not in rag.contradictions()


def test_a_doubt_that_gains_a_witness_is_still_one(rag):
    (found,) = rag.show("Larkvec v0.9").contradictions
    assert len(found.sightings) == 2


def test_seen_tells_known_from_new(example):
    known, titled, misspelt, other_id = example.seen(
        ["2606.01927", "Albireo: a new title", "Albiero", "Albireo (arXiv:2606.01928)"]
    )
    assert (known.new, known.status) == (False, ("inference: waiting",))
    assert known.first_seen == titled.first_seen == dt.date(2026, 9, 2)
    assert (misspelt.new, misspelt.similar) == (True, ("Albireo",))
    assert other_id.new
    assert example.seen("Cascadia", as_of=dt.date(2026, 9, 8))[0].new


def test_a_new_name_that_overlaps_a_known_one_gets_a_hint(example):
    part, longer = example.seen(["Random Att", "FlexLLM for co-serving"])
    assert (part.similar[0], longer.similar) == ("Random Attention", ("FlexLLM",))
    known = Item(id="a", name="甲", kind="report", aliases=("Gravel Pit outage report",))
    assert Projected(corpus_of(items=[known])).seen("Gravel Pit")[0].similar == known.aliases


def test_seen_reads_a_whole_note(example_cli):
    note = "- **Gravel** (arXiv:2611.00001) 优于采用vLLM的方案。\n- See 2505.11329v2.\n"
    rows = example_cli.json("seen", input=note)
    assert {(row["name"] or row["query"], row["new"]) for row in rows} == {
        ("Gravel (arXiv:2611.00001)", True),
        ("vLLM", False),
        ("TokenWeave", False),
    }


def test_seen_finds_new_names_in_prose(example_cli):
    rows = example_cli.json("seen", input="Today we read FooKV and SwiftCache.")
    assert {row["query"]: row["new"] for row in rows} == {"FooKV": True, "SwiftCache": False}


def test_a_name_in_passing_is_not_new(workspace, tmp_path):
    text = "# caching · brief (2026-03-02)\n\nFoxCache is NET-new. It was measured on OwlTrace.\n"
    (tmp_path / "brief.md").write_text(text, "utf-8")
    workspace.ingest(tmp_path / "brief.md")
    passing, part = workspace.seen(["OwlTrace", "Owl"])
    assert (passing.new, passing.id, str(passing.first_seen)) == (False, None, "2026-03-02")
    assert [(place.topic, place.line) for place in passing.evidence] == [("caching", 3)]
    assert part.new
    assert workspace.seen("OwlTrace", as_of=march(1))[0].new


def test_seen_reads_a_bare_list(example_cli):
    rows = example_cli.json("seen", "-", input="Gravel Pit\nsglang\n")
    assert [(row["query"], row["new"]) for row in rows] == [("Gravel Pit", True), ("sglang", False)]
