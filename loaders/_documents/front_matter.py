"""YAML front matter, also where it is not valid YAML."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import yaml

from briefgraph.loaders._documents.lines import Line
from briefgraph.loaders._limits import MAX_FRONT_MATTER
from briefgraph.ontology._errors import BriefgraphError

# "title: Foo", "主分类：rag", or TOML's 'title = "Foo"'
_KEY = re.compile(r"""["']?(\w[\w -]{0,40}+)["']?\s*+(?:[:：](?!//)|=)\s*+(.*)""")
# "Rule #1 of Caching", of which YAML would take the end for a comment.
_NUMBER_SIGN = re.compile(r"\w[^#]*+#\w")
_FENCES = {"---": ("---", "..."), "+++": ("+++",)}
# A title or a comment may stand above it.
_LINES_ABOVE = 2
_LINES_SEARCHED = 50
_NOTHING = frozenset(("", "null", "~"))
# The YAML scanner slows down with the square of the number of brackets that are open.
_MOST_BRACKETS = 200


class Pair(NamedTuple):
    key: str
    values: tuple[str, ...]
    line: Line


def find_front_matter(lines: Sequence[Line]) -> range:
    """The places of its lines, with both fences. Empty where there is none."""
    filled = [place for place, line in enumerate(lines[:_LINES_SEARCHED]) if line.markup.strip()]
    for first, second in pairwise(filled[: _LINES_ABOVE + 2]):
        closings = _FENCES.get(lines[first].raw.strip())
        opening = lines[second].raw.strip()
        is_comment = first == filled[0] and second == first + 1 and opening.startswith("#")
        if closings and (_KEY.match(opening) or is_comment):
            for last in range(second, len(lines)):
                if lines[last].raw.rstrip() in closings:
                    inside = lines[first + 1 : last]
                    return range(first, last + 1) if _is_data(inside) else range(0)
    return range(0)


def _is_data(lines: Sequence[Line]) -> bool:
    """False for the prose and headings that stand between two rules of a page."""
    outer = [line.raw for line in lines if line.raw[:1].strip() and line.raw[0] != "-"]
    keyed = sum(bool(_KEY.match(raw)) for raw in outer)
    return 2 * keyed > len(outer) and not any(raw.startswith("## ") for raw in outer)


def read_front_matter(lines: Sequence[Line]) -> Iterator[Pair]:
    """Each key is parsed alone, so one bad value spoils no other and no alias is expanded."""
    if sum(len(line.raw) for line in lines) > MAX_FRONT_MATTER:
        raise BriefgraphError(
            f"The front matter is over the limit of {MAX_FRONT_MATTER:,} characters. "
            "Move its long values into the body."
        )
    groups: list[tuple[re.Match[str], Line, list[str]]] = []
    for line in lines[1:-1]:
        if key := _KEY.match(line.raw):
            groups.append((key, line, []))
        elif groups:
            groups[-1][2].append(line.raw)
    for key, line, below in groups:
        values = (value.strip() for value in _values(key[2], below))
        yield Pair(key[1], tuple(value for value in values if value not in _NOTHING), line)


def _values(first: str, below: list[str]) -> list[str]:
    source = "\n".join([f"key: {first}", *below])
    if source.count("[") + source.count("{") <= _MOST_BRACKETS and not _NUMBER_SIGN.match(first):
        # What is not valid, such as `title: Foo: a bar`, is read as it stands.
        with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):
            if document := yaml.compose(source, yaml.BaseLoader):
                return _scalars(document.value[0][1])
    listed = [line.strip()[2:] for line in below if line.strip().startswith("- ")]
    return [value.strip().strip("\"'") for value in (first, *listed)]


def _scalars(node: yaml.Node) -> list[str]:
    """The texts of a value, one level deep. A mapping is one text: `file: a.md · version: 3`."""
    if isinstance(node, yaml.ScalarNode):
        return [node.value]
    if isinstance(node, yaml.SequenceNode):
        distinct = dict.fromkeys(node.value)  # an alias is the same node again
        return [each.value for each in distinct if isinstance(each, yaml.ScalarNode)]
    pairs = {value: key for key, value in node.value if isinstance(value, yaml.ScalarNode)}
    named = (f"{key.value}: {value.value}" for value, key in pairs.items() if key.id == "scalar")
    return [" · ".join(named)]
