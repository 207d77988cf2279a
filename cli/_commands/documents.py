"""`briefgraph documents` and `briefgraph remove`."""

import datetime as dt

import click

from briefgraph.cli._options import (
    as_of_option,
    format_option,
    open_workspace,
    print_rows,
    say,
    topic_option,
)
from briefgraph.exports._tables import Columns, Format
from briefgraph.graph import StoredDocument


def _remarks(row: StoredDocument) -> list[str]:
    remarks = (
        row.snapshot and f"snapshot {row.snapshot}",
        row.copy_of and f"copy of {row.copy_of}",
        row.vanished and "vanished",
        row.problem,
    )
    return [str(remark) for remark in remarks if remark]


_COLUMNS: Columns[StoredDocument] = {
    "document": lambda row: row.document,
    "kind": lambda row: row.kind,
    "topic": lambda row: row.topic,
    "date": lambda row: row.date,
    "statements": lambda row: row.statements,
    "remarks": _remarks,
}


@click.command()
@topic_option
@as_of_option
@format_option
def documents(topic: str | None, as_of: dt.date | None, format_: Format) -> None:
    """List the documents that are in, and each snapshot of a living document."""
    rows = open_workspace().documents(topic=topic, as_of=as_of)
    print_rows(rows, format_, _COLUMNS, empty="No documents.")


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="DOCUMENT...")
@click.option("--snapshot", type=int, metavar="N", help="Only this snapshot of a living document.")
def remove(names: tuple[str, ...], snapshot: int | None) -> None:
    """Take documents out of the graph, and delete their stored copies.

    DOCUMENT is a name from `briefgraph documents`, the end of one, or the file itself. Your file
    is not touched, so ingesting its folder again brings it back.
    """
    for name in open_workspace().remove(*names, snapshot=snapshot):
        say(f"Removed {f'snapshot {snapshot} of ' if snapshot else ''}{name}.")
