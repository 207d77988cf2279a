"""The things that a digest, a vote list, the work queue or a note lists."""

from collections.abc import Iterator
from typing import NamedTuple

from briefgraph.loaders._decoding import TEXT_SUFFIXES
from briefgraph.loaders._documents.baseline import FILE
from briefgraph.loaders._documents.declaring import declare_entry
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.headings import Heading, split_headings
from briefgraph.loaders._documents.mentions import item_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.passages import place_of
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._keys import is_coined, release_base
from briefgraph.ontology._records import Declaration, SourceReference, Statement


class Listing(NamedTuple):
    """One listed thing."""

    declaration: Declaration
    entry: Entry
    heading: Heading


def listings(page: Page, lexicon: Lexicon) -> Iterator[Listing]:
    """Each thing that has an entry of its own, or an ID in an item or a row."""
    for heading in split_headings(page.entries):
        for entry in heading.entries if heading.zone != "apparatus" else ():
            declared = declare_entry(entry, lexicon)
            for found in declared.all:
                is_listed = found is declared.own or (
                    found.arxiv and entry.block.kind != "paragraph"
                )
                if is_listed:
                    yield Listing(found, entry, heading)


def is_addressed(declaration: Declaration) -> bool:
    return bool(declaration.arxiv or declaration.doi or declaration.url)


def declare_listed(page: Page, lexicon: Lexicon) -> Iterator[Declaration]:
    """Only what has an ID or a link: a note's other lines are not names."""
    for entry in page.entries:
        for found in filter(is_addressed, declare_entry(entry, lexicon).all):
            if any(name.lower().endswith(TEXT_SUFFIXES) for name in found.names):
                continue  # a list of files, and of where they came from
            yield found.model_copy(update={"role": "named"}) if found.role == "held" else found


def declare_headings(page: Page) -> Iterator[Declaration]:
    """A note's heading that is nothing but a made-up word or a release, as "1. Foo v0.9" is."""
    for heading in split_headings(page.entries):
        name = heading.title or ""
        base = release_base(name)
        is_name = (base or name).isalnum() and name.isascii() and (base or is_coined(name))
        if heading.source and is_name:
            yield Declaration(**heading.source.place(), names=(name,), role="defined")


def digest_flags(page: Page, gazetteer: Gazetteer, lexicon: Lexicon) -> Iterator[Statement]:
    flagged: set[str] = set()
    for found, _, _ in listings(page, lexicon):
        item = item_of(found, gazetteer) if is_addressed(found) else None
        if item and item not in flagged:
            flagged.add(item)
            yield Statement(
                **place_of(found), subject=item, predicate="status", object="net-new", rule="listed"
            )


def cited_sources(page: Page) -> Iterator[SourceReference]:
    """The pages and files to which a note points."""
    seen: set[str] = set()
    for passage in (passage for entry in page.entries for passage in entry.passages):
        pages = [
            (link.url, link.start, link.end)
            for link in passage.links
            if link.url.startswith("http") and not link.arxiv
        ]
        files = [(file[0], *file.span()) for file in FILE.finditer(passage.text)]
        for location, start, end in (*pages, *files):
            if location not in seen:
                seen.add(location)
                yield SourceReference(**passage.place(start, end), location=location)
