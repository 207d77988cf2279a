"""plan, changes, sections, runs and search."""

import datetime as dt

import pytest

from briefgraph.graph._evening.changes import changes
from briefgraph.graph._evening.plan import plan
from briefgraph.ontology._decisions import Dismissal
from support import CORPORA, EXAMPLES, corpus_of, document, march

RAG = CORPORA / "rag-team" / "docs"


def november(day):
    return dt.date(2026, 11, day)


def by_name(rows):
    return {row.name: row for row in rows}


def happened(rows):
    return {(row.change, row.name) for row in rows}


def test_the_speed_up_of_mossrank_is_one_contradiction_until_it_is_resolved(rag):
    def about_it(as_of):
        rows = rag.contradictions(include_resolved=True, topic="rag", as_of=as_of)
        return [row for row in rows if "MossRank" in row.names]

    (entry,) = about_it(None)
    assert (entry.state, entry.resolved_on) == ("resolved", november(9))
    assert {seen.date for seen in entry.sightings} >= set(map(november, (2, 3, 5, 9)))
    assert [(row.id, row.state) for row in about_it(november(8))] == [(entry.id, "open")]
    assert [row.id for row in rag.changes(topic="rag") if row.change == "resolved"] == [entry.id]


@pytest.mark.parametrize("day", [2, 3, 5, 6, 8, 9, 20])
def test_the_plan_agrees_with_unanchored(rag, day):
    def gist(row):
        return row.topic, row.id, row.state, row.runs_waited, row.last_mentioned, row.days_silent

    tasks = [task for task in rag.plan(as_of=november(day)) if task.first_flagged]
    assert tasks
    assert sorted(map(gist, tasks)) == sorted(map(gist, rag.unanchored(0, as_of=november(day))))


def test_the_plan_has_three_piles_under_todays_numbers(example):
    tasks = example.plan()
    assert list(dict.fromkeys(t.state for t in tasks)) == ["waiting", "disputed", "unflagged"]
    task = by_name(tasks)["Random Attention"]
    assert (task.section, task.priority) == ("§2.1 KV cache", "optional")
    assert task.warnings == ("Proposed as §1.3, which has become §2.1 KV cache.",)
    assert task.neighbours[0] == "H2O (contradicts)"
    assert (task.runs_waited, task.days_waited) == (2, 31)
    assert by_name(example.plan(as_of=dt.date(2026, 9, 8)))[task.name].section == "§1.3 KV cache"


def test_a_number_is_not_pasted_without_its_caveat(example):
    task = by_name(example.plan())["FlexLLM"]
    assert task.paste.startswith("- **FlexLLM**: fine-tuning in the gaps of serving (⚠ The 3.1×")
    (caveat,) = task.caveats
    assert caveat.risk == "real traffic may leave no spare slots."  # from its first sighting
    assert caveat.advice.startswith("ask the authors")


def test_a_settled_caveat_is_shown_but_not_pasted(rag):
    task = by_name(rag.plan(topic="rag"))["MossRank"]
    assert [caveat.state for caveat in task.caveats] == ["resolved"]
    assert "⚠" not in task.paste


def test_the_plan_warns_of_a_number_that_means_something_else(inference):
    assert by_name(inference.plan())["vLLM V1"].warnings == ("§1.(1) now means Agentic Serving.",)


def test_the_plan_shows_both_sides_of_a_dispute(example_cli):
    disputed = example_cli("plan").stdout.partition("== Disputed")[2]
    assert "§2.1 already has PagedAttention, LMCache and SwiftCache" in disputed
    assert "still not anchored" in disputed


def test_a_dismissal_counts_from_its_day():
    corpus = corpus_of(document(1, "a net-new"), decisions=[Dismissal(item="a", date=march(4))])
    assert plan(corpus, None) == []
    assert [task.id for task in plan(corpus.as_of(march(3)), march(3))] == ["a"]
    assert happened(changes(corpus, march(1))) == {("dismissed", "A")}


def test_changes_since_the_run_before_the_last(rag):
    found = happened(rag.changes(topic="rag"))
    assert found >= {("new", "BabelHop"), ("landed", "Retrieve Anyway"), ("vanished", "GraphWeft")}
    assert found.isdisjoint({("new", "ChronoGate"), ("landed", "SeamChunk")})


def test_an_item_has_landed_only_if_it_was_known_to_be_out():
    corpus = corpus_of(
        document(1, "old anchored-in §1", kind="living"),
        document(2, "b net-new", "c net-new", "told anchored"),
        document(3, "c unanchored"),
        document(4, *(f"{item} anchored-in §1" for item in ("old", "added", "c")), kind="living"),
    )
    assert happened(changes(corpus, dt.date.min)) == {
        ("new", "B"),
        ("new", "C"),
        ("dropped", "B"),
        ("landed", "C"),
        ("landed", "ADDED"),
        ("vanished", "TOLD"),
    }
    assert changes(corpus, march(4)) == []


def test_a_section_is_found_by_an_old_number_or_by_its_title(example):
    (section,) = example.sections("1.3")
    assert example.sections("kv CACHE") == [section]
    assert [name.number for name in section.history] == ["§1.3", "§2.1"]
    assert section.holds == ("H2O", "LMCache", "PagedAttention")
    assert section.queued == ("Random Attention", "SwiftCache")


def test_runs_in_figures(example):
    assert [
        (r.days_since_last, r.density, r.increments, r.new, r.landed, r.sources, r.citations_change)
        for r in example.runs()
    ] == [
        (None, "high", 5, 5, 1, 3, None),
        (6, "medium", 2, 2, 0, 3, 1),
        (31, "low", 2, 2, 0, 3, 1),
    ]


def test_a_source_is_one_across_its_dated_files(example):
    best = example.source_yields()[0]
    assert (best.source, best.runs) == ("inbox/*-arxiv-sweep.md", 2)
    assert (best.anchored, len(best.unanchored)) == (("TokenWeave",), 4)


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("解码", [3]),
        ("vllm", [3]),
        ("ＬＬＭ 投机", [3]),
        ("rank", [4]),
        ("ssr", []),
        ("解码 rank", []),
        ("(c++", [4]),
    ],
)
def test_search_needs_no_spaces_and_splits_no_word(workspace, tmp_path, words, lines):
    note = tmp_path / "note.md"
    note.write_text("# 笔记\n\n采用vLLM投机解码\nMossRank (C++)\n", encoding="utf-8")
    workspace.ingest(note, kind="note")
    assert [hit.line for hit in workspace.search(words) if not hit.id] == lines


def test_search_gives_items_first_and_quotes_letter_for_letter(rag):
    hits = rag.search("Shedding Candidates")
    assert [hit.name for hit in hits if hit.id] == [hits[0].name] == ["MossRank"]
    for hit in [*hits, *rag.search("重排")]:
        assert hit.quote in (RAG / hit.document).read_text("utf-8").split("\n")[hit.line - 1]
    assert rag.search("BabelHop", as_of=november(8)) == []


def test_a_cut_listing_says_so(example_cli):
    assert "--limit" in example_cli("search", "anchor").stderr
    assert len(example_cli.json("search", "anchor")) > 20


LISTINGS = ["plan", "changes", "sections", "runs", "runs --sources", "search cache"]
LISTINGS += ["related Albireo", "path Albireo vLLM"]


@pytest.mark.parametrize("call", LISTINGS)
def test_every_listing_takes_the_common_options(example_cli, call):
    call = call.split()
    for format_ in ("table", "csv", "markdown"):
        assert example_cli(*call, "--topic", "inference", "--format", format_).stdout.strip()
    assert example_cli.json(*call)
    assert example_cli.json(*call, "--as-of", "2026-01-01") == []
    assert "No topic is called" in example_cli.error(*call, "--topic", "nothing")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("sections", "9.9"), "No section is called"),
        (("search", " "), "nothing to search for"),
        (("related", "Albirio"), "The nearest are: Albireo"),
        (("path", "Albireo", "2606.01927"), "are one item"),
        (("changes", "--since", "2026-10-01", "--as-of", "2026-09-01"), "Swap the two dates"),
    ],
)
def test_bad_input_gets_one_line(example_cli, call, cause):
    assert cause in example_cli.error(*call)


def test_a_living_document_alone_has_candidates_but_no_runs(cli):
    cli("ingest", EXAMPLES / "inference" / "knowledge")
    assert "TurboQuant" in cli("plan").stdout
    assert "There is no run" in cli("runs").stdout


def test_a_section_that_was_split_says_where_else_its_items_may_be(inference):
    (section,) = inference.sections("3.3")
    assert section.split_into == ("§3.2 KV Cache",)


def test_a_claim_that_the_living_document_overrules_is_noted_as_that():
    corpus = corpus_of(document(1, "a anchored"), document(1, "b anchored", kind="living"))
    (change,) = changes(corpus, None)
    assert change.change == "noted" and change.detail.startswith("called anchored, but")


def test_two_spellings_of_one_number_are_no_move(inference):
    assert not [w for task in inference.plan() for w in task.warnings if "§1.(9)" in w]
