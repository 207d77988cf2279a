"""The names and identifiers that an entry declares."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.links import Link, doi_in
from briefgraph.loaders._documents.openings import Title, linked_titles, opening_titles
from briefgraph.loaders._documents.passages import Passage, Place
from briefgraph.loaders._documents.titles import clean_title, is_name, is_title, short_name
from briefgraph.loaders._documents.vocabulary import words
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names import declare_identified, declare_lead
from briefgraph.ontology._keys import is_coined, name_key
from briefgraph.ontology._records import Declaration

# A line of a table of contents: "[Methods](#methods)" or "[Pruning](pruning.md)".
_SIGNPOST = re.compile(r"[^\[]{0,8}(?:\[[^\]]*+\]\((?!https?:)|<a href=[\"']?#)")
# "A Study of Bars (FooNet)"
_BRACKETED_NAME = re.compile(r"(.+)\(([A-Za-z][A-Za-z-]*+\d?)\)")
# The bracket that follows a name and holds its ID: "(FB, ".
_OPEN_BRACKET = re.compile(r"^\s*+\([^()]*+$")
# "BarNet (" before an ID.
_NAME_AT_END = re.compile(r"[A-Z][\w.-]*+\s*+\(\W*+$", re.ASCII)
# The stop of "FooNet. It is", but not that of "v1.2".
_SENTENCE_END = re.compile(r"[。;]|\.\s")
# What parts the names of "FooNet / BarNet: a remark", and what ends them.
_LIST_DIVIDER = re.compile(r" / |、|, ")
_LIST_END = re.compile(r"[:(。]| [-—–] ")
# "**FooNet**" or "> [FooNet](…)"
_OPENS_MARKED = re.compile(r"[\s>]*+(?:\*\*|\[|<b>|<strong>)")
# In characters: the start of an entry, what follows a title, and what precedes an ID.
_OPENING_READ = 300
_AFTER_TITLE_READ = 200
_BEFORE_ID_READ = 60


class Declared(NamedTuple):
    own: Declaration | None  # the thing with which the entry opens
    others: list[Declaration]  # whatever else it links to, or gives an ID

    @property
    def all(self) -> list[Declaration]:
        return [self.own, *self.others] if self.own else self.others


def declare_entry(entry: Entry, lexicon: Lexicon) -> Declared:
    """The own declaration has the role `defined`, and the others `held`."""
    own = _declare_row(entry, lexicon) if entry.cells else _declare_opening(entry, lexicon)
    found = {_identity(own): own} if own else {}
    # Beside a paper's title, a link with no ID leads to an author, the code or the venue.
    is_citation = bool(own and (own.title or own.arxiv))
    for passage in filter(None, (entry.opening, entry.address)):
        for other in _linked(passage, unidentified=not is_citation):
            found.setdefault(_identity(other), other)
        wanted = {arxiv: at for arxiv, at in passage.arxiv_ids.items() if arxiv not in found}
        found |= {_identity(other): other for other in _identified(passage, wanted, lexicon)}
    if own and not entry.cells:
        for other in _listed_beside(own, entry.opening):
            found.setdefault(_identity(other), other)
    return Declared(own, [each for each in found.values() if each is not own])


def spellings(texts: Sequence[str]) -> tuple[tuple[str, ...], str | None]:
    """The names among `texts` or in their title, and that title."""
    title = next((text for text in texts if not is_name(text)), None)
    names = [*[text for text in texts if is_name(text)][:1], title and short_name(title)]
    if (bracketed := _BRACKETED_NAME.fullmatch(title or "")) and is_coined(bracketed[2]):
        title = bracketed[1].strip()
        names.append(bracketed[2])
    return tuple(dict.fromkeys(filter(None, names))), title


def _identity(declaration: Declaration) -> str:
    return declaration.arxiv or declaration.doi or declaration.url or str(declaration.names)


def _declare_opening(entry: Entry, lexicon: Lexicon) -> Declaration | None:
    opening, address = entry.opening, entry.address or entry.opening
    is_prose = entry.block.kind == "paragraph" and not _OPENS_MARKED.match(opening.markup)
    is_signpost = _SIGNPOST.match(opening.markup) and not opening.arxiv_ids
    is_section = entry.is_section or opening.opens_with_section_sign
    if is_section or is_signpost or not is_title(opening.text[:_OPENING_READ]):
        return None
    if not (entry.address or opening.links or doi_in(opening.markup)):
        return None if is_prose else _lead(opening, lexicon)
    if is_prose and not (entry.address or _is_one_citation(opening)):
        return None
    titles = opening_titles(opening)
    is_sentence = titles and not (entry.is_paper or is_name(titles[0].text))
    if not titles or (is_sentence and not _OPENS_MARKED.match(opening.markup)):
        return None
    return _with_aliases(_declaration(titles, opening, address), opening, lexicon)


def _listed_beside(own: Declaration, opening: Passage) -> Iterator[Declaration]:
    """BarNet and BazNet in `FooNet / BarNet / BazNet: …`."""
    first, *others = _LIST_DIVIDER.split(_LIST_END.split(opening.text, maxsplit=1)[0].strip())
    if first in own.names and all(is_name(name) and is_coined(name) for name in others):
        end = 0
        for name in others:
            start = opening.text.index(name, end)
            end = start + len(name)
            yield Declaration(names=(name,), role="held", **opening.place(start, end))


def _is_one_citation(paragraph: Passage) -> bool:
    """`Some Title. Jane Doe. [pdf](…)`, and not prose with a link in it."""
    is_prose = any(map(paragraph.is_titled, paragraph.links))
    return not is_prose and len(paragraph.arxiv_ids) == 1 and "。" not in paragraph.text


def _declare_row(entry: Entry, lexicon: Lexicon) -> Declaration | None:
    row = entry.opening
    if entry.is_table_header:
        return None
    titled = [cell for cell in entry.column("title") if is_title(cell.text)]
    linked = [cell for cell in entry.cells if cell.arxiv_ids and linked_titles(cell)][:1]
    for cell in titled or linked or entry.cells:
        titles = linked_titles(cell)[:1] if cell in linked and not titled else _titles_in(cell)
        if not titles:
            continue
        if not (row.links or row.arxiv_ids or doi_in(row.markup)):
            return _lead(cell, lexicon)
        titles += [title for other in titled if other is not cell for title in _titles_in(other)]
        has_own_address = cell.arxiv_ids or len(linked_titles(cell)) > 1
        found = _declaration(titles, cell, cell if has_own_address else row)
        return _with_aliases(found, cell, lexicon)
    return None


def _titles_in(cell: Passage) -> list[Title]:
    return opening_titles(cell) or linked_titles(cell)[:1]


def _lead(passage: Passage, lexicon: Lexicon) -> Declaration | None:
    """As a team writes, and a brief too: `**Foo Bar** (FB, arXiv:2610.00001): …`."""
    text = passage.markup.strip().replace("~~", "")
    lead = declare_lead(text, passage.lines[0].number, lexicon, "defined")
    return lead and lead.model_copy(update=passage.place())


def _with_aliases(found: Declaration, passage: Passage, lexicon: Lexicon) -> Declaration:
    """Add the names that stand in brackets after the title."""
    first = found.title or found.names[0]
    has_bracket = "(" in passage.text[: len(first) + _AFTER_TITLE_READ].replace("(arXiv", "")
    lead = _lead(passage, lexicon) if has_bracket else None
    if not lead or len(lead.names) < 2 or not name_key(first).startswith(name_key(lead.names[0])):
        return found
    is_part = name_key(first) == name_key("".join(lead.names))
    names, title = spellings(lead.names[:1]) if is_part else (found.names, found.title)
    aliases = tuple(dict.fromkeys((*names, *lead.names[1:])))
    return found.model_copy(update={"names": aliases, "title": title})


def _declaration(titles: Sequence[Title], opening: Passage, address: Passage) -> Declaration:
    first = titles[0]
    span = range(first.start, titles[-1].end if address is opening else first.end)
    own = [link for link in opening.links if link.start < span.stop and span.start < link.end]
    arxiv = next((link.arxiv for link in own if link.arxiv), None)
    # A name may open a paragraph that goes on to other things; a full title opens a citation.
    is_cited = address is not opening or not all(is_name(title.text) for title in titles)
    taken = {link.arxiv for link in address.links if own and address.is_titled(link)}
    free = (
        each
        for each, offset in address.arxiv_ids.items()
        if each not in taken and (is_cited or _is_attached(opening, span.stop, offset))
    )
    near = address.markup if is_cited else opening.markup[: _sentence_end(opening, span.stop)]
    return _named(
        [title.text for title in titles],
        arxiv or next(free, None),
        next(iter([*own, *address.links]), None),
        doi_in(near),
        opening.place(first.start, first.end),
    ).model_copy(update={"role": "defined"})


def _is_attached(passage: Passage, name_end: int, offset: int) -> bool:
    """Whether the ID at `offset` is that of the name: beside it, or behind a closing "[pdf]"."""
    between = _OPEN_BRACKET.sub("", passage.text[name_end:offset], count=1)
    if not any(map(str.isalpha, words("link.generic", "link.venue").sub("", between))):
        return True
    is_link = any(link.start == offset and link.arxiv for link in passage.links)
    if not is_link or is_title(passage.text[offset:]):
        return False
    return not _NAME_AT_END.search(between[-_BEFORE_ID_READ:])


def _sentence_end(passage: Passage, start: int) -> int:
    end = _SENTENCE_END.search(passage.text, start)
    return end.start() if end else len(passage.text)


def _named(
    texts: Sequence[str], arxiv: str | None, link: Link | None, doi: str | None, place: Place
) -> Declaration:
    names, title = spellings(texts)
    link = link if link and not arxiv and link.url.startswith("http") else None
    return Declaration(
        **place,
        names=names,
        title=title,
        arxiv=arxiv,
        doi=None if arxiv else doi,
        url=link.url if link else None,
        kind="paper" if link and link.is_paper else None,
        role="held",
    )


def _linked(passage: Passage, *, unidentified: bool) -> Iterator[Declaration]:
    """Links that name a paper; with `unidentified`, also those that name a project or a page."""
    for link in passage.links:
        title, doi = clean_title(passage.markup[link.label]), doi_in(link.url)
        if not title:
            continue
        is_phrase = bool(words("link.pointer").match(title)) or (title.islower() and " " in title)
        is_proper = link.url.startswith("http") and title.isascii() and not is_phrase
        if link.arxiv or doi or (unidentified and is_proper):
            place = passage.place(link.start, link.end)
            yield _named([] if is_phrase else [title], link.arxiv, link, doi, place)


def _identified(
    passage: Passage, wanted: dict[str, int], lexicon: Lexicon
) -> Iterator[Declaration]:
    """The `wanted` IDs, given with their offsets, each with the name beside it if it has one."""
    named: dict[str | None, tuple[str, ...]] = {}
    for found in declare_identified(_with_ids_written(passage), 0, lexicon) if wanted else ():
        named[found.arxiv] = named.get(found.arxiv) or found.names
    for arxiv, offset in wanted.items():
        place = passage.place(offset, offset + len(arxiv))
        yield Declaration(**place, names=named.get(arxiv, ()), arxiv=arxiv, role="held")


def _with_ids_written(passage: Passage) -> str:
    """The markup, with its ID in place of a link such as `[pdf](…)`."""
    pieces, position = [], 0
    for link in passage.links:
        if link.arxiv and not passage.is_titled(link):
            pieces += [passage.markup[position : link.start], link.arxiv]
            position = link.end
    return "".join([*pieces, passage.markup[position:]])
