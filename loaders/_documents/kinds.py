"""Which kind of document a page is. The tests run in order, and the first that answers decides."""

import re
from collections.abc import Callable
from functools import cached_property

from briefgraph.loaders._dates import full_dates
from briefgraph.loaders._documents.baseline import named_baseline, own_baseline
from briefgraph.loaders._documents.cards import arxiv_in_file_name, card_identifiers
from briefgraph.loaders._documents.dating import AmbiguousDateError, own_date
from briefgraph.loaders._documents.entries import Entry
from briefgraph.loaders._documents.listings import votes_of
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.vocabulary import consists_of, words
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._terms import DocumentKind

_STATED_KINDS: tuple[DocumentKind, ...] = (
    "brief",
    "living",
    "card",
    "votes",
    "queue",
    "digest",
)
# "→ §2.1", "belongs in Section 2" or "归入 §2.1": a place is proposed for something.
_PLACEMENT = re.compile(
    r"(?i)(?:→|->|=>|[归放锚写并收]入|放[到进在]|\b(?:propos|suggest)[a-z]*"
    r"|\b(?:belongs?|go(?:es)?|file|add|put|place|slot|anchor)(?: \w+)? (?:in|into|under|to))"
    r"\W{0,6}(?:\S{1,30}\.md\W{1,3})?(?:§|section \d)"
)
_OFTEN = ("kind.digest", "name.generic")  # the "daily research" of "daily research brief"
_SECTION = re.compile(r"(?i)§ ?\d|\bsection \d\.\d|\d\.\d ?小?节")
_BOOKKEEPING = frozenset(("net-new", "proposed", "unanchored", "anchored"))
_SCANNED = 30_000
_FEWEST_IN_A_LIST = 10


class Evidence:
    """What a page shows of its kind."""

    def __init__(self, page: Page, lexicon: Lexicon) -> None:
        self.page = page
        self._lexicon = lexicon

    def is_called(self, kind: str) -> bool:
        return self.is_titled(kind) or bool(words(f"kind.{kind}").search(self.page.stem))

    def is_titled(self, kind: str) -> bool:
        return any(words(f"kind.{kind}").search(title) for title in self.page.titles)

    @cached_property
    def is_about(self) -> bool:
        """A README, which may well explain what NET-new means."""
        name = words("name.about").match(self.page.stem)
        return bool(name) and not any(map(full_dates, [*self.page.titles, str(self.page.path)]))

    @cached_property
    def is_dated(self) -> bool:
        try:
            return own_date(self.page) is not None
        except AmbiguousDateError:
            return True

    @cached_property
    def has_baseline(self) -> bool:
        baseline = named_baseline(self.page)
        return bool(baseline) and not (
            baseline and (baseline.path or "").endswith(self.page.path.name or "/")
        )

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.page.body)

    @cached_property
    def flags(self) -> int:
        """How often it calls something new, "no NET-new" apart."""
        found = words("brief.flag").finditer(self.text)
        return sum(not self._is_denied(each.start()) for each in found)

    def _is_denied(self, start: int) -> bool:
        clause = re.split(r"[,.;:。\n(|]", self.text[max(start - 24, 0) : start])[-1]
        return bool(words("brief.denial").search(clause))

    @cached_property
    def proposes(self) -> bool:
        return bool(words("brief.proposal").search(self.text) or _PLACEMENT.search(self.text))

    @cached_property
    def keeps_books(self) -> bool:
        """Two signs of a brief in the lexicon's wider wording, one of which might be chance."""
        text = self.text[:_SCANNED]
        cues = (found for line in text.split("\n") for found in self._lexicon.cues.scan(line))
        signs = {cue.meaning for _, _, cue, _ in cues if not cue.needs} & _BOOKKEEPING
        return bool(signs) and len(signs) + bool(_SECTION.search(text)) > 1

    @cached_property
    def listed(self) -> list[Entry]:
        """The entries that give a paper's ID or a link."""
        return [
            each
            for each in self._entries
            if each.address or each.opening.links or each.opening.arxiv_ids
        ]

    @cached_property
    def is_list(self) -> bool:
        has_papers = self.is_called("list") or any(each.is_paper for each in self.listed)
        return has_papers and 3 * len(self.listed) >= len(self._entries)

    @cached_property
    def _entries(self) -> list[Entry]:
        return [each for each in self.page.entries if not each.is_section and each.block.text]


def detect_kind(evidence: Evidence) -> DocumentKind | None:
    if stated := _stated_kind(evidence.page):
        return stated
    return next((kind for kind, test in _TESTS if test(evidence)), None)


def _stated_kind(page: Page) -> DocumentKind | None:
    """From `kind: brief` in the front matter."""
    for field in page.front_matter:
        for kind in _STATED_KINDS if field.label == "kind" else ():
            listed = f"kind.{kind}"
            if words(listed).search(field.text) and consists_of(field.text, listed, *_OFTEN):
                return kind
    return None


def _is_plainly_a_brief(seen: Evidence) -> bool:
    if seen.is_about or (
        seen.is_titled("living") and not seen.is_called("brief") and not seen.flags
    ):
        return False
    if seen.is_titled("brief") and (seen.has_baseline or (seen.flags and seen.is_dated)):
        return True
    return (
        seen.has_baseline
        and bool(seen.flags or seen.proposes)
        and not _is_card(seen)
        and not _is_queue(seen)
    )


def _is_card(seen: Evidence) -> bool:
    page = seen.page
    identifiers = card_identifiers(page)
    if len({arxiv for _, arxiv, _ in identifiers if arxiv}) > 1 or seen.is_about:
        return False
    if any(field in page.front_matter for field, _, _ in identifiers):
        return True
    if page.is_in("name.card_folder"):
        return bool(page.title or identifiers)
    if any(seen.is_called(kind) for kind in ("note", "brief", "queue", "votes")):
        return False
    is_single = len(seen.listed) < _FEWEST_IN_A_LIST and not any(map(full_dates, page.titles))
    return bool(arxiv_in_file_name(page) or (identifiers and page.title and is_single))


def _is_queue(seen: Evidence) -> bool:
    page = seen.page
    names = (re.sub(r"[\d:]", "", name) for name in (page.stem, page.title))
    queue = words("kind.queue")
    return any(
        queue.search(name) and consists_of(name, "kind.queue", "name.generic") for name in names
    )


def _is_living(seen: Evidence) -> bool:
    page = seen.page
    if seen.is_called("brief") and seen.is_dated:
        return False
    if seen.is_called("living"):
        is_run = seen.is_dated and seen.has_baseline
        return not is_run and (not seen.is_about or seen.is_list)
    if seen.is_about or seen.has_baseline:
        return False
    if page.is_in("name.living_folder") and not seen.is_called("note"):
        return not full_dates(page.stem) or not seen.flags
    own = own_baseline(page, None)
    sections = sum(block.kind == "heading" for block in page.blocks)
    is_versioned = own and own.version and (own.citations is not None or "§" in seen.text)
    return bool(is_versioned) and sections > 2 and not (full_dates(page.stem) and seen.flags)


def _is_votes(seen: Evidence) -> bool:
    voted = sum(bool(votes_of(entry)) for entry in seen.listed)
    is_ranked = 2 * voted > len(seen.listed) and (voted > 2 or seen.is_called("votes"))
    return is_ranked and not (seen.flags or seen.proposes)


def _is_brief(seen: Evidence) -> bool:
    if seen.is_about or not seen.is_dated:
        return not seen.is_about and seen.is_called("brief") and bool(seen.flags or seen.proposes)
    if seen.is_called("note") and not seen.is_called("brief"):
        is_radar = any(map(words("name.radar").search, [seen.page.stem, *seen.page.titles]))
        if is_radar:
            return bool(seen.flags) and seen.proposes
        return bool(seen.flags) or (seen.has_baseline and seen.keeps_books)
    if seen.is_called("brief") or seen.has_baseline or seen.flags or seen.proposes:
        return True
    return seen.keeps_books and not (seen.is_called("digest") and seen.is_list)


def _is_digest(seen: Evidence) -> bool:
    """In a team's inbox it is a source of the briefs, and no run."""
    is_source = (
        seen.page.is_in("name.inbox_folder") or seen.is_called("note") or seen.is_called("votes")
    )
    return seen.is_called("digest") and seen.is_list and not is_source


def _is_curated_list(seen: Evidence) -> bool:
    is_source = seen.page.is_in("name.inbox_folder") or seen.is_called("note")
    is_day = any(map(full_dates, [str(seen.page.path), *seen.page.titles]))
    papers = sum(each.is_paper for each in seen.listed)
    is_long = papers >= _FEWEST_IN_A_LIST or (seen.is_called("list") and len(seen.listed) > 2)
    return not (is_source or is_day) and seen.is_list and is_long


def _is_note(seen: Evidence) -> bool:
    if seen.is_about:
        return False
    is_source = seen.page.is_in("name.inbox_folder") or seen.is_called("note")
    return is_source or seen.is_dated or bool(ARXIV_ID.search(seen.text) or seen.flags)


_TESTS: tuple[tuple[DocumentKind, Callable[[Evidence], bool]], ...] = (
    ("brief", _is_plainly_a_brief),
    ("card", _is_card),
    ("queue", _is_queue),
    ("living", _is_living),
    ("votes", _is_votes),
    ("brief", _is_brief),
    ("digest", _is_digest),
    ("living", _is_curated_list),
    ("note", _is_note),
)
