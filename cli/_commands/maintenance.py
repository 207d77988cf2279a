"""`briefgraph doctor` and `briefgraph rebuild`."""

import click

from briefgraph.cli._options import format_option, open_workspace, print_rows, say
from briefgraph.exports._tables import Format


@click.command()
@format_option
def doctor(format_: Format) -> None:
    """Check the stored copies against their hashes, and the index against the copies.

    A damaged copy is restored if its original is unchanged, and the index is made again. Exits 1
    if a fault is left that needs you.
    """
    checks = open_workspace().doctor()
    print_rows(checks, format_)
    if any(check.state == "fault" for check in checks):
        raise SystemExit(1)


@click.command()
def rebuild() -> None:
    """Make the index again from the stored copies, the decisions and the lexicon.

    Any command does this by itself when the index is missing, damaged or outdated.
    """
    open_workspace().rebuild()
    say("Rebuilt the index.")
