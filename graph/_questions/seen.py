"""Is it really new?"""

import datetime as dt
import re

from briefgraph.graph._questions.history import as_mention, list_periods, list_places
from briefgraph.graph._questions.listings import describe_item, list_facts, place_order
from briefgraph.graph._questions.rows import Mention, Seen
from briefgraph.graph._questions.session import Session, nearest
from briefgraph.ontology._keys import ARXIV_ID

# The name before a title's subtitle or remark: "Foo" in "Foo: a bar" and in "Foo (2026)".
_SHORT_NAME = re.compile(r"(.+?)\s*(?::\s|[：(（])")
_SIMILAR = 0.8


def check_seen(session: Session, spelling: str, as_of: dt.date | None) -> Seen:
    item = session.find(spelling) or _by_short_name(session, spelling)
    if item is None:
        # An ID that differs in one digit is another paper, and no hint.
        named = not ARXIV_ID.search(spelling) and "://" not in spelling
        similar = nearest(spelling, session.names, _SIMILAR) if named else []
        return Seen(spelling, new=True, similar=tuple(similar))
    facts = map(as_mention, list_facts(session, item, None, as_of))
    places = sorted([*facts, *list_places(session, item, None, as_of)], key=place_order)
    if as_of and not places:
        return Seen(spelling, new=True)
    first: dict[str | None, Mention] = {}
    for place in places:
        first.setdefault(place.topic, place)
    days = [place.date for place in places if place.date]
    periods = list_periods(session, item, None, as_of)
    return Seen(
        spelling,
        new=False,
        id=item,
        name=describe_item(session, item).name,
        first_seen=min(days, default=None),
        last_seen=max(days, default=None),
        topics=tuple(filter(None, first)),
        status=tuple(f"{p.topic}: {p.state}" for p in periods if p.end is None),
        evidence=tuple(first.values()),
    )


def _by_short_name(session: Session, spelling: str) -> str | None:
    """A known name with a subtitle is the known item, unless their arXiv IDs differ."""
    short = _SHORT_NAME.match(spelling)
    item = session.find(short[1]) if short else None
    if item and ARXIV_ID.search(spelling) and describe_item(session, item).arxiv:
        return None
    return item
