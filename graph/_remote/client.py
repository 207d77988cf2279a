"""HTTP, with credentials, time-outs and bounded retries. Every failure is one clear line."""

import os
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import httpx

from briefgraph.graph._questions.embedded import QueryTimeoutError
from briefgraph.ontology._errors import BriefgraphError

USER, PASSWORD, TOKEN = (f"BRIEFGRAPH_REMOTE_{part}" for part in ("USER", "PASSWORD", "TOKEN"))
# An Accept header. Turtle includes N-Triples, so one parser reads either reply.
TRIPLES = "application/n-triples, text/turtle;q=0.9"

_CONNECT_SECONDS = 10.0
_SILENT_SECONDS = 300.0  # A server may take minutes to replace a large graph.
_PAUSES = (0.5, 2.0)  # before each retry
_BUSY = {429, 502, 503}
_LONGEST_MESSAGE = 300


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def media_type(self) -> str:
        return str(self.headers.get("content-type", "")).partition(";")[0].strip()


class Client:
    """Asks one URL. Each request may be sent again, so it must be safe to repeat."""

    def __init__(
        self, http: httpx.Client, url: httpx.URL, hint: str, timeout: float | None
    ) -> None:
        self.place = str(url.copy_with(query=None))  # A query string may hold a key.
        self._http = http
        self._url = url
        self._hint = hint
        self._timeout = timeout
        self._began = time.monotonic()
        self._understood = False

    def send(
        self, method: str, params: Mapping[str, str], *, may_lack: bool = False, **request: Any
    ) -> Reply:
        """A whole and successful reply; with `may_lack`, a 404 too."""
        url = self._url.copy_merge_params(params)
        for pause in (*_PAUSES, None):
            try:
                reply = self._once(method, url, request)
            except httpx.HTTPError as error:
                self._seconds_left()
                if pause is None or isinstance(error, httpx.ReadTimeout):
                    raise self._unreachable(error) from None
            else:
                if pause is None or reply.status not in _BUSY:
                    break
            time.sleep(pause)
        if reply.status >= 300 and not (may_lack and reply.status == 404):
            raise self._refused(reply)
        self._understood |= reply.status < 300
        return reply

    def unreadable(self, reply: Reply) -> BriefgraphError:
        if not any(kind in reply.media_type for kind in ("json", "n-triples", "turtle")):
            kind = _said(reply.media_type) or "no media type"
            return BriefgraphError(f"{self.place} answered with {kind}. {self._hint}")
        return BriefgraphError(
            f"The reply of {self.place} is cut off or malformed. If the server has a time limit,"
            " raise it; otherwise try again."
        )

    def _once(self, method: str, url: httpx.URL, request: Mapping[str, Any]) -> Reply:
        left = self._seconds_left()
        timeout = httpx.Timeout(left, connect=min(left, _CONNECT_SECONDS))
        with self._http.stream(method, url, timeout=timeout, **request) as response:
            body = bytearray()
            for chunk in response.iter_bytes():
                self._seconds_left()
                body += chunk
        return Reply(response.status_code, response.headers, bytes(body))

    def _seconds_left(self) -> float:
        """Raises once the deadline has passed."""
        if self._timeout is None:
            return _SILENT_SECONDS
        left = self._began + self._timeout - time.monotonic()
        if left <= 0:
            raise QueryTimeoutError(
                f"{self.place} gave no whole answer by the deadline of {self._timeout:g} s."
                " Narrow the query, or allow more time."
            )
        return left

    def _unreachable(self, error: httpx.HTTPError) -> BriefgraphError:
        what = "cannot be reached" if isinstance(error, httpx.ConnectError) else "stopped answering"
        return BriefgraphError(
            f"{self.place} {what} ({_said(str(error)) or type(error).__name__})."
            " Check the URL and that the server runs."
        )

    def _refused(self, reply: Reply) -> BriefgraphError:
        status = f"{reply.status} {httpx.codes.get_reason_phrase(reply.status)}".strip()
        if reply.status in (401, 403):
            what = "refused the credentials" if self._http.auth else "wants credentials"
            return BriefgraphError(
                f"{self.place} {what} ({status}). Check {USER} and {PASSWORD}, or {TOKEN}."
            )
        said = "" if "html" in reply.media_type else _said(reply.body.decode(errors="replace"))
        # A server that has understood one request is at the right place.
        remedy = self._hint if reply.status < 500 and not self._understood else ""
        return BriefgraphError(
            f"{self.place} answered {status}{said and ': '}{said.rstrip('.')}. {remedy}".rstrip()
        )


@contextmanager
def connect(url: str, hint: str, timeout: float | None = None) -> Iterator[Client]:
    """`hint` says what URL is wanted. `timeout` is one deadline for all requests together."""
    address = _parsed(url, hint)
    # Redirects are not followed, so credentials go only where the user sent them.
    with httpx.Client(auth=_credentials()) as http:
        yield Client(http, address, hint, timeout)


def _parsed(url: str, hint: str) -> httpx.URL:
    """No message repeats the URL, as it may hold a password."""
    try:
        address = httpx.URL(url)
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise BriefgraphError(f"The server's address is no http:// or https:// URL. {hint}")
    if address.userinfo:
        raise BriefgraphError(
            f"The URL holds credentials, which others can see. Put them in {USER} and {PASSWORD}."
        )
    return address


def _credentials() -> httpx.Auth | None:
    if token := os.environ.get(TOKEN, "").strip():
        if not (token.isascii() and token.isprintable()):
            raise BriefgraphError(f"{TOKEN} holds a character that HTTP cannot carry. Correct it.")
        return _Bearer(token)
    if user := os.environ.get(USER):
        return _Password(user, os.environ.get(PASSWORD, ""))
    return None


def _said(text: str) -> str:
    """The first line of another's message, without any secret that it repeats."""
    for secret in filter(None, (os.environ.get(name, "").strip() for name in (PASSWORD, TOKEN))):
        text = text.replace(secret, "***")
    return " ".join(text.strip().partition("\n")[0].split())[:_LONGEST_MESSAGE]


class _Bearer(httpx.Auth):
    def __init__(self, token: str) -> None:
        self._token = token

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        request.headers["Authorization"] = f"Bearer {self._token}"
        yield request


class _Password(httpx.Auth):
    """Digest or Basic, as the server's first challenge asks."""

    def __init__(self, user: str, password: str) -> None:
        self._pair = user, password
        self._scheme: httpx.Auth | None = None

    def auth_flow(self, request: httpx.Request) -> Generator[httpx.Request, httpx.Response, None]:
        if self._scheme is None:
            response = yield request
            if response.status_code != 401:
                return
            offers = response.headers.get_list("www-authenticate")
            digest = any(offer.lower().startswith("digest ") for offer in offers)
            self._scheme = (httpx.DigestAuth if digest else httpx.BasicAuth)(*self._pair)
        yield from self._scheme.auth_flow(request)
