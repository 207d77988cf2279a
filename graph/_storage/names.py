"""Step two: the name table, from all declarations and the user's decisions."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from briefgraph.graph._identity import NameTable, Naming, resolve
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


def asserted_spellings(assertion: Assertion) -> list[str]:
    return [assertion.subject, *([assertion.object] if assertion.predicate in RELATIONS else [])]


def _asserted_namings(decisions: Sequence[Decision]) -> Iterator[Naming]:
    """An assertion may name an item that no rule found. It has no say in a known item's name."""
    spellings = {s for d in decisions if isinstance(d, Assertion) for s in asserted_spellings(d)}
    for spelling in sorted(spellings):
        found = ARXIV_ID.fullmatch(spelling)
        names, arxiv = ((), arxiv_id(found)) if found else ((spelling,), None)
        yield Naming(names, None, arxiv, None, None, None, "named", naming_date(None), 0)


def key_memo(table: NameTable) -> str:
    """All that a reading can see of the table, one key a line."""
    return "\n".join(f"{key} {id_} {key in table.capitalised:d}" for key, id_ in table.keys.items())


def changed_keys(old_memo: str | None, new_memo: str) -> set[str]:
    lines = set((old_memo or "").splitlines()) ^ set(new_memo.splitlines())
    return {line.partition(" ")[0] for line in lines}
