"""Measured numbers, each with its item and the words around it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from briefgraph.loaders._brief.owners import Owners, with_owners
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._tallies import units
from briefgraph.loaders._text import tidy
from briefgraph.ontology._records import Figure

# The 8× of "8×H100" and "16 × 16" multiplies; that of "8× faster" measures.
_MULTIPLIES = re.compile(r"(?<=[×x])(?:[A-Z\d]| ?\d| [A-Z]{1,3}\d)")
# What may stand between a name and its own figure: "Foo (only 45%", "Foo: 3×".
_NEAR = 24
_NEW_CLAUSE = re.compile(r"[,;、]| [+·/] ")
_SILENT_FIELDS = {"source", "link", "credits", "baseline"}


def figures(passages: Sequence[Passage]) -> list[Figure]:
    """Each of an increment's points; and from elsewhere, the values that those do not give."""
    found = [
        (owners.passage.context.field_name == "points", figure)
        for owners in with_owners(passages)
        if owners.passage.context.field_name not in _SILENT_FIELDS
        for figure in _figures(owners)
    ]
    kept = list(dict.fromkeys(figure for is_point, figure in found if is_point))
    given = set(map(_gist, kept))
    for _, figure in found:
        if _gist(figure) not in given:
            given.add(_gist(figure))
            kept.append(figure)
    return sorted(kept, key=lambda figure: figure.line)


@cache
def _figure() -> re.Pattern[str]:
    """3.1×, ~3×, <5%, 2–8 ms, 9,400 QPS or 50k tok/s"""
    number = r"\d{1,9}(?:,\d{3})*(?:\.\d+)?"
    amount = rf"(?<![A-Za-z\d.§@_-])(?<!\d,){number}(?:[-–~]{number})?[kKM万]?\+?"
    return re.compile(rf"[~≈<>≤≥]?{amount} ?{units('figure')}")


def _figures(owners: Owners) -> Iterator[Figure]:
    text = owners.passage.block.text
    for found in _figure().finditer(text):
        is_decade = found[0].endswith("0s") and len(found[0]) == len("2020s")
        if owners.holder(found.start()) or is_decade or _MULTIPLIES.match(text, found.end()):
            continue
        if item := _owner(owners, found.start()):
            yield Figure(item=item, value=tidy(found[0]), **dict(owners.quoted(found.start())))


def _owner(owners: Owners, at: int) -> str | None:
    """None where it is in doubt: a figure under the wrong item is worse than none."""
    passage = owners.passage
    block, before = passage.block, owners.before(at)
    between = block.text[before.end : at] if before else ""
    near = before and len(between) <= _NEAR and not _NEW_CLAUSE.search(between)
    beside = before.value if before and near else None
    labelled = beside if between.lstrip().startswith(("(", ":")) else None
    if block.entry and block.zone == "increments":
        # In "3× faster than Foo" and "比 Foo 快 3×", the figure is still the entry's own.
        own = before is None or before.value == owners.subject
        return owners.subject if own or passage.context.field_name != "relation" else labelled
    if block.entry:
        return owners.subject or (beside if beside in owners.subjects else None)
    if passage.leads and block.zone != "sources":
        return owners.subject
    return labelled if len({item.value for item in owners.items}) == 1 else None


def _gist(figure: Figure) -> tuple[str, str]:
    return figure.item, figure.value.lstrip("~≈<>≤≥").replace(" ", "")
