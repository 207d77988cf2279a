"""Files as people save them, their dates, and the limits."""

import datetime as dt

import pytest
from loading import outline

from briefgraph.loaders._dates import dates_in, full_dates, time_in
from briefgraph.loaders._decoding import decode
from briefgraph.loaders._limits import MAX_BYTES, MAX_FRONT_MATTER, MAX_LINE
from briefgraph.ontology._errors import BriefgraphError

TEXT = "# 简报（2026-09-08）\n\n- 采用vLLM投机解码，NET-new\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
)
def test_every_encoding_and_line_break_gives_one_text(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_colour_codes_are_not_text():
    assert decode(TEXT.replace("NET-new", "\x1b[1;32mNET-new\x1b[0m").encode()) == TEXT


@pytest.mark.parametrize(
    "text", ["The café’s défense of naïve caching.\n" * 3, "FooNet · §2 — it’s new on the list"]
)
def test_western_text_is_not_taken_for_chinese(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\n1 0 obj", "binary"),
        (b"PK\x03\x04word/document.xml", "binary"),
        (bytes(range(256)) * 4, "binary"),
        (bytes(64), "binary"),
        (b"A text with\na stray \0 in it.\n" + b"More text.\n" * 20, "Line 2 holds a NUL"),
        (TEXT.encode()[:-12] + b"\xe7", "cut short"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
        (b"a" * (MAX_BYTES + 1), "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_text_is_refused_with_its_cause(data, cause):
    with pytest.raises(BriefgraphError, match=cause):
        decode(data)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\n" + "x" * (MAX_LINE + 1), "Line 2 has"),
        ("[" * 10_000, "Line 1 nests"),
        ("- " * 10_000 + "a", "Line 1 nests"),
        (">" * 10_000, "Line 1 nests"),
        ("\n".join(" " * depth + "- a" for depth in range(200)), "Line 101 nests"),
        ("---\n" + "key: value\n" * (MAX_FRONT_MATTER // 9) + "---\n", "front matter"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_past_a_limit_comes_a_refusal(text, cause):
    with pytest.raises(BriefgraphError, match=cause):
        outline(text)


@pytest.mark.parametrize(
    "written",
    [
        "2026-09-08",
        "2026/9/8",
        "2026.09.08",
        "2026年9月8日",
        "2026 年 09 月 08 号",
        "二〇二六年九月八日",
        "8 Sep 2026",
        "8th of September, 2026",
        "08-SEP-2026",
        "Tuesday, Sept. 8, 2026",
        "20260908",
        "2026-09-08T22:20:00+08:00",
    ],
)
def test_every_spelling_of_a_date(written):
    assert [each.readings for each in full_dates(f"brief ({written})")] == [(dt.date(2026, 9, 8),)]


@pytest.mark.parametrize(
    ("written", "days"),
    [("03/04/2026", [4, 3]), ("13/04/2026", [13]), ("04/13/2026", [13]), ("4.4.2026", [4])],
)
def test_day_and_month_may_be_either_way_round(written, days):
    assert [date.day for date in full_dates(written)[0].readings] == days


@pytest.mark.parametrize(
    ("text", "written", "today", "meant"),
    [
        ("jay 9-1 晚间", "9-1", "2026-09-08", "2026-09-01"),
        ("flagged on 10/30.", "10/30", "2026-11-02", "2026-10-30"),
        ("since Oct 08,", "Oct 08", "2026-10-09", "2026-10-08"),
        ("v310 Oct09午更新", "Oct09", "2026-10-09", "2026-10-09"),
        ("new on 8 Oct", "8 Oct", "2026-10-09", "2026-10-08"),
        ("11月2日首次出现", "11月2日", "2026-11-09", "2026-11-02"),
        ("flagged 12-30", "12-30", "2027-01-04", "2026-12-30"),
        ("on Dec 28th", "Dec 28th", "2027-01-04", "2026-12-28"),
        ("on 2025-02-03 at", "2025-02-03", "2026-11-09", "2025-02-03"),
    ],
)
def test_a_short_date_points_backwards(text, written, today, meant):
    found = dates_in(text, dt.date.fromisoformat(today))
    assert [(text[start:end], str(date)) for start, end, date in found] == [(written, meant)]


@pytest.mark.parametrize(
    "text",
    [
        "Foo v9-1 and Bar 0.9-1",
        "cards 0415-0417 and card 9-1",
        "arXiv:2609.01481, 0412-2609-01481",
        "§9.1, §9-1 and § 9/1",
        "8-9 条, 9-5% and 9/8×",
        "Llama-9-1 and 9-1B",
        "3-8 in all",
        "this may 5 times",
        "next on 9-10",
        "03/04/2026 and 2026-02-30",
    ],
)
def test_what_only_looks_like_a_date(text):
    assert not list(dates_in(text, dt.date(2026, 9, 8)))


@pytest.mark.parametrize(
    "text", ["21:05 CST", "2026-09-08T2105", "9:05 pm", "晚上9点05", "21:05:59"]
)
def test_times_of_day(text):
    assert time_in(text) == "21:05"
