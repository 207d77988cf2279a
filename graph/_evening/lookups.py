"""What several of the evening's answers need from a corpus."""

import re
from collections import defaultdict
from collections.abc import Iterable

from briefgraph.graph._derive.corpus import Topic
from briefgraph.graph._derive.document import Cited
from briefgraph.graph._derive.periods import Period
from briefgraph.graph._derive.sections import Section
from briefgraph.graph._questions.rows import Evidence
from briefgraph.ontology._keys import section_number
from briefgraph.ontology._records import Quoted

_DIGITS = re.compile(r"\d+")  # 1 and 13 in §1.(13)


def evidence(cited: Cited[Quoted]) -> Evidence:
    return Evidence(cited.document.path, cited.record.line, cited.record.quote)


def standing(topic: Topic) -> list[Period]:
    """Each item's newest period."""
    return [periods[-1] for periods in topic.periods.values()]


def is_open(period: Period) -> bool:
    """Whether the item is neither anchored nor dismissed."""
    return period.state in ("waiting", "disputed", "unflagged")


def items_held(topic: Topic) -> dict[Section, list[str]]:
    held = defaultdict(list)
    for period in standing(topic):
        for section in period.anchored_in:
            held[section].append(period.item)
    return held


def successor(topic: Topic, number: str | None, section: Section) -> Section | None:
    """The section that `number` means today, if that is not `section`."""
    for other in topic.sections if number else ():
        same_number = section_number(other.number or "") == section_number(number or "")
        if same_number and other.current and other is not section:
            return other
    return None


def in_order(sections: Iterable[Section]) -> list[Section]:
    """By number, so that §1.2 comes before §1.11. Those without one keep their order, last."""

    def place(section: Section) -> tuple[bool, list[int]]:
        return not section.number, list(map(int, _DIGITS.findall(section.number or "")))

    return sorted(sections, key=place)


def labels(sections: Iterable[Section]) -> str:
    return " or ".join(filter(None, (section.label for section in sections)))
