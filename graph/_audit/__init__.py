"""A linter for the pipeline's bookkeeping. Cheap to import: the rules load on first use."""

from briefgraph.graph._audit.auditing import Auditing
from briefgraph.graph._audit.rows import Finding, Rule

__all__ = ["Auditing", "Finding", "Rule"]
