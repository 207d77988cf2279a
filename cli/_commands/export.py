"""`briefgraph export`."""

from pathlib import Path

import click

from briefgraph.cli._options import open_workspace, warn
from briefgraph.exports import _export


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path),
    default="-",
    help="The file to write, in place of standard output.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(_export.EXTENSIONS.values())),
    help="By default what the file's extension says, or turtle on standard output.",
)
@click.option("--items-only", is_flag=True, help="Only items, sections and edges; no evidence.")
@click.option("--topic", help="For BibTeX: the items that have a status in this topic.")
@click.option("--section", help="For BibTeX: the items in or proposed for this number or title.")
def export(
    output: Path,
    format_: _export.ExportFormat | None,
    items_only: bool,
    topic: str | None,
    section: str | None,
) -> None:
    """Write the graph for another tool. The same workspace gives the same bytes.

    \b
    .ttl .jsonld   Turtle or JSON-LD, with the vocabulary
    .trig .nq      TriG or N-Quads, with the named graphs
    .graphml       GraphML, for Gephi and yEd
    .csv           NAME.nodes.csv and NAME.edges.csv, for Neo4j
    .bib           BibTeX
    """
    workspace = open_workspace()
    if output != Path("-"):
        files = _export.export(
            workspace, output, format=format_, items_only=items_only, topic=topic, section=section
        )
        warn(f"Wrote {' and '.join(map(str, files))}.")
    elif format_ == "csv":
        raise click.UsageError("CSV makes two files. Name them with -o, as in -o graph.csv.")
    else:
        for piece in _export.serialize(
            workspace, format_ or "turtle", items_only=items_only, topic=topic, section=section
        ):
            click.echo(piece.encode(), nl=False)
