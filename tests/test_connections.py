"""path and related."""

from itertools import pairwise

from briefgraph.graph._evening.connections import Connections
from support import EXAMPLES, corpus_of, document

SPOKES = [f"s{number}" for number in range(12)]


def connections(*said):
    subjects = [f"{text.split()[-1]} net-new" for text in said]
    return Connections(corpus_of(document(1, *said, *subjects)))


def around_a_hub(*said):
    return connections(*(f"{spoke} adjacent-to hub" for spoke in SPOKES), *said)


def test_each_step_of_a_path_has_its_quote(example):
    steps = example.path_between("Albireo", "vLLM")
    assert [(step.start, step.relation, step.end) for step in steps] == [
        ("Albireo", "complements", "TokenWeave"),
        ("TokenWeave", "complements", "vLLM"),
    ]
    for step in steps:
        assert (
            step.quote in (EXAMPLES / step.document).read_text("utf-8").split("\n")[step.line - 1]
        )


def test_a_path_may_cross_a_section(example):
    steps = example.path_between("Medusa", "EAGLE-3")
    assert [step.relation for step in steps] == ["anchored-in", "holds"]
    assert all(one.end == next_.start for one, next_ in pairwise(steps))


def test_to_share_a_run_is_no_connection():
    graph = connections("a complements b", "c complements d")
    assert graph.path("a", "c") == []
    assert [row.id for row in graph.related("a")] == ["b"]


def test_a_chain_is_preferred_to_a_hub():
    graph = around_a_hub("s0 complements x", "x contradicts y", "y complements s1")
    assert [step.end for step in graph.path("s0", "s1")] == ["X", "Y", "S1"]


def test_a_way_through_a_hub_is_marked():
    assert [step.through_hub for step in around_a_hub().path("s0", "s1")] == [True, False]


def test_a_hub_lends_no_neighbours():
    graph = around_a_hub("s0 complements x", "x complements y")
    assert [(row.id, row.score) for row in graph.related("s0")] == [
        ("hub", 1),
        ("x", 1),
        ("y", 0.5),
    ]
    assert {row.id for row in graph.related("hub")} >= set(SPOKES)


def test_the_more_specific_relation_stands():
    (step,) = connections("a contradicts b", "b adjacent-to a").path("b", "a")
    assert (step.start, step.relation) == ("B", "contradicts")
