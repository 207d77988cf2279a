"""The rows of an audit."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal

from briefgraph.graph._questions.rows import Evidence

Rule = Literal[
    "count-mismatch",
    "status-conflict",
    "not-new",
    "id-conflict",
    "section-drift",
    "anchor-unconfirmed",
    "citations-dropped",
    "card-missing",
    "promise-unkept",
    "backlog-dropped",
    "item-vanished",
]


@dataclass(frozen=True)
class Finding:
    """A fault of `document`. `evidence` quotes both sides, that document's first.

    `id` is what `dismiss` takes. It outlives edits elsewhere in the file, renaming and rebuilds.
    """

    id: str
    rule: Rule
    message: str
    document: str
    line: int | None  # None where the fault is something that the document leaves out
    topic: str | None
    date: dt.date | None
    items: tuple[str, ...]
    evidence: tuple[Evidence, ...]
    dismissed: bool
