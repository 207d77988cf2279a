"""What a page shows of its kind. Each sign is looked for only when a test asks for it."""

import re
from functools import cached_property

from briefgraph.loaders._dates import full_dates
from briefgraph.loaders._documents.baseline import named_baseline, own_baseline
from briefgraph.loaders._documents.dating import AmbiguousDateError, own_date
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.headings import section_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.vocabulary import consists_of, words
from briefgraph.loaders._lexicon import Lexicon

# "→ §2.1", "belongs in Section 2" or "归入 §2.1": a place is proposed for something.
_PLACEMENT = re.compile(
    r"(?i)(?:→|->|=>|[归放锚写并收]入|放[到进在]|\b(?:propos|suggest)[a-z]*"
    r"|\b(?:belongs?|go(?:es)?|file|add|put|place|slot|anchor)(?: \w+)? (?:in|into|under|to))"
    r"\W{0,6}(?:\S{1,30}\.md\W{1,3})?(?:§|section \d)"
)
# "§2", "Section 2.1" or "2.1 节"
_SECTION = re.compile(r"(?i)§ ?\d|\bsection \d|\d\.\d ?小?节")
# The semicolon of "no change; NET-new: Foo", beyond which a denial does not reach.
_CLAUSE_END = re.compile(r"[,.;:。\n(|]")
_BOOKKEEPING = frozenset(("net-new", "proposed", "unanchored", "anchored"))
_SCANNED = 30_000  # characters
_DENIAL_REACH = 24  # characters


class Signs:
    def __init__(self, page: Page, lexicon: Lexicon) -> None:
        self.page = page
        self._lexicon = lexicon

    def is_called(self, kind: str) -> bool:
        return self.is_titled(kind) or bool(words(f"kind.{kind}").search(self.page.stem))

    def is_titled(self, kind: str) -> bool:
        return any(words(f"kind.{kind}").search(title) for title in self.page.titles)

    @cached_property
    def is_source(self) -> bool:
        """It is called a note, or lies in a team's inbox: briefs are written from it."""
        return self.page.is_in("name.inbox_folder") or self.is_called("note")

    @cached_property
    def is_about(self) -> bool:
        """A README, which may well explain what NET-new means."""
        stem = self.page.stem
        if not (
            words("name.about").match(stem) and consists_of(stem, "name.about", "name.generic")
        ):
            return False
        return not (self.is_one_day or (self.page.labelled("date") and self.flags))

    @cached_property
    def is_one_day(self) -> bool:
        """It has a date in its title or its path."""
        return any(map(full_dates, [*self.page.titles, str(self.page.path)]))

    @cached_property
    def is_versioned(self) -> bool:
        """It has a version of its own, and numbered sections or a count of its citations."""
        own = own_baseline(self.page, None)
        if not (own and own.version):
            return False
        headings = (block.text for block in self.page.blocks if block.kind == "heading")
        return own.citations is not None or any(section_of(text)[0] for text in headings)

    @cached_property
    def is_dated(self) -> bool:
        try:
            return own_date(self.page) is not None
        except AmbiguousDateError:
            return True

    @cached_property
    def has_baseline(self) -> bool:
        baseline = named_baseline(self.page)
        return baseline is not None and not self.page.is_at(baseline.path or "")

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.page.body)

    @cached_property
    def flags(self) -> int:
        """How often it calls something new, "no NET-new" apart."""
        found = words("brief.flag").finditer(self.text)
        return sum(not self._is_denied(each.start()) for each in found)

    def _is_denied(self, start: int) -> bool:
        clause = _CLAUSE_END.split(self.text[max(start - _DENIAL_REACH, 0) : start])[-1]
        return bool(words("brief.denial").search(clause))

    @cached_property
    def proposes(self) -> bool:
        return bool(words("brief.proposal").search(self.text) or _PLACEMENT.search(self.text))

    @cached_property
    def names_a_section(self) -> bool:
        return bool(_SECTION.search(self.text))

    @cached_property
    def keeps_books(self) -> bool:
        """Two signs of a brief in the lexicon's wider wording, one of which might be chance."""
        text = self.text[:_SCANNED]
        cues = (found for line in text.split("\n") for found in self._lexicon.cues.scan(line))
        signs = {cue.meaning for _, _, cue, _ in cues if not cue.needs} & _BOOKKEEPING
        return bool(signs) and len(signs) + self.names_a_section > 1

    @cached_property
    def listed(self) -> list[Entry]:
        """The entries that give a paper's ID or a link."""
        return [each for each in self._entries if each.is_linked or each.opening.arxiv_ids]

    @cached_property
    def is_list(self) -> bool:
        """At least a third of its entries give an ID or a link."""
        has_papers = self.is_called("list") or any(each.is_paper for each in self.listed)
        return has_papers and 3 * len(self.listed) >= len(self._entries)

    @cached_property
    def _entries(self) -> list[Entry]:
        return [each for each in self.page.entries if not each.is_section and each.block.text]
