"""The links of a block, in Markdown, in HTML or bare, and the identifiers that they carry."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from briefgraph.loaders._documents.lines import Line
from briefgraph.loaders._text import URL, blank
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id

# (https://example.org/a_(b) "A title")
_TARGET = r"\(\s*+<?((?:[^()\s<>]++|\([^()\s]*+\))*+)>?(?:\s++[\"'][^\"']{0,300}+[\"'])?\s*+\)"
# ![Stars](badge.svg), ![Stars][badge] or <img src="badge.svg">
_IMAGE = re.compile(rf"!\[[^\[\]]*+\](?:{_TARGET}|\[[^\[\]]*+\])|<img\b[^<>]*+>", re.IGNORECASE)
# [Title](address), whose title may hold [brackets], or [Title][name] with `[name]: address` below.
_MARKDOWN = re.compile(
    r"\[((?:[^\[\]]++|\[[^\[\]]*+\]){0,20}+)\](?:" + _TARGET + r"|\[([^\[\]]{0,100}+)\])"
)
# <a href="https://example.org">Title</a>
_ANCHOR = re.compile(
    r"<a\b[^<>]{0,300}?href\s*=\s*[\"']?([^\s\"'<>]++)[^<>]*+>((?:[^<]++|<(?!/?a\b))*+)(?:</a>)?",
    re.IGNORECASE,
)
# "[name]: https://example.org"
DEFINITION = re.compile(r"\s{0,3}\[([^\[\]^]{1,100})\]:\s*<?([^\s<>]+)")
# 10.1145/3600006.3613165
_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[A-Za-z0-9._;()/:-]{1,200}(?<![.;:(/])")
# Addresses in which 2310.12345 is an arXiv ID and not a publisher's own number.
_CARRIES_ARXIV = re.compile(r"(?i)^(?!https?:)|xiv|/papers?/|papers\.|/abs/|/pdf/\d{4}\.|scirate")
# https://openreview.net/forum?id=1 or https://example.org/foo.pdf
_PAPER_ADDRESS = re.compile(
    r"(?i)\.pdf\b|/(?:papers?|pdf|forum|proceedings|articles|presentation)[/?]|anthology"
)


class Link(NamedTuple):
    start: int
    end: int
    label: slice  # empty for a bare address
    url: str

    @property
    def arxiv(self) -> str | None:
        return arxiv_in_url(self.url)

    @property
    def is_paper(self) -> bool:
        return bool(_PAPER_ADDRESS.search(self.url))


def link_definitions(lines: Sequence[Line]) -> dict[str, str]:
    found = (DEFINITION.match(line.markup) for line in lines)
    return {each[1].casefold(): each[2] for each in found if each}


def without_images(markup: str) -> str:
    return _IMAGE.sub(lambda image: " " * len(image[0]), markup)


def links_in(markup: str, definitions: Mapping[str, str]) -> list[Link]:
    """From left to right, in text `without_images`. Links within the page are left out."""
    marked = [*_markdown_links(markup, definitions)]
    marked += (Link(*a.span(), slice(*a.span(2)), a[1]) for a in _ANCHOR.finditer(markup))
    rest = blank(markup, ((link.start, link.end) for link in marked))
    bare = [Link(*url.span(), slice(0, 0), url[0]) for url in URL.finditer(rest)]
    links = (link._replace(url=html.unescape(link.url)) for link in (*marked, *bare))
    return sorted(
        (link for link in links if link.url[:1] not in ("", "#")), key=lambda link: link.start
    )


def arxiv_in_url(url: str) -> str | None:
    found = ARXIV_ID.search(unquote(url).replace("arXiv.", "arXiv:"))
    return arxiv_id(found) if found and _CARRIES_ARXIV.search(url) else None


def doi_in(text: str) -> str | None:
    found = _DOI.search(unquote(text))
    if not found:
        return None
    doi = found[0].removesuffix(".pdf")
    return doi if doi.count("(") >= doi.count(")") else doi[: doi.rindex(")")].split(")(")[0]


def _markdown_links(markup: str, definitions: Mapping[str, str]) -> Iterator[Link]:
    for link in _MARKDOWN.finditer(markup):
        url = link[2] if link[3] is None else definitions.get((link[3] or link[1]).casefold())
        if url is not None:
            yield Link(*link.span(), slice(*link.span(1)), url)
