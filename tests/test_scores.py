"""Precision and recall on every labelled corpus, through the installed command."""

import json
import subprocess
import sys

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


@pytest.mark.parametrize(
    "corpus",
    [
        *(labels.parent for labels in sorted(CORPORA.glob("*/labels"))),
        pytest.param(SHARED / "inference", marks=needs_shared),
    ],
    ids=lambda corpus: corpus.name,
)
def test_no_score_is_below_its_floor(corpus):
    command = program("briefgraph", "pip install -e .")
    call = [
        sys.executable,
        ROOT / "benchmarks" / "score.py",
        "--command",
        command,
        "--json",
        corpus,
    ]
    scores = json.loads(subprocess.check_output(call))[corpus.name]
    below = {
        measure: scores[measure]
        for measure, (precision, recall) in FLOORS.items()
        if scores[measure][0] < precision or scores[measure][1] < recall
    }
    assert below == {}
