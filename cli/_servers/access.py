"""Who may ask the HTTP server: the Host header and the token."""

import base64
import ipaddress
import secrets
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Access:
    """Middleware. A web page can point its own name at this machine, so only known names pass."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], token: str | None) -> None:
        self._app = app
        self._hosts = {host.lower() for host in hosts}
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(scope) or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = _host_name(headers.get("host", ""))
        if not (is_loopback(host) or host in self._hosts or host == scope["server"][0]):
            return PlainTextResponse("This Host is not served. Name it with --allow-host.\n", 403)
        offered = _secret(headers.get("authorization", ""))
        if self._token and not secrets.compare_digest(offered, self._token.encode()):
            return PlainTextResponse(
                "The token is missing or wrong."
                " Give it as a Bearer token, or as the password of any user.\n",
                401,
                {"WWW-Authenticate": 'Basic realm="briefgraph", charset="UTF-8"'},
            )
        return None


def _host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def _secret(authorization: str) -> bytes:
    """Basic is for browsers, which then ask for the password themselves."""
    scheme, _, value = authorization.encode("latin-1").partition(b" ")
    if scheme.lower() == b"basic":
        try:
            return base64.b64decode(value).partition(b":")[2]
        except ValueError:
            return b""
    return value.strip() if scheme.lower() == b"bearer" else b""
