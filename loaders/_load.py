"""The two passes over a document: what it declares alone, and what it says given all names."""

from collections.abc import Iterable

from briefgraph.loaders._brief import declare_brief, read_brief
from briefgraph.loaders._documents.cards import card_observation, declare_card
from briefgraph.loaders._documents.listings import (
    cited_sources,
    declare_headings,
    declare_listed,
    digest_flags,
)
from briefgraph.loaders._documents.living import declare_living, read_living
from briefgraph.loaders._documents.mentions import (
    Finder,
    declared_mentions,
    first_mentions,
    item_of,
)
from briefgraph.loaders._documents.page import Page, from_title
from briefgraph.loaders._documents.queue import queue_observations
from briefgraph.loaders._documents.votes import vote_observations
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._header import UndatedError, read_header
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._limits import check_shape
from briefgraph.ontology._records import (
    Declaration,
    Header,
    Observation,
    Outline,
    Overrides,
    Reading,
)

__all__ = ["UndatedError", "declare", "read"]


def declare(text: str, path: str, overrides: Overrides, lexicon: Lexicon) -> Outline | None:
    """None for a file of no kind that we read. `path` is its path below the ingested folder."""
    check_shape(text)
    page = Page(text, path)
    if not (found := read_header(page, overrides, lexicon)):
        return None
    header, warnings = found
    declarations = tuple(_declarations(text, page, header, lexicon))
    return Outline(header=header, declarations=declarations, warnings=warnings)


def read(text: str, outline: Outline, gazetteer: Gazetteer, lexicon: Lexicon) -> Reading:
    header = outline.header
    if header.kind == "brief":
        return read_brief(from_title(text, header.title), header, gazetteer, lexicon)
    page, finder = Page(text), Finder(gazetteer, text)
    if header.kind == "living":
        return read_living(page, finder, lexicon)
    passages = (passage for entry in page.entries for passage in entry.passages)
    named = (mention for passage in passages for mention in finder.mentions(passage))
    return Reading(
        statements=tuple(digest_flags(page, gazetteer, lexicon)) if header.kind == "digest" else (),
        mentions=first_mentions([*declared_mentions(outline.declarations, gazetteer), *named]),
        sources=tuple(cited_sources(page)) if header.kind == "note" else (),
        observations=tuple(_observations(page, outline, gazetteer, lexicon)),
    )


def _declarations(text: str, page: Page, header: Header, lexicon: Lexicon) -> Iterable[Declaration]:
    if header.kind == "brief":
        return declare_brief(from_title(text, header.title), header, lexicon)
    if header.kind == "living":
        return declare_living(page, lexicon)
    if header.kind == "card":
        return filter(None, [declare_card(page)])
    if header.kind == "note":
        return [*declare_headings(page), *declare_listed(page, lexicon)]
    return declare_listed(page, lexicon)


def _observations(
    page: Page, outline: Outline, gazetteer: Gazetteer, lexicon: Lexicon
) -> Iterable[Observation]:
    header = outline.header
    if header.kind == "queue":
        return queue_observations(page, header.date, gazetteer, lexicon)
    if header.kind == "card":
        cards = ((card, item_of(card, gazetteer)) for card in outline.declarations)
        return (card_observation(page, header, card, item) for card, item in cards if item)
    return vote_observations(page, header.date, gazetteer, lexicon)
