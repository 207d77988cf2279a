"""Changes to the set of documents: first the copies, then the manifest, then the index."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from briefgraph.graph._storage.candidates import Options, find_candidates
from briefgraph.graph._storage.index import Index
from briefgraph.graph._storage.manifest import Manifest, Source
from briefgraph.graph._storage.reports import FileChange, IngestReport, Problem
from briefgraph.graph._storage.walk import Walk, walk
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._keys import topic_key
from briefgraph.ontology._terms import DocumentKind

if TYPE_CHECKING:
    from briefgraph.graph._storage.declaring import Declared

MISSING = "There is no such file or folder. Check the path."


def ingest(index: Index, paths: Sequence[Path], options: Options, prune: bool) -> IngestReport:
    _check(options)
    found = walk(paths)
    report = IngestReport(failures=[Problem(*problem) for problem in found.problems])
    pruned: set[Path] = set()
    try:
        if found.files or index.truth.exists():
            with index.writing(create=True):
                manifest = Manifest(index.truth)
                declared = _take_in(found, options, index, manifest, report)
                pruned = _settle_vanished(found, prune, manifest, report)
                manifest.save()
                folder = index.sync(declared)
                if report.changes:
                    _review(folder, index, report)
        for path in found.missing:
            if Path(os.path.realpath(path)) not in pruned:
                report.failures.append(Problem(str(path), MISSING))
    finally:
        for problem in (*report.warnings, *report.failures):
            index.feedback.notify(str(problem))
    return report


def remove(index: Index, documents: Sequence[str], snapshot: int | None) -> list[str]:
    with index.writing():
        manifest = Manifest(index.truth)
        names = manifest.names()
        entries = list(dict.fromkeys(map(manifest.find, documents)))
        for entry in entries:
            kept = tuple(c for n, c in enumerate(entry.copies, 1) if snapshot not in (None, n))
            if kept == entry.copies:
                raise BriefgraphError(
                    f"{names[entry.origin]} has no snapshot {snapshot}. See `briefgraph documents`."
                )
            del manifest.entries[entry.origin]
            if kept:
                manifest.entries[entry.origin] = entry._replace(copies=kept)
        manifest.save()
        index.sync()
    return [names[entry.origin] for entry in entries]


def _check(options: Options) -> None:
    if options.kind not in (None, *get_args(DocumentKind)):
        kinds = ", ".join(get_args(DocumentKind))
        raise BriefgraphError(f"{options.kind!r} is no kind of document. Give one of {kinds}.")
    if options.topic is not None and not topic_key(options.topic):
        raise BriefgraphError(f"{options.topic!r} is no topic. Give it a letter or a digit.")


def _take_in(
    found: Walk, options: Options, index: Index, manifest: Manifest, report: IngestReport
) -> Mapping[Source, Declared]:
    candidates = find_candidates(found, options, index.truth, manifest, report)
    if not candidates:
        return {}
    from briefgraph.graph._storage.admit import Admission

    admission = Admission(index.truth, manifest, options, report)
    admission.admit(candidates, index.feedback)
    return admission.declared


def _settle_vanished(
    found: Walk, prune: bool, manifest: Manifest, report: IngestReport
) -> set[Path]:
    """Report or remove what has gone from the places searched. Returns the places pruned."""
    names = manifest.names()
    pruned = set()
    for entry in filter(manifest.has_vanished, list(manifest.entries.values())):
        file = manifest.file(entry)
        places = found.covered.intersection([file, *file.parents])
        if places and prune:
            del manifest.entries[entry.origin]
            report.changes.append(FileChange(names[entry.origin], "removed"))
            pruned |= places
        elif places:
            report.vanished.append(names[entry.origin])
    return pruned


def _review(folder: Path, index: Index, report: IngestReport) -> None:
    """Add what shows only once the changed documents stand among the others."""
    from briefgraph.graph._storage.views import Views

    changed = {change.document for change in report.changes}
    inventory = Views(index.truth, folder).inventory()
    report.failures += (problem for problem in inventory.problems() if problem.document in changed)
    report.warnings += inventory.doubles(changed)
    edited = {change.document for change in report.changes if change.action == "snapshot"}
    report.warnings += inventory.outdated(edited)
