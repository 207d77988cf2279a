"""Sections, derived from what documents call them: neither number nor title is stable."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from briefgraph.graph._derive.document import Cited, Document
from briefgraph.ontology._keys import name_key, name_words, section_number
from briefgraph.ontology._records import SectionReference, Statement
from briefgraph.ontology._terms import PLACEMENTS

_JOINERS = frozenset({"and", "the", "of", "for", "in", "与", "和", "及", "的"})
_SAME_TITLE = 4  # the least likeness of two references with one title


@dataclass(eq=False)
class Section:
    """One section through time. `number` and `title` are the newest that it was given."""

    topic: str
    id: str
    number: str | None = None  # as written: "§1.(3)"
    title: str | None = None
    parent: "Section | None" = None
    split_from: "Section | None" = None  # the section whose title it shares since that one moved
    text: str = ""  # what the newest living document that has it holds under it
    current: bool = True  # False once the living document drops it, or another takes its number
    is_heading: bool = False  # whether a snapshot of the living document has had it
    history: list[Cited[SectionReference]] = field(default_factory=list)  # one for each document

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.number, self.title)))

    @property
    def former_labels(self) -> list[str]:
        inherited = self.split_from.history if self.split_from else []
        born = self.history[0].document.order if self.history else ()
        earlier = [cited for cited in inherited if cited.document.order < born]
        references = (reference for _, reference in (*earlier, *self.history) if reference.title)
        labels = (" ".join(filter(None, (found.number, found.title))) for found in references)
        return [label for label in dict.fromkeys(labels) if label != self.label]


class _Place(NamedTuple):
    """What tells the sections of one document apart: the number, or else title and parent."""

    number: str
    title: str = ""
    parent: str = ""


@lru_cache(maxsize=1 << 14)
def _title_words(title: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in name_words(title) if word not in _JOINERS)


def titles_related(one: str, other: str) -> bool:
    """Whether one title only adds words to the other, as `Serving engines` does to `Engines`."""
    shorter, longer = sorted((_title_words(one), _title_words(other)), key=len)
    return bool(shorter) and shorter <= longer


class Sections:
    """A topic's sections. `root` stands for the living document as a whole."""

    def __init__(self, topic: str, documents: Sequence[Document]) -> None:
        self.root = Section(topic, "root")
        self._sections: dict[str, Section] = {}
        self._by_place: dict[_Place, Section] = {}  # who was last in each place
        self._by_word: dict[str, dict[Section, None]] = defaultdict(dict)
        self._placed: dict[Document, dict[_Place, Section]] = {}
        self._headings: dict[Document, tuple[list[int], list[SectionReference]]] = {}
        for document in documents:
            self._read(document)

    def __iter__(self) -> Iterator[Section]:
        """Every section but the root, in the order in which they were first named."""
        return iter(self._sections.values())

    def of(self, document: Document, statement: Statement) -> Section:
        """The section that an `anchored-in` or `proposed-for` statement meant on its day."""
        return self._placed[document][self._place_of(document, statement)]

    def _place_of(self, document: Document, statement: Statement) -> _Place:
        # Two headings can have one title, so the heading above the statement comes first.
        lines, headings = self._headings[document]
        above = bisect_right(lines, statement.line)
        for heading in reversed(headings[:above]):
            if statement.object in (heading.number, heading.title):
                return _place(heading)
        return _place(_reference(statement))

    def _read(self, document: Document) -> None:
        named = [r for r in document.reading.sections if r.number or r.title]
        headings = sorted(named, key=lambda r: r.line) if document.is_snapshot else []
        self._headings[document] = [heading.line for heading in headings], headings
        placements = [s for s in document.own_statements if s.predicate in PLACEMENTS]
        # A title that comes with a proposal is chosen; elsewhere it may be the writer's own words.
        proposing = {s.line for s in placements if s.predicate == "proposed-for"}
        references: dict[_Place, SectionReference] = {}
        for reference in sorted(named, key=lambda r: (r.title is None, r.line not in proposing)):
            references.setdefault(_place(reference), reference)
        for statement in placements:
            references.setdefault(self._place_of(document, statement), _reference(statement))
        twins = {} if document.is_snapshot else _twins(references)
        distinct = {place: found for place, found in references.items() if place not in twins}
        placed = self._placed[document] = self._match(document, distinct)
        placed |= {twin: placed[first] for twin, first in twins.items()}
        if document.is_snapshot:
            self._retire_all_but(placed, document)
        for place, reference in references.items():
            self._record(placed[place], Cited(document, reference))
        if document.is_snapshot:
            _adopt(headings, placed)

    def _match(
        self, document: Document, references: dict[_Place, SectionReference]
    ) -> dict[_Place, Section]:
        """Pair references with known sections, the likest first; the rest are new."""
        placed = {
            place: section
            for place, reference in references.items()
            if (section := self._by_place.get(place)) and _is_unchanged(section, reference)
        }
        pairs = [
            (likeness, place, section)
            for place, reference in references.items()
            if place not in placed
            for section in self._candidates(place, reference)
            if (likeness := _likeness(place, reference, section, document.is_snapshot))
        ]
        taken = set(placed.values())
        for _, place, section in sorted(pairs, key=lambda pair: -pair[0]):
            if place not in placed and section not in taken:
                placed[place] = section
                taken.add(section)
        for place, reference in references.items():
            if place not in placed:
                placed[place] = self._new(place, reference)
        moved = {s: p for p, s in placed.items() if s.history and _place(s.history[-1].record) != p}
        for likeness, place, section in pairs:
            if likeness >= _SAME_TITLE and section in moved and not placed[place].history:
                placed[place].split_from = section
        return placed

    def _candidates(self, place: _Place, reference: SectionReference) -> dict[Section, None]:
        found = {self._by_place[place]: None} if place in self._by_place else {}
        for word in sorted(_title_words(reference.title or "")) or [place.title]:
            found |= self._by_word.get(word, {})
        return found

    def _new(self, place: _Place, reference: SectionReference) -> Section:
        id_ = "-".join(filter(None, (place.number, name_key(reference.title or "")))) or "untitled"
        while id_ in self._sections or id_ == self.root.id:
            id_ += "_"
        self._sections[id_] = Section(self.root.topic, id_)
        return self._sections[id_]

    def _retire_all_but(self, placed: dict[_Place, Section], snapshot: Document) -> None:
        kept = set(placed.values())
        for section in self:
            if section.current and section not in kept:
                namer = section.history[-1].document
                section.current = namer.is_snapshot and not snapshot.supersedes(namer)

    def _record(self, section: Section, cited: Cited[SectionReference]) -> None:
        document, reference = cited
        section.history.append(cited)
        section.current = True
        place = _place(reference)
        former = self._by_place.get(place, section)
        self._by_place[place] = section
        if reference.number and (reference.title or not section.number):
            section.number = reference.number
            if former is not section and section_number(former.number or "") == place.number:
                former.current = False
        # A brief's loose wording does not rename what the living document has titled.
        if reference.title and (document.is_snapshot or not section.is_heading):
            section.title = reference.title
            for word in _title_words(reference.title) or [place.title]:
                self._by_word[word][section] = None
        if document.is_snapshot:
            section.number, section.text = reference.number, reference.text
            section.is_heading = True


def _place(reference: SectionReference) -> _Place:
    if reference.number:
        return _Place(section_number(reference.number))
    title = reference.title or ""
    return _Place("", name_key(title) or title, reference.parent or "")


def _twins(references: dict[_Place, SectionReference]) -> dict[_Place, _Place]:
    """§1.(9) and §1.9 are one section where they have one title. Gives the first for the second."""
    firsts: dict[tuple[str, str], _Place] = {}
    twins = {}
    for place, reference in references.items():
        if place.number and reference.title:
            alike = unbracketed(place.number), name_key(reference.title)
            if (first := firsts.setdefault(alike, place)) != place:
                twins[place] = first
    return twins


def unbracketed(number: str) -> str:
    return number.replace("(", "").replace(")", "")


def _reference(statement: Statement) -> SectionReference:
    """The reference that a statement's object makes, where the document lists none."""
    plain = section_number(statement.object)
    numbered = statement.object.startswith("§") or not any(map(str.isalpha, plain))
    return SectionReference(
        line=statement.line,
        quote=statement.quote,
        number=statement.object if numbered else None,
        title=None if numbered else statement.object,
    )


def _is_unchanged(section: Section, reference: SectionReference) -> bool:
    """The common case, which needs no search."""
    last = section.history[-1].record
    return _place(last) == _place(reference) and section.title == reference.title


def _likeness(
    place: _Place, reference: SectionReference, section: Section, in_snapshot: bool
) -> int:
    """0 where a reference cannot mean the section; otherwise more for a surer match."""
    same_number = bool(place.number) and place.number == section_number(section.number or "")
    if not reference.title or not section.title:
        # A number that a section has left still means it, until another section takes it.
        return 1 if same_number or not reference.title else 0
    if reference.title == section.title or name_key(reference.title) == name_key(section.title):
        same_parent = reference.parent == section.history[-1].record.parent
        return _SAME_TITLE + 2 * same_number + same_parent
    if titles_related(reference.title, section.title):
        # A loose likeness is too little for a brief to renumber what the living document holds.
        renumbers = place.number and section.is_heading and not in_snapshot
        return 5 if same_number else 0 if renumbers else 2
    return 0


def _adopt(headings: Sequence[SectionReference], placed: dict[_Place, Section]) -> None:
    above: dict[str | None, Section] = {}
    for heading in headings:
        section = placed[_place(heading)]
        parent = above.get(heading.parent) if heading.parent else None
        section.parent = parent if parent is not section else section.parent
        above[heading.number] = above[heading.title] = section
