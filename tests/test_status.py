"""The rules of status, from statements to the answer of the SPARQL query."""

import random

import pytest

from briefgraph.ontology._decisions import Dismissal
from support import Projected, corpus_of, document, march, statement


def living(day, *said, **options):
    return document(day, *said, kind="living", **options)


def listed(*documents, runs=1, as_of=None, decisions=()):
    graph = Projected(corpus_of(*documents, decisions=decisions))
    rows = graph.unanchored(runs, as_of=as_of and march(as_of))
    return {row.id: row.state for row in rows}


FLAG = document(1, "a net-new")

CASES = {
    "silence changes nothing": ([document(2), document(3)], "waiting"),
    "staged is not anchored": ([document(2, "a staged")], "waiting"),
    "a proposal is not an anchor": ([document(2, "a proposed-for §1")], "waiting"),
    "a brief anchors": ([document(2, "a anchored")], None),
    "a section implies the status": ([document(2, "a anchored-in §1")], None),
    "a flag, a stage or a proposal undoes nothing": (
        [document(2, "a anchored"), document(3, "a net-new", "a staged", "a proposed-for §2")],
        None,
    ),
    "one run says both": ([document(2, "a anchored", "a unanchored")], "disputed"),
    "two files of one run say both": (
        [document(2, "a unanchored"), document(2, "a anchored", path="z.md")],
        "disputed",
    ),
    "a later run of the day decides": (
        [document(2, "a unanchored", time="09:00"), document(2, "a anchored", time="21:00")],
        None,
    ),
    "denied after it was anchored": (
        [document(2, "a anchored"), document(3, "a unanchored"), document(4, "a unanchored")],
        "disputed",
    ),
    "a later run settles a dispute": (
        [document(2, "a anchored", "a unanchored"), document(3, "a anchored")],
        None,
    ),
    "the living document holds it": ([living(2, "a anchored-in §1")], None),
    "its candidates anchor nothing": ([living(2, "a staged")], "waiting"),
    "it outranks a denial of its day": (
        [living(2, "a anchored"), document(2, "a unanchored", time="23:00")],
        None,
    ),
    "it overrules a claim of its day": ([living(2), document(2, "a anchored")], "waiting"),
    "it ends a dispute": ([document(2, "a anchored", "a unanchored"), living(3)], "waiting"),
    "an overruled claim starts no dispute": (
        [document(2, "a anchored"), living(3), document(4, "a unanchored")],
        "waiting",
    ),
    "a later brief disputes it": (
        [living(2, "a anchored"), document(3, "a unanchored")],
        "disputed",
    ),
    "a brief cannot anchor what its baseline lacks": (
        [living(2, version="v7"), document(3, "a anchored", version="V7")],
        "waiting",
    ),
    "a brief on a newer baseline can": (
        [living(2, version="v7"), document(3, "a anchored", version="v8")],
        None,
    ),
    "an item can vanish": ([living(2, "a anchored"), living(3, "b anchored")], "waiting"),
    "the higher version of a day is the newer": (
        [living(2, "a anchored", version="v10"), living(2, version="v9")],
        None,
    ),
    "a numbered copy is the same living document": (
        [living(2, "a anchored", path="t-v1.md"), living(3, path="t-v2.md")],
        "waiting",
    ),
    "one of two living documents is enough": (
        [living(2, "a anchored", path="papers.md"), living(3, path="systems.md")],
        None,
    ),
    "another topic's anchor does not count": ([document(2, "a anchored", topic="u")], "waiting"),
    "nor does hearsay": ([document(2, statement("a anchored", topic="u"))], "waiting"),
    "nor does a note": ([document(2, "a anchored", kind="note")], "waiting"),
}


@pytest.mark.parametrize(("later", "state"), CASES.values(), ids=CASES)
def test_the_state_of_a_flagged_item(later, state):
    assert listed(FLAG, *later).get("a") == state


def test_only_flagged_items_are_listed():
    assert listed(document(1, "a unanchored", "b staged", "c anchored", "c unanchored")) == {}


def test_a_flag_for_another_topic_is_a_fact_and_no_more():
    hearsay = document(1, statement("a net-new", topic="u"))
    graph = Projected(corpus_of(hearsay, document(2, topic="u")))
    assert graph.unanchored(1) == []
    assert [fact.subject for fact in graph.facts(topic="u")] == ["a"]


def test_runs_count_from_the_flagging_day():
    runs = [document(1), document(2, "a net-new"), document(3, "b net-new"), document(4)]
    assert listed(*runs, runs=3) == {"a": "waiting"}
    assert listed(*runs, runs=3, as_of=3) == {}
    assert listed(*runs, runs=4) == {}


def test_a_second_file_and_a_snapshot_add_no_run():
    assert listed(FLAG, document(1, path="copy.md"), living(2), runs=2) == {}


def test_a_backdated_flag_counts_from_its_day_once_it_is_written():
    runs = [document(1), document(2), document(3, statement("a net-new", since=march(1)))]
    assert listed(*runs, runs=3) == {"a": "waiting"}
    assert listed(*runs, runs=1, as_of=2) == {}


def test_a_digest_flags_at_the_first_listing():
    digests = [document(day, "a net-new", kind="digest") for day in (1, 2, 3)]
    (row,) = Projected(corpus_of(*digests)).unanchored()
    assert (row.first_flagged, row.runs_waited, row.last_mentioned) == (march(1), 3, march(3))


def test_as_of_uses_that_days_evidence():
    story = [FLAG, document(3, "a anchored"), document(5, "a unanchored")]
    states = [listed(*story, as_of=day).get("a") for day in range(1, 6)]
    assert states == ["waiting", "waiting", None, None, "disputed"]


def test_a_dismissal_holds_from_its_day_and_in_its_topic():
    story = [FLAG, document(1, "a net-new", topic="u"), document(5, "a net-new")]
    decisions = [Dismissal(date=march(3), item="A", topic="t")]
    graph = Projected(corpus_of(*story, decisions=decisions))
    assert [row.topic for row in graph.unanchored(1)] == ["u"]
    assert [row.topic for row in graph.unanchored(1, as_of=march(2))] == ["t", "u"]


def test_a_row_carries_its_evidence_and_its_age():
    story = [
        FLAG,
        document(2, "a anchored-in §1", "a unanchored", "a proposed-for §2"),
        document(9),
    ]
    (row,) = Projected(corpus_of(*story)).unanchored()
    assert [claim.says for claim in row.evidence] == ["net-new", "anchored-in §1", "unanchored"]
    assert (row.last_mentioned, row.days_silent, row.proposed_for) == (march(2), 7, ("§2",))


def test_an_overruled_item_names_the_document_that_lacks_it():
    (row,) = Projected(corpus_of(FLAG, document(2, "a anchored"), living(3))).unanchored(1)
    assert (row.overruled_by, row.last_mentioned) == ("living.md", march(2))


def test_edges_show_only_todays_status():
    graph = Projected(
        corpus_of(
            document(1, "a proposed-for §2", "b anchored-in §1", "c anchored-in §1", "d anchored"),
            document(2, "a anchored-in §1", "b unanchored", "b proposed-for §3"),
        )
    )
    with graph._session() as select:
        edges = select(
            "PREFIX bg: <urn:briefgraph:vocab#> SELECT * { ?item ?edge ?to ; bg:id ?id"
            " FILTER (?edge IN (bg:anchoredIn, bg:proposedFor)) }"
        )
    assert {(e["id"], e["edge"].split("#")[1], e["to"].split(":")[-1]) for e in edges} == {
        ("a", "anchoredIn", "1"),
        ("b", "proposedFor", "3"),
        ("c", "anchoredIn", "1"),
        ("d", "anchoredIn", "root"),
    }


@pytest.mark.parametrize("seed", range(20))
def test_as_of_equals_leaving_out_later_documents(seed):
    chance = random.Random(seed)
    claims = ["net-new", "net-new", "staged", "unanchored", "anchored", "proposed-for §1"]
    story = [
        document(
            day,
            *(f"{chance.choice('abc')} {chance.choice(claims)}" for _ in range(3)),
            kind=kind,
            version=f"v{chance.randrange(3)}",
        )
        for day in range(1, 8)
        for kind in ("brief", "living")
        if kind == "brief" or chance.random() < 0.3
    ]
    whole = Projected(corpus_of(*chance.sample(story, len(story))))
    for day in map(march, range(1, 8)):
        so_far = Projected(corpus_of(*(d for d in story if d.date <= day)))
        assert whole.unanchored(2, as_of=day) == so_far.unanchored(2)
