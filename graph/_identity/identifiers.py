"""Which arXiv ID each name belongs to."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from briefgraph.graph._identity.naming import Naming, Partition
from briefgraph.ontology._keys import name_key

# IDs this close are one ID mistyped, as when two digits change places.
_MISTYPED_DIGITS = 2


def settle_identifiers(namings: Sequence[Naming]) -> list[str | None]:
    """For each naming, the ID that it means: its own, unless that is a stray one.

    A name goes with the ID that most mentions give. A second ID beside the same name is stray,
    unless both IDs have titles of their own.
    """
    aliases = Partition((), ())
    for naming in namings:
        for alias in naming.names[1:]:
            aliases.join(name_key(naming.names[0]), name_key(alias))

    def name(naming: Naming) -> str:
        return aliases.root(name_key(naming.spellings[0]))

    mentions: dict[str, list[Naming]] = defaultdict(list)
    titles: dict[str, set[str]] = defaultdict(set)
    for naming in namings:
        if naming.arxiv and naming.spellings:
            mentions[name(naming)].append(naming)
            if naming.title:
                titles[naming.arxiv].add(name_key(naming.title))
    uncontested = {
        found[0].arxiv for found in mentions.values() if len({n.arxiv for n in found}) == 1
    }
    chosen = {key: _elect(found, uncontested) for key, found in mentions.items()}

    def meant(naming: Naming) -> str | None:
        if not (naming.arxiv and naming.spellings):
            return naming.arxiv
        own, usual = naming.arxiv, chosen[name(naming)]
        if own == usual:
            return own
        two_papers = titles[own] and titles[usual] and titles[own].isdisjoint(titles[usual])
        return own if two_papers and naming.title and not _mistyped(own, usual) else usual

    return [meant(naming) for naming in namings]


def _elect(mentions: Sequence[Naming], uncontested: set[str | None]) -> str:
    """The most mentions win; then an ID that no other name holds; then the earliest."""
    votes: Counter[str] = Counter()
    earliest: dict[str, tuple[str, bool]] = {}
    for naming in mentions:
        arxiv, seen = str(naming.arxiv), (naming.first_seen, naming.role != "defined")
        votes[arxiv] += naming.count
        earliest[arxiv] = min(seen, earliest.get(arxiv, seen))
    return min(votes, key=lambda id_: (-votes[id_], id_ in uncontested, earliest[id_], id_))


def _mistyped(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(map(str.__ne__, one, other)) <= _MISTYPED_DIGITS
