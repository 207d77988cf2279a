"""Increments, contradictions and sources as records."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import walk
from briefgraph.loaders._brief.grammar import Cursor
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.tokens import PATH
from briefgraph.loaders._lexicon import Field, Lexicon
from briefgraph.loaders._names.marks import ORDINAL, entry_number
from briefgraph.loaders._text import URL, tidy
from briefgraph.ontology._records import Increment, Sighting, SourceReference

_MARKUP = re.compile(r"\*\*|`")
_ORNAMENT = re.compile(r"^[\W_]+(?<![(（「《“\"])")
_LONGEST_TITLE = 160


def entries(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """Each entry's passages, its opening first."""
    grouped: dict[Block, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.block.entry:
            grouped[passage.block.entry].append(passage)
    return iter(grouped.values())


def increment(entry: list[Passage]) -> Increment | None:
    head = entry[0]
    if not head.leads:
        return None
    fields = _fields(entry)
    cited = " ".join([*fields["link"], *fields["source"], head.block.raw])
    link = URL.search(cited)
    return Increment(
        item=head.leads[0].value,
        last_line=entry[-1].block.last_line,
        sources=tuple(path for text in fields["source"] for path in PATH.findall(text) or [text]),
        link=link[0] if link else None,
        credibility=" ".join(fields["credibility"]) or None,
        points=tuple(fields["points"]),
        relation=" ".join(fields["relation"]) or None,
        **head.block.quoted().model_dump(),
    )


def sighting(entry: list[Passage], lexicon: Lexicon) -> Sighting:
    head = entry[0]
    block = head.block
    fields = _fields(entry)
    cell = block.item_cell
    start, end = (cell.start, cell.end) if cell else _title_span(head, lexicon)
    titled = [token.value for token in head.tokens("item") if start <= token.start < end]
    named = [token.value for passage in entry for token in passage.tokens("item")]
    rest = [] if cell else [_MARKUP.sub("", block.raw[end:]).strip(" :：。.;；")]
    return Sighting(
        title=_ORNAMENT.sub("", tidy(_MARKUP.sub("", block.raw[start:end]))).rstrip(":：")[
            :_LONGEST_TITLE
        ],
        last_line=entry[-1].block.last_line,
        concerns=tuple(dict.fromkeys(titled or named[:2])),
        description=tidy(
            " ".join([*rest, *fields["description"], *fields["status"], *fields[None]])
        )
        or None,
        risk=" ".join(fields["risk"]) or None,
        advice=" ".join(fields["advice"]) or None,
        resolved=any(map(_says_resolved, entry)) or _is_under_resolved(block, lexicon),
        **block.quoted().model_dump(),
    )


def sources(passages: Sequence[Passage]) -> Iterator[SourceReference]:
    """The files in the brief's list of sources, and the files and pages that its entries cite."""
    seen = set()
    for passage in passages:
        block = passage.block
        cited = passage.context.field_name in {"source", "link"}
        if block.zone == "sources" or cited:
            files = [found for found in PATH.finditer(block.text) if "." in found[0][-4:]]
            for found in (*files, *URL.finditer(block.raw)):
                if found[0] not in seen:
                    seen.add(found[0])
                    quoted = block.quoted(*found.span())
                    yield SourceReference(location=found[0], **quoted.model_dump())


def _fields(entry: list[Passage]) -> dict[Field | None, list[str]]:
    fields: dict[Field | None, list[str]] = defaultdict(list)
    head = entry[0].block
    about = head.item_cell
    for cell in head.cells:
        text = tidy(_MARKUP.sub("", head.raw[cell.start : cell.end]))
        if cell != about and len(text) > 1:
            fields[cell.field_name].append(text)
    for passage in entry[1:]:
        if text := _MARKUP.sub("", passage.block.value()):
            fields[passage.context.field_name].append(text)
    return fields


def _title_span(head: Passage, lexicon: Lexicon) -> tuple[int, int]:
    """An entry's first sentence, less its number."""
    text = head.block.text
    ordinal = ORDINAL.match(text)
    start = entry_number(text, lexicon) or (ordinal.end() if ordinal else 0)
    ends = [sentence.end for sentence in head.sentences if sentence.end > start + 8]
    end = ends[0] if ends and head.block.kind != "heading" else len(text)
    return start, end + text.startswith("?", end)


def _says_resolved(passage: Passage) -> bool:
    for sentence in passage.sentences:
        asides = [clause for token in walk(sentence.clauses) for clause in token.inside]
        for clause in [*sentence.clauses, *asides]:
            for place, token in enumerate(clause):
                at = Cursor(clause, place)
                if token.kind == "resolved" and not (
                    at.is_denied() or at.preceded_by("if", "advice")
                ):
                    return True
    return False


def _is_under_resolved(block: Block, lexicon: Lexicon) -> bool:
    group = block.parent
    if not (group and group.parent and group.parent.zone == "contradictions"):
        return False
    cue = lexicon.cues.first(group.text)
    return cue is not None and cue.meaning == "resolved"
