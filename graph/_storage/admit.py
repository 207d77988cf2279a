"""Takes new and changed files into the manifest, once they prove readable."""

from briefgraph.graph._storage.candidates import Candidate, Options
from briefgraph.graph._storage.declaring import NO_KIND, Declared, Declaring, Refused
from briefgraph.graph._storage.feedback import Feedback
from briefgraph.graph._storage.git import last_commit_date
from briefgraph.graph._storage.manifest import Copy, Manifest, Source
from briefgraph.graph._storage.reports import Action, FileChange, IngestReport, Problem
from briefgraph.graph._storage.truth import Truth
from briefgraph.graph._storage.workers import spread


class Admission:
    def __init__(
        self, truth: Truth, manifest: Manifest, options: Options, report: IngestReport
    ) -> None:
        self._truth = truth
        self._manifest = manifest
        self._options = options
        self._report = report
        self._declare = Declaring(truth.lexicon_additions())
        self._admitted: list[tuple[str, Action, Declared]] = []
        self.declared: dict[Source, Declared] = {}  # so that the index need not declare again

    def admit(self, candidates: list[Candidate], feedback: Feedback) -> None:
        jobs = [(entry.source(entry.copies[0]), data) for _, data, entry, _ in candidates]
        outcomes = feedback.track("Checking files", spread(self._declare, jobs), len(jobs))
        for candidate, outcome in zip(candidates, outcomes, strict=True):
            self._consider(candidate, outcome)
        names = self._manifest.names()
        for origin, action, declared in self._admitted:
            name = names[origin]
            change = FileChange(name, action, declared.kind, declared.topic, declared.date)
            self._report.changes.append(change)
            self._report.warnings += [Problem(name, warning) for warning in declared.warnings]

    def _consider(self, candidate: Candidate, outcome: Declared | Refused) -> None:
        found, _, entry, earlier = candidate
        before = self._declared_before(candidate)
        copy = entry.copies[0]
        if isinstance(outcome, Refused) and outcome.undated:
            copy, outcome = self._dated_afresh(candidate)
        elif self._is_snapshot(candidate, outcome) and copy.date and not self._options.date:
            copy, outcome = self._snapshot_date(candidate, outcome)
        outcome = self._guard_history(candidate, before, outcome)
        if isinstance(outcome, Declared):
            self._store(candidate, copy, outcome, before)
        elif outcome.problem == NO_KIND and not found.given and not earlier:
            self._report.skipped.append(found.path)
        else:
            kept = " The version ingested earlier still counts." if earlier else ""
            self._report.failures.append(Problem(found.path, outcome.problem + kept))

    def _declared_before(self, candidate: Candidate) -> Declared | None:
        if earlier := candidate.earlier:
            latest = earlier.copies[-1]
            if (data := self._truth.copy(latest.sha256)) is not None:
                outcome = self._declare((earlier.source(latest), data))
                return outcome if isinstance(outcome, Declared) else None
        return None

    @staticmethod
    def _is_snapshot(candidate: Candidate, outcome: Declared | Refused) -> bool:
        return isinstance(outcome, Declared) and outcome.kind == "living" and _is_edited(candidate)

    def _dated_afresh(self, candidate: Candidate) -> tuple[Copy, Declared | Refused]:
        """By the date in its text, or else by that of its last commit."""
        entry = candidate.entry
        copy = Copy(entry.copies[0].sha256)
        outcome = self._declare((entry.source(copy), candidate.data))
        if isinstance(outcome, Refused) and outcome.undated:
            copy = copy._replace(date=last_commit_date(self._manifest.file(entry)))
            outcome = self._declare((entry.source(copy), candidate.data))
        return copy, outcome

    def _snapshot_date(
        self, candidate: Candidate, as_remembered: Declared | Refused
    ) -> tuple[Copy, Declared | Refused]:
        """The date given for an earlier snapshot is only the least that a new one can have."""
        remembered = candidate.entry.copies[0]
        copy, outcome = self._dated_afresh(candidate)
        date = outcome.date if isinstance(outcome, Declared) else None
        if date and remembered.date and date >= remembered.date:
            return copy, outcome
        message = f"The new snapshot keeps the date {remembered.date}. Give another with --date."
        self._report.warnings.append(Problem(candidate.entry.path, message))
        return remembered, as_remembered

    def _guard_history(
        self, candidate: Candidate, before: Declared | None, outcome: Declared | Refused
    ) -> Declared | Refused:
        """A half-written living document must not pass for a note and replace its snapshots."""
        has_snapshots = candidate.earlier and len(candidate.earlier.copies) > 1
        was_living = (
            has_snapshots or (before and before.kind == "living")
        ) and not self._options.kind
        if was_living and isinstance(outcome, Declared) and outcome.kind != "living":
            return Refused(
                f"This living document now reads as a {outcome.kind}. Say which it is with --kind."
            )
        return outcome

    def _store(
        self, candidate: Candidate, copy: Copy, declared: Declared, before: Declared | None
    ) -> None:
        _, data, entry, earlier = candidate
        self._truth.keep_copy(data)
        self.declared[entry.source(copy)] = declared
        history = _history(candidate, declared, before)
        if earlier:
            del self._manifest.entries[earlier.origin]
        self._manifest.entries[entry.origin] = entry._replace(copies=(*history, copy))
        action = _action(candidate, history)
        self._admitted.append((entry.origin, action, declared))
        if action == "replaced" and before and before.date and before.date != declared.date:
            message = f"It replaces the text of {before.date}. Give each day a file of its own."
            self._report.warnings.append(Problem(entry.path, message))


def _is_edited(candidate: Candidate) -> bool:
    earlier = candidate.earlier
    return bool(earlier and earlier.copies[-1].sha256 != candidate.entry.copies[0].sha256)


def _history(candidate: Candidate, declared: Declared, before: Declared | None) -> tuple[Copy, ...]:
    """The earlier snapshots that stay."""
    if not candidate.earlier or declared.kind != "living":
        return ()
    copies = candidate.earlier.copies
    # A copy that cannot be read just now is kept too: only the user gives up a snapshot.
    stays = _is_edited(candidate) and (before is None or before.kind == "living")
    return copies if stays else copies[:-1]


def _action(candidate: Candidate, history: tuple[Copy, ...]) -> Action:
    earlier = candidate.earlier
    if earlier is None:
        return "added"
    if _is_edited(candidate):
        return "snapshot" if history else "replaced"
    moved = (earlier.origin, earlier.path) != (candidate.entry.origin, candidate.entry.path)
    return "renamed" if moved else "updated"
