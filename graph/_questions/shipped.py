"""The shipped queries, and the binding of their parameters."""

import datetime as dt
import re
from functools import cache
from pathlib import Path

from briefgraph.ontology._literals import Value, term

_FOLDER = Path(__file__).parents[1] / "queries"
# $as_of, or "$topic, ?topic": a parameter that the query also returns.
_PARAMETER = re.compile(r"\$(\w+)(, \?\1\b)?")
_DEFAULTS: dict[str, Value] = {"as_of": dt.date.max, "runs": 3}


def named_queries() -> dict[str, str]:
    """By name, the question that each query answers."""
    names = sorted(path.stem for path in _FOLDER.glob("*.rq"))
    return {name: _template(name).partition("\n")[0].removeprefix("# ") for name in names}


def parameters_of(name: str) -> set[str]:
    return {match[1] for match in _PARAMETER.finditer(_template(name))}


def query_text(name: str, **parameters: Value | None) -> str:
    """A query, ready to run. A parameter with no value and no default stays a variable.

    Values are written as RDF terms, so none can change the shape of the query.
    """
    values = _DEFAULTS | {key: value for key, value in parameters.items() if value is not None}

    def bound(match: re.Match[str]) -> str:
        if match[1] not in values:
            return f"?{match[1]}"
        return _written(values[match[1]]) + (match[2] or "")

    return _PARAMETER.sub(bound, _template(name))


def _written(value: Value) -> str:
    """The short forms, since people read the printed query. One with a date declares `xsd:`."""
    if isinstance(value, dt.date):
        return f'"{value.isoformat()[:10]}"^^xsd:date'
    return str(value) if isinstance(value, int) else term(value)


@cache
def _template(name: str) -> str:
    return (_FOLDER / f"{name}.rq").read_text("utf-8")
