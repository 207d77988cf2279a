"""How much of the words at the head of an entry is its name."""

import re
from typing import NamedTuple

from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names.marks import QUOTED, WALL, is_article, without_cues
from briefgraph.loaders._names.spotting import Spot, is_report, spot_names
from briefgraph.loaders._text import HAN, MEASURE_WORD, has_han, tidy
from briefgraph.ontology._keys import is_coined, release_base

_LONGEST_TITLE = 25
_LONGEST_CHINESE_NAME = 24
_LONGEST_PASSING_NAME = 10
# ", or SLT", ", a new index", or the gap that a link or a bracket has left
_APPOSITION = re.compile(r", (?:or|an?|the) |(?<=\S) {3}")
# "A / B", "A, B" or "A vs B"
_LISTED = re.compile(r" [/+] |, | vs\.? ")
# "Small Pages, Large Wins"
_TWO_CLAUSES = re.compile(r"(?:[A-Z][a-z]+ )+[A-Z][a-z]+, (?:[A-Z][a-z]+ )+[A-Z][a-z]+")
# 鹂声 2.1
_CHINESE_RELEASE = re.compile(rf"[{HAN}]{{2,6}} ?[vV]?\d+(?:\.\d+)+")
# Particles and openings that make Chinese words a sentence
_CHINESE_SENTENCE = re.compile(
    rf"[,、的了是在这那都再还也先不]|\d ?{MEASURE_WORD}|^[\d无没暂本今其]"
)
# A name with marks that would end a word in prose: Foo<T>, Foo\Bar, R&D-Foo
_MARKED = re.compile(r'[A-Za-z][\w.-]*+(?:["<>\\#&@$^][\w.+-]*+)+(?= |$)', re.ASCII)
# "splits" or "revisited" after a name
_VERB = re.compile(r"\w+(?:s|ed)\b")


class Setting(NamedTuple):
    defined: bool  # the entry is the thing's own, and no passing mention
    delimited: bool  # a colon or bold type marks where the name ends
    identified: bool  # the entry has an arXiv ID


def name_in(head: str, setting: Setting, lexicon: Lexicon) -> Spot | None:
    if quoted := QUOTED.match(head):
        return Spot(*quoted.span(1), tidy(quoted[1]))
    text = without_cues(_APPOSITION.split(head)[0], lexicon)
    if skipped := len(text) - len(text.lstrip(f"{WALL} ")):  # "NET-new Foo"
        spot = name_in(head[skipped:], setting, lexicon) if text[skipped:] else None
        return spot and spot.moved(skipped)
    spots = list(spot_names(text, lexicon))
    words = text.split(WALL)[0].rstrip(" ,")
    whole = Spot(0, len(words), tidy(words), is_report(tidy(words), lexicon))
    first = spots[0] if spots and is_article(text[: spots[0].start].replace(WALL, "")) else None
    if setting.defined and _TWO_CLAUSES.fullmatch(words):
        return whole
    question = words[: words.find("?") + 1]
    if question != words and is_title(question) and has_han(words):  # "Is Foo Enough? 一项实测"
        return Spot(0, len(question), tidy(question))
    if is_title(words) and (setting.delimited or setting.identified or words.endswith("?")):
        listed = _LISTED.search(words) and (
            not setting.identified or all(is_coined(s.name) for s in spots)
        )
        return first if listed else whole
    if setting.defined and (marked := _MARKED.match(words)):
        return Spot(0, marked.end(), marked[0])
    if first:
        return (
            whole if _takes_the_rest(first, whole, words[first.end :].strip(), setting) else first
        )
    if len(whole.name) < 2 or any(
        whole.name.lower() in lexicon.words[n] for n in ("everyday", "generic")
    ):
        return None
    return (
        _chinese(whole, spots, setting)
        if has_han(words)
        else _uncapitalised(whole, spots, setting, lexicon)
    )


def is_title(text: str) -> bool:
    """Whether `text` is written as a title is: in Latin letters, most long words with a capital."""
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    capitals = sum(not word.islower() for word in words)
    sized = 1 < len(text.split()) <= _LONGEST_TITLE
    return sized and not has_han(text) and capitals >= 0.75 * len(words) > 0


def reads_as_a_phrase(words: str, lexicon: Lexicon) -> bool:
    """Whether Chinese words have the grammar of a remark, which a name lacks."""
    if words.isascii():
        return False
    opening = lexicon.cues.leftmost(words)
    return bool(_CHINESE_SENTENCE.search(words) or (opening and opening.start == 0))


def _takes_the_rest(first: Spot, whole: Spot, rest: str, setting: Setting) -> bool:
    """An entry on `Foo 新调度器` is not one on Foo; `Foo splits its service` is."""
    if not rest or first.report or release_base(first.name):
        return False
    if "→" in first.name and has_han(rest):
        return True
    if setting.defined and not setting.identified:
        described = (
            has_han(rest)
            and len(rest) <= _LONGEST_PASSING_NAME
            and not re.search(r"[\d/+、,]", rest)
        )
        if described or (
            whole.report and len(rest.split()) <= 4 and len(rest) <= _LONGEST_CHINESE_NAME * 2
        ):
            return True
    sentence_case = rest.islower() and not (is_coined(first.name) or first.name.isupper())
    return (
        setting.delimited
        and sentence_case
        and len(whole.name.split()) <= 4
        and not _VERB.match(rest)
    )


def _chinese(whole: Spot, spots: list[Spot], setting: Setting) -> Spot | None:
    if release := _CHINESE_RELEASE.match(whole.name):
        return Spot(0, release.end(), release[0])
    if not setting.defined:
        short = len(whole.name) <= _LONGEST_PASSING_NAME
        return whole if short and not _CHINESE_SENTENCE.search(whole.name) else None
    coined = next((spot for spot in spots if is_coined(spot.name) or spot.report), None)
    if coined and not whole.report:
        return coined
    return whole if len(whole.name) <= _LONGEST_CHINESE_NAME else None


def _uncapitalised(
    whole: Spot, spots: list[Spot], setting: Setting, lexicon: Lexicon
) -> Spot | None:
    """A package in lower case, a name after a few words, or a title in sentence case."""
    first, *others = whole.name.split()
    if first.islower() and first not in lexicon.words["everyday"]:
        if release_base(release := " ".join([first, *others[:1]])):
            return Spot(0, len(release), release)
        if not others and not first[1:2].isdigit():
            return whole
    if setting.defined and spots and (is_coined(spots[0].name) or spots[0].report):
        return spots[0]
    titled = (setting.delimited or setting.identified) and len(others) < _LONGEST_TITLE
    return whole if titled and not first[0].isdigit() else None
