"""What a rule reports, and what the rules ask of a document."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Cited, Document
from briefgraph.ontology._records import Quoted, Statement


class Fault(NamedTuple):
    """`about` tells it from the rule's other faults in that document, without a line number.

    Where `about` is empty, the one item of `items` does.
    """

    document: Document
    message: str
    evidence: Sequence[Cited[Quoted]]
    items: tuple[str, ...] = ()
    about: str = ""


def briefs(topic: Topic) -> Iterator[Document]:
    """A digest keeps no books, so it is not among them."""
    return (document for document in topic.documents if document.header.kind == "brief")


def with_status(document: Document, *statuses: str) -> Iterator[Statement]:
    for statement in document.own_statements:
        if statement.predicate == "status" and statement.object in statuses:
            yield statement


def first_of_each(statements: Iterable[Statement]) -> dict[str, Statement]:
    """By item id."""
    first: dict[str, Statement] = {}
    for statement in statements:
        first.setdefault(statement.subject, statement)
    return first


def name_of(item: str, corpus: Corpus) -> str:
    """A paper known only by its ID has no entry in the name table."""
    return corpus.items[item].name if item in corpus.items else item


def version_of(snapshot: Document) -> str:
    """`rag.md v45`, or `rag.md of 2026-11-08`."""
    return f"{snapshot.path.rpartition('/')[2]} {snapshot.version or f'of {snapshot.date}'}"
