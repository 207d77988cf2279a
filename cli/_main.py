"""The `briefgraph` command. A command's module is imported only when that command is called."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import click

from briefgraph.cli._options import DEFAULT_WORKSPACE, Target
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._printable import printable

INTERRUPTED = 130  # what a shell reports for SIGINT


class Entry(NamedTuple):
    """The click command `name` in `cli/_commands/<module>.py`."""

    name: str
    module: str
    summary: str


COMMANDS = {
    "Start here": (
        Entry("ingest", "ingest", "Read briefs and other documents into the graph."),
        Entry("unanchored", "questions", "List NET-new items still unanchored after N runs."),
        Entry("show", "questions", "Tell one item's history, with quotes."),
        Entry("plan", "evening", "Make tonight's worklist, by section."),
        Entry("explore", "explore", "Draw the graph as a page that works offline."),
    ),
    "Write and check a brief": (
        Entry("seen", "questions", "Say whether names, IDs or URLs are really new."),
        Entry("suggest", "suggest", "Propose sections for a new item."),
        Entry("draft", "draft", "Write the next brief from the graph."),
        Entry("audit", "audit", "Find bookkeeping faults in the briefs."),
        Entry("changes", "evening", "Show what is new, landed, dropped or resolved."),
        Entry("contradictions", "questions", "List contradictions and claims to verify."),
    ),
    "Look things up": (
        Entry("search", "evening", "Find words in names and text."),
        Entry("items", "questions", "List papers, systems, releases and reports."),
        Entry("facts", "questions", "List statements, each with its quote."),
        Entry("sections", "evening", "Show what each section holds and awaits."),
        Entry("runs", "evening", "Show each run's density, sources and citations."),
        Entry("related", "evening", "Rank an item's neighbourhood."),
        Entry("path", "evening", "Explain how two items connect."),
        Entry("sparql", "sparql", "Run a SPARQL query, your own or a shipped one."),
    ),
    "Correct and maintain": (
        Entry("unread", "questions", "List lines that seem to state something unread."),
        Entry("decide", "decide", "Merge, split, dismiss, resolve or assert."),
        Entry("documents", "documents", "List the documents that are in."),
        Entry("remove", "documents", "Take documents out."),
        Entry("doctor", "maintenance", "Check the stored copies and the index."),
        Entry("rebuild", "maintenance", "Rebuild the index from the stored copies."),
    ),
    "Connect": (
        Entry("export", "export", "Write the graph to a file."),
        Entry("serve", "serve", "Serve a SPARQL endpoint and the explorer."),
        Entry("mcp", "mcp", "Serve the graph to agents over MCP."),
        Entry("publish", "publish", "Bring an external SPARQL server up to date."),
    ),
}
_ENTRIES = {entry.name: entry for entries in COMMANDS.values() for entry in entries}


class _Briefgraph(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_ENTRIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ENTRIES:
            return None
        module = import_module(f"briefgraph.cli._commands.{_ENTRIES[cmd_name].module}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _ENTRIES and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            near = " or ".join(get_close_matches(args[0], _ENTRIES))
            ctx.fail(f"No such command {args[0]!r}." + (f" Did you mean {near}?" if near else ""))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _ENTRIES))
        for purpose, entries in COMMANDS.items():
            with formatter.section(purpose):
                formatter.write_dl([(entry.name.ljust(width), entry.summary) for entry in entries])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Names are often Chinese, whatever the locale of a cron job says.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BriefgraphError as error:
            raise click.ClickException(printable(str(error))) from error
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would flush once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(1)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{place}{error.strerror or error}")) from error
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    "briefgraph", cls=_Briefgraph, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--workspace",
    type=click.Path(path_type=Path, readable=False),
    default=DEFAULT_WORKSPACE,
    envvar="BRIEFGRAPH_WORKSPACE",
    metavar="DIR",
    help=f"Where the graph lives: $BRIEFGRAPH_WORKSPACE, or else {DEFAULT_WORKSPACE}.",
)
@click.option(
    "--endpoint",
    metavar="URL",
    help="Answer unanchored, items, facts, contradictions and sparql from this SPARQL server.",
)
@click.version_option(package_name="briefgraph")
@click.pass_context
def main(ctx: click.Context, workspace: Path, endpoint: str | None) -> None:
    """Daily research briefs as a knowledge graph, with a quote behind every claim."""
    ctx.obj = Target(workspace, endpoint)
