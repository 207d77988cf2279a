"""Checks the copies against their hashes, and the index against the copies."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._storage import store
from briefgraph.graph._storage.damage import noticing_damage
from briefgraph.graph._storage.decisions import load_decisions
from briefgraph.graph._storage.files import sha256
from briefgraph.graph._storage.index import Index
from briefgraph.graph._storage.manifest import Manifest, Stored
from briefgraph.graph._storage.reading import ASSERTED
from briefgraph.graph._storage.reports import Check
from briefgraph.graph._storage.stamp import STORE
from briefgraph.graph._storage.truth import Truth
from briefgraph.graph._storage.views import Views
from briefgraph.ontology._decisions import (
    Assertion,
    Decision,
    Dismissal,
    Merge,
    Resolution,
    Split,
)


def examine(index: Index) -> list[Check]:
    """Under the exclusive lock."""
    truth = index.truth
    checks = list(_check_copies(truth))
    if any(check.state == "fault" for check in checks):
        return checks
    before = _contents(truth, index.current())
    folder = index.sync(afresh=True)
    if before is not None and before == _contents(truth, folder):
        checks.append(Check("index", "ok", "it equals a rebuild from the copies"))
    elif folder.parent != truth.folder:
        checks.append(Check("index", "fault", "it needs a rebuild; make the workspace writable"))
    elif before is None:
        checks.append(Check("index", "repaired", "it was missing, outdated or damaged"))
    else:
        checks.append(Check("index", "repaired", "it differed from what the copies give"))
    views = Views(truth, folder)
    return [*checks, *dict.fromkeys(_check_documents(views)), *_check_decisions(truth, views)]


def _check_copies(truth: Truth) -> Iterator[Check]:
    manifest = Manifest(truth)
    stored = manifest.stored()
    damaged = [copy for copy in stored if truth.copy(copy.source.sha256) is None]
    for copy in damaged:
        yield _restore(copy, manifest.file(copy.entry), truth)
    if not damaged:
        yield Check("copies", "ok", f"all {len(stored):,} match their hashes")
    used = {copy.source.sha256 for copy in stored}
    for file in sorted(truth.sources.glob("[!.]*")):
        if file.name not in used:
            yield Check(f"sources/{file.name}", "warning", "no document uses it; you may delete it")


def _restore(copy: Stored, original: Path, truth: Truth) -> Check:
    with suppress(OSError):
        if sha256(data := original.read_bytes()) == copy.source.sha256:
            truth.keep_copy(data)
            return Check(copy.name, "repaired", "its copy was restored from the original")
    snapshot = f" --snapshot {copy.arrival + 1}" if len(copy.entry.copies) > 1 else ""
    return Check(
        copy.name,
        "fault",
        f"sources/{copy.source.sha256} is missing or damaged; restore it from git or a backup, "
        f"or run `briefgraph remove {copy.name}{snapshot}`",
    )


def _contents(truth: Truth, folder: Path | None) -> tuple[int, list[str]] | None:
    """A summary of the store and of the cached graphs. None if either cannot be read."""
    if folder:
        with suppress(OSError), noticing_damage():
            graphs = Views(truth, folder).graphs()
            return store.checksum(folder / STORE), [graph.digest for graph in graphs]
    return None


def _check_documents(views: Views) -> Iterator[Check]:
    for document in views.inventory().rows():
        if document.problem:
            yield Check(document.document, "fault", document.problem)
        if document.vanished:
            yield Check(document.document, "warning", "the original is gone; its copy still counts")


def _check_decisions(truth: Truth, views: Views) -> Iterator[Check]:
    decisions = load_decisions(truth)
    if not decisions:
        return
    effects = _Effects(views.corpus(None))
    idle = [decision for decision in decisions if not effects.include(decision)]
    for decision in idle:
        message = f"it has no effect now; see `briefgraph decide list`, or undo {decision.id}"
        yield Check(f"decision {decision.id}", "warning", message)
    if not idle:
        yield Check("decisions", "ok", f"all {len(decisions):,} are in force")


class _Effects:
    """The traces that decisions leave in a corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self._find = corpus.find
        self._resolutions = {
            contradiction.resolution
            for topic in corpus.topics.values()
            for contradiction in topic.contradictions
        }
        self._asserted = {
            (statement.subject, statement.quote)
            for document in corpus.documents
            for statement in document.reading.statements
            if statement.rule == ASSERTED
        }

    def include(self, decision: Decision) -> bool:
        match decision:
            case Merge() | Split():
                one, other = self._find(decision.item), self._find(decision.other)
                return bool(one and other and (one is other) == isinstance(decision, Merge))
            case Dismissal():
                return bool(self._find(decision.item))
            case Resolution():
                return decision in self._resolutions
            case Assertion():
                item = self._find(decision.subject)
                return bool(item and (item.id, decision.quote) in self._asserted)
        return True
