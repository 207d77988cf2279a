"""What a count can refer to: the entries, rows or names that stand under a heading."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.clauses import is_bare_list
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.tokens import PATH
from briefgraph.loaders._tallies import phrases
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id

# One way to count: a block for each thing counted. A block that holds two is there twice.
Tally = list[Block]

_ZONE_SUBJECTS = {
    "increments": "increments",
    "contradictions": "contradictions",
    "citations": "identifiers",
    "sources": "sources",
}


class Members:
    """A count is borne out by any fair way of counting; each method gives the likeliest first."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = {passage.block: passage for passage in passages}
        self._openers = [block for block in self._passages if block.children and not block.entry]
        self._flagged: dict[str | None, dict[str, Block]] = defaultdict(dict)
        for passage in passages:
            for claim in passage.context.claims:
                if claim.topic is None and not claim.since:
                    self._flagged[claim.status].setdefault(claim.subject.value, claim.block)

    def below(self, block: Block, subjects: frozenset[str]) -> list[Tally]:
        """Of what stands under a heading, or under a line that introduces a list."""
        inside = list(_descendants(block))
        entries = [b for b in inside if b.entry is b]
        listed = [b for b in _listed(block) if b.entry in (None, b) and self._is_member(b)]
        lists = [
            entries,
            listed,
            list(filter(self._is_member, takewhile(_is_listed, block.children))),
        ]
        lists.append([b for b in block.children if b.kind == "heading" and not b.field_name])
        if entries:
            lists.append([b for b in block.children if b.entry in (None, b) and _is_listed(b)])
        members = entries or listed or [b for b in inside if self._is_row_of_names(b)]
        if not (members or any(lists)):
            return []
        tallies = [*lists, self._once_each(members), *self._narrowed(members, block, subjects)]
        if not entries:
            tallies.append(self._named(members))
        for subject in subjects & {"staged", "unanchored"}:
            flagged = self._flagged[subject].values()
            tallies.append([b for b in flagged if block in b.ancestors()])
        if block.zone == "citations" or "identifiers" in subjects:
            tallies += [_identifiers(inside), _identifiers(self._new(members))]
        if block.zone == "sources":
            tallies.append([b for b in inside for _ in PATH.finditer(b.text)])
        return list(filter(None, tallies))

    def in_brief(self, subjects: frozenset[str]) -> list[Tally]:
        """Of what the whole brief has of a kind. Empty where it lists no such thing."""
        if "identifiers" in subjects:
            return self._cited(only_new="new" in subjects)
        if "new" in subjects and subjects <= {"new", "increments"}:
            return self._finds()
        if len(subjects) != 1 or subjects & {"sources", "cards"}:
            return []
        (subject,) = subjects
        parts = [self.below(block, subjects) for block in self._parts(subject)]
        tallies = [tally for part in parts for tally in part]
        together = [block for part in parts if part for block in part[0]]
        flagged = list(self._flagged[subject].values())
        return list(filter(None, [*tallies, together, flagged])) if tallies else []

    def subject_of(self, block: Block) -> str | None:
        """What a heading's part of the brief holds."""
        statuses = set(self._passages[block].below.statuses) & {"staged", "unanchored"}
        return min(statuses, default=None) or _ZONE_SUBJECTS.get(block.zone or "")

    def _parts(self, subject: str) -> list[Block]:
        """The outermost headings over things of this kind."""
        return [
            block
            for block in self._openers
            if self.subject_of(block) == subject
            and not (block.parent and self.subject_of(block.parent) == subject)
        ]

    def _finds(self) -> list[Tally]:
        entries = [b for b in self._passages if b.entry is b and b.zone == "increments"]
        in_heading = [b for b in entries if self._passages[b].tokens("net-new")]
        flagged = list(self._flagged["net-new"].values())
        return (
            list(filter(None, [self._new(entries), entries, in_heading, flagged]))
            if entries
            else []
        )

    def _cited(self, *, only_new: bool) -> list[Tally]:
        tallies, marked = [], []
        for part in self._parts("identifiers"):
            inside = list(_descendants(part))
            tallies += [_identifiers(self._new(inside))] if only_new else []
            tallies += [_identifiers(inside), *self.below(part, frozenset())]
            tallies += [_identifiers(b.children) for b in inside if b.children]
            marked += _identifiers(b for b in inside if _is_marked_new(b.text))
        # The list's own marks outrank flags elsewhere, which may come from the count's own line.
        flagged = self._flagged["net-new"].items()
        new = marked or [block for item, block in flagged if ARXIV_ID.fullmatch(item)]
        return list(filter(None, [*tallies, new])) if any(tallies) else []

    def _narrowed(self, members: Tally, block: Block, subjects: frozenset[str]) -> Iterator[Tally]:
        if "new" in subjects:
            yield self._new(members)
        if block.zone == "contradictions":
            resolved = {
                b.entry for b in _descendants(block) if self._passages[b].tokens("resolved")
            }
            yield [member for member in members if member not in resolved]

    def _new(self, blocks: Iterable[Block]) -> Tally:
        new = self._flagged["net-new"]
        return [
            block
            for block in blocks
            if any(lead.value in new for lead in self._passages[block].leads)
            or (not block.entry and _is_marked_new(block.text))
        ]

    def _once_each(self, members: Tally) -> Tally:
        """An entry that a table of the same part sums up again is one thing."""
        leads = ((self._passages[block].leads, block) for block in members)
        return list({lead[0].value if lead else block: block for lead, block in leads}.values())

    def _named(self, members: Tally) -> Tally:
        """A line such as "A / B / C: still waiting" holds three."""
        named: dict[object, Block] = {}
        for passage in map(self._passages.__getitem__, members):
            items = (
                passage.tokens("item") if self._is_row_of_names(passage.block) else passage.leads
            )
            keys: list[object] = [item.value for item in items] or [passage.block]
            named |= dict.fromkeys(keys, passage.block)
        return list(named.values())

    def _is_row_of_names(self, block: Block) -> bool:
        clauses = [c for sentence in self._passages[block].sentences for c in sentence.clauses]
        return bool(clauses) and all(map(is_bare_list, clauses))

    def _is_member(self, block: Block) -> bool:
        """Not the "None." of an empty list."""
        opening = phrases("count").leftmost(block.text[:20].strip())
        is_empty = opening is not None and (opening.start, opening.meaning) == (0, "empty")
        return not is_empty or bool(self._passages[block].leads)


def _descendants(block: Block) -> Iterator[Block]:
    for child in block.children:
        yield child
        yield from _descendants(child)


@lru_cache(maxsize=1 << 8)
def _is_marked_new(text: str) -> bool:
    return any(word.meaning == "new" for word in phrases("count").scan(text))


def _is_listed(block: Block) -> bool:
    return block.kind in ("item", "row")


def _listed(block: Block) -> Iterator[Block]:
    """The outermost list items and rows below a block."""
    for child in block.children:
        yield from [child] if _is_listed(child) else _listed(child)


def _identifiers(blocks: Iterable[Block]) -> Tally:
    return list({arxiv_id(id_): b for b in blocks for id_ in ARXIV_ID.finditer(b.text)}.values())
