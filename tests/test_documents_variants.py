"""A brief, a card and a living document give the same facts however they are typed."""

import datetime as dt
import re
from functools import cache

import pytest
from loading import Loaded

from briefgraph.ontology._keys import name_key
from support import CORPORA

SAMPLES = [
    "rag-team/docs/inbox/kiri/2026-11-03-rag-e1prep.md",
    "rag-team/docs/organized/knowledge/rag.md",
    "rag-team/docs/organized/paper_cards/0412-2610-21407.md",
    "rag-team/docs/organized/paper_cards/0413-2610-20566.md",
    "storage-team/docs/2026-10-14-storage-brief.md",
    "storage-team/docs/knowledge/storage.md",
]
DATE = re.compile(r"(?<![/\d])2026-\d\d-\d\d(?![-T\d])")
LABEL = re.compile(r"Author|Baseline|Version|Candidates|updated|arXiv|NET-new|daily research brief")


def outside_links(change):
    """Nobody's editor rewrites an address."""
    return lambda text: "".join(
        part if part.startswith("](") else change(part) for part in re.split(r"(\]\(\S*?\))", text)
    )


def dates_as(spell):
    return lambda text: DATE.sub(lambda found: spell(dt.date.fromisoformat(found[0])), text)


VARIANTS = {
    "full-width punctuation": outside_links(
        lambda text: re.sub(r", |: |; |[()]", lambda m: chr(ord(m[0][0]) + 0xFEE0), text)
    ),
    "ASCII punctuation": lambda text: text.translate(str.maketrans("（）：，；", "():,;")),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "blank lines above": lambda text: "\n\n" + text,
    "a title above": lambda text: "Exported from the team wiki\n\n" + text,
    "a heading above": lambda text: "# Team wiki\n\n" + text,
    "upper case": lambda text: LABEL.sub(lambda found: found[0].upper(), text),
    "lower case": lambda text: LABEL.sub(lambda found: found[0].lower(), text),
    "other bullets": lambda text: re.sub(r"(?m)^( *)- ", r"\1* ", text),
    "slashed dates": dates_as(lambda day: f"{day.year}/{day.month}/{day.day}"),
    "Chinese dates": dates_as(lambda day: f"{day.year}年{day.month}月{day.day}日"),
    "English dates": dates_as(lambda day: f"{day.day} {day:%b %Y}"),
}


@cache
def facts(text):
    loaded = Loaded(text)
    header, baseline, reading = loaded.header, loaded.header.baseline, loaded.reading
    assert not loaded.misquoted()
    return {
        (header.kind, header.topic, header.date, header.time),
        baseline and (baseline.version, baseline.date, baseline.citations),
        *((s.subject, s.predicate, s.object, s.since) for s in reading.statements),
        *((o.item, o.kind, o.date, o.topics) for o in reading.observations),
        *(name_key(item.name) for item in loaded.items.values() if item.arxiv),
    }


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.rpartition("/")[2])
def test_the_same_facts(sample, variant):
    text = (CORPORA / sample).read_text("utf-8")
    assert facts(VARIANTS[variant](text)) == facts(text)
