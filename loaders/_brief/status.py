"""Cues of status: NET-new, staged, unanchored and anchored, with the section that holds an item."""

import datetime as dt
import re
from itertools import takewhile

from briefgraph.loaders._brief.clauses import Clause, is_bare_list
from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import (
    NEAR,
    is_denied,
    items_after,
    items_before,
    opening_items,
    other_words,
    preceded_by,
)
from briefgraph.loaders._brief.tokens import CLAIMS, Token
from briefgraph.loaders._dates import dates_in
from briefgraph.ontology._terms import RELATIONS, STATUSES

# A date this close to a flag dates the flag; further off, it dates something else.
_DATE_REACH = 22
_NUMERALS = {numeral: number for number, numeral in enumerate("两三四五六", start=2)}
_ENGLISH_OR_CHINESE_WORD = re.compile(r"[A-Za-z]+|周.")


def read_status(context: Context, clause: Clause, place: int) -> None:
    cue = clause[place]
    if not has_its_place(context, clause, place):
        return
    status = cue.kind
    suspended = context.supposing and status in {"anchored", "staged"}
    if (
        suspended
        or _is_one_of_two(clause, place)
        or preceded_by(clause, place, {"if", "advice"} if status == "anchored" else {"if"})
    ):
        context.understood = True
        return
    subjects, rule = _subjects(context, clause, place)
    if is_denied(clause, place) or (rule == "unnamed" and _has_denied_subject(context, clause)):
        context.understood = True
        context.denied |= {(subject.value, status) for subject in subjects}
        if status != "anchored":
            return
        status, rule = "unanchored", "denied-anchor"
    if not subjects and _speaks_of_all(context, clause, place):
        context.of_all.append((status, cue))
    sections = _sections(context, clause, place) if cue.kind in {"anchored", "unanchored"} else []
    context.placed.update(sections if subjects else ())
    for subject in subjects:
        if status == "anchored" and sections:
            for section in own_sections(clause, subject, subjects) or sections:
                context.claim(subject, "anchored-in", section.value, rule, cue)
        else:
            claim = context.claim(subject, "status", status, rule, cue)
            claim.since = flag_date(context, clause, place) if status == "net-new" else None


def has_its_place(context: Context, clause: Clause, place: int) -> bool:
    """A verb such as "added" is a cue only with a section or the living document beside it."""
    cue = clause[place].cue
    if cue and cue.direction == "backward" and _kinds(clause, place + 1, 1) == ["of"]:
        return False
    if cue is None or cue.needs is None:
        return True
    kinds = [token.kind for token in clause[max(place - 12, 0) : place + 12]]
    after = [token.kind for token in clause[place + 1 : place + 4] if token.kind != "filler"]
    if cue.direction == "forward":
        before = [token.kind for token in clause[max(place - 6, 0) : place]]
        holder = next(
            (kind for kind in reversed(before) if kind in {"section", "document", "there", "item"}),
            None,
        )
        opens = holder is None and (context.scope.section or _leading_section(context, clause))
        return holder in {"section", "document", "there"} or bool(opens) or "section" in after
    if "section" in kinds or "there" in kinds or after[:1] == ["document"]:
        return True
    if context.block.zone == "sources" and not items_before(clause, place):
        return False
    closes = after[:1] in ([], ["aside"], ["colon"], ["yesterday"])
    return (cue.needs == "place-or-end" and closes) or ("document" in kinds and "item" in kinds)


def flag_date(context: Context, clause: Clause, place: int) -> dt.date | None:
    """The earlier day to which the words beside a NET-new cue ascribe it."""
    today, cue = context.header.date, clause[place]
    if today is None or context.block is context.block.entry and context.block.kind == "heading":
        return None
    start = max(clause[0].start, cue.start - _DATE_REACH)
    end = min(clause[-1].end, cue.end + _DATE_REACH)
    for token in clause[max(place - 6, 0) : place + 6]:
        if token.kind in {"item", *CLAIMS} and token is not cue:
            start, end = (
                (max(start, token.end), end)
                if token.start < cue.start
                else (start, min(end, token.start))
            )
    text = context.block.text[start:end]
    days = [day for _, _, day in dates_in(text, today)]
    weekdays = context.lexicon.words["weekdays"]
    for word in _ENGLISH_OR_CHINESE_WORD.findall(text.lower()):
        if word in weekdays:
            days.append(today - dt.timedelta(days=(today.weekday() - weekdays[word]) % 7))
    if any(token.kind == "yesterday" and start <= token.start < end for token in clause):
        days.append(today - dt.timedelta(days=1))
    return days[0] if days and days[0] < today else None


def _subjects(context: Context, clause: Clause, place: int) -> tuple[list[Token], str]:
    cue = clause[place]
    direction = cue.cue.direction if cue.cue else "either"
    if context.block.kind == "row" and not context.block.cells and context.host is None:
        return context.subjects, "row"
    over = {"section", "colon", "in", "carried", "count", "yesterday", cue.kind}
    if (
        clause[0].kind == "which"
        and not _leading_section(context, clause)
        and not preceded_by(clause, place, {"and", "but"})
    ):
        return context.resolve(clause[:1]), "relative"
    if direction == "forward":
        return context.resolve(items_after(clause, place, over=over, words=8)), "holds"
    counted = preceded_by(clause, place, {"count"}) or _kinds(clause, place + 1, 1) == ["count"]
    before = items_before(clause, place)
    if (context.host and other_words(clause[:place])) or _kinds(clause, place + 1, 1) == ["count"]:
        before = []
    labelled = place + 1 < len(clause) and any(
        t.kind == "colon" for t in clause[place + 1 : place + 4]
    )
    after = []
    if direction == "either" or (labelled and context.block.zone != "sources"):
        after = items_after(clause, place, over=over, words=NEAR if labelled else 0)
    attributive = place + 1 < len(clause) and clause[place + 1].kind == "of"
    if after and (attributive or not before):
        if not context.block.entry:
            context.carried = context.resolve(after)
        return context.resolve(after), "cue-then-list"
    if before:
        context.carried = context.resolve(before)
        return context.carried, "list-then-cue"
    if (
        clause[0].kind == "all"
        and not context.siblings
        and (several := context.resolve(clause[:1]))
    ):
        return several, "both"
    if cue.kind == "anchored" and (described := appositive(context, clause, place)):
        return described, "appositive"
    if (
        clause[0].kind == "count"
        and context.recent
        and len(context.recent[-1]) == _NUMERALS.get(context.words(clause[0])[0])
    ):
        return context.recent[-1], "both"
    if counted or not context.unnamed():
        context.understood |= counted
        if (listed := _listed_in_aside(clause, place) if direction == "either" else []) or counted:
            return listed, "count-then-list"
    if (
        labelled
        and other_words(clause[place : place + 3])
        and cue.size
        and clause[place + 1].kind != "colon"
    ):
        return [], "label"
    opening = context.resolve(opening_items(clause[:place]))
    if opening and not context.block.entry:
        return opening, "clause-subject"
    return (context.unnamed() if _may_be_unnamed(context, clause, place) else []), "unnamed"


def _kinds(clause: Clause, first: int, count: int) -> list[str]:
    return [token.kind for token in clause[max(first, 0) : first + count]]


def _is_one_of_two(clause: Clause, place: int) -> bool:
    """ "Anchored or staged" says neither."""
    after = [
        t.kind
        for t in clause[place + 1 : place + 6]
        if t.kind not in {"filler", "text", "document", "section"}
    ]
    before = [
        t.kind
        for t in clause[max(place - 6, 0) : place]
        if t.kind not in {"filler", "text", "document", "section"}
    ]
    return any(
        len(two) == 2 and two[0] == "or" and two[1] in STATUSES
        for two in (after[:2], before[:-3:-1])
    )


def _may_be_unnamed(context: Context, clause: Clause, place: int) -> bool:
    """Words before the cue may be a subject that we do not know. Anchoring must not be guessed."""
    opening = max(
        (
            n + 1
            for n in range(max(place - 12, 0), place)
            if clause[n].kind in {"colon", "and", "but", *CLAIMS}
        ),
        default=0,
    )
    words = "".join(context.words(t) for t in clause[opening:place] if t.kind == "text")
    unknown = len(re.sub(r"[\W\d_月日]", "", words))
    cue = clause[place]
    if cue.kind == "anchored":
        return unknown <= (2 if not words.isascii() else 4) and context.host != []
    if cue.cue and cue.cue.direction == "backward":
        return unknown <= 4 and not other_words(clause[place + 1 : place + 2])
    return unknown <= (4 if context.field_name == "points" else 8 if not words.isascii() else 40)


def _listed_in_aside(clause: Clause, place: int) -> list[Token]:
    for token in clause[place + 1 : place + 8]:
        if token.kind == "aside" and token.inside:
            return [t for t in opening_items(token.inside[0]) if t.kind == "item"]
        if token.kind in {"count", *CLAIMS}:
            break
    return []


def _speaks_of_all(context: Context, clause: Clause, place: int) -> bool:
    in_overview = context.block.zone in {None, "summary", "increments"} and not context.block.entry
    sweeping = any(token.cue and token.cue.reach == "clause" for token in clause[:3])
    return in_overview and (sweeping or preceded_by(clause, place, {"all"}))


def _sections(context: Context, clause: Clause, place: int) -> list[Token]:
    """The sections after the cue; or else the one before it, beside it, or above it."""
    found: list[Token] = []
    for token in clause[place + 1 :]:
        if token.kind == "section":
            found.append(token)
        elif token is clause[place + 1] and token.inside and token.inside[0][0].kind == "section":
            return token.inside[0][:1]
        elif token.kind in {*CLAIMS, "arrow", "but", "with"} or (
            found and token.kind not in {"and", "or"}
        ):
            break
    # In "已锚入：A（§1）、B（§2）" and "anchored: A in §1, B in §2" each item has its own.
    if found:
        return found
    for token in reversed(clause[max(place - 30, 0) : place]):
        if token.kind == "section" and token not in context.placed:
            return [token]
        if token.kind in CLAIMS:
            break
    alone = [c[0] for c in context.siblings if len(c) == 1 and c[0].kind == "section"]
    cue = clause[place].cue
    if not alone and any(token.kind == "there" for token in clause):
        return last_section(context, clause[place])
    if not alone and cue and cue.direction == "forward":
        return list(filter(None, [_leading_section(context, clause) or context.scope.section]))
    return alone


def _leading_section(context: Context, clause: Clause) -> Token | None:
    """The section that closes the clause before: "In §2, we have…" or "…is §2, which lists…"."""
    earlier = [other for other in context.sentence.clauses if other[0].start < clause[0].start]
    last = next((t for t in reversed(earlier[-1]) if t.kind != "aside"), None) if earlier else None
    if last and last.kind != "section" and len(earlier[-1]) <= 3:
        last = earlier[-1][0]
    return last if last and last.kind == "section" and clause[0].kind != "item" else None


def last_section(context: Context, token: Token) -> list[Token]:
    """What "there" means."""
    return [section for section in context.sections if section.start < token.start][-1:]


def own_sections(clause: Clause, subject: Token, subjects: list[Token]) -> list[Token]:
    """In "added A to §1 and B to §2" each item has its own."""
    if len(subjects) < 2 or subject not in clause:
        return []
    following = takewhile(
        lambda token: token.kind not in {"item", "and", *CLAIMS},
        clause[clause.index(subject) + 1 :],
    )
    return [token for token in following if token.kind == "section"]


def appositive(context: Context, clause: Clause, place: int) -> list[Token]:
    """`A` in "echoes A, already anchored in §2", where the clause describes the item before it."""
    clauses = context.sentence.clauses
    earlier = [other for other in clauses if other[0].start < clause[0].start]
    opens = all(token.kind in {"filler", "text"} for token in clause[:place])
    opens = opens and (clause[place].kind == "in" or not other_words(clause[:place]))
    if context.host is not None or not (
        earlier and opens and context.words(clause[place]).isascii()
    ):
        return []
    last = next((token for token in reversed(earlier[-1]) if token.kind != "aside"), None)
    objected = any(token.kind in RELATIONS for token in earlier[-1])
    return [last] if last and last.kind == "item" and objected else []


def read_ditto(context: Context, clause: Clause, place: int) -> None:
    """As in "A is still missing, and so is B"."""
    last = context.claims[-1] if context.claims else None
    items = items_after(clause, place) or items_before(clause, place)
    if last and last.status and not any(token.kind in CLAIMS for token in clause):
        for item in context.resolve(items):
            claim = context.claim(item, last.predicate, last.object, "ditto", clause[place])
            claim.since = last.since


def read_bare_denial(context: Context, clause: Clause, place: int) -> None:
    """As in "A is anchored, but its new release is not"."""
    last = context.claims[-1] if context.claims else None
    closes = all(token.kind in {"filler", "no"} for token in clause[place + 1 :])
    if last and last.status == "anchored" and closes and not any(t.kind in CLAIMS for t in clause):
        for item in context.resolve(items_before(clause, place)):
            if item.value != last.subject.value:
                context.claim(item, "status", "unanchored", "bare-denial", clause[place])


def read_beside(context: Context, clause: Clause, place: int) -> None:
    """As in "goes into §2, next to A": A is there already."""
    for section in last_section(context, clause[place]):
        if section.start >= context.sentence.start:
            for item in items_after(clause, place):
                if item.kind == "item":
                    context.claim(item, "anchored-in", section.value, "located", clause[place])


def _has_denied_subject(context: Context, clause: Clause) -> bool:
    """As in "Neither A nor B, both new on Monday, is anchored"."""
    first = context.sentence.clauses[0]
    neither = first[0].cue is not None and first[0].cue.reach == "clause" and first is not clause
    return neither and CLAIMS.isdisjoint(token.kind for token in first)
