"""How large and how deep a document may be. Below these limits, reading takes linear time."""

import re

from briefgraph.ontology._errors import BriefgraphError

MAX_BYTES = 10_000_000
MAX_LINE = 100_000
MAX_NESTING = 100
MAX_FRONT_MATTER = 200_000

_BRACKET = re.compile(r"[()\[\]{}（）【】]")
_OPENING = frozenset("([{（【")
# The markers that open a line: "  > - 1. " has three.
_MARKERS = re.compile(r"(?:[ \t]*+(?:>|[-*+•][ \t]|\d{1,9}[.)][ \t]))++")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BriefgraphError(
            f"The file is over the limit of {MAX_BYTES // 1_000_000} MB. Split it up."
        )


def check_shape(text: str) -> None:
    """Refuse a text that is too long, or has a line that is too long or too deeply nested."""
    check_size(len(text))
    indents: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise BriefgraphError(
                f"Line {number} has {len(line):,} characters, over the limit of {MAX_LINE:,}. "
                "Break it into shorter lines."
            )
        if max(_list_depth(line, indents), _bracket_depth(line)) > MAX_NESTING:
            raise BriefgraphError(
                f"Line {number} nests lists, quotes or brackets more than {MAX_NESTING} deep. "
                "Flatten it."
            )


def _list_depth(line: str, indents: list[int]) -> int:
    """The depth of a list item. `indents` holds those of the items above it, and is updated."""
    markers = _MARKERS.match(line)
    if not markers:
        return 0
    indent = len(line) - len(line.lstrip())
    while indents and indents[-1] >= indent:
        indents.pop()
    indents.append(indent)
    return len(indents) - 1 + len(markers[0].replace(">", "> ").split())


def _bracket_depth(line: str) -> int:
    if len(line) <= MAX_NESTING:
        return 0
    depth = deepest = 0
    for bracket in _BRACKET.findall(line):
        depth = depth + 1 if bracket in _OPENING else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
