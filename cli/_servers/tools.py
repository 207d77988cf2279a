"""The MCP tools. A docstring is what the model reads, and a body is one call of the library."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from briefgraph.cli._history_view import timeline
from briefgraph.cli._servers.folders import confined
from briefgraph.cli._servers.pages import Page, Row, page_of
from briefgraph.graph import (
    BriefgraphError,
    Decided,
    FileChange,
    Finding,
    Hit,
    Item,
    Seen,
    Suggestion,
    Task,
    Unanchored,
    Unread,
    Workspace,
)
from briefgraph.graph._questions.result import Cell
from briefgraph.graph._questions.rows import Period
from briefgraph.ontology._terms import DocumentKind, Predicate

Topic = Annotated[str | None, Field(description="Only this topic.")]
AsOf = Annotated[dt.date | None, Field(description="Use only evidence up to this day.")]
Offset = Annotated[int, Field(ge=0, description="The `next_offset` of the page before.")]
Spelling = Annotated[str, Field(description="Any name, alias, arXiv ID or URL of the item.")]

_MOST_ROWS = 10_000  # of a SPARQL query
_MOST_LISTED = 30  # of an ingest's files


class Place(BaseModel):
    date: dt.date | None
    document: str
    line: int
    says: list[str]
    quote: str


class Story(BaseModel):
    item: Item
    periods: tuple[Period, ...] = Field(description="Its status in each topic; no `end` is today.")
    open_contradictions: list[str] = Field(description="Doubts to mention beside its numbers.")
    places: Page[Place] = Field(description="Every line that names it, oldest first.")


class Ingested(BaseModel):
    changed: int
    unchanged: int
    skipped: int = Field(description="Files of no kind that briefgraph reads.")
    failed: int
    changes: list[FileChange] = Field(description=f"The first {_MOST_LISTED}.")
    problems: list[str] = Field(description=f"The first {_MOST_LISTED}, failures before warnings.")


@dataclass(frozen=True)
class Tools:
    path: Path
    folders: Sequence[Path]
    timeout: float

    def seen(
        self,
        names: Annotated[list[str] | None, Field(description="Names, arXiv IDs or URLs.")] = None,
        text: Annotated[str | None, Field(description="A note: checks all that it names.")] = None,
        as_of: AsOf = None,
        offset: Offset = 0,
    ) -> Page[Seen]:
        """Call this before you flag anything NET-new. For each thing it says whether it is new, or
        where and when any topic met it, and its status. `similar` holds known names that a new one
        resembles. Give `names` or `text`."""
        if bool(names) == bool(text):
            raise BriefgraphError(
                "The call has both inputs, or neither. Give either `names` or `text`."
            )
        if text:
            return self._page(lambda graph: graph.seen_in(text, as_of=as_of), offset)
        return self._page(lambda graph: graph.seen(names or (), as_of=as_of), offset)

    def unanchored(
        self,
        runs: Annotated[
            int, Field(ge=0, description="Runs waited, the flagging one included.")
        ] = 3,
        topic: Topic = None,
        as_of: AsOf = None,
        offset: Offset = 0,
    ) -> Page[Unanchored]:
        """The backlog: items flagged NET-new that are still not in the living document after
        `runs` runs, with quotes. `disputed` means that the evidence says both."""
        return self._page(lambda graph: graph.unanchored(runs, topic=topic, as_of=as_of), offset)

    def show(
        self, item: Spelling, topic: Topic = None, as_of: AsOf = None, offset: Offset = 0
    ) -> Story:
        """One item's history: its names, its status over time, the open doubts about it, and each
        line that names it. `offset` pages through those lines."""
        warnings: list[str] = []
        history = self._open(warnings).show(item, topic=topic, as_of=as_of)
        return Story(
            item=Item(**{name: getattr(history, name) for name in Item.__dataclass_fields__}),
            periods=history.periods,
            open_contradictions=[c.title for c in history.contradictions if c.state == "open"],
            places=page_of([Place(**place) for place in timeline(history)], offset, warnings),
        )

    def search(
        self, words: str, topic: Topic = None, as_of: AsOf = None, offset: Offset = 0
    ) -> Page[Hit]:
        """Find the items whose names hold all the words, and then the lines of documents that do,
        newest first. Use it when you do not know an item's exact name."""
        return self._page(lambda graph: graph.search(words, topic=topic, as_of=as_of), offset)

    def plan(self, topic: Topic = None, as_of: AsOf = None, offset: Offset = 0) -> Page[Task]:
        """Tonight's worklist for the living document: each item still to be anchored, with its
        proposed section, its caveats and a line to paste."""
        return self._page(lambda graph: graph.plan(topic=topic, as_of=as_of), offset)

    def suggest(
        self,
        title: Annotated[str, Field(description="A title with a sentence on it, or a known item.")],
        topic: Topic = None,
    ) -> Page[Suggestion]:
        """Propose sections of the living document for an item, best first."""
        return self._page(lambda graph: graph.suggest(title, topic), 0)

    def audit(
        self,
        text: Annotated[str | None, Field(description="The whole draft, as Markdown.")] = None,
        file: Annotated[
            str, Field(description="The draft's file name. Without `text`, that file is read.")
        ] = "",
        offset: Offset = 0,
    ) -> Page[Finding]:
        """Call this before you file a brief. It checks the draft against the graph and stores
        nothing: old items called new, wrong counts, conflicting statuses or IDs, a dropped backlog.
        Each finding quotes both sides. No rows means that it found no fault."""
        if text is not None:
            return self._page(lambda graph: graph.audit(drafts={file or "(draft)": text}), offset)
        if not file:
            raise BriefgraphError("The call has no draft. Give the draft's `text`, or its `file`.")
        return self._page(lambda graph: graph.audit(confined(file, self.folders)), offset)

    def unread(self, topic: Topic = None, as_of: AsOf = None, offset: Offset = 0) -> Page[Unread]:
        """Lines that seem to state a status, a section or a relation, and that the rules could not
        read. Where the `assert` tool is offered, it records what such a line says."""
        return self._page(lambda graph: graph.unread(topic=topic, as_of=as_of), offset)

    def sparql(
        self,
        query: Annotated[str, Field(description="SPARQL 1.1, or the name of a shipped query.")],
        offset: Offset = 0,
    ) -> Page[dict[str, Cell]]:
        """Run a read-only query, for what no other tool answers. Read the resources first:
        briefgraph://vocabulary, and the shipped queries as examples. Prefixes such as bg: and skos:
        need no declaration. A graph comes as rows of subject, predicate and object."""
        warnings: list[str] = []
        result = self._open(warnings).sparql(query, timeout=self.timeout, limit=_MOST_ROWS)
        warnings += result.warnings
        if result.truncated:
            warnings.append(f"The answer was cut at {_MOST_ROWS:,} rows; there are more.")
        return page_of(result.rows, offset, warnings)

    def assert_statement(
        self,
        subject: Spelling,
        predicate: Predicate,
        object: Annotated[
            str,
            Field(
                description="For status: net-new, staged, unanchored or anchored. For anchored-in"
                " and proposed-for: a section as written. For the others: an item."
            ),
        ],
        document: Annotated[str, Field(description="The document, as `unread` names it.")],
        quote: Annotated[str, Field(description="The words that say so, letter for letter.")],
        reason: str = "",
    ) -> Decided:
        """Record a statement that a document makes and the rules missed. It is refused unless
        `quote` stands on one line of `document`. The user can undo it by its `id`."""
        return self._open([]).assert_statement(
            subject, predicate, object, document=document, quote=quote, reason=reason
        )

    def ingest(
        self,
        paths: Annotated[
            list[str],
            Field(min_length=1, description="Files or folders, from the server's first folder."),
        ],
        kind: Annotated[DocumentKind | None, Field(description="Overrides detection.")] = None,
        topic: Annotated[str | None, Field(description="Overrides detection.")] = None,
        date: Annotated[dt.date | None, Field(description="Overrides detection.")] = None,
    ) -> Ingested:
        """Read saved briefs and other documents into the graph. It is safe to repeat, and changes
        no file of yours. Check `failed` and `skipped`: the good files are stored regardless."""
        allowed = [confined(path, self.folders) for path in paths]
        report = self._open([]).ingest(*allowed, kind=kind, topic=topic, date=date)
        return Ingested(
            changed=len(report.changes),
            unchanged=len(report.unchanged),
            skipped=len(report.skipped),
            failed=len(report.failures),
            changes=report.changes[:_MOST_LISTED],
            problems=list(map(str, report.failures + report.warnings))[:_MOST_LISTED],
        )

    def _open(self, warnings: list[str]) -> Workspace:
        """A workspace tells a problem only once, and each answer must carry it."""
        return Workspace(self.path, notify=warnings.append)

    def _page(self, ask: Callable[[Workspace], Sequence[Row]], offset: int) -> Page[Row]:
        warnings: list[str] = []
        return page_of(ask(self._open(warnings)), offset, warnings)
