"""One whole state of the graph, and the look-ups that every question needs."""

import datetime as dt
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, TypeAlias

from briefgraph.graph._questions.rows import Topic
from briefgraph.graph._questions.shipped import query_text
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._iris import iri, last_part
from briefgraph.ontology._items import lookup_keys
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._literals import Node, Value

# By variable, an IRI or a literal's text. An unbound variable is absent.
Solution: TypeAlias = dict[str, str]
# Runs a SELECT query over the union of all named graphs.
Select: TypeAlias = Callable[[str], list[Solution]]

_NEAREST = 5


class Source(NamedTuple):
    path: str
    topic: str | None
    date: dt.date | None

    def is_within(self, topic: str | None, as_of: dt.date | None) -> bool:
        return topic in (None, self.topic) and is_by(self.date, as_of)


class Session:
    def __init__(self, select: Select) -> None:
        self._select = select
        self._sources: dict[str, Source] = {}
        self._evidence: dict[str, list[Solution]] = {}
        self._run_dates: dict[str, list[dt.date]] = {}

    def ask(self, name: str, **parameters: Value | None) -> list[Solution]:
        return self._select(query_text(name, **parameters))

    def topic(self, name: str | None) -> str | None:
        """The topic that the user means. An unknown one is an error, never an empty answer."""
        if name is None:
            return None
        if topic_key(name) in self._topic_names:
            return topic_key(name)
        known = ", ".join(nearest(name, self._topic_names) or self._topic_names)
        remedy = f"Try one of: {known}." if known else "Ingest its briefs first."
        raise BriefgraphError(f"No topic is called {name!r}. {remedy}")

    def topics(self, only: str | None, as_of: dt.date | None) -> list[Topic]:
        topics = []
        for name in [only] if only else self._topic_names:
            runs = [date for date in self.run_dates(name) if is_by(date, as_of)]
            snapshots = (day(r["date"]) for r in self._documents(name) if r["kind"] == "living")
            living = max((date for date in snapshots if is_by(date, as_of)), default=None)
            topics.append(Topic(name, len(runs), max(runs, default=None), living))
        return topics

    def run_dates(self, topic: str) -> list[dt.date]:
        """One date for each run, in order."""
        if topic not in self._run_dates:
            runs = {row["run"]: row["date"] for row in self._documents(topic) if "run" in row}
            self._run_dates[topic] = sorted(map(day, runs.values()))
        return self._run_dates[topic]

    def source(self, node: str) -> Source:
        """An ingested document. Looking it up once is quicker than a join for each row."""
        if node not in self._sources:
            self._sources[node] = _source(self.ask("parts/source", source=Node(node))[0])
        return self._sources[node]

    def find(self, spelling: str) -> str | None:
        """The id of the item that has this name, alias, arXiv ID, DOI or URL."""
        for key in lookup_keys(spelling):
            if rows := self.ask("parts/resolve", key=Node(iri("key", key))):
                return min(last_part(row["item"]) for row in rows)
        return None

    def item(self, spelling: str) -> str:
        """As `find`, but an unknown item is an error that gives the nearest names."""
        if found := self.find(spelling):
            return found
        near = "; ".join(nearest(spelling, self.names))
        remedy = f"The nearest are: {near}." if near else "`briefgraph items` lists them all."
        raise BriefgraphError(f"No item is called {spelling!r}. {remedy}")

    @cached_property
    def names(self) -> list[str]:
        return sorted(row["name"] for row in self.ask("parts/names"))

    @cached_property
    def _topic_names(self) -> list[str]:
        return sorted(row["name"] for row in self.ask("parts/topics"))

    def _documents(self, topic: str) -> list[Solution]:
        if topic not in self._evidence:
            rows = self._evidence[topic] = self.ask("parts/documents", topic=topic_node(topic))
            self._sources.update((row["source"], _source(row)) for row in rows)
        return self._evidence[topic]


def nearest(spelling: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The names that hold `spelling` or begin it, and then those that resemble it."""
    wanted = spelling.casefold().strip()
    by_folded = {name.casefold(): name for name in names}
    holding = sorted((name for name in by_folded if wanted and wanted in name), key=len)
    words = wanted.split()
    starts = (" ".join(words[:size]) for size in range(min(len(words), _NEAREST), 0, -1))
    holding += (start for start in starts if start in by_folded)
    alike = get_close_matches(wanted, by_folded, _NEAREST, cutoff)
    return [by_folded[name] for name in dict.fromkeys([*holding, *alike])][:_NEAREST]


def day(text: str) -> dt.date:
    return dt.date.fromisoformat(text[:10])  # Some servers add a time zone.


def day_in(row: Solution, variable: str) -> dt.date | None:
    return day(row[variable]) if variable in row else None


def name_in(row: Solution, variable: str) -> str | None:
    """The id of an item, or the name of a topic."""
    return last_part(row[variable]) if variable in row else None


def is_by(date: dt.date | None, as_of: dt.date | None) -> bool:
    """What has no date counts on every day."""
    return date is None or as_of is None or date <= as_of


def topic_node(name: str | None) -> Node | None:
    return Node(iri("topic", name)) if name else None


def _source(row: Solution) -> Source:
    return Source(row["document"], name_in(row, "topic"), day_in(row, "date"))
