"""Spots what looks like a name in running text, before any name table exists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import HAN, has_han, tidy
from briefgraph.ontology._keys import is_coined

# A slash parts the names of a list, but not Foo/HF, P/D or 3059/3060.
_WORD = re.compile(
    r"[A-Za-z0-9À-ÖØ-öø-ɏΑ-ω]+(?:(?:[-._→]|'(?!s\b)|(?<=\b\w\w)(?<!-\w\w)/|(?<=\b\w)(?<!-\w)/"
    r"|/(?=\d++(?!\.)|[A-Z]{1,2}(?![A-Za-z0-9-])))[A-Za-z0-9À-ÖØ-öø-ɏΑ-ω]+)*(?:\+\+)?",
    re.ASCII,
)
_VERSION = re.compile(r"[vV]\d+(?:\.\d+)*|\d{1,3}(?:\.\d{1,3}){1,3}|\d{1,2}")
_YEAR_OR_DATE = re.compile(r"20\d\d(?:-\d\d){0,2}")
# What makes a number a quantity: 6×, 5%, 3 条, 1.8 s.
_UNIT = re.compile(
    r" ?(?:[×%▲+]|:\d|[条件个张篇次倍月日年点天源大棒位项种份]|(?:[mµn]?s|[KMGT]i?B|x)\b)"
)
# Too slight to be a name: T1, III, v42, Oct09, cs.LG, or a measure such as 975B or mW.
_SLIGHT = re.compile(
    r"[A-Za-z]|[A-Z]\d|[vV][\d.]+|[A-Z][a-z]{2}\d\d?|[\d.,/_-]+[A-Za-z]{0,3}(?:-[a-z]+)*"
    r"|I[IVX]I?|VI{1,3}|T\d{4}|(?:cs|stat|eess)\.[A-Z]{2}|[mkM]Wh?|mAh|[kMG]?Hz"
)
# Small words inside a title. English prose would run on through most of them.
_CONNECTOR = re.compile(
    "of|the|in|for|with|on|to|at|an?|and|via|is|are|over|under|from|by|without|beyond|through|as|but"
)
_SENTENCE_OPENERS = {"The", "A", "An", "Both", "So", "But", "And", "Yet", "Then", "Also", "Only"}
_PROSE_CONNECTORS = {("over",), ("without",), ("of",), ("of", "the"), ("the",), ("in", "the")}
# Grammar, which ends the Chinese description of a report.
_PARTICLES = "的与和跟及或是已未在了等中里仍也均都还被把将对比为从这那该本其但而就有无不"
_DESCRIPTION = re.compile(rf"[ →]?(?:\d+ ?)?(?:对比|(?![{_PARTICLES}])[{HAN}]){{2,14}}")
_CHINESE_RUN = re.compile(rf"(?<![A-Za-z] )(?:那[份篇个]|(?![{_PARTICLES}])[{HAN}]){{4,14}}")
# "ships" or "shipped", but not "loss" or "metrics"
_VERB = re.compile(r".*(?:ed|(?<![sc])s)")
_LONGEST_NAME = 12


class Spot(NamedTuple):
    start: int
    end: int
    name: str
    report: bool = False

    def moved(self, offset: int) -> "Spot":
        return self._replace(start=self.start + offset, end=self.end + offset)


def spot_names(text: str, lexicon: Lexicon, *, chinese: bool | None = None) -> Iterator[Spot]:
    """Amid Chinese, any Latin term stands out; in English, only capitals and coinages do."""
    spotter = _Spotter(text, lexicon, has_han(text) if chinese is None else chinese)
    place = 0
    while place < len(spotter.words):
        spot, place = spotter.name_at(place)
        if spot:
            yield spot


def spot_chinese_reports(text: str, lexicon: Lexicon) -> Iterator[Spot]:
    for run in _CHINESE_RUN.finditer(text):
        for end in range(run.end(), run.start() + 3, -1):
            if is_report(name := text[run.start() : end], lexicon):
                yield Spot(run.start(), end, name, report=True)
                break


def is_report(name: str, lexicon: Lexicon) -> bool:
    reports = lexicon.words["reports"]
    words = name.lower().split()
    return (len(words) > 1 and words[-1] in reports) or any(
        name[-size:] in reports for size in (2, 3, 4) if not name[-1:].isascii()
    )


class _Spotter:
    def __init__(self, text: str, lexicon: Lexicon, chinese: bool) -> None:
        self.text, self.lexicon, self.chinese = text, lexicon, chinese
        self.words = list(_WORD.finditer(text))
        self.everyday, self.generic = lexicon.words["everyday"], lexicon.words["generic"]
        self.venues, self.reports = lexicon.words["venues"], lexicon.words["reports"]
        self.organisations = lexicon.words["organisations"]

    def name_at(self, first: int) -> tuple[Spot | None, int]:
        """The name that opens with word `first`, and the word at which to go on."""
        if not self._opens(first):
            return None, first + 1
        last = self._last_word(first)
        words = [word[0] for word in self.words[first : last + 1]]
        common = [self._is_common(word) for word in words]
        start, end = self.words[first].start(), self.words[last].end()
        versus = self._versus(last)
        described = (versus and self._report_end(versus)) or self._report_end(last)
        owned = words[0].lower() in self.organisations
        if described and (owned or not all(common)):
            name = tidy(self.text[start:described])
            return Spot(start, described, name, report=True), self._word_at(described, last)
        if all(common) and not (owned and len(words) > 1 and words[-1].lower() in self.reports):
            return None, last + 1
        closed = _VERSION.fullmatch(words[-1]) or words[-1].lower() in self.reports
        if is_coined(words[0]) and all(common[1:]) and not closed:
            end = self.words[first].end()
        name = tidy(self.text[start:end])
        return Spot(start, end, name, is_report(name, self.lexicon)), last + 1

    def _opens(self, place: int) -> bool:
        word = self.words[place][0]
        lower = word.lower()
        if lower in self.venues or _SLIGHT.fullmatch(word) or lower.endswith((".md", ".txt")):
            return False
        if lower in self.everyday and not (
            word.isupper() and len(word) > 2 and not self.text.isupper()
        ):
            return self._opens_a_title(place)
        if word != lower:
            return True
        if lower in self.generic or not is_coined(word):
            return False
        # In English, `follow-up` is a word; `foo-d` and `foo_ring` are names.
        return self.chinese or not re.fullmatch(
            r"[a-z]+(?:-[a-z]{3,}|-(?:up|in|on|of|to))+|e\.g|i\.e", word
        )

    def _opens_a_title(self, place: int) -> bool:
        """An everyday word opens a name only with a capital, before two more such words."""
        words = [
            self.words[at][0] for at in range(place, place + 3) if at == place or self._follows(at)
        ]
        titled = all(word.istitle() and word.isalpha() for word in words)
        return len(words) == 3 and titled and words[0] not in _SENTENCE_OPENERS

    def _last_word(self, first: int) -> int:
        last = first
        while last - first < _LONGEST_NAME and self._follows(last + 1):
            word = self.words[last + 1]
            if _VERSION.fullmatch(word[0]) and not _UNIT.match(self.text, word.end()):
                return last + 1 if self._is_version(last + 1) else last
            skipped = self._connectors(last + 1, first)
            if not (self._follows(last + skipped + 1) and self._continues(last + skipped + 1)):
                break
            last += skipped + 1
        return last

    def _is_version(self, place: int) -> bool:
        """A bare whole number is a version only where no counted noun follows it."""
        if not self.words[place][0].isdigit():
            return True
        return not self._follows(place + 1) or self.words[place + 1][0] in self.everyday

    def _connectors(self, place: int, first: int) -> int:
        """How many words from `place` only join two parts of a name."""
        if _YEAR_OR_DATE.fullmatch(self.words[place][0]):
            return 1
        run: list[str] = []
        while len(run) < 2 and self._follows(place + len(run)):
            if not _CONNECTOR.fullmatch(word := self.words[place + len(run)][0]):
                break
            run.append(word)
        after = self.words[place + len(run)][0] if self._follows(place + len(run)) else ""
        if is_coined(self.words[first][0]) and place == first + 1:
            return 0
        if self.chinese and run != ["and"]:
            return len(run)
        in_a_title = place - first >= 3 and run != ["and"] and run[:1] not in (["is"], ["are"])
        joins = in_a_title or tuple(run) in _PROSE_CONNECTORS
        return len(run) if joins and not is_coined(after) else 0

    def _continues(self, place: int) -> bool:
        word = self.words[place][0]
        lower = word.lower()
        if word == lower or lower in self.venues or word[0].isdigit():
            return False
        if lower in self.lexicon.words["weekdays"] or word in {"I", "I'm", "I'd", "I'll"}:
            return False
        return not re.fullmatch(r"[A-Z]\d|T\d{4}", word)

    def _versus(self, last: int) -> int | None:
        if self._follows(last + 1) and self.words[last + 1][0] == "vs" and self._follows(last + 2):
            return self._last_word(last + 2) if self._opens(last + 2) else None
        return None

    def _report_end(self, last: int) -> int:
        """Where a description such as ` outage postmortem` or ` 事故复盘` ends, or else 0."""
        if self._follows(last + 1) and _YEAR_OR_DATE.fullmatch(self.words[last + 1][0]):
            last += 1
        if described := _DESCRIPTION.match(self.text, self.words[last].end()):
            for end in range(described.end(), described.start() + 1, -1):
                if is_report(self.text[described.start() : end], self.lexicon):
                    return end
            after = _WORD.match(self.text, described.end() + 1)
            return after.end() if after and after[0].lower() in self.reports else 0
        end = 0
        for place in range(last + 1, last + 4):
            word = self.words[place][0] if self._follows(place) else ""
            if word in self.reports:
                end = self.words[place].end()
            elif not word.islower() or word in self.everyday or _VERB.fullmatch(word):
                break
        return end

    def _follows(self, place: int) -> bool:
        """Whether word `place` stands one space after the word before it."""
        return (
            place < len(self.words)
            and self.text[self.words[place - 1].end() : self.words[place].start()] == " "
        )

    def _word_at(self, offset: int, place: int) -> int:
        while place < len(self.words) and self.words[place].start() < offset:
            place += 1
        return place

    def _is_common(self, word: str) -> bool:
        lower = word.lower()
        if lower in self.everyday:
            return not word.isupper()
        return lower in self.generic or lower in self.organisations or bool(_SLIGHT.fullmatch(word))
