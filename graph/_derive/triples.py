"""Writing N-Triples lines, and the nodes that more than one graph points at."""

import datetime as dt
from collections.abc import Iterable
from hashlib import blake2b

from briefgraph.graph._derive.document import Document
from briefgraph.ontology._iris import PREFIXES, VOCABULARY, NodeKind, iri
from briefgraph.ontology._literals import Node, Value, term
from briefgraph.ontology._records import Quoted, Statement

_PROPERTIES_OF_OTHERS = {
    "a": f"{PREFIXES['rdf']}type",
    "subject": f"{PREFIXES['rdf']}subject",
    "predicate": f"{PREFIXES['rdf']}predicate",
    "object": f"{PREFIXES['rdf']}object",
    "label": f"{PREFIXES['rdfs']}label",
    "prefLabel": f"{PREFIXES['skos']}prefLabel",
    "altLabel": f"{PREFIXES['skos']}altLabel",
}


class Triples:
    """Gathers the lines of one named graph. A line has no newline."""

    def __init__(self) -> None:
        self.lines: set[str] = set()

    def add(self, node: Node, /, **properties: Value | Iterable[Value | None] | None) -> None:
        """A keyword is a property of `bg:`, or one such as `a`. None and "" give no triple."""
        for name, values in properties.items():
            if values is None:
                continue
            start = f"<{node}> <{_PROPERTIES_OF_OTHERS.get(name) or VOCABULARY + name}> "
            for value in (values,) if isinstance(values, str | int | dt.date) else values:
                if value is not None and value != "":
                    self.lines.add(f"{start}{term(value)} .")


def bg(name: str) -> Node:
    return Node(VOCABULARY + name)


def node(kind: NodeKind, *parts: str) -> Node:
    return Node(iri(kind, *parts))


def item_node(item: str) -> Node:
    return node("item", item)


def document_node(document: Document) -> Node:
    return node("document", document.id)


def run_node(document: Document) -> Node | None:
    if document.is_run and document.topic:
        return node("run", document.topic, *document.moment.split(":"))
    return None


def record_node(kind: NodeKind, document: Document, record: Quoted, *marks: object) -> Node:
    """The node of something found in a document. `marks` tell apart those of one line."""
    digest = blake2b(repr((record.quote, *marks)).encode(), digest_size=5).hexdigest()
    return Node(f"{iri(kind, document.id)}:{record.line}-{digest}")


def statement_node(document: Document, statement: Statement) -> Node:
    marks = (statement.subject, statement.predicate, statement.object, statement.topic)
    return record_node(
        "statement",
        document,
        statement,
        *marks,
        statement.rule,
        statement.since,
        statement.priority,
    )
