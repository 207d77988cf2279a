"""Sections for a new item."""

import pytest

from briefgraph.graph import BriefgraphError
from briefgraph.graph._evening.suggest import suggest
from briefgraph.ontology._records import SectionReference
from support import corpus_of, document

LIST = """# Awesome caches
Updated: 2026-03-09

## Introduction
A list of papers on cache eviction and cache quantization.

## Methods
### Eviction
- [Evicting Cold Tokens from the Cache](https://arxiv.org/abs/2603.00001)
- [DropKV: Learning Which Tokens to Drop](https://arxiv.org/abs/2603.00002)
### Quantization
- [A Two-Bit Quantized Cache for Serving](https://arxiv.org/abs/2603.00003)
### 量化之外
- [跨层共享的键值缓存压缩方法的研究](https://arxiv.org/abs/2603.00004)
"""


@pytest.fixture
def listed(cli, tmp_path):
    (tmp_path / "caches.md").write_text(LIST, "utf-8")
    cli("ingest", tmp_path / "caches.md")
    return cli


@pytest.mark.parametrize(
    ("title", "section", "neighbour"),
    [
        ("Dropping Tokens without Regret", "Eviction", "DropKV"),
        ("Quantizing to one bit", "Quantization", "A Two-Bit Quantized Cache for Serving"),
        ("跨层压缩", "量化之外", "跨层共享的键值缓存压缩方法的研究"),
    ],
)
def test_the_best_section_comes_first_with_its_neighbours(listed, title, section, neighbour):
    rows = listed.json("suggest", title)
    assert (rows[0]["section"], rows[0]["title"]) == (None, section)
    assert rows[0]["neighbours"][0] == neighbour
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)


def test_an_introduction_and_a_heading_that_only_groups_are_no_sections(listed):
    rows = listed.json("suggest", "An introduction to methods for a cache")
    assert {row["title"] for row in rows} == {"Eviction", "Quantization"}


def test_nothing_in_common_gives_no_guess(listed):
    assert "No section" in listed("suggest", "zzz").stdout


def test_wrong_calls(listed, workspace):
    assert "Give a title" in listed.error("suggest", " ?")
    assert "caches" in listed.error("suggest", "cache", "--topic", "cashes")
    with pytest.raises(BriefgraphError, match="limit"):
        workspace.suggest("cache", limit=0)


def test_briefs_alone_give_sections_and_an_edge_leads_to_one():
    sections = tuple(
        SectionReference(line=1, quote=number, number=number, title=title)
        for number, title in (("§1", "Engines"), ("§2", "Caches"))
    )
    said = ("foo anchored-in §1", "bar proposed-for §2", "qux complements bar")
    corpus = corpus_of(document(1, *said, "qux net-new", sections=sections))
    (best,) = suggest(corpus, "QUX", 5)
    assert (best.section, best.title, best.neighbours) == ("§2", "Caches", ("BAR (complements)",))
    assert suggest(corpus, "A faster engine", 5)[0].section == "§1"


def test_a_team_document_places_a_chinese_sentence(rag):
    best = rag.suggest("向语料投毒的新攻击：伪造的文档", "rag")[0]
    assert (best.section, best.topic) == ("§3.3", "rag")
    assert "VenomDoc" in best.neighbours
