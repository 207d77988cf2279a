"""Near matches, which are only ever suggested."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations

from briefgraph.ontology._keys import initials, name_key, name_words
from briefgraph.ontology._records import Item

_SIMILAR = 0.88
# Names are compared only with this many alphabetical neighbours, which keeps the work linear.
_NEIGHBOURS = 8


def likely_duplicates(items: Iterable[Item]) -> list[tuple[str, str, str]]:
    """Pairs of ids that may be one thing, each with the reason."""
    spellings = sorted(
        ((name_key(name), name, item) for item in items for name in (item.name, *item.aliases)),
        key=lambda spelling: (spelling[0], spelling[2].id),
    )
    found: dict[tuple[str, str], str] = {}
    for one, other, reason in (*_alike(spellings), *_abbreviated(spellings)):
        told_apart = (one.arxiv and other.arxiv) or "release" in {one.kind} ^ {other.kind}
        if one.id != other.id and not told_apart:
            found.setdefault((min(one.id, other.id), max(one.id, other.id)), reason)
    return [(*pair, reason) for pair, reason in sorted(found.items())]


def _alike(spellings: list[tuple[str, str, Item]]) -> Iterator[tuple[Item, Item, str]]:
    for place, (key, name, item) in enumerate(spellings):
        for other_key, other_name, other in spellings[place + 1 : place + 1 + _NEIGHBOURS]:
            if key[:3] != other_key[:3] or (item.arxiv and other.arxiv):
                continue
            if re.findall(r"\d+", key) != re.findall(r"\d+", other_key):
                continue
            words = name_words(name)
            if name_words(other_name)[: len(words)] == words and item.kind != "system":
                yield item, other, f"{other_name} begins with {name}"
            elif SequenceMatcher(None, key, other_key).ratio() >= _SIMILAR:
                yield item, other, f"{name} and {other_name} are spelled alike"


def _abbreviated(spellings: list[tuple[str, str, Item]]) -> Iterator[tuple[Item, Item, str]]:
    by_letters: dict[str, list[tuple[str, Item]]] = defaultdict(list)
    for key, name, item in spellings:
        by_letters[key if name.isupper() else initials(name)].append((name, item))
    for letters, group in by_letters.items():
        if len(letters) >= 3 and len(group) <= _NEIGHBOURS:
            for (name, item), (other_name, other) in combinations(group, 2):
                if name.isupper() != other_name.isupper():
                    yield item, other, f"{name} and {other_name} have the same initials"
