"""The rule on arXiv IDs that do not match their names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from briefgraph.graph._audit.fault import Fault
from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._derive.document import Cited
from briefgraph.ontology._decisions import Merge, Split
from briefgraph.ontology._keys import initials, is_coined, name_key, name_words
from briefgraph.ontology._records import Declaration

_Pairing = Cited[Declaration]  # a spelling beside an arXiv ID

_SHORTEST_TITLE = 4  # words
_SHORTEST_TELLING_WORD = 4  # letters


def id_conflict(corpus: Corpus) -> Iterator[Fault]:
    """One name has two arXiv IDs, or one ID has two unrelated names."""
    by_item: dict[str, list[_Pairing]] = defaultdict(list)
    for document in corpus.documents:
        for declaration in document.outline.declarations:
            spellings = _spellings(declaration)
            if declaration.arxiv and spellings and declaration.role != "guessed":
                item = corpus.find(spellings[0])
                by_item[item.id if item else declaration.arxiv].append(Cited(document, declaration))
    decided = {
        item.id
        for decision in corpus.decisions
        if isinstance(decision, Merge | Split)
        for item in filter(None, map(corpus.find, (decision.item, decision.other)))
    }
    for id_, pairings in by_item.items():
        if id_ not in decided:
            yield from _two_identifiers(id_, pairings, corpus)
            yield from _two_names(id_, [p for p in pairings if p.record.arxiv == id_])


def _two_identifiers(item: str, pairings: Sequence[_Pairing], corpus: Corpus) -> Iterator[Fault]:
    """One fault for each stray ID in each document, against the usual one."""
    usual = [pairing for pairing in pairings if pairing.record.arxiv == item]
    in_document = {pairing.document: pairing for pairing in reversed(usual)}
    reported = set()
    for stray in (p for p in pairings if usual and p.record.arxiv != item):
        other = in_document.get(stray.document, usual[0])
        here, there = sorted((stray, other), key=lambda p: p.document.order, reverse=True)
        about = " ".join(sorted((item, str(stray.record.arxiv))))
        if (here.document, about) not in reported and not _are_namesakes(stray, other, corpus):
            reported.add((here.document, about))
            message = (
                f"{_spellings(here.record)[0]} is {here.record.arxiv} here, "
                f"but {there.record.arxiv} {_where(there, here)}."
            )
            yield Fault(here.document, message, [here, there], (item,), about)


def _are_namesakes(stray: _Pairing, other: _Pairing, corpus: Corpus) -> bool:
    """Any long list has papers of one name, each with a title of its own. A brief may err so."""
    in_lists = all(pairing.document.header.kind != "brief" for pairing in (stray, other))
    titled = bool(stray.record.title or other.record.title)
    return in_lists and titled and stray.record.arxiv in corpus.items


def _two_names(arxiv: str, pairings: Sequence[_Pairing]) -> Iterator[Fault]:
    first: dict[str, _Pairing] = {}
    for pairing in pairings:
        first.setdefault(name_key(_spellings(pairing.record)[0]), pairing)
    if len(first) < 2:
        return
    (_, there), *others = first.items()
    lines = [name_key(" ".join((p.record.quote, *_spellings(p.record)))) for p in pairings]
    for key, here in others:
        name, other = (_spellings(pairing.record)[0] for pairing in (here, there))
        # A line that gives both, as in "Foo, formerly Bar", makes them two names of one thing.
        joined = any(key in line and name_key(other) in line for line in lines)
        if not joined and _unrelated(here.record, there.record):
            message = f"{arxiv} is {name} here, but {other} {_where(there, here)}."
            yield Fault(here.document, message, [here, there], (arxiv,), f"{arxiv} {key}")


def _unrelated(one: Declaration, other: Declaration) -> bool:
    """A name is compared with a name and a title with a title: a paper may have one of each."""
    if any(_resemble(a, b) for a in _spellings(one) for b in _spellings(other)):
        return False
    pair = [_spellings(declaration)[0] for declaration in (one, other)]
    names = all(is_coined(name) and len(name.split()) == 1 for name in pair)
    titles = all(name.isascii() and len(name_words(name)) >= _SHORTEST_TITLE for name in pair)
    return names or titles


def _resemble(one: str, other: str) -> bool:
    keys = name_key(one), name_key(other)
    words = [{w for w in name_words(s) if len(w) >= _SHORTEST_TELLING_WORD} for s in (one, other)]
    common = len(words[0] & words[1])
    return (
        keys[0] in keys[1]
        or keys[1] in keys[0]
        or (common > 0 and 3 * common >= min(map(len, words)))
        or any(_shortens(a, b) for a, b in ((one, other), (other, one)))
    )


def _shortens(short: str, long: str) -> bool:
    """`FB-Bench` for `FooBar`."""
    return len(initials(long)) > 1 and name_key(short).startswith(initials(long))


def _spellings(declaration: Declaration) -> list[str]:
    return [*declaration.names, *filter(None, [declaration.title])]


def _where(there: _Pairing, here: _Pairing) -> str:
    same = there.document is here.document
    return f"on line {there.record.line}" if same else f"in {there.document.path}"
