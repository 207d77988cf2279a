"""Step one for each stored copy: what it declares alone."""

import datetime as dt
import json
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from briefgraph.graph._storage.files import sha256
from briefgraph.graph._storage.manifest import Source
from briefgraph.loaders import _load
from briefgraph.loaders._decoding import decode
from briefgraph.loaders._lexicon import Additions, Lexicon
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._records import Header, Outline, Overrides
from briefgraph.ontology._terms import DocumentKind

NO_KIND = "The file is of no kind that briefgraph reads. Say what it is with --kind."


class Declared(NamedTuple):
    """An outline as JSON, with the parts that are needed without parsing it."""

    id: str
    kind: DocumentKind
    topic: str | None
    date: dt.date | None
    time: str | None
    outline: str = ""
    warnings: tuple[str, ...] = ()


class Refused(NamedTuple):
    problem: str
    undated: bool = False  # a living document that only lacks a date


@lru_cache(maxsize=4)
def lexicon_of(additions: Additions) -> Lexicon:
    """Compiling the cues takes longer than reading a brief, so a process does it once."""
    return Lexicon(additions)


@dataclass
class Declaring:
    """Work for `spread`: a source and its bytes in, the outcome out."""

    additions: Additions

    def __call__(self, job: tuple[Source, bytes]) -> Declared | Refused:
        source, data = job
        lexicon = lexicon_of(self.additions)  # a fault in it is not this file's
        try:
            text = decode(data)
            outline = outline_of(text, source, lexicon)
        except BriefgraphError as error:
            return Refused(str(error), isinstance(error, _load.UndatedError))
        except Exception as error:
            return Refused(reader_fault(error))
        header = outline.header
        return Declared(
            document_id(text, header),
            header.kind,
            topic_key(header.topic) if header.topic else None,
            header.date,
            header.time,
            outline.model_dump_json(exclude_defaults=True),
            outline.warnings,
        )


def outline_of(text: str, source: Source, lexicon: Lexicon) -> Outline:
    overrides = Overrides(kind=source.kind, topic=source.topic, date=source.date)
    outline = _load.declare(text, source.path, overrides, lexicon)
    if outline is None:
        raise BriefgraphError(NO_KIND)
    return outline


def document_id(text: str, header: Header) -> str:
    """The same for a second copy, whatever its name and its encoding."""
    place = [header.kind, topic_key(header.topic or ""), str(header.date), header.time]
    return sha256(json.dumps([*place, text]).encode())[:16]


def reader_fault(error: Exception) -> str:
    """A fault of ours on one document must not take the rest of the workspace with it."""
    cause = str(error).partition("\n")[0]
    return f"briefgraph failed on this file ({type(error).__name__}: {cause}). Please report it."
