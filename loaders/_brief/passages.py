"""A whole brief, block by block, each in the scope of the blocks above it."""

from collections.abc import Sequence

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.context import Claim, Scope
from briefgraph.loaders._brief.passage import Passage, read_passage
from briefgraph.loaders._brief.tokenizer import Tokenizer
from briefgraph.loaders._brief.tokens import Token
from briefgraph.ontology._records import Header

# Readings that hold only where the brief says nothing more definite of the item.
_WAITING = {"net-new", "unanchored", "staged"}


def read_passages(blocks: Sequence[Block], header: Header, tokenizer: Tokenizer) -> list[Passage]:
    passages: dict[Block, Passage] = {}
    recent: list[list[Token]] = []
    entry = None
    for block in blocks:
        above = block.parent
        if (
            block.entry
            and block.entry is not block
            and (above is None or above.entry is not block.entry)
        ):
            above = block.entry
        if block.entry is None or block.entry is not entry:
            recent = []
        entry = block.entry
        scope = passages[above].below if above else Scope()
        passages[block] = read_passage(block, scope, recent, header, tokenizer)
    return list(passages.values())


def settled_claims(passages: Sequence[Passage]) -> list[Claim]:
    """All claims, less the weak ones that the rest of the brief speaks against."""
    claims = [claim for passage in passages for claim in passage.context.claims]
    claims += _said_of_all(passages, claims)
    own = [claim for claim in claims if claim.topic is None]
    waiting = {c.subject.value for c in own if c.status in _WAITING and not c.since}
    waiting |= {c.subject.value for c in own if c.status == "unanchored"}
    proposed = {
        c.subject.value for c in own if c.predicate == "proposed-for" and c.rule != "heading-tag"
    }
    anchored = {c.subject.value for c in own if c.status == "anchored" and c.rule != "located"}
    specific = {_pair(c) for c in claims if c.partner and c.predicate != "adjacent-to"}

    def holds(claim: Claim) -> bool:
        item = claim.subject.value
        if claim.rule == "located" and claim.predicate == "anchored-in":
            return item in anchored or (item not in waiting and item not in proposed)
        if claim.rule == "heading-tag":
            return item not in proposed and item not in anchored
        return not (claim.predicate == "adjacent-to" and _pair(claim) in specific)

    return list(filter(holds, claims))


def _pair(claim: Claim) -> tuple[Block, tuple[int, int], frozenset[str]]:
    return claim.block, claim.span, frozenset({claim.subject.value, claim.object})


def _said_of_all(passages: Sequence[Passage], claims: Sequence[Claim]) -> list[Claim]:
    """A line such as "4 increments, all NET-new" speaks for each that does not for itself."""
    said = {
        status
        for passage in passages
        for status in passage.context.of_all
        if status == "net-new" or passage.block.zone == "increments"
    }
    settled = {(claim.subject.value, claim.status) for claim in claims}
    settled = settled.union(*(passage.context.denied for passage in passages))
    return [
        Claim(lead, "status", status, "all-increments", block, (0, len(block.text)), 0)
        for status in sorted(said - {"anchored"})
        for passage in passages
        if (block := passage.block) is block.entry and block.zone == "increments"
        for lead in passage.leads
        if (lead.value, status) not in settled and (lead.value, "anchored") not in settled
    ]
