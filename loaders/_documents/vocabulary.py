"""The word lists of `lexicon/fields.toml`, as patterns."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from briefgraph.ontology._keys import name_key

_LONGEST_LABEL = 80


@cache
def _lists() -> dict[str, list[str]]:
    source = (files("briefgraph.loaders") / "lexicon" / "fields.toml").read_text("utf-8")
    return {
        f"{group}.{name}": phrases
        for group, lists in tomllib.loads(source).items()
        for name, phrases in lists.items()
    }


@cache
def words(*lists: str) -> re.Pattern[str]:
    """Finds the longest phrase of the named lists, such as `kind.brief`, as whole words."""
    phrases = {phrase for name in lists for phrase in _lists()[name]}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    openings = re.escape("".join(sorted({phrase[0] for phrase in phrases})))
    return re.compile(f"(?=[{openings}])(?:{'|'.join(map(_spelling, longest_first))})", re.I)


def consists_of(text: str, *lists: str) -> bool:
    """Whether `text` has no word outside the named lists."""
    return not name_key(words(*lists).sub(" ", text))


def is_only(text: str, wanted: str, *beside: str) -> bool:
    """Whether `text` has a word of the list `wanted`, and otherwise only of those `beside` it."""
    return bool(words(wanted).search(text)) and consists_of(text, wanted, *beside)


def label_of(text: str) -> str | None:
    """The field that `text` is the label of: `author` for 执行体."""
    return _labels().get(name_key(text)) if len(text) < _LONGEST_LABEL else None


@cache
def _labels() -> dict[str, str]:
    return {
        name_key(phrase): name.removeprefix("label.")
        for name, phrases in _lists().items()
        if name.startswith("label.")
        for phrase in phrases
    }


def _spelling(phrase: str) -> str:
    # `\b` would see no boundary between a Chinese character and a Latin letter.
    before = "(?<![a-z0-9])" if phrase[0].isascii() and not phrase.startswith("n't") else ""
    after = "(?![a-z0-9])" if phrase[-1].isascii() else ""
    return before + "[-_ ]{0,3}".join(map(re.escape, phrase.split())) + after
