"""sparql."""

import datetime as dt
import os
import sys
from pathlib import Path

import click

from briefgraph.cli._options import (
    as_of_option,
    endpoint_option,
    format_option,
    open_questions,
    print_rows,
    read_text,
    say,
    timeout_option,
    topic_option,
    warn,
)
from briefgraph.exports._tables import Format


@click.command()
@click.argument("query", required=False)
@click.option("--list", "list_", is_flag=True, help="List the shipped queries.")
@click.option("--show-query", is_flag=True, help="Print the query, and do not run it.")
@topic_option
@click.option("--item", help="Only this item.")
@as_of_option
@timeout_option(default=None)
@click.option("--limit", type=click.IntRange(min=1), help="Stop after this many rows.")
@format_option
@endpoint_option
def sparql(
    query: str | None,
    list_: bool,
    show_query: bool,
    topic: str | None,
    item: str | None,
    as_of: dt.date | None,
    timeout: float | None,
    limit: int | None,
    format_: Format,
    endpoint: str | None,
) -> None:
    """Run QUERY: SPARQL text, a file, the name of a shipped query, or - for standard input.

    Prefixes such as bg: and skos: need no declaration. CONSTRUCT and DESCRIBE print Turtle.
    Updates and SERVICE are refused. --topic, --item and --as-of narrow a shipped query.
    """
    graph = open_questions(endpoint)
    named = graph.named_queries()
    if list_:
        print_rows([{"name": name, "question": named[name]} for name in named], format_)
        return
    if query is not None and query in named:
        text = graph.named_query(query, topic=topic, item=item, as_of=as_of)
    elif topic or item or as_of:
        raise click.UsageError("--topic, --item and --as-of apply only to a shipped query.")
    else:
        text = read_query(query)
    if show_query:
        say(text.rstrip())
        return
    result = graph.sparql(text, timeout=timeout, limit=limit)
    if result.is_graph:
        say(result.serialize("text/turtle").decode().rstrip())
    else:
        print_rows(result.rows, format_, empty="No rows.")
    for warning in result.warnings:
        warn(warning)
    if result.truncated:
        warn(f"The answer was cut at {limit} rows; there are more.")


def read_query(query: str | None) -> str:
    if query is None and sys.stdin.isatty():
        raise click.UsageError("Give a query. `briefgraph sparql --list` names the shipped ones.")
    if query is None or query == "-":
        return read_text(sys.stdin.buffer)
    # Unlike Path.exists, this is simply false for a text too long to be a file's name.
    if os.path.exists(query) or query.endswith((".rq", ".sparql")):  # noqa: PTH110
        with Path(query).open("rb") as file:
            return read_text(file)
    return query
