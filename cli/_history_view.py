"""How an item's history looks to a person."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from briefgraph.cli._options import print_rows, say, say_wrapped
from briefgraph.cli._views import place, print_contradiction, print_details, says
from briefgraph.exports._tables import Columns
from briefgraph.graph._questions.listings import place_order
from briefgraph.graph._questions.rows import (
    Fact,
    Figure,
    History,
    Mention,
    Period,
)


def _caveat(figure: Figure) -> str | None:
    newest = max(reversed(figure.caveats), key=attrgetter("date"), default=None)
    if newest is None:
        return None
    return f"resolved: {newest.title}" if newest.state == "resolved" else newest.title


_PERIODS: Columns[Period] = {
    "Topic": attrgetter("topic"),
    "From": attrgetter("start"),
    "State": attrgetter("state"),
    "Section": lambda period: "\n".join(
        section if period.state == "anchored" else f"proposed for {section}"
        for section in period.sections
    ),
}
_FIGURES: Columns[Figure] = {
    "Date": attrgetter("date"),
    "Figure": attrgetter("value"),
    "In the words": attrgetter("quote"),
    "Newest caveat": _caveat,
}


def print_history(history: History) -> None:
    say_wrapped(f"{history.name} ({history.kind})")
    details = {
        "Title": history.title if history.title != history.name else None,
        "arXiv": history.arxiv,
        "DOI": history.doi,
        "URL": history.url,
        "Also": "; ".join(alias for alias in history.aliases if alias != history.title),
        "Votes": " → ".join(f"{vote.value} ({vote.date or 'undated'})" for vote in history.votes),
        "Card": _card(history.cards) or ("none seen" if history.kind == "paper" else None),
        "Lacks": "an arXiv ID" if history.kind == "paper" and not history.arxiv else None,
    }
    print_details(details, indent=2)
    if history.periods:
        say("\nStatus")
        # New evidence starts a period even where nothing that the table shows has changed.
        alike = groupby(history.periods, attrgetter("topic", "state", "sections"))
        print_rows([next(periods) for _, periods in alike], "table", _PERIODS)
    _print_timeline(timeline(history))
    if history.figures:
        say("\nFigures")
        print_rows(_side_by_side(history.figures), "table", _FIGURES)
    if history.contradictions:
        say("\nContradictions and claims to verify")
    for contradiction in history.contradictions:
        print_contradiction(contradiction, indent=2)


def _side_by_side(figures: Sequence[Figure]) -> list[Figure]:
    """The figures of one quote share a row, unless their caveats differ."""
    rows: dict[Figure, list[str]] = {}
    for figure in sorted(figures, key=lambda f: (*place_order(f), f.quote.find(f.value))):
        rows.setdefault(replace(figure, value=""), []).append(figure.value)
    return [replace(row, value=", ".join(values)) for row, values in rows.items()]


def timeline(history: History) -> list[dict[str, Any]]:
    """Each place that names the item, with all that it says there."""
    events: list[tuple[Fact | Mention, str]]
    events = [(fact, says(fact, about=history.id)) for fact in history.facts]
    events += ((mention, _noted(mention)) for mention in history.mentions)
    places: dict[tuple[dt.date | None, str, int, str], list[str]] = {}
    for event, words in sorted(events, key=lambda event: place_order(event[0])):
        places.setdefault((event.date, event.document, event.line, event.quote), []).append(words)
    return [
        {"date": date, "document": document, "line": line, "says": words, "quote": quote}
        for (date, document, line, quote), words in places.items()
    ]


def _print_timeline(events: Sequence[dict[str, Any]]) -> None:
    heading = None
    for event in events:
        if heading != (event["date"], event["document"]):
            heading = event["date"], event["document"]
            say(f"\n{event['date'] or 'undated'}  {event['document']}")
        say_wrapped("; ".join(event["says"]), label=f"{event['line']:>4}  ")
        say_wrapped(event["quote"], indent=8)


def _noted(mention: Mention) -> str:
    if mention.kind == "increment":
        return f"increment (credibility: {mention.value})" if mention.value else "increment"
    words = {"mention": "named", "unread": "named in a line that could not be read"}
    return words.get(mention.kind) or " ".join(filter(None, (mention.kind, mention.value)))


def _card(reports: Sequence[Mention]) -> str | None:
    """A card that exists outweighs any report that it is missing."""
    if card := next((report for report in reversed(reports) if report.kind == "card"), None):
        return f"{card.value or 'yes'} ({place(card)})"
    return f"missing on {reports[-1].date} ({place(reports[-1])})" if reports else None
