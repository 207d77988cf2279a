"""`briefgraph serve`."""

import os

import click

from briefgraph.cli._options import open_workspace, timeout_option, warn
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._extras import require_extra

_TOKEN = "BRIEFGRAPH_SERVE_TOKEN"


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help="The port, or 0 for a free one.",
)
@click.option(
    "--allow-host",
    "allowed",
    metavar="NAME",
    multiple=True,
    help="A name by which clients reach this server. May be repeated.",
)
@timeout_option(default=30)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=100_000,
    show_default=True,
    help="Refuse an answer with more rows than this.",
)
def serve(host: str, port: int, allowed: tuple[str, ...], timeout: float, limit: int) -> None:
    """Serve the explorer at / and a read-only SPARQL 1.1 endpoint at /sparql.

    Both follow the workspace as it changes. An address that is not loopback needs a token in
    $BRIEFGRAPH_SERVE_TOKEN, which clients give as a Bearer token or as a password.
    """
    require_extra("serve", "starlette", "uvicorn")
    from briefgraph.cli._servers import web
    from briefgraph.cli._servers.access import is_loopback

    token = os.environ.get(_TOKEN, "").strip() or None
    if not (token or is_loopback(host)):
        raise BriefgraphError(
            f"Other machines could read the graph at {host!r}. Set {_TOKEN} to a long secret first."
        )
    workspace = open_workspace()
    workspace.topics()  # A missing workspace is told now, and not at the first request.
    with web.listen(host, port) as listener:
        root = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        warn(f"Serving the explorer at {root}/ and SPARQL at {root}{web.ENDPOINT}")
        web.run(web.Site(workspace, timeout, limit), listener, (host, *allowed), token)
