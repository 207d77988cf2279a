"""Tables and paragraphs that fit a terminal. In a pipe nothing wraps, so that grep finds it."""

import shutil
import sys

from briefgraph.ontology._printable import printable

_GAP = "  "
_NARROWEST_COLUMN = 12


def paragraph(text: str, label: str = "") -> str:
    """Text that hangs from an ASCII label, or from spaces."""
    lines = printable(text).expandtabs(1).split("\n")
    if room := _terminal_width():
        lines = _wrapped(lines, max(room - len(label), _NARROWEST_COLUMN))
    return label + ("\n" + " " * len(label)).join(lines)


def _terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def table(headings: list[str], cells: list[list[str]]) -> str:
    """rich measures and wraps the cells. Its own `Table` takes a millisecond for each row."""
    from rich.cells import cell_len

    rows = [[value.expandtabs(1).split("\n") for value in row] for row in [headings, *cells]]
    widths = [
        max(cell_len(line) for lines in column for line in lines)
        for column in zip(*rows, strict=True)
    ]
    if room := _terminal_width():
        widths = _fitted(widths, room)
        rows = [list(map(_wrapped, row, widths)) for row in rows]
    rows.insert(1, [["─" * width] for width in widths])
    text = []
    for row in rows:
        for depth in range(max(map(len, row))):
            parts = (lines[depth] if depth < len(lines) else "" for lines in row)
            padded = (p + " " * (w - cell_len(p)) for p, w in zip(parts, widths, strict=True))
            text.append(_GAP.join(padded).rstrip() + "\n")
    return "".join(text)


def _fitted(widths: list[int], room: int) -> list[int]:
    """Narrow the widest columns until the table fits."""
    room -= len(_GAP) * (len(widths) - 1)
    caps = range(room, _NARROWEST_COLUMN, -1)
    fitting = (cap for cap in caps if sum(min(width, cap) for width in widths) <= room)
    cap = next(fitting, _NARROWEST_COLUMN)
    return [min(width, cap) for width in widths]


def _wrapped(lines: list[str], width: int) -> list[str]:
    from rich.cells import cell_len

    if all(cell_len(line) <= width for line in lines):
        return lines
    from rich.console import Console
    from rich.text import Text

    wrapped = Text("\n".join(lines)).wrap(Console(), width, overflow="fold")
    return [line.plain.rstrip() for line in wrapped]
