"""Vote lists: how many votes each listed paper has."""

import datetime as dt
import re
from collections.abc import Iterator

from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.listings import listings
from briefgraph.loaders._documents.mentions import item_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.passages import place_of
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._records import Observation

# 142 or 1,420, but no part of a decimal.
_COUNT = r"(?<![\d.])(\d{1,3}(?:,\d{3})+|\d{1,7})(?![\d.]\d)"
# 142▲, ▲ 142, 142 upvotes, 142 票 or votes: 142
_VOTES = re.compile(
    rf"{_COUNT}\s{{0,5}}(?:[▲△👍⬆↑]|(?:up)?votes\b|票|赞)"
    rf"|(?:[▲△👍⬆↑]\ufe0f?|\b(?:up)?votes:|票数:?)\s{{0,5}}{_COUNT}",
    re.IGNORECASE,
)


def votes_of(entry: Entry) -> str | None:
    stated = [text for text in entry.texts_in("votes") if text.replace(",", "").isdecimal()]
    found = next(filter(None, (_VOTES.search(each.text) for each in entry.passages)), None)
    votes = stated[0] if stated else found and (found[1] or found[2])
    return votes and votes.replace(",", "")


def vote_observations(
    page: Page, date: dt.date | None, gazetteer: Gazetteer, lexicon: Lexicon
) -> Iterator[Observation]:
    counted: Entry | None = None
    for found, entry, _ in listings(page, lexicon):
        if entry is not counted and (item := item_of(found, gazetteer)):
            counted = entry
            if votes := votes_of(entry):
                yield Observation(
                    **place_of(found), item=item, kind="votes", date=date, value=votes
                )
