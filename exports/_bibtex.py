"""BibTeX for the items of a section, a topic or the workspace. Briefs give no authors."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from briefgraph.graph._derive.corpus import Corpus, Topic
from briefgraph.graph._derive.sections import Section
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._keys import name_key, section_number
from briefgraph.ontology._printable import printable
from briefgraph.ontology._records import Item

# BibTeX counts even escaped braces, so a brace must become a command.
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)
_URL_MARKS = "/:?#[]@!$&'()*+,;=%"
# What a citation key cannot hold, such as the 检 of 检索.
_NOT_IN_KEY = re.compile(r"[^A-Za-z0-9.+\-]")


def bibtex(corpus: Corpus, topic: str | None, section: str | None) -> Iterator[str]:
    topics = [each for each in corpus.topics.values() if topic in (None, each.name)]
    if section:
        ids = _in_sections(topics, _find_sections(topics, section))
    elif topic:
        periods = corpus.topics[topic].periods
        ids = {item for item, history in periods.items() if history[-1].state != "dismissed"}
    else:
        ids = set(corpus.items)
    return (_entry(corpus.items[id_]) for id_ in sorted(ids))


def _find_sections(topics: list[Topic], wanted: str) -> set[Section]:
    """By number or title. One that has since lost its number counts only if no other does."""
    named = {
        section
        for topic in topics
        for section in topic.sections
        if section_number(wanted) == section_number(section.number or "")
        or name_key(wanted) in filter(None, map(name_key, (section.title or "", section.label)))
    }
    found = {section for section in named if section.current} or named
    if not found:
        raise BriefgraphError(f"No section is called {wanted!r}. `briefgraph sections` lists them.")
    if len(owners := sorted({section.topic for section in found})) > 1:
        raise BriefgraphError(
            f"{wanted!r} is a section of {' and '.join(owners)}. Choose one with --topic."
        )
    return found


def _in_sections(topics: list[Topic], sections: set[Section]) -> set[str]:
    """What is anchored in, or proposed for, these sections or any below them."""

    def is_within(section: Section | None) -> bool:
        passed = set()
        while section and section not in sections and section not in passed:
            passed.add(section)
            section = section.parent
        return section in sections

    today = (history[-1] for topic in topics for history in topic.periods.values())
    return {
        period.item
        for period in today
        if period.state != "dismissed"
        and any(map(is_within, period.anchored_in + period.proposed_for))
    }


def _entry(item: Item) -> str:
    url = f"https://arxiv.org/abs/{item.arxiv}" if item.arxiv else item.url
    title = " ".join(printable(item.title or item.name).split())
    fields = {
        "title": f"{{{title.translate(_LATEX)}}}",  # the second braces keep its capitals
        "year": item.arxiv and f"20{item.arxiv[:2]}",
        "eprint": item.arxiv,
        "archivePrefix": item.arxiv and "arXiv",
        "doi": item.doi and quote(item.doi, safe=_URL_MARKS),
        "url": url and quote(url, safe=_URL_MARKS),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    key = _NOT_IN_KEY.sub(lambda match: f"-{ord(match[0]):x}", item.id).lstrip("-")
    return f"@misc{{{key},\n{lines}}}\n\n"
