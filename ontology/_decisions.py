"""The user's last word. An item is named by a spelling, which outlives a change of its id."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import Field

from briefgraph.ontology._records import Record
from briefgraph.ontology._terms import Predicate


class Dated(Record):
    id: int = 0  # the number that `decide undo` takes
    date: dt.date
    reason: str = ""


class Merge(Dated):
    """Two spellings name one thing."""

    action: Literal["merge"] = "merge"
    item: str
    other: str


class Split(Dated):
    """Two spellings name two things."""

    action: Literal["split"] = "split"
    item: str
    other: str


class Dismissal(Dated):
    """An item is not meant for the living document of `topic`, or of any topic."""

    action: Literal["dismiss"] = "dismiss"
    item: str
    topic: str | None = None


class FindingDismissal(Dated):
    """An audit finding needs no more attention."""

    action: Literal["dismiss-finding"] = "dismiss-finding"
    finding: str


class Resolution(Dated):
    """A contradiction is settled: the one with this id, or with a sighting of this quote."""

    action: Literal["resolve"] = "resolve"
    contradiction: str
    topic: str | None = None
    quote: str


class Assertion(Dated):
    """A statement that the rules missed. It holds while `quote` stands in `document`."""

    action: Literal["assert"] = "assert"
    subject: str
    predicate: Predicate
    object: str  # a status, a section, or another item's spelling
    document: str
    quote: str


Decision = Annotated[
    Merge | Split | Dismissal | FindingDismissal | Resolution | Assertion,
    Field(discriminator="action"),
]
