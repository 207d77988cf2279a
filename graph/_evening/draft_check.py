"""A draft must state what it was meant to, and nothing else."""

from collections.abc import Callable
from dataclasses import replace

from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._evening.rows import Draft


def checked(draft: Draft, read: Callable[[list[tuple[str, str]]], Corpus]) -> Draft:
    """Read the draft as `ingest` would, and note each statement that is added or lost."""
    path = f"{draft.date}-{draft.topic}-brief.draft.md"
    corpus = read([(path, draft.text)])
    documents = (document for document in corpus.documents if document.path == path)
    found = {(s.subject, s.predicate, s.object) for d in documents for s in d.reading.statements}

    def worded(statement: tuple[str, str, str]) -> str:
        return " ".join(corpus.items[p].name if p in corpus.items else p for p in statement)

    misread = [f"would also state: {worded(s)}" for s in sorted(found - set(draft.statements))]
    misread += (f"would not state: {worded(s)}" for s in draft.statements if s not in found)
    return replace(draft, misread=tuple(misread))
