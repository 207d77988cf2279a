"""Cues that propose a section for an item."""

import re
from itertools import pairwise

from briefgraph.loaders._brief.clauses import walk
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import Cursor, kinds, opening_items
from briefgraph.loaders._brief.status import has_its_place, own_sections
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.ontology._terms import RELATIONS, STATUSES, Predicate

_LONGEST_TITLE = 40
_BARE_VERB_OF_PLACE = re.compile(".[在于]")  # 落在 or 置于


def read_proposal(context: Context, at: Cursor) -> None:
    if not has_its_place(context, at):
        return
    if at.is_denied():
        context.placed.update(token for token in at.ahead() if token.kind == "section")
        context.understood = True
        return
    sections = _targets(at)
    items = (
        at.items_after({"colon"}) or at.items_before() or _items_after_for(context, at, sections)
    )
    subjects = context.carried = context.resolve(items) or implied_subjects(context, at)
    sections = sections or _earlier_target(context, at)
    own = own_sections(at, subjects)
    context.understood |= bool(subjects)
    context.placed.update(sections, *own.values())
    for subject in subjects:
        predicate: Predicate = (
            "anchored-in" if _has_landed(context, at, subject) else "proposed-for"
        )
        for section in own.get(subject) or sections:
            context.claim(subject, predicate, section.value, "proposal", at.token)


def _has_landed(context: Context, at: Cursor, subject: Token) -> bool:
    """In "A 已锚入，放在 §2" the bare verb says where, and advises nothing."""
    last = context.last_claim
    if last is None or (last.predicate, last.object) != ("status", "anchored"):
        return False
    verb = _BARE_VERB_OF_PLACE.fullmatch(context.words(at.token)) is not None
    return verb and not at.place and last.subject is subject


def read_unnumbered(context: Context) -> None:
    """A section field that gives a title and no number: "Suggested section: Erasure coding"."""
    start = max(context.block.body, context.sentence.start)
    tokens = [token for token in walk(context.sentence.clauses[:1]) if token.start >= start]
    if not tokens:
        return
    end = next((token.start for token in tokens if token.kind == "aside"), tokens[-1].end)
    title = context.block.text[start:end].strip(' :"“”「」《》.。')
    vague = any(t.kind in {"not", "no", "if", "section", *CLAIMS} for t in tokens if t.start < end)
    empty = any(title.lower() in context.lexicon.words[name] for name in ("labels", "generic"))
    if 1 < len(title) <= _LONGEST_TITLE and any(map(str.isalpha, title)) and not (vague or empty):
        for subject in context.subjects:
            context.claim(subject, "proposed-for", title, "titled-section", tokens[0])


def implied_subjects(context: Context, at: Cursor) -> list[Token]:
    opening = [] if context.block.entry else context.resolve(opening_items(at.clause[:60]))
    return opening or context.unnamed()


def shares_its_items(section: Cursor) -> bool:
    """True for §2 in "A → §1 or §2"; false in "A → §1 and B → §2"."""
    return section.previous("filler", "in", "proposed") in {"and", "or"}


def _targets(at: Cursor) -> list[Token]:
    """The sections after the cue, alternatives included."""
    found: list[Token] = []
    for steps, token in enumerate(at.ahead(), start=1):
        if token.kind == "section":
            if found and not shares_its_items(at.moved(steps)):
                break
            found.append(token)
        elif token.kind == "aside" and found:
            found += [inner[1] for inner in token.inside if kinds(inner[:2]) == ["or", "section"]]
        elif token.kind in {*STATUSES, *RELATIONS, "but", "not", "with" if found else "proposed"}:
            break
    return found


def _earlier_target(context: Context, at: Cursor) -> list[Token]:
    """As in "§4 is the obvious home" and "belongs in that same section"."""
    if "there" in kinds(at.ahead()):
        return context.last_section(at.token)
    return [t for t in at.behind() if t.kind == "section" and t not in context.placed][:1]


def _items_after_for(context: Context, at: Cursor, sections: list[Token]) -> list[Token]:
    """A in "I recommend §4 for A"."""
    ahead = at.ahead(4)
    for steps, (token, following) in enumerate(pairwise(ahead), start=2):
        if token in sections[:1] and context.words(following) == "for":
            return at.moved(steps).items_after()
    return []
