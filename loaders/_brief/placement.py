"""What a section means where no cue says: the item's place, or the place proposed for it."""

from briefgraph.loaders._brief.clauses import is_bare_list
from briefgraph.loaders._brief.context import Context, Loose, Tie
from briefgraph.loaders._brief.grammar import Cursor, kinds, named
from briefgraph.loaders._brief.proposals import implied_subjects, shares_its_items
from briefgraph.loaders._brief.subjects import appositive
from briefgraph.loaders._brief.tokens import Token
from briefgraph.ontology._terms import RELATIONS, Predicate

_WAITING = {"net-new", "staged", "unanchored"}


def note_section(context: Context, at: Cursor) -> None:
    """Keeps a section that no cue has used, with the items beside it and how they are tied."""
    # "notes.md §2" is a section of a source.
    if at.token not in context.placed and at.previous() != "path" and (tied := _tied(context, at)):
        context.understood |= bool(tied[0])
        context.loose.append(Loose(at.token, *tied, context.sentence))


def settle_sections(context: Context) -> None:
    """At the end of a block, each item's status there says what its section means."""
    said = context.statuses()
    own = {subject.value for subject in context.subjects}
    for section, items, tie, sentence in context.loose:
        context.sentence = sentence
        for item in items:
            statuses = said.get(item.value, set())
            predicate, rule = _meaning(context, tie, statuses, is_own=item.value in own)
            context.claim(item, predicate, section.value, rule, section)


def pair_respectively(context: Context) -> None:
    """A and B are anchored, in §1 and §2 respectively: each has its own section."""
    sentence = context.sentence
    tokens = [token for clause in sentence.clauses for token in clause]
    sections = [token for token in tokens if token.kind == "section"]
    if len(sections) < 2 or not _says_respectively(context):
        return
    claims = [
        claim
        for claim in context.claims
        if claim.span[0] == sentence.start
        and (claim.status == "anchored" or claim.predicate == "proposed-for")
    ]
    placed = {claim.subject: claim for claim in claims}
    if len(placed) != len(sections):
        return
    context.claims = [claim for claim in context.claims if claim not in claims]
    context.loose = [loose for loose in context.loose if loose.sentence is not sentence]
    for claim, section in zip(placed.values(), sections, strict=True):
        predicate: Predicate = "anchored-in" if claim.status else "proposed-for"
        context.claim(claim.subject, predicate, section.value, "respectively", section)


def _says_respectively(context: Context) -> bool:
    """The word may stand inside a longer cue, as in 已分别锚入."""
    words = context.block.text[context.sentence.start : context.sentence.end].lower()
    return any(word in words for word in context.lexicon.words["respectively"])


def _tied(context: Context, at: Cursor) -> tuple[list[Token], Tie] | None:
    previous, following = at.previous("document", "filler"), at.following()
    if previous == "arrow":
        context.carried = context.resolve(at.moved(-1).items_before()) or implied_subjects(
            context, at
        )
        return context.carried, "arrow"
    if context.loose and shares_its_items(at):
        return context.loose[-1].items, context.loose[-1].tie
    before, after = context.resolve(at.items_before()), named(at.items_after({"colon", "arrow"}))
    if after and (following == "of" or previous == "with" or previous in RELATIONS):
        return after, "located"  # 与 §2 中的 A
    if after and not before and is_bare_list(at.ahead()[1:] or at.ahead()):
        return after, "arrow" if following == "arrow" else "located"  # §2: A, B
    if before and previous in {"in", "item", "aside", "colon", "net-new", "staged"}:
        return before, "located" if previous == "in" else "beside"
    if previous == "in" and (described := appositive(context, at.moved(-1))):
        return described, "located"
    last = context.last_claim
    if previous == "in" and at.place == 1 and last and last.span[0] == context.sentence.start:
        return [last.subject], "beside"  # A is in the survey now, under §2.
    if context.host and previous in {None, "in"}:
        return context.host, "located" if context.host != context.subjects else "beside"
    if previous in {None, "colon", "text", "in"} and _is_about_the_subject(context, at):
        return context.unnamed(), "field" if context.field_name == "section" else "beside"
    return None


def _is_about_the_subject(context: Context, at: Cursor) -> bool:
    block = context.block
    if context.field_name in {"section", "position"} or block.heads_an_entry:
        return True
    near = kinds([*at.behind(), *at.ahead()])
    if (
        block.entry
        and block.zone == "increments"
        and context.field_name not in {"relation", "source", "points"}
    ):
        labelled = "colon" in kinds(context.sentence.clauses[0][:4])  # Recommendation: §4
        if labelled and {"item", "anchored", "not", "with"}.isdisjoint(near):
            return True
    alone = set(near) <= {"section", "and", "or", "aside", "filler", "in"}
    return block.lead is not None and (alone or block.is_flat_row)


def _meaning(context: Context, tie: Tie, said: set[str], *, is_own: bool) -> tuple[Predicate, str]:
    block = context.block
    if "anchored" in said and "unanchored" not in said:
        return "anchored-in", "stated" if tie == "located" else tie
    pending = bool(
        said & _WAITING or block.entry or context.scope.proposing or block.zone == "plan"
    )
    if tie == "located" and not (is_own and pending):
        return "anchored-in", "located"
    if tie == "beside" and block.heads_an_entry:
        return "proposed-for", "heading-tag"
    if tie == "beside" and not pending and (block.kind != "row" or _has_position(context)):
        return "anchored-in", "located"
    return "proposed-for", tie


def _has_position(context: Context) -> bool:
    return any(cell.field_name == "position" for cell in context.block.cells)
