"""The names that a brief gives alone.

The rules that read statements run here too, on whatever looks like a name. A guess is declared
only if a claim is made about it, so passing words never become items.
"""

import re
from collections.abc import Iterator, Sequence

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.context import Claim
from briefgraph.loaders._brief.guessing import GuessingTokenizer
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.passages import read_passages, settled_claims
from briefgraph.loaders._brief.tokens import PATH, Token
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names import declare_identified
from briefgraph.loaders._names.marks import IDENTIFIER
from briefgraph.loaders._names.spotting import spot_chinese_reports
from briefgraph.ontology._keys import is_coined, name_key, release_base
from briefgraph.ontology._records import Declaration, Header

Known = dict[str, Declaration]  # by the key of each spelling

_LOWER_CASE_WORD = re.compile(r"(?<![\w./-])[a-z]{3,}(?![\w/-])", re.ASCII)


def declarations(
    blocks: Sequence[Block], header: Header, lexicon: Lexicon, living_file: str, text: str
) -> list[Declaration]:
    leads = [block.lead for block in blocks if block.lead]
    firm = [*filter(_is_firm, leads), *_identified(blocks, lexicon)]
    firm += _systems(firm)
    not_names = _not_names(blocks, header)
    tentative = [d for d in leads if not _is_firm(d) and name_key(d.names[0]) not in not_names]
    known = _by_key([*firm, *tentative])
    tokenizer = GuessingTokenizer(lexicon, _gazetteer(known), living_file, text, not_names)
    passages = read_passages(blocks, header, tokenizer)
    found = [
        *firm,
        *_claimed(settled_claims(passages), known),
        *_aliased(passages, known),
        *_disputed(passages, known),
        *_short_forms(blocks, lexicon),
    ]
    return list({(d.names, d.title, d.arxiv, d.role, d.line): d for d in found}.values())


def _is_firm(declaration: Declaration) -> bool:
    return declaration.role == "defined" or declaration.arxiv is not None


def _identified(blocks: Sequence[Block], lexicon: Lexicon) -> Iterator[Declaration]:
    """Each ID with the name beside it, but for the one that its block opens with."""
    for block in blocks:
        own = block.lead.arxiv if block.lead else None
        # A wrapped line may part a name from its ID.
        raw = block.raw.replace("\n", " ") if IDENTIFIER.search(block.text) else ""
        start = 0
        for found in declare_identified(raw, block.line, lexicon):
            start = max(raw.find(found.quote, start), 0)
            if found.arxiv != own:
                quoted = block.quoted(start, start + len(found.quote))
                yield found.model_copy(update=quoted.model_dump())


def _gazetteer(known: Known) -> Gazetteer:
    items = {key: name_key(d.names[0] if d.names else d.arxiv or "") for key, d in known.items()}
    plain_words = {
        key for key, d in known.items() if not any(is_coined(n) or n.islower() for n in d.names)
    }
    return Gazetteer(items, plain_words)


def _by_key(declared: Sequence[Declaration]) -> Known:
    known: Known = {}
    for declaration in sorted(declared, key=lambda d: (not d.names, d.role != "defined")):
        for spelling in filter(None, (*declaration.names, declaration.title, declaration.arxiv)):
            known.setdefault(name_key(spelling), declaration)
    return known


def _not_names(blocks: Sequence[Block], header: Header) -> set[str]:
    """People and topics, known by their folders; and words that are also used in lower case."""
    words = {name_key(header.topic or ""), name_key(header.author or "")}
    for block in blocks:
        for path in PATH.findall(block.text) if "/" in block.text else ():
            words.update(map(name_key, path.split("/")[:-1]))
        words.update(_LOWER_CASE_WORD.findall(block.text) if block.text.isascii() else ())
    return words


def _declare(token: Token, block: Block, known: Known, *, held: bool) -> Declaration | None:
    if token.guess:
        return Declaration(
            names=(token.guess.name,),
            kind="report" if token.guess.report else None,
            role="held" if held else "named",
            **block.quoted(token.start, token.end).model_dump(),
        )
    declared = known.get(token.value)
    if declared is None or _is_firm(declared):
        return None
    return declared.model_copy(update={"role": "held"}) if held else declared


def _claimed(claims: Sequence[Claim], known: Known) -> Iterator[Declaration]:
    for claim in claims:
        for token in filter(None, (claim.subject, claim.partner)):
            held = claim.status == "anchored"
            own_line = token.end <= len(claim.block.text)
            if (own_line or not token.guess) and (
                found := _declare(token, claim.block, known, held=held)
            ):
                yield found


def _aliased(passages: Sequence[Passage], known: Known) -> Iterator[Declaration]:
    def name(token: Token) -> str | None:
        if token.guess:
            return token.guess.name
        return next(iter(known[token.value].names), None) if token.value in known else None

    for passage in passages:
        for subject, alias in passage.context.aliases:
            if (one := name(subject)) and (other := name(alias)):
                yield Declaration(
                    names=(one, other), **passage.block.quoted(at=alias.start).model_dump()
                )


def _disputed(passages: Sequence[Passage], known: Known) -> Iterator[Declaration]:
    """What a contradiction's entry opens with, though the brief claims nothing else of it."""
    for passage in passages:
        block = passage.block
        if block is block.entry and block.zone == "contradictions":
            for token in passage.tokens("item")[:1]:
                distinct = token.guess is None or is_coined(token.guess.name) or token.guess.report
                if distinct and (found := _declare(token, block, known, held=False)):
                    yield found


def _systems(declared: Sequence[Declaration]) -> list[Declaration]:
    """A Chinese name is known only from an entry, so an entry for a release names its system."""
    bases = ((d, release_base(d.names[0])) for d in declared if d.names and not d.arxiv)
    return [
        Declaration(names=(base,), line=release.line, quote=release.quote)
        for release, base in bases
        if base and not base.isascii()
    ]


def _short_forms(blocks: Sequence[Block], lexicon: Lexicon) -> list[Declaration]:
    """Chinese words that end like a report's name. They count only as another form of one."""
    found = {
        spot.name: (block, spot)
        for block in reversed(blocks)
        for spot in spot_chinese_reports(block.text, lexicon)
    }
    return [
        Declaration(
            names=(name,),
            kind="report",
            role="guessed",
            **block.quoted(spot.start, spot.end).model_dump(),
        )
        for name, (block, spot) in found.items()
    ]
