"""The title or the name with which an entry opens: in a link, in bold, in quotes or unmarked."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from briefgraph.loaders._documents.passages import Passage
from briefgraph.loaders._documents.titles import clean_title, is_name, is_title, is_title_case
from briefgraph.loaders._documents.vocabulary import label_of
from briefgraph.ontology._keys import ARXIV_ID

# **Title**, __Title__, <b>Title</b>, "Title" or 《Title》
_EMPHASISED = re.compile(
    r"\*\*(?!\s)(.{1,900}?)\*\*|__(?!\s)(.{1,400}?)__|<(?:b|strong)>(.{1,900}?)</(?:b|strong)>"
    r"|[\"“《]([^\"“”《》]{1,400}+)[\"”》]"
)
# What stands before a title: an emoji, "3." in a heading, a [tag], and a label such as "Paper:".
_PREAMBLE = re.compile(
    r"[^\w\[]*+(?:\d{1,3}[.)、]\s)?(?:\[[^\[\]]{1,60}\](?=\W*+\w)[^\w\[]*+)*+(?:([^:]{1,14}):)?"
)
# What ends a title that has no markup: "(Read more", ". Jane Doe", " - a remark", "[pdf]".
_AFTER_TITLE = re.compile(
    r"\((?=[A-Z]?[a-z]+ |\s*+(?:$|[\d@]|arXiv))|(?<!\bvs)(?<![A-Z])\. |。| [-–—|·] |\[|$"
)
# What a title leaves before its ID or its address: "Foo, arXiv:" or "Foo (paper".
_BEFORE_ADDRESS = re.compile(r"(?i)(?:[(,.] ?| )(?:arxiv|paper|pdf|link):?$")
# What follows the link in "[Foo](…) : A Study".
_COLON = re.compile(r"\s*+:")
_OPENING = 2_000  # characters
_MOST_LINES_IN_A_CITATION = 3


class Title(NamedTuple):
    text: str
    start: int
    end: int


def opening_titles(passage: Passage) -> list[Title]:
    """One, or two where a name stands beside a full title."""
    start = _after_preamble(passage.text)
    return _marked(passage, start) or _cited(passage) or _unmarked(passage, start)


def linked_titles(passage: Passage) -> list[Title]:
    titles = ((clean_title(passage.markup[link.label]), link) for link in passage.links)
    return [Title(title, link.start, link.end) for title, link in titles if title]


def _after_preamble(text: str) -> int:
    preamble = _PREAMBLE.match(text, 0, _OPENING)
    if preamble and preamble[1] and label_of(preamble[1]) != "title":
        return preamble.start(1)
    return preamble.end() if preamble else 0


def _marked(passage: Passage, start: int) -> list[Title]:
    spans = sorted([*linked_titles(passage), *_emphasised(passage)], key=lambda span: span.start)
    spans = [span for span in spans if span.end > start]
    if not spans or is_title(passage.text[start : spans[0].start]):
        return []
    first = spans[0]
    if not is_name(first.text):
        return [first]
    second = next((span for span in spans if span.start >= first.end), None)
    if second and not is_name(second.text) and not is_title(passage.text[first.end : second.start]):
        return [first, second]
    return [first, *_with_subtitle(passage, first)]


def _with_subtitle(passage: Passage, name: Title) -> Iterator[Title]:
    """`[Foo](…): A Study of Bars` has the title "Foo: A Study of Bars"."""
    if colon := _COLON.match(passage.text, name.end):
        rest = _plain_words(passage, colon.end())
        if rest and is_title_case(rest.text):
            yield Title(f"{name.text}: {rest.text}", name.start, rest.end)


def _cited(passage: Passage) -> list[Title]:
    """A linked or quoted title after its authors, as long as that is no running prose."""
    is_prose = len(passage.lines) > _MOST_LINES_IN_A_CITATION or "。" in passage.text
    if is_prose or len(passage.arxiv_ids) != 1:
        return []
    links = {link.start for link in passage.links if link.arxiv}
    titles = [title for title in linked_titles(passage) if title.start in links]
    titles += (title for title in _emphasised(passage) if is_title_case(title.text))
    return [title for title in titles if not is_name(title.text)][:1]


def _unmarked(passage: Passage, start: int) -> list[Title]:
    """Plain words before a link that has no title of its own."""
    if passage.links and passage.is_titled(passage.links[0]):
        return []
    written = ARXIV_ID.search(passage.text, start, _OPENING)
    if written and not is_title(passage.text[start : written.start()]):
        start = _skip_marks(passage.text, written.end())
    opener = next((link for link in passage.links[:1] if link.start <= start < link.end), None)
    title = _plain_words(passage, opener.end if opener else start)
    if not title or (opener and not is_title_case(title.text)):  # "[Release notes](…) say that"
        return []
    name, _, remark = title.text.partition(":")
    is_remark = remark and not remark.strip()[:1].isupper() and not remark.strip()[:1].isdigit()
    return [title._replace(text=name.strip()) if is_remark and is_name(name) else title]


def _skip_marks(text: str, start: int) -> int:
    return next((at for at in range(start, len(text)) if text[at].isalnum()), start)


def _plain_words(passage: Passage, start: int) -> Title | None:
    """From `start` to the end of the phrase, the next link or the next ID."""
    stops = [link.start for link in passage.links if link.start >= start]
    stops += [offset for offset in passage.arxiv_ids.values() if offset >= start]
    stop = _AFTER_TITLE.search(passage.text, start, min([start + _OPENING, *stops]))
    end = stop.start() if stop else start
    title = clean_title(_BEFORE_ADDRESS.sub("", passage.text[start:end].rstrip()).rstrip("( "))
    return Title(title, start, end) if title else None


def _emphasised(passage: Passage) -> Iterator[Title]:
    for found in _EMPHASISED.finditer(passage.markup, 0, _OPENING):
        if title := clean_title(passage.text[slice(*found.span(found.lastindex or 0))]):
            yield Title(title, found.start(), found.end())
