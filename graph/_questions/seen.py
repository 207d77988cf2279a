"""Is it really new?"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable

from briefgraph.graph._questions.history import as_mention, list_periods, mention_order
from briefgraph.graph._questions.listings import describe_item
from briefgraph.graph._questions.rows import Mention, Seen
from briefgraph.graph._questions.session import Session, Solution, day, day_in, is_by, nearest
from briefgraph.ontology._iris import iri
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._literals import Node

# The name before a title's subtitle or remark: "Foo" in "Foo: a bar" and in "Foo (2026)".
_SHORT_NAME = re.compile(r"(.+?)\s*(?::\s|[：(（])")
_SIMILAR = 0.8


def check_seen(
    session: Session,
    spelling: str,
    as_of: dt.date | None,
    in_passing: Callable[[str], list[Mention]],
) -> Seen:
    item = session.find(spelling) or _by_short_name(session, spelling)
    if item is None:
        # An ID that differs in one digit is another paper, and no hint.
        if ARXIV_ID.search(spelling) or "://" in spelling:
            return Seen(spelling, new=True)
        places = [place for place in in_passing(spelling) if is_by(place.date, as_of)]
        return _no_item(spelling, places, tuple(nearest(spelling, session.names, _SIMILAR)))
    naming = session.ask("parts/naming", item=Node(iri("item", item)))
    naming = [row for row in naming if is_by(day_in(row, "date"), as_of)]
    if as_of and not naming:
        return Seen(spelling, new=True)
    days = [day(row["date"]) for row in naming if "date" in row]
    evidence = _first_places(session, naming)
    periods = list_periods(session, item, None, as_of)
    return Seen(
        spelling,
        new=False,
        id=item,
        name=describe_item(session, item).name,
        first_seen=min(days, default=None),
        last_seen=max(days, default=None),
        topics=tuple(place.topic for place in evidence if place.topic),
        status=tuple(f"{p.topic}: {p.state}" for p in periods if p.end is None),
        evidence=evidence,
    )


def _no_item(spelling: str, places: list[Mention], similar: tuple[str, ...]) -> Seen:
    """A name that documents only mention is no item, and still not new."""
    days = [place.date for place in places if place.date]
    first = {place.topic: place for place in sorted(places, key=mention_order, reverse=True)}
    evidence = tuple(sorted(first.values(), key=mention_order))
    return Seen(
        spelling,
        new=not places,
        first_seen=min(days, default=None),
        last_seen=max(days, default=None),
        topics=tuple(place.topic for place in evidence if place.topic),
        evidence=evidence,
        similar=similar,
    )


def _first_places(session: Session, naming: list[Solution]) -> tuple[Mention, ...]:
    """The first in each topic. Only these are looked up: every brief names some systems."""
    by_topic = defaultdict(list)
    for row in naming:
        by_topic[row.get("topic")].append(row)
    places = []
    for rows in by_topic.values():
        earliest = min((row["date"] for row in rows if "date" in row), default=None)
        found = (Node(row["found"]) for row in rows if row.get("date") == earliest)
        quoted = (session.ask("parts/quoted", found=node)[0] for node in found)
        places.append(min((as_mention(session, row) for row in quoted), key=mention_order))
    return tuple(sorted(places, key=mention_order))


def _by_short_name(session: Session, spelling: str) -> str | None:
    """A known name with a subtitle is the known item, unless their arXiv IDs differ."""
    short = _SHORT_NAME.match(spelling)
    item = session.find(short[1]) if short else None
    if item and ARXIV_ID.search(spelling) and describe_item(session, item).arxiv:
        return None
    return item
