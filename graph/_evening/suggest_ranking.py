"""Which label a text resembles, from labelled examples. No model, and nothing to train."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from briefgraph.ontology._keys import name_words

Label = TypeVar("Label", bound=Hashable)
Vector = dict[str, float]

_GRAM_SIZES = (3, 4, 5)
_LONGEST_TEXT = 600
# Beside a title, the rest of an entry is mostly its authors and its venue.
_REMARK_WEIGHT = 0.3
_HEADING_WEIGHT = 0.5
_RIDGE = 1.0
_NEAREST = 300
_SWEEPS = 6


class Text:
    """The words, word pairs and character n-grams of a text, and of a remark that counts less."""

    def __init__(self, main: str, remark: str = "") -> None:
        self.main = main
        self.remark = remark

    @cached_property
    def terms(self) -> tuple[Vector, Vector]:
        (words, grams), (more_words, more_grams) = _terms(self.main), _terms(self.remark)
        return (
            _scaled(more_words, _REMARK_WEIGHT) | words,
            _scaled(more_grams, _REMARK_WEIGHT) | grams,
        )


class Example(NamedTuple, Generic[Label]):
    label: Label
    text: Text
    name: str | None = None  # of the item that it is about
    is_heading: bool = False


class Ranked(NamedTuple, Generic[Label]):
    label: Label
    score: float
    names: tuple[str, ...]  # of the examples that did most for it


def rank(query: Text, examples: Sequence[Example[Label]]) -> list[Ranked[Label]]:
    """The labels that have anything in common with `query`, best first.

    The score is the mean of two over TF-IDF vectors: the cosine to the label's centroid, which is
    steady with few examples, and ridge regression, which discounts what all labels share.
    """
    rarity = _rarity([example.text for example in examples])
    wanted = _vector(query, rarity)
    vectors = [_vector(example.text, rarity) for example in examples]
    likeness = [_dot(wanted, vector) for vector in vectors]
    shares = _ridge(vectors, likeness)
    members: dict[Label, list[int]] = defaultdict(list)
    for place, example in enumerate(examples):
        members[example.label].append(place)

    ranked = []
    for label, places in members.items():
        if not (total := sum(likeness[place] for place in places)):
            continue
        centroid = total / _length(_sum(vectors[place] for place in places))
        ridge = sum(shares.get(place, 0.0) for place in places)
        heading = sum(likeness[place] for place in places if examples[place].is_heading)
        helpful = sorted((at for at in places if shares.get(at, 0) > 0), key=lambda at: -shares[at])
        names = dict.fromkeys(filter(None, (examples[place].name for place in helpful)))
        score = (centroid + ridge + _HEADING_WEIGHT * heading) / 2
        ranked.append(Ranked(label, score, tuple(names)))
    return sorted(ranked, key=lambda each: -each.score)


def _ridge(vectors: Sequence[Vector], likeness: Sequence[float]) -> dict[int, float]:
    """By place, each near example's share in the query: (K + λI)⁻¹k, by Gauss-Seidel sweeps.

    One solution serves every label, since a label's score is the sum of its examples' shares.
    """
    nearest = sorted(range(len(vectors)), key=lambda place: -likeness[place])[:_NEAREST]
    shares = dict.fromkeys(nearest, 0.0)
    fitted: Vector = defaultdict(float)
    for _ in range(_SWEEPS):
        for place in nearest:
            residual = likeness[place] - _dot(vectors[place], fitted) - _RIDGE * shares[place]
            step = residual / (1 + _RIDGE)
            shares[place] += step
            for term, weight in vectors[place].items():
                fitted[term] += step * weight
    return shares


def _terms(text: str) -> tuple[Vector, Vector]:
    """Each Chinese character is a word, so word pairs are its bigrams."""
    words = name_words(text[:_LONGEST_TEXT])
    phrases = Counter(f"#{phrase}" for phrase in (*words, *map(" ".join, pairwise(words))))
    padded = [f" {word} " for word in words if word.isascii()]
    grams = Counter(
        word[start : start + size]
        for word in padded
        for size in _GRAM_SIZES
        for start in range(len(word) - size + 1)
    )
    return _damped(phrases), _damped(grams)


def _damped(counts: Mapping[str, int]) -> Vector:
    return {term: 1 + math.log(count) for term, count in counts.items()}


def _rarity(texts: Sequence[Text]) -> Vector:
    counts: Counter[str] = Counter()
    for text in texts:
        for part in text.terms:
            counts.update(part.keys())
    return {term: 1 + math.log((1 + len(texts)) / (1 + count)) for term, count in counts.items()}


def _vector(text: Text, rarity: Vector) -> Vector:
    """Of unit length, with words and n-grams weighing alike."""
    parts = [
        {term: weight * rarity[term] for term, weight in part.items() if term in rarity}
        for part in text.terms
    ]
    filled = [part for part in parts if part]
    vector: Vector = {}
    for part in filled:
        vector |= _scaled(part, 1 / (_length(part) * math.sqrt(len(filled))))
    return vector


def _scaled(vector: Vector, factor: float) -> Vector:
    return {term: weight * factor for term, weight in vector.items()}


def _sum(vectors: Iterable[Vector]) -> Vector:
    total: Vector = defaultdict(float)
    for vector in vectors:
        for term, weight in vector.items():
            total[term] += weight
    return total


def _dot(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0.0) for term, weight in one.items())


def _length(vector: Vector) -> float:
    return math.hypot(*vector.values())
