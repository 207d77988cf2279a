"""Likely duplicates. It loads the records, so only the question that needs it imports it."""

from collections.abc import Sequence

from briefgraph.graph._identity import likely_duplicates
from briefgraph.graph._questions.rows import Duplicate, Item
from briefgraph.ontology import _records


def list_duplicates(items: Sequence[Item]) -> list[Duplicate]:
    names = {item.id: item.name for item in items}
    pairs = likely_duplicates(_records.Item(**vars(item)) for item in items)
    return [Duplicate(one, names[one], other, names[other], why) for one, other, why in pairs]
