"""Contradictions over time: an entry that recurs from brief to brief is one node."""

import datetime as dt
import re
from base64 import b32encode
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import pairwise

from briefgraph.graph._derive.document import Cited, Document, Run
from briefgraph.ontology._decisions import Resolution
from briefgraph.ontology._keys import name_key, name_words
from briefgraph.ontology._records import Sighting
from briefgraph.ontology._states import ContradictionState

# A measured number: the 3.1 of "3.1×", the 61 of "61%", the 95 of "95 ms", or 9,400.
_FIGURE = re.compile(
    r"(?<![\w.,])(?:\d+(?:,\d{3})+|\d+(?:\.\d+)?(?=\s?(?:[×%倍]|(?:x|ms|[QT]PS|[KMGT]B|\w+/s)\b)))",
    re.ASCII,
)
# The share of wording that makes one entry of two, where no item ties them.
_SAME_WORDING = 0.6
_NO_ITEM = ""


@dataclass(eq=False)
class Contradiction:
    """Its id, title and first day are those of its first sighting."""

    id: str
    topic: str
    sightings: list[Cited[Sighting]] = field(default_factory=list)
    resolution: Resolution | None = None  # the user's

    @property
    def title(self) -> str:
        return self.sightings[0].record.title

    @property
    def concerns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(item for _, seen in self.sightings for item in seen.concerns))

    @property
    def resolved_on(self) -> dt.date | None:
        """A brief's word holds until a later one raises the entry again; the user's, for good."""
        document, newest = self.sightings[-1]
        days = [document.date] if newest.resolved else []
        return min([*days, self.resolution.date] if self.resolution else days, default=None)

    @property
    def state(self) -> ContradictionState:
        return "resolved" if self.resolved_on else "open"


@dataclass(frozen=True)
class _Gist:
    """What an entry is about, or what all the entries of one contradiction have in common."""

    items: frozenset[str]
    figures: frozenset[str]
    wording: frozenset[tuple[str, str]]

    @classmethod
    def of(cls, sighting: Sighting) -> "_Gist":
        text = f"{sighting.title} {sighting.description or ''}"
        wording = pairwise(("", *name_words(sighting.title)))
        return cls(
            frozenset(sighting.concerns), frozenset(_FIGURE.findall(text)), frozenset(wording)
        )

    def then(self, later: "_Gist") -> "_Gist":
        return _Gist(self.items & later.items, self.figures | later.figures, later.wording)

    def likeness(self, other: "_Gist") -> float:
        """0 for entries about different matters; otherwise more for a surer match."""
        wording = len(self.wording & other.wording) / max(len(self.wording | other.wording), 1)
        if not self.items or not other.items:
            return wording if self.items == other.items and wording >= _SAME_WORDING else 0
        items = len(self.items & other.items) / len(self.items | other.items)
        same_figure = not self.figures.isdisjoint(other.figures)
        other_figures = self.figures and other.figures and not same_figure
        other_rivals = self.items - other.items and other.items - self.items
        if self.items != other.items and not same_figure and wording < _SAME_WORDING / 2:
            return 0
        if not items or ((other_figures or other_rivals) and wording < _SAME_WORDING):
            return 0
        return items + same_figure + wording


def trace_contradictions(
    topic: str, runs: Sequence[Run], resolutions: Iterable[Resolution] = ()
) -> tuple[Contradiction, ...]:
    gists: dict[Contradiction, _Gist] = {}
    by_item: dict[str, list[Contradiction]] = defaultdict(list)
    by_mark: dict[str, Contradiction] = {}  # by the id and by the quote of each sighting
    for document in (document for run in runs for document in run.documents):
        entries = [(sighting, _Gist.of(sighting)) for sighting in document.reading.sightings]
        matched = _match([gist for _, gist in entries], by_item, gists)
        for place, (sighting, gist) in enumerate(entries):
            id_ = _sighting_id(topic, document, sighting, by_mark)
            if node := matched.get(place):
                gists[node] = gists[node].then(gist)
            else:
                node = Contradiction(id_, topic)
                gists[node] = gist
                for item in gist.items or [_NO_ITEM]:
                    by_item[item].append(node)
            node.sightings.append(Cited(document, sighting))
            by_mark[id_] = by_mark[sighting.quote] = node
    for resolution in resolutions:
        if node := by_mark.get(resolution.contradiction) or by_mark.get(resolution.quote):
            node.resolution = node.resolution or resolution
    return tuple(gists)


def _match(
    entries: Sequence[_Gist],
    by_item: dict[str, list[Contradiction]],
    gists: dict[Contradiction, _Gist],
) -> dict[int, Contradiction]:
    """Pair one brief's entries with earlier contradictions, each at most once, the likest first."""
    pairs = [
        (likeness, place, node)
        for place, entry in enumerate(entries)
        for item in sorted(entry.items) or [_NO_ITEM]
        for node in by_item.get(item, ())
        if (likeness := gists[node].likeness(entry))
    ]
    matched: dict[int, Contradiction] = {}
    for _, place, node in sorted(pairs, key=lambda pair: -pair[0]):
        if place not in matched and node not in matched.values():
            matched[place] = node
    return matched


def _sighting_id(topic: str, document: Document, sighting: Sighting, taken: Container[str]) -> str:
    """Short enough to type, and unchanged by edits elsewhere in the brief."""
    id_ = _short_hash(f"{topic} {document.moment} {name_key(sighting.title)}")
    while id_ in taken:
        id_ = _short_hash(id_)
    return id_


def _short_hash(text: str) -> str:
    return "c" + b32encode(blake2b(text.encode(), digest_size=5).digest()).decode().lower()
