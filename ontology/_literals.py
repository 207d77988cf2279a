"""Values as N-Triples and SPARQL both write them. Cheap to import."""

import datetime as dt
import re
from typing import TypeAlias

from briefgraph.ontology._iris import PREFIXES

# What a literal may not hold as it is: a quote, a backslash, a control character.
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029]')


class Node(str):
    """An IRI, as apart from a text."""

    __slots__ = ()


Value: TypeAlias = str | int | dt.date


def term(value: Value) -> str:
    if isinstance(value, Node):
        return f"<{value}>"
    if isinstance(value, str):
        return f'"{_ESCAPED.sub(_escape, value)}"'
    datatype = {bool: "boolean", int: "integer"}.get(type(value), "date")
    return f'"{str(value).lower()}"^^<{PREFIXES["xsd"]}{datatype}>'


def _escape(match: re.Match[str]) -> str:
    short = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r"}
    return short.get(match[0]) or f"\\u{ord(match[0]):04X}"
