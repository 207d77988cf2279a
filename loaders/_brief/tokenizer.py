"""Turns a block's text into tokens. Where two overlap, the surer kind wins."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from briefgraph.loaders._brief.references import section_tokens
from briefgraph.loaders._brief.tokens import CLAIMS, PATH, Token
from briefgraph.loaders._dates import MONTHS
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Cue, Lexicon
from briefgraph.loaders._names.marks import IDENTIFIER
from briefgraph.loaders._phrases import Found
from briefgraph.loaders._text import MEASURE_WORD, blank
from briefgraph.ontology._keys import arxiv_id

Span = tuple[int, int]

_INBOX = re.compile(r"inbox/(\w+)")
_COUNTED = "net|new|staged|item|paper|incr|unanch|anch|cand|more|of"
_MONTH = "|".join(MONTHS)
_MARKS = {
    "open": r"[(【〔\[]",
    "close": r"[)】〕\]]",
    "arrow": r"→|-+>|=>|⇒|➜|➔|←",
    "colon": r":(?!\d\d)|\?(?= *(?i:yes|no|是|否)\b)",  # also "Anchored? No"
    "period": r"[。;!|]|\.(?=\s|$)|\?(?! [a-z与和跟])",  # a title may end in a question mark
    "comma": r",(?!\d{3})|—+|–|·| -{1,2} ",
    "and": r"/|\+(?!\d)",
    # 3 条, "two more", but not the day in "Nov 19 NET-new"
    "count": rf"(?<![\d.第-])(?<!第 )(?:\d{{1,3}}|[两三四五六七八九十几多]) ?{MEASURE_WORD}"
    rf"|(?<![\w.-])(?i:(?:\d{{1,2}}|two|three|four|five|six|several)(?= (?:{_COUNTED}))"
    rf"(?<!(?:{_MONTH}) \d)(?<!(?:{_MONTH}) \d\d))",
}
_MARK = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _MARKS.items()))
_SUMS_UP = re.compile("这|两[条件篇项个]")
_LETTER = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Tokenizer:
    lexicon: Lexicon
    gazetteer: Gazetteer
    living_file: str
    brief: str

    @cached_property
    def people(self) -> frozenset[str]:
        """Those who have a folder in the inbox."""
        return frozenset(name.lower() for name in _INBOX.findall(self.brief))

    def tokens(self, text: str, *, expects_section: bool = False) -> list[Token]:
        cues = [cue for cue in self.lexicon.cues.scan(text) if not self._is_ruled_out(cue.meaning)]
        fixed = [*section_tokens(text, cues, expected=expects_section), *self._paths(text)]
        items = self._items(_without(text, fixed), cues)
        marks = (Token(found.lastgroup or "", *found.span()) for found in _MARK.finditer(text))
        tokens = _first_to_each_place([*fixed, *items, *_cue_tokens(cues), *marks], len(text))
        tokens = list(_with_text_between(tokens, text))
        _demote_pairs(tokens, text)
        return tokens

    def _is_ruled_out(self, cue: Cue) -> bool:
        return bool(cue.unless) and any(word in self.brief for word in cue.unless)

    def _paths(self, text: str) -> Iterator[Token]:
        for found in PATH.finditer(text) if "/" in text or ".md" in text or ".txt" in text else ():
            name = found[0].rpartition("/")[2].lower()
            yield Token("document" if name == self.living_file else "path", *found.span(), found[0])

    def _items(self, text: str, cues: list[Found[Cue]]) -> list[Token]:
        identifiers = [
            Token("item", *found.span(), self.gazetteer.items.get(id_ := arxiv_id(found), id_))
            for found in IDENTIFIER.finditer(text)
        ]
        claims = [span for cue in cues if _is_firm(cue, text) for span in _spans(cue)]
        names = self._names(_without(text, identifiers), cues, claims)
        # A cue hides a name that it holds, and a name hides a cue.
        ends = {place: end for start, end in claims for place in range(start, end)}
        return identifiers + [name for name in names if name.end > ends.get(name.start, 0)]

    def _names(self, text: str, cues: list[Found[Cue]], claims: list[Span]) -> list[Token]:
        return [Token("item", *match) for match in self.gazetteer.names_in(text)]


def _without(text: str, tokens: list[Token]) -> str:
    return blank(text, [(token.start, token.end) for token in tokens])


def _demote_pairs(tokens: list[Token], text: str) -> None:
    """两条 is no pronoun in 两条 NET-new or 共两条：, where it counts, nor in A / B 这两条."""
    for before, token in pairwise(tokens):
        if (before.kind, token.kind) == ("item", "pair") and _SUMS_UP.match(text, token.start):
            token.kind = "filler"
        for pair, flag in ((before, token), (token, before)):
            counts = pair.kind == "pair" and _MARK.fullmatch(text, pair.start, pair.end)
            if counts and (
                flag.kind in {"net-new", "staged"} or (pair is before and flag.kind == "colon")
            ):
                pair.kind = "count"


def _cue_tokens(cues: list[Found[Cue]]) -> Iterator[Token]:
    for found in cues:
        first, *tail = _spans(found)
        if found.meaning.meaning != "plain":
            yield Token(found.meaning.meaning, *first, cue=found.meaning)
            yield from (Token("filler", *span) for span in tail)


def _spans(found: Found[Cue]) -> list[Span]:
    if found.gap:
        return [(found.start, found.gap[0]), (found.gap[1], found.end)]
    return [(found.start, found.end)]


def _is_firm(found: Found[Cue], text: str) -> bool:
    """Whether a cue ends a guessed name. A capital inside a sentence makes it a word of a title."""
    if found.meaning.meaning not in {*CLAIMS, "carried", "alias", "resolved", "priority"}:
        return False
    words = text[found.start : found.end]
    before = text[max(found.start - 2, 0) : found.start]
    return not (words.istitle() and before[1:] == " " and before[0].isalnum() and before.isascii())


def _first_to_each_place(candidates: Iterable[Token], length: int) -> list[Token]:
    taken = bytearray(length)
    tokens = []
    for token in candidates:
        if taken.find(1, token.start, token.end) < 0:
            taken[token.start : token.end] = b"\x01" * token.size
            tokens.append(token)
    return sorted(tokens, key=lambda token: token.start)


def _with_text_between(tokens: list[Token], text: str) -> Iterator[Token]:
    place = 0
    for token in [*tokens, Token("", len(text), len(text))]:
        if found := _LETTER.search(text, place, token.start):
            yield Token("text", found.start(), place + len(text[place : token.start].rstrip()))
        if token.kind:
            yield token
        place = token.end
