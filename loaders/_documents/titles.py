"""Which words of a list entry are a title, and which name the title gives."""

import html
import re

from briefgraph.loaders._dates import full_dates
from briefgraph.loaders._documents.vocabulary import label_of, words
from briefgraph.loaders._text import URL, blank, plain, tidy
from briefgraph.ontology._keys import ARXIV_ID, is_coined, name_key

# "a" or "检", but not "3" or "_".
_LETTER = re.compile(r"[^\W\d_]")
# "ICLR'24" and "ACL2024" are a venue and a year.
_YEAR = re.compile(r"(?<=[A-Za-z])'?(?:20)?\d\d\b")
# "[ICLR 2024]" or "(NeurIPS'23)" at either end of a title.
_TAG = re.compile(r"^[\[(【][^\[\]()【】]{1,30}[\])】]|[\[(【][^\[\]()【】]{1,30}[\])】]$")
# The signs at either end of "🔥 FooNet."
_EDGES = re.compile(r"^[^\w$(\[∞]+|(?<![^\w$)\]?!+#])[^\w$)\]?!+#]+$")
_LONGEST_TITLE = 400
_LONGEST_MARKUP = 4 * _LONGEST_TITLE
_LONGEST_MINOR_WORD = 3  # "the" or "for", which Title Case leaves small
_MOST_WORDS_IN_A_NAME = 3
_LONGEST_CHINESE_NAME = 12


def is_title(text: str) -> bool:
    """False for `pdf`, a date, a venue, an ID, an address and the like."""
    if len(text) > _LONGEST_TITLE or not _LETTER.search(text):
        return False
    text = blank(text, ((start, end) for start, end, _ in full_dates(text)))
    text = _YEAR.sub(" ", ARXIV_ID.sub(" ", URL.sub(" ", text)))
    return bool(_LETTER.search(words("link.generic", "link.venue").sub(" ", text)))


def clean_title(markup: str) -> str | None:
    """The title in `markup`, without emphasis, tags or a final stop. None if there is none."""
    title = tidy(html.unescape(plain(markup[:_LONGEST_MARKUP])))
    title = _EDGES.sub("", title.replace("\\|", "|"))
    for tag in reversed(list(_TAG.finditer(title))):
        if not is_title(tag[0]):
            title = _EDGES.sub("", title[: tag.start()] + title[tag.end() :])
    return title if is_title(title) and not label_of(title) else None


def is_name(text: str) -> bool:
    """Short enough to be used in a sentence."""
    chinese = sum(not character.isascii() for character in text)
    return (
        len(text.split()) <= _MOST_WORDS_IN_A_NAME
        and chinese <= _LONGEST_CHINESE_NAME
        and ":" not in text
    )


def is_title_case(text: str) -> bool:
    """Three in four of its longer words open with a capital."""
    long = [word for word in text.split() if len(word) > _LONGEST_MINOR_WORD and word[0].isalpha()]
    return len(long) > 1 and 4 * sum(word[0].isupper() for word in long) >= 3 * len(long)


def short_name(title: str) -> str | None:
    """`FooNet` of "FooNet: A Study", but nothing of "Beyond Tokens: A Study"."""
    name, colon, _ = title.partition(":")
    name = name.strip()
    if not (colon and is_name(name) and len(name_key(name)) > 1 and is_title(name)):
        return None
    if words("link.genre").fullmatch(name):
        return None
    parts = name.split()
    return name if len(parts) == 1 or any(map(is_coined, parts)) else None
