"""Where the name table's items stand in a passage."""

import re
from collections.abc import Iterable, Iterator

from briefgraph.loaders._documents.passages import Passage, place_of
from briefgraph.loaders._gazetteer import Gazetteer, Match
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Declaration, Mention

# "Foo 3.2" and "Foo v4" are not Foo, though "Foo 3.2× faster" is.
_VERSION_FOLLOWS = re.compile(
    r"\s{1,5}(?:[vV]\d|\d{1,3}(?:\.\d+)++(?!\s?(?:[x×%倍]|[KMGT]i?B?\b|m?s\b|times\b)))"
)
# "It scales. ", or nothing at all, before a word.
_SENTENCE_OPENS = re.compile(r"(?:^|[.!?;:]\s)\s*$")
# The " i" of "Drift is".
_SENTENCE_GOES_ON = re.compile(r" [a-z]")
# "drift", but not that of "docs/drift" or "drift-free".
_LOWER_CASE_WORD = re.compile(r"(?<![\w/.-])[a-z]+(?![\w/-])")
_BEFORE_NAME_READ = 8  # characters


def item_of(declaration: Declaration, gazetteer: Gazetteer) -> str | None:
    """A title or a name comes before the ID beside it, which may be mistyped."""
    spellings = (declaration.title, *declaration.names[:1])
    by_name, by_id = gazetteer.lookup(*spellings), gazetteer.lookup(declaration.arxiv)
    if declaration.title and by_id and not gazetteer.lookup(declaration.title):
        return by_id
    others = (declaration.doi, *declaration.names[1:], None if spellings else declaration.url)
    return by_name or by_id or gazetteer.lookup(*others, declaration.url)


class Finder:
    """Finds items in the passages of one document."""

    def __init__(self, gazetteer: Gazetteer, text: str) -> None:
        self.gazetteer = gazetteer
        self._everyday = set(_LOWER_CASE_WORD.findall(text))

    def matches(self, passage: Passage) -> list[Match]:
        """By name or by ID, from left to right."""
        named = [
            each for each in self.gazetteer.names_in(passage.text) if self._is_meant(each, passage)
        ]
        identified = [
            Match(offset, offset + len(arxiv), item)
            for arxiv, offset in passage.arxiv_ids.items()
            if (item := self.gazetteer.lookup(arxiv))
        ]
        return sorted({*named, *identified})

    def _is_meant(self, match: Match, passage: Passage) -> bool:
        if _VERSION_FOLLOWS.match(passage.text, match.end):
            return False
        # The capital that opens a sentence does not make a name of a word that is used elsewhere.
        key = name_key(passage.text[match.start : match.end])
        if key not in self.gazetteer.capitalised or key not in self._everyday:
            return True
        before = passage.markup[max(match.start - _BEFORE_NAME_READ, 0) : match.start]
        continues = _SENTENCE_GOES_ON.match(passage.markup, match.end)
        return not (continues and _SENTENCE_OPENS.search(before))

    def mentions(self, passage: Passage) -> Iterator[Mention]:
        for start, end, item in self.matches(passage):
            yield Mention(**passage.place(start, end), item=item)


def declared_mentions(declarations: Iterable[Declaration], gazetteer: Gazetteer) -> list[Mention]:
    found = ((each, item_of(each, gazetteer)) for each in declarations)
    return [Mention(**place_of(each), item=item) for each, item in found if item]


def first_mentions(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    first: dict[str, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: mention.line):
        first.setdefault(mention.item, mention)
    return tuple(first.values())
