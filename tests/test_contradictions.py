"""An entry that recurs is one contradiction, open until a brief or the user resolves it."""

import pytest

from briefgraph.ontology._decisions import Resolution
from briefgraph.ontology._records import Sighting
from support import Projected, corpus_of, document, march


def raising(day, *entries, **fields):
    """Each entry reads "a b: its title"."""
    sightings = []
    for line, entry in enumerate(entries, 20):
        items, _, title = entry.partition(": ")
        found = {"title": title, "quote": title, "concerns": tuple(items.split())}
        sightings.append(Sighting(line=line, last_line=line, **found, **fields))
    return document(day, sightings=tuple(sightings))


def contradictions(*documents, decisions=(), as_of=None):
    graph = Projected(corpus_of(*documents, decisions=decisions))
    return graph.contradictions(include_resolved=True, as_of=as_of and march(as_of))


@pytest.mark.parametrize(
    ("first", "second", "nodes"),
    [
        ("a: A's speed-up has two versions", "a: A is still unconfirmed", 1),
        ("a: A gains 4×", "a: We measured 2×, not 4×", 1),
        ("a b: A vs B", "b a: They still disagree", 1),
        ("a: A gains 4×", "a b: B cannot repeat the 4×", 1),
        ("a: 官方称9,400", "a b: B measures 6,300 against 9,400", 1),
        ("a: A takes 95 ms", "a: Memory grows by 2 GB", 2),
        (": The sweep misses Mondays", ": The sweep misses Mondays again", 1),
        ("a: A gains 4×", "a: Its accuracy falls by 9%", 2),
        ("a: A gains 4×", "b: B gains 4×", 2),
        ("a b: A vs B on cost", "a c: C refutes A", 2),
        ("a: A has a weak baseline", "a b: A vs B", 2),
        (": The sweep misses Mondays", ": Votes look inflated", 2),
    ],
)
def test_what_recurs(first, second, nodes):
    assert len(contradictions(raising(1, first), raising(2, second))) == nodes


def test_two_entries_of_one_brief_are_two_and_each_finds_its_own_past():
    found = contradictions(
        raising(1, "a: A's licence is unclear", "a: A's memory use is unclear"),
        raising(2, "a: A's memory use is still unclear", "a: A's licence is still unclear"),
    )
    assert [[seen.line for seen in row.sightings] for row in found] == [[20, 21], [21, 20]]


def test_a_brief_resolves_and_a_later_one_reopens():
    story = [
        raising(1, "a: A gains 4×", advice="wait"),
        document(2),
        raising(3, "a: A gains 4×", resolved=True),
        document(4),
        raising(5, "a: A gains 4×"),
    ]
    rows = [contradictions(*story, as_of=day)[0] for day in (2, 4, 5)]
    assert [(row.state, row.runs_open) for row in rows] == [
        ("open", 2),
        ("resolved", 3),
        ("open", 5),
    ]
    assert {(row.id, row.advice) for row in rows} == {(rows[0].id, "wait")}


def test_the_users_resolution_survives_an_earlier_and_a_later_brief():
    (row,) = contradictions(raising(2, "a: A gains 4×"))
    decisions = [Resolution(date=march(3), contradiction=row.id, quote="-", reason="we ran it")]
    story = [raising(day, "a: A gains 4×") for day in (1, 2, 4)]
    (after,) = contradictions(*story, decisions=decisions)
    assert (after.state, after.resolved_on, after.reason) == ("resolved", march(3), "we ran it")
    assert contradictions(*story, decisions=decisions, as_of=2)[0].state == "open"


def test_a_resolution_by_quote_closes_only_its_own_contradiction():
    decisions = [Resolution(date=march(3), contradiction="gone", quote="Is it real?")]
    found = contradictions(raising(1, "a: Is it real?", "b: Is it fast?"), decisions=decisions)
    assert [row.state for row in found] == ["resolved", "open"]


def test_a_flattened_list_of_doubts_ends_at_the_next_part(workspace, tmp_path):
    lines = [
        "caching 简报｜2026-03-09",
        "【矛盾与待核实】2 条",
        "命中率：PageWren 的 91% 只测了一条 trace。",
        "延迟：TileFox 的 3 ms 出自官方自测，尚无复现。",
        "【交接】",
        "- OwlMap 仍未锚入",
    ]
    (file := tmp_path / "brief.txt").write_text("\n".join(lines), "utf-8")
    workspace.ingest(file, kind="brief", topic="caching")
    assert sorted(row.names for row in workspace.contradictions()) == [("PageWren",), ("TileFox",)]
