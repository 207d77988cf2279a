"""Step three for each document: what it says, given the name table."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.projection import citations, project_document, project_edges
from briefgraph.graph._storage.cache import Basis, Findings
from briefgraph.graph._storage.declaring import lexicon_of, reader_fault
from briefgraph.graph._storage.graphs import pack
from briefgraph.graph._storage.namings import asserted_spellings
from briefgraph.graph._storage.truth import Truth
from briefgraph.loaders import _load
from briefgraph.loaders._decoding import decode
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Additions
from briefgraph.loaders._text import haystack
from briefgraph.ontology._decisions import Assertion
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Outline, Reading, Statement
from briefgraph.ontology._terms import RELATIONS

ASSERTED = "asserted"  # the rule of a statement that the user added


class Read(NamedTuple):
    findings: Findings
    packed_graph: bytes
    edges: set[str]


@dataclass
class Reader:
    """Work for `spread`: a document's basis and outline in, all that is cached of it out."""

    truth: Truth
    additions: Additions
    gazetteer: Gazetteer

    def __call__(self, job: tuple[Basis, str]) -> Read:
        basis, outline = job
        text = decode(self.truth.required_copy(basis.sha256, basis.path))
        document, problem = self.document(basis, Outline.model_validate_json(outline), text)
        spellings = (s for assertion in _assertions(basis) for s in asserted_spellings(assertion))
        findings = Findings(
            document.topic,
            len(document.reading.statements),
            problem,
            json.dumps(citations(document), ensure_ascii=False),
            " ".join([haystack(text), *map(name_key, spellings)]).encode(),
            zlib.compress(document.reading.model_dump_json(exclude_defaults=True).encode(), 1),
        )
        return Read(findings, pack(project_document(document)), project_edges(document))

    def document(self, basis: Basis, outline: Outline, text: str) -> tuple[Document, str | None]:
        """The document, and why its reading is empty if the rules failed on it."""
        gazetteer, lexicon, problem = self.gazetteer, lexicon_of(self.additions), None
        try:
            reading = _load.read(text, outline, gazetteer, lexicon)
        except Exception as error:
            reading, problem = Reading(), reader_fault(error)
        if asserted := tuple(self._asserted(basis, text)):
            reading = _with_assertions(reading, asserted)
        return Document(basis.id, basis.path, outline, reading, basis.arrival), problem

    def _asserted(self, basis: Basis, text: str) -> Iterator[Statement]:
        for assertion in _assertions(basis):
            line = line_of(assertion.quote, text)
            subject = self.gazetteer.lookup(assertion.subject)
            related = assertion.predicate in RELATIONS
            object_ = self.gazetteer.lookup(assertion.object) if related else assertion.object
            if line and subject and object_:
                yield Statement(
                    subject=subject,
                    predicate=assertion.predicate,
                    object=object_,
                    rule=ASSERTED,
                    line=line,
                    quote=assertion.quote,
                )


def line_of(quote: str, text: str) -> int | None:
    """The first line on which `quote` stands."""
    place = text.find(quote) if quote.strip() and "\n" not in quote else -1
    return text.count("\n", 0, place) + 1 if place >= 0 else None


def _assertions(basis: Basis) -> list[Assertion]:
    return [Assertion.model_validate(fields) for fields in json.loads(basis.assertions)]


def _with_assertions(reading: Reading, asserted: tuple[Statement, ...]) -> Reading:
    """A line that the user has read for us is no longer unread."""
    lines = {statement.line for statement in asserted}
    unread = tuple(entry for entry in reading.unread if entry.line not in lines)
    statements = (*reading.statements, *dict.fromkeys(asserted))
    return reading.model_copy(update={"statements": statements, "unread": unread})
