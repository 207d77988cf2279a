"""A section keeps its identity while its number and title move."""

import pytest

from briefgraph.graph._derive.sections import titles_related
from briefgraph.ontology._records import SectionReference
from support import corpus_of, document, statement


def named(label, line=1, parent=None):
    number, _, title = label.partition(" ") if label.startswith("§") else (None, None, label)
    return SectionReference(
        line=line, quote=label, number=number, title=title or None, parent=parent
    )


def naming(day, *labels, said=(), **options):
    return document(day, *said, sections=tuple(map(named, labels)), **options)


def topic_of(*documents):
    return corpus_of(*documents).topics["t"]


def labels(*documents):
    return {section.label: section.current for section in topic_of(*documents).sections}


@pytest.mark.parametrize(
    ("one", "other", "related"),
    [
        ("检索引擎", "检索引擎内核", True),
        ("Engines", "Serving engine", True),
        ("KV cache", "kv-cache", True),
        ("Scheduling and routing", "Quantisation and pruning", False),
        ("安全", "全文检索", False),
        ("", "Engines", False),
    ],
)
def test_related_titles(one, other, related):
    assert titles_related(one, other) is titles_related(other, one) is related


def test_a_longer_title_is_the_same_section():
    assert labels(naming(1, "§1 检索引擎"), naming(2, "§1 检索引擎内核")) == {
        "§1 检索引擎内核": True
    }


def test_a_section_that_moves_takes_its_proposals_along():
    topic = topic_of(
        naming(1, "§1.3 Caching", said=["a proposed-for §1.3"]),
        naming(2, "§2.1 Caching", "§1.3 Routing"),
    )
    (section,) = topic.periods["a"][-1].proposed_for
    assert section.label == "§2.1 Caching"
    assert [reference.number for _, reference in section.history] == ["§1.3", "§2.1"]


def test_a_number_with_an_unrelated_title_is_another_section():
    found = labels(naming(1, "§1 Caching"), naming(2, "§1 Routing"))
    assert found == {"§1 Caching": False, "§1 Routing": True}


def test_a_bare_number_means_what_it_meant_that_day():
    topic = topic_of(
        naming(1, "§1 Caching"),
        document(2, "a proposed-for §1"),
        naming(3, "§1 Routing"),
        document(4, "b proposed-for 1"),
    )
    assert [topic.periods[item][-1].proposed_for[0].title for item in "ab"] == [
        "Caching",
        "Routing",
    ]


def test_a_bare_number_gets_its_title_later():
    assert labels(document(1, "a proposed-for §1"), naming(2, "§1 Caching")) == {"§1 Caching": True}


def test_two_numbers_of_one_document_are_two_sections():
    both = ("§1 Caching", "§2 Prefix caching")
    assert list(labels(naming(1, *both), naming(2, *reversed(both)))) == list(both)


def test_a_bracketed_number_is_another_number():
    assert len(labels(naming(1, "§1.(3) Caching"), naming(2, "§1.3 Routing"))) == 2


def test_the_living_document_has_the_last_word_on_titles():
    found = labels(naming(1, "§1 Caching", kind="living"), naming(2, "§1 Caching tricks"))
    assert list(found) == ["§1 Caching"]


def test_a_brief_does_not_move_a_section_on_a_loose_likeness():
    topic = topic_of(
        naming(1, "§1 Caching", kind="living", said=["a anchored-in §1"]),
        naming(2, "§7 Caching attacks", said=["b proposed-for §7"]),
    )
    assert topic.periods["a"][-1].anchored_in[0].label == "§1 Caching"
    assert topic.periods["b"][-1].proposed_for[0].label == "§7 Caching attacks"


def test_a_heading_that_the_living_document_drops_is_not_current():
    found = labels(naming(1, "Old", "Kept", kind="living"), naming(2, "Kept", kind="living"))
    assert found == {"Old": False, "Kept": True}


def test_one_title_under_two_parents_is_two_sections():
    headings = (named("A", 1), named("Surveys", 2, "A"), named("B", 4), named("Surveys", 5, "B"))
    said = (statement("a anchored-in Surveys", 3), statement("b anchored-in Surveys", 6))
    topic = topic_of(*(document(day, *said, kind="living", sections=headings) for day in (1, 2)))
    assert [topic.periods[item][-1].anchored_in[0].parent.title for item in "ab"] == ["A", "B"]
    assert len(list(topic.sections)) == 4


def test_an_old_number_still_finds_a_section_and_does_not_move_it_back():
    moved = (naming(1, "§1 Caching"), naming(2, "§2 Caching"), document(3, "a proposed-for §1"))
    assert topic_of(*moved).periods["a"][-1].proposed_for[0].label == "§2 Caching"


def test_sections_that_swap_numbers_are_both_current():
    found = labels(naming(1, "§1 Caching", "§2 Routing"), naming(2, "§1 Routing", "§2 Caching"))
    assert found == {"§2 Caching": True, "§1 Routing": True}


def test_both_halves_of_a_split_section_remember_its_number():
    topic = topic_of(naming(1, "§1 Caching"), naming(2, "§3.2 Caching", "§3.3 Caching"))
    assert [section.former_labels for section in topic.sections] == [["§1 Caching"]] * 2


@pytest.mark.parametrize(("title", "count"), [("Safety", 1), ("Routing", 2)])
def test_a_number_in_brackets_is_the_same_section_only_under_the_same_title(title, count):
    assert len(labels(naming(1, "§1.(9) Safety", f"§1.9 {title}"))) == count


def test_of_two_titles_in_one_brief_that_of_the_proposal_counts():
    sections = (named("§1.3 The edge", line=1), named("§1.3 Routing", line=7))
    proposal = statement("a proposed-for §1.3").model_copy(update={"line": 7})
    assert labels(document(1, proposal, sections=sections)) == {"§1.3 Routing": True}
