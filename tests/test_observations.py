"""Votes, cards, queue entries and figures that a brief reports."""

import pytest
from loading import Loaded

TITLE = "# vision · daily brief (2026-03-10)\n\n"
FOX, OWL = "2603.00001", "2603.00002"


def read(entry="", before="", after=""):
    loaded = Loaded(
        f"{TITLE}{before}\n\n## Increments\n\n"
        f"### Increment 1 · NET-new · OwlNet: night frames (arXiv:{OWL})\n- Credibility: high\n\n"
        f"### Increment 2 · NET-new · FoxNet: thin kernels (arXiv:{FOX})\n{entry}\n\n{after}\n"
    )
    assert loaded.misquoted() == []
    return loaded.reading


def observed(reading):
    return [(seen.item, seen.kind, seen.value, seen.date.day) for seen in reading.observations]


@pytest.mark.parametrize(
    ("line", "votes"),
    [
        ("- 来源：日榜第 3 位（41▲）", [("41", 10)]),
        ("- Source: the daily list, 1,204 upvotes", [("1204", 10)]),
        ("- 票数：3-8（12▲）→ 3-9（12▲）→ 3-10（15▲ +3）", [("12", 8), ("12", 9), ("15", 10)]),
        ("- Trend: 12 votes on 03-08, 30 votes on 03-09", [("12", 8), ("30", 9)]),
        ("- Trend: 30 votes, up from 12 votes", [("30", 10)]),
        ("- 票数：12▲ → 30▲", [("30", 10)]),
        ("- 票数：30▲（+18▲）", [("30", 10)]),
        ("- Key points: a frame needs 3 votes to be kept", []),
    ],
)
def test_votes_with_their_days(line, votes):
    assert observed(read(line)) == [(FOX, "votes", *vote) for vote in votes]


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("- 来源：paper_card 0101", [("card", "0101")]),
        ("- Source: card #101", [("card", "101")]),
        ("- 可信度：中（paper_card 尚未入库）", [("no-card", None)]),
        ("- Credibility: medium, no card yet", [("no-card", None)]),
        ("- 建议：若明天仍无 paper_card，就先搁置", []),
        ("- 来源：paper_cards 0101-0103", []),
        ("- Key points: runs on one graphics card", []),
        ("- 来源：queue/work-queue.md 选题榜", [("queued", "选题榜")]),
    ],
)
def test_cards_and_the_queue(line, seen):
    assert observed(read(line)) == [(FOX, *one, 10) for one in seen]


def test_a_list_of_sources_gives_each_item_its_own():
    sources = (
        "## Sources\n\n- Daily list: FoxNet 12▲, OwlNet 30▲\n- 0101-2603-00002 OwlNet\n"
        f"- work-queue.md: {FOX}\n- notes.md: OwlNet should go on the work queue\n"
    )
    assert observed(read(before=sources)) == [
        (FOX, "votes", "12", 10),
        (OWL, "votes", "30", 10),
        (OWL, "card", "0101", 10),
        (FOX, "queued", None, 10),
    ]


@pytest.mark.parametrize(
    ("points", "values"),
    [
        ("比 OwlNet 快 2.5×，延迟 1.8 s，显存少 46%", ["2.5×", "1.8 s", "46%"]),
        ("~3x faster at 9,400 QPS and 2–8 ms", ["~3x", "9,400 QPS", "2–8 ms"]),
        ("on 8×H100 and a 16×16 grid, or 4x A100", []),
        ("v1.5 of 2026-03-01, with 3 steps and 2 samples, as in the 2020s; see §2.1", []),
    ],
)
def test_figures_belong_to_the_increment(points, values):
    figures = read(f"- Key points: {points}").figures
    assert [(figure.item, figure.value) for figure in figures] == [(FOX, v) for v in values]
    assert all(points in figure.quote for figure in figures if ";" not in points)


def test_a_neighbours_figure_is_its_own_and_a_doubtful_one_is_nobodys():
    reading = read(
        "- Relation: complements OwlNet (45% at night)",
        after="## Contradictions\n\n1. FoxNet vs OwlNet\n   - One gains 18%, the other 31%.",
    )
    assert [(figure.item, figure.value) for figure in reading.figures] == [(OWL, "45%")]


def test_the_real_briefs_give_a_trajectory_and_a_missing_card(inference):
    history = inference.show("2609.03430")
    assert [(vote.date.day, vote.value) for vote in history.votes] == [
        (6, "164"),
        (7, "164"),
        (8, "166"),
    ]
    assert {card.kind for card in history.cards} == {"no-card"}


def test_show_sets_figures_beside_their_caveats(storage):
    figures = [(f.date.day, f.value, bool(f.caveats)) for f in storage.show("PARS").figures]
    assert {(12, "61%", True), (16, "54%", True)} <= set(figures)
