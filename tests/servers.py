"""Real SPARQL servers, each on a free port of 127.0.0.1 and with a folder of its own."""

import os
import re
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from desk import MAIN

from support import program

HOST = "127.0.0.1"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }"


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """Runs inside a `with` block. After `kill`, `start` brings it back with the same data."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.root = f"http://{HOST}:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        log = self.folder / "output.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output
            )
        deadline = time.monotonic() + 180
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                pytest.fail(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            httpx.get(self.query_url, params={"query": "ASK {}"}, trust_env=False)
        except httpx.TransportError:
            return False
        return True


class Oxigraph(Server):
    """As it comes: no password, and a default graph that is not the union."""

    user = password = None

    def __init__(self, folder):
        super().__init__(folder)
        self.query_url = f"{self.root}/query"
        self.store_url = f"{self.root}/store"

    def command(self):
        oxigraph = program("oxigraph", "pip install oxigraph")
        return [oxigraph, "serve", "--location", "data", "--bind", f"{HOST}:{self.port}"]


class Virtuoso(Server):
    """With Debian's limit of 10,000 rows, and the account that every new database has."""

    user = password = "dba"

    def __init__(self, folder):
        super().__init__(folder)
        self.query_url = f"{self.root}/sparql"
        self.store_url = f"{self.root}/sparql-graph-crud-auth"

    def command(self):
        virtuoso = program("virtuoso-t", "apt-get install virtuoso-opensource-7-bin")
        (self.folder / "virtuoso.ini").write_text(
            "[Database]\nDatabaseFile = virtuoso.db\n"
            f"[Parameters]\nServerPort = {HOST}:{free_port()}\nDisableUnixSocket = 1\n"
            "NumberOfBuffers = 10000\n"
            f"[HTTPServer]\nServerPort = {HOST}:{self.port}\nServerThreads = 10\n"
            "[SPARQL]\nResultSetMaxRows = 10000\n"
        )
        return [virtuoso, "+foreground", "+configfile", "virtuoso.ini"]


@contextmanager
def serving(workspace, *options, token=""):
    """A client of `briefgraph serve`, which runs in a process of its own."""
    call = [*MAIN, "--workspace", workspace.path, "serve", "--port", "0", *options]
    environment = os.environ | {"BRIEFGRAPH_SERVE_TOKEN": token}
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            root = re.search(rf"(http://{HOST}:\d+)/ ", process.stderr.readline())[1]
            with httpx.Client(base_url=root, trust_env=False, timeout=120) as client:
                yield client
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


@contextmanager
def relay(server, tamper):
    """The root URL of a proxy that makes a real server misbehave.

    `tamper(request, forward)` returns the response, or None to hang up.
    """

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {k: v for k, v in self.headers.items() if k.lower() != "content-length"}
            url = server.root + self.path
            request = httpx.Request(self.command, url, headers=headers, content=body)
            if response := tamper(request, client.send):
                self.send_response(response.status_code)
                for name, value in response.headers.items():
                    if name.startswith(("content-type", "www-", "x-", "location")):
                        self.send_header(name, value)
                self.send_header("Content-Length", str(len(response.content)))
                self.end_headers()
                self.wfile.write(response.content)

        do_GET = do_POST = do_PUT = do_DELETE = answer  # noqa: N815

        def log_message(self, *_):
            pass

    with (
        httpx.Client(trust_env=False, timeout=120) as client,
        ThreadingHTTPServer((HOST, 0), Handler) as proxy,
    ):
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://{HOST}:{proxy.server_port}"
        finally:
            proxy.shutdown()


def use_credentials(monkeypatch, user=None, password=None, token=None):
    monkeypatch.setenv("no_proxy", HOST)
    for name, value in {"USER": user, "PASSWORD": password, "TOKEN": token}.items():
        monkeypatch.setenv(f"BRIEFGRAPH_REMOTE_{name}", value or "")
