"""What each section holds and awaits, and how its number and title moved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from briefgraph.graph._derive import sections as derived
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._evening.lookups import in_order, is_open, items_held, standing, successor
from briefgraph.graph._evening.rows import Section, SectionName
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._keys import name_key, section_number


def list_sections(corpus: Corpus, wanted: str | None) -> list[Section]:
    rows = [row for topic in corpus.topics.values() for row in _sections(topic, corpus)]
    if wanted is None:
        return rows
    if found := [row for row in rows if _was_called(row, wanted)]:
        return found
    raise BriefgraphError(f"No section is called {wanted!r}. `briefgraph sections` lists them all.")


def _sections(topic: Topic, corpus: Corpus) -> Iterator[Section]:
    def names(items: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted((corpus.items[item].name for item in items), key=str.casefold))

    held, queued = items_held(topic), defaultdict(list)
    for period in filter(is_open, standing(topic)):
        for section in period.proposed_for:
            queued[section].append(period.item)
    whole = [topic.sections.root] if topic.sections.root in held else []
    for section in [*in_order(topic.sections), *whole]:
        other = None if section.current else successor(topic, section.number, section)
        yield Section(
            topic=topic.name,
            number=section.number,
            title=section.title,
            current=section.current,
            replaced_by=other.label if other else None,
            holds=names(held.get(section, ())),
            queued=names(queued[section]),
            history=_history(section),
            split_into=tuple(s.label for s in topic.sections if s.split_from is section),
        )


def _history(section: derived.Section) -> tuple[SectionName, ...]:
    names: list[SectionName] = []
    for document, said in section.history:
        title = said.title or (names[-1].title if names else None)
        if not names or (said.number, title) != (names[-1].number, names[-1].title):
            place = document.path, said.line, said.quote
            names.append(SectionName(*place, document.date, said.number, title))
    return tuple(names)


def _was_called(section: Section, wanted: str) -> bool:
    """By a number, or by words of a title, today or earlier. `1.3` is not `1.(3)`."""
    words = name_key(wanted) if any(map(str.isalpha, wanted)) else None
    return any(
        (name.number and section_number(name.number) == section_number(wanted))
        or (words and words in name_key(f"{name.number or ''} {name.title or ''}"))
        for name in section.history
    )
