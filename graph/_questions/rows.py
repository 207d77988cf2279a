"""The rows of answers. An item is given by its `id`."""

import datetime as dt
from dataclasses import dataclass

from briefgraph.ontology._states import ContradictionState, State
from briefgraph.ontology._terms import ItemKind, Predicate


@dataclass(frozen=True)
class Evidence:
    """`quote` stands letter for letter on the 1-based `line` of `document`."""

    document: str
    line: int
    quote: str


@dataclass(frozen=True)
class Claim(Evidence):
    """Evidence with its day, and what it says: a status, or `anchored-in` and a section."""

    date: dt.date | None
    says: str


@dataclass(frozen=True)
class Item:
    """A paper, system, release or report, across its spellings."""

    id: str
    name: str
    kind: ItemKind
    arxiv: str | None
    aliases: tuple[str, ...]
    title: str | None
    doi: str | None
    url: str | None
    release_of: str | None


@dataclass(frozen=True)
class Duplicate:
    """Two items that may be one thing."""

    id: str
    name: str
    other: str
    other_name: str
    reason: str


@dataclass(frozen=True)
class Topic:
    """`living_document` is the day of the newest snapshot, or None where none was ingested."""

    name: str
    runs: int
    last_run: dt.date | None
    living_document: dt.date | None


@dataclass(frozen=True)
class Unanchored:
    """A NET-new item that is `waiting` or `disputed`.

    `days_silent` runs from `last_mentioned` to the day asked about, or else to the topic's newest
    document. `overruled_by` is the living document that lacks an item which was called anchored.
    `unread` holds lines that name the item and could not be read. `proposed_for` has sections as
    the brief wrote them, and `sections` the numbers that they have today.
    """

    id: str
    name: str
    topic: str
    state: State
    runs_waited: int
    first_flagged: dt.date
    last_mentioned: dt.date
    days_silent: int
    proposed_for: tuple[str, ...]
    sections: tuple[str, ...]
    evidence: tuple[Claim, ...]
    overruled_by: str | None
    unread: tuple[Evidence, ...]


@dataclass(frozen=True)
class Fact:
    """One statement. `object` is a status, a section as written, or an item.

    `date` is the document's, and `run` the same where the document is a brief or a digest.
    """

    subject: str
    predicate: Predicate
    object: str
    topic: str | None
    run: dt.date | None
    document: str
    line: int
    quote: str
    subject_name: str
    object_name: str | None
    date: dt.date | None
    rule: str
    since: dt.date | None
    priority: str | None


@dataclass(frozen=True)
class Sighting(Evidence):
    """One entry under a brief's heading for contradictions and claims to verify."""

    date: dt.date
    title: str
    state: ContradictionState
    description: str | None
    risk: str | None
    advice: str | None


@dataclass(frozen=True)
class Contradiction:
    """An entry and its recurrences, with the newest `risk` and `advice`.

    `runs_open` counts the topic's runs from its first sighting until it was resolved.
    `reason` is the user's, where the user resolved it.
    """

    id: str
    title: str
    topic: str
    state: ContradictionState
    concerns: tuple[str, ...]
    names: tuple[str, ...]
    first_seen: dt.date
    last_seen: dt.date
    resolved_on: dt.date | None
    runs_open: int
    risk: str | None
    advice: str | None
    reason: str | None
    sightings: tuple[Sighting, ...]


@dataclass(frozen=True)
class Unread(Evidence):
    """A line that seems to state a status, a section or a relation, and gave no statement."""

    topic: str | None
    date: dt.date | None
    items: tuple[str, ...]


@dataclass(frozen=True)
class Period:
    """An item's status up to but not including `end`, and where it stood or was proposed."""

    topic: str
    state: State
    start: dt.date
    end: dt.date | None
    first_flagged: dt.date | None
    sections: tuple[str, ...]


@dataclass(frozen=True)
class Mention(Evidence):
    """A place that names an item.

    `kind` is `statement`, `increment`, `mention`, `sighting`, `figure`, `unread`, `observation`
    or one of its kinds: `votes`, `card`, `no-card`, `queued`. `value` is an increment's
    credibility, a figure, the votes, the card's number or the queue's list.
    """

    topic: str | None
    date: dt.date | None
    kind: str
    value: str | None


@dataclass(frozen=True)
class Figure(Evidence):
    """A measured number, with the entries that doubt this very number."""

    date: dt.date | None
    value: str
    caveats: tuple[Sighting, ...]


@dataclass(frozen=True)
class History(Item):
    """All that is known of an item, oldest first. `cards` also holds reports of a missing card."""

    periods: tuple[Period, ...]
    facts: tuple[Fact, ...]
    mentions: tuple[Mention, ...]
    votes: tuple[Mention, ...]
    cards: tuple[Mention, ...]
    figures: tuple[Figure, ...]
    contradictions: tuple[Contradiction, ...]


@dataclass(frozen=True)
class Seen:
    """Whether a spelling is new. `evidence` holds the first place in each topic that names it.

    `status` reads like `rag: waiting`. `similar` holds known names that a new one resembles.
    A name that documents only mention in passing is not new, and has no `id`.
    """

    query: str
    new: bool
    id: str | None = None
    name: str | None = None
    first_seen: dt.date | None = None
    last_seen: dt.date | None = None
    topics: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    evidence: tuple[Mention, ...] = ()
    similar: tuple[str, ...] = ()
