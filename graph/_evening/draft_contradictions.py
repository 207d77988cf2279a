"""The draft's chapter of open contradictions."""

from collections.abc import Mapping, Sequence

from briefgraph.graph._derive.contradictions import Contradiction
from briefgraph.graph._derive.corpus import Topic
from briefgraph.graph._evening.draft_writer import Writer
from briefgraph.graph._evening.plan import caveat_of
from briefgraph.ontology._records import Item


def write_contradictions(out: Writer, topic: Topic, items: Mapping[str, Item]) -> None:
    still_open = [node for node in topic.contradictions if node.state == "open"]
    out.chapter("contradictions", len(still_open))
    for number, node in enumerate(still_open, 1):
        runs = 1 + sum(run.date >= node.sightings[0].document.date for run in topic.runs)
        _write_entry(out, number, node, runs, items)
    if not still_open:
        out.say("none")


def _write_entry(
    out: Writer, number: int, node: Contradiction, runs: int, items: Mapping[str, Item]
) -> None:
    """Its old words stand in a block that is not read, or each draft would add to them."""
    (opened, first), newest = node.sightings[0], node.sightings[-1].record
    # A repeated title tends to hold a count of runs, which would be stale by now.
    own = first.title if first.concerns and first.concerns == newest.concerns else newest.title
    title = _title_naming(out, own, [items[item] for item in newest.concerns])
    out.heading(out.phrase("contradiction", number=number, title=title))
    entry = caveat_of(node)
    place = f"{entry.document}:{entry.line}"
    told = (
        out.phrase("raised", date=opened.date, runs=runs, place=place),
        own if own not in title else None,
        entry.description,
        entry.risk and out.phrase("risk", text=entry.risk),
        entry.advice and out.phrase("advice", text=entry.advice),
    )
    out.verbatim(list(filter(None, told)))
    out.add("", out.phrase("progress", blank=out.blank("progress")))


def _title_naming(out: Writer, title: str, items: Sequence[Item]) -> str:
    """A contradiction is known again by the items in its title, which must claim nothing."""
    kept = title if out.is_inert(title) or not items else ""
    missing = [i.name for i in items if not any(name in kept for name in (i.name, *i.aliases))]
    return " · ".join(filter(None, (kept, " / ".join(missing))))
