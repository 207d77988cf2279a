"""Words in names and text. Chinese has no spaces, so a word is matched inside running text."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._derive.document import Document
from briefgraph.graph._evening.rows import Hit
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Item, Quoted

# A Latin word starts after no letter, or at an inner capital: "FooBar" holds "bar" but not "oba".
_WORD_START = r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
_BEFORE, _WIDTH = 30, 120  # of the excerpt from a long line


def search(corpus: Corpus, words: Sequence[str], text_of: Callable[[Document], str]) -> list[Hit]:
    patterns = [_pattern(word) for word in words]
    named = corpus.find(" ".join(words))
    return [*_items(corpus, patterns, named), *_lines(corpus, patterns, text_of)]


def _pattern(word: str) -> re.Pattern[str]:
    word = _normal(word)
    start = _WORD_START if word[0].isascii() and word[0].isalpha() else ""
    return re.compile(f"{start}(?i:{re.escape(word)})")


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _items(corpus: Corpus, patterns: Sequence[re.Pattern[str]], named: Item | None) -> list[Hit]:
    """The item of that very name comes first, and then those with the shortest names."""
    newest: dict[str, tuple[Document, Quoted]] = {}
    for document in corpus.documents:
        newest |= {said.subject: (document, said) for said in document.reading.statements}
        newest |= {mention.item: (document, mention) for mention in document.reading.mentions}
    hits = []
    for id_, (document, place) in newest.items():
        item = corpus.items[id_]
        names = _normal("\n".join(filter(None, (item.name, item.title, item.arxiv, *item.aliases))))
        if item is named or all(pattern.search(names) for pattern in patterns):
            hits.append(_hit(document, place.line, place.quote, item))
    first = named.id if named else None
    return sorted(hits, key=lambda hit: (hit.id != first, len(name_key(hit.name or "")), hit.id))


def _lines(
    corpus: Corpus, patterns: Sequence[re.Pattern[str]], text_of: Callable[[Document], str]
) -> Iterator[Hit]:
    """Newest first. A line that several snapshots of a living document share is given once."""
    given: dict[tuple[str, str], Document] = {}
    for document in reversed(corpus.documents):
        text = text_of(document)
        lines = zip(text.split("\n"), _normal(text).split("\n"), strict=True)
        for number, (line, normal) in enumerate(lines, 1):
            found = patterns[0].search(normal)
            if not found or not all(pattern.search(normal) for pattern in patterns[1:]):
                continue
            if given.setdefault((document.path, line), document) is document:
                start = max(0, min(found.start() - _BEFORE, len(line) - _WIDTH))
                yield _hit(document, number, line[start : start + _WIDTH].strip())


def _hit(document: Document, line: int, quote: str, item: Item | None = None) -> Hit:
    id_, name = (item.id, item.name) if item else (None, None)
    return Hit(document.path, line, quote, id_, name, document.topic, document.header.date)
