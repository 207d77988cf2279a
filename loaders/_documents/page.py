"""A file taken apart: its title, its header fields and its blocks."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath, PureWindowsPath

from briefgraph.loaders._dates import full_dates
from briefgraph.loaders._documents.blocks import BOLD, SUMMARY, Block, split_blocks
from briefgraph.loaders._documents.entries import Entry, split_entries
from briefgraph.loaders._documents.fields import (
    Field,
    block_fields,
    front_matter_field,
    line_fields,
)
from briefgraph.loaders._documents.front_matter import find_front_matter, read_front_matter
from briefgraph.loaders._documents.lines import Line, visible_lines
from briefgraph.loaders._documents.links import link_definitions
from briefgraph.loaders._documents.vocabulary import consists_of, label_of, words
from briefgraph.loaders._text import plain, tidy

_HEAD_BLOCKS = 24
_HEAD_LINES = 30
_FOOT_LINES = 3
_TITLE_BLOCKS = 4
_IMAGE_OPENING_READ = 4  # the "[![" of a badge
# "From: Kiri" or "Subject: RAG brief"
_MAIL_HEADER = re.compile(r"(?i)(?:to|from|cc|收件人|发件人):|subject: *(?P<subject>.+)")
_MAIL_HEADER_LINES = 8
_LONGEST_TITLE = 200
# "§1 Engines", "2. Sources" or "一、来源"
_NUMBERED = re.compile(r"\s*(?:§|\d\d?[.、)]\s*\D|[一二三四五六七八九十〇]+、)")


class Page:
    def __init__(self, text: str, path: str = "") -> None:
        self.path = PurePosixPath(path.replace("\\", "/"))
        self.lines = visible_lines(text)
        span = find_front_matter(self.lines)
        pairs = read_front_matter(self.lines[span.start : span.stop])
        self.front_matter = [field for pair in pairs if (field := front_matter_field(pair))]
        self.body = [*self.lines[: span.start], *self.lines[span.stop :]]
        self.blocks = split_blocks(self.body)

    @cached_property
    def title_lines(self) -> list[Line]:
        """The title, and any line that stands above it."""
        shown = [block for block in self.blocks[:_HEAD_BLOCKS] if block.text]
        found: list[Line] = []
        has_heading = False
        for block in shown[:_TITLE_BLOCKS]:
            for line in block.lines[:2] if block.kind in ("heading", "paragraph") else ():
                if self._is_title(line, block, line is shown[0].lines[0], has_heading):
                    found.append(line)
                    has_heading = has_heading or block.kind == "heading"
        return found

    def _is_title(self, line: Line, block: Block, is_first: bool, below_heading: bool) -> bool:
        text = tidy(line.text)
        is_image = "![" in line.markup[:_IMAGE_OPENING_READ]
        if is_image or not 0 < len(text) <= _LONGEST_TITLE or _NUMBERED.match(text):
            return False
        names_kind = bool(words("kind.brief", "kind.living", "kind.digest").search(text))
        if block.kind != "heading":
            is_field = any(field.opens_line for field in line_fields(line))
            if is_field or text.endswith((".", "。")):
                return False
            return is_first or bool(names_kind and not below_heading and full_dates(text))
        if names_kind and (block.depth == 1 or full_dates(text)):
            return True
        peers = sum(other.kind == "heading" and other.depth <= block.depth for other in self.blocks)
        if below_heading or block.depth == SUMMARY:
            return block.depth == 1 and peers == 2 and block is self.blocks[1]
        return block.depth == 1 or (is_first and (peers == 1 or block.depth == BOLD or names_kind))

    @cached_property
    def titles(self) -> list[str]:
        """Those that name a kind or a date come first."""
        stated = [field.text for field in self.front_matter if field.label == "title"]
        headers = (_MAIL_HEADER.match(tidy(line.text)) for line in self.body[:_MAIL_HEADER_LINES])
        stated += [header["subject"] for header in headers if header and header["subject"]]
        shown = (tidy(line.text) for line in reversed(self.title_lines))
        texts = [*stated, *(text for text in shown if not _MAIL_HEADER.match(text))]
        kinds = words("kind.brief", "kind.living")
        return sorted(texts, key=lambda text: (not kinds.search(text), not full_dates(text)))

    @property
    def title(self) -> str:
        return self.titles[0] if self.titles else ""

    @cached_property
    def entries(self) -> list[Entry]:
        titles = {line.number for line in self.title_lines}
        return split_entries(self.blocks, titles, link_definitions(self.body))

    @cached_property
    def head(self) -> list[Block]:
        """What stands above the first section, apart from the title."""
        titles = {line.number for line in self.title_lines}
        head: list[Block] = []
        for block in self.blocks[:_HEAD_BLOCKS]:
            lines = [line for line in block.lines[:_HEAD_LINES] if line.number not in titles]
            if lines and block.kind == "heading" and not _continues_head(block):
                break
            if lines:
                head.append(Block(block.kind, lines, block.depth, block.cells, block.columns))
        return head

    def top_lines(self, blocks: int) -> list[Line]:
        """Those of the title, and of the first `blocks` of the head."""
        return [*self.title_lines, *(line for block in self.head[:blocks] for line in block.lines)]

    @cached_property
    def fields(self) -> list[Field]:
        """Of the front matter, the head and the last lines, in that order."""
        return [*self.front_matter, *self._head_fields(), *self._foot_fields()]

    def labelled(self, *labels: str) -> list[Field]:
        return [field for label in labels for field in self.fields if field.label == label]

    def _head_fields(self) -> Iterator[Field]:
        awaiting: str | None = None  # a label that has its value in the next block
        for block in self.head:
            if awaiting and block.lines[0].text.strip():
                yield Field(awaiting, (block.lines[0].markup,), block.lines[0])
            awaiting = label_of(block.text)
            yield from (field for field in block_fields(block) if field.values[0])

    def _foot_fields(self) -> Iterator[Field]:
        for block in self.blocks[-_FOOT_LINES:]:
            for line in block.lines[-_FOOT_LINES:] if block.kind == "paragraph" else ():
                if len(line.text) < _LONGEST_TITLE:
                    fields = (field for field in line_fields(line) if field.opens_line)
                    yield from (field for field in fields if field.label in ("date", "updated"))

    @property
    def stem(self) -> str:
        """The file's name without its extension."""
        name = self.path.stem if self.path.suffix[1:].isalpha() else self.path.name
        return tidy(plain(name.replace("_", "-")))

    def is_at(self, location: str) -> bool:
        """Whether `location` names this very file."""
        return bool(location) and PureWindowsPath(location).name == self.path.name

    def is_in(self, folders: str) -> bool:
        return any(words(folders).fullmatch(folder) for folder in self.path.parent.parts)


def from_title(text: str, title: str) -> str:
    """`text` with a blank in place of a caption above its title, such as an export adds."""
    *lines, rest = text.split("\n", _HEAD_LINES)
    filled = [place for place, line in enumerate(lines) if line.strip()][:2]
    if len(filled) < 2 or not title:
        return text
    caption, below = (tidy(plain(lines[place])).strip("# ") for place in filled)
    if below != title or ":" in caption or not any(map(str.isalpha, caption)):
        return text
    lines[filled[0]] = ""
    return "\n".join([*lines, rest])


def _continues_head(heading: Block) -> bool:
    text = heading.text.lstrip("0〇零.、 ")
    is_label = label_of(text) in ("baseline", "window", "date", "author")
    is_field = heading.depth == BOLD and any(block_fields(heading))
    return is_label or is_field or consists_of(text, "heading.header")
