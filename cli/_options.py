"""What commands share: their options, the graph that they ask, and printing."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from briefgraph.cli._progress import ProgressBar
from briefgraph.ontology._printable import printable

if TYPE_CHECKING:
    from briefgraph.exports._tables import Columns, Format
    from briefgraph.graph import Workspace
    from briefgraph.graph._questions import Questions

DEFAULT_WORKSPACE = ".briefgraph"

Row = TypeVar("Row")
Command = TypeVar("Command", bound=Callable[..., Any])


@dataclass(frozen=True)
class Target:
    """The global options, as the object of click's context."""

    workspace: Path
    endpoint: str | None


class Day(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    name = "YYYY-MM-DD"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> dt.date:
        try:
            return dt.date.fromisoformat(str(value))
        except ValueError:
            self.fail(f"{value!r} is not a date. Write it as YYYY-MM-DD.", param, ctx)


format_option = click.option(
    "--format",
    "format_",
    type=click.Choice(["table", "json", "csv", "markdown"]),
    default="table",
    show_default=True,
    help="How to print the answer.",
)
topic_option = click.option("--topic", help="Only this topic.")
as_of_option = click.option("--as-of", type=Day(), help="Use only evidence up to this day.")
endpoint_option = click.option(
    "--endpoint", metavar="URL", help="Answer from this SPARQL server, not from the workspace."
)


def timeout_option(default: float | None) -> Callable[[Command], Command]:
    return click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True, max=86_400),
        default=default,
        show_default=True,
        metavar="SECONDS",
        help="End a SPARQL query after this long.",
    )


def target() -> Target:
    found: Target = click.get_current_context().find_root().obj
    return found


def open_workspace(notify: Callable[[str], None] | None = None) -> Workspace:
    """The workspace that the global options name."""
    from briefgraph.graph import Workspace

    if target().endpoint:
        raise click.UsageError("This command needs a local workspace. Leave out --endpoint.")
    bar = ProgressBar()
    click.get_current_context().call_on_close(bar.close)
    return Workspace(target().workspace, notify=notify or warn, progress=bar)


def open_questions(endpoint: str | None) -> Questions:
    """The server that `--endpoint` names, before or after the command, or else the workspace."""
    if url := endpoint or target().endpoint:
        from briefgraph.graph import Endpoint

        return Endpoint(url, notify=warn)
    return open_workspace()


def read_text(stream: BinaryIO) -> str:
    """A file or standard input, in any encoding that documents may have."""
    from briefgraph.loaders._decoding import decode

    data = stream.read()
    return decode(data) if data.strip() else ""


def print_rows(
    rows: Sequence[Row], format_: Format, columns: Columns[Row] | None = None, *, empty: str = ""
) -> None:
    """Print dataclasses or mappings. `columns` shapes a table; JSON and CSV hold every field.

    `empty` is said in place of a table with no rows.
    """
    from briefgraph.exports._tables import render

    if not rows and format_ == "table":
        say(empty or "Nothing to list.")
    else:
        click.echo(render(rows, format_, columns), nl=False)


def say(text: str = "") -> None:
    """Print a line of the answer, without the control characters of users' text."""
    click.echo(printable(text))


def say_wrapped(text: str, indent: int = 0, label: str = "") -> None:
    """Print a paragraph that fits a terminal. `label` stands to the left of its first line."""
    from briefgraph.exports._terminal import paragraph

    click.echo(paragraph(text, " " * indent + label))


def warn(text: str) -> None:
    """Print a line on standard error."""
    click.echo(printable(text), err=True)
