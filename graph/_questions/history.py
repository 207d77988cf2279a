"""One item's history."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import cast

from briefgraph.graph._questions.contradictions import list_contradictions
from briefgraph.graph._questions.listings import describe_item, list_facts, place_order
from briefgraph.graph._questions.rows import Figure, History, Mention, Period, Sighting
from briefgraph.graph._questions.session import Session, Solution, day, day_in, is_by
from briefgraph.ontology._iris import VOCABULARY, iri, last_part
from briefgraph.ontology._literals import Node
from briefgraph.ontology._states import State

# A number, and the sign after it if any: 3.1×, 3.1x, 61 % or 9,400.
_NUMBER = re.compile(r"(?<![A-Za-z\d.,])(\d+(?:[.,]\d+)*)\s?([×倍%％]|x(?![a-z]))?")


def tell_history(session: Session, item: str, topic: str | None, as_of: dt.date | None) -> History:
    facts = list_facts(session, item, topic, as_of)
    places = _list_places(session, item, topic, as_of)
    contradictions = list_contradictions(session, topic, as_of, Node(iri("item", item)))
    sightings = [sighting for found in contradictions for sighting in found.sightings]
    return History(
        **vars(describe_item(session, item)),
        periods=list_periods(session, item, topic, as_of),
        facts=tuple(facts),
        mentions=_of_kind(places, "increment", "mention", "queued", "unread"),
        votes=_trajectory(_of_kind(places, "votes")),
        cards=_of_kind(places, "card", "no-card"),
        figures=tuple(_figure(place, sightings) for place in _of_kind(places, "figure")),
        contradictions=tuple(contradictions),
    )


def list_periods(
    session: Session, item: str, topic: str | None, as_of: dt.date | None
) -> tuple[Period, ...]:
    rows = defaultdict(list)
    for row in session.ask("parts/periods", item=Node(iri("item", item))):
        if topic in (None, last_part(row["topic"])) and is_by(day(row["start"]), as_of):
            rows[last_part(row["topic"]), day(row["start"])].append(row)
    periods = []
    for (name, start), found in sorted(rows.items()):
        end = day_in(found[0], "end")
        period = Period(
            topic=name,
            state=cast(State, found[0]["state"]),
            start=start,
            end=end if is_by(end, as_of) else None,
            first_flagged=day_in(found[0], "first_flagged"),
            sections=tuple(sorted({row["section"] for row in found if "section" in row})),
        )
        periods.append(period)
    return tuple(periods)


def _list_places(
    session: Session, item: str, topic: str | None, as_of: dt.date | None
) -> list[Mention]:
    """Where documents name an item, statements apart. Cards and notes need have no topic."""
    places = []
    for row in session.ask("parts/places", item=Node(iri("item", item))):
        source = session.source(row["source"])
        if source.is_within(topic if source.topic else None, as_of):
            places.append(as_mention(session, row))
    return sorted(places, key=mention_order)


def as_mention(session: Session, row: Solution) -> Mention:
    source = session.source(row["source"])
    return Mention(
        document=source.path,
        line=int(row["line"]),
        quote=row["quote"],
        topic=row.get("filed_under", source.topic),
        date=day_in(row, "on") or source.date,
        kind=row.get("kind") or row["class"].removeprefix(VOCABULARY).removesuffix("Line").lower(),
        value=row.get("value", row.get("credibility")),
    )


def mention_order(mention: Mention) -> tuple[object, ...]:
    return *place_order(mention), mention.kind, mention.value or "", mention.quote


def _of_kind(places: Iterable[Mention], *kinds: str) -> tuple[Mention, ...]:
    return tuple(place for place in places if place.kind in kinds)


def _trajectory(votes: Sequence[Mention]) -> tuple[Mention, ...]:
    """A day's count once, however many documents report it."""
    first: dict[object, Mention] = {}
    for vote in votes:
        first.setdefault((vote.date, vote.value), vote)
    return tuple(first.values())


def _figure(place: Mention, sightings: Iterable[Sighting]) -> Figure:
    value = place.value or ""
    caveats = tuple(
        seen
        for seen in sightings
        if _numbers(value)
        & _numbers(seen.quote, seen.title, seen.description, seen.risk, seen.advice)
    )
    return Figure(place.document, place.line, place.quote, place.date, value, caveats)


def _numbers(*texts: str | None) -> set[tuple[str, str]]:
    signs = {"": "", "%": "%", "％": "%"}
    return {
        (number.replace(",", ""), signs.get(sign, "×"))
        for text in filter(None, texts)
        for number, sign in _NUMBER.findall(text)
    }
