"""Stated counts that the same brief does not bear out."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from briefgraph.loaders._brief.blocks import Block
from briefgraph.loaders._brief.members import Members, Tally
from briefgraph.loaders._brief.passage import Passage
from briefgraph.loaders._brief.stated import Stated, stated_counts
from briefgraph.loaders._dates import dates_in
from briefgraph.loaders._phrases import Found
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._records import Count, Quoted

# "0412-0414（" or "757 to 751): ", just before a count
_RANGE = re.compile(r"(?<![\d.-])#?(\d{3,5}) ?(?:[-–~至到]|to) ?#?(\d{3,5})(?![\d.-])[ ():,—]*$")
_RANGE_AFTER = re.compile(r"[ (:,]*#?(\d{3,5}) ?(?:[-–~至到]|to) ?#?(\d{3,5}) *(?:[),;。]|\.? *$)")
_LONGEST_RANGE = 60
_SHORT = 120
_MOST_COUNTS = 40  # a paragraph with more is a dump of data
# After a count: "（A / B）", or "：A、B" up to the end of the sentence
_ENUMERATION = re.compile(
    r" *\((?P<aside>(?:[^()]|\([^()]*\))+)\)"
    r"| *[:,] *(?P<rest>(?:[^()。;—.]|\.(?=\S)|(?<=\b[A-Z][a-z])\.|\([^()]*\))+)"
)
_ASIDE = re.compile(r"\([^()]*\)")
_SEPARATOR = re.compile(r"(?:,? and |[/、,+]| [和与及] )")
_COUNTED_PARTS = ("increments", "contradictions", "citations")
_SENTENCE_END = re.compile(r"[。;]|\.\s")


class _Line(NamedTuple):
    """A block that states counts."""

    passage: Passage
    counts: list[Stated]
    words: list[Found[str]]

    def says(self, meaning: str, start: int = 0, end: int | None = None) -> bool:
        return any(
            word.meaning == meaning and start <= word.start < (word.end if end is None else end)
            for word in self.words
        )

    def quoted(self, count: Stated) -> Quoted:
        """A short block, or else the count and what it goes on to list."""
        block = self.passage.block
        if len(block.text) <= _SHORT:
            return block.quoted(at=count.start)
        listed = _ENUMERATION.match(block.text, count.end)
        return block.quoted(count.start, listed.end() if listed else count.end)


def miscounts(passages: Sequence[Passage]) -> list[Count]:
    """An entry's own text counts things of its paper, so it is not checked."""
    outside = [passage for passage in passages if not passage.block.entry]
    lines = [_Line(passage, *stated_counts(passage.block.text)) for passage in outside]
    lines = [line for line in lines if 0 < len(line.counts) <= _MOST_COUNTS]
    members = Members(passages)
    found = [count for line in lines for count in _against_what_follows(line, members)]
    overview = _overview([passage.block for passage in passages])
    summing_up = [line for line in lines if line.passage.block in overview]
    return _merged([*found, *_against_the_brief(summing_up, members)])


def is_counted(block: Block) -> bool:
    """Whether the count of a heading above takes in every entry beside this one."""
    for above in block.ancestors():
        if counts := stated_counts(above.text)[0]:
            beside = (block.parent or above).children
            return counts[0].number >= sum(other.kind == block.kind for other in beside)
    return False


def _against_what_follows(line: _Line, members: Members) -> Iterator[Count]:
    for count in line.counts:
        for found in (_range_size(line, count), _enumerated(line, count), _summed(line, count)):
            if found is not None and found != count.number:
                yield Count(
                    stated=count.number, found=found, against=(), **dict(line.quoted(count))
                )
                break
    if counts := _announced(line, members):
        subjects = frozenset[str]().union(*(count.subjects for count in counts))
        tallies = members.below(line.passage.block, subjects)
        numbers = [count.number for count in counts]
        is_total = len(numbers) == 1 or line.says("partial") or numbers[0] == sum(numbers[1:])
        stated = numbers[0] if is_total else sum(numbers)
        fair = {stated, sum(numbers), *(() if line.says("partial") else numbers)}
        if tallies and fair.isdisjoint(map(len, tallies)):
            miscount = _miscount(line, counts[0], stated, tallies)
            if not _is_sample(stated, miscount.found):
                yield miscount


def _announced(line: _Line, members: Members) -> list[Stated]:
    """The counts of what stands under a heading, or under a line that leads up to a list."""
    block = line.passage.block
    if not block.children or (block.parent is None and block.rank == 1 and not block.zone):
        return []
    counts = line.counts
    if block.kind != "heading":
        ends = [found.end() for found in _SENTENCE_END.finditer(block.text)]
        counts = [count for count in counts if count.start >= max(ends, default=0)]
        leads_up = block.text.rstrip().endswith(":") or (
            counts and not block.text[counts[-1].end :].strip(" )")
        )
        if not leads_up or line.says("partial"):
            return []
    # Under a single source, "15 papers" is the size of that source, and the list holds notes on it.
    if block.parent and members.subject_of(block.parent) == "sources":
        return [count for count in counts if count.subjects - {"identifiers", "new"}]
    return [] if line.says("partial") and len(counts) == 1 else counts


def _is_sample(stated: int, found: int) -> bool:
    """Three names after "20 candidates" are examples."""
    return stated > 2 * found + 1


def _range_size(line: _Line, count: Stated) -> int | None:
    """Of a range of cards beside the count."""
    text = line.passage.block.text
    above = line.passage.block.parent
    found = _RANGE.search(text, max(count.start - 24, 0), count.start)
    found = found or _RANGE_AFTER.match(text, count.end)
    if found is None or not count.closed:
        return None
    of_cards = line.says("cards") or (
        above is not None and any(word.meaning == "cards" for word in stated_counts(above.text)[1])
    )
    size = abs(int(found[1]) - int(found[2])) + 1
    return size if of_cards and size <= _LONGEST_RANGE else None


def _enumerated(line: _Line, count: Stated) -> int | None:
    """How many names follow the count, where nothing else does."""
    text = line.passage.block.text
    found = _ENUMERATION.match(text, count.end)
    if found is None or not count.closed or line.says("partial", *found.span()):
        return None
    start, end = found.span(found.lastgroup or 0)
    if any(start <= other.start < end for other in line.counts):
        return None
    listed = _ASIDE.sub(lambda aside: " " * len(aside[0]), text[start:end])
    edges = [
        0,
        *(edge for mark in _SEPARATOR.finditer(listed) for edge in mark.span()),
        len(listed),
    ]
    parts = list(zip(edges[::2], edges[1::2], strict=True))
    items = [(token.start - start, token.value) for token in line.passage.tokens("item")]
    named = [{item for at, item in items if a <= at < b and listed[at] != " "} for a, b in parts]
    # A slash can be part of a name, and a comma can start a remark.
    spaced = all(mark == " / " for mark in re.findall(r".?/.?|[、,+]", listed))
    is_list = all(len(ids) == 1 for ids in named) or all(
        ARXIV_ID.fullmatch(part := listed[a:b].strip()) or (spaced and part[:1].isalpha())
        for a, b in parts
    )
    size = len({min(ids, default=part) for ids, part in zip(named, parts, strict=True)})
    return size if is_list and len(parts) > 1 and not _is_sample(count.number + 1, size) else None


def _summed(line: _Line, count: Stated) -> int | None:
    """The sum of "(3 papers + 1 release)" after the count."""
    text = line.passage.block.text
    found = _ENUMERATION.match(text, count.end)
    if found is None or not found["aside"] or "(" in found["aside"] or not count.closed:
        return None
    start, end = found.span("aside")
    terms = [other.number for other in line.counts if start <= other.start < end]
    is_sum = len(terms) == found["aside"].count("+") + 1 > 1
    return sum(terms) if is_sum and not line.says("partial", start, end) else None


def _overview(blocks: Sequence[Block]) -> set[Block]:
    """The header, the summary, a part's first paragraph and the footer speak of the whole brief."""
    opening = takewhile(lambda block: block.zone in (None, "summary"), blocks)
    summary = (block for block in blocks if block.zone == "summary")
    footer = (block for block in blocks[-1:] if block.kind == "text")
    prefaces = (
        block.children[0]
        for block in blocks
        if block.children and block.children[0].kind == "text" and block.zone in _COUNTED_PARTS
    )
    return {block for block in (*opening, *summary, *prefaces, *footer) if block.kind != "heading"}


def _against_the_brief(lines: Sequence[_Line], members: Members) -> Iterator[Count]:
    """Against the entries of that kind; where the brief lists none, against its first count."""
    first: dict[frozenset[str], tuple[Stated, _Line]] = {}
    tallied: dict[frozenset[str], list[Tally]] = {}
    for line in lines:
        for count in line.counts:
            if not (count.subjects and count.whole and _is_of_this_run(line, count)):
                continue
            if count.subjects not in tallied:
                tallied[count.subjects] = members.in_brief(count.subjects)
            earlier, there = first.setdefault(count.subjects, (count, line))
            if tallies := tallied[count.subjects]:
                if count.number not in map(len, tallies):
                    yield _miscount(line, count, count.number, tallies)
            elif earlier.number != count.number and there is not line:
                against = (there.quoted(earlier),)
                quoted = dict(line.quoted(count))
                yield Count(stated=count.number, found=earlier.number, against=against, **quoted)


def _is_of_this_run(line: _Line, count: Stated) -> bool:
    """Not another day's count, and not one that breaks down the count before it."""
    context, text = line.passage.context, line.passage.block.text
    start = max((end.end() for end in _SENTENCE_END.finditer(text, 0, count.start)), default=0)
    stop = found.start() if (found := _SENTENCE_END.search(text, count.end)) else len(text)
    sentence = _ASIDE.sub(" ", text[start:stop])
    today = context.header.date
    days = [day for _, _, day in dates_in(sentence, today)] if today else []
    if (days and today not in days) or context.scope.topic or line.says("elsewhere", start, stop):
        return False
    earlier = [other for other in line.counts if start <= other.start < count.start]
    of_increments = bool(earlier) and earlier[0].subjects <= {"increments", "new"}
    nested = text.count("(", start, count.start) > text.count(")", start, count.start)
    if nested or line.says("partial", start, count.start):
        return count.subjects == {"new"} and of_increments and earlier[-1] is earlier[0]
    # In "Contradictions: 1 open, 2 new", the label still holds for the second count.
    labelled = bool(earlier) and ":" in text[earlier[0].start : earlier[0].end]
    return count.subjects != {"new"} or of_increments or not labelled


def _miscount(line: _Line, count: Stated, stated: int, tallies: list[Tally]) -> Count:
    """Against the way of counting that comes closest, shown by its first and last member."""
    tally = min(tallies, key=lambda tally: abs(len(tally) - stated))
    ends = dict.fromkeys((tally[0], tally[-1]))
    against = tuple(block.quoted() for block in ends)
    return Count(stated=stated, found=len(tally), against=against, **dict(line.quoted(count)))


def _merged(counts: Sequence[Count]) -> list[Count]:
    """A wrong count that the header repeats is one fault."""
    merged: dict[object, Count] = {}
    for count in counts:
        key = (count.stated, count.found, count.against or count.line)
        if (first := merged.setdefault(key, count)).line != count.line:
            again = Quoted(line=count.line, quote=count.quote)
            merged[key] = first.model_copy(update={"against": (*first.against, again)})
    return sorted(merged.values(), key=lambda count: count.line)
