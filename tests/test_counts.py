"""A stated count against what it counts. Each case has a right number, and N stands for it."""

import re

import pytest
from loading import Loaded

TITLE = "# vision · daily brief (2026-03-10)\n\n"
ENGLISH = """
### Increment 1 · NET-new · FoxNet: thin kernels (arXiv:2603.00001)
- Key points: runs 3 passes over 2 images.

### Increment 2 · NET-new · OwlNet: night frames (arXiv:2603.00002)
- Key points: 4 items per batch.

### Increment 3 · follow-up, not NET-new · ElkNet: wide frames (arXiv:2603.00003)
- Key points: the code is out.
"""
CHINESE = """
### 增量 1 · NET-new · FoxNet：更薄的卷积核（arXiv:2603.00001）
- 要点：共 5 条规则

### 增量 2 · NET-new · OwlNet：夜间画面（arXiv:2603.00002）
- 要点：两个阶段
"""
NAMES = "- FoxNet (arXiv:2603.00001): thin\n- OwlNet (arXiv:2603.00002): dark\n"
CLAIMS = "1. FoxNet has no baseline.\n   - To verify: the table.\n2. OwlNet used one camera.\n"

CASES = [
    (3, "## Increments (N)\n" + ENGLISH),
    (3, "## N increments\n" + ENGLISH),
    (3, "Summary: N increments.\n\n## Increments\n" + ENGLISH),
    (3, "- Increments: N\n\n## Increments\n" + ENGLISH),
    (3, "## Increments\n\nN increments today.\n" + ENGLISH),
    (3, "## Increments\n" + ENGLISH + "\n## Summary\n\nWe have N increments and no claim.\n"),
    (2, "## 一、主增量（N 条）\n" + CHINESE),
    (2, "本轮新增 N 项。\n\n## 一、主增量\n" + CHINESE),
    (2, "- 增量条数：N 条\n\n## 一、主增量\n" + CHINESE),
    (2, "| 字段 | 值 |\n|---|---|\n| 密度 | 中：N 条主增量 |\n\n## 一、主增量\n" + CHINESE),
    (2, "## Staged (N)\n\n" + NAMES),
    (2, "## Staged: N\n\n" + NAMES),
    (2, "## Backlog — N items\n\n" + NAMES),
    (2, "## Citable arXiv IDs (N)\n\n" + NAMES),
    (2, "## Notes\n\nThe following N papers are still unanchored:\n\n" + NAMES),
    (2, "## 进展\n\n以下 N 项尚未锚入：\n\n" + NAMES),
    (
        2,
        "## 预备级（N 件）\n\n| 条目 | 状态 | 来源 |\n|---|---|---|\n"
        "| FoxNet | 候选 | a |\n| OwlNet | 候选 | b |\n",
    ),
    (2, "## Contradictions (N)\n\n" + CLAIMS),
    (2, "Summary: N claims to verify.\n\n## Contradictions\n\n" + CLAIMS),
    (2, "## Sources checked (N)\n\n- inbox/a/notes.md: 30 abstracts\n- inbox/b/notes.md: quiet\n"),
    (3, "## 来源\n\n- 新卡 0101-0103（N 张）\n"),
    (3, "## 来源\n\n- 新卡 0103-0101 共 N 张\n"),
    (3, "## Sources\n\n- N new cards (0101–0103)\n"),
    (3, "- 沿用 N 件：2603.00001 / 2603.00002 / 2603.00003\n"),
    (3, "- 净增 N 件（2 篇论文 + 1 个发版）\n"),
    (2, "Summary: 2 staged items.\n\n## Summary\n\nN staged items.\n"),
]


def miscounts(body):
    return [(count.stated, count.found) for count in Loaded(TITLE + body).reading.miscounts]


def stating(number, body):
    return re.sub(r"\bN\b", str(number), body)


@pytest.mark.parametrize(("right", "body"), CASES)
def test_only_the_wrong_number_is_a_miscount(right, body):
    assert miscounts(stating(right, body)) == []
    assert miscounts(stating(right + 1, body)) == [(right + 1, right)]


@pytest.mark.parametrize(
    ("heading", "stated"),
    [("Four increments", 4), ("四条主增量", 4), ("主增量（三条）", None), ("主增量（五条）", 5)],
)
def test_number_words(heading, stated):
    assert miscounts(f"## {heading}\n{ENGLISH}") == ([(stated, 3)] if stated else [])


@pytest.mark.parametrize(
    "overview",
    [
        "Summary: 3 increments (2 NET-new and 1 follow-up).",
        "Summary: 2 NET-new items, and 1 follow-up.",
        "Yesterday had 5 increments.",
        "On 2026-03-08: 5 increments.",
        "About 5 increments.",
        "Summary: 1 increment on night frames.",
        "Summary: 4 contradictions (1 new).",
        "Contradictions: 3 open, 1 new.",
        "Baseline: vision.md v3 (5 new papers)",
        "## §1.(4) Detection\n\n- FoxNet is anchored here.",
        "## Sources\n\n### Daily list (15 papers)\n\n- nothing on vision\n- two on speech",
        "## Sources\n\n- 8 条候选，含 FoxNet / OwlNet 等\n- 窗口 0900-1100，3 条",
        "## Staged (0)\n\n- None.",
        "## Backlog (12)\n\n- FoxNet has waited longest.",
    ],
)
def test_other_numbers_are_left_alone(overview):
    assert miscounts(f"{overview}\n\n## Increments\n{ENGLISH}") == []


def test_a_wrong_count_that_the_header_repeats_is_one_fault_with_every_side():
    (count,) = Loaded(
        f"{TITLE}Summary: 4 increments.\n\n## Increments (4)\n{ENGLISH}"
    ).reading.miscounts
    assert (count.line, count.quote) == (5, "Increments (4)")
    assert [side.line for side in count.against] == [7, 13, 3]
