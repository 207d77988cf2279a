"""Precision and recall on every labelled corpus, through the installed command."""

import json
import subprocess
import sys
from operator import lt
from statistics import mean

import pytest

from support import CORPORA, ROOT, SHARED, needs_shared, program

FLOORS = {
    "unanchored": (1.00, 1.00),
    "quotes": (1.00, 1.00),
    "identity": (0.95, 0.95),
    "contradictions": (0.90, 0.90),
    "status": (0.95, 0.90),
    "sections": (0.95, 0.90),
    "relations": (0.90, 0.85),
    "audit": (0.90, 0.80),
}
OTHER_FLOORS = {
    "unanchored": (0.90, 0.90),
    "quotes": (1.00, 1.00),
    "status": (0.90, 0.85),
    "sections": (0.90, 0.80),
    "relations": (0.85, 0.70),
    "audit": (0.80, 0.60),
}


def below(floors, *corpora):
    """The measures whose mean precision or recall is below its floor."""
    command = program("briefgraph", "pip install -e .")
    call = [sys.executable, ROOT / "benchmarks" / "score.py", "--command", command, "--json"]
    scores = json.loads(subprocess.check_output([*call, *corpora])).values()
    means = {
        measure: [mean(score[measure][side] for score in scores) for side in (0, 1)]
        for measure in floors
    }
    return {name: got for name, got in means.items() if any(map(lt, got, floors[name]))}


@pytest.mark.parametrize(
    "corpus",
    [
        *(labels.parent for labels in sorted(CORPORA.glob("*/labels"))),
        pytest.param(SHARED / "inference", marks=needs_shared),
    ],
    ids=lambda corpus: corpus.name,
)
def test_no_score_is_below_its_floor(corpus):
    assert below(FLOORS, corpus) == {}


def test_other_layouts_keep_their_mean_scores():
    assert below(OTHER_FLOORS, *(CORPORA / "other-layouts").iterdir()) == {}
