"""unanchored, items, facts, contradictions, show, seen and unread."""

import datetime as dt
import sys
from typing import get_args

import click

from briefgraph.cli import _views
from briefgraph.cli._history_view import print_history, timeline
from briefgraph.cli._options import (
    as_of_option,
    endpoint_option,
    format_option,
    open_questions,
    open_workspace,
    print_rows,
    read_text,
    say,
    topic_option,
    warn,
)
from briefgraph.exports._tables import Format
from briefgraph.ontology._terms import PLACEMENTS, RELATIONS, ItemKind, Predicate


@click.command()
@click.option(
    "--runs",
    type=click.IntRange(min=0),
    default=3,
    show_default=True,
    help="How many runs an item must have waited, the flagging run included.",
)
@topic_option
@as_of_option
@click.option("--show-query", is_flag=True, help="Print the SPARQL query, ready to run.")
@format_option
@endpoint_option
def unanchored(
    runs: int,
    topic: str | None,
    as_of: dt.date | None,
    show_query: bool,
    format_: Format,
    endpoint: str | None,
) -> None:
    """List the NET-new items that are still unanchored after N runs.

    An item is waiting, or disputed where the evidence says both anchored and not anchored.
    """
    graph = open_questions(endpoint)
    if show_query:
        say(graph.named_query("unanchored", runs=runs, topic=topic, as_of=as_of).rstrip())
        return
    with graph._asking():
        rows = graph.unanchored(runs, topic=topic, as_of=as_of)
        topics = graph.topics(topic=topic, as_of=as_of)
    if format_ == "table":
        _views.print_unanchored(rows, topics, runs)
        return
    print_rows(rows, format_, _views.UNANCHORED_IN_FULL)
    if note := _views.unread_note([row.name for row in rows if row.unread]):
        warn(note)


@click.command()
@click.option("--kind", type=click.Choice(get_args(ItemKind)), help="Only items of this kind.")
@topic_option
@click.option("--duplicates", is_flag=True, help="List pairs that may be one thing.")
@format_option
@endpoint_option
def items(
    kind: ItemKind | None,
    topic: str | None,
    duplicates: bool,
    format_: Format,
    endpoint: str | None,
) -> None:
    """List papers, systems, releases and reports.

    `briefgraph decide merge` joins two that are one thing.
    """
    graph = open_questions(endpoint)
    if duplicates:
        pairs = graph.duplicates(kind=kind, topic=topic)
        print_rows(pairs, format_, _views.DUPLICATES, empty="No two items look like one thing.")
    else:
        print_rows(graph.items(kind=kind, topic=topic), format_, _views.ITEMS, empty="No items.")


@click.command()
@click.argument("item", required=False)
@click.option(
    "--predicate",
    type=click.Choice(["status", *PLACEMENTS, *RELATIONS]),
    help="Only statements with this predicate.",
)
@topic_option
@as_of_option
@format_option
@endpoint_option
def facts(
    item: str | None,
    predicate: Predicate | None,
    topic: str | None,
    as_of: dt.date | None,
    format_: Format,
    endpoint: str | None,
) -> None:
    """List what documents state, about ITEM or about everything, each with its quote."""
    rows = open_questions(endpoint).facts(item, predicate=predicate, topic=topic, as_of=as_of)
    print_rows(rows, format_, _views.FACTS, empty="No statements.")


@click.command()
@click.option("--all", "include_resolved", is_flag=True, help="List the resolved ones too.")
@topic_option
@as_of_option
@format_option
@endpoint_option
def contradictions(
    include_resolved: bool,
    topic: str | None,
    as_of: dt.date | None,
    format_: Format,
    endpoint: str | None,
) -> None:
    """List the open contradictions and claims to verify.

    An entry that recurs is listed once. `briefgraph decide resolve ID` closes one.
    """
    graph = open_questions(endpoint)
    rows = graph.contradictions(include_resolved=include_resolved, topic=topic, as_of=as_of)
    if format_ == "table" and rows:
        _views.print_contradictions(rows)
    else:
        empty = "No contradictions." if include_resolved else "No contradiction is open."
        print_rows(rows, format_, _views.CONTRADICTIONS, empty=empty)


@click.command()
@click.argument("item")
@topic_option
@as_of_option
@format_option
def show(item: str, topic: str | None, as_of: dt.date | None, format_: Format) -> None:
    """Tell the history of ITEM: any name, alias, arXiv ID or URL of it will do.

    As CSV or Markdown, it is the list of places that name the item.
    """
    history = open_workspace().show(item, topic=topic, as_of=as_of)
    if format_ == "table":
        print_history(history)
    elif format_ == "json":
        print_rows([history], format_)
    else:
        print_rows(timeline(history), format_)


@click.command()
@click.argument("spellings", metavar="[NAME|ID|URL]...", nargs=-1)
@as_of_option
@format_option
def seen(spellings: tuple[str, ...], as_of: dt.date | None, format_: Format) -> None:
    """Say whether each thing is really new, or where and when any topic met it.

    With no argument, or with -, it checks all that a note on standard input names.
    """
    if not spellings and sys.stdin.isatty():
        raise click.UsageError("Give names, IDs or URLs, or send a note to standard input.")
    workspace = open_workspace()
    if spellings in ((), ("-",)):
        rows = workspace.seen_in(read_text(sys.stdin.buffer), as_of=as_of)
    else:
        rows = workspace.seen(spellings, as_of=as_of)
    print_rows(rows, format_, _views.SEEN, empty="The note names no item and no arXiv ID.")


@click.command()
@topic_option
@as_of_option
@format_option
def unread(topic: str | None, as_of: dt.date | None, format_: Format) -> None:
    """List lines that seem to state a status, a section or a relation, and gave no statement.

    Add what was missed with `briefgraph decide assert`, or with a cue in the lexicon.
    """
    rows = open_workspace().unread(topic=topic, as_of=as_of)
    print_rows(rows, format_, _views.UNREAD, empty="No line was left unread.")
