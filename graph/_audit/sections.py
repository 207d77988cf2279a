"""The rule on section numbers that no longer mean what they did."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from briefgraph.graph._audit.fault import Fault
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited, Document
from briefgraph.graph._derive.sections import titles_related, unbracketed
from briefgraph.loaders._tallies import phrases
from briefgraph.loaders._text import has_han
from briefgraph.ontology._keys import is_coined, name_key, name_words, section_number
from briefgraph.ontology._records import SectionReference

_Use = Cited[SectionReference]

_STEM = 5  # "quantisation" and "quantized" begin alike
_JOINERS = frozenset({"and", "the", "of", "for", "in", "on", "to", "with", "与", "和", "及", "的"})


def section_drift(corpus: Corpus) -> Iterator[Fault]:
    """One section number carries unrelated titles, or a section moved to another number."""
    for topic in corpus.topics.values():
        yield from _drifts(topic)


def _drifts(topic: Topic) -> Iterator[Fault]:
    numbering = _Numbering()
    # Where the living document renumbers, the first brief that follows suit takes part as well.
    unechoed: dict[str, list[_Use]] = {}
    faults = []
    headings = {r.title for snapshot in topic.snapshots for r in snapshot.reading.sections}
    for document in topic.documents:
        uses = [u for u in _uses(document) if _title(u) in headings or _is_title(_title(u))]
        for use in uses:
            number = _number(use)
            former, origin = numbering.former_title(use), numbering.former_number(use, uses)
            if former or origin:
                evidence = [use, *filter(None, (former, origin))]
                about = f"{number} {name_key(_title(use))}"
                faults.append(Fault(document, _message(use, former, origin), evidence, about=about))
                unechoed[number] = evidence if document.is_snapshot else []
            elif document.is_run and (echoed := unechoed.pop(number, None)):
                echoed.append(use)
            numbering.record(use)
        if document.is_snapshot:
            numbering.settle(uses)
    return iter(faults)


class _Numbering:
    """The latest use of each number and of each title, and the pairs that stand undisputed."""

    def __init__(self) -> None:
        self._by_number: dict[str, _Use] = {}
        self._by_title: dict[str, _Use] = {}
        self._met: dict[str, dict[str, None]] = {}  # a number's titles since the last snapshot

    def former_title(self, use: _Use) -> _Use | None:
        """A return to the usual title after one brief's slip is no second fault."""
        last = self._by_number.get(_number(use))
        if last is None or _is_translation(use, last):
            return None
        if _are_unconnected(use.document, last.document):
            return None
        met = (_title(last), *self._met.get(_number(use), ()))
        return None if any(_overlap(_title(use), title) for title in met) else last

    def former_number(self, use: _Use, beside: list[_Use]) -> _Use | None:
        title = _title(use)
        last = self._by_title.get(_head(title))
        if last is None or _is_within(_number(use), _number(last)):
            return None
        if _are_unconnected(use.document, last.document):
            return None
        if any(titles_related(title, met) for met in self._met.get(_number(use), ())):
            return None
        # A living document may have one title twice, such as "Benchmarks" in two chapters.
        stays = any(_number(u) == _number(last) and _title(u) == _title(last) for u in beside)
        return None if stays and use.document.is_snapshot else last

    def record(self, use: _Use) -> None:
        self._by_number[_number(use)] = self._by_title[_head(_title(use))] = use
        self._met.setdefault(_number(use), {})[_title(use)] = None

    def settle(self, headings: list[_Use]) -> None:
        """After a snapshot, only its own pairs stand."""
        self._met = {}
        for heading in headings:
            self.record(heading)


def _uses(document: Document) -> list[_Use]:
    """The first use of each pair of a number and a title."""
    first: dict[tuple[str, str], _Use] = {}
    if document.header.kind in ("brief", "living"):
        for reference in document.reading.sections:
            if reference.number and name_key(reference.title or ""):
                use = Cited(document, reference)
                first.setdefault((_number(use), _title(use)), use)
    return list(first.values())


@lru_cache(maxsize=1 << 12)
def _is_title(words: str) -> bool:
    """A brief may follow a number with the rest of its sentence, or with an item's name."""
    if len(words) < 2 or phrases("title").first(words.partition("的")[0]):
        return False
    is_name = words.isascii() and " " not in words and is_coined(words)
    return not (is_name or (words.isascii() and words.islower()))


def _number(use: _Use) -> str:
    return section_number(use.record.number or "")


def _title(use: _Use) -> str:
    return use.record.title or ""


def _head(title: str) -> str:
    """In running Chinese a title has no end: "§2 量化的目标" speaks of the section 量化."""
    return name_key(title.partition("的")[0] or title)


def _is_within(number: str, other: str) -> bool:
    """A chapter and its section may share a title; so may `1.(3)` and `1.3`."""
    one, another = (f"{unbracketed(n)}." for n in (number, other))
    return one.startswith(another) or another.startswith(one)


def _overlap(title: str, other: str) -> bool:
    """Briefs shorten and reword titles, so a single common word makes two related."""
    return titles_related(title, other) or not _terms(title).isdisjoint(_terms(other))


@lru_cache(maxsize=1 << 12)
def _terms(title: str) -> frozenset[str]:
    """Latin stems, and pairs of Chinese characters."""
    words = [word for word in name_words(title) if word not in _JOINERS]
    stems = {word.removesuffix("s")[:_STEM] for word in words if not has_han(word)}
    return frozenset(stems | {a + b for a, b in pairwise(words) if has_han(a) and has_han(b)})


def _are_unconnected(document: Document, earlier: Document) -> bool:
    """Some living documents number each chapter afresh, and a topic may have several."""
    both = document.is_snapshot and earlier.is_snapshot
    return both and (document is earlier or not document.supersedes(earlier))


def _is_translation(use: _Use, other: _Use) -> bool:
    """Two documents in two languages, each with the title in its own."""
    chinese = [has_han(u.document.header.title) for u in (use, other)]
    return chinese[0] != chinese[1] and chinese == [has_han(_title(u)) for u in (use, other)]


def _message(use: _Use, former: _Use | None, origin: _Use | None) -> str:
    def when(other: _Use) -> str:
        same = other.document is use.document
        return f"on line {other.record.line}" if same else f"on {other.document.date}"

    was = [f"that number was “{_title(former)}” {when(former)}"] if former else []
    was += [f"that title was {origin.record.number} {when(origin)}"] if origin else []
    return f"{use.record.number} is “{_title(use)}” here, but {', and '.join(was)}."
