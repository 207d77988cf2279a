"""plan, changes, sections, runs, search, path and related."""

import datetime as dt
from collections.abc import Sequence
from typing import TypeVar

import click

from briefgraph.cli import _evening_views as views
from briefgraph.cli._options import (
    Day,
    as_of_option,
    format_option,
    open_workspace,
    print_rows,
    topic_option,
    warn,
)
from briefgraph.cli._plan_view import TASKS, print_plan, print_unread
from briefgraph.exports._tables import Format

Row = TypeVar("Row")

_SCREENFUL = 20
_NO_RUN = "There is no run: no brief or digest of these days was ingested."

limit_option = click.option(
    "--limit",
    type=click.IntRange(min=1),
    help=f"At most this many rows.  [default: {_SCREENFUL} in a table, all in other formats]",
)


@click.command()
@topic_option
@as_of_option
@format_option
def plan(topic: str | None, as_of: dt.date | None, format_: Format) -> None:
    """Make tonight's worklist, grouped by the section as it is numbered today.

    It has three piles: waiting, disputed, and unanchored but never flagged NET-new. An item comes
    with its priority, its wait, its caveats, its neighbours and a line to paste.
    """
    workspace = open_workspace()
    rows = workspace.plan(topic=topic, as_of=as_of)
    if format_ == "table" and rows:
        print_plan(rows, workspace.topics(topic=topic, as_of=as_of))
        print_unread(rows, workspace.unread(topic=topic, as_of=as_of))
    else:
        print_rows(rows, format_, TASKS, empty="Nothing waits to be anchored.")


@click.command()
@click.option("--since", type=Day(), help="List what changed after this day.")
@topic_option
@as_of_option
@format_option
def changes(
    since: dt.date | None, topic: str | None, as_of: dt.date | None, format_: Format
) -> None:
    """Show what is new, landed, dropped or resolved.

    Without --since, it covers all that came after each topic's last run but one: the newest brief,
    and any edit of the living document or decision since the brief before it.
    """
    rows = open_workspace().changes(since, topic=topic, as_of=as_of)
    if format_ == "table" and rows:
        views.print_changes(rows)
    else:
        empty = f"Nothing has changed after {since}." if since else "Nothing has changed."
        print_rows(rows, format_, views.CHANGES, empty=empty)


@click.command()
@click.argument("section", required=False)
@topic_option
@as_of_option
@format_option
def sections(
    section: str | None, topic: str | None, as_of: dt.date | None, format_: Format
) -> None:
    """Show what each section holds, what is queued for it, and how its number and title moved.

    SECTION is a number or words of a title, of today or of an earlier day.
    """
    rows = open_workspace().sections(section, topic=topic, as_of=as_of)
    if format_ == "table" and rows:
        views.print_sections(rows)
    else:
        print_rows(rows, format_, views.SECTIONS, empty="No document names a section.")


@click.command()
@click.option("--sources", is_flag=True, help="List which sources' items end up anchored.")
@topic_option
@as_of_option
@format_option
def runs(sources: bool, topic: str | None, as_of: dt.date | None, format_: Format) -> None:
    """Show each run's density, the sources that it checked and the citations that it counted.

    New counts the items that a run was the first to flag, and Landed those of them that are
    anchored by now. Doubts counts its contradictions and claims to verify.
    """
    workspace = open_workspace()
    if sources:
        yields = workspace.source_yields(topic=topic, as_of=as_of)
        print_rows(yields, format_, views.YIELDS, empty="No increment names its source.")
    else:
        print_rows(workspace.runs(topic=topic, as_of=as_of), format_, views.RUNS, empty=_NO_RUN)


@click.command()
@click.argument("words", nargs=-1, required=True)
@limit_option
@topic_option
@as_of_option
@format_option
def search(
    words: tuple[str, ...],
    limit: int | None,
    topic: str | None,
    as_of: dt.date | None,
    format_: Format,
) -> None:
    """Find the items whose names hold all the WORDS, and the lines that do, newest first.

    Letter case does not matter, and Chinese needs no spaces: 解码 and vllm both find
    采用vLLM投机解码.
    """
    rows = open_workspace().search(" ".join(words), topic=topic, as_of=as_of)
    shown = _first(rows, limit, format_)
    if format_ == "table" and rows:
        views.print_hits(shown)
    else:
        print_rows(shown, format_, views.HITS, empty="No name and no line holds these words.")
    _note_the_rest(rows, shown)


@click.command()
@click.argument("item")
@click.argument("other")
@topic_option
@as_of_option
@format_option
def path(item: str, other: str, topic: str | None, as_of: dt.date | None, format_: Format) -> None:
    """Explain how ITEM and OTHER connect, with a quote for each step.

    A step is a stated relation, a release, a shared contradiction or a place in a section. A longer
    chain is preferred to a way through an item that is tied to everything.
    """
    rows = open_workspace().path_between(item, other, topic=topic, as_of=as_of)
    if format_ == "table" and rows:
        views.print_path(rows)
    else:
        print_rows(rows, format_, views.STEPS, empty="No relation or section connects the two.")


@click.command()
@click.argument("item")
@limit_option
@topic_option
@as_of_option
@format_option
def related(
    item: str, limit: int | None, topic: str | None, as_of: dt.date | None, format_: Format
) -> None:
    """Rank the items within two steps of ITEM, and say how each is reached.

    No way leads through a run, a source, or an item that is tied to everything.
    """
    rows = open_workspace().related(item, topic=topic, as_of=as_of)
    shown = _first(rows, limit, format_)
    print_rows(shown, format_, views.NEIGHBOURS, empty="No relation or section ties it to an item.")
    _note_the_rest(rows, shown)


def _first(rows: Sequence[Row], limit: int | None, format_: Format) -> Sequence[Row]:
    return rows[: limit or (_SCREENFUL if format_ == "table" else None)]


def _note_the_rest(rows: Sequence[Row], shown: Sequence[Row]) -> None:
    if len(shown) < len(rows):
        warn(f"These are {len(shown)} of {len(rows)}; --limit {len(rows)} lists them all.")
