"""The name that stands beside an arXiv ID."""

import re

from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names.aliases import aliases_of
from briefgraph.loaders._names.marks import IDENTIFIER, QUOTED, is_article, without_cues
from briefgraph.loaders._names.spotting import Spot, spot_names
from briefgraph.loaders._text import blank, has_han, plain, tidy
from briefgraph.ontology._keys import arxiv_id, is_coined
from briefgraph.ontology._records import Declaration

# A name lies within this many characters of its ID.
_REACH = 160
# " for " in "Streaming Indexes for Changing Corpora"
_SMALL_WORDS = re.compile(r"(?: (?:for|in|on|with|to|via|at|a|an))+ ")


def declare_identified(raw_line: str, line: int, lexicon: Lexicon) -> list[Declaration]:
    """Each ID of a line, with the name that stands directly before or else after it."""
    text = plain(raw_line)
    declarations = []
    for found in IDENTIFIER.finditer(text):
        first = max(found.start() - _REACH, 0)
        start, end = found.start() - first, found.end() - first
        window = text[first : found.end() + _REACH]
        window = blank(
            window, [id_.span() for id_ in IDENTIFIER.finditer(window) if id_.start() != start]
        )
        spot = name_before(window, start, lexicon) or _name_after(window, start, end, lexicon)
        if spot is None and window[:start].rstrip().endswith(","):
            spot = name_before(window, window.rindex(",", 0, start), lexicon)
        if spot:
            start, end = min(spot.start, start), max(spot.end, end)
        declarations.append(
            Declaration(
                names=(spot.name, *aliases_of(spot, window, lexicon)) if spot else (),
                arxiv=arxiv_id(found),
                line=line,
                quote=raw_line[first + start : first + end].strip() or raw_line.strip()[:_REACH],
            )
        )
    return declarations


def name_before(text: str, start: int, lexicon: Lexicon) -> Spot | None:
    """`Foo arXiv:…`, `Foo (arXiv:…)` or `Foo (FB, arXiv:…)`."""
    before = text[:start].rstrip()
    bracket = before.rfind("(")
    if bracket > before.rfind(")") and before.endswith((",", "(", "·", ";")):
        before = before[:bracket].rstrip()
    if (quoted := list(QUOTED.finditer(before))) and quoted[-1].end() == len(before):
        return Spot(*quoted[-1].span(1), tidy(quoted[-1][1]))
    spots = list(spot_names(without_cues(before, lexicon), lexicon, chinese=has_han(text)))
    if not spots or before[spots[-1].end :].strip("?!"):
        return None
    spot = spots[-1]
    between = before[spots[-2].end : spot.start] if len(spots) > 1 else ""
    if between == ", " and _is_a_clause(spot) and _is_a_clause(spots[-2], words=1):
        start = spots[-2].start
        if not before[:start].rstrip().endswith(","):
            return Spot(start, spot.end, tidy(before[start : spot.end]))
    # The last words of a title are no name.
    if between.strip() == ":" and " " in spot.name:
        return spots[-2]
    return None if _SMALL_WORDS.fullmatch(between) and not is_coined(spot.name) else spot


def _is_a_clause(spot: Spot, words: int = 2) -> bool:
    """Half of a title such as "Small Pages, Large Wins": plain words, and no coined name."""
    return len(spot.name.split()) >= words and not is_coined(spot.name) and spot.name.istitle()


def _name_after(text: str, start: int, end: int, lexicon: Lexicon) -> Spot | None:
    """`arXiv:… Foo` or `arXiv:… — Foo`."""
    offset = len(text) - len(text[end:].lstrip(" —–-:|("))
    after = without_cues(text[offset:], lexicon)
    spot = next(spot_names(after, lexicon, chinese=has_han(text)), None)
    if spot is None or not is_article(after[: spot.start]):
        return None
    # In "(2610.00001 Delta量化)" the words after the ID only describe it.
    if text[:start].endswith("(") and after[spot.end :][:1].isalpha():
        return None
    return spot.moved(offset)
