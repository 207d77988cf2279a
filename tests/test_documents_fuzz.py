"""No text gives a traceback, and every quote stands on its line. Seeded, so that CI is steady."""

from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from loading import DAY, Loaded, outline

from briefgraph.loaders._decoding import decode
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._terms import DocumentKind
from support import CORPORA

SEEDED = settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
MARKS = [
    *"\n\n\n  |[]()（）【】:：,，.。;/*`#>-+•§→~\"'\\_\t\u2028\x0c",
    "\n\n",
    "**",
    "---",
    "```",
    "~~",
]
MARKUP = [
    *("\n# ", "\n## ", "\n- ", "\n  - ", "\n1. ", "\n| ", " |\n|---|---|\n", "\n---\n", "](", "!["),
    *(
        "<!--",
        "-->",
        "<tr>",
        "<td>",
        "</td>",
        "</tr>",
        "<table>",
        "<summary>",
        "</details>",
        "&#0;",
    ),
    *(
        "<a href=",
        "</a>",
        "<b>",
        "<h2>",
        "\n[a]: ",
        "&a ",
        "*a",
        "\ntitle: ",
        "\naliases: ",
        "\n一、",
    ),
]
WORDS = [
    *("FooNet", "Bar KV", "投机解码", "v0.9", "İß²½", "A Study of Many Things", "arXiv:", "pdf"),
    *("2603.00001", "https://arxiv.org/abs/2603.00002", "https://x.example/a", "10.1145/12(3"),
    *(
        "2026-03-09",
        "03/04/2026",
        "0001-01-01",
        "3-8",
        "十十月十十日",
        "22:20",
        "12▲",
        "3.1×",
        "db.md",
    ),
    *(
        "§1.(2)",
        "NET-new",
        "已锚入",
        "未锚入",
        "建议归入",
        "complements",
        "not covered",
        "Candidates",
    ),
    *(
        "Baseline: ",
        "Date: ",
        "Title",
        "Status",
        "Votes",
        "增量 1",
        "Increments (2)",
        "矛盾",
        "3 条",
    ),
]
pieces = st.sampled_from([*MARKS, *MARKUP, *WORDS, *WORDS]) | st.text(max_size=3)
made_up = st.lists(pieces, min_size=5, max_size=60).map("".join)
samples = st.sampled_from(sorted(CORPORA.glob("*/docs/**/*.md")))


@st.composite
def damaged(draw):
    """A stretch of a real document, with pieces put in at random places."""
    text = draw(samples).read_text("utf-8")
    start = draw(st.sampled_from([0, 0, 500, 1500]))
    text = text[start : start + 1200]
    for place, piece in draw(st.lists(st.tuples(st.integers(0, 1200), pieces), max_size=12)):
        text = text[:place] + piece + text[place + 1 :]
    return text


@pytest.mark.parametrize("kind", get_args(DocumentKind))
@SEEDED
@given(text=made_up | damaged())
def test_every_quote_is_on_its_line(kind, text):
    assert not Loaded(text, known=["FooNet", "Bar KV"], kind=kind, date=DAY).misquoted()


@SEEDED
@given(text=made_up | damaged(), path=st.sampled_from(["", "a", "knowledge/a.md", "cards/1-a.md"]))
def test_detection_gives_a_whole_header_or_a_message(text, path):
    with suppress(BriefgraphError):
        found = outline(text, path)
        if found and found.header.kind in ("brief", "digest", "living"):
            assert found.header.topic and found.header.date


@SEEDED
@given(data=st.binary(max_size=60), mark=st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]))
def test_bytes_give_clean_text_or_a_message(data, mark):
    with suppress(BriefgraphError):
        text = decode(mark + data)
        assert text.encode().strip() and not {"\r", "\0"} & set(text)
