"""The names and identifiers that an entry declares."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.links import Link, doi_in
from briefgraph.loaders._documents.passages import Passage, Place
from briefgraph.loaders._documents.titles import clean_title, is_name, is_title, short_name
from briefgraph.loaders._documents.vocabulary import label_of, words
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names import declare_identified, declare_lead
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._records import Declaration

Role = Literal["defined", "held", "named"]

# **Title**, __Title__, <b>Title</b>, "Title" or 《Title》
_EMPHASISED = re.compile(
    r"\*\*(?!\s)(.{1,900}?)\*\*|__(?!\s)(.{1,400}?)__|<(?:b|strong)>(.{1,900}?)</(?:b|strong)>"
    r"|[\"“《]([^\"“”《》]{1,400}+)[\"”》]"
)
# What ends a title that has no markup: "(Read more", ". Jane Doe", " - a remark", "[pdf]".
_AFTER_TITLE = re.compile(
    r"\((?=[A-Z]?[a-z]+ |\s*$|\s*\d)|(?<!\bvs)(?<![A-Z])\. |。| [-–—|·] |\[|$"
)
# "Paper:" or "标题：" before a title, or "3." before that of a heading.
_PREAMBLE = re.compile(r"\W*+(?:\d{1,3}[.)、]\s)?(?:([^:]{1,14}):)?")
_MOST_SPANS = 6


class _Title(NamedTuple):
    text: str
    start: int
    end: int


def declare_entry(entry: Entry, lexicon: Lexicon, role: Role) -> list[Declaration]:
    """What the entry is about, and then whatever else it links to or gives an ID."""
    own = own_declaration(entry, lexicon, role)
    found = [own] if own else []
    others: Role = "named" if role == "named" else "held"
    # Beside a paper's title, a link with no ID leads to an author, the code or the venue.
    is_citation = bool(own and (own.title or own.arxiv))
    for passage in filter(None, (entry.opening, entry.address)):
        found += _linked(passage, others, unidentified=not is_citation)
        found += list(_identified(passage, found, lexicon, others))
    return _distinct(found)


def own_declaration(entry: Entry, lexicon: Lexicon, role: Role) -> Declaration | None:
    """The thing with which the entry opens."""
    if not entry.opening.text.strip():
        return None
    if entry.block.kind == "row":
        return _declare_row(entry, lexicon, role)
    opening, address = entry.opening, entry.address or entry.opening
    if entry.address or opening.links:
        titles = _opening_titles(opening)
        if titles and not _has_aliases(opening, titles[0]):
            return _declaration(titles, opening, address, role)
    elif entry.is_section or not (entry.block.kind != "paragraph" or _opens_marked(opening)):
        return None
    line = opening.lines[0]
    lead = declare_lead(line.markup.strip(), line.number, lexicon, role)
    if lead and entry.block.kind == "paragraph" and not _opens_marked(opening):
        return None
    return lead and lead.model_copy(update=opening.place())


def _declare_row(entry: Entry, lexicon: Lexicon, role: Role) -> Declaration | None:
    row = entry.opening
    if [" ".join(cell.text.split()) for cell in entry.cells] == entry.block.columns:
        return None
    named = _title_cells(entry)
    for cell in named or entry.cells:
        titles = _opening_titles(cell) or _linked_titles(cell)[:1]
        if not titles:
            continue
        if not (row.links or row.arxiv_ids) or _has_aliases(cell, titles[0]):
            line = cell.lines[0]
            lead = declare_lead(line.markup.strip(), line.number, lexicon, role)
            arxiv = (lead and lead.arxiv) or next(iter(row.arxiv_ids), None)
            return lead and lead.model_copy(update={**row.place(), "arxiv": arxiv})
        titles += [
            title for other in named if other is not cell for title in _opening_titles(other)
        ]
        is_own = cell.arxiv_ids or _linked_titles(cell)[1:]
        return _declaration(titles, cell, cell if is_own else row, role)
    return None


def _title_cells(entry: Entry) -> list[Passage]:
    """The cells under a heading such as Title, or else those that link a paper by its title."""
    columns = zip(entry.block.columns, entry.cells, strict=False)
    titled = [
        cell for column, cell in columns if label_of(column) == "title" and is_title(cell.text)
    ]
    return titled or [cell for cell in entry.cells if cell.arxiv_ids and _linked_titles(cell)][:1]


def _opening_titles(passage: Passage) -> list[_Title]:
    """The marked titles with which a passage opens, such as a name in bold and a linked title."""
    spans = sorted([*_linked_titles(passage), *_emphasised_titles(passage)], key=lambda t: t.start)
    start = _after_preamble(passage.text)
    titles: list[_Title] = []
    for span in spans[:_MOST_SPANS]:
        if span.end <= start or (titles and span.start < start):
            continue
        if is_title(passage.text[start : span.start]) or len(titles) == 2:
            break
        titles.append(span)
        start = span.end
    if titles:
        return titles
    cited = [title for title in _linked_titles(passage) if not is_name(title.text)]
    if cited and len(passage.arxiv_ids) == 1 and _is_citation(passage):
        return cited[:1]
    return _unmarked_title(passage, start)


def _is_citation(passage: Passage) -> bool:
    """Authors or a remark, then the title: no sentence of prose."""
    return len(passage.lines) <= 3 and "。" not in passage.text and len(passage.links) <= 5


def _unmarked_title(passage: Passage, start: int) -> list[_Title]:
    """Plain words before a link that has no title of its own."""
    untitled = (link for link in passage.links if not is_title(passage.text[link.label]))
    if any(is_title(passage.text[link.label]) for link in passage.links[:1]):
        return []
    limit = next((link.start for link in untitled), len(passage.text))
    if written := ARXIV_ID.search(passage.text, start, limit):
        if is_title(passage.text[start : written.start()]):
            limit = written.start()
        else:
            start = written.end()
    stop = _AFTER_TITLE.search(passage.text, start, limit)
    end = stop.start() if stop else limit
    text = re.sub(
        r"(?i)[\s(,.]+(?:arxiv|paper|pdf|link)?[\s:]*$", "", passage.text[start:end][:600]
    )
    title = clean_title(text)
    return [_Title(title, start, end)] if title else []


def _after_preamble(text: str) -> int:
    preamble = _PREAMBLE.match(text)
    if preamble and preamble[1] and label_of(preamble[1]) != "title":
        return preamble.start(1)
    return preamble.end() if preamble else 0


def _linked_titles(passage: Passage) -> list[_Title]:
    titles = ((clean_title(passage.markup[link.label]), link) for link in passage.links)
    return [_Title(title, link.start, link.end) for title, link in titles if title]


def _emphasised_titles(passage: Passage) -> Iterator[_Title]:
    for found in _EMPHASISED.finditer(passage.markup, 0, 2000):
        span = slice(*found.span(found.lastindex or 0))
        is_in_tag = passage.text[span].isspace()
        if not is_in_tag and (title := clean_title(passage.text[span])):
            yield _Title(title, found.start(), found.end())


def _opens_marked(passage: Passage) -> bool:
    return passage.markup.lstrip(" >").startswith(("**", "[", "<b>", "<strong>"))


def _has_aliases(passage: Passage, title: _Title) -> bool:
    """`Foo Bar (FB, …)`: the way in which a team writes, and a brief too."""
    beside = passage.text[title.start : title.end + 40]
    bracket = re.search(r"\(([^(),;]{1,40})[,;)]", beside)
    return bool(bracket and is_name(bracket[1].strip()) and is_title(bracket[1])) and not any(
        link.start <= title.start + 2 < link.end for link in passage.links
    )


def _declaration(
    titles: Sequence[_Title], opening: Passage, address: Passage, role: Role
) -> Declaration:
    first = titles[0]
    covering = [k for k in opening.links if k.start < first.end and first.start < k.end]
    arxiv = next((link.arxiv for link in covering if link.arxiv), None)
    # A title that links elsewhere does not take the ID of the next title.
    claimed = {k.arxiv for k in address.links if covering and is_title(address.text[k.label])}
    arxiv = arxiv or next((each for each in address.arxiv_ids if each not in claimed), None)
    links = [*covering, *address.links]
    texts = [title.text for title in titles]
    if len(covering) and len(titles) > 1 and titles[1] in _linked_titles(opening):
        texts = texts[:1]
    place = opening.place(first.start, first.end)
    return _named(texts, arxiv, links[0] if links else None, doi_in(address.markup), place, role)


def _named(
    texts: Sequence[str],
    arxiv: str | None,
    link: Link | None,
    doi: str | None,
    at: Place,
    role: Role,
) -> Declaration:
    title = next((text for text in texts if not is_name(text)), None)
    names = [text for text in texts if is_name(text)][:1]
    if title and (short := short_name(title)):
        names.append(short)
    url = link.url if link and not arxiv and link.url.startswith("http") else None
    return Declaration(
        **at,
        names=tuple(dict.fromkeys(names)),
        title=title,
        arxiv=arxiv,
        doi=None if arxiv else doi,
        url=url,
        kind="paper" if url and link and link.is_paper else None,
        role=role,
    )


def _linked(passage: Passage, role: Role, *, unidentified: bool) -> Iterator[Declaration]:
    """Links that name a paper; with `unidentified`, also those that name a project or a page."""
    for link in passage.links:
        title, doi = clean_title(passage.markup[link.label]), doi_in(link.url)
        if not title or words("link.pointer").match(title):
            continue
        is_proper = link.url.startswith("http") and title.isascii() and not _is_phrase(title)
        if link.arxiv or doi or (unidentified and is_proper):
            at = passage.place(link.start, link.end)
            yield _named([] if _is_phrase(title) else [title], link.arxiv, link, doi, at, role)


def _is_phrase(text: str) -> bool:
    return text.islower() and " " in text


def _identified(
    passage: Passage, known: Sequence[Declaration], lexicon: Lexicon, role: Role
) -> Iterator[Declaration]:
    """The other IDs, each with the name beside it if it has one."""
    wanted = dict(passage.arxiv_ids)
    for declaration in known:
        wanted.pop(declaration.arxiv or "", None)
    for line in passage.lines if wanted else ():
        for found in declare_identified(line.markup, line.number, lexicon):
            if (offset := wanted.pop(found.arxiv or "", None)) is not None:
                yield found.model_copy(update={**passage.place(offset, offset + 10), "role": role})
    for arxiv, offset in wanted.items():
        yield Declaration(**passage.place(offset, offset + 10), arxiv=arxiv, role=role)


def _distinct(declarations: Sequence[Declaration]) -> list[Declaration]:
    first: dict[object, Declaration] = {}
    for each in declarations:
        first.setdefault(each.arxiv or each.doi or each.url or (each.names, each.title), each)
    return list(first.values())
