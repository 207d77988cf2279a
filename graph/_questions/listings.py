"""The plain listings: items, facts and unread lines."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from typing import cast, get_args

from briefgraph.graph._questions.rows import Fact, Figure, Item, Mention, Unread
from briefgraph.graph._questions.session import (
    Session,
    Solution,
    day_in,
    is_by,
    name_in,
    topic_node,
)
from briefgraph.ontology._iris import PROPERTIES, VOCABULARY, iri, last_part
from briefgraph.ontology._literals import Node
from briefgraph.ontology._terms import RELATIONS, ItemKind, Predicate

_PREDICATES = {property_: predicate for predicate, property_ in PROPERTIES.items()}
_KINDS: dict[str, ItemKind] = {VOCABULARY + kind.capitalize(): kind for kind in get_args(ItemKind)}


def list_items(session: Session, topic: str | None) -> list[Item]:
    rows = defaultdict(list)
    for row in session.ask("parts/items"):
        rows[row["item"]].append(row)
    wanted = rows.keys()
    if topic:
        named = session.ask("parts/items-in-topic", topic=topic_node(topic))
        wanted = {row["item"]: rows[row["item"]] for row in named}.keys()
    items = (_item(last_part(node), rows[node]) for node in wanted)
    return sorted(items, key=lambda item: (item.name.casefold(), item.id))


def describe_item(session: Session, item: str) -> Item:
    return _item(item, session.ask("parts/item", item=Node(iri("item", item))))


def _item(id_: str, rows: Iterable[Solution]) -> Item:
    """Workspaces that share a server can each give a name or a kind; the least is taken."""
    values = defaultdict(list)
    for row in sorted(rows, key=lambda row: row["value"]):
        values[row["property"].rpartition("#")[2]].append(row["value"])
    first = {name: found[0] for name, found in values.items()}
    name, *other_names = values["prefLabel"]
    return Item(
        id=id_,
        name=name,
        kind=_KINDS[first["type"]],
        arxiv=first.get("arxiv"),
        aliases=tuple(sorted({*other_names, *values["altLabel"]} - {name})),
        title=first.get("title"),
        doi=first.get("doi"),
        url=first.get("url"),
        release_of=name_in(first, "releaseOf"),
    )


def list_facts(
    session: Session, item: str | None, topic: str | None, as_of: dt.date | None
) -> list[Fact]:
    if item:
        node = Node(iri("item", item))
        rows = session.ask("parts/facts", subject=node) + session.ask("parts/facts", object=node)
    else:
        rows = session.ask("parts/facts")
    rows.sort(key=lambda row: (row["subject_name"], row.get("object_name", "")), reverse=True)
    facts = map(_fact, {row["statement"]: row for row in rows}.values())
    return sorted(
        (fact for fact in facts if topic in (None, fact.topic) and is_by(fact.date, as_of)),
        key=lambda f: (*place_order(f), f.subject, f.predicate, f.object, f.rule, f.quote),
    )


def _fact(row: Solution) -> Fact:
    predicate, date = cast(Predicate, _PREDICATES[row["predicate"]]), day_in(row, "date")
    return Fact(
        subject=last_part(row["subject"]),
        predicate=predicate,
        object=last_part(row["object"]) if predicate in RELATIONS else row["object"],
        topic=name_in(row, "topic"),
        run=date if "run" in row else None,
        document=row["document"],
        line=int(row["line"]),
        quote=row["quote"],
        subject_name=row["subject_name"],
        object_name=row.get("object_name"),
        date=date,
        rule=row["rule"],
        since=day_in(row, "since"),
        priority=row.get("priority"),
    )


def list_unread(session: Session, topic: str | None, as_of: dt.date | None) -> list[Unread]:
    lines = defaultdict(list)
    query = "parts/unread-in-topic" if topic else "parts/unread"
    for row in session.ask(query, topic=topic_node(topic)):
        lines[row["unread"]].append(row)
    found = []
    for rows in lines.values():
        source = session.source(rows[0]["source"])
        if source.is_within(topic, as_of):
            items = tuple(sorted(last_part(row["item"]) for row in rows if "item" in row))
            line, quote = int(rows[0]["line"]), rows[0]["quote"]
            found.append(Unread(source.path, line, quote, source.topic, source.date, items))
    return sorted(found, key=lambda unread: (*place_order(unread), unread.quote))


def place_order(row: Fact | Unread | Mention | Figure) -> tuple[dt.date, str, int]:
    """Oldest first, and what has no date last."""
    return row.date or dt.date.max, row.document, row.line
