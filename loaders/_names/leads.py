"""The thing that an entry opens with, as in `2. **Foo Bar** (FB, arXiv:2610.00001): …`."""

import re
from collections.abc import Iterator
from typing import Literal

from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names.aliases import aliases_of
from briefgraph.loaders._names.heads import Setting, is_title, name_in
from briefgraph.loaders._names.identified import name_before
from briefgraph.loaders._names.marks import (
    ASIDE,
    IDENTIFIER,
    ORDINAL,
    WALL,
    entry_number,
    without_cues,
    without_ornaments,
)
from briefgraph.loaders._names.spotting import Spot, spot_names
from briefgraph.loaders._text import HAN, URL, blank, has_han, plain, tidy
from briefgraph.ontology._keys import arxiv_id, is_coined
from briefgraph.ontology._records import Declaration
from briefgraph.ontology._terms import ItemKind

Role = Literal["defined", "named"]

# An entry's name is in its opening words, however long its line.
_OPENING = 600
_LONGEST_QUOTE = 240
# 【§2.1 · 2026-11-02】 or [NEW]
_TAG = re.compile(r"【[^【】]*】|\[[^\[\]]*\]")
# What parts the name from the rest: " · ", "|", a dash or an arrow; or what ends the search.
_BREAK = re.compile(r"·|\||—+|–| -{1,2} | →|→ |->|(?P<end>[。;§]|\.(?: |$))")
# A segment with a colon, or with an ID in brackets
_SUBTITLED = re.compile(r":|\(.*\d{4}\.\d")
_BOLD = re.compile(r"\*\*([^*]{2,200})\*\*")
_SHORT_CHINESE = re.compile(rf"[{HAN}]{{2,4}}")
_FIRST_OF_A_LIST = re.compile(r" *([A-Za-z][\w.-]*) *(?:[、,/]|$)", re.ASCII)
# The short name after a long title: "…for Faster Serving / FooNet"
_SLASHED_NAME = re.compile(r"(.+) / (\S+)")
_SENTENCE_END = re.compile(r"。|\. [A-Z]")
# "MLSys 2026" or "OSDI '24"
_BEFORE_A_YEAR = re.compile(r"[A-Za-z]+(?= ?'?(?:20)?\d\d\b)")


def declare_lead(raw_text: str, line: int, lexicon: Lexicon, role: Role) -> Declaration | None:
    raw = raw_text[:_OPENING]
    text = _without_numbers_and_tags(plain(raw), lexicon)
    identifiers = [found.span() for found in IDENTIFIER.finditer(text)]
    bare = blank(text, [*identifiers, *(found.span() for found in ASIDE.finditer(text))])
    setting = Setting(role == "defined", delimited=False, identified=bool(identifiers))
    heads = (
        _head(raw, bare, span, setting, lexicon) for span in _segments(text, bare, setting, lexicon)
    )
    spot, title = next(filter(None, heads), (None, None))
    if spot is None:
        return None
    arxiv = _own_identifier(text, spot, setting, lexicon)
    if arxiv and not has_han(spot.name):
        spot = spot._replace(report=False)
    title, short = _without_short_name(title, spot)
    link = URL.match(raw, spot.end + 2) if raw.startswith("](", spot.end) else None
    return Declaration(
        names=(spot.name, *aliases_of(spot, text, lexicon), *short),
        title=title if arxiv else None,
        arxiv=arxiv,
        url=link[0] if link and not arxiv else None,
        kind=_kind(text, spot, lexicon),
        role=role,
        line=line,
        quote=raw_text.strip()[:_LONGEST_QUOTE],
    )


def _without_short_name(title: str | None, spot: Spot) -> tuple[str | None, list[str]]:
    """Not where the title opens with a short name, or ends in a list such as "FooNet / BarNet"."""
    slashed = _SLASHED_NAME.fullmatch(title or "") if " " in spot.name else None
    if slashed and is_coined(slashed[2]) and not is_coined(slashed[1].rpartition(" ")[2]):
        return slashed[1], [slashed[2]]
    return title, []


def _without_numbers_and_tags(text: str, lexicon: Lexicon) -> str:
    if ordinal := ORDINAL.match(text):
        text = blank(text, [ordinal.span()])
    tags = [tag.span() for tag in _TAG.finditer(text) if _is_tag(tag[0][1:-1], lexicon)]
    return blank(text, [(0, entry_number(text, lexicon)), *tags])


def _is_tag(words: str, lexicon: Lexicon) -> bool:
    return (
        "§" in words or WALL in without_cues(words, lexicon) or not any(spot_names(words, lexicon))
    )


def _segments(text: str, bare: str, setting: Setting, lexicon: Lexicon) -> list[tuple[int, int]]:
    """In "增量 4 · 邻接确认 · Foo: …" tags come first, and the name is where the colon is."""
    segments = list(_between_breaks(bare))
    for place, (start, end) in enumerate(segments if setting.defined else ()):
        if _SUBTITLED.search(text, start, end):
            tags = bare[:start]
            if "·" in tags and not any(spot_names(without_cues(tags, lexicon), lexicon)):
                return segments[place:]
            break
    return segments


def _between_breaks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in _BREAK.finditer(text):
        yield start, found.start()
        if found["end"]:
            return
        start = found.end()
    yield start, len(text)


def _head(
    raw: str, text: str, span: tuple[int, int], setting: Setting, lexicon: Lexicon
) -> tuple[Spot, str | None] | None:
    """The name in one segment, after any labels, and its full title if a subtitle follows."""
    start, end = span
    words, colon, rest = text[start:end].partition(":")
    head = without_ornaments(words)
    # "补登：Foo (arXiv:…)"
    introduces = _SHORT_CHINESE.fullmatch(head) and (
        (setting.identified and _is_latin_name(rest)) or _opens_with_a_name(rest, setting)
    )
    if not head or introduces or _is_label(head, lexicon):
        return (
            _head(raw, text, (end - len(rest), end), setting, lexicon) if rest.strip(": ") else None
        )
    offset = text.index(head, start)
    delimited = setting.defined and (setting.identified or bool(colon))
    bold = _BOLD.match(raw, offset - 2) if offset >= 2 else None
    if bold and bold.end(1) < offset + len(head):
        head, delimited = text[offset : bold.end(1)].strip(), True
    spot = name_in(head, setting._replace(delimited=delimited), lexicon)
    if spot is None:
        return None
    subtitle = tidy(rest.strip().split("   ")[0])
    titled = spot.name == tidy(head) and is_title(subtitle)
    return spot.moved(offset), f"{spot.name}: {subtitle}" if titled else None


def _is_latin_name(words: str) -> bool:
    words = words.strip()
    return words.isascii() and (is_title(words) or (" " not in words and is_coined(words)))


def _opens_with_a_name(words: str, setting: Setting) -> bool:
    """As in "继续保留：FooNet、BarNet", where a name is all that stands before the next mark."""
    first = _FIRST_OF_A_LIST.match(words)
    return not setting.defined and first is not None and is_coined(first[1])


def _is_label(head: str, lexicon: Lexicon) -> bool:
    if head.lower() in lexicon.words["labels"] or not any(map(str.isalpha, head)):
        return True
    cue = lexicon.cues.leftmost(head)
    if cue and cue[:2] == (0, len(head)) and (has_han(head) or cue.meaning.meaning == "document"):
        return True
    words = without_cues(head, lexicon)
    if WALL not in words or any(spot_names(words, lexicon)):
        return False
    return words.lower().startswith((WALL, "not ", "非")) or len(head) < 8


def _own_identifier(text: str, spot: Spot, setting: Setting, lexicon: Lexicon) -> str | None:
    """The first ID, unless it stands beside another name or lies far down a passing mention."""
    found = IDENTIFIER.search(text)
    if found is None:
        return None
    between = text[spot.end : found.start()]
    if not ASIDE.sub("", between).strip(" ,·|—–-("):
        return arxiv_id(found)
    if _SENTENCE_END.search(between) or (has_han(spot.name) and not setting.defined):
        return None
    if "(" not in between:
        alone = setting.defined and not IDENTIFIER.search(text, found.end())
        return arxiv_id(found) if alone else None
    other = name_before(text, found.start(), lexicon)
    if other and other.start >= spot.end and not between.startswith(", or "):
        ordinary = other.name.islower() or not is_coined(other.name)
        subtitle = setting.defined and ":" in between and ordinary
        return arxiv_id(found) if subtitle else None
    near = setting.defined or not re.search("[,;]", between.rpartition("(")[0])
    return arxiv_id(found) if near else None


def _kind(text: str, spot: Spot, lexicon: Lexicon) -> ItemKind | None:
    if spot.report:
        return "report"
    words = _BEFORE_A_YEAR.findall(text, spot.end)
    return "paper" if any(word.lower() in lexicon.words["venues"] for word in words) else None
