"""What a brief says, given the name table."""

from collections.abc import Iterator, Sequence

from briefgraph.loaders._brief.context import Claim
from briefgraph.loaders._brief.counts import is_counted, miscounts
from briefgraph.loaders._brief.entries import entries, increment, sighting, sources
from briefgraph.loaders._brief.figures import figures
from briefgraph.loaders._brief.observations import observations
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.passages import settled_claims
from briefgraph.loaders._brief.tokens import Token
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._records import Mention, Reading, SectionReference, Statement, Unread


def reading(passages: Sequence[Passage], lexicon: Lexicon) -> Reading:
    grouped = list(entries(passages))
    increments = (increment(e) for e in grouped if e[0].block.zone == "increments")
    return Reading(
        statements=tuple(_statements(settled_claims(passages))),
        sections=tuple(_sections(passages)),
        mentions=tuple(_mentions(passages)),
        recounted=tuple(
            _mention(p, token) for p in passages for token in p.recounted if is_counted(p.block)
        ),
        increments=tuple(filter(None, increments)),
        sightings=tuple(
            sighting(e, lexicon) for e in grouped if e[0].block.zone == "contradictions"
        ),
        sources=tuple(sources(passages)),
        observations=tuple(observations(passages)),
        figures=tuple(figures(passages)),
        miscounts=tuple(miscounts(passages)),
        unread=tuple(_unread(passages)),
    )


def _statements(claims: Sequence[Claim]) -> Iterator[Statement]:
    """Each distinct claim where it is first made, and again only where it adds a detail."""
    details: dict[tuple[object, ...], set[object]] = {}
    placed = {(c.subject.value, c.block) for c in claims if c.predicate == "anchored-in"}
    for claim in claims:
        if claim.object == "anchored" and (claim.subject.value, claim.block) in placed:
            continue
        ends = (
            sorted((claim.subject.value, claim.object))
            if claim.partner
            else (claim.subject.value, claim.object)
        )
        key = (*ends, claim.predicate, claim.topic)
        added = {claim.since, claim.priority, claim.rule != "update-note"} - {None, False}
        if key in details and added <= details[key]:
            continue
        details.setdefault(key, set()).update(added)
        span = (0, len(claim.block.text)) if claim.block.kind == "row" else claim.span
        quoted = claim.block.quoted(*span, at=min(max(claim.at, span[0]), span[1]))
        yield Statement(
            subject=claim.subject.value,
            predicate=claim.predicate,
            object=claim.object,
            rule=claim.rule,
            topic=claim.topic,
            since=claim.since,
            priority=claim.priority,
            line=quoted.line,
            quote=quoted.quote,
        )


def _sections(passages: Sequence[Passage]) -> Iterator[SectionReference]:
    for passage in passages:
        context = passage.context
        if context.field_name != "source" and context.topic is None:
            for token in passage.tokens("section"):
                if token.title:
                    quoted = passage.block.quoted(token.start, token.end).model_dump()
                    yield SectionReference(number=token.value, title=token.title, **quoted)


def _mentions(passages: Sequence[Passage]) -> Iterator[Mention]:
    seen = set()
    for passage in passages:
        for token in passage.tokens("item"):
            if token.value not in seen:
                seen.add(token.value)
                yield _mention(passage, token)


def _mention(passage: Passage, token: Token) -> Mention:
    spans = [(s.start, s.end) for s in passage.sentences if s.start <= token.start < s.end]
    span = spans[0] if spans and passage.block.kind != "row" else (0, len(passage.block.text))
    quoted = passage.block.quoted(*span, at=token.start)
    return Mention(item=token.value, line=quoted.line, quote=quoted.quote)


def _unread(passages: Sequence[Passage]) -> Iterator[Unread]:
    for passage in passages:
        for sentence in passage.unread:
            named = [t for t in passage.tokens("item") if sentence.start <= t.start < sentence.end]
            items = dict.fromkeys(token.value for token in (*named, *passage.context.subjects))
            quoted = passage.block.quoted(sentence.start, sentence.end).model_dump()
            yield Unread(items=tuple(items), **quoted)
