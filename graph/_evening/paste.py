"""The line that `plan` offers for the living document. It must anchor only its own item."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from briefgraph.graph._derive.corpus import Topic
from briefgraph.graph._evening.lookups import standing
from briefgraph.graph._questions.rows import Sighting
from briefgraph.loaders._documents.denials import may_deny
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._text import has_han, plain
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._records import Increment, Item

# "a faster bar" after the Foo of "Foo v2: a faster bar (arXiv:2610.00001)【NET-new】" or "… 🟡 new"
_SUBTITLE = re.compile(r"[^:：(（]{0,12}(?:: |：)([^(（【\[|⚠⭐✅\U0001f000-\U0001faff]{4,})")
# The living document's reader finds the end of a caveat by its bracket.
_SQUARED = str.maketrans("()（）", "[]［］")


class Paster:
    def __init__(self, topic: Topic, items: Mapping[str, Item]) -> None:
        self._increments: dict[str, list[Increment]] = defaultdict(list)
        for document in topic.documents:
            for increment in document.reading.increments:
                self._increments[increment.item].append(increment)
        named = {mention.item for d in topic.documents for mention in d.reading.mentions}
        held = {period.item for period in standing(topic) if period.state == "anchored"}
        outside = (items[id_] for id_ in named - held if id_ in items)
        self._outside = Gazetteer({key: item.id for item in outside for key in item.keys})

    def line(self, item: Item, caveats: Sequence[Sighting]) -> str:
        """The brief's own summary, with the open caveats, so that no number travels alone."""
        gist = next((text for text in self._gists(item) if self._is_harmless(text, item)), None)
        aside, colon = ("（{}）", "：") if has_han(gist or item.name) else (" ({})", ": ")
        identifier = f"arXiv:{item.arxiv}" if item.arxiv else item.doi or item.url
        parts = [f"- **{item.name}**", aside.format(identifier) if identifier else ""]
        parts += [colon + gist] if gist else []
        doubts = (_doubt(caveat) for caveat in caveats if caveat.state == "open")
        parts += (aside.format(f"⚠ {doubt}") for doubt in doubts)
        return "".join(parts)

    def _gists(self, item: Item) -> Iterator[str]:
        """What a heading says after the name, or a key point. A later increment is a follow-up."""
        for increment in self._increments[item.id]:
            for name in (item.name, *item.aliases):
                if subtitle := _SUBTITLE.match(increment.quote.partition(name)[2]):
                    yield subtitle[1].strip("* ")
            yield from increment.points
        if item.title and item.title != item.name:
            yield item.title

    def _is_harmless(self, gist: str, item: Item) -> bool:
        """To be named in the living document is to be anchored, and "not covered" undoes that."""
        text = plain(gist)
        names_another = any(match.item != item.id for match in self._outside.names_in(text))
        return not (names_another or ARXIV_ID.search(gist) or may_deny(text))


def _doubt(caveat: Sighting) -> str:
    """Its title; or its place, where the title would read as "not in this document"."""
    is_harmless = not may_deny(plain(caveat.title))
    return (caveat.title if is_harmless else f"{caveat.document}:{caveat.line}").translate(_SQUARED)
