"""The evidence about names, and the sets of keys that it joins."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from briefgraph.ontology._terms import ItemKind


class Naming(NamedTuple):
    """Equal declarations of all documents: when the first was made, and how many there are."""

    names: tuple[str, ...]
    title: str | None
    arxiv: str | None
    doi: str | None
    url: str | None
    kind: ItemKind | None
    role: str
    first_seen: str
    count: int  # type: ignore[assignment]  # shadows tuple.count, which nobody needs here

    @property
    def spellings(self) -> tuple[str, ...]:
        return (*self.names, self.title) if self.title else self.names


class Partition:
    """Disjoint sets of keys. No set holds two arXiv IDs, or two keys that the user split."""

    def __init__(self, identifiers: Iterable[str], splits: Iterable[tuple[str, str]]) -> None:
        self._parent: dict[str, str] = {}
        self._identified = set(identifiers)
        self._apart: dict[str, set[str]] = defaultdict(set)
        for one, other in splits:
            self._apart[one].add(other)
            self._apart[other].add(one)

    def root(self, key: str) -> str:
        """The set's arXiv ID where it has one."""
        while (parent := self._parent.get(key)) is not None:
            self._parent[key] = key = self._parent.get(parent, parent)
        return key

    def is_identified(self, key: str) -> bool:
        return self.root(key) in self._identified

    def join(self, kept: str, other: str, *, by_decision: bool = False) -> None:
        kept, other = self.root(kept), self.root(other)
        if kept == other:
            return
        if not by_decision and (
            (kept in self._identified and other in self._identified)
            or any(self.root(key) == kept for key in self._apart.get(other, ()))
        ):
            return
        if other in self._identified and kept not in self._identified:
            kept, other = other, kept
        self._parent[other] = kept
        if other in self._apart:
            self._apart[kept] |= self._apart.pop(other)
