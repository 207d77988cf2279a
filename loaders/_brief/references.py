"""Finds the numbers of sections in a block's text."""

import re
from collections.abc import Iterator

from briefgraph.loaders._brief.tokens import Token
from briefgraph.loaders._lexicon import Cue
from briefgraph.loaders._phrases import Found

_NUMBER = r"\d{1,2}(?:\.(?:\d{1,2}|\(\d{1,2}\)))*"
# §1.(3), Section 2.1, 第 2.1 节 or 2.1 节
_SECTION = re.compile(
    rf"(?=[§sS第\d])(?:(?:§+ ?|(?i:\bsections? |\bsec\.? ?))(?P<signed>{_NUMBER})(?!\d)"
    r"|(?:第 ?|(?<![\w.])(?=\d+\.)|(?<=[^\x00-\x7f])(?=\d+\.))"
    rf"(?P<chinese>{_NUMBER}) ?(?:小节|节|章))"
)
# "under 2.1", but not the figure in "2.1×" or "2.1 seconds"
_BARE_SECTION = re.compile(
    r"[ :]*(?:(?:it )?(?:under|in|to) )?([1-9]\d?\.(?:\d{1,2}|\(\d{1,2}\))(?:\.\d{1,2})?)"
    r"(?![\d.]\d|\d| ?[×x%倍]|[a-zA-Z]| (?!and|or|too|as|with|next|for)[a-z])"
)
# "Sections 2.1 and 2.2" or "§§2.1, 2.2"
_PLURAL = re.compile(r"§§|(?i:sections)")
_FURTHER = re.compile(rf"(?:,? (?:and|or) |, ?)({_NUMBER})(?!\d)")
# "2.1 Eviction: already has Foo"
_NUMBERED_LABEL = re.compile(r"\d\d?\.\d\d? [^\d:,。]{2,30}:")
# The arrow of "Foo → 2.1", but not of "1.8 → 2.1"
_ARROW = re.compile(r"(?=[→-])(?<!\d)(?<!\d )(?:→|->)")


def section_tokens(text: str, cues: list[Found[Cue]], *, expected: bool) -> Iterator[Token]:
    """A bare number is a section only after a cue that wants one, or where one is `expected`."""
    for found in _SECTION.finditer(text):
        yield Token("section", *found.span(), f"§{found['signed'] or found['chinese']}")
        end = found.end()
        while _PLURAL.match(found[0]) and (further := _FURTHER.match(text, end)):
            yield Token("section", *further.span(1), f"§{further[1]}")
            end = further.end()
    places = [0, text.find(":") + 1] if expected else []
    places += [cue.end for cue in cues if cue.meaning.meaning in {"proposed", "anchored"}]
    if _NUMBERED_LABEL.match(text) and any(cue.meaning.meaning == "anchored" for cue in cues):
        places.append(0)
    places += [arrow.end() for arrow in _ARROW.finditer(text)]
    for place in places:
        if bare := _BARE_SECTION.match(text, place):
            yield Token("section", *bare.span(1), f"§{bare[1]}")
