"""The rows of the evening's answers. Cheap to import."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from briefgraph.graph._questions.rows import Claim, Evidence, Sighting
from briefgraph.ontology._states import State
from briefgraph.ontology._terms import Priority

Language = Literal["zh", "en"]
ChangeKind = Literal[
    "new", "noted", "landed", "disputed", "vanished", "dropped", "dismissed", "raised", "resolved"
]


@dataclass(frozen=True)
class Task:
    """An item that is still to be anchored. Its `state` is `waiting`, `disputed` or `unflagged`.

    `section` is the proposed one as it is called today, and `alternatives` holds any others.
    `warnings` says where a proposal's number has changed its meaning. `neighbours` stand in the
    section already, the related ones first. The wait counts from `first_flagged`, or for an
    unflagged item from its first status. `caveats` holds the newest entry of each contradiction
    about it, resolved ones too. `paste` is a line for the living document.
    """

    id: str
    name: str
    arxiv: str | None
    topic: str
    state: State
    section: str | None
    alternatives: tuple[str, ...]
    warnings: tuple[str, ...]
    priority: Priority | None
    first_flagged: dt.date | None
    runs_waited: int
    days_waited: int
    last_mentioned: dt.date
    days_silent: int
    caveats: tuple[Sighting, ...]
    neighbours: tuple[str, ...]
    paste: str
    proposal: Evidence | None
    evidence: tuple[Claim, ...]


@dataclass(frozen=True)
class Change:
    """What happened to an item, or to a contradiction (`raised`, `resolved`), on one day.

    `noted` is an item that came with no NET-new flag. `vanished` was anchored, and the living
    document lacks it. `dropped` is unanchored, and the runs have ceased to name it.
    """

    change: ChangeKind
    id: str
    name: str
    topic: str
    date: dt.date
    detail: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class SectionName(Evidence):
    """A section's number and title, where a document first gave it these."""

    date: dt.date
    number: str | None
    title: str | None


@dataclass(frozen=True)
class Section:
    """A section, with the names of the items that it `holds` and of those `queued` for it.

    With no number and no title, it is the living document as a whole. It is not `current` once
    the living document drops it, or once its number means the section `replaced_by`.
    `split_into` are the sections that took its title when it moved: they may hold its older items.
    """

    topic: str
    number: str | None
    title: str | None
    current: bool
    replaced_by: str | None
    holds: tuple[str, ...]
    queued: tuple[str, ...]
    history: tuple[SectionName, ...]
    split_into: tuple[str, ...] = ()


@dataclass(frozen=True)
class Run:
    """One run in figures. `density`, `version` and `citations` are as its brief states them.

    `new` counts the items that this run was the first to flag, and `landed` those of them that
    are anchored by now. `sources` counts the files that it names as sources.
    """

    topic: str
    date: dt.date
    time: str | None
    days_since_last: int | None
    density: str | None
    increments: int
    new: int
    landed: int
    contradictions: int
    sources: int
    version: str | None
    citations: int | None
    citations_change: int | None
    documents: tuple[str, ...]


@dataclass(frozen=True)
class SourceYield:
    """What became of the increments that cite one source. A `*` stands for a file name's date."""

    topic: str
    source: str
    runs: int
    anchored: tuple[str, ...]
    unanchored: tuple[str, ...]


@dataclass(frozen=True)
class Hit(Evidence):
    """An item whose names hold the words, at its newest mention; or, with no `id`, a line."""

    id: str | None
    name: str | None
    topic: str | None
    date: dt.date | None


@dataclass(frozen=True)
class Step(Evidence):
    """One link of a path. Its ends are the names of items, or of a section."""

    start: str
    relation: str
    end: str
    through_hub: bool  # `end` is tied to so much that passing through it says little


@dataclass(frozen=True)
class Neighbour:
    """An item near another. `score` is 1 for a stated relation, and less for a longer way."""

    id: str
    name: str
    score: float
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Draft:
    """A brief in Markdown, with the ids of its `new` items and the number of its `blanks`.

    `statements` holds the (subject, predicate, object) that it was made from. `misread` says
    where ingesting it would give others, as when an item's name holds a cue.
    """

    topic: str
    date: dt.date
    text: str
    new: tuple[str, ...]
    blanks: int
    statements: tuple[tuple[str, str, str], ...]
    misread: tuple[str, ...] = ()
