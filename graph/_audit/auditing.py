"""The workspace's `audit`."""

from __future__ import annotations

import datetime as dt
import os
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from briefgraph.graph._audit.rows import Finding, Rule
from briefgraph.graph._questions import Questions

if TYPE_CHECKING:
    from briefgraph.graph._derive.corpus import Corpus


class Auditing(Questions):
    def audit(
        self,
        *files: str | os.PathLike[str],
        drafts: Mapping[str, str] | None = None,
        rules: Collection[Rule] = (),
        topic: str | None = None,
        as_of: dt.date | None = None,
        include_dismissed: bool = False,
    ) -> list[Finding]:
        """Bookkeeping faults, oldest document first, by every rule or only by `rules`.

        Given `files`, or `drafts` as {file name: text}, only their own faults are listed. They are
        checked against the graph as if they were ingested, and nothing is written.
        """
        from briefgraph.graph._audit.findings import list_findings, read_files

        texts = {**read_files(files), **(drafts or {})}
        with self._asking() as session:
            topic = session.topic(topic)
            # Cards and IDs cross topics, so one topic's documents would not do.
            corpus = self._corpus(extra=texts.items())
        findings = list_findings(corpus, rules, topic, as_of, texts.keys())
        return [finding for finding in findings if include_dismissed or not finding.dismissed]

    @abstractmethod
    def _corpus(self, topic: str | None = None, extra: Iterable[tuple[str, str]] = ()) -> Corpus:
        """The graph in memory, with the unsaved (path, text) pairs of `extra` read into it."""
