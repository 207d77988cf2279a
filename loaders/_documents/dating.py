"""The day and the time of day that a document gives for itself."""

import datetime as dt
import re
from collections.abc import Iterator

from briefgraph.loaders._dates import dates_in, full_dates, time_in
from briefgraph.loaders._documents.baseline import FILE, version_in
from briefgraph.loaders._documents.fields import Field, block_fields
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.vocabulary import words
from briefgraph.loaders._text import blank, tidy
from briefgraph.ontology._errors import BriefgraphError

# What makes two dates a period: "2026-10-05 to 2026-10-09", "2026-10-05 22:00 → 2026-10-06".
_UNTIL = re.compile(r"(?: ?\d\d?:\d\d(?: [A-Z]{3})?)? ?(?:to|through|until|[-–—~→至到]|->) ?")
# A byline is short. A date in a longer line is something else's.
_LONGEST_BYLINE = 100
# A line this short that holds a date is nothing but a date.
_LONGEST_STAMP = _LONGEST_BYLINE // 3
_BYLINES_SEARCHED = 3
_STAMPS_SEARCHED = 8
# In characters: how much of a line is read, and the room for a time of day and for "Created".
_LINE_READ = 2000
_TIME_READ = 16
_LABEL_READ = 12
# "Oct 12" in a title belongs to the year in which it is nearest to the other dates of the head.
_NEARBY = dt.timedelta(days=45)


class AmbiguousDateError(BriefgraphError):
    """Day and month could be either way round."""


def own_date(page: Page) -> dt.date | None:
    """The day on which a brief, a digest or a note was written."""
    stated = [field.text for field in page.labelled("date")]
    in_front = [field.text for field in page.front_matter if field.label == "date"]
    short = [line for line in _bylines(page) if len(line) <= _LONGEST_BYLINE]
    signed = [field.text for field in page.labelled("author")]
    texts = [*in_front, *page.titles, *stated, *signed, page.stem, _whole_path(page)]
    texts += short[:_BYLINES_SEARCHED]
    return _first_clear(page, texts) or _without_year(page, [*page.titles, *stated])


def implied_date(page: Page) -> dt.date | None:
    """For a run that does not give its day: when it was updated, or when its window closed."""
    return _first_clear(page, [field.text for field in page.labelled("updated", "window")])


def updated_date(page: Page) -> dt.date | None:
    """The day on which a living document was last changed."""
    updated = words("label.updated")
    stamps = [
        line
        for line in _bylines(page)[:_STAMPS_SEARCHED]
        if version_in(line) or updated.search(line) or len(line) <= _LONGEST_STAMP
    ]
    labelled = [field.text for field in page.labelled("updated")]
    dated = [field.text for field in page.labelled("version", "date") if not _is_creation(field)]
    return _first_clear(page, [*labelled, *stamps, *dated, *page.titles, page.stem])


def added_date(page: Page) -> dt.date | None:
    """The day on which a card was filed."""
    return _first_clear(page, [field.text for field in page.labelled("added", "date", "updated")])


def time_of_day(page: Page, date: dt.date) -> str | None:
    stated = [field.text for field in page.labelled("date")]
    for text in [*stated, *page.titles, *_bylines(page), page.stem]:
        for start, end, found in dates_in(text, date):
            if found == date and (time := time_in(text[start : end + _TIME_READ])):
                return time
    return next(filter(None, (time_in(text[:_TIME_READ]) for text in stated)), None)


def _is_creation(field: Field) -> bool:
    return bool(words("name.creation").search(field.line.text[:_LABEL_READ]))


def _bylines(page: Page) -> list[str]:
    """The lines of the head, without the dates that belong to something else."""
    found = []
    for block in page.head:
        fields = list(block_fields(block))
        others = [f for f in fields if f.label in ("baseline", "window") or _is_creation(f)]
        if block.kind == "row" and others:
            continue
        for line in block.lines:
            text = line.text[:_LINE_READ]
            for field in others:
                text = text.replace(field.line.text, " ")
            text = tidy(blank(text, (file.span() for file in FILE.finditer(text))))
            found += [text] if text else []
    return found


def _whole_path(page: Page) -> str:
    """For a date such as archive/2025/10/13.md."""
    return f"{page.path.parent}/{page.stem}"


def _first_clear(page: Page, texts: list[str]) -> dt.date | None:
    for text in texts:
        if not (found := full_dates(text)):
            continue
        is_period = len(found) > 1 and _UNTIL.fullmatch(text, found[0].end, found[1].start)
        start, end, readings = found[1 if is_period else 0]
        if len(readings) == 1:
            return readings[0]
        agreed = set(readings) & set(_clear_dates([*texts, _whole_path(page)]))
        if len(agreed) == 1:
            return agreed.pop()
        raise AmbiguousDateError(
            f"The date {text[start:end]} is ambiguous: {readings[0]} or {readings[1]}. "
            "Write it as YYYY-MM-DD, or pass --date."
        )
    return None


def _without_year(page: Page, texts: list[str]) -> dt.date | None:
    others = [field.text for field in page.labelled("window", "baseline", "updated")]
    if not (latest := max(_clear_dates(others), default=None)):
        return None
    found = (date for text in texts for _, _, date in dates_in(text, latest + _NEARBY))
    return next((date for date in found if date >= latest), None)


def _clear_dates(texts: list[str]) -> Iterator[dt.date]:
    for text in texts:
        yield from (each.readings[0] for each in full_dates(text) if len(each.readings) == 1)
