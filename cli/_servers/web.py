"""The HTTP server: the explorer at `/`, and a read-only SPARQL endpoint at `/sparql`."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from briefgraph.cli._servers.access import Access
from briefgraph.cli._servers.protocol import Parameters, checked_query, negotiate, read_parameters
from briefgraph.exports import to_html
from briefgraph.graph import BriefgraphError, Result, Workspace
from briefgraph.graph._questions import Query
from briefgraph.graph._questions.embedded import QueryTimeoutError

ENDPOINT = "/sparql"
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


@dataclass(frozen=True)
class Site:
    """Each request opens the workspace anew, so it sees the last ingest and holds up none."""

    workspace: Workspace
    timeout: float
    limit: int

    def explorer(self, request: Request) -> Response:
        with self.workspace._asking() as session:
            try:
                topic = session.topic(request.query_params.get("topic"))
            except BriefgraphError as error:
                raise HTTPException(404, str(error)) from None
        return HTMLResponse(to_html(self.workspace, topic=topic, endpoint=ENDPOINT), 200, _HEADERS)

    async def sparql(self, request: Request) -> Response:
        accept = ",".join(request.headers.getlist("accept"))
        return await run_in_threadpool(self._answer, await read_parameters(request), accept)

    def _answer(self, parameters: Parameters, accept: str) -> Response:
        query = checked_query(parameters)
        media_type = negotiate(query, accept)
        result = self._evaluate(query)
        # No client looks for a header that says so, and a short answer would pass for whole.
        if result.truncated:
            raise HTTPException(
                422,
                f"The answer has more than {self.limit:,} rows, this server's limit."
                " Page it with LIMIT and OFFSET, or raise --limit.",
            )
        headers = _HEADERS | {"Vary": "Accept"}
        return Response(result.serialize(media_type), 200, headers, media_type)

    def _evaluate(self, query: Query) -> Result:
        with self.workspace._index.reading():  # What fails here is no fault of the query.
            try:
                return self.workspace._evaluate(query, self.timeout, self.limit)
            except BriefgraphError as error:
                status = 504 if isinstance(error, QueryTimeoutError) else 400
                raise HTTPException(status, str(error)) from None


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise BriefgraphError(
            f"Cannot listen on {host}, port {port}: {cause}. Give another --host or --port."
        ) from None


def run(site: Site, listener: socket.socket, hosts: Iterable[str], token: str | None) -> None:
    """Until a signal ends it."""
    app = Starlette(
        routes=[Route("/", site.explorer), Route(ENDPOINT, site.sparql, methods=["GET", "POST"])],
        middleware=[Middleware(Access, hosts, token)],
        exception_handlers={BriefgraphError: _unavailable},
    )
    config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")
    uvicorn.Server(config).run([listener])


def _unavailable(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 503)
