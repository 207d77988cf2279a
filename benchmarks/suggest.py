"""Top-1 and top-3 accuracy of `suggest` beside a TF-IDF nearest centroid, leaving one paper out.

    pip install scikit-learn
    python benchmarks/suggest.py LIST.md…

Each list is ingested as a living document. A paper counts if it stands in one section, and that
section holds three or more such papers. Both methods get the same query and the same other papers.
"""

import argparse
import datetime as dt
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_union
from sklearn.preprocessing import normalize

from briefgraph.graph import Workspace
from briefgraph.graph._derive.sections import Section
from briefgraph.graph._evening.suggest import examples
from briefgraph.graph._evening.suggest_ranking import Example, Text, rank

Examples = Sequence[Example[Section]]
Method = Callable[[str, Examples], list[Section]]

SMALLEST_SECTION = 3


def ours(query: str, others: Examples) -> list[Section]:
    return [ranked.label for ranked in rank(Text(query), others)]


def nearest_centroid(query: str, others: Examples) -> list[Section]:
    papers = [example for example in others if example.name]
    vectorizer = make_union(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True),
    )
    vectors = vectorizer.fit_transform([paper.text.main for paper in papers])
    sections = list(dict.fromkeys(paper.label for paper in papers))
    members = np.array([[paper.label is section for paper in papers] for section in sections])
    likeness = vectorizer.transform([query]) @ normalize(members @ vectors).T
    return [sections[place] for place in np.argsort(-likeness[0], kind="stable")]


def load(path: Path) -> tuple[Examples, Examples]:
    """All examples of a list, and the papers to ask about."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder) / "workspace")
        workspace.ingest(path, kind="living", topic="list", date=dt.date(2026, 1, 1))
        known = examples(workspace._corpus())
    places = Counter(example.name for example in known)
    papers = [example for example in known if example.name and places[example.name] == 1]
    sizes = Counter(paper.label for paper in papers)
    return known, [paper for paper in papers if sizes[paper.label] >= SMALLEST_SECTION]


def accuracy(method: Method, known: Examples, papers: Examples) -> tuple[float, float]:
    answers = [
        (paper.label, method(paper.text.main, [each for each in known if each is not paper]))
        for paper in papers
    ]
    return (
        mean(label in sections[:1] for label, sections in answers),
        mean(label in sections[:3] for label, sections in answers),
    )


def print_row(name: str, papers: object, figures: Sequence[float]) -> None:
    top1, top3, our_top1, our_top3 = (f"{100 * figure:.1f}" for figure in figures)
    print(f"| {name} | {papers} | {top1} / {top3} | {our_top1} / {our_top3} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Accuracy of `briefgraph suggest`.")
    parser.add_argument("lists", nargs="+", type=Path, help="curated paper lists, in Markdown")
    parser.add_argument("--every", type=int, default=1, help="ask about every Nth paper only")
    arguments = parser.parse_args()
    print("| List | Papers | Baseline, top-1 / top-3 % | suggest |\n|---|--:|--:|--:|")
    rows = []
    for path in arguments.lists:
        known, papers = load(path)
        if not (papers := papers[:: arguments.every]):
            parser.error(f"{path} has no section with {SMALLEST_SECTION} papers. Leave it out.")
        rows.append((*accuracy(nearest_centroid, known, papers), *accuracy(ours, known, papers)))
        print_row(path.stem, len(papers), rows[-1])
    print_row("Mean", "", [mean(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
