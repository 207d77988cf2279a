"""What `show` gathers about one item."""

from briefgraph.ontology._records import Figure, Observation, Sighting
from support import Projected, corpus_of, document, march


def votes(line, day, count):
    return Observation(line=line, quote=count, item="a", kind="votes", date=march(day), value=count)


def figure(line, value):
    return Figure(line=line, quote=f"gains {value}", item="a", value=value)


def test_votes_run_by_their_own_days_and_each_counts_once():
    first = document(2, "a net-new", observations=(votes(3, 1, "10"), votes(3, 2, "10")))
    second = document(3, observations=(votes(4, 3, "12"), votes(5, 2, "10")))
    graph = Projected(corpus_of(first, second))
    assert [(vote.date.day, vote.value) for vote in graph.show("a").votes] == [
        (1, "10"),
        (2, "10"),
        (3, "12"),
    ]
    assert len(graph.show("a", as_of=march(2)).votes) == 2


def test_a_caveat_joins_only_the_figure_that_it_doubts():
    doubt = Sighting(line=9, last_line=9, quote="Is 3x real?", title="Is 3x real?", concerns=("a",))
    figures = (figure(3, "3×"), figure(4, "3%"), figure(5, "1.3×"))
    story = document(1, "a net-new", figures=figures), document(2, sightings=(doubt,))
    found = Projected(corpus_of(*story)).show("a").figures
    assert {f.value: len(f.caveats) for f in found} == {"3×": 1, "3%": 0, "1.3×": 0}


def test_a_card_of_no_topic_belongs_to_the_history_in_every_topic():
    card = Observation(line=1, quote="A", item="a", kind="card", value="12")
    filed = document(2, kind="card", topic=None, observations=(card,))
    (found,) = Projected(corpus_of(document(1, "a net-new"), filed)).show("a", topic="t").cards
    assert (found.kind, found.value, found.date) == ("card", "12", march(2))
