"""One topic's graph: its runs, sections, status periods and contradictions."""

from briefgraph.graph._derive.contradictions import Contradiction
from briefgraph.graph._derive.corpus import Topic
from briefgraph.graph._derive.document import Run
from briefgraph.graph._derive.periods import Period
from briefgraph.graph._derive.project_document import sighting_node
from briefgraph.graph._derive.sections import Section
from briefgraph.graph._derive.triples import (
    Triples,
    bg,
    document_node,
    item_node,
    node,
    run_node,
    statement_node,
)
from briefgraph.ontology._literals import Node


def project_topic(topic: Topic) -> set[str]:
    """It holds no item's name or kind, so it outlives a change of either."""
    graph = _TopicGraph(topic.name)
    for run in topic.runs:
        graph.add_run(run)
    for section in topic.sections:
        graph.add_section(section)
    for periods in topic.periods.values():
        for period in periods:
            graph.add_period(period)
    if any(topic.sections.root in p.anchored_in for ps in topic.periods.values() for p in ps):
        graph.add_section(topic.sections.root)
    for contradiction in topic.contradictions:
        graph.add_contradiction(contradiction)
    return graph.lines


def _section_node(section: Section) -> Node:
    return node("section", section.topic, section.id)


class _TopicGraph(Triples):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self._topic = node("topic", name)
        self.add(self._topic, a=bg("Topic"), label=name)

    def add_run(self, run: Run) -> None:
        for document in run.documents:
            header, baseline = document.header, document.header.baseline
            if found := run_node(document):
                self.add(
                    found,
                    a=bg("Run"),
                    topic=self._topic,
                    date=run.date,
                    time=run.time,
                    author=header.author,
                    window=header.window,
                    density=header.density,
                    version=baseline.version if baseline else None,
                    citations=baseline.citations if baseline else None,
                )

    def add_section(self, section: Section) -> None:
        self.add(
            _section_node(section),
            a=bg("Section"),
            topic=self._topic,
            label=section.label or f"{self._name} (no named section)",
            number=section.number,
            title=section.title,
            parent=_section_node(section.parent) if section.parent else None,
            current=section.current,
            formerLabel=section.former_labels,
        )

    def add_period(self, period: Period) -> None:
        anchored_in = list(map(_section_node, period.anchored_in))
        proposed_for = list(map(_section_node, period.proposed_for))
        self.add(
            node("period", self._name, str(period.start), period.item),
            a=bg("Period"),
            item=item_node(period.item),
            topic=self._topic,
            state=period.state,
            waitsIn=self._topic if period.waits else None,
            start=period.start,
            end=period.end,
            firstFlagged=period.first_flagged,
            runsBefore=period.runs_before if period.first_flagged else None,
            section=anchored_in or proposed_for,
            evidence=(statement_node(*claim) for claim in period.evidence),
            proposal=(statement_node(*claim) for claim in period.proposals),
            overruledBy=document_node(period.overruled_by) if period.overruled_by else None,
            mentionedOn=period.mentioned if period.state != "anchored" else None,
        )
        if period.end is None and period.state != "dismissed":
            self.add(item_node(period.item), anchoredIn=anchored_in, proposedFor=proposed_for)

    def add_contradiction(self, contradiction: Contradiction) -> None:
        resolution = contradiction.resolution
        self.add(
            node("contradiction", contradiction.id),
            a=bg("Contradiction"),
            id=contradiction.id,
            label=contradiction.title,
            topic=self._topic,
            state=contradiction.state,
            concerns=map(item_node, contradiction.concerns),
            sighting=(sighting_node(*cited) for cited in contradiction.sightings),
            decidedOn=resolution.date if resolution else None,
            reason=resolution.reason if resolution else None,
        )
