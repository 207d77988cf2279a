"""The lexicon's phrase language, and a matcher in which the longest phrase wins.

`(a|b)` is a choice, `{name}` a class of words, `?` makes either optional, `…` skips a few words,
and `>` starts a part that must follow but is not part of the phrase. All else is literal.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

_SYMBOL = re.compile(r"\{[\w-]+\}|[()|?…>]|[^{()|?…>]+|\{")
# A Latin word, or any other single character.
_OPENING = re.compile(r"[a-z0-9]+|\S")
# The "new" of "brand-new" or "is_new"
_IN_A_WORD = re.compile(r"(?<=[a-z0-9][-_.])[a-z0-9]")
_GAP = r"((?:[^,;。!?.]|\.\S){1,60}?)"
_NOT_INSIDE_A_WORD = r"(?:(?<![a-z0-9])|(?![a-z0-9]|[-_][a-z0-9]))"
# What no list of words can say, with the openings that lead to it.
_BUILT_IN = {
    "file": (r"[a-z0-9_./-]{1,120}\.(?:md|txt)\b", {".md"}),
    "section": (r"(?:§|(?:sections?|sec\.?) *\d|第 *[\d一二三四五六七八九十]|\d+\.\(?\d)", {"§"}),
    "latin": (r"[a-z][\w.-]*", set()),
    "number": (r"\d+(?:[-/]\d+)*", set("0123456789")),
    "end": (r"(?![^\s,;:。.!?()|·—】\]]| *[^\W_])", set()),
}
_FILE_AHEAD = re.compile(_BUILT_IN["file"][0])


class _Compiled(NamedTuple):
    pattern: str
    openings: frozenset[str]
    optional: bool = False
    # Of a choice, so that a choice of choices tries the longest first.
    options: tuple[str, ...] = ()


class Found(NamedTuple, Generic[Meaning]):
    start: int
    end: int
    meaning: Meaning
    gap: tuple[int, int] | None = None


class _Candidate(Generic[Meaning]):
    def __init__(self, pattern: str, meaning: Meaning) -> None:
        self._pattern = pattern
        self.meaning = meaning
        self.looks_ahead = "(?=" in pattern

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Compiled on first use: one brief needs a small part of two languages."""
        return re.compile(self._pattern + _NOT_INSIDE_A_WORD)


class Phrases(Generic[Meaning]):
    """Phrases by their first word, so that each place of a line tries only a few."""

    def __init__(
        self, phrases: Iterable[tuple[str, Meaning]], classes: Mapping[str, Sequence[str]]
    ) -> None:
        self._classes = classes
        self._compiled_classes: dict[str, _Compiled] = {}
        self._by_opening: dict[str, list[_Candidate[Meaning]]] = defaultdict(list)
        for phrase, meaning in phrases:
            compiled = self._compile(phrase)
            candidate = _Candidate(compiled.pattern, meaning)
            for opening in compiled.openings:
                self._by_opening[opening].append(candidate)
        # Most Chinese characters open no phrase, and are passed over without a look-up.
        single = re.escape("".join(opening for opening in self._by_opening if len(opening) == 1))
        self._opening = re.compile(rf"[a-z0-9]+|[{single}._/-]")

    def scan(self, text: str) -> Iterator[Found[Meaning]]:
        """From left to right. The words that a phrase skips may hold phrases of their own."""
        text, resume = _lower(text), 0
        has_file = ".md" in text or ".txt" in text
        tails: list[tuple[int, int]] = []
        for word in self._opening.finditer(text):
            candidates = self._by_opening.get(opening := word[0])
            if has_file and _FILE_AHEAD.match(text, word.start()):
                candidates = [*(candidates or ()), *self._by_opening.get(".md", ())]
            elif opening[-1] <= "9" and opening.removeprefix("v").isdigit():  # 2026 or v42
                candidates = self._by_opening.get(opening[0])
            if not candidates or (start := word.start()) < resume or _IN_A_WORD.match(text, start):
                continue
            if tails:
                tails = [tail for tail in tails if tail[1] > start]
                if any(first <= start for first, _ in tails):
                    continue
            if found := _longest(text, start, candidates):
                yield found
                resume = found.gap[0] if found.gap else found.end
                if found.gap:
                    tails.append((found.gap[1], found.end))

    def leftmost(self, text: str) -> Found[Meaning] | None:
        return next(self.scan(text), None)

    def first(self, text: str) -> Meaning | None:
        found = self.leftmost(text)
        return found.meaning if found else None

    def _compile(self, phrase: str) -> _Compiled:
        symbols = _SYMBOL.findall(phrase.lower())[::-1]
        compiled = self._choice(symbols) if phrase.count("(") == phrase.count(")") else None
        if symbols or compiled is None:
            raise ValueError(f"unbalanced brackets in {phrase!r}")
        return compiled

    def _choice(self, symbols: list[str]) -> _Compiled:
        options = [self._sequence(symbols)]
        while symbols and symbols[-1] == "|":
            symbols.pop()
            options.append(self._sequence(symbols))
        return _either(options)

    def _sequence(self, symbols: list[str]) -> _Compiled:
        pattern, openings, optional = "", set[str](), True
        part = None
        while symbols and symbols[-1] not in "|)":
            if symbols[-1] == ">":
                symbols.pop()
                pattern += f"(?={self._sequence(symbols).pattern}{_NOT_INSIDE_A_WORD})"
                break
            part = self._part(symbols)
            if symbols and symbols[-1] == "?":
                symbols.pop()
                part = _Compiled(f"(?:{part.pattern})?", part.openings, optional=True)
            pattern += part.pattern
            if optional:
                openings |= part.openings
                optional = part.optional
        if part and part.pattern == pattern:
            return part
        return _Compiled(pattern, frozenset(openings), optional)

    def _part(self, symbols: list[str]) -> _Compiled:
        symbol = symbols.pop()
        if symbol == "(":
            choice = self._choice(symbols)
            if not symbols:
                raise ValueError("a bracket is not closed")
            symbols.pop()
            return choice
        if symbol == "…":
            return _Compiled(_GAP, frozenset())
        if symbol[0] == "{" and symbol[-1] == "}":
            return self._class(symbol[1:-1])
        opening = _OPENING.search(symbol)
        pattern = "[ -]*+".join(map(re.escape, re.split(r"[ -]+", symbol)))
        return _Compiled(pattern, frozenset([opening[0]] if opening else []), optional=not opening)

    def _class(self, name: str) -> _Compiled:
        if name in _BUILT_IN:
            pattern, openings = _BUILT_IN[name]
            return _Compiled(pattern, frozenset(openings))
        if name not in self._classes:
            raise ValueError(f"there is no class {{{name}}}")
        if name not in self._compiled_classes:
            self._compiled_classes[name] = _either(list(map(self._compile, self._classes[name])))
        return self._compiled_classes[name]


def _either(options: list[_Compiled]) -> _Compiled:
    flat = (pattern for option in options for pattern in option.options or (option.pattern,))
    patterns = tuple(sorted(flat, key=len, reverse=True))
    openings = frozenset[str]().union(*(option.openings for option in options))
    optional = any(option.optional for option in options)
    return _Compiled(f"(?:{'|'.join(patterns)})", openings, optional, patterns)


def _longest(
    text: str, start: int, candidates: Iterable[_Candidate[Meaning]]
) -> Found[Meaning] | None:
    """Skipped words do not count for a phrase, and one that looks ahead wins a tie."""
    best, best_size = None, 0.0
    for candidate in candidates:
        if match := candidate.regex.match(text, start):
            end = start + len(match[0].rstrip(" -"))
            gap = match.span(match.lastindex) if match.lastindex else None
            size = end - start - (gap[1] - gap[0] + 0.5 if gap else 0)
            size += 0.25 * candidate.looks_ahead
            if size > best_size:
                best, best_size = Found(start, end, candidate.meaning, gap), size
    return best


def _lower(text: str) -> str:
    lowered = text.lower()
    return lowered if len(lowered) == len(text) else "".join(c.lower()[0] for c in text)
