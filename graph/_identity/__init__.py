"""One thing is one item across its spellings."""
