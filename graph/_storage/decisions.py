"""The decisions file: a YAML list that people can read, review and edit."""

from collections.abc import Sequence
from functools import cache
from itertools import count

import yaml
from pydantic import TypeAdapter, ValidationError

from briefgraph.graph._storage.files import write_whole
from briefgraph.graph._storage.reports import Decided
from briefgraph.graph._storage.truth import Truth
from briefgraph.ontology._decisions import (
    Assertion,
    Decision,
    Dismissal,
    FindingDismissal,
    Merge,
    Resolution,
    Split,
)
from briefgraph.ontology._errors import BriefgraphError

_HEADING = "# Written by `briefgraph decide`, oldest first. Edits count; comments are not kept.\n"
# It keeps every value as text: the ID 2610.00010 must not become a float.
_TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LEADING_FIELDS = ("id", "action")


@cache
def _adapter() -> TypeAdapter[tuple[Decision, ...]]:
    return TypeAdapter(tuple[Decision, ...])


def load_decisions(truth: Truth) -> tuple[Decision, ...]:
    data = truth.decisions_bytes()
    if not data:
        return ()
    try:
        return numbered(_adapter().validate_python(yaml.load(data, _TEXT_LOADER) or ()))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        fault = "is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")
    except ValidationError as error:
        fault = _first_fault(error)
    raise BriefgraphError(f"{truth.decisions} {fault}. Mend it, or restore it from git.")


def numbered(decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    """A decision with no id, or with one that a git merge has doubled, gets the next free one."""
    free = count(max((decision.id for decision in decisions), default=0) + 1)
    by_id: dict[int, Decision] = {}
    for decision in decisions:
        if not decision.id or decision.id in by_id:
            decision = decision.model_copy(update={"id": next(free)})
        by_id[decision.id] = decision
    return tuple(by_id.values())


def _first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    if not first["loc"]:
        return "is no list of decisions"
    place, *inside = first["loc"]
    field = f", `{inside[-1]}`" if inside else ""
    return f"has a fault in entry {int(place) + 1}{field}: {first['msg']}"


def save_decisions(truth: Truth, decisions: Sequence[Decision]) -> None:
    entries = (
        yaml.safe_dump([_fields(decision)], allow_unicode=True, sort_keys=False, width=10_000)
        for decision in decisions
    )
    write_whole(truth.decisions, "\n".join([_HEADING, *entries]).encode())


def _fields(decision: Decision) -> dict[str, object]:
    fields = decision.model_dump(exclude_none=True)
    reason = fields.pop("reason")
    return {name: fields[name] for name in _LEADING_FIELDS} | fields | {"reason": reason}


def describe(decision: Decision) -> Decided:
    match decision:
        case Merge():
            what = f"{decision.item} and {decision.other} are one item"
        case Split():
            what = f"{decision.item} and {decision.other} are two items"
        case Dismissal():
            what = f"{decision.item} is dismissed in {decision.topic or 'every topic'}"
        case FindingDismissal():
            what = f"the finding {decision.finding} is dismissed"
        case Resolution():
            what = f"{decision.contradiction} is resolved: {decision.quote}"
        case Assertion():
            claim = f"{decision.subject} {decision.predicate} {decision.object}"
            what = f"{claim}, by {decision.document}: {decision.quote}"
    return Decided(decision.id, decision.date, decision.action, what, decision.reason)
