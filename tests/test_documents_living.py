"""What a living document or a curated list holds, and what it only speaks of."""

import re

import pytest
from loading import DAY, Loaded

from briefgraph.loaders._decoding import decode
from support import CORPORA, SHARED, needs_shared

KNOWN = ("FooNet", "BarKV", "BazLM", "Drift", "Quxstore", "Quxstore 3.2")


def living(text, known=KNOWN):
    loaded = Loaded(text, "db.md", known, kind="living", date=DAY)
    assert not loaded.misquoted()
    return loaded


def held(body):
    return {
        name for name, where in living(f"# db\n\n## §1 Engines\n\n{body}\n").said if where == "§1"
    }


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("We rely on FooNet, and on BarKV for reads.", {"FooNet", "BarKV"}),
        ("- FooNet / BarKV: two caches", {"FooNet", "BarKV"}),
        ("FooNet is the default. BarKV is not covered yet.", {"FooNet"}),
        ("FooNet is the default, but BarKV, BazLM and Drift are not covered.", {"FooNet"}),
        ("We use FooNet; we do not cover BarKV, BazLM or Drift.", {"FooNet"}),
        ("FooNet is in. BarKV looks good, but it is not yet anchored.", {"FooNet"}),
        ("FooNet is in. BarKV (arXiv:2603.00002) has not been added.", {"FooNet"}),
        ("FooNet is in. BarKV (a cache, from March) is out of scope.", {"FooNet"}),
        ("FooNet is in.\n\nNot covered: BarKV, BazLM.", {"FooNet"}),
        ("- FooNet: fast; a cold start is not covered.", {"FooNet"}),
        ("- FooNet: fast.\n- BarKV: slow. Not yet anchored.", {"FooNet"}),
        ("- FooNet\n- BarKV (staged)\n- BazLM (candidate)", {"FooNet"}),
        ("- FooNet\n- ~~BarKV~~\n<!-- BazLM -->\n```\nDrift\n```", {"FooNet"}),
        ("- FooNet\n- Candidates:\n  - BarKV\n- BazLM", {"FooNet", "BazLM"}),
        ("- FooNet\n\nThe following are not anchored yet.\n\n- BarKV", {"FooNet"}),
        ("• FooNet\n\nCandidates\n\nBarKV: slow\n\n• BazLM", {"FooNet"}),
        ("• FooNet\n\n附：观察中（不计入正文）\n\n• BarKV", {"FooNet"}),
        ("BarKV is not yet anchored\n\nFooNet is fast.", {"FooNet"}),
        ("FooNet is in; BarKV is the obvious candidate.", {"FooNet"}),
        ("- FooNet\n\nTODO: read BarKV", {"FooNet"}),
        ("FooNet 是默认选项，BarKV、BazLM 暂未收录。", {"FooNet"}),
        ("FooNet 已收录。BarKV 值得关注，但尚未纳入正文。", {"FooNet"}),
        ("- FooNet：快\n- BarKV（预备级）：慢\n\n> 候选：BazLM", {"FooNet"}),
        ("Latency drift is common. Drift comes with heat.", set()),
        ("For latency drift we use Drift.", {"Drift"}),
        ("Quxstore 3.2 lists faster.", {"Quxstore 3.2"}),
        ("Quxstore v4 lists faster.", set()),
        ("Quxstore is 3.2× faster.", {"Quxstore"}),
        ("- Note: caches are hard\n- Rule of thumb: measure", set()),
    ],
)
def test_a_sentence_holds_only_what_it_covers(body, names):
    assert held(body) == names


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("Candidates", "staged"),
        ("5. Backlog (2)", "staged"),
        ("Appendix A: Watch list", "staged"),
        ("Pending review", "staged"),
        ("Seen, not yet anchored", "staged"),
        ("附：待定 / 预备", "staged"),
        ("On the radar", "staged"),
        ("待纳入", "staged"),
        ("Candidates for later versions", "staged"),
        ("下一版的候选", "staged"),
        ("Changes since spring", None),
        ("Changelog", None),
        ("更新记录", None),
        ("Out of scope", None),
        ("Removed", None),
        ("References", "anchored"),
        ("§2.3 Updates", "§2.3"),
        ("2.4 Queue", "§2.4"),
        ("Candidate generation", "Candidate generation"),
        ("候选生成", "候选生成"),
        ("History of caching", "History of caching"),
    ],
)
def test_a_heading_says_what_its_entries_are(heading, status):
    said = living(
        f"# db\n## §1 Engines\n- FooNet\n## {heading}\n- BarKV: slower than FooNet\n"
    ).said
    assert said == {("FooNet", "§1"), *([("BarKV", status)] if status else [])}


def test_the_update_note_and_a_dated_history_anchor_nothing():
    loaded = living("""
        # db
        Version 4. This update adds FooNet and drops BarKV.
        ## Engines
        - BazLM
        ## History
        - 2026-03-01: BarKV
    """)
    assert loaded.said == {("BazLM", "Engines")}
    assert len(loaded.reading.mentions) == 3


def test_an_own_entry_outweighs_a_passing_mention():
    assert living("""
        ## §1 Engines
        - FooNet: faster than BarKV and BazLM
        ## §2 Caches
        - BarKV: a cache
        ## Candidates
        - BazLM: unread
    """).said == {("FooNet", "§1"), ("BarKV", "§2"), ("BazLM", "staged")}


@pytest.mark.parametrize(
    "text",
    [
        "db\n\n§1 Engines\n\n§1.(2) Caches\n\n  • FooNet: fast",
        "# db\n\n**§1.(2) Caches**\n\nFooNet is fast.",
        "db\n==\n\n1.(2) Caches\n---\nFooNet",
        "# db\n## §1.（2） Caches\n**Recent**\n\n* FooNet",
        "# db\n\n- §1.(2) Caches: FooNet",
        "# db\n\n| Section | Item |\n|---|---|\n| §1.(2) | FooNet |",
    ],
)
def test_sections_in_any_markup(text):
    assert living(text).said == {("FooNet", "§1.(2)")}


def test_a_list_without_headings_holds_its_entries():
    assert living("- FooNet\n- BarKV").said == {("FooNet", "anchored"), ("BarKV", "anchored")}


TITLE = "FooNet: A Cache (Mostly) for Everyone"
ADDRESS = "https://arxiv.org/abs/1409.1556v2"


@pytest.mark.parametrize(
    "entry",
    [
        f"1. [**{TITLE}.**]({ADDRESS}) *A. Writer.* ICLR 2024. "
        "[![b](https://x.example/b)](https://x.example)",
        f"- **{TITLE}**  \n  *A. Writer.* [[pdf]({ADDRESS})], [[code](https://github.com/a/b)]",
        f"- [2024/01] [ICLR'24] {TITLE}. A. Writer. [[link]]({ADDRESS})",
        f"- [FooNet]({ADDRESS}): A Cache (Mostly) for Everyone | ICLR' 24",
        f'- A. Writer et al., "{TITLE}", 2024. <{ADDRESS}>',
        f"- A. Writer: [{TITLE}]({ADDRESS})",
        f"- [{TITLE}][foo]\n\n[foo]: {ADDRESS}",
        f"- [{TITLE}](/202601/20/1409.1556v1-foonet)",
        f"- {TITLE}\n  - Authors: A. Writer\n  - Paper: {ADDRESS}\n  - Code: https://github.com/a/b",
        f"**{TITLE}**\n\n- Homepage: https://foo.example\n- Paper: {ADDRESS}",
        f"### [{TITLE}]({ADDRESS})\nA. Writer\n<details><summary>Abstract</summary>BarKV</details>",
        f"### 1. {TITLE}\n\n**arXiv**: 1409.1556",
        f"| Date | Title | Link |\n|--|--|--|\n| 2024 | {TITLE} | [pdf]({ADDRESS}) |",
        f"| A | B |\n|--|--|\n| FooNet: A Cache (Mostly)\n"
        f"  for Everyone (Read on [arXiv]({ADDRESS})) | x |",
        f"<table><tr><td>2024-01-02</td><td><b>{TITLE}</b></td>\n"
        f"<td><a href='{ADDRESS}'>\n<img src='b'></a>"
        "</td></tr>\n<tr><td colspan=3>Beats BarKV.</td></tr></table>",
        f"<!--\n## Hidden\n-->\n<ul><li><a href={ADDRESS}>{TITLE}</a></li></ul>",
        f"<details><summary>2024</summary>\n\n- [{TITLE}]({ADDRESS})\n</details>",
    ],
)
def test_a_listed_paper_has_its_title_and_its_heading(entry):
    loaded = living(f"# List\n\n## 🔍 Caches ([top](#top))\n\n{entry}\n", known=["BarKV"])
    assert loaded.said == {("FooNet", "Caches")}
    assert loaded.items["1409.1556"].title == TITLE


@pytest.mark.parametrize(
    "rest",
    [
        "是一个传感器库。BarNet（arXiv:2702.13406）用它采集。",
        "is a library, on which BarNet ([2702.13406](https://arxiv.org/abs/2702.13406)) builds.",
        "is a library. See BarNet ([paper](https://arxiv.org/abs/2702.13406)).",
    ],
)
@pytest.mark.parametrize("marker", ["", "- "])
def test_a_name_does_not_take_the_id_of_another(marker, rest):
    loaded = living(f"## §1 A\n{marker}[FooSense](https://foo.example) {rest}", known=())
    assert {(item.name, item.arxiv) for item in loaded.items.values()} == {
        ("FooSense", None),
        ("BarNet", "2702.13406"),
    }


@pytest.mark.parametrize(
    "rest",
    ["(FS, arXiv:2702.13406) senses.", "- senses. [paper](https://arxiv.org/abs/2702.13406)"],
)
def test_a_linked_name_takes_its_own_id(rest):
    loaded = living(f"## §1 A\n- [FooSense](https://foo.example) {rest}", known=())
    assert [(item.name, item.arxiv) for item in loaded.items.values()] == [
        ("FooSense", "2702.13406")
    ]


def test_papers_with_only_a_doi_or_a_url():
    loaded = living(
        """
        <details><summary><b>Caches</b></summary>

        - [A Cache for the Very Few](https://dl.acm.org/doi/10.1145/2310.12345)
        - **A Cache for the Rest** [pdf](https://x.example/2024/2310.12346.pdf)
        </details>
    """,
        known=(),
    )
    assert loaded.said == {
        ("A Cache for the Very Few", "Caches"),
        ("A Cache for the Rest", "Caches"),
    }
    assert {(item.arxiv, item.doi) for item in loaded.items.values()} == {
        (None, "10.1145/2310.12345"),
        (None, None),
    }


def test_a_team_document_with_prose_and_candidates():
    text = (CORPORA / "rag-team/docs/organized/knowledge/rag.md").read_text("utf-8")
    loaded = living(text, known=["GroundGauge", "Larkvec v0.8"])
    assert loaded.said >= {
        ("SeamChunk", "§1.(1)"),
        ("Qdrant", "§1.(3)"),
        ("Larkvec v0.8", "§1.(3)"),
        ("Retrieve Anyway", "§2.2"),
        ("GroundGauge", "§3.1"),
    }
    staged = {name for name, status in loaded.said if status == "staged"}
    assert staged == {"MossRank", "SheetSeek", "ChronoGate", "Larkvec v0.9", "FolioScan"}
    assert len(loaded.said) == len({name for name, _ in loaded.said})
    assert (loaded.header.baseline.version, loaded.header.baseline.citations) == ("v45", 17)
    assert [(s.number, s.title, s.parent) for s in loaded.reading.sections][:2] == [
        ("§1", "检索层", None),
        ("§1.(1)", "切分与索引", "§1"),
    ]


@needs_shared
@pytest.mark.parametrize(
    ("name", "papers"),
    [
        ("kv-cache-compression", 157),
        ("speculative-decoding", 297),
        ("paper-reading-zh", 84),
        ("ai-memory-zh", 511),
    ],
)
def test_public_lists_give_every_paper_with_a_title_under_a_heading(name, papers):
    text = decode((SHARED / "public" / "living" / f"{name}.md").read_bytes())
    loaded = Loaded(text, f"{name}.md", date=DAY)
    counted = set(re.findall(r"arxiv\.org/\w+/(\d{4}\.\d{4,5})", text))
    placed = {s.subject for s in loaded.reading.statements if s.predicate == "anchored-in"}
    assert (loaded.header.kind, len(counted & placed)) == ("living", papers)
    assert not [
        id_ for id_ in counted if re.fullmatch("(?i)pdf|link|arxiv.*", loaded.items[id_].name)
    ]
    assert not loaded.misquoted()
