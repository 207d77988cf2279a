"""`briefgraph publish`."""

import click

from briefgraph.cli._options import open_workspace, say


@click.command()
@click.argument("url")
@click.option("--name", help="This workspace's name on the server. The first one is remembered.")
@click.option("--afresh", is_flag=True, help="Send every graph, changed or not.")
@click.option("--withdraw", is_flag=True, help="Remove all that was published under the name.")
def publish(url: str, name: str | None, afresh: bool, withdraw: bool) -> None:
    """Bring a SPARQL server up to date, through its Graph Store URL.

    That URL ends in /store on Oxigraph, and in /sparql-graph-crud-auth on Virtuoso. Only changed
    graphs are sent, and only under this workspace's name, so several workspaces can share a
    server. An interrupted publish heals at the next.

    Credentials come from $BRIEFGRAPH_REMOTE_USER and $BRIEFGRAPH_REMOTE_PASSWORD (Basic or Digest),
    or from $BRIEFGRAPH_REMOTE_TOKEN (Bearer).
    """
    if withdraw and afresh:
        raise click.UsageError("Give --afresh or --withdraw, not both.")
    workspace = open_workspace()
    if withdraw:
        done = workspace.withdraw(url, name=name)
        say(f"Withdrew {done.name}. Graphs: {done.removed} removed.")
    else:
        done = workspace.publish(url, name=name, afresh=afresh)
        counts = f"{done.sent} sent, {done.removed} removed, {done.unchanged} unchanged"
        say(f"Published as {done.name}. Graphs: {counts}.")
