"""The living document as a brief names it, or as it describes itself."""

import datetime as dt
import re
from collections.abc import Iterator

from briefgraph.loaders._dates import dates_in
from briefgraph.loaders._documents.fields import Field, block_fields
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.vocabulary import label_of, words
from briefgraph.loaders._text import plain, tidy
from briefgraph.ontology._records import Baseline

# knowledge/rag.md or 知识库/检索.md, also where Chinese runs straight into it.
FILE = re.compile(
    r"(?:(?<![A-Za-z0-9_./\\~-])[A-Za-z0-9_./\\~-]{1,200}|(?<![\w./\\~-])[\w./\\~-]{1,200})"
    r"(?<=\w)\.(?:md|markdown|txt)(?![A-Za-z0-9])"
)
# v45, version 3.1, rev. 12, r12, 版本:12 or 第 12 版
_VERSION = re.compile(
    r"(?:(?<![a-z0-9-])(?:(?:version|edition|revision|rev\.?|ver\.?)[: ]*[vr]?|[vr])|版本号?[: ]*v?"
    r"|第 ?(?=\d+ ?版))(\d{1,9}(?:\.\d+)*)(?![\d-])",
    re.IGNORECASE,
)
# The word before a version makes it another thing's: "vLLM v0.28".
_NAME_BEFORE = re.compile(r"(?<![\w.])(?=[\w-]*[A-Z])[A-Za-z][\w-]* +$", re.ASCII)
# 13 or 1,300, but no part of a date or a decimal.
_COUNT = r"(\d{1,3}(?:,\d{3})+|\d{1,6})(?![\d.-]\d|\d)"
_WORKS = r"(?:arxiv )?(?:citations?|cites|references|refs)\b"
# 引→约500条, 引用 18→15, citations: 13, 13 citations or 13 条引用
_CITATIONS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\d.-])(?<![vr]){_COUNT}\+? ?(?:{_WORKS}|\w+ cited|[条篇个]? ?引[用文])",
        rf"(?:(?<!索)引(?:用|文)?(?:总?数量?)?|citation count|\b{_WORKS})"
        rf"[ :=→>约共为计~≈-]*(?:about )?(?:\d+ ?(?:→|->|to) ?)?{_COUNT}",
    )
)
_BLOCKS_SEARCHED = 60
_LINES_AT_THE_TOP = 12
_OWN_BLOCKS_SEARCHED = 8
_MOST_BASELINE_FIELDS = 4
# In characters: how much of a line is read, and how far a version stands from its name.
_LINE_READ = 1000
_OPENING_READ = 500
_BESIDE_A_VERSION = 30


def named_baseline(page: Page, today: dt.date | None = None) -> Baseline | None:
    """The document that a brief was written against."""
    field = next(_baseline_fields(page), None)
    if not field:
        return None
    further = page.labelled("baseline")[1:_MOST_BASELINE_FIELDS]
    source = " · ".join(each.values[0] for each in [field, *further])
    text = tidy(plain(source))
    file = FILE.search(source)
    return Baseline(
        line=field.line.number,
        quote=field.line.quote(),
        path=file and file[0],
        version=version_in(text) or _stated_version(page),
        date=today and next((date for _, _, date in dates_in(text, today)), None),
        citations=_stated_citations(page, text),
    )


def own_baseline(page: Page, date: dt.date | None) -> Baseline | None:
    """What a living document says of its own version."""
    lines = [line.part(0, _LINE_READ) for line in page.top_lines(_OWN_BLOCKS_SEARCHED)]
    versioned = [line for line in lines if version_in(tidy(line.text))]
    counted = [line for line in lines if citations_in(tidy(line.text)) is not None]
    quoted = [*counted, *versioned, *(f.line for f in page.labelled("citations", "version"))]
    if not quoted:
        return None
    return Baseline(
        line=quoted[0].number,
        quote=quoted[0].quote(),
        path=str(page.path),
        version=_stated_version(page) or next((version_in(tidy(v.text)) for v in versioned), None),
        date=date,
        citations=_stated_citations(page, tidy(counted[0].text) if counted else ""),
    )


def version_in(text: str) -> str | None:
    for found in _VERSION.finditer(text):
        name = _NAME_BEFORE.search(text, max(found.start() - _BESIDE_A_VERSION, 0), found.start())
        if not name or label_of(name[0]) or words("kind.living", "name.suffix").search(name[0]):
            return f"v{found[1]}"
    return None


def citations_in(text: str) -> int | None:
    found = next(filter(None, (pattern.search(text) for pattern in _CITATIONS)), None)
    return int(found[1].replace(",", "")) if found else None


def _baseline_fields(page: Page) -> Iterator[Field]:
    """Labelled in the head, labelled further down, or a file with its version in the head."""
    yield from filter(_names_a_document, page.labelled("baseline"))
    for block in page.blocks[:_BLOCKS_SEARCHED]:
        if FILE.search(block.lines[0].markup, 0, _OPENING_READ):
            fields = (field for field in block_fields(block) if field.label == "baseline")
            yield from (field for field in fields if FILE.search(field.values[0]))
    top = [line for line in page.body[:_LINES_AT_THE_TOP] if line.text.strip()]
    for line in (*(line for block in page.head for line in block.lines), *top):
        for file in FILE.finditer(line.markup, 0, _LINE_READ):
            rest = line.part(file.start())
            beside = line.text[file.end() : file.end() + _BESIDE_A_VERSION]
            if not page.is_at(file[0]) and version_in(beside):
                yield Field("baseline", (rest.markup[:_LINE_READ],), rest)


def _names_a_document(field: Field) -> bool:
    """False for the baseline of an experiment."""
    if FILE.search(field.values[0]) or words("kind.living").search(field.line.text):
        return True
    return bool(version_in(field.text)) or citations_in(field.text) is not None


def _stated_version(page: Page) -> str | None:
    versions = (version_in(f"version {field.text}") for field in page.labelled("version"))
    return next(filter(None, versions), None)


def _stated_citations(page: Page, text: str) -> int | None:
    texts = [text, *(f"citations: {field.text}" for field in page.labelled("citations"))]
    return next((count for count in map(citations_in, texts) if count is not None), None)
