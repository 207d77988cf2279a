"""Tokens before the name table exists: whatever looks like a name is an item."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from briefgraph.loaders._brief.tokenizer import Span, Tokenizer
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.loaders._gazetteer import VERSION_AHEAD
from briefgraph.loaders._lexicon import Cue
from briefgraph.loaders._names.marks import walled
from briefgraph.loaders._names.spotting import Spot, is_report, spot_names
from briefgraph.loaders._phrases import Found
from briefgraph.loaders._text import HAN, has_han
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._terms import STATUSES

# 前缀缓存, but nothing with a demonstrative or a particle in it
_CHINESE_NAME = re.compile(
    rf"(?![这那该本此其各某一两三相已未])(?:(?![是在了把被对为从有个])[{HAN}]){{2,10}}"
)
_CHINESE_TITLE = re.compile(r"《([^《》]{2,60})》")
_BEFORE_A_NAME = {"period", "comma", "colon", "and", "with", "of", *STATUSES}
_AFTER_A_NAME = {"period", "comma", "and", "open", "filler", "all", "arrow", "stop", *CLAIMS}
# "Sadly" or "Late-arriving"
_ORDINARY_WORD = re.compile(r"[A-Z][a-z]+(?:-[a-z]{2,})*")
# The Foo of "like Foo" and of "与 Foo"
_CAPITALISED_INSIDE = re.compile(rf"(?<=[a-z,/{HAN}] )[A-Z][a-z-]+")
_GOING_ON = {"text", "not", "self", "count", "all", "item"}
_LONGEST_SYSTEM_NAME = 30


@dataclass(frozen=True)
class GuessingTokenizer(Tokenizer):
    not_names: Set[str]

    def tokens(self, text: str, *, expects_section: bool = False) -> list[Token]:
        tokens = super().tokens(text, expects_section=expects_section)
        edge = Token("period", 0, 0)
        padded = [edge, *tokens, edge]
        for before, token, after in zip(padded, tokens, padded[2:], strict=False):
            name = text[token.start : token.end]
            if token.kind == "text" and _fills_a_place(before, name, after, text):
                token.kind, token.value = "item", name_key(name)
                token.guess = Spot(token.start, token.end, name, is_report(name, self.lexicon))
            elif token.guess and self._only_opens_a_sentence(before, name, after, text):
                token.kind, token.guess = "text", None
        return tokens

    @cached_property
    def _capitalised_inside(self) -> frozenset[str]:
        return frozenset(_CAPITALISED_INSIDE.findall(self.brief))

    def _only_opens_a_sentence(self, before: Token, word: str, after: Token, text: str) -> bool:
        """There any word has a capital. A name is followed by a cue, or has one elsewhere too."""
        following = text[after.start : after.end]
        return (
            before.kind in {"period", "colon"}
            and _ORDINARY_WORD.fullmatch(word) is not None
            and (
                following in {"a", "an", "the"}
                or after.kind in _GOING_ON
                or self._leads_up(word, after, following)
            )
            and not has_han(following)
            and word not in self._capitalised_inside
        )

    def _leads_up(self, word: str, after: Token, following: str) -> bool:
        """As in "Stays staged", "Squarely contradicts" and "Simulation only"."""
        is_opener = word.lower().removesuffix("s") in self.lexicon.words["openers"]
        return is_opener and (after.kind in {"section", *CLAIMS} or following == "only")

    def _names(self, text: str, cues: list[Found[Cue]], claims: list[Span]) -> list[Token]:
        topic_ends = {
            cue.start - gap for cue in cues if cue.meaning.meaning == "topic" for gap in (0, 1)
        }
        spots = spot_names(walled(text, claims), self.lexicon, chinese=has_han(text))
        guesses = [
            *self._releases(text),
            *(Spot(*title.span(), title[1]) for title in _CHINESE_TITLE.finditer(text)),
            *(spot for spot in spots if spot.end not in topic_ends and self._may_be_a_name(spot)),
        ]
        names = super()._names(text, cues, claims) + [
            Token("item", spot.start, spot.end, key, guess=spot)
            for spot in guesses
            if (key := name_key(spot.name)) not in self.gazetteer.items
        ]
        return sorted(names, key=lambda token: (token.start, -token.end))

    def _may_be_a_name(self, spot: Spot) -> bool:
        is_label = spot.name.lower() in self.lexicon.words["labels"]
        return not is_label and name_key(spot.name) not in self.not_names

    def _releases(self, text: str) -> Iterator[Spot]:
        """A known name with a version, which capitals do not give away."""
        for version in VERSION_AHEAD.finditer(text):
            first = max(version.start() - _LONGEST_SYSTEM_NAME, 0)
            for match in self.gazetteer.names_in(text[first : version.start()]):
                if first + match.end == version.start():
                    start = first + match.start
                    yield Spot(start, version.end(), text[start : version.end()])


def _fills_a_place(before: Token, name: str, after: Token, text: str) -> bool:
    """Chinese has no capitals: words are a name if they alone fill a place in a list."""
    return (
        before.kind in _BEFORE_A_NAME
        and after.kind in _AFTER_A_NAME
        and _CHINESE_NAME.fullmatch(name) is not None
        and any(_divides_a_list(token, text) for token in (before, after))
    )


def _divides_a_list(token: Token, text: str) -> bool:
    return text[token.start : token.end] == "、" or text[token.start - 1 : token.end + 1] == " / "
