"""Users' text stays text in every format."""

import csv
import datetime as dt
import io
import json

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from briefgraph.exports._tables import render
from briefgraph.exports._terminal import paragraph
from briefgraph.graph import Evidence

LONG = "一个很长的名字 with some English words in it " * 4
ROWS = [{"name": "投机解码", "runs": 3}, {"name": "vLLM", "runs": 12}, {"name": LONG, "runs": 1}]


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("briefgraph.exports._terminal._terminal_width", lambda: 80)


def test_chinese_is_aligned():
    _, _, first, second = render(ROWS[:2], "table").splitlines()
    assert cell_len(first[: first.index("3")]) == second.index("12")


def test_a_pipe_gets_whole_names():
    assert LONG in render(ROWS, "table")


@pytest.mark.usefixtures("terminal")
def test_a_terminal_gets_every_letter_within_its_width():
    for text in (render(ROWS, "table"), paragraph(LONG, "Risk  ")):
        assert max(map(cell_len, text.splitlines())) <= 80
        assert text.count("名") == text.count("English") == 4


@pytest.mark.parametrize("format_", ["table", "json", "csv", "markdown"])
def test_no_format_passes_an_escape_code(format_):
    text = render([{"name": "\x1b]0;title\x07 \x9b31m \u202eevil"}], format_)
    assert not set(text) & set("\x1b\x07\x9b\u202e")


@pytest.mark.usefixtures("terminal")
def test_rich_markup_is_text():
    assert "[bold]x[/] :smile:" in render([{"name": f"[bold]x[/] :smile: {LONG}"}], "table")


def test_json_is_one_array_with_dates_and_nested_evidence():
    rows = [{"day": dt.date(2026, 3, 1), "evidence": (Evidence("a.md", 2, "\x9b引"),)}]
    evidence = [{"document": "a.md", "line": 2, "quote": "\x9b引"}]
    assert json.loads(render(rows, "json")) == [{"day": "2026-03-01", "evidence": evidence}]
    assert json.loads(render([], "json")) == []


def test_csv_starts_no_formula():
    values = ["=1+1", " @SUM(A1)", "-2+3", "+x", -2, 'a "b",\nc']
    _, *rows = csv.reader(io.StringIO(render([{"v": value} for value in values], "csv")))
    assert [row[0] for row in rows] == ["'=1+1", "' @SUM(A1)", "'-2+3", "'+x", "-2", 'a "b",\nc']


def test_markdown_cells_read_back_as_written():
    value = r"a|b <script> *c* [d](e) `f` \ _g_ h_i &amp;"
    tokens = MarkdownIt().enable("table").parse(render([{"v": value}], "markdown"))
    (text,) = [token for token in tokens if token.type == "inline"][1].children
    assert (text.type, text.content) == ("text", value)
