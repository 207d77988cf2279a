"""A linter for the briefs' bookkeeping."""
