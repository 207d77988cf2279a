"""Finds the name table's items in text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from briefgraph.ontology._keys import WORD, name_key, word_key

# What may stand between any two words of one name.
_JOINERS = " -_/.:'&→+?!–×"
# These join only where they touch a word: Foo<T>, but not "Foo > Bar".
_INNER_MARKS = frozenset('"<>\\#@$^')
# " v2" or " 2.1", but not the figure in "Foo 2.1×", "Foo 1.8 s" or "Foo 6.3 个点"
VERSION_AHEAD = re.compile(
    r" ?(?:[vV]\d{1,3}(?:\.\d+)*+|\d{1,3}(?:\.\d{1,3})++)(?![\w-]*[A-Za-z\d])"
    r"(?! ?(?:[×%倍个点秒万亿分节]|(?:[mµn]?s|[KMGT]i?B|x|points?|times)\b))",
    re.ASCII,
)


class Match(NamedTuple):
    start: int
    end: int
    item: str


class Gazetteer:
    """Maps keys to item ids. A key in `capitalised` is also an everyday word, as `drift` is."""

    def __init__(self, items: Mapping[str, str], capitalised: Set[str] = frozenset()) -> None:
        self.items = items
        self.capitalised = capitalised
        self._keys = sorted(items)
        self._openings = {key[:size] for key in items for size in (1, 2, 3)}

    def lookup(self, *spellings: str | None) -> str | None:
        """The item of the first spelling (an ID, a name, a title, a DOI, a URL) that is known."""
        keys = (name_key(spelling) for spelling in spellings if spelling)
        return next((self.items[key] for key in keys if key in self.items), None)

    def names_in(self, text: str) -> Iterator[Match]:
        """The longest known name at each place of a `plain` line, from left to right."""
        words = list(WORD.finditer(text))
        keys = [word_key(word[0]) for word in words]
        resume = 0
        for first, key in enumerate(keys):
            if first < resume or key[:3] not in self._openings:
                continue
            start, last, best = words[first].start(), first, None
            while self._begins_a_key(key):
                end = words[last].end()
                # "Foo, Bar" is a list, even if there is a FooBar.
                listed = last == first + 1 and "," in text[start:end]
                if key in self.items and not listed and self._stands_alone(text, start, end, key):
                    best, resume = Match(start, end, self.items[key]), last + 1
                last += 1
                if last == len(words) or not self._joins(text[end : words[last].start()], key):
                    break
                key += keys[last]
            if best:
                yield best

    def _begins_a_key(self, prefix: str) -> bool:
        place = bisect_left(self._keys, prefix)
        return place < len(self._keys) and self._keys[place].startswith(prefix)

    @staticmethod
    def _joins(gap: str, key_so_far: str) -> bool:
        marked = len(gap) <= 2 and gap.strip() in _INNER_MARKS
        # Deep into a title, a bracket is part of it.
        in_title = gap == ", " or (len(key_so_far) > 15 and len(gap) <= 3)
        return not gap.strip(_JOINERS) or marked or in_title

    def _stands_alone(self, text: str, start: int, end: int, key: str) -> bool:
        """False in a longer name (`Foo-4`, `Foo 2.1`), and for an everyday word in lower case."""
        if key in self.capitalised and text[start:end].islower():
            return False
        if VERSION_AHEAD.match(text, end):
            return False
        return not (
            _is_hyphenated(text[end : end + 2])
            or _is_hyphenated(text[max(start - 2, 0) : start][::-1])
        )


def _is_hyphenated(outwards: str) -> bool:
    return (
        len(outwards) == 2 and outwards[0] == "-" and outwards.isascii() and outwards[1].isalnum()
    )
