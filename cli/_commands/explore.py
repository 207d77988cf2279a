"""`briefgraph explore`."""

import datetime as dt
import sys
from pathlib import Path

import click

from briefgraph.cli._options import as_of_option, open_workspace, topic_option, warn


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path),
    default="briefgraph.html",
    show_default=True,
    help="The page to write, or - for standard output.",
)
@topic_option
@as_of_option
@click.option("--focus", metavar="ITEM", help="Only this item's neighbourhood.")
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    default=2,
    show_default=True,
    metavar="N",
    help="How many edges from the item of --focus.",
)
@click.option(
    "--query",
    metavar="QUERY",
    help="Only what this CONSTRUCT or DESCRIBE gives: its text, a file, or - for standard input.",
)
@click.option("--no-open", is_flag=True, help="Open no browser, even at a terminal.")
def explore(
    output: Path,
    topic: str | None,
    as_of: dt.date | None,
    focus: str | None,
    depth: int,
    query: str | None,
    no_open: bool,
) -> None:
    """Draw the graph as one HTML page that works offline, and open it when at a terminal.

    The page lists what is stuck and why, gathers the items round their sections, and replays
    the runs day by day.
    """
    from briefgraph.cli._commands.sparql import read_query
    from briefgraph.exports import to_html
    from briefgraph.exports._files import write_atomically

    text = None if query is None else read_query(query)
    page = to_html(open_workspace(), topic=topic, as_of=as_of, focus=focus, depth=depth, query=text)
    if output == Path("-"):
        click.echo(page.encode(), nl=False)
        return
    write_atomically(output, [page])
    warn(f"Wrote {output}.")
    if sys.stdout.isatty() and not no_open:
        click.launch(str(output.resolve()))
