"""The reader of briefs."""
