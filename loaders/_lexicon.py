"""Cues as data."""

from collections.abc import Iterable


class Lexicon:
    """The shipped cues, and those of the TOML texts in `additions`."""

    def __init__(self, additions: Iterable[str] = ()) -> None:
        self.additions = tuple(additions)
