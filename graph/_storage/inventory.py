"""The manifest beside what was made of each copy."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Set

from briefgraph.graph._storage.cache import Cache, source_key
from briefgraph.graph._storage.declaring import Declared, Refused
from briefgraph.graph._storage.manifest import Manifest
from briefgraph.graph._storage.reports import Problem, StoredDocument


class Inventory:
    def __init__(self, manifest: Manifest, cache: Cache) -> None:
        outcomes = cache.outcomes()
        self._manifest = manifest
        self._copies = [(copy, outcomes[source_key(copy.source)]) for copy in manifest.stored()]
        self._summaries = cache.summaries()

    def rows(self) -> Iterator[StoredDocument]:
        for copy, outcome in self._copies:
            declared = outcome if isinstance(outcome, Declared) else None
            summary = self._summaries[declared.id] if declared else None
            yield StoredDocument(
                document=copy.name,
                kind=declared.kind if declared else None,
                topic=declared.topic if declared else None,
                date=declared.date if declared else None,
                snapshot=copy.arrival + 1 if declared and declared.kind == "living" else None,
                statements=summary.statements if summary else 0,
                copy_of=summary.path if summary and summary.path != copy.name else None,
                vanished=self._manifest.has_vanished(copy.entry),
                problem=self._problem(outcome),
                file=str(self._manifest.file(copy.entry)),
                sha256=copy.source.sha256,
            )

    def problems(self) -> list[Problem]:
        """The stored documents that this version cannot read."""
        found = ((copy.name, self._problem(outcome)) for copy, outcome in self._copies)
        return [Problem(name, problem) for name, problem in dict.fromkeys(found) if problem]

    def doubles(self, among: Set[str]) -> Iterator[Problem]:
        """Second copies, and second files of one run, where one of the pair is `among` these."""
        runs = defaultdict(list)
        for copy, outcome in self._copies:
            if isinstance(outcome, Refused):
                continue
            original = self._summaries[outcome.id].path
            if original != copy.name:
                if among & {original, copy.name}:
                    yield Problem(copy.name, f"It is a copy of {original}, and counts once.")
            elif outcome.kind in ("brief", "digest"):
                runs[outcome.topic, outcome.date, outcome.time].append(copy.name)
        for (topic, date, _), (first, *others) in runs.items():
            message = f"{first} is the {topic} run of {date} too. Both count, as one run."
            yield from (Problem(other, message) for other in others if among & {first, other})

    def outdated(self, edited: Set[str]) -> Iterator[Problem]:
        """Living documents that were edited after a newer brief, and still state their old date."""
        dates = defaultdict(list)
        last_runs: dict[str | None, dt.date] = {}
        for copy, outcome in self._copies:
            if isinstance(outcome, Declared) and outcome.date:
                if outcome.kind == "brief":
                    last_runs[outcome.topic] = max(
                        outcome.date, last_runs.get(outcome.topic, outcome.date)
                    )
                elif outcome.kind == "living" and copy.name in edited:
                    dates[copy.name, outcome.topic].append(outcome.date)
        for (name, topic), (*earlier, date) in dates.items():
            if date in earlier and date < last_runs.get(topic, date):
                yield Problem(
                    name,
                    f"It was edited and is still dated {date}, so the brief of {last_runs[topic]} "
                    "outranks it. Update its date, or pass --date.",
                )

    def _problem(self, outcome: Declared | Refused) -> str | None:
        return (outcome if isinstance(outcome, Refused) else self._summaries[outcome.id]).problem
