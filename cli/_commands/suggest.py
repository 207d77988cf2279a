"""suggest."""

import click

from briefgraph.cli._options import format_option, open_workspace, print_rows, topic_option
from briefgraph.exports._tables import Format


@click.command()
@click.argument("title")
@topic_option
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    help="How many sections to list at most.",
)
@format_option
def suggest(title: str, topic: str | None, limit: int, format_: Format) -> None:
    """Propose sections for a new item, best first, with the neighbours that led to each.

    TITLE is a title, perhaps with a sentence about it. For the name, ID or URL of a known item,
    its key points and the sections of the items related to it count as well.
    """
    print_rows(
        open_workspace().suggest(title, topic, limit=limit),
        format_,
        {
            "Topic": lambda row: row.topic,
            "Section": lambda row: " ".join(filter(None, (row.section, row.title))),
            "Score": lambda row: f"{row.score:.2f}",
            "Neighbours": lambda row: row.neighbours,
        },
        empty="No section has anything in common with it. Add a sentence about it, "
        "or ingest the living document.",
    )
