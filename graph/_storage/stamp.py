"""Says what an index was made from. Every question checks it, so it must stay cheap."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from briefgraph import loaders, ontology
from briefgraph.graph._storage.files import sha256, write_whole
from briefgraph.graph._storage.truth import Truth

STAMP, CACHE, STORE = "stamp.json", "cache.sqlite", "store"
_RULE_SUFFIXES = (".py", ".toml", ".ttl")


class Inputs(NamedTuple):
    rules: str  # our own code and the lexicon: when these change, nothing cached can be trusted
    content: str  # the manifest and the decisions


class Stamp(NamedTuple):
    rules: str
    content: str  # empty while an update is under way
    cache: str  # of the index's own files, so that damage shows
    store: str
    problems: tuple[str, ...] = ()  # documents that it leaves out


def inputs_of(truth: Truth) -> Inputs:
    return Inputs(
        sha256(json.dumps([_code_fingerprint(), *truth.lexicon_additions()]).encode()),
        sha256(truth.manifest_bytes() + b"\0" + truth.decisions_bytes()),
    )


def read_stamp(index: Path) -> Stamp | None:
    """None where the index is missing or damaged."""
    try:
        stamp = Stamp(**json.loads((index / STAMP).read_bytes()))
        files = _fingerprints(index)
    except (OSError, ValueError, TypeError):
        return None
    return stamp if not stamp.content or (stamp.cache, stamp.store) == files else None


def is_current(stamp: Stamp | None, inputs: Inputs) -> bool:
    return stamp is not None and (stamp.rules, stamp.content) == inputs


def is_store_untouched(index: Path, stamp: Stamp) -> bool:
    return stamp.store == _fingerprints(index)[1]


def mark_updating(index: Path, stamp: Stamp) -> None:
    _write(index, stamp._replace(content=""))


def mark_current(index: Path, inputs: Inputs, problems: list[str]) -> None:
    _write(index, Stamp(*inputs, *_fingerprints(index), tuple(problems)))


def _write(index: Path, stamp: Stamp) -> None:
    write_whole(index / STAMP, json.dumps(stamp._asdict()).encode())


def _fingerprints(index: Path) -> tuple[str, str]:
    """Of the cache and of the store. Raises if either is gone."""
    store = [index / STORE / "CURRENT", *sorted((index / STORE).iterdir())]
    return _sizes_and_times([index / CACHE]), _sizes_and_times(store)


def _sizes_and_times(files: list[Path]) -> str:
    stats = ((file.name, file.stat()) for file in files)
    return sha256(repr([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]).encode())


@cache
def _code_fingerprint() -> str:
    """Our own source, so that no release can forget to say that it reads differently."""
    graph = Path(__file__).parent.parent
    folders = [*ontology.__path__, *loaders.__path__]
    folders += (str(graph / name) for name in ("_identity", "_derive", "_storage"))
    digest = hashlib.sha256(pyoxigraph.__version__.encode())
    for folder in folders:
        for file in sorted(Path(folder).rglob("*.*")):
            if file.suffix in _RULE_SUFFIXES:
                digest.update(file.read_bytes())
    return digest.hexdigest()
