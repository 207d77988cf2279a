"""Markup and punctuation made plain in place, so that an offset still points at the quote."""

import re
from collections.abc import Iterable
from unicodedata import is_normalized

from briefgraph.ontology._keys import ARXIV_ID, WORD, arxiv_id, name_key, word_key

HAN = "\u3400-\u9fff"
# What follows a number that counts entries, as in 3 条
MEASURE_WORD = "[条件篇张项个]"
_HAN = re.compile(f"[{HAN}]")
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u00a0\u3000\u2002\u2003\u2009\u202f\u200b\ufeff\t‐‑‘’", "         --''"
)
# An image, an HTML tag, a link's brackets, an address, a colour code, emphasis or an escape.
_MARKUP = re.compile(
    r"!\[[^\[\]]{0,300}\]\([^()\s]{0,2000}\)"
    r"|</?(?:a|b|br|code|del|details|em|font|i|img|kbd|mark|p|span|strong|su[bp]|summary|u)\b"
    r"[^<>]{0,500}>"
    r"|\[(?=[^\[\]]{0,500}\]\([^()\s]{0,2000}\))"
    r"|(?P<target>\]\([^()\s]{0,2000}\))"
    r"|(?P<address><?https?://[!#-'*-;=?-Z^_a-z~]+(?<![.,;:])>?)"
    r"|\x1b\[[0-9;]{0,20}m|\*+|`+|(?<![A-Za-z0-9])_+|_+(?![A-Za-z0-9])|~~|\\(?=[^\w\s|])"
)
URL = re.compile(r"https?://[!#-'*-;=?-Z^_a-z~]+(?<![.,;:*])")


def plain(line: str) -> str:
    """`line` at the same length, with ASCII punctuation and with spaces in place of markup.

    An address leaves only its arXiv ID, in parentheses.
    """
    return _MARKUP.sub(_in_place_of, line.translate(_PLAIN))


def blank(text: str, spans: Iterable[tuple[int, int]], filler: str = " ") -> str:
    """`text` at the same length, with `filler` in place of `spans`."""
    pieces: list[str] = []
    place = 0
    for start, end in sorted(spans):
        if end > place:
            start = max(start, place)
            pieces += text[place:start], filler * (end - start)
            place = end
    return "".join(pieces) + text[place:]


def _in_place_of(markup: re.Match[str]) -> str:
    width = len(markup[0])
    if markup.lastgroup and (found := ARXIV_ID.search(markup[0])):
        return f"({found[0]})".rjust(width)
    return " " * width


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def tidy(text: str) -> str:
    return " ".join(text.split())


def haystack(text: str) -> str:
    """A string that holds the key of every name and ID that a reader can find in `text`.

    It goes line by line, as readers do. They find a name by its words as they stand, and look a
    declared one up by its normalised key.
    """
    lines = list(map(plain, text.split("\n")))
    keys = ["".join(map(word_key, WORD.findall(line))) for line in lines]
    normalised = (name_key(line) for line in lines if not is_normalized("NFKC", line))
    return " ".join(["".join(keys), *normalised, *map(arxiv_id, ARXIV_ID.finditer(text))])
