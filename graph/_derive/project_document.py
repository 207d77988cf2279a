"""One document's graph: the document, and what stands in it."""

from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.triples import (
    Triples,
    bg,
    document_node,
    item_node,
    node,
    record_node,
    run_node,
    statement_node,
)
from briefgraph.ontology._iris import PROPERTIES
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._literals import Node
from briefgraph.ontology._records import Increment, Quoted, Sighting
from briefgraph.ontology._terms import RELATIONS


def project_document(document: Document) -> set[str]:
    graph = _DocumentGraph(document)
    graph.add_header()
    graph.add_statements()
    graph.add_entries()
    graph.add_observations()
    graph.add_mentions()
    return graph.lines


def increment_node(document: Document, increment: Increment) -> Node:
    return record_node("increment", document, increment, increment.item)


def sighting_node(document: Document, sighting: Sighting) -> Node:
    return record_node("sighting", document, sighting, sighting.title)


class _DocumentGraph(Triples):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._node = document_node(document)
        self._topic = node("topic", document.topic) if document.topic else None
        self._run = run_node(document)

    def add_header(self) -> None:
        header = self._document.header
        own = header.baseline if self._document.is_snapshot else None
        self.add(
            self._node,
            a=bg("Source"),
            location=self._document.path,
            kind=header.kind,
            title=header.title,
            topic=self._topic,
            evidenceFor=self._topic if self._run or self._document.is_snapshot else None,
            date=header.date,
            run=self._run,
            version=own.version if own else None,
            citations=own.citations if own else None,
        )

    def add_statements(self) -> None:
        for statement in self._document.reading.statements:
            between_items = statement.predicate in RELATIONS
            self.add(
                self._place(statement_node(self._document, statement), "Statement", statement),
                subject=item_node(statement.subject),
                predicate=Node(PROPERTIES[statement.predicate]),
                object=item_node(statement.object) if between_items else statement.object,
                topic=node("topic", topic_key(statement.topic)) if statement.topic else self._topic,
                run=self._run,
                rule=statement.rule,
                since=statement.since,
                priority=statement.priority,
            )

    def add_entries(self) -> None:
        for increment in self._document.reading.increments:
            self.add(
                self._place(increment_node(self._document, increment), "Increment", increment),
                item=item_node(increment.item),
                lastLine=increment.last_line,
                url=increment.link,
                credibility=increment.credibility,
                point=increment.points,
                relationToDocument=increment.relation,
            )
        for sighting in self._document.reading.sightings:
            self.add(
                self._place(sighting_node(self._document, sighting), "Sighting", sighting),
                item=map(item_node, sighting.concerns),
                lastLine=sighting.last_line,
                title=sighting.title,
                description=sighting.description,
                risk=sighting.risk,
                advice=sighting.advice,
                state="resolved" if sighting.resolved else "open",
            )

    def add_observations(self) -> None:
        for seen in self._document.reading.observations:
            marks = (seen.item, seen.kind, seen.date, seen.value)
            found = record_node("observation", self._document, seen, *marks)
            self.add(
                self._place(found, "Observation", seen),
                item=item_node(seen.item),
                kind=seen.kind,
                date=seen.date or self._document.header.date,
                value=seen.value,
                primaryTopic=seen.topics[:1],
                secondaryTopic=seen.topics[1:],
            )
        for figure in self._document.reading.figures:
            found = record_node("figure", self._document, figure, figure.item, figure.value)
            self._place(found, "Figure", figure)
            self.add(found, item=item_node(figure.item), value=figure.value)

    def add_mentions(self) -> None:
        reading = self._document.reading
        # A statement already places its subject, and says more.
        placed = {statement.subject for statement in reading.statements}
        for mention in reading.mentions:
            if mention.item not in placed:
                found = record_node("mention", self._document, mention, mention.item)
                self.add(self._place(found, "Mention", mention), item=item_node(mention.item))
        for unread in reading.unread:
            found = self._place(record_node("unread", self._document, unread), "UnreadLine", unread)
            self.add(found, item=map(item_node, unread.items), unreadIn=self._topic)

    def _place(self, found: Node, class_: str, record: Quoted) -> Node:
        self.add(found, a=bg(class_), document=self._node, line=record.line, quote=record.quote)
        return found
