"""Measure briefgraph's speed, memory and disk in whole processes: `make bench ARGS=...`."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from speed_briefs import write_briefs
from speed_scale import measure_many_briefs, measure_snapshots
from speed_targets import FURTHER_INGESTS, Targets
from speed_timing import cache_bytecode


@click.command(help=__doc__)
@click.argument(
    "parts", nargs=-1, type=click.Choice(["targets", "limits", "snapshots", "ten-thousand"])
)
@click.option("--briefs", type=click.IntRange(30), default=1000, help="How many, for `targets`.")
@click.option(
    "--further",
    type=click.IntRange(1),
    default=FURTHER_INGESTS,
    help="How many more to add one by one.",
)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take the briefs from here, in order of name. The last ones are added one by one.",
)
@click.option("--skip-rdflib", is_flag=True, help="Leave out the baseline that needs gigabytes.")
def main(
    parts: tuple[str, ...], briefs: int, further: int, folder: Path | None, skip_rdflib: bool
) -> None:
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.platform()}")
    with tempfile.TemporaryDirectory(prefix="briefgraph-bench-") as name:
        scratch = Path(name)
        cache_bytecode(scratch / "bytecode")
        for part in parts or ("targets", "limits"):
            if part == "targets":
                files = _briefs(folder, briefs + further, scratch)
                count = min(briefs, len(files) - 1)
                print(f"\n{count:,} briefs; each question is the median of seven processes.")
                Targets(files, count, scratch).measure(with_rdflib=not skip_rdflib)
            elif part == "limits":
                # In a process of its own: a child's peak memory starts from its parent's.
                subprocess.run([sys.executable, Path(__file__).with_name("limits.py")], check=True)
            elif part == "snapshots":
                measure_snapshots(scratch)
            else:
                measure_many_briefs(scratch, 10_000)


def _briefs(folder: Path | None, count: int, scratch: Path) -> list[Path]:
    if folder is None:
        write_briefs(folder := scratch / "generated", count)
    files = [file for file in sorted(folder.rglob("*")) if file.suffix in (".md", ".txt")]
    if len(files) <= 30:
        raise click.UsageError(f"{folder} holds {len(files)} briefs; give more than 30.")
    return files[:count]


if __name__ == "__main__":
    main()
