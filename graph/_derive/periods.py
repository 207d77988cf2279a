"""An item's status in a topic: as a period, and part of the way through the fold."""

import datetime as dt
from bisect import bisect_left
from dataclasses import dataclass, field, replace

from briefgraph.graph._derive.document import Cited, Document
from briefgraph.graph._derive.sections import Section
from briefgraph.ontology._records import Statement
from briefgraph.ontology._states import State

Claim = Cited[Statement]


@dataclass(frozen=True)
class Period:
    """An item's status in a topic, from `start` up to but not including `end`."""

    item: str
    state: State
    start: dt.date
    end: dt.date | None = None
    first_flagged: dt.date | None = None
    runs_before: int = 0  # the topic's runs that are dated before `first_flagged`
    anchored_in: tuple[Section, ...] = ()  # only while anchored, and then never empty
    proposed_for: tuple[Section, ...] = ()  # what the newest proposing run said; none once anchored
    proposals: tuple[Claim, ...] = ()
    evidence: tuple[Claim, ...] = ()  # the first flag, and the claims that decided the state
    overruled_by: Document | None = None  # the snapshot that lacks what was called anchored
    mentioned: tuple[dt.date, ...] = ()  # the days that name it, from the last one before `start`

    @property
    def waits(self) -> bool:
        """Whether the item is flagged NET-new and still to be anchored."""
        return self.first_flagged is not None and self.state in ("waiting", "disputed")

    @property
    def gist(self) -> tuple[object, ...]:
        """What must change for a new period to begin. To say a thing again is no change."""
        return (
            self.state,
            self.first_flagged,
            set(self.anchored_in),
            set(self.proposed_for),
            {(claim.record.object, claim.record.priority) for claim in self.proposals},
            self.overruled_by is None,
        )

    def with_mentions(self, days: list[dt.date]) -> "Period":
        first = bisect_left(days, self.start + dt.timedelta(days=1)) - 1
        last = bisect_left(days, self.end) if self.end else len(days)
        return replace(self, mentioned=tuple(days[max(first, 0) : last]))


@dataclass
class Standing:
    """What is known of one item, part of the way through the fold."""

    item: str
    flag: Claim | None = None
    first_flagged: dt.date | None = None
    anchoring: tuple[Claim, ...] = ()  # the claims that it is in, unless a snapshot voided them
    denial: tuple[Claim, ...] = ()  # the claims that it is not, unless they were overtaken
    staging: tuple[Claim, ...] = ()
    sections: tuple[Section, ...] = ()
    proposals: tuple[Claim, ...] = ()
    overruled: tuple[Claim, ...] = ()
    overruled_by: Document | None = None
    dismissed: bool = False
    periods: list[Period] = field(default_factory=list)

    @property
    def state(self) -> State:
        if self.anchoring and not self.denial:
            return "anchored"
        if self.dismissed:
            return "dismissed"
        if self.anchoring:
            return "disputed"
        return "waiting" if self.flag else "unflagged"

    def overrule(self, claims: tuple[Claim, ...], snapshot: Document) -> None:
        self.overruled, self.overruled_by = claims, snapshot
