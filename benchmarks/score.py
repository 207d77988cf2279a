"""Score briefgraph on labelled corpora, through its command line alone.

    score.py [--command PATH] [--errors] [--json] CORPUS...

tests/corpora/README.md describes the labels.
"""

from __future__ import annotations

import argparse
import csv
import json
import re
import shlex
import subprocess
import sys
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Row = dict[str, Any]
Ask = Callable[..., list[Row]]

RELATIONS = {"complements", "adjacent-to", "contradicts", "differs-from"}
PLACEMENTS = {"anchored-in", "proposed-for"}
AUDIT_RULES = {
    "count-mismatch",
    "status-conflict",
    "not-new",
    "id-conflict",
    "section-drift",
    "anchor-unconfirmed",
    "citations-dropped",
}
NEARBY_LINES = 2
ENTRY_LINES = 40  # how far above a quote its subject may be named
SHORTEST_QUOTE = 3
MOST_EVIDENCE = 16  # A finding that cites more lines points at none of them.
COMMAND_SECONDS = 120
SHOWN_OF_A_QUOTE = 60
SHOWN_OF_AN_ERROR = 200
# The "moss", the "2" and the "检" of "moss2检".
WORD = re.compile(r"[a-z]+|\d+|[^\W_]")
# All of "Section 2. 1" but "2.1".
AROUND_A_NUMBER = re.compile(r"(?i)^(§|section|sec\.?)|\s")


@dataclass
class Tally:
    """Required rows found and missed, optional rows produced, and output that has no row."""

    found: int = 0
    allowed: int = 0
    missed: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, produced: set[Any], needs: dict[Any, str]) -> Tally:
        required = {row for row, need in needs.items() if need == "required"}
        return cls(
            found=len(produced & required),
            allowed=len(produced & (needs.keys() - required)),
            missed=sorted(map(str, required - produced)),
            wrong=sorted(map(str, produced - needs.keys())),
        )

    @property
    def precision(self) -> float:
        right = self.found + self.allowed
        return right / (right + len(self.wrong)) if right or self.wrong else 1.0

    @property
    def recall(self) -> float:
        return self.found / (self.found + len(self.missed)) if self.found or self.missed else 1.0


def labels(corpus: Path, name: str) -> list[Row]:
    with (corpus / "labels" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def strongest(rows: Iterable[tuple[Any, str]]) -> dict[Any, str]:
    needs: dict[Any, str] = {}
    for row, need in rows:
        if needs.get(row) != "required":
            needs[row] = need
    return needs


def words(name: str) -> tuple[str, ...]:
    """A name as its Latin words, numbers and single other letters, without case or punctuation."""
    return tuple(WORD.findall(unicodedata.normalize("NFKC", name).casefold()))


def section(number: str) -> str:
    return AROUND_A_NUMBER.sub("", unicodedata.normalize("NFKC", number))


class Keys:
    """Finds the label key of a produced item: by arXiv ID, else by name, else by longest prefix."""

    def __init__(self, corpus: Path, produced: list[Row]) -> None:
        rows = labels(corpus, "items")
        self._by_id = {row["arxiv"]: row["key"] for row in rows if row["arxiv"]}
        self._by_name = {words(n): row["key"] for row in rows for n in row["names"].split("|") if n}
        self.items = {item["id"]: item for item in produced}
        self._keys = {id_: self._match(item) for id_, item in self.items.items()}

    def __getitem__(self, id_: str) -> str:
        return self._keys.get(id_) or f"?{self.items.get(id_, {}).get('name', id_)}"

    def exact(self, item: Row) -> list[str]:
        names = [item["name"], *item["aliases"]]
        found = [self._by_id.get(item["arxiv"]), *(self._by_name.get(words(n)) for n in names)]
        return list(dict.fromkeys(filter(None, found)))

    def spellings(self, id_: str) -> list[tuple[str, ...]]:
        item = self.items.get(id_, {})
        own = filter(None, [item.get("name"), item.get("arxiv"), *item.get("aliases", [])])
        return [
            *map(words, own),
            *(name for name, key in self._by_name.items() if key == self[id_]),
        ]

    def _match(self, item: Row) -> str | None:
        name = words(item["name"])
        prefixes = (self._by_name.get(name[:size]) for size in range(len(name), 0, -1))
        return next(iter(self.exact(item)), None) or next(filter(None, prefixes), None)


class Documents:
    """Finds the corpus file that a produced path stands for."""

    def __init__(self, corpus: Path) -> None:
        root = corpus / "docs"
        files = (path for path in root.rglob("*") if path.is_file())
        self.lines = {
            path.relative_to(root).as_posix(): path.read_text("utf-8").split("\n") for path in files
        }

    def __getitem__(self, path: str) -> str:
        matches = (name for name in self.lines if f"/{path}".endswith(f"/{name}"))
        return max(matches, key=len, default=path)


def statement(file: str, subject: str, predicate: str, value: str) -> tuple[str, str, str, str]:
    if predicate in RELATIONS:
        subject, value = sorted((subject, value))
    return file, subject, predicate, section(value) if predicate in PLACEMENTS else value


def score_statements(
    corpus: Path, facts: list[Row], keys: Keys, docs: Documents
) -> dict[str, Tally]:
    rows = labels(corpus, "statements")
    briefs = {row["file"] for row in rows}
    needs = strongest(
        (statement(r["file"], r["subject"], r["predicate"], r["object"]), r["need"]) for r in rows
    )
    produced = set()
    for fact in facts:
        file, predicate = docs[fact["document"]], fact["predicate"]
        if file in briefs:
            value = keys[fact["object"]] if predicate in RELATIONS else str(fact["object"])
            produced.add(statement(file, keys[fact["subject"]], predicate, value))
            if predicate == "anchored-in":
                produced.add((file, keys[fact["subject"]], "status", "anchored"))
    groups = {"status": {"status"}, "sections": PLACEMENTS, "relations": RELATIONS}
    return {
        name: Tally.of(
            {row for row in produced if row[2] in predicates},
            {row: need for row, need in needs.items() if row[2] in predicates},
        )
        for name, predicates in groups.items()
    }


def score_quotes(facts: list[Row], keys: Keys, docs: Documents) -> Tally:
    """A quote must stand, letter for letter, on its line, in an entry that names its subject."""
    tally = Tally()
    for fact in facts:
        lines = docs.lines.get(docs[fact["document"]], [])
        number, quote = fact["line"], fact["quote"]
        around = lines[max(0, number - ENTRY_LINES) : number + NEARBY_LINES]
        entry = " ".join(words("\n".join(around)))
        verbatim = any(quote in line for line in lines[number - 1 : number])
        named = any(" ".join(name) in entry for name in keys.spellings(fact["subject"]))
        if verbatim and named and len(quote.strip()) >= SHORTEST_QUOTE:
            tally.found += 1
        else:
            shown = quote[:SHOWN_OF_A_QUOTE]
            tally.wrong.append(f"{fact['document']}:{number} {fact['subject']} {shown!r}")
    return tally


def score_identity(corpus: Path, facts: list[Row], keys: Keys) -> Tally:
    """Each item with a required statement must be one node: not absent, split or merged."""
    rows = labels(corpus, "statements")
    wanted = {row["subject"] for row in rows if row["need"] == "required"}
    subjects = {fact["subject"] for fact in facts}
    nodes = defaultdict(list)
    tally = Tally()
    for id_, item in keys.items.items():
        exact = keys.exact(item)
        if len(exact) > 1:
            tally.wrong.append(f"merged: {exact}")
        if exact or id_ in subjects:
            nodes[keys[id_]].append(item["name"])
    for key in sorted(wanted):
        if not nodes[key]:
            tally.missed.append(key)
        elif len(nodes[key]) > 1:
            tally.wrong.append(f"split: {key} {nodes[key]}")
        else:
            tally.found += 1
    return tally


def score_contradictions(corpus: Path, ask: Ask, keys: Keys, docs: Documents) -> Tally:
    entries = labels(corpus, "contradictions")
    produced: set[Any] = set()
    for row in ask("contradictions", "--all"):
        concerns = {keys[id_] for id_ in row["concerns"]}
        shared = concerns  # The entries of one contradiction have an item in common.
        for seen in row["sightings"]:
            file = docs[seen["document"]]
            for entry in entries:
                first, last = int(entry["first_line"]), int(entry["last_line"])
                is_within = entry["file"] == file and first <= seen["line"] <= last
                common = shared & set(entry["concerns"].split("|"))
                if is_within and (common or not entry["concerns"]):
                    produced.add((file, first))
                    shared = common or shared
                    break
            else:
                produced.add((file, seen["line"], *sorted(concerns)))
    return Tally.of(produced, {(e["file"], int(e["first_line"])): "required" for e in entries})


def score_unanchored(corpus: Path, ask: Ask, keys: Keys) -> Tally:
    rows = labels(corpus, "unanchored")
    produced: set[Any] = set()
    for topic, as_of, runs in {(row["topic"], row["as_of"], row["runs"]) for row in rows}:
        answer = ask("unanchored", "--topic", topic, "--as-of", as_of, "--runs", runs)
        for place, item in enumerate(answer):
            row = (topic, as_of, runs, keys[item["id"]], item["state"])
            produced.add((*row, f"again at {place}") if row in produced else row)
    needs = strongest(
        ((r["topic"], r["as_of"], r["runs"], r["item"], r["state"]), r["need"])
        for r in rows
        if r["item"]
    )
    return Tally.of(produced, needs)


def score_audit(corpus: Path, ask: Ask, docs: Documents) -> Tally:
    """A finding counts for each fault whose own line it cites, or else for one that lies nearby."""
    needs = strongest(
        ((f["rule"], f["file"], f["lines"]), f["need"]) for f in labels(corpus, "audit")
    )
    lines = {fault: {int(n) for n in fault[2].split("|")} for fault in needs}
    produced: set[Any] = set()
    for finding in ask("audit"):
        if finding["rule"] not in AUDIT_RULES:
            continue
        places = [(finding["rule"], docs[e["document"]], e["line"]) for e in finding["evidence"]]
        at = [[f for f in needs if f[:2] == place[:2] and place[2] in lines[f]] for place in places]
        nearby = [
            fault
            for fault in sorted(needs, key=lambda f: (f in produced, needs[f] != "required"))
            for place in places
            if fault[:2] == place[:2]
            and any(abs(place[2] - n) <= NEARBY_LINES for n in lines[fault])
        ]
        hits = {faults[0] for faults in at if len(faults) == 1} or set(nearby[:1])
        pointed = hits and len(places) <= MOST_EVIDENCE
        produced |= hits if pointed else {(finding["rule"], *places[:1], finding["message"])}
    return Tally.of(produced, needs)


def score(corpus: Path, command: list[str]) -> dict[str, Tally | str]:
    """Every measure's tally, or the error that kept it from being taken."""
    with tempfile.TemporaryDirectory() as scratch:

        def run(*arguments: str) -> str:
            call = [*command, "--workspace", f"{scratch}/workspace", *arguments]
            done = subprocess.run(
                call, capture_output=True, encoding="utf-8", timeout=COMMAND_SECONDS
            )
            if done.returncode:
                said = done.stderr[-SHOWN_OF_AN_ERROR:]
                raise RuntimeError(f"`{arguments[0]}` exited {done.returncode}: {said!r}")
            return done.stdout

        def ask(*arguments: str) -> list[Row]:
            rows: list[Row] = json.loads(run(*arguments, "--format", "json"))
            return rows

        run("ingest", str(corpus.resolve() / "docs"))
        keys, docs, facts = Keys(corpus, ask("items")), Documents(corpus), ask("facts")
        results: dict[str, Tally | str] = {}
        measures: dict[str, Callable[[], Tally]] = {
            "unanchored": lambda: score_unanchored(corpus, ask, keys),
            "identity": lambda: score_identity(corpus, facts, keys),
            "quotes": lambda: score_quotes(facts, keys, docs),
            "contradictions": lambda: score_contradictions(corpus, ask, keys, docs),
            "audit": lambda: score_audit(corpus, ask, docs),
        }
        for name, measure in measures.items():
            try:
                results[name] = measure()
            except RuntimeError as error:
                results[name] = str(error)
        return results | dict(score_statements(corpus, facts, keys, docs))


def report(corpus: Path, results: dict[str, Tally | str], errors: bool) -> None:
    print(f"{corpus.name:<18} precision  recall  found  missed  wrong")
    for name, tally in results.items():
        if isinstance(tally, str):
            print(f"  {name:<16} {tally}")
            continue
        counts = f"{tally.found:6} {len(tally.missed):7} {len(tally.wrong):6}"
        print(f"  {name:<16} {tally.precision:9.2f} {tally.recall:7.2f} {counts}")
        if errors:
            sys.stdout.writelines(f"      missed {row}\n" for row in tally.missed)
            sys.stdout.writelines(f"      wrong  {row}\n" for row in tally.wrong)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--command", default=".venv/bin/briefgraph", help="default: %(default)s")
    parser.add_argument("--errors", action="store_true", help="list each missed and wrong row")
    parser.add_argument("--json", action="store_true", help="print [precision, recall] as JSON")
    options = parser.parse_args()
    try:
        scores = {corpus: score(corpus, shlex.split(options.command)) for corpus in options.corpora}
    except (OSError, RuntimeError) as error:
        sys.exit(f"The corpus cannot be scored: {error}. Check its path and --command.")
    if options.json:
        figures = {
            corpus.name: {
                n: [t.precision, t.recall] for n, t in results.items() if isinstance(t, Tally)
            }
            for corpus, results in scores.items()
        }
        print(json.dumps(figures))
    else:
        for corpus, results in scores.items():
            report(corpus, results, options.errors)


if __name__ == "__main__":
    main()
