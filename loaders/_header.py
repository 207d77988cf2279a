"""The header of any document: its kind, topic, date and the rest."""

import datetime as dt
import re

from briefgraph.loaders._documents.baseline import named_baseline, own_baseline
from briefgraph.loaders._documents.cards import card_number, card_topics
from briefgraph.loaders._documents.dating import (
    AmbiguousDateError,
    added_date,
    implied_date,
    own_date,
    time_of_day,
    updated_date,
)
from briefgraph.loaders._documents.kinds import detect_kind
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.signs import Signs
from briefgraph.loaders._documents.topics import (
    brief_topic,
    digest_topic,
    living_topic,
    stated_topic,
)
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import tidy
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._records import Baseline, Header, Overrides
from briefgraph.ontology._terms import DocumentKind

DEFAULT_TOPIC = "general"

_NEEDS_TOPIC_AND_DATE = ("brief", "digest", "living")
_LEVEL = r"(?:very |fairly )?(?:high|medium|moderate|low)|[极很偏较]?[高中低][高低等]?"
# 密度为「中」, 密度最高, "density is low" or "a high-density day"
_DENSITY = re.compile(
    rf"(?:密度|\bdensity\b)(?: is| was|[为是最])?[\s:「『\"“']*({_LEVEL})(?![a-z])"
    rf"|\b({_LEVEL})[ -]density",
    re.IGNORECASE,
)
# What ends a name or a level: "Kiri · rag", "okoro (covering for mira)", "中：3 条".
_AFTER_A_WORD = re.compile(r"[·|(,;:。]| [-–—] |—| \d")
_AFTER_A_PERIOD = re.compile(r" [·|] ")


class UndatedError(BriefgraphError):
    """A living document that does not say when it was last changed."""


def read_header(
    page: Page, overrides: Overrides, lexicon: Lexicon
) -> tuple[Header, tuple[str, ...]] | None:
    """The header and any warnings about it. None for a page of no kind that we read."""
    signs = Signs(page, lexicon)
    kind = overrides.kind or detect_kind(signs)
    if not kind:
        return None
    warnings = [] if overrides.kind else _doubts(kind, signs)
    date = overrides.date or _date(page, kind, warnings)
    baseline = _baseline(page, kind, date)
    topic = topic_key(overrides.topic or "") or _topic(page, kind, baseline)
    if not topic and kind in _NEEDS_TOPIC_AND_DATE:
        topic = DEFAULT_TOPIC
        warnings.append(
            f"It names no topic, so it is filed under {topic!r}. Pass --topic to choose."
        )
    header = Header(
        kind=kind,
        title=page.title,
        topic=topic,
        date=date,
        time=date and time_of_day(page, date),
        author=_first_value(page, "author", _AFTER_A_WORD),
        window=_first_value(page, "window", _AFTER_A_PERIOD),
        density=_density(page) if kind == "brief" else None,
        baseline=baseline,
        number=card_number(page) if kind == "card" else None,
    )
    return header, tuple(warnings)


def _doubts(kind: DocumentKind, signs: Signs) -> list[str]:
    if kind == "note":
        is_doubtful = bool(signs.flags or signs.proposes or signs.keeps_books)
    else:
        is_doubtful = kind != "brief" and signs.is_one_day and bool(signs.flags)
    if not is_doubtful:
        return []
    options = "--kind brief" if signs.is_dated else "--kind brief --date YYYY-MM-DD"
    return [
        f"Its kind seems to be {kind}, but it has words of a brief. If it is one, pass {options}."
    ]


def _date(page: Page, kind: DocumentKind, warnings: list[str]) -> dt.date | None:
    try:
        if kind in ("living", "queue"):
            date = updated_date(page) or (own_date(page) if kind == "queue" else None)
        elif kind == "card":
            date = added_date(page)
        else:
            date = own_date(page) or implied_date(page)
    except AmbiguousDateError as error:
        if kind in (*_NEEDS_TOPIC_AND_DATE, "votes"):
            raise
        warnings.append(str(error))
        return None
    if date or kind not in _NEEDS_TOPIC_AND_DATE:
        return date
    if kind == "living":
        raise UndatedError(
            "The living document has no date. Add a line such as 'Updated: YYYY-MM-DD', "
            "commit it to git, or pass --date."
        )
    raise BriefgraphError(
        f"The {kind} has no date. Put YYYY-MM-DD in its title or its file name, or pass --date."
    )


def _baseline(page: Page, kind: DocumentKind, date: dt.date | None) -> Baseline | None:
    if kind == "living":
        return own_baseline(page, date)
    return named_baseline(page, date) if kind == "brief" else None


def _topic(page: Page, kind: DocumentKind, baseline: Baseline | None) -> str | None:
    if kind == "brief":
        return brief_topic(page, baseline.path if baseline else None)
    if kind == "living":
        return living_topic(page)
    if kind == "digest":
        return digest_topic(page)
    return next(iter(card_topics(page)), None) if kind == "card" else stated_topic(page)


def _first_value(page: Page, label: str, end: re.Pattern[str]) -> str | None:
    values = (end.split(field.text)[0].strip(" ·|,;") for field in page.labelled(label))
    return next(filter(None, values), None)


def _density(page: Page) -> str | None:
    if stated := _first_value(page, "density", _AFTER_A_WORD):
        return stated.strip('「」『』"“”. ')
    found = _DENSITY.search(tidy(" ".join(block.text for block in page.head)))
    return found and (found[1] or found[2])
