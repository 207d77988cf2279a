"""The owner's fifteen questions, each put to the real briefs with one command."""

import re
from collections import Counter

import pytest

from support import ROOT


@pytest.fixture
def ask(inference_cli):
    return inference_cli.json


@pytest.fixture
def called(inference):
    """The names under which the graph shows these items, whichever spelling is given."""
    return lambda *spellings: {inference.show(spelling).name for spelling in spellings}


def names(rows, **wanted):
    return {row["name"] for row in rows if wanted.items() <= row.items()}


def places(evidence):
    return {f"{place['document'][:3]}:{place['line']}" for place in evidence}


WAITING = ("Stream2LLM", "FlexLLM", "ReplaySSM", "Silent Hyperparameter", "Albireo")
PROMISED = ("vLLM V1", "HF Transformers Backend", "OpenAI/HF Incident 官方声明")
TONIGHT = ("2609.23130", "Cascadia", "SpecScale", "STEPQuant", "2610.12085")


def test_1_unanchored_after_three_runs(ask, called):
    rows = ask("unanchored")
    assert names(rows, state="waiting") == called(*WAITING)
    assert names(rows, state="disputed") == {"SwiftCache"}


def test_2_those_that_join_at_two_runs(ask, called):
    others = ("SGLang vs vLLM 多源实测", "2504.11320", "2605.01280", "On-Premises RAG Blueprint")
    assert names(ask("unanchored", "--runs", 2), runs_waited=2) == called(*PROMISED, *others)


def test_3_new_tonight_and_where_it_goes(ask, called):
    rows = [row for row in ask("changes") if row["change"] in ("new", "noted")]
    assert names(rows) == called(*TONIGHT)
    assert names(rows, change="new") >= called(*TONIGHT[:3])
    targets = {row["name"]: row["detail"] for row in rows}
    for item, section in zip(TONIGHT, ("§1.1", "§1.3", "§4.1", "§4.2", "§1.9"), strict=True):
        assert f"for {section} " in targets[called(item).pop()]


def test_4_the_promised_anchors_did_not_land(ask, called):
    rows = ask("sparql", "promises")
    assert names(rows) == names(rows, state_today="waiting") == called(*PROMISED)


def test_5_what_landed_and_on_what_evidence(ask):
    rows = ask("changes", "--since", "2026-09-02")
    landed = {row["name"]: places(row["evidence"]) for row in rows if row["change"] == "landed"}
    assert landed["TokenWeave"] == {"001:166"}
    assert landed["Shadow in the Cache"] == {"002:47"}
    assert landed.keys().isdisjoint({*WAITING, "SwiftCache"})


def test_6_a_brief_against_itself(ask):
    rows = ask("sparql", "disputed")
    assert {(row["name"], int(row["line"])) for row in rows} == {
        ("SwiftCache", 166),
        ("SwiftCache", 212),
    }


def test_7_what_fell_out_of_the_backlog(ask, called):
    rows = ask("changes", "--since", "2026-09-02")
    first = ("Silent Hyperparameter", "TokenFlow", "NeuroPrefetcher", "Oneiros", "BOute", "SHIP")
    assert names(rows, change="dropped", date="2026-09-08") >= called(*first)
    then = ("On-Premises RAG Blueprint", "FlexLLM", "SSR", *PROMISED)
    assert names(rows, change="dropped", date="2026-10-09") >= called(*then)
    assert names(rows, change="dropped").isdisjoint(called(*TONIGHT, "TokenWeave"))


def test_8_open_claims(ask):
    raised = Counter(row["first_seen"] for row in ask("contradictions"))
    assert raised == {"2026-09-02": 5, "2026-09-08": 3, "2026-10-09": 3}


def test_9_numbers_that_need_a_caveat(ask, called):
    doubted = ("TurboQuant", "2609.23130", "FlexLLM", "TokenWeave", "Cascadia")
    found = names(ask("sparql", "caveats"))
    assert found >= called(*doubted)
    assert any(name.startswith("SuperInfer") for name in found)


def test_10_what_a_section_holds_and_awaits(ask, called):
    (security,) = ask("sections", "§1.9")
    assert set(security["holds"]) >= called("JIL Attack", "Shadow in the Cache")
    assert any("CVE" in name for name in security["holds"])
    assert any("llama.cpp" in name for name in security["holds"])
    assert set(security["queued"]) == called(PROMISED[2], "2610.12085")
    (scheduling,) = ask("sections", "§1.(2)")
    assert scheduling["holds"] == []
    assert len(scheduling["queued"]) >= 8


def test_11_what_tonights_items_complete_or_oppose(ask, called):
    rows = ask("sparql", "relations")
    found = {(r["name"], r["relation"], r["other"]) for r in rows if r["date"] == "2026-10-09"}
    assert found >= {
        ("SpecScale", "contradicts", "Orthrus"),
        ("Cascadia", "complements", "EdgeAgent"),
        ("Cascadia", "differsFrom", "galahad-kv"),
        (*called("2609.23130"), "complements", *called("llm-d")),
        ("STEPQuant", "adjacentTo", "QATFactory"),
    }


def test_12_seen_before(ask):
    assert [row["new"] for row in ask("seen", *TONIGHT, "--as-of", "2026-10-08")] == [True] * 5
    recounted = ask("audit", "--rule", "not-new")
    lines = {f"001:{line}" for line in (191, 192, 193, 194, 195, 198)}
    assert {place for row in recounted for place in places(row["evidence"][:1])} == lines


def test_13_old_section_numbers(ask):
    rows = ask("sections")

    def today(number):
        former = (row for row in rows if number in [name["number"] for name in row["history"]])
        return {row["number"] for row in former}

    assert today("§1.(3)") <= {"§3.2", "§3.3"} and today("§1.(3)")
    assert today("§1.(5)") == {"§4.1"}
    assert today("§1.9") == {"§1.9"}
    assert [row["replaced_by"] for row in rows if row["replaced_by"]] == ["§1.(1) Agentic Serving"]


def test_14_lost_citations_and_wrong_counts(ask):
    findings = ask("audit")
    (fall,) = (row for row in findings if row["rule"] == "citations-dropped")
    assert "500" in fall["message"] and "471" in fall["message"]
    counts = (row["evidence"] for row in findings if row["rule"] == "count-mismatch")
    wrong = {place for evidence in counts for place in places(evidence)}
    assert wrong >= {"001:78", "001:80", "001:200", "002:76", "003:43", "003:151"}
    assert [row["citations"] for row in ask("runs")] == [390, 500, 471]


def test_15_one_items_history(ask):
    (history,) = ask("show", "FlexLLM")
    said = {(fact["run"], fact["predicate"], fact["object"]) for fact in history["facts"]}
    assert said >= {
        ("2026-09-02", "status", "net-new"),
        ("2026-09-02", "proposed-for", "§1.(2)"),
        ("2026-09-08", "status", "staged"),
    }
    assert max(run for run, _, _ in said) == "2026-09-08"
    assert places(history["contradictions"][0]["sightings"]) == {"003:143"}
    assert history["arxiv"] is None


def test_the_manual_answers_each_question_on_the_example(example_cli):
    manual = (ROOT / "docs" / "evening.md").read_text("utf-8")
    calls = re.findall(r"^\| \d+ \| .+ \| `briefgraph (.+)` \|$", manual, re.MULTILINE)
    assert len(calls) == 15
    for call in calls:
        assert example_cli.json(*call.split()), call
