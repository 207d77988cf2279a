"""The library's front door: `Workspace`, and the rows that it returns."""

from briefgraph.graph._audit import Finding
from briefgraph.graph._evening.rows import (
    Change,
    Draft,
    Hit,
    Neighbour,
    Run,
    Section,
    SourceYield,
    Step,
    Task,
)
from briefgraph.graph._evening.suggesting import Suggestion
from briefgraph.graph._questions import Result
from briefgraph.graph._questions.rows import (
    Contradiction,
    Duplicate,
    Evidence,
    Fact,
    History,
    Item,
    Seen,
    Topic,
    Unanchored,
    Unread,
)
from briefgraph.graph._remote import Endpoint, Published
from briefgraph.graph._storage.reports import (
    Check,
    Decided,
    FileChange,
    IngestReport,
    Problem,
    StoredDocument,
)
from briefgraph.graph._workspace import Workspace
from briefgraph.ontology._errors import BriefgraphError

__all__ = [
    "BriefgraphError",
    "Change",
    "Check",
    "Contradiction",
    "Decided",
    "Draft",
    "Duplicate",
    "Endpoint",
    "Evidence",
    "Fact",
    "FileChange",
    "Finding",
    "History",
    "Hit",
    "IngestReport",
    "Item",
    "Neighbour",
    "Problem",
    "Published",
    "Result",
    "Run",
    "Section",
    "Seen",
    "SourceYield",
    "Step",
    "StoredDocument",
    "Suggestion",
    "Task",
    "Topic",
    "Unanchored",
    "Unread",
    "Workspace",
]
