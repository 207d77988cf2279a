"""Cards, vote lists, the queue, notes and digests."""

import datetime as dt

import pytest
import rdflib
from loading import DAY, Loaded, outline

from briefgraph.loaders._decoding import decode
from support import CORPORA, SHARED, needs_shared

RAG = CORPORA / "rag-team" / "docs"


def team_file(path, **options):
    loaded = Loaded((RAG / path).read_text("utf-8"), path, **options)
    assert not loaded.misquoted()
    return loaded


def observed(loaded):
    return [(o.item, o.kind, o.value) for o in loaded.reading.observations]


@pytest.mark.parametrize(
    "text",
    [
        '---\ntitle: "Cascadia: 975B MoE"\narxiv: 2603.00010\naliases: [Casc, C975]\n'
        "primary: serving\nsecondary: [MoE]\nadded: 2026-03-09\n---\n",
        "---\r\ntitle: Cascadia: 975B MoE\r\narxiv_id: '2603.00010v2'\r\naliases:\r\n  - Casc\r\n"
        "  - C975\r\ntopics: serving, moe\r\ndate: 2026-03-09\r\n---\r\n",
        "\n\n---\ntitle: Cascadia: 975B MoE\nbroken: [\nurl: https://arxiv.org/abs/2603.00010\n"
        "aliases:\n- Casc\n- C975\n主分类：serving\n副分类：moe\n入库：2026年3月9日\n---\n",
        "# Cascadia: 975B MoE\n\n- **arXiv**：[2603.00010](https://arxiv.org/abs/2603.00010)\n"
        "- **别名**：Casc、C975\n- **主分类**：serving ｜ **副分类**：moe\n"
        "- **入库**：2026-03-09\n",
        "# Card 0012 · Cascadia: 975B MoE\n\n| Field | Value |\n|--|--|\n| arXiv | 2603.00010 |\n"
        "| Aka | Casc, C975 |\n| Primary | serving |\n| Secondary | moe |\n| Added | 9 Mar 2026 |",
    ],
)
def test_a_card_in_any_layout(text):
    loaded = Loaded(decode(text.encode()), "0012-cascadia.md")
    (card,), (filed,) = loaded.outline.declarations, loaded.reading.observations
    assert (card.names, card.title) == (("Cascadia", "Casc", "C975"), "Cascadia: 975B MoE")
    assert (filed.item, filed.kind, filed.value) == ("2603.00010", "card", "0012")
    assert (filed.date, filed.topics) == (DAY, ("serving", "moe"))
    assert not loaded.misquoted()


def test_an_alias_bomb_is_not_expanded():
    levels = [f"  - &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 40)]
    head = ["---", "title: FooNet", "arxiv: 2603.00001", "aliases:", "  - &a0 Foo"]
    (card,) = Loaded("\n".join([*head, *levels, "more: *a39", "---"])).outline.declarations
    assert card.names == ("FooNet", "Foo")


def test_votes_from_a_list_and_from_a_table():
    listed = team_file("inbox/kiri/2026-11-02-0900-hf-daily-2026-11-02.md")
    tabled = team_file("inbox/kiri/2026-11-05-0900-hf-daily-2026-11-05.md")
    assert (observed(listed)[0], len(observed(listed))) == (("2610.20566", "votes", "142"), 6)
    assert (observed(tabled)[0], len(observed(tabled))) == (("2610.20566", "votes", "171"), 7)
    assert {o.date for o in tabled.reading.observations} == {dt.date(2026, 11, 5)}
    assert not listed.reading.statements


def test_the_queue_gives_its_lists_and_the_cards_that_are_missing():
    loaded = team_file("organized/queue/work-queue.md")
    first, *_, last = loaded.reading.observations
    assert observed(loaded)[:2] == [
        ("2611.00874", "queued", "待建卡"),
        ("2611.00874", "no-card", None),
    ]
    assert (first.date, last.topics) == (dt.date(2026, 11, 5), ("evaluation", "engineering"))
    assert {item.name for item in loaded.items.values()} == {
        "MossRank",
        "BabelHop",
        "LedgerMem",
        "KilnBench",
    }


def test_a_ticked_entry_has_left_the_queue():
    text = "# Queue\n- [x] FooNet (arXiv:2603.00001)\n- [ ] BarKV (arXiv:2603.00002)"
    assert observed(Loaded(text)) == [("2603.00002", "queued", None)]


def test_a_note_names_things_and_cites_pages_but_states_nothing():
    loaded = team_file("inbox/kiri/2026-11-02T1410-retrieval-radar.md", known=["Qdrant"])
    named = [loaded.items[mention.item].name for mention in loaded.reading.mentions]
    assert named == ["MossRank", "SheetSeek", "Qdrant"]
    assert "https://mossrank.example/talks/october.pdf" in {
        source.location for source in loaded.reading.sources
    }
    assert not loaded.reading.statements


def test_a_note_defines_what_its_headings_name_and_not_its_sentences():
    loaded = team_file("inbox/vesna/2026-11-03T1520-vesna-vecdb-graph-eval-deep-dive.md")
    defined = {each.names for each in loaded.outline.declarations if each.role == "defined"}
    assert defined >= {("Larkvec v0.9",), ("GraphWeft",), ("GroundGauge",)}
    assert len(loaded.items) == 4


def test_a_digest_flags_what_it_lists_and_not_what_its_abstracts_cite():
    loaded = Loaded(
        """
        # Daily papers, 2026-03-09

        ### [FooNet: A Cache for Everyone](https://arxiv.org/abs/2603.00001)
        We improve on BarKV (arXiv:2501.00002).
        """,
        kind="digest",
    )
    assert loaded.said == {("FooNet", "net-new")}


@needs_shared
@pytest.mark.parametrize(
    ("name", "papers"),
    [
        ("arxiv-daily-today", 5),
        ("arxiv-daily-wechat", 772),
        ("daily-ai-papers-2025-10-13", 37),
        ("daily-paper-reader-2026-08-20", 15),
    ],
)
def test_public_digests(name, papers):
    text = decode((SHARED / "public" / "digests" / f"{name}.md").read_bytes())
    loaded = Loaded(text, f"{name}.md", date=DAY)
    assert (loaded.header.kind, len(loaded.reading.statements)) == ("digest", papers)
    assert not any(name.startswith("arXiv:") for name, _ in loaded.said)


@needs_shared
def test_three_digests_put_a_paper_at_three_runs_with_its_card(cli):
    digests = sorted((SHARED / "public" / "digests").glob("daily-paper-reader-*"))
    cli("ingest", *digests, SHARED / "public" / "cards")
    waiting = {row["id"]: row for row in cli.json("unanchored")}
    assert (waiting["2608.15533"]["name"], waiting["2608.15533"]["runs_waited"]) == ("DeltaLog", 3)
    assert "deltalog.md" in cli("show", "DeltaLog", "--format", "json").stdout


def test_files_as_they_are_saved_reach_the_export(cli, tmp_path):
    brief = "# 简报（2026-09-08）\r\n\r\n### 增量 1：投机解码（NET-new）\r\n"
    brief += "\r\n### 增量 2：前缀缓存（NET-new）"
    card = '---\ntitle: The "A<B" #1 C\\D Trick: A Study\narxiv: 2603.00001\n---\n'
    (tmp_path / "brief.md").write_bytes(brief.encode("utf-8-sig"))
    (tmp_path / "card.md").write_bytes(card.encode("utf-16"))
    cli("ingest", tmp_path / "brief.md", tmp_path / "card.md")
    flagged = {(row["name"], row["first_flagged"]) for row in cli.json("unanchored", "--runs", 1)}
    assert flagged == {("投机解码", "2026-09-08"), ("前缀缓存", "2026-09-08")}
    exported = rdflib.Graph().parse(data=cli("export").stdout, format="turtle")
    assert 'The "A<B" #1 C\\D Trick: A Study' in set(map(str, exported.objects()))


def test_badges_and_file_names_are_no_items():
    note = outline(
        """
        # Sources (2026-03-09)

        [![Forks][forks-badge]][forks]

        | File | From |
        |---|---|
        | `cards/foo-net.md` | https://github.com/foo/cards |

        [forks-badge]: https://badges.example/forks.svg
        [forks]: https://github.com/foo/cards/forks
        """,
        kind="note",
    )
    assert note.declarations == ()
