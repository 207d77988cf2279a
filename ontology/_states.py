"""The states that are derived from statements and decisions. Cheap to import."""

from typing import Literal

# waiting: flagged NET-new and not anchored. unflagged: not anchored, and never flagged.
State = Literal["waiting", "disputed", "unflagged", "anchored", "dismissed"]
ContradictionState = Literal["open", "resolved"]
