"""Finds the counts that a text states, and what each is a count of."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from briefgraph.loaders._phrases import Found
from briefgraph.loaders._tallies import number_words, phrases
from briefgraph.loaders._text import has_han

_SUBJECTS = frozenset(
    {
        "increments",
        "new",
        "staged",
        "unanchored",
        "contradictions",
        "identifiers",
        "sources",
        "cards",
    }
)
_COUNTING = _SUBJECTS | {"unit", "filler"}
# The end of a phrase: " + ", "(" or the end of the text, but not the stroke of "A/B".
_ENDS = re.compile(r" *(?:$|[^\w /'-]|[/-] )")
_OPENS = re.compile(r"(?:^|[^\w ]) *$")
# Between "Staged" and its number: ": ", " (" or " — ".
_AFTER_LABEL = re.compile(r"[ :=(\[【—–·-]*")
_LABEL_REACH = 4


class Stated(NamedTuple):
    """`start` and `end` span the number and the words that say what it counts."""

    start: int
    end: int
    number: int
    subjects: frozenset[str]  # such as `new` and `identifiers`
    closed: bool  # False where words after it narrow it, as in "2 papers on caching"
    whole: bool  # and False where words before it do, as in "主分类 rag 2 张"


def stated_counts(text: str) -> tuple[list[Stated], list[Found[str]]]:
    """With the lexicon's words in `text`, which are only looked for where it has a number."""
    numerals = list(_numeral().finditer(text))
    words = list(phrases("count").scan(text)) if numerals else []
    following = {_skip_spaces(text, word.start, -1): word for word in words}
    preceding = {_skip_spaces(text, word.end, 1): word for word in words}
    counts: list[Stated] = []
    for numeral in numerals:
        floor = counts[-1].end if counts else 0
        if numeral.start() >= floor and (count := _count(numeral, floor, following, preceding)):
            counts.append(count)
    return counts, words


@cache
def _numeral() -> re.Pattern[str]:
    """4, four or 十二, but no part of 9-8, v4, 4.2, 4×, 20+, #4, ~4 or "4. Title"."""
    latin = "|".join(word for word in number_words() if word.isascii())
    han = "".join(word for word in number_words() if not word.isascii())
    return re.compile(
        rf"(?<![A-Za-z\d.§#/~≈<>_-])(?<!\d[:,+])(?:\d{{1,3}}|(?ai:{latin}))"
        rf"(?![A-Za-z\d%×+/_-]|[.,:]\d)|[{han}]{{1,3}}"
    )


def _count(
    numeral: re.Match[str],
    floor: int,
    following: dict[int, Found[str]],
    preceding: dict[int, Found[str]],
) -> Stated | None:
    text, (start, end) = numeral.string, numeral.span()
    if start in preceding and preceding[start].meaning == "vague":
        return None
    after = list(_run_after(end, following))
    end = after[-1].end if after else end
    joined = end in following and following[end].meaning == "joiner"
    ends = joined or bool(_ENDS.match(text, end))
    before = list(_run_before(text, start, floor, preceding))
    counted = any(word.meaning != "filler" for word in after)
    if has_han(numeral[0]) and not (after and after[0].meaning == "unit"):
        return None
    if not (counted or (ends and _stands_apart(text, start, end, before))):
        return None
    start = before[-1].start if before else start
    # In "new (three papers and one release)", the label belongs to the sum.
    is_term = joined or text[end:].lstrip().startswith("+")
    opens = bool(
        _subjects(after) or (_OPENS.search(text, max(start - 4, 0), start) and not is_term)
    )
    return Stated(
        start, end, _value(numeral[0]), _subjects([*after, *before]), ends, ends and opens
    )


def _stands_apart(text: str, start: int, end: int, before: list[Found[str]]) -> bool:
    """A bare number counts in "Staged (2)" and "Staged: 2", and not in "Increment 2"."""
    mark = text[max(start - _LABEL_REACH, 0) : start].rstrip()[-1:]
    if mark in ("(", "[", "【"):
        return start > 1 and text[start - 2] != "."  # not a list's "(2) Foo", nor §1.(2)
    return mark in (":", "=", "—", "–", "·") and (bool(before) or not text[end:].strip())


def _run_after(place: int, following: dict[int, Found[str]]) -> Iterator[Found[str]]:
    while (word := following.get(place)) and word.meaning in _COUNTING:
        yield word
        place = word.end


def _run_before(
    text: str, place: int, floor: int, preceding: dict[int, Found[str]]
) -> Iterator[Found[str]]:
    """From right to left, and across the colon or the bracket that ends a label."""
    while True:
        reach = range(place, max(place - _LABEL_REACH, floor) - 1, -1)
        ends = (
            end for end in reach if end in preceding and _AFTER_LABEL.fullmatch(text, end, place)
        )
        word = preceding.get(next(ends, -1))
        if word is None or word.meaning not in _COUNTING or word.start < floor:
            return
        if "·" in text[word.end : place] and text[place].isdigit() and not _is_last(text, place):
            return
        yield word
        place = word.start


def _is_last(text: str, place: int) -> bool:
    """ "Staged · 2 items" is a label and its count; in a longer row, each dot starts afresh."""
    return "·" not in text[place:] and text.count("·", 0, place) == 1


def _subjects(words: Iterable[Found[str]]) -> frozenset[str]:
    return _SUBJECTS.intersection(word.meaning for word in words)


def _skip_spaces(text: str, place: int, step: int) -> int:
    behind = step < 0
    while 0 <= place - behind < len(text) and text[place - behind] == " ":
        place += step
    return place


def _value(numeral: str) -> int:
    words = number_words()
    if numeral.isascii() or numeral.isdigit():
        return int(numeral) if numeral.isdigit() else words[numeral.lower()]
    value = 0
    for digit in map(words.__getitem__, numeral):  # 二十三 is 2 × 10 + 3
        value = (value or 1) * digit if digit == 10 else value + digit
    return value
