"""Time of both loader passes on awkward text, at one size and at four times that size.

    python benchmarks/limits.py

Linear time shows as a ratio near 4. The larger size is close to the limit on a line's length.
"""

import datetime as dt
import time
from collections.abc import Callable

from briefgraph.loaders import _load
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._limits import MAX_LINE
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._records import Overrides
from briefgraph.ontology._terms import DocumentKind

KINDS: tuple[DocumentKind | None, ...] = (None, "brief", "living", "note")
HEAD = "# db (2026-03-09)\n\n## §1 Engines\n\n- "
LEXICON = Lexicon()
GAZETTEER = Gazetteer({"foonet": "foonet", "2603.00001": "2603.00001"})


def repeated(piece: str, head: str = HEAD) -> Callable[[int], str]:
    return lambda size: head + piece * (size // len(piece))


def alias_bomb(size: int) -> str:
    levels = (f"  - &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(size // 40))
    return f"---\ndate: 2026-03-09\naliases:\n  - &a0 x\n{''.join(levels)}---\n"


CASES = {
    "one long word": repeated("a"),
    "spaces": repeated(" "),
    "slashed names": repeated("FooNet / "),
    "IDs in one line": repeated("FooNet (arXiv:2603.00001) "),
    "links in one line": repeated("[FooNet](https://x.example/a) "),
    "brackets 90 deep": repeated("[" * 90 + "a" + "]" * 90),
    "bullets 90 deep": repeated("".join(f"\n{'  ' * depth}- FooNet" for depth in range(90))),
    "unclosed markup": repeated("**a <b <!-- `"),
    "denials": repeated("FooNet is not covered, "),
    "labels in the head": repeated("Date: 1 by: ", "# db (2026-03-09)\n"),
    "table cells": repeated("| FooNet ", "# db (2026-03-09)\n"),
    "headings": repeated("\n## §1 FooNet"),
    "YAML alias bomb": alias_bomb,
}


def seconds(text: str, kind: DocumentKind | None) -> float:
    start = time.process_time()
    overrides = Overrides(kind=kind, date=dt.date(2026, 3, 9))
    if outline := _load.declare(text, "db.md", overrides, LEXICON):
        _load.read(text, outline, GAZETTEER, LEXICON)
    return time.process_time() - start


def main() -> None:
    large = MAX_LINE - 4_000
    seconds(HEAD + "FooNet", "brief")  # compiles the patterns
    print(
        f"| Text | {' | '.join(kind or 'detected' for kind in KINDS)} |\n|---|{'--:|' * len(KINDS)}"
    )
    for name, make in CASES.items():
        times = [(seconds(make(large // 4), kind), seconds(make(large), kind)) for kind in KINDS]
        cells = (f"{slow:.2f} s, ×{slow / quick:.1f}" for quick, slow in times)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    for name, text in (("1 MB line", "a" * 1_000_000), ("10,000 brackets", "[" * 10_000)):
        start = time.process_time()
        try:
            seconds(text, None)
        except BriefgraphError as error:
            print(f"{name}: refused in {time.process_time() - start:.3f} s: {error}")


if __name__ == "__main__":
    main()
