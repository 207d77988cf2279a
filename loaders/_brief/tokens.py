"""A block's text as a row of items, sections, cues and punctuation."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property

from briefgraph.loaders._dates import blank
from briefgraph.loaders._gazetteer import VERSION_AHEAD, Gazetteer
from briefgraph.loaders._lexicon import Cue, Lexicon
from briefgraph.loaders._names import IDENTIFIER
from briefgraph.loaders._phrases import Found
from briefgraph.loaders._spotting import Spot, has_han, is_report, spot_names
from briefgraph.loaders._text import HAN
from briefgraph.ontology._keys import arxiv_id, name_key
from briefgraph.ontology._terms import RELATIONS, STATUSES

CLAIMS = frozenset({*STATUSES, *RELATIONS, "proposed"})

_NUMBER = r"\d{1,2}(?:\.(?:\d{1,2}|\(\d{1,2}\)))*"
# §1.(3), Section 2.1, 第 2.1 节 or 2.1 节
_SECTION = re.compile(
    rf"(?:§+ ?|(?i:\bsections? |\bsec\.? ?))(?P<signed>{_NUMBER})(?!\d)"
    rf"|(?:第 ?|(?<![\w.])(?=\d+\.)|(?<=[^\x00-\x7f])(?=\d+\.))(?P<chinese>{_NUMBER}) ?(?:小节|节|章)"
)
# 2.1, which is a section only after a cue that wants one
_BARE_SECTION = re.compile(
    r"[ :]*(?:(?:it )?(?:under|in|to) )?([1-9]\d?\.(?:\d{1,2}|\(\d{1,2}\))(?:\.\d{1,2})?)(?![\d.]\d|\d| ?[×x%倍]|[a-zA-Z]| (?!and|or|too|as|with|next|for)[a-z])"
)
# inbox/kiri/notes.md or paper_cards/
PATH = re.compile(
    r"(?<![\w./-])(?:[\w./-]{1,200}\.(?:md|txt)\b|(?:inbox|organized)/[\w./-]*)", re.ASCII
)
_INBOX = re.compile(r"inbox/(\w+)")
_MARKS = re.compile(
    r"(?P<open>[(【\[])|(?P<close>[)】\]])|(?P<arrow>→|-+>|=>|⇒|➜|➔|←)"
    r"|(?P<answer>\?(?= *(?i:yes|no|是|否)\b))|(?P<period>[。;!?|]|\.(?=\s|$))|(?P<comma>,(?!\d{3})|—+|–|·| -{1,2} )|(?P<colon>:(?!\d\d))"
    r"|(?P<and>/|\+(?!\d))"
    r"|(?P<count>(?<![\d.-])(?:\d{1,3}|[两三四五六七八九十几多]) ?[条件篇张项个]"
    r"|(?<![\w.-])(?i:\d{1,2}|two|three|four|five|six|several)(?= (?i:net|new|staged|item|paper|incr|unanch|anch|cand|more|of)))"
)
_CHINESE_NAME = re.compile(
    rf"(?![这那该本此其各某一两三相已未])(?:(?![是在了把被对为从有个])[{HAN}]){{2,10}}"
)
_BEFORE_A_NAME = {"period", "comma", "colon", "and", "with", "of", *STATUSES}
_AFTER_A_NAME = {"period", "comma", "and", "open", "filler", "all", "arrow", "stop", *CLAIMS}
_MARKS_OR_WORDS = re.compile(r"[^\W_]")


@dataclass(eq=False, slots=True)
class Token:
    kind: str  # a cue's meaning, a group of `_MARKS`, or item, section, path, aside or text
    start: int
    end: int
    value: str = ""  # an item's id, or a section's number
    cue: Cue | None = None
    guess: Spot | None = None  # for a name that no table knows yet
    title: str | None = None  # a section's
    inside: list[list["Token"]] = field(default_factory=list)  # an aside's clauses

    @property
    def size(self) -> int:
        return self.end - self.start


@dataclass(frozen=True)
class Tokenizer:
    """With `guessing`, whatever looks like a name is an item, unless it is in `not_names`."""

    lexicon: Lexicon
    gazetteer: Gazetteer
    living_file: str
    brief: str
    guessing: bool = False
    not_names: Set[str] = frozenset()

    @cached_property
    def people(self) -> frozenset[str]:
        """Those who have a folder in the inbox."""
        return frozenset(name.lower() for name in _INBOX.findall(self.brief))

    def tokens(self, text: str, *, expects_section: bool = False) -> list[Token]:
        cues = [cue for cue in self.lexicon.cues.scan(text) if not self._is_ruled_out(cue.meaning)]
        fixed = [*self._sections(text, cues, expects_section), *self._paths(text)]
        open_text = blank(text, [(token.start, token.end) for token in fixed])
        marks = (
            Token("colon" if found["answer"] else found.lastgroup or "", *found.span())
            for found in _MARKS.finditer(text)
        )
        taken = bytearray(len(text))
        tokens = []
        for token in (*fixed, *self._items(open_text, cues), *self._cues(cues), *marks):
            if taken.find(1, token.start, token.end) < 0:
                taken[token.start : token.end] = b"\x01" * token.size
                tokens.append(token)
        tokens.sort(key=lambda token: token.start)
        tokens = list(_with_text_between(tokens, text))
        if self.guessing:
            self._guess_chinese(tokens, text)
        return tokens

    def _is_ruled_out(self, cue: Cue) -> bool:
        return any(word in self.brief for word in cue.unless)

    def _sections(self, text: str, cues: list[Found[Cue]], expected: bool) -> Iterator[Token]:
        for found in _SECTION.finditer(text):
            yield Token("section", *found.span(), f"§{found['signed'] or found['chinese']}")
        wanting = [cue.end for cue in cues if cue.meaning.meaning in {"proposed", "anchored"}]
        wanting += [
            arrow.end()
            for arrow in re.finditer("→|->", text)
            if not text[: arrow.start()].rstrip()[-1:].isdigit()
        ]
        for place in [0, text.find(":") + 1] * expected + wanting:
            if found := _BARE_SECTION.match(text, place):  # type: ignore[assignment]
                yield Token("section", *found.span(1), f"§{found[1]}")

    def _paths(self, text: str) -> Iterator[Token]:
        for found in PATH.finditer(text):
            name = found[0].rpartition("/")[2].lower()
            yield Token("document" if name == self.living_file else "path", *found.span(), found[0])

    def _items(self, text: str, cues: list[Found[Cue]]) -> list[Token]:
        identifiers = [
            Token("item", *found.span(), self.gazetteer.items.get(id_ := arxiv_id(found), id_))
            for found in IDENTIFIER.finditer(text)
        ]
        text = blank(text, [(token.start, token.end) for token in identifiers])
        names = [Token("item", *match) for match in self.gazetteer.names_in(text)]
        claims = [span for cue in cues if _is_firm(cue, text) for span in _spans(cue)]
        if self.guessing:
            names += self._releases(text)
            topics = {
                cue.start - gap for cue in cues if cue.meaning.meaning == "topic" for gap in (0, 1)
            }
            guesses = self._guesses(_walled(text, claims), has_han(text))
            names += [guess for guess in guesses if guess.end not in topics]
            names.sort(key=lambda token: (token.start, -token.end, token.guess is not None))
        # A cue hides a name that it holds, and a name hides a cue.
        ends = {place: end for start, end in claims for place in range(start, end)}
        return identifiers + [name for name in names if name.end > ends.get(name.start, 0)]

    def _releases(self, text: str) -> Iterator[Token]:
        """A known name with a version that is not known, which capitals do not give away."""
        for version in VERSION_AHEAD.finditer(text):
            first = max(version.start() - 30, 0)
            for match in self.gazetteer.names_in(text[first : version.start()]):
                if first + match.end == version.start():
                    start, name = first + match.start, text[first + match.start : version.end()]
                    if name_key(name) not in self.gazetteer.items:
                        yield Token(
                            "item",
                            start,
                            version.end(),
                            name_key(name),
                            guess=Spot(start, version.end(), name),
                        )

    def _guess_chinese(self, tokens: list[Token], text: str) -> None:
        """Chinese has no capitals: words are a name if they alone fill a place in a list."""
        for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
            name = text[token.start : token.end]
            if token.kind != "text" or not _CHINESE_NAME.fullmatch(name):
                continue
            kinds = before.kind if before else "period", after.kind if after else "period"
            divided = any(
                t
                and text[t.start - 1 : t.end + 1].endswith((" / "))
                or t
                and text[t.start : t.end] == "、"
                for t in (before, after)
            )
            if kinds[0] in _BEFORE_A_NAME and kinds[1] in _AFTER_A_NAME and divided:
                token.kind, token.value = "item", name_key(name)
                token.guess = Spot(token.start, token.end, name, is_report(name, self.lexicon))

    def _guesses(self, text: str, chinese: bool) -> Iterator[Token]:
        for spot in spot_names(text, self.lexicon, chinese=chinese):
            key = name_key(spot.name)
            known = key in self.gazetteer.items or spot.name.lower() in self.lexicon.words["labels"]
            if not known and key not in self.not_names:
                yield Token("item", spot.start, spot.end, key, guess=spot)

    @staticmethod
    def _cues(cues: list[Found[Cue]]) -> Iterator[Token]:
        for found in cues:
            first, *tail = _spans(found)
            if found.meaning.meaning != "plain":
                yield Token(found.meaning.meaning, *first, cue=found.meaning)
                yield from (Token("filler", *span) for span in tail)


def _spans(found: Found[Cue]) -> list[tuple[int, int]]:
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


def _walled(text: str, spans: list[tuple[int, int]]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\x00" * (end - start)
    return "".join(characters)


def _with_text_between(tokens: list[Token], text: str) -> Iterator[Token]:
    place = 0
    for token in [*tokens, Token("", len(text), len(text))]:
        if found := _MARKS_OR_WORDS.search(text, place, token.start):
            yield Token("text", found.start(), place + len(text[place : token.start].rstrip()))
        if token.kind:
            yield token
        place = token.end
