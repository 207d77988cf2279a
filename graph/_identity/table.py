"""All declarations and decisions give one name table, whatever their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from briefgraph.graph._identity.forms import join_forms
from briefgraph.graph._identity.identifiers import settle_identifiers
from briefgraph.graph._identity.naming import Naming, Partition
from briefgraph.ontology._keys import (
    ARXIV_ID,
    arxiv_id,
    initials,
    is_coined,
    name_key,
    release_base,
)
from briefgraph.ontology._records import Item
from briefgraph.ontology._terms import ItemKind

# https://github.com/owner/project
_REPOSITORY = re.compile(r"https?://(?:www\.)?(?:github|gitlab|gitee)\.com/[^/]+/[^/]+/?$")
# https://project.example, with no page below it
_HOME_PAGE = re.compile(r"https?://[^/]+/?$")


class NameTable(NamedTuple):
    items: dict[str, Item]
    keys: dict[str, str]
    capitalised: frozenset[str]  # keys that are everyday words unless written with a capital


def resolve(
    namings: Iterable[Naming],
    merges: Iterable[tuple[str, str]] = (),
    splits: Iterable[tuple[str, str]] = (),
) -> NameTable:
    """`merges` and `splits` are the user's decisions, as pairs of spellings."""
    known = sorted(
        (
            naming
            for naming in namings
            if _own_keys(naming) and not (naming.role == "guessed" and naming.arxiv)
        ),
        key=lambda naming: (-naming.count, naming.first_seen, repr(naming)),
    )
    identifiers = settle_identifiers(known)
    partition = Partition(
        filter(None, identifiers), [(decided_key(a), decided_key(b)) for a, b in splits]
    )
    anchors = [id_ or _own_keys(naming)[0] for naming, id_ in zip(known, identifiers, strict=True)]
    # IDs claim their names before a bare use of a name can.
    for naming, anchor in sorted(zip(known, anchors, strict=True), key=lambda n: not n[0].arxiv):
        for key in _own_keys(naming):
            partition.join(anchor, key)
    for one, other in merges:
        partition.join(decided_key(one), decided_key(other), by_decision=True)
    join_forms(known, partition)

    groups: dict[str, list[Naming]] = defaultdict(list)
    for naming, anchor in zip(known, anchors, strict=True):
        for root, part in _by_root(naming, partition.root(anchor), partition):
            groups[root].append(part)
    real = {
        root: group for root, group in groups.items() if any(n.role != "guessed" for n in group)
    }
    return _table(real, partition)


def decided_key(spelling: str) -> str:
    """The key of a spelling in a merge or a split."""
    found = ARXIV_ID.search(spelling)
    return arxiv_id(found) if found else name_key(spelling)


def _own_keys(naming: Naming) -> list[str]:
    """A URL identifies only what has no other name: many things share a blog's address."""
    keys = [key for text in (*naming.spellings, naming.doi) if text and (key := name_key(text))]
    if naming.arxiv:
        keys.append(naming.arxiv)
    return keys or ([name_key(naming.url)] if naming.url else [])


def _by_root(naming: Naming, root: str, partition: Partition) -> Iterable[tuple[str, Naming]]:
    """The naming under its root, less any name that the user split off as an item of its own."""
    split_off = [
        name
        for name in naming.names
        if (own := partition.root(name_key(name))) != root and not partition.is_identified(own)
    ]
    if not split_off:
        return [(root, naming)]
    bare = naming._replace(title=None, arxiv=None, doi=None, url=None)
    return [
        (root, naming._replace(names=tuple(n for n in naming.names if n not in split_off))),
        *((partition.root(name_key(name)), bare._replace(names=(name,))) for name in split_off),
    ]


def _table(groups: Mapping[str, Sequence[Naming]], partition: Partition) -> NameTable:
    ids = {root: _id(root, namings, partition) for root, namings in groups.items()}
    keys = {id_: id_ for id_ in ids.values()}
    for namings in groups.values():
        for key in {key for naming in namings for key in _own_keys(naming)}:
            if (root := partition.root(key)) in ids:
                keys.setdefault(key, ids[root])
    addresses = {(name_key(n.url), ids[root]) for root, ns in groups.items() for n in ns if n.url}
    users = Counter(key for key, _ in addresses)
    keys = {key: id_ for key, id_ in addresses if users[key] == 1} | keys

    keys_of: dict[str, list[str]] = defaultdict(list)
    for key in sorted(keys):
        keys_of[keys[key]].append(key)
    names = {root: _names(namings) for root, namings in groups.items()}
    systems = {
        root: keys.get(name_key(base))
        for root in groups
        if not partition.is_identified(root) and names[root]
        if (base := release_base(names[root][0]))
    }
    released = set(systems.values())
    items = {}
    for root, namings in groups.items():
        id_, arxiv = ids[root], root if partition.is_identified(root) else None
        title = next((n.title for n in namings if n.title), None)
        doi = next((n.doi for n in namings if n.doi), None)
        url = next((n.url for n in namings if n.url), None)
        name, *aliases = names[root] or [f"arXiv:{arxiv}" if arxiv else doi or url or id_]
        kind = _kind(name, namings, bool(arxiv or doi), root in systems, id_ in released)
        items[id_] = Item(
            id=id_,
            name=name,
            kind=kind,
            title=title,
            arxiv=arxiv,
            doi=doi,
            url=url,
            aliases=tuple(aliases),
            keys=tuple(keys_of[id_]),
            release_of=systems.get(root) if kind == "release" and systems[root] != id_ else None,
        )
    return NameTable(dict(sorted(items.items())), keys, _everyday_keys(names.values()))


def _id(root: str, namings: Sequence[Naming], partition: Partition) -> str:
    """The key of the earliest name, so that later spellings leave the id alone."""
    if partition.is_identified(root):
        return root
    own = (
        (naming.first_seen, len(key), key)
        for naming in namings
        for key in _own_keys(naming)[: len(naming.names) or 1]
        if partition.root(key) == root
    )
    return min(own, default=("", 0, root))[2]


def _names(namings: Sequence[Naming]) -> list[str]:
    """Every spelling, the one to show first: the most used that is no mere abbreviation."""
    uses: Counter[str] = Counter()
    for naming in namings:
        for name in naming.names:
            uses[name] += naming.count * (naming.role != "guessed")
    titles = sorted({naming.title for naming in namings if naming.title} - uses.keys())
    if len(uses) < 2:
        return [*uses, *titles]
    abbreviations = {
        initials(name) for name in uses if len(name.split()) == 1 and not name.isupper()
    }

    def rank(name: str) -> tuple[bool, int, int, str]:
        return name_key(name) in abbreviations, -uses[name], len(name), name

    return [*sorted(uses, key=rank), *titles]


def _kind(
    name: str, namings: Sequence[Naming], published: bool, versioned: bool, released: bool
) -> ItemKind:
    hints = {naming.kind for naming in namings}
    if released:
        return "system"
    if published:
        return "paper"
    if "report" in hints:
        return "report"
    if "paper" in hints:
        return "paper"
    if versioned or "release" in hints:
        return "release"
    hosted = any(n.url and (_REPOSITORY.match(n.url) or _HOME_PAGE.match(n.url)) for n in namings)
    # Packages are named in lower case; papers are not.
    packaged = name.isascii() and name.islower() and " " not in name
    return "system" if hosted or packaged or "system" in hints else "paper"


def _everyday_keys(names: Iterable[Sequence[str]]) -> frozenset[str]:
    spellings = [name for group in names for name in group if name.isascii()]
    unmistakable = {name_key(name) for name in spellings if name.islower() or is_coined(name)}
    return frozenset(map(name_key, spellings)) - unmistakable
