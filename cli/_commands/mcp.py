"""`briefgraph mcp`."""

from pathlib import Path

import click

from briefgraph.cli._options import open_workspace, timeout_option
from briefgraph.ontology._extras import require_extra


@click.command()
@click.option("--write", is_flag=True, help="Offer assert, and with --folder also ingest.")
@click.option(
    "--folder",
    "folders",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    multiple=True,
    help="Let ingest and audit read files below this folder. May be repeated.",
)
@timeout_option(default=30)
def mcp(write: bool, folders: tuple[Path, ...], timeout: float) -> None:
    """Serve the graph to an agent over MCP, on standard input and output.

    The tools are seen, unanchored, show, search, plan, suggest, audit, unread and sparql. The
    vocabulary and the shipped queries are resources. Nothing is held between calls, so any number
    of agents can share a workspace.
    """
    require_extra("mcp", "mcp")
    from briefgraph.cli._servers.agents import build_server
    from briefgraph.cli._servers.tools import Tools

    build_server(Tools(open_workspace().path, folders, timeout), write=write).run("stdio")
