"""From a corpus to its network. Status is never worked out here: periods are copied."""

import datetime as dt
from collections.abc import Iterator

from briefgraph.exports._network import Edge, Entry, Network, Node, Quote, Standing, node_id
from briefgraph.graph._derive.contradictions import Contradiction
from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.periods import Claim, Period
from briefgraph.graph._derive.project_sources import citations, locate_sources
from briefgraph.graph._derive.sections import Section
from briefgraph.graph._derive.status import says_anchored
from briefgraph.graph._derive.triples import run_node
from briefgraph.ontology._iris import BASE
from briefgraph.ontology._records import Quoted, Statement
from briefgraph.ontology._terms import RELATIONS


def build_network(
    corpus: Corpus, topic: str | None = None, as_of: dt.date | None = None
) -> Network:
    """The network of one topic (by its key) or of all, from the evidence up to `as_of`.

    Sections and sources keep today's ids and names, which `Corpus.as_of` would derive anew.
    """
    builder = _Builder(corpus, as_of or dt.date.max)
    known = [document for document in corpus.documents if document.date <= builder.last_day]
    documents = [document for document in known if topic in (None, document.topic)]
    for document in documents:
        builder.add_document(document)
    builder.add_runs(documents)
    for each in corpus.topics.values():
        if topic in (None, each.name):
            builder.add_topic(each)
    if not topic and not as_of:
        builder.add_remaining_items()
    builder.add_releases()
    builder.days.add(as_of or max((document.date for document in documents), default=dt.date.min))
    builder.network.days = sorted(builder.days - {dt.date.min})
    return builder.network


class _Builder:
    def __init__(self, corpus: Corpus, last_day: dt.date) -> None:
        self.network = Network()
        self.last_day = last_day
        self.days: set[dt.date] = set()
        self._corpus = corpus
        self._newest_edges: dict[tuple[str, str, str, str], Edge] = {}
        self._told: set[tuple[str, str, str, str, str]] = set()

    def add_document(self, document: Document) -> None:
        topic, day = document.topic or "", document.date
        for item, entry in sorted(self._entries(document), key=lambda told: told[1].quote.line):
            node = self._item(item, topic, day)
            # Every snapshot of a living document repeats most of the one before.
            gist = (item, topic, entry.says, entry.detail, entry.quote.text)
            if gist not in self._told:
                node.history.append(entry)
            if document.is_snapshot:
                self._told.add(gist)
        for statement in document.reading.statements:
            if statement.predicate in RELATIONS and statement.subject != statement.object:
                one, other = sorted(node_id("item", end) for end in _ends(statement))
                edge = Edge(one, other, statement.predicate, topic, day)
                self._link(edge, _quote(document, statement))

    def add_runs(self, documents: list[Document]) -> None:
        sources = locate_sources([citations(document) for document in self._corpus.documents])

        def source(location: str, document: Document) -> str:
            iri, path = sources[location]
            node = Node(iri.removeprefix(BASE), "source", path)
            return self._see(node, document.topic or "", document.date).id

        for document in documents:
            if not (iri := run_node(document)):
                continue
            topic, day = document.topic or "", document.date
            label = f"{document.moment.replace('T', ' ')} {topic}"
            run = self._see(Node(iri.removeprefix(BASE), "run", label), topic, day)
            run.properties.append(("document", document.path))
            for cited in document.reading.sources:
                edge = Edge(run.id, source(cited.location, document), "cites", topic, day)
                self._link(edge, _quote(document, cited))
            for increment in document.reading.increments:
                item, quote = node_id("item", increment.item), _quote(document, increment)
                self._link(Edge(run.id, item, "reported", topic, day), quote)
                for location in increment.sources:
                    self._link(Edge(item, source(location, document), "cites", topic, day), quote)

    def add_topic(self, topic: Topic) -> None:
        runs = [run.date for run in topic.runs if run.date <= self.last_day]
        snapshots = [each.date for each in topic.snapshots if each.date <= self.last_day]
        self.network.runs[topic.name] = runs
        self.network.living[topic.name] = snapshots
        self.days.update(runs, snapshots)
        for section in topic.sections:
            self._add_section(section)
        for periods in topic.periods.values():
            for period in periods:
                if period.start <= self.last_day:
                    self._add_period(topic, period)
        for contradiction in topic.contradictions:
            self._add_contradiction(contradiction)

    def add_remaining_items(self) -> None:
        """Those that a document declares, and none is read to mention."""
        for item in self._corpus.items:
            if node_id("item", item) not in self.network.nodes:
                self._item(item, "", dt.date.min)

    def add_releases(self) -> None:
        for node in self.network.nodes.values():
            if node.item and node.item.release_of:
                system = node_id("item", node.item.release_of)
                if system in self.network.nodes:
                    self._link(Edge(node.id, system, "release-of", since=min(node.seen.values())))

    def _entries(self, document: Document) -> Iterator[tuple[str, Entry]]:
        """What a document says, each with the id of the item in whose history it belongs."""
        reading = document.reading
        for statement in reading.statements:
            if statement.predicate in RELATIONS:
                for item, other in (_ends(statement), _ends(statement)[::-1]):
                    name = self._corpus.items[other].name
                    yield item, Entry(statement.predicate, name, _quote(document, statement))
            else:
                yield statement.subject, _claim_entry(document, statement)
        for increment in reading.increments:
            quote = _quote(document, increment)
            yield increment.item, Entry("increment", "", quote)
            for point in filter(None, (*increment.points, increment.relation)):
                yield increment.item, Entry("point", point, quote)
            if increment.credibility:
                yield increment.item, Entry("credibility", increment.credibility, quote)
        for figure in reading.figures:
            yield figure.item, Entry("figure", figure.value, _quote(document, figure))
        for seen in reading.observations:
            yield seen.item, Entry(seen.kind, seen.value or "", _quote(document, seen))
        told = {statement.subject for statement in reading.statements}
        told |= {increment.item for increment in reading.increments}
        for mention in reading.mentions:
            if mention.item not in told:
                yield mention.item, Entry("mention", "", _quote(document, mention))

    def _add_section(self, section: Section) -> None:
        before = None
        for document, reference in section.history:
            name = " ".join(filter(None, (reference.number, reference.title)))
            if document.date <= self.last_day and name != before:
                entry = Entry("named", name, _quote(document, reference))
                self._section(section, document.date).history.append(entry)
            before = name

    def _add_period(self, topic: Topic, period: Period) -> None:
        self.days.add(period.start)
        node = self._item(period.item, topic.name, period.start)
        until = self._unless_later(period.end)
        mentioned = period.mentioned if period.state in ("waiting", "disputed") else ()
        node.standings.append(
            Standing(
                topic.name,
                period.state,
                period.start,
                until,
                flagged=period.first_flagged,
                mentioned=tuple(filter(self._unless_later, mentioned)),
                evidence=tuple(_claim_entry(*claim) for claim in period.evidence),
                overruled_by=period.overruled_by,
            )
        )
        for type_, section, claims in _placements(topic, period):
            target = self._section(section, period.start).id
            edge = Edge(node.id, target, type_, topic.name, period.start, until)
            self._link(edge, *(_quote(*claim) for claim in claims))

    def _add_contradiction(self, contradiction: Contradiction) -> None:
        topic, raised = contradiction.topic, contradiction.sightings[0].document.date
        if raised > self.last_day:
            return
        id_ = node_id("contradiction", contradiction.id)
        node = self._see(Node(id_, "contradiction", contradiction.title), topic, raised)
        resolved = self._unless_later(contradiction.resolved_on)
        node.standings.append(Standing(topic, "open", raised, resolved))
        if resolved:
            node.standings.append(Standing(topic, "resolved", resolved))
            self.days.add(resolved)
        for document, sighting in contradiction.sightings:
            if document.date <= self.last_day:
                quote = _quote(document, sighting)
                node.history.append(Entry("sighting", sighting.description or "", quote))
                for says, words in (("risk", sighting.risk), ("advice", sighting.advice)):
                    if words:
                        node.history.append(Entry(says, words, quote))
                for item in sighting.concerns:
                    target = self._item(item, topic, document.date).id
                    self._link(Edge(node.id, target, "concerns", topic, document.date), quote)

    def _item(self, id_: str, topic: str, day: dt.date) -> Node:
        item = self._corpus.items[id_]
        return self._see(Node(node_id("item", id_), item.kind, item.name, item), topic, day)

    def _section(self, section: Section, day: dt.date) -> Node:
        id_ = node_id("section", section.topic, section.id)
        label = section.label or f"{section.topic} (no named section)"
        return self._see(Node(id_, "section", label), section.topic, day)

    def _see(self, node: Node, topic: str, day: dt.date) -> Node:
        """The network's own node of this id, now known to exist on `day`."""
        node = self.network.nodes.setdefault(node.id, node)
        node.seen[topic] = min(day, node.seen.get(topic, day))
        return node

    def _link(self, edge: Edge, *quotes: Quote) -> None:
        """Add an edge, or lengthen the same one where it still holds."""
        key = (edge.source, edge.target, edge.type, edge.topic)
        known = self._newest_edges.get(key)
        if known and known.until in (None, edge.since):
            known.until = edge.until
        else:
            known = self._newest_edges[key] = edge
            self.network.edges.append(edge)
        known.evidence += [quote for quote in dict.fromkeys(quotes) if quote not in known.evidence]

    def _unless_later(self, day: dt.date | None) -> dt.date | None:
        return day if day and day <= self.last_day else None


def _placements(topic: Topic, period: Period) -> Iterator[tuple[str, Section, list[Claim]]]:
    """The edges from an item to its sections during a period, each with the claims behind it."""

    def naming(section: Section, claims: list[Claim]) -> list[Claim]:
        placed = (claim for claim in claims if claim.record.predicate != "status")
        return [claim for claim in placed if topic.sections.of(*claim) is section] or claims

    anchoring = [claim for claim in period.evidence if says_anchored(claim.record)]
    for section in period.anchored_in:
        yield "anchored-in", section, naming(section, anchoring)
    for section in period.proposed_for if period.state != "dismissed" else ():
        yield "proposed-for", section, naming(section, list(period.proposals))
    for claim in anchoring if period.state == "disputed" else ():
        if claim.record.predicate == "anchored-in":
            yield "claimed-in", topic.sections.of(*claim), [claim]


def _claim_entry(document: Document, statement: Statement) -> Entry:
    is_status = statement.predicate == "status"
    details = ("" if is_status else statement.object, statement.topic and f"({statement.topic})")
    says = statement.object if is_status else statement.predicate
    return Entry(says, " ".join(filter(None, details)), _quote(document, statement))


def _ends(statement: Statement) -> tuple[str, str]:
    return statement.subject, statement.object


def _quote(document: Document, record: Quoted) -> Quote:
    return Quote(document, record.line, record.quote)
