"""The work queue: what waits in which list, since when and for which topics."""

import datetime as dt
import re
from collections.abc import Iterator

from briefgraph.loaders._dates import dates_in
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.listings import listings
from briefgraph.loaders._documents.mentions import item_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.passages import place_of
from briefgraph.loaders._documents.vocabulary import words
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._records import Observation

# The ": rag" of "primary: rag · secondary: agents".
_TOPIC = re.compile(r"[\s:]*([^\s·|,;()]+)")
# The count after the name of a list: "To card (2)".
_TALLY = re.compile(r"\s*\(\s*\d+[^()]*\)$")


def queue_observations(
    page: Page, date: dt.date | None, gazetteer: Gazetteer, lexicon: Lexicon
) -> Iterator[Observation]:
    for found, entry, heading in listings(page, lexicon):
        if not (item := item_of(found, gazetteer)) or "[x]" in _marker(page, entry):
            continue
        name = _TALLY.sub("", heading.title or "") or None
        days = (
            day
            for text in entry.texts_in("added")
            for _, _, day in dates_in(text, date or dt.date.max)
        )
        queued = next(days, date)
        yield Observation(
            **place_of(found),
            item=item,
            kind="queued",
            date=queued,
            value=name,
            topics=_topics(entry),
        )
        if name and words("heading.uncarded").search(name):
            yield Observation(**place_of(found), item=item, kind="no-card", date=date)


def _marker(page: Page, entry: Entry) -> str:
    """What stands before the entry on its line, such as a ticked box."""
    first = entry.opening.lines[0]
    return page.lines[first.number - 1].raw.removesuffix(first.raw).lower()


def _topics(entry: Entry) -> tuple[str, ...]:
    found: list[str] = []
    for label in ("primary", "secondary"):
        found += entry.texts_in(label)
        for word in words(f"label.{label}").finditer(entry.opening.text):
            is_label = not word[0].isascii() or entry.opening.text[word.end() :][:1] == ":"
            if is_label and (topic := _TOPIC.match(entry.opening.text, word.end())):
                found.append(topic[1])
    return tuple(dict.fromkeys(filter(None, map(topic_key, found))))
