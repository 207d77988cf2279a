"""Where an item should go, and what a section means where no cue says."""

from briefgraph.loaders._brief.clauses import Clause, is_bare_list, walk
from briefgraph.loaders._brief.context import Claim, Context
from briefgraph.loaders._brief.grammar import is_denied, items_after, items_before, opening_items
from briefgraph.loaders._brief.status import appositive, has_its_place, last_section, own_sections
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.ontology._terms import RELATIONS, STATUSES, Priority

_LONGEST_TITLE = 40


def read_proposal(context: Context, clause: Clause, place: int) -> None:
    cue = clause[place]
    if not has_its_place(context, clause, place):
        return
    sections = _targets(context, clause, place)
    if is_denied(clause, place):
        context.placed.update(token for token in clause[place:] if token.kind == "section")
        context.understood = True
        return
    between = items_after(clause, place, over={"colon"})
    before = context.resolve(items_before(clause, place))
    if not sections and any(token.kind == "there" for token in clause[place:]):
        sections = last_section(context, cue)
    elif not sections:
        sections = [
            token
            for token in clause[:place]
            if token.kind == "section" and token not in context.placed
        ][-1:]
    elif not between and not before:
        # "I recommend §4 for A"
        after = clause.index(sections[0]) + 1
        if after < len(clause) and context.words(clause[after]) == "for":
            between = items_after(clause, after)
    subjects = context.resolve(between) or before or _opening(context, clause) or context.unnamed()
    context.placed.update(sections)
    context.understood |= bool(subjects)
    context.carried = subjects
    for subject in subjects:
        own = own_sections(clause, subject, subjects)
        context.placed.update(own)
        for section in own or sections:
            claim = context.claim(subject, "proposed-for", section.value, "proposal", cue)
            claim.priority = _priority(context)


def note_section(context: Context, clause: Clause, place: int) -> None:
    """Keeps a section that no cue has used, with the items beside it and how they are tied."""
    section = clause[place]
    if section in context.placed or (place and clause[place - 1].kind == "path"):
        return
    kinds = [
        token.kind
        for token in clause[max(place - 4, 0) : place]
        if token.kind not in {"document", "filler"}
    ]
    previous = kinds[-1] if kinds else None
    following = clause[place + 1].kind if place + 1 < len(clause) else None
    after = [t for t in items_after(clause, place, over={"colon", "arrow"}) if t.kind == "item"]
    before = context.resolve(items_before(clause, place - (previous == "arrow")))
    if previous == "arrow":
        items, tie = before or _opening(context, clause) or context.unnamed(), "arrow"
        context.carried = items
    elif previous in {"and", "or"} and context.loose and _shares_its_items(clause, place):
        _, items, tie, _ = context.loose[-1]
    elif after and (following == "of" or previous == "with" or previous in RELATIONS):
        items, tie = after, "located"
    elif after and not before and is_bare_list(clause[place + 2 :] or clause[place + 1 :]):
        items, tie = after, "arrow" if following == "arrow" else "located"
    elif before and previous in {"in", "item", "aside", "colon"}:
        items, tie = before, "located" if previous == "in" else "beside"
    elif previous == "in" and (described := appositive(context, clause, place - 1)):
        items, tie = described, "located"
    elif context.host and previous in {None, "in"}:
        items, tie = context.host, "located" if context.host != context.subjects else "beside"
    elif previous in {None, "colon", "text", "in"} and _is_about_the_subject(context, clause):
        items, tie = context.unnamed(), "field" if context.field_name == "section" else "beside"
    else:
        return
    context.understood |= bool(items)
    context.loose.append((section, items, tie, (context.sentence.start, context.sentence.end)))


def settle_sections(context: Context) -> None:
    """At the end of a block, each item's status there says what its section means."""
    block, scope = context.block, context.scope
    statuses: dict[str, set[str | None]] = {}
    for claim in context.claims:
        statuses.setdefault(claim.subject.value, set()).add(claim.status)
    own = {subject.value for subject in context.subjects}
    planning = scope.proposing or block.zone == "plan"
    for section, items, tie, span in context.loose:
        for item in items:
            said = statuses.get(item.value, set())
            waiting = not said.isdisjoint({"net-new", "staged", "unanchored"})
            is_own = item.value in own
            claim = Claim(item, "proposed-for", section.value, tie, block, span, section.start)
            claim.topic, claim.priority = context.topic, _priority(context)
            if "anchored" in said and "unanchored" not in said:
                claim.predicate, claim.priority = "anchored-in", None
            elif tie == "position" or (
                tie == "located" and not (is_own and (waiting or planning or block.entry))
            ):
                claim.predicate, claim.rule, claim.priority = "anchored-in", "located", None
            elif block is block.entry and block.kind == "heading" and tie == "beside":
                claim.rule = "heading-tag"
            elif tie == "beside" and not (
                planning or waiting or block.kind == "row" or block.entry
            ):
                claim.predicate, claim.rule, claim.priority = "anchored-in", "located", None
            context.claims.append(claim)


def read_unnumbered(context: Context, start: int, end: int) -> None:
    """A section field that gives a title and no number: "Suggested section: Erasure coding"."""
    tokens = [token for token in walk(context.sentence.clauses) if token.start >= start]
    stop = next((token.start for token in tokens if token.kind in {"aside", "comma"}), end)
    title = context.block.text[start:stop].strip(' :"“”「」《》.。')
    vague = any(t.kind in {"not", "no", "if", "section", *CLAIMS} for t in tokens if t.start < stop)
    if 1 < len(title) <= _LONGEST_TITLE and not vague and any(map(str.isalpha, title)) and tokens:
        if title.lower() not in {
            *context.lexicon.words["labels"],
            *context.lexicon.words["generic"],
        }:
            for subject in context.subjects:
                context.claim(subject, "proposed-for", title, "titled-section", tokens[0])


def _targets(context: Context, clause: Clause, place: int) -> list[Token]:
    """The sections after a proposal's cue, alternatives included."""
    found: list[Token] = []
    for at in range(place + 1, len(clause)):
        token = clause[at]
        if token.kind == "section":
            if found and not _shares_its_items(clause, at):
                break
            found.append(token)
        elif token.kind == "proposed" and not found:
            break
        elif token.kind == "aside" and found:
            found += _alternatives(token)
        elif token.kind in {*STATUSES, *RELATIONS, "but", "not", "with"} - (
            {"with"} if not found else set()
        ):
            break
    return found


def _alternatives(aside: Token) -> list[Token]:
    return [
        c[1] for c in aside.inside if len(c) > 1 and (c[0].kind, c[1].kind) == ("or", "section")
    ]


def _shares_its_items(clause: Clause, place: int) -> bool:
    """True for §2 in "A → §1 or §2"; false in "A → §1 and B → §2"."""
    kinds = [
        token.kind
        for token in clause[max(place - 3, 0) : place]
        if token.kind not in {"filler", "in", "proposed"}
    ]
    return kinds[-1:] in (["and"], ["or"])


def _opening(context: Context, clause: Clause) -> list[Token]:
    return [] if context.block.entry else context.resolve(opening_items(clause))


def _is_about_the_subject(context: Context, clause: Clause) -> bool:
    block = context.block
    if context.field_name in {"section", "position"} or (
        block is block.entry and block.kind == "heading"
    ):
        return True
    if (
        block.entry
        and block.zone == "increments"
        and context.field_name not in {"relation", "source", "points"}
    ):
        kinds = [token.kind for token in walk(context.sentence.clauses)]
        if "colon" in kinds[:4] and {"item", "anchored", "not", "with"}.isdisjoint(kinds):
            return True
    alone = all(token.kind in {"section", "and", "or", "aside", "filler", "in"} for token in clause)
    return block.lead is not None and (alone or (block.kind == "row" and not block.cells))


def _priority(context: Context) -> Priority | None:
    stated = (t.cue.priority for t in walk(context.sentence.clauses) if t.cue and t.cue.priority)
    return next(stated, context.scope.priority)
