"""What a card or a note says about an item, in its own words."""

import re
from collections.abc import Iterator, Sequence

from briefgraph.graph._evening.draft_leads import Lead
from briefgraph.loaders._documents.blocks import Block
from briefgraph.loaders._documents.fields import block_fields
from briefgraph.loaders._documents.front_matter import find_front_matter, read_front_matter
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import tidy

_LABEL = re.compile(r"[*_]*([^:：*_]{1,20})[*_]*[:：][*_]*\s*")  # "**Abstract**: "
_SHORTEST_SENTENCE = 60  # an entry's first line that is shorter holds only its name


def points(lead: Lead, text: str, lexicon: Lexicon) -> Iterator[str]:
    if lead.kind not in ("card", "note"):
        return
    page = Page(text, lead.document.path)
    if lead.kind == "card":
        yield from _front_matter_points(page, lexicon)
        blocks = [block for block in page.blocks if not _is_header(block, page)]
    else:
        blocks = list(_entry(page.blocks, lead.line))
    for block in blocks:
        words = tidy(" ".join(line.markup for line in block.lines))
        label = _LABEL.match(words)
        if label and lexicon.field_of(label[1]) == "points":
            words = words[label.end() :]
        if words and block.kind in ("paragraph", "item"):
            yield words


def _front_matter_points(page: Page, lexicon: Lexicon) -> Iterator[str]:
    span = find_front_matter(page.lines)
    for entry in read_front_matter(page.lines[span.start : span.stop]):
        if lexicon.field_of(entry.key) == "points":
            yield from map(tidy, entry.values)


def _is_header(block: Block, page: Page) -> bool:
    return block.lines[0] in page.title_lines or any(f.opens_line for f in block_fields(block))


def _entry(blocks: Sequence[Block], line: int) -> Iterator[Block]:
    """The block on `line` and those that stand under it."""
    head, *below = [block for block in blocks if block.lines[-1].number >= line]
    if len(head.text) >= _SHORTEST_SENTENCE or _LABEL.search(head.text.replace("arXiv:", "")):
        yield head
    for block in below:
        if head.kind == "heading":
            is_under = block.kind != "heading" or block.depth > head.depth
        else:
            is_under = block.kind == "item" and (head.kind != "item" or block.depth > head.depth)
        if not is_under:
            return
        yield block
