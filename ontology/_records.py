"""What loaders find in a document. A `line` is 1-based, and a `quote` stands on it verbatim."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, ConfigDict

from briefgraph.ontology._terms import DocumentKind, ItemKind, Predicate, Priority


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Quoted(Record):
    line: int
    quote: str


class Overrides(Record):
    """What the user says about a file, in place of detection."""

    kind: DocumentKind | None = None
    topic: str | None = None
    date: dt.date | None = None


class Baseline(Quoted):
    """The living document as a brief names it, or as it describes itself."""

    path: str | None = None
    version: str | None = None
    date: dt.date | None = None
    citations: int | None = None


class Header(Record):
    """Briefs, digests and living documents always have a topic and a date."""

    kind: DocumentKind
    title: str = ""
    topic: str | None = None
    date: dt.date | None = None
    time: str | None = None  # "22:20"
    author: str | None = None
    window: str | None = None
    density: str | None = None
    baseline: Baseline | None = None
    number: str | None = None  # a card's


class Declaration(Quoted):
    """Spellings that one place gives for one thing. It has a name or an identifier, or both."""

    names: tuple[str, ...] = ()  # the one to show comes first
    title: str | None = None
    arxiv: str | None = None
    doi: str | None = None
    url: str | None = None
    kind: ItemKind | None = None
    # defined: the thing's own heading, card or list entry. held: named as part of a living
    # document. named: any other use. guessed: perhaps no name, so at most another form of one.
    role: Literal["defined", "held", "named", "guessed"] = "named"


class Outline(Record):
    """What a document gives alone, before any name table exists."""

    header: Header
    declarations: tuple[Declaration, ...] = ()
    warnings: tuple[str, ...] = ()


class Item(Record):
    """One thing across its spellings."""

    id: str  # the arXiv ID, or else the key of its name
    name: str
    kind: ItemKind
    title: str | None = None
    arxiv: str | None = None
    doi: str | None = None
    url: str | None = None
    aliases: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()  # every key that resolves to it, `id` among them
    release_of: str | None = None  # an item's id


class Statement(Quoted):
    """One claim about the item `subject`.

    `object` is a status, another item's id, or a section as written: its number (`§1.(3)`), or
    its title where it has none. An `anchored-in` statement implies the status `anchored`.
    """

    subject: str
    predicate: Predicate
    object: str
    rule: str
    topic: str | None = None  # only where it is not the document's own
    since: dt.date | None = None  # the earlier run to which a NET-new flag is ascribed
    priority: Priority | None = None


class SectionReference(Quoted):
    """A section that a document names; in a living document, a heading."""

    number: str | None  # as written, like a statement's object
    title: str | None
    parent: str | None = None  # the number or title of the heading above it
    text: str = ""  # what a living document holds under it, without markup


class Mention(Quoted):
    """The first place where a document names an item."""

    item: str


class Increment(Quoted):
    """A brief's entry about one item."""

    item: str
    last_line: int
    sources: tuple[str, ...] = ()
    link: str | None = None
    credibility: str | None = None
    points: tuple[str, ...] = ()
    relation: str | None = None  # to the living document, in the brief's words


class Sighting(Quoted):
    """One entry under a brief's heading for contradictions and claims to verify."""

    title: str
    last_line: int
    concerns: tuple[str, ...] = ()  # ids of items
    description: str | None = None
    risk: str | None = None
    advice: str | None = None
    resolved: bool = False


class SourceReference(Quoted):
    """A file or page that a document checked or cites."""

    location: str  # a path as written, or a URL


class Observation(Quoted):
    """A dated fact of the pipeline about an item, from the file itself or a brief's report."""

    item: str
    kind: Literal["votes", "card", "no-card", "queued"]
    date: dt.date | None = None
    value: str | None = None  # the votes, the card's number, or the queue's list
    topics: tuple[str, ...] = ()  # primary first


class Figure(Quoted):
    """A measured number, such as `3.1×`, in the words around it."""

    item: str
    value: str


class Count(Quoted):
    """A stated count that the same brief does not bear out."""

    stated: int
    found: int
    against: tuple[Quoted, ...]


class Unread(Quoted):
    """A line that seems to state a status, a section or a relation, and gave no statement."""

    items: tuple[str, ...] = ()


class Reading(Record):
    """What a document says, given the name table."""

    statements: tuple[Statement, ...] = ()
    sections: tuple[SectionReference, ...] = ()
    mentions: tuple[Mention, ...] = ()
    # Items that the brief counts as new although their own line says that they are known.
    recounted: tuple[Mention, ...] = ()
    increments: tuple[Increment, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    sources: tuple[SourceReference, ...] = ()
    observations: tuple[Observation, ...] = ()
    figures: tuple[Figure, ...] = ()
    miscounts: tuple[Count, ...] = ()
    unread: tuple[Unread, ...] = ()
