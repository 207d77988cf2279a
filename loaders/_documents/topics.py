"""A document's topic. A brief and its living document must come to the same one."""

import re
from pathlib import PureWindowsPath

from briefgraph.loaders._dates import full_dates
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.vocabulary import consists_of, words
from briefgraph.loaders._text import blank
from briefgraph.ontology._keys import name_words, topic_key

_KINDS = ("kind.brief", "kind.living", "kind.digest", "kind.note")
_AROUND_A_TOPIC = (*_KINDS, "name.generic")
_NO_TOPIC = (*_AROUND_A_TOPIC, "name.about", "name.living_folder", "name.inbox_folder")
# Between the parts of "rag · brief (draft)".
_SEPARATOR = re.compile(r"[·•|:,;/()\[\]【】「」—–]| - ")
# 22:20, T1450, #12, No. 12, v45, 第 12 期, 10月12日, or a number by itself.
_COUNTER = re.compile(
    r"\d\d?:\d\d(?: ?[A-Z]{3}\b)?|第 ?\d+ ?[期号轮棒版]|\d\d?月\d\d?[日号]"
    r"|(?<![A-Za-z0-9])(?:[TtvV#]|(?i:no\.|issue|day|week) ?)?\d+(?:\.\d+)*(?![A-Za-z0-9])"
)
_MOST_WORDS_IN_A_TOPIC = 8


def stated_topic(page: Page) -> str | None:
    topics = (_segments(field.text) for field in page.labelled("topic"))
    return next((topic_key(parts[0]) for parts in topics if parts), None)


def brief_topic(page: Page, baseline_path: str | None) -> str | None:
    """The name on which two places agree, and otherwise the best single one."""
    living = _file_topic(PureWindowsPath(baseline_path).stem) if baseline_path else None
    stated, titled = stated_topic(page), _title_topic(page)
    is_named = full_dates(page.stem) or words(*_KINDS).search(page.stem)
    filed = _trimmed(" ".join(_segments(page.stem)), *_AROUND_A_TOPIC) if is_named else None
    path = str(page.path)
    candidates = (
        _within(living, stated or "", *page.titles),
        stated if stated and stated.isascii() else None,
        _within(titled, living or "", path),
        living,
        stated,
        titled if titled and titled.isascii() and _is_set_apart(page, titled) else None,
        filed,
        titled,
        _folder_topic(page),
    )
    return next(filter(None, candidates), None)


def living_topic(page: Page) -> str | None:
    stated, titled, filed = stated_topic(page), _title_topic(page), _file_topic(page.stem)
    candidates = (
        stated if stated and stated.isascii() else None,
        _within(filed, *page.titles),
        _within(titled, filed or "", str(page.path.parent)),
        filed,
        stated,
        titled,
        _folder_topic(page),
    )
    return next(filter(None, candidates), None)


def digest_topic(page: Page) -> str | None:
    """A feed is named after its file, so that it joins a team's topic only when told to."""
    name = " ".join(_segments(page.stem))
    filed = None if consists_of(name, "name.about") else topic_key(name)
    return stated_topic(page) or filed or _title_topic(page) or _folder_topic(page)


def _within(topic: str | None, *texts: str) -> str | None:
    """`topic`, if one of `texts` has its words in a row."""
    if not topic:
        return None
    wanted = f" {' '.join(name_words(topic))} "
    return topic if any(wanted in f" {' '.join(name_words(text))} " for text in texts) else None


def _is_set_apart(page: Page, topic: str) -> bool:
    """As in "rag · brief", where the title is more than its topic."""
    parts = _segments(page.title)
    return len(parts) > 1 and topic in map(topic_key, parts)


def _title_topic(page: Page) -> str | None:
    """`rag` of "rag · brief", of "Daily brief: RAG" and of "RAG 每日简报"."""
    authors = {topic_key(field.text) for field in page.labelled("author")}
    for part in _segments(page.title):
        if consists_of(part, *_NO_TOPIC) or topic_key(part) in authors:
            continue
        names_kind = words(*_KINDS, "name.suffix").search(part)
        topic = _trimmed(part, *_AROUND_A_TOPIC) if names_kind else _trimmed(part, "label.topic")
        return topic if len(name_words(topic or "")) <= _MOST_WORDS_IN_A_TOPIC else None
    return None


def _file_topic(stem: str) -> str | None:
    name = " ".join(_segments(stem.replace("_", "-")))
    return None if consists_of(name, *_NO_TOPIC) else _trimmed(name, "kind.living", "name.suffix")


def _folder_topic(page: Page) -> str | None:
    if page.is_in("name.inbox_folder"):  # its folders are named after people
        return None
    return next(filter(None, map(_file_topic, reversed(page.path.parent.parts))), None)


def _segments(text: str) -> list[str]:
    """The parts between separators, without dates and numbers."""
    undated = blank(text, ((start, end) for start, end, _ in full_dates(text)))
    return [part for part in _SEPARATOR.split(_COUNTER.sub(" ", undated)) if topic_key(part)]


def _trimmed(text: str, *lists: str) -> str | None:
    """The key of `text` without the listed words at either end."""
    kept = words(*lists).sub(lambda word: " " * len(word[0]), text)
    places = [place for place, character in enumerate(kept) if character.isalnum()]
    return topic_key(text[places[0] : places[-1] + 1]) if places else None
