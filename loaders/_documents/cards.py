"""A paper card: one paper, with its number, its topics and the day on which it was filed."""

import re

from briefgraph.loaders._documents.declaring import spellings
from briefgraph.loaders._documents.fields import Field
from briefgraph.loaders._documents.links import arxiv_in_url, doi_in
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.titles import clean_title
from briefgraph.loaders._text import URL
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id, topic_key
from briefgraph.ontology._records import Declaration, Header, Observation

# The 0412 of 0412-2610-21407.md, but not the 2610 of 2610-21407.md, nor a date's year.
_NUMBER_IN_FILE_NAME = re.compile(r"(?!\d{4}-\d{5}(?!\d)|20\d\d-\d\d-)(\d{1,6})[-_ ]")
# Between the values of "rag, agents" or "rag / agents".
_LIST_SEPARATOR = re.compile(r"[,，、;；]| / ")
# "Paper card 0412 · " before the title.
_CAPTION = re.compile(r"(?i)(?:paper[ _]card|card|论文卡片?|卡片)?\s*#?\d{0,6}\s*[·:|—–-]\s+")
# "(arXiv: \0)", where a null character has taken the place of the ID.
_AROUND_AN_ID = re.compile(r"(?i)\(?\s*(?:arxiv:?\s*)?\0\s*\)?")
_LINES_SEARCHED = 20
_BLOCKS_SEARCHED = 3


def card_identifiers(page: Page) -> list[tuple[Field, str | None, str | None]]:
    """The fields that give an arXiv ID or a DOI, with those."""
    fields = (field for field in page.labelled("arxiv", "doi", "link", "title") if field.opens_line)
    found = ((field, _arxiv(field), doi_in(field.values[0])) for field in fields)
    return [(field, arxiv, doi) for field, arxiv, doi in found if arxiv or doi]


def arxiv_in_file_name(page: Page) -> str | None:
    found = ARXIV_ID.search(page.stem)
    return found and arxiv_id(found)


def declare_card(page: Page) -> Declaration | None:
    identifiers = card_identifiers(page)
    arxiv = next((arxiv for _, arxiv, _ in identifiers if arxiv), None)
    arxiv = arxiv or arxiv_in_file_name(page) or _arxiv_in_head(page)
    title = _title(page)
    lines = [*(field.line for field in page.labelled("title")), *page.title_lines]
    lines += [field.line for field, _, _ in identifiers]
    lines += [line for line in page.lines[:_LINES_SEARCHED] if line.raw.strip()]
    if not (title or arxiv) or not lines:
        return None
    names, title = spellings([title] if title else [])
    aliases = (clean_title(alias) for alias in _listed(page, "aliases"))
    urls = (URL.search(field.values[0]) for field in page.labelled("link"))
    return Declaration(
        line=lines[0].number,
        quote=lines[0].quote(),
        names=tuple(dict.fromkeys(filter(None, (*names, *aliases)))),
        title=title,
        arxiv=arxiv,
        doi=next((doi for _, _, doi in identifiers if doi), None),
        url=None if arxiv else next((url[0] for url in urls if url), None),
        kind="paper",
        role="defined",
    )


def card_observation(page: Page, header: Header, card: Declaration, item: str) -> Observation:
    return Observation(
        line=card.line,
        quote=card.quote,
        item=item,
        kind="card",
        date=header.date,
        value=header.number,
        topics=card_topics(page),
    )


def card_number(page: Page) -> str | None:
    stated = (field.text.lstrip("#") for field in page.labelled("number"))
    filed = _NUMBER_IN_FILE_NAME.match(page.stem)
    return next(stated, filed and filed[1])


def card_topics(page: Page) -> tuple[str, ...]:
    """The primary one first."""
    listed = _listed(page, "primary", "topic", "secondary")
    return tuple(dict.fromkeys(filter(None, map(topic_key, listed))))


def _listed(page: Page, *labels: str) -> list[str]:
    """The values of a list, whether YAML has it as one or a line has commas."""
    found: list[str] = []
    for field in page.labelled(*labels):
        is_list = len(field.values) > 1 or ":" in field.text
        found += field.values if is_list else _LIST_SEPARATOR.split(field.values[0].strip("[]"))
    return found


def _title(page: Page) -> str | None:
    texts = [*(field.text for field in page.labelled("title")), page.title]
    for text in texts:
        caption = _CAPTION.match(text)
        text = _AROUND_AN_ID.sub(" ", ARXIV_ID.sub("\0", text))
        if title := clean_title(text[caption.end() :] if caption else text):
            return title
    return None


def _arxiv(field: Field) -> str | None:
    value = field.values[0]
    if url := URL.search(value):
        return arxiv_in_url(url[0])
    found = ARXIV_ID.search(value)
    return found and arxiv_id(found)


def _arxiv_in_head(page: Page) -> str | None:
    lines = page.top_lines(_BLOCKS_SEARCHED)
    found = {arxiv_id(each) for line in lines for each in ARXIV_ID.finditer(line.markup)}
    return found.pop() if len(found) == 1 else None
