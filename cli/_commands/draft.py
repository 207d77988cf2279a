"""draft."""

import datetime as dt
from pathlib import Path
from typing import get_args

import click

from briefgraph.cli._options import Day, open_workspace, warn
from briefgraph.cli._views import counted
from briefgraph.graph._evening.rows import Language
from briefgraph.ontology._errors import BriefgraphError


@click.command()
@click.option("--topic", required=True, help="The topic whose next brief to write.")
@click.option(
    "--as-of",
    "--date",
    "as_of",
    type=Day(),
    help="The brief's day, and the last day of its evidence.  [default: today]",
)
@click.option(
    "--language",
    "--lang",
    type=click.Choice(get_args(Language)),
    help="Chinese or English.  [default: that of the last brief]",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    help="Write to this new file, not to standard output.",
)
def draft(
    topic: str, as_of: dt.date | None, language: Language | None, output: Path | None
) -> None:
    """Write the next brief from the notes, cards, votes and queue entries since the last run.

    Every count is computed and every point quoted. What needs judgement is left as a blank,
    marked [TODO: …] or 【待填：…】. Fill those in, check the file with `briefgraph audit FILE`,
    and ingest it.
    """
    if output and output.exists():
        raise BriefgraphError(f"{output} exists, and may hold your edits. Choose a new name.")
    brief = open_workspace().draft(topic, as_of=as_of, language=language)
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        with output.open("x", encoding="utf-8", newline="\n") as file:
            file.write(brief.text)
    else:
        click.echo(brief.text, nl=False)
    new, blanks = counted(len(brief.new), "new item"), counted(brief.blanks, "blank")
    warn(f"Drafted {brief.topic} for {brief.date}: {new}, and {blanks} to fill in.")
    for difference in brief.misread:
        warn(f"Warning: once ingested, the draft {difference}")
