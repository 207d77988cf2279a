"""Lines and parts of lines, which keep their place in the file so that they can be quoted."""

import re
from collections.abc import Iterator
from typing import NamedTuple, Self

from briefgraph.loaders._text import plain

_QUOTE_LENGTH = 300
# "<!-- a remark -->", or one that is never closed.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# "```yaml" or "~~~"
_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,}+)")
# What `plain` leaves: tags of layout, entities, and images by reference such as ![Stars][badge].
_LAYOUT = re.compile(
    r"</?(?:t[dhr]|table|thead|tbody|div|center|[ou]l|li|h[1-6r]|small|picture|source)\b[^<>]*+>"
    r"|<(?:a|img)\b[^<>]*+>|&(?:nbsp|e[mn]sp);"
    r"|\[?!\[[^\[\]]*+\]\[[^\[\]]*+\](?:\]\[[^\[\]]*+\])?",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """A line or a part of one, in three forms of one length."""

    number: int
    raw: str  # as in the file
    markup: str  # without comments
    text: str  # without markup, and with ASCII punctuation

    def part(self, start: int, end: int | None = None) -> Self:
        return type(self)(
            self.number, self.raw[start:end], self.markup[start:end], self.text[start:end]
        )

    def quote(self, start: int = 0, end: int = 0) -> str:
        """The line, or of a long one the words from `start` to `end` and those around them."""
        if len(self.raw) <= _QUOTE_LENGTH:
            return self.raw.strip()
        first = start - _QUOTE_LENGTH // 3 if end > _QUOTE_LENGTH else 0
        first = max(first, 0)
        return self.raw[first : max(end, first + _QUOTE_LENGTH)].strip()


def visible_lines(text: str) -> list[Line]:
    """Every line. Comments and fenced code are blank, unless one fence wraps the whole text."""
    raws = text.split("\n")
    shown = _COMMENT.sub(_blank_comment, "\n".join(_outside_fences(raws))).split("\n")
    return [
        Line(number, raw, markup, _LAYOUT.sub(lambda tag: " " * len(tag[0]), plain(markup)))
        for number, (raw, markup) in enumerate(zip(raws, shown, strict=True), 1)
    ]


def _blank_comment(comment: re.Match[str]) -> str:
    # A comment that is never closed hides nothing: that would lose the rest of the file.
    if not comment[0].endswith("-->"):
        return comment[0]
    return "\n".join(" " * len(line) for line in comment[0].split("\n"))


def _outside_fences(raws: list[str]) -> list[str]:
    shown = list(raws)
    filled = [place for place, raw in enumerate(raws) if raw.strip()]
    for first, last in _fences(raws):
        is_wrapper = first == filled[0] and last == filled[-1]
        for place in (first, last) if is_wrapper else range(first, last + 1):
            shown[place] = " " * len(raws[place])
    return shown


def _fences(raws: list[str]) -> Iterator[tuple[int, int]]:
    first, opening = 0, ""
    for place, raw in enumerate(raws):
        if not (fence := _FENCE.match(raw)):
            continue
        if not opening:
            first, opening = place, fence[1]
        elif fence[1].startswith(opening) and raw.strip() == fence[1]:
            yield first, place
            opening = ""
