"""What documents and decisions say about names, as the evidence that identity weighs."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from briefgraph.graph._identity import NameTable, Naming, decided_key, resolve, ties_of
from briefgraph.ontology._decisions import Assertion, Decision, Merge, Split
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id
from briefgraph.ontology._records import Outline
from briefgraph.ontology._terms import RELATIONS


def count_namings(outline: Outline) -> dict[str, int]:
    """One document's declarations, as the JSON text under which equal ones are aggregated."""
    return Counter(
        json.dumps([d.names, d.title, d.arxiv, d.doi, d.url, d.kind, d.role], ensure_ascii=False)
        for d in outline.declarations
    )


def naming_date(date: dt.date | None) -> str:
    """An undated document is nobody's first sighting."""
    return str(date or dt.date.max)


def parse_naming(text: str, first_seen: str, count: int) -> Naming:
    names, title, arxiv, doi, url, kind, role = json.loads(text)
    return Naming(tuple(names), title, arxiv, doi, url, kind, role, first_seen, count)


def name_table(namings: Iterable[Naming], decisions: Sequence[Decision]) -> NameTable:
    return resolve(
        [*namings, *_asserted_namings(decisions)],
        merges=[(d.item, d.other) for d in decisions if isinstance(d, Merge)],
        splits=[(d.item, d.other) for d in decisions if isinstance(d, Split)],
    )


def decided_words(decisions: Sequence[Decision]) -> set[str]:
    """The words through which decisions reach into the name table."""
    pairs = ((d.item, d.other) for d in decisions if isinstance(d, Merge | Split))
    asserted = (words for naming in _asserted_namings(decisions) for words in ties_of(naming))
    return {decided_key(spelling) for pair in pairs for spelling in pair}.union(*asserted)


def asserted_spellings(assertion: Assertion) -> list[str]:
    return [assertion.subject, *([assertion.object] if assertion.predicate in RELATIONS else [])]


def _asserted_namings(decisions: Sequence[Decision]) -> Iterator[Naming]:
    """An assertion may name an item that no rule found. It has no say in a known item's name."""
    spellings = {s for d in decisions if isinstance(d, Assertion) for s in asserted_spellings(d)}
    for spelling in sorted(spellings):
        found = ARXIV_ID.fullmatch(spelling)
        names, arxiv = ((), arxiv_id(found)) if found else ((spelling,), None)
        yield Naming(names, None, arxiv, None, None, None, "named", naming_date(None), 0)
