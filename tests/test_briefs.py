"""The reader of briefs, on the cases in `briefs/`. A new wording is one more case there.

A case is `== title`, the body of a brief, `--`, and every statement that it must give.
"""

import re
from pathlib import Path

import pytest
from loading import DAY, Loaded

_CASE = re.compile(r"^== (.*)\n((?s:.*?))^--\n((?:.+\n)*)", re.MULTILINE)
CASES = [
    pytest.param(body, expected.splitlines(), id=f"{file.stem}: {title}")
    for file in sorted((Path(__file__).parent / "briefs").glob("*.txt"))
    for title, body, expected in _CASE.findall(file.read_text("utf-8"))
]


def brief(body):
    return Loaded(f"# Brief\n\n{body}", kind="brief", topic="caching", date=DAY)


def described(statement, items):
    """As in "Foo net-new since 2026-03-02", "Foo anchored-in §2" or "Bar complements Foo"."""
    words = [items[statement.subject].name, statement.predicate, statement.object]
    if statement.object in items:
        words[::2] = sorted([words[0], items[statement.object].name])
    details = {"since": statement.since, "for": statement.topic, "as": statement.priority}
    words += [f"{name} {value}" for name, value in details.items() if value]
    return " ".join(word for word in words if word != "status")


@pytest.mark.parametrize(("body", "expected"), CASES)
def test_a_brief_gives_exactly_its_statements(body, expected):
    loaded = brief(body)
    said = {described(statement, loaded.items) for statement in loaded.reading.statements}
    assert sorted(said) == sorted(expected)
    assert loaded.misquoted() == []


def test_a_name_in_the_title_is_nobodys_subject():
    loaded = Loaded("# CACHE-WATCH\n\nTwo parked today.", kind="brief", topic="caching", date=DAY)
    assert loaded.said == set()


def test_entries_numbered_with_any_word_are_contradictions():
    entries = ["风险 1 · PageWren 的 2× 只有一组数据", "风险 2 · ElkStore 未公开 trace", "Run 12"]
    assert len(brief("\n\n".join(["## 待核实", *entries])).reading.sightings) == 2
