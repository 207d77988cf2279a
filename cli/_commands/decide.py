"""`briefgraph decide`."""

import datetime as dt
from typing import get_args

import click

from briefgraph.cli._options import (
    Day,
    format_option,
    open_workspace,
    print_rows,
    say,
    topic_option,
)
from briefgraph.exports._tables import Format
from briefgraph.graph import Decided
from briefgraph.ontology._terms import Predicate

_reason_option = click.option("--reason", default="", help="Why, for whoever reads it later.")
_date_option = click.option("--date", type=Day(), help="The day of the decision; today by default.")


@click.group()
def decide() -> None:
    """Have the last word. Decisions are kept in the workspace's decisions.yaml.

    They survive every edit and rebuild, until you undo them.
    """


@decide.command()
@click.argument("item")
@click.argument("other")
@_reason_option
@_date_option
def merge(item: str, other: str, reason: str, date: dt.date | None) -> None:
    """Make one item of two. `items --duplicates` suggests pairs."""
    _confirm(open_workspace().merge(item, other, reason=reason, date=date))


@decide.command()
@click.argument("item")
@click.argument("other")
@_reason_option
@_date_option
def split(item: str, other: str, reason: str, date: dt.date | None) -> None:
    """Make two items of two spellings that were taken for one."""
    _confirm(open_workspace().split(item, other, reason=reason, date=date))


@decide.command()
@click.argument("item", metavar="ITEM|FINDING")
@topic_option
@_reason_option
@_date_option
def dismiss(item: str, topic: str | None, reason: str, date: dt.date | None) -> None:
    """Stop listing an item as unanchored, or hide an audit finding by its id."""
    _confirm(open_workspace().dismiss(item, topic=topic, reason=reason, date=date))


@decide.command()
@click.argument("contradiction", metavar="ID")
@_reason_option
@_date_option
def resolve(contradiction: str, reason: str, date: dt.date | None) -> None:
    """Close a contradiction, by its id in `briefgraph contradictions`."""
    _confirm(open_workspace().resolve(contradiction, reason=reason, date=date))


@decide.command("assert")
@click.argument("subject")
@click.argument("predicate", type=click.Choice(get_args(Predicate)), metavar="PREDICATE")
@click.argument("object_", metavar="OBJECT")
@click.option("--document", required=True, help="The document that says so.")
@click.option("--quote", required=True, help="Its words, letter for letter, from one line.")
@_reason_option
@_date_option
def assert_statement(
    subject: str,
    predicate: Predicate,
    object_: str,
    document: str,
    quote: str,
    reason: str,
    date: dt.date | None,
) -> None:
    """Add a statement that the rules missed.

    \b
    PREDICATE                   OBJECT
    status                      net-new, staged, unanchored or anchored
    anchored-in, proposed-for   a section, such as §2.1
    adjacent-to, complements,   another item
    contradicts, differs-from
    """
    decided = open_workspace().assert_statement(
        subject, predicate, object_, document=document, quote=quote, reason=reason, date=date
    )
    _confirm(decided)


@decide.command("list")
@format_option
def list_decisions(format_: Format) -> None:
    """List the decisions, oldest first."""
    print_rows(open_workspace().decisions(), format_, empty="No decisions.")


@decide.command()
@click.argument("decision", type=int, metavar="ID")
def undo(decision: int) -> None:
    """Take a decision back, by its id in `decide list`."""
    undone = open_workspace().undo(decision)
    say(f"Undid decision {undone.id}: {undone.what}")


def _confirm(decided: Decided) -> None:
    say(f"Decision {decided.id}: {decided.what}")
