"""Which kind of document a page is. The tests run in order, and the first that answers decides."""

import re
from collections.abc import Callable

from briefgraph.loaders._dates import full_dates
from briefgraph.loaders._documents.cards import arxiv_in_file_name, card_identifiers
from briefgraph.loaders._documents.page import Page
from briefgraph.loaders._documents.signs import Signs
from briefgraph.loaders._documents.vocabulary import is_only
from briefgraph.loaders._documents.votes import votes_of
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._terms import DocumentKind

_STATED_KINDS: tuple[DocumentKind, ...] = ("brief", "living", "card", "votes", "queue", "digest")
_BESIDE_A_KIND = ("kind.digest", "name.generic")  # the "daily research" of "daily research brief"
# The day and the time of "queue 1012 22:20".
_STAMP = re.compile(r"[\d:]")
_FEWEST_IN_A_LIST = 10


def detect_kind(signs: Signs) -> DocumentKind | None:
    if stated := _stated_kind(signs.page):
        return stated
    return next((kind for kind, test in _TESTS if test(signs)), None)


def _stated_kind(page: Page) -> DocumentKind | None:
    """From `kind: brief` in the front matter."""
    for field in page.front_matter:
        for kind in _STATED_KINDS if field.label == "kind" else ():
            if is_only(field.text, f"kind.{kind}", *_BESIDE_A_KIND):
                return kind
    return None


def _is_plainly_a_brief(seen: Signs) -> bool:
    """Whatever else it is called. To take a brief for a living document would overrule others."""
    if seen.is_about:
        return False
    if seen.is_titled("brief") and (seen.has_baseline or (seen.flags and seen.is_dated)):
        return True
    if _is_card(seen) or _is_queue(seen):
        return False
    if seen.has_baseline:
        return bool(seen.flags or (seen.proposes and not seen.is_titled("living")))
    is_snapshot = seen.is_called("living") and seen.is_versioned
    return seen.is_one_day and bool(seen.flags) and seen.names_a_section and not is_snapshot


def _is_card(seen: Signs) -> bool:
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


def _is_queue(seen: Signs) -> bool:
    page = seen.page
    names = (_STAMP.sub("", name) for name in (page.stem, page.title))
    return any(is_only(name, "kind.queue", "name.generic") for name in names)


def _is_living(seen: Signs) -> bool:
    is_run = seen.is_called("brief") or (seen.has_baseline and not seen.is_titled("living"))
    if is_run and seen.is_dated:
        return False
    if seen.is_called("living"):
        return not seen.is_about or seen.is_versioned or seen.is_list
    if seen.page.is_in("name.living_folder") and not (seen.is_called("note") or seen.is_about):
        return not (seen.is_one_day and seen.flags)
    if seen.is_called("note") and seen.is_one_day:
        return False
    if seen.has_baseline or (full_dates(seen.page.stem) and (seen.flags or seen.keeps_books)):
        return False
    return seen.is_versioned and sum(block.kind == "heading" for block in seen.page.blocks) > 2


def _is_votes(seen: Signs) -> bool:
    voted = sum(bool(votes_of(entry)) for entry in seen.listed)
    is_ranked = 2 * voted > len(seen.listed) and (voted > 2 or seen.is_called("votes"))
    return is_ranked and not (seen.flags or seen.proposes)


def _is_brief(seen: Signs) -> bool:
    if seen.is_about:
        return False
    if not seen.is_dated:
        return seen.is_called("brief") and bool(seen.flags or seen.proposes)
    if seen.is_called("brief") or seen.has_baseline:
        return True
    if seen.is_called("radar"):
        return bool(seen.flags) and (seen.proposes or seen.names_a_section)
    if seen.is_called("note"):
        return bool(seen.flags)
    is_digest = seen.is_called("digest") and seen.is_list
    return bool(seen.flags) or seen.proposes or (seen.keeps_books and not is_digest)


def _is_digest(seen: Signs) -> bool:
    """In a team's inbox it is a source of the briefs, and no run."""
    is_source = seen.is_source or seen.is_called("votes")
    return seen.is_called("digest") and seen.is_list and not is_source


def _is_curated_list(seen: Signs) -> bool:
    papers = sum(each.is_paper for each in seen.listed)
    is_long = papers >= _FEWEST_IN_A_LIST or (seen.is_called("list") and len(seen.listed) > 2)
    return not (seen.is_source or seen.is_one_day) and seen.is_list and is_long


def _is_note(seen: Signs) -> bool:
    if seen.is_about:
        return False
    return seen.is_source or seen.is_dated or bool(ARXIV_ID.search(seen.text) or seen.flags)


_TESTS: tuple[tuple[DocumentKind, Callable[[Signs], bool]], ...] = (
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
