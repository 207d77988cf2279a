"""Other names that follow a name: its abbreviation, its long form, or its other language."""

import re
from collections.abc import Iterator

from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names.heads import reads_as_a_phrase
from briefgraph.loaders._names.marks import ASIDE, IDENTIFIER, without_cues, without_ornaments
from briefgraph.loaders._names.spotting import Spot, spot_names
from briefgraph.loaders._text import has_han, tidy
from briefgraph.ontology._keys import initials, is_coined, name_key

# "Some Long Title, or SLT"
_OR = re.compile(r", or ([\w-]+)")
_CLOSING_QUOTES = re.compile(r"[ 」》”\"』]*")
_PIECES = re.compile(r"[,;·、]")


def aliases_of(spot: Spot, text: str, lexicon: Lexicon) -> Iterator[str]:
    other = _OR.match(text, spot.end)
    if other and (_abbreviates(other[1], spot.name) or spot.name.startswith(other[1])):
        yield other[1]
    quotes = _CLOSING_QUOTES.match(text, spot.end)
    aside = ASIDE.match(text, quotes.end() if quotes else spot.end)
    pieces = _PIECES.split(IDENTIFIER.sub("", aside[0][1:-1]))[:3] if aside else []
    announced = [_announced(piece, lexicon) for piece in pieces]
    # "Foo Bar（某某，简称 FB）": a bracket that gives names opens with the translation.
    translated = any(announced[1:2]) and " " in spot.name and not has_han(spot.name)
    for piece, given in zip(pieces, announced, strict=True):
        alias = without_ornaments(tidy(given or piece)).strip('"“”「」《》')
        translates = translated and piece is pieces[0] and _is_chinese_name(alias, lexicon)
        other_name = len(alias) > 1 and name_key(alias) != name_key(spot.name)
        if other_name and (given or translates or _is_alias(alias, spot, lexicon)):
            yield alias


def _announced(piece: str, lexicon: Lexicon) -> str:
    """Foo of "also known as Foo" and of "Foo for short"."""
    cue = next((cue for cue in lexicon.cues.scan(piece) if cue.meaning.meaning == "alias"), None)
    return (piece[cue.end :].strip() or piece[: cue.start]) if cue else ""


def _is_chinese_name(words: str, lexicon: Lexicon) -> bool:
    return len(words) > 3 and all(map(has_han, words)) and not reads_as_a_phrase(words, lexicon)


def _is_alias(alias: str, spot: Spot, lexicon: Lexicon) -> bool:
    """Brackets more often hold a maker, a venue or a remark."""
    if _abbreviates(alias, spot.name) or _abbreviates(spot.name, alias) or _clips(alias, spot.name):
        return True
    spotted = next(spot_names(without_cues(alias, lexicon), lexicon), None)
    if spotted is None or spotted.name != alias or spot.report:
        return False
    translates = not any(letter.isascii() and letter.isalpha() for letter in spot.name)
    return translates or (is_coined(alias) and " " not in alias and spot.name.count(" ") >= 2)


def _abbreviates(short: str, long: str) -> bool:
    """FBR for Foo-Bar Repair, and also where small words are left out."""
    letters = "".join(filter(str.isalnum, short)).lower()
    if " " in short or " " not in long or has_han(long) or not 2 <= len(letters) <= len(long) // 2:
        return False
    if letters[0] != long[0].lower() or not (short.isupper() or is_coined(short)):
        return False
    by_initials = short.isupper() or _is_subsequence(initials(short), initials(long))
    return by_initials and _is_subsequence(
        letters, long.lower() if len(letters) > 2 else initials(long)
    )


def _clips(short: str, long: str) -> bool:
    """FBar for FooBar. Its first letters alone may be its maker or its family."""
    one_word = is_coined(long) and long.replace("-", "").isalpha() and long.isascii()
    shorter = 2 < len(short) < len(long) and short[0] == long[0] and not long.startswith(short)
    return one_word and shorter and _is_subsequence(short, long)


def _is_subsequence(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
