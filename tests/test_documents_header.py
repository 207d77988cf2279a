"""The kind, topic, date and baseline of documents in many layouts."""

import datetime as dt

import pytest
from loading import DAY, outline

from briefgraph.loaders._load import UndatedError
from briefgraph.ontology._errors import BriefgraphError
from support import CORPORA

BODY = "\n\n## 1. Findings\n\n- FooNet (arXiv:2603.00001) is NET-new. Proposed section: §2.1\n"
PAPERS = "".join(
    f"- [A Study of Case Number {n}](https://arxiv.org/abs/2603.000{n})\n" for n in range(10, 22)
)

# Each says: robots, 2026-03-09 18:40, by Ana, against robots.md v7 of 03-08 with 31 citations.
HEADERS = {
    "lines": """# robots · brief (2026-03-09)

Author: Ana · written 2026-03-09 18:40 UTC · window 2026-03-06 to 2026-03-09
Baseline: robots.md v7 (updated 2026-03-08, 31 citations)""",
    "flattened": """robots 日间整理（2026年3月9日）
执行体：Ana · 日间轮 生成时间：2026/3/9 18:40 \
基线：robots.md v7 Mar08夜更新（Foo v0.2；引→约31条）""",
    "front matter": """---
topic: Robots
date: 2026-03-09T18:40:00Z
author: Ana
baseline:
  file: robots.md
  version: 7
  updated: 2026-03-08
  citations: 31
---
# What came in today""",
    "flat front matter": """
---
title: Tonight: three things
date: 9 Mar 2026 6:40 pm
by: Ana
baseline: robots.md (2026-03-08)
baseline_version: v7
baseline_citations: 31
---""",
    "labels beside values": """# Evening round-up

| | |
|---|---|
| **Analyst** | Ana (on call) |
| **Date** | March 9th, 2026, 18:40 |
| **Living doc** | `robots.md` rev 7, 8 March, 31 refs |""",
    "labels above values": """# 今日整理

| 日期 | 作者 | 基线 |
|---|---|---|
| 2026.03.09 18:40 | Ana | robots.md 第 7 版（3月8日，引用 31 条） |""",
    "tabs": "机器人简报\n作者\tAna\n时间\t2026-03-09 18:40\n"
    "活文档\trobots.md v7（03-08，引用数：31）",
    "bullets": """Weekly report

# ROBOTS — RESEARCH NOTES

- **AUTHOR:** Ana
- **Baseline:** [robots.md](../robots.md), version 7, updated 2026-03-08; citations: 31
- **Generated:** 2026-03-09 18:40""",
    "mail": """From: Ana
Date: Mon, 9 Mar 2026 18:40:00 +0000
Subject: what I found

Checked against robots.md v7 (8 Mar 2026, 31 citations).""",
    "own headings": """# Robots, 2026-03-09 18:40

## Author
Ana

## Baseline
robots.md v7, last edited 2026-03-08, 31 references""",
    "in a fence": "```markdown\n# robots brief 2026-03-09 18:40\n"
    "By: Ana | Base: robots.md v7 · 03-08 · 引→31",
}


@pytest.mark.parametrize("layout", HEADERS)
def test_a_brief_gives_its_header_in_any_layout(layout):
    text = HEADERS[layout] + BODY + ("```" if layout == "in a fence" else "")
    found = outline(text, "a1b2.txt")
    header, baseline = found.header, found.header.baseline
    assert (header.kind, header.topic, header.date) == ("brief", "robots", DAY)
    assert (header.time, header.author, found.warnings) == ("18:40", "Ana", ())
    assert (baseline.path, baseline.version) == ("robots.md", "v7")
    assert (baseline.date, baseline.citations) == (dt.date(2026, 3, 8), 31)
    assert baseline.quote in text.split("\n")[baseline.line - 1]


@pytest.mark.parametrize(
    ("path", "head", "topic"),
    [
        ("x.md", "# Daily brief: Code Review (2026-03-09)", "code-review"),
        ("x.md", "# Internet of Things daily research brief, 9 March 2026", "internet-of-things"),
        ("x.md", "# 向量检索每日简报 2026-03-09", "向量检索"),
        ("x.md", "# Knowledge graphs brief 2026-03-09", "knowledge-graphs"),
        ("x.md", "# agents · brief 2026-03-09", "agents"),
        ("x.md", "# Vector index sweep 2026-03-09\nagainst vector-index.md v14", "vector-index"),
        ("2026-03-09-db-brief.md", "# 数据库简报", "db"),
        ("20260309_db.md", "Some findings", "db"),
        ("db/briefs/2026/03/09.md", "# Brief", "db"),
        ("x.md", "# 数据库简报 2026-03-09\n基线：kb/db-survey.md v3", "db"),
        ("x.md", "# Ana · evening brief · Mar 9\nBaseline: db.md v3 (2026-03-08)", "db"),
        ("x.md", "# Brief #12\n\nTopic: LLM Infra\nWindow: 2026-03-08 → 2026-03-09", "llm-infra"),
        ("2026-03-09.md", "# db brief 09/03/2026", "db"),
        ("x.md", "# db brief\n\nAna, Monday 9 March 2026", "db"),
    ],
)
def test_topic_and_date_come_from_wherever_they_stand(path, head, topic):
    header = outline(head + BODY, path).header
    assert (header.kind, header.topic, header.date) == ("brief", topic, DAY)


def test_a_brief_with_no_topic_is_still_read():
    found = outline("# 简报（2026-03-09）\n\n今天没有新东西。")
    assert (found.header.kind, found.header.topic, found.header.date) == ("brief", "general", DAY)
    assert "--topic" in found.warnings[0]


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("# db brief", "no date.*--date"),
        ("# db brief\nBaseline: db.md v3 (updated 2026-03-08)", "no date"),
        ("# db brief (03/04/2026)", "03/04/2026 is ambiguous: 2026-03-04 or 2026-04-03"),
    ],
)
def test_a_brief_without_a_clear_date_is_refused_until_given_one(head, message):
    with pytest.raises(BriefgraphError, match=message):
        outline(head + BODY)
    assert outline(head + BODY, date=DAY).header.date == DAY


def test_an_undated_living_document_has_an_error_of_its_own():
    with pytest.raises(UndatedError):
        outline("# db: living survey\n\nCreated: 2025-01-01\n\n## Engines\n" + PAPERS, "db.md")


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("2026-03-09.md", "# Monday\n\nFooNet is net new today.", "brief"),
        ("x.md", "# 3月9日 2026-03-09\n\nFooNet 建议归入 §2。", "brief"),
        ("x.md", "# db 2026-03-09\nBaseline: db.md v3\n\nNothing today.", "brief"),
        ("x.md", "# For the living document, 2026-03-09\nBaseline: db.md v3" + BODY, "brief"),
        ("knowledge/2026-03-09-db.md", "# db" + BODY, "brief"),
        ("x.md", "# db notes, 2026-03-09" + BODY, "brief"),
        ("x.md", "# db, 2026-03-09\n\nFooNet is brand new, and fits §2.", "brief"),
        ("x.md", "# db, 2026-03-09\n\nThe logo is brand new.", "note"),
        ("runs/2026-03-09-db-sweep.md", "# db sweep\n\nFooNet: NET-new, §2", "brief"),
        ("2026-03-09-sweep.md", "# Sweep\n## Today\nagainst db.md v14\n\nNothing.", "brief"),
        ("x.md", "# 活文档增量 2026-03-09" + BODY, "brief"),
        ("2026-03-09.md", "# db\nv14, 30 citations\n## §1 A\n## §2 B\nFoo: NET-new", "brief"),
        ("2026-03-09/index.md", "# db" + BODY, "brief"),
        ("agents.md", "# Agents: living survey\nUpdated 2026-03-09\n## Tools\nFoo", "living"),
        ("db-2026-03-09.md", "# db, living\nv4, 9 citations\n## §1 A\nFoo, once NET-new", "living"),
        ("README.md", "# Briefs\n\nSince 2026-03-09 a brief flags things NET-new.", None),
        ("recipe.txt", "Boil the water.", None),
        ("x.md", "# db radar · 2026-03-09\n\nNothing NET-new.\n" + PAPERS, "note"),
        ("x.md", "# Lab notes 2026-03-09\nBaseline: 120 ms", "note"),
        ("inbox/ana/2026-03-09-arxiv-daily.md", PAPERS, "note"),
        ("2026-03-09-arxiv-daily.md", PAPERS, "digest"),
        ("x.md", "# Top papers 2026-03-09\n" + PAPERS.replace("\n", " 12 upvotes\n"), "votes"),
        ("reading-queue.md", "# Queue\nBaseline: db.md v3\n" + PAPERS, "queue"),
        ("README.md", "# Awesome DB\nUpdated 2026-03-09\n## Engines\n" + PAPERS, "living"),
        (
            "db.md",
            "# Databases\n\nrev 4 · 2026-03-09\n## §1 A\n## §2 B\nFoo, once NET-new",
            "living",
        ),
        (
            "knowledge/db.md",
            "# 数据库\n\n最后更新：2026-03-09\n\n## 引擎\n候选：Foo 未锚入",
            "living",
        ),
        ("x.md", "# Living Networks\n\n**arXiv**: 2603.00001\n**Added**: 2026-03-09", "card"),
        ("2603.00001.md", "# FooNet\n\nNET-new on 2026-03-09; proposed for §2", "card"),
        ("x.md", "---\ntype: living document\nupdated: 2026-03-09\n---\nFoo", "living"),
    ],
)
def test_kinds(path, text, kind):
    found = outline(text, path)
    assert (found and found.header.kind) == kind


def test_what_may_be_an_undated_brief_is_never_passed_over_in_silence():
    found = outline("# Findings" + BODY)
    assert found.header.kind == "note"
    assert "--kind brief --date" in found.warnings[0]


@pytest.mark.parametrize(
    ("line", "density"),
    [
        ("本轮增量密度为「中」——3 条", "中"),
        ("Density: low, two items", "low"),
        ("A high-density day", "high"),
    ],
)
def test_density(line, density):
    assert outline(f"# db brief 2026-03-09\n\n{line}{BODY}").header.density == density


def test_a_team_workspace_needs_no_options():
    root = CORPORA / "rag-team" / "docs"
    headers = [
        outline(path.read_text("utf-8"), path.relative_to(root).as_posix()).header
        for path in root.rglob("*.md")
    ]
    kinds = sorted(header.kind for header in headers)
    assert kinds == [
        *["brief"] * 6,
        *["card"] * 8,
        "living",
        *["note"] * 2,
        "queue",
        *["votes"] * 2,
    ]
    assert {h.topic for h in headers if h.kind in ("brief", "living")} == {"rag", "agent"}
    assert all(header.date for header in headers)


def test_a_memo_takes_its_topic_from_its_subject():
    text = (
        "To: the group\nFrom: the desk\nSubject: Caching brief, 2026-03-09\n\nFoxCache is NET-new."
    )
    header = outline(text, "1.txt").header
    assert (header.kind, header.topic, str(header.date)) == ("brief", "caching", "2026-03-09")
