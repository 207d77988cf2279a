"""Claims that lean on the one before and have no cue of their own."""

from briefgraph.loaders._brief.context import Context
from briefgraph.loaders._brief.grammar import Cursor, named
from briefgraph.loaders._brief.tokens import CLAIMS


def read_ditto(context: Context, at: Cursor) -> None:
    """A is still missing, and so is B."""
    last = context.last_claim
    if last and last.status and not at.sees(*CLAIMS):
        for item in context.resolve(at.items_after() or at.items_before()):
            context.claim(item, last.predicate, last.object, "ditto", at.token).since = last.since


def read_bare_denial(context: Context, at: Cursor) -> None:
    """A is anchored, but its new release is not."""
    last = context.last_claim
    closes = at.following("filler", "no") is None
    if last and last.status == "anchored" and closes and not at.sees(*CLAIMS):
        for item in context.resolve(at.items_before()):
            if item.value != last.subject.value:
                context.claim(item, "status", "unanchored", "bare-denial", at.token)


def read_beside(context: Context, at: Cursor) -> None:
    """It goes into §2, next to A: so A is there already."""
    for section in context.last_section(at.token):
        in_sentence = section in context.sections and section.start >= context.sentence.start
        for item in named(at.items_after()) if in_sentence else ():
            context.claim(item, "anchored-in", section.value, "located", at.token)


def read_alias(context: Context, at: Cursor) -> None:
    """…, also known as B."""
    before = context.resolve(at.items_before())
    subjects = before or (context.unnamed() if context.host or context.block.entry else [])
    aliases = named(at.items_after({"colon"}))
    if len(subjects) == 1 and aliases:
        context.aliases.append((subjects[0], aliases[0]))
