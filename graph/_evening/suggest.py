"""Sections for a new item, from what each section holds and from the item's edges."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.sections import Section
from briefgraph.graph._evening.suggest_ranking import Example, Text, rank
from briefgraph.graph._evening.suggesting import Suggestion
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Item
from briefgraph.ontology._terms import RELATIONS

# A brief's word that two items belong together counts as much as a good match of their text.
_EDGE_WEIGHT = 0.3
_NEIGHBOURS = 3


def suggest(corpus: Corpus, title: str, limit: int) -> list[Suggestion]:
    item = corpus.find(title)
    points = _points(corpus)
    query = Text(f"{item.name} {item.title or ''}", points[item.id]) if item else Text(title)
    scores: dict[Section, float] = defaultdict(float)
    neighbours: dict[Section, dict[str, str]] = defaultdict(dict)
    for section, weight, name, relation in _by_edges(corpus, item) if item else ():
        scores[section] += weight
        neighbours[section][name] = f"{name} ({relation})"
    for section, score, names in rank(query, examples(corpus)):
        scores[section] += score
        for name in names:
            if not item or name != item.name:
                neighbours[section].setdefault(name, name)
    return [
        Suggestion(
            section=section.number,
            title=section.title,
            score=round(max(scores[section], 0.0), 3),
            topic=section.topic,
            neighbours=tuple(neighbours[section].values())[:_NEIGHBOURS],
        )
        for section in sorted(scores, key=lambda section: -scores[section])[:limit]
    ]


def examples(corpus: Corpus) -> list[Example[Section]]:
    """Each section's heading, the entries under it, and the items that briefs place in it."""
    points = _points(corpus)
    found: list[Example[Section]] = []
    for topic in corpus.topics.values():
        held = _items_by_section(topic, corpus.items)
        for section in _open_sections(topic, held):
            found.append(Example(section, Text(section.title or ""), is_heading=True))
            found += _entries(section, held.get(section, []), points)
    return found


def _open_sections(topic: Topic, held: Mapping[Section, list[Item]]) -> Iterator[Section]:
    """Not a heading that only groups others, nor the introduction of a list of papers."""
    sections = [section for section in topic.sections if section.current]
    parents = {section.parent for section in sections}
    for section in sections:
        is_preface = held and section.text and not section.number
        if section in held or not (section in parents or is_preface):
            yield section


def _entries(
    section: Section, items: Sequence[Item], points: Mapping[str, str]
) -> Iterator[Example[Section]]:
    """One example for each item, with the line that names it, and one for each other line."""
    lines = {line: name_key(line) for line in section.text.splitlines()}
    used: set[str] = set()
    for item in items:
        keys = [name_key(spelling) for spelling in (item.title, item.name) if spelling]
        line = next((line for key in keys for line in lines if key in lines[line]), "")
        used.add(line)
        said = f"{line} {points[item.id]}"
        text = Text(item.title, said) if item.title else Text(f"{item.name} {said}")
        yield Example(section, text, item.name)
    yield from (Example(section, Text(line)) for line in lines if line not in used)


def _items_by_section(topic: Topic, items: Mapping[str, Item]) -> dict[Section, list[Item]]:
    held = defaultdict(list)
    for id_ in sorted(topic.periods):
        for section in _sections_of(topic, id_):
            held[section].append(items[id_])
    return dict(held)


def _sections_of(topic: Topic, item: str) -> list[Section]:
    """Where an item stands today, or else where it is proposed."""
    periods = topic.periods.get(item)
    sections = (*periods[-1].anchored_in, *periods[-1].proposed_for) if periods else ()
    return [each for each in sections if each.current and each is not topic.sections.root]


def _by_edges(corpus: Corpus, item: Item) -> Iterator[tuple[Section, float, str, str]]:
    """A related item lends its sections a weight, which a hub has to spread over many."""
    related = {
        other: statement.predicate
        for document in corpus.documents
        for statement in document.reading.statements
        if statement.predicate in RELATIONS and item.id in (statement.subject, statement.object)
        for other in {statement.subject, statement.object} - {item.id}
    }
    for other, relation in related.items():
        sections = [each for topic in corpus.topics.values() for each in _sections_of(topic, other)]
        for section in sections:
            yield section, _EDGE_WEIGHT / len(sections), corpus.items[other].name, relation


def _points(corpus: Corpus) -> dict[str, str]:
    """By item id, the key points of its newest increment. Empty for any other id."""
    points: dict[str, str] = defaultdict(str)
    for document in corpus.documents:
        for increment in document.reading.increments:
            points[increment.item] = " ".join(increment.points) or points[increment.item]
    return points
