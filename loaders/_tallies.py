"""The words of `lexicon/tallies.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from briefgraph.loaders._phrases import Phrases


@cache
def _lists() -> dict[str, dict[str, Any]]:
    source = files("briefgraph.loaders") / "lexicon" / "tallies.toml"
    return tomllib.loads(source.read_text("utf-8"))


@cache
def phrases(group: Literal["count", "observation", "title"]) -> Phrases[str]:
    """Each phrase means the name of its list."""
    lists = _lists()[group].items()
    return Phrases(((phrase, name) for name, listed in lists for phrase in listed), {})


def number_words() -> dict[str, int]:
    return _lists()["numbers"]


def units(name: Literal["votes", "figure"]) -> str:
    """A pattern for the longest of these units, as a whole word."""
    longest_first = sorted(_lists()["units"][name], key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})(?![A-Za-z])"
