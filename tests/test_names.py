"""Settling only the neighbourhood of a change gives the table that all the namings give."""

import datetime as dt
import random

import pytest
from loading import outline

from briefgraph.graph._storage.database import connect
from briefgraph.graph._storage.names import Names
from briefgraph.graph._storage.namings import name_table
from briefgraph.ontology._decisions import Assertion, Merge, Split
from briefgraph.ontology._records import Declaration, Header, Outline
from support import CORPORA

DAY = dt.date(2026, 3, 1)
# Each rule of identity finds something here to join: forms, initials, stems, releases, addresses.
SPELLINGS = [
    *("Otter", "Otter-VLA", "OtterFuzz", "otter", "Otter 2.1", "Otter v3", "The Otter 2026"),
    *("Acme", "Acme postmortem", "Acme outage postmortem", "Acme Incident", "Acme 事故复盘"),
    *(
        "Some Big Title",
        "SBT",
        "S BT 2026",
        "Small Blue Tree",
        "Big Title",
        "FooBar-4",
        "FB-4",
        "FooBar",
    ),
    *("FooNet", "FooNet GPU Serving", "Nimbus FooNet", "鹂声", "鹂声 2.1", "鹂声事故复盘", "?"),
]
TITLES = ["FooNet: Fast", "FooNet: Slow", "Otter 2.1", "Acme 4.0"]
IDENTIFIERS = ["2603.00001", "2603.00010", "2603.00002", "2511.45678"]
ADDRESSES = ["https://github.com/acme/otter", "https://blog.example/post"]


def some_outline(chance):
    def perhaps(values, odds):
        return chance.choice(values) if chance.random() < odds else None

    declarations = [
        Declaration(
            names=tuple(chance.sample(SPELLINGS, chance.choice([0, *[1] * 12, 2]))),
            title=perhaps(TITLES, 0.1),
            arxiv=perhaps(IDENTIFIERS, 0.15),
            doi=perhaps(["10.1000/1"], 0.05),
            url=perhaps(ADDRESSES, 0.1),
            kind=perhaps(["report", "report", "paper"], 0.4),
            role=chance.choice(["defined", "defined", "held", "named", "named", "guessed"]),
            line=1,
            quote="",
        )
        for _ in range(chance.randint(1, 2))
    ]
    date = DAY + dt.timedelta(chance.randrange(2))
    return Outline(header=Header(kind="brief", date=date), declarations=tuple(declarations))


def some_decision(chance):
    one, other = chance.sample([*SPELLINGS, *IDENTIFIERS], 2)
    fields = {"predicate": "complements", "document": "", "quote": "", "date": DAY}
    return chance.choice(
        [
            Merge(item=one, other=other, date=DAY),
            Split(item=one, other=other, date=DAY),
            Assertion(subject=one, object=other, **fields),
        ]
    )


def settle_and_compare(names, decisions=()):
    items, keys = names.items(), names.gazetteer().items
    renaming = names.settle(decisions)
    whole, gazetteer = name_table(names.namings(), decisions), names.gazetteer()
    assert names.items() == whole.items
    assert gazetteer.items == whole.keys
    assert gazetteer.capitalised == whole.capitalised & whole.keys.keys()
    assert {id_: item for id_, item in (items | renaming.items).items() if item} == whole.items
    assert renaming.keys >= {key for key, _ in keys.items() ^ whole.keys.items()}


@pytest.fixture
def database(tmp_path):
    with connect(tmp_path, "rwc") as database:
        yield database


@pytest.mark.parametrize("seed", range(10))
def test_any_coming_and_going_of_names_and_decisions(database, seed):
    chance, names, documents, decisions = random.Random(seed), Names(database), [], []
    for step in map(str, range(400)):
        if len(documents) > chance.randrange(12):
            names.drop_document(documents.pop(chance.randrange(len(documents))))
        elif chance.random() < 0.85:
            names.add_document(step, some_outline(chance))
            documents.append(step)
        else:
            decisions = [] if decisions else [some_decision(chance)]
        settle_and_compare(names, decisions)


def test_the_documents_of_all_corpora_one_by_one(database):
    names, files = Names(database), sorted(CORPORA.glob("*-team/docs/**/*.md"))
    for file in files:
        if found := outline(file.read_text("utf-8"), file.name):
            names.add_document(str(file), found)
            settle_and_compare(names)
    assert len(names.items()) > 50
    for file in files:
        names.drop_document(str(file))
        settle_and_compare(names)
    assert not database.execute("SELECT id FROM namings UNION SELECT word FROM ties").fetchall()
