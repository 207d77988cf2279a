"""Servers that cut, stall, refuse and hang up: a real Oxigraph, behind a proxy that tampers."""

import base64
import json
import threading
from itertools import count
from urllib.parse import parse_qs

import httpx
import pytest
from desk import brief, write
from servers import HOST, Oxigraph, relay, use_credentials

from briefgraph.graph import BriefgraphError, Endpoint
from briefgraph.graph._remote import client, reading
from briefgraph.ontology import _extras

NAMES = [f"Engine{number}x" for number in range(60)]
QUOTES = "SELECT ?s ?p { ?s bg:quote ?quote ; ?p ?o }"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    use_credentials(monkeypatch)
    monkeypatch.setattr(client, "_PAUSES", (0, 0))
    monkeypatch.setattr(reading, "_PAUSES", ())


@pytest.fixture
def server(tmp_path, workspace):
    """It holds the workspace."""
    workspace.ingest(write(tmp_path / "1.md", brief(1, *NAMES)))
    with Oxigraph(tmp_path) as running:
        workspace.publish(running.store_url)
        yield running


def query_of(request):
    return parse_qs(request.content.decode())["query"][0]


def cut_at(most, pick=lambda rows: rows):
    def tamper(request, forward):
        answer = forward(request).json()
        rows = answer["results"]["bindings"]
        answer["results"]["bindings"] = (pick(rows) if "OFFSET" in query_of(request) else rows)[
            :most
        ]
        return httpx.Response(200, json=answer)

    return tamper


def test_a_server_that_cuts_without_a_word_is_paged(server, workspace):
    with relay(server, cut_at(128)) as root:
        endpoint = Endpoint(f"{root}/query")
        assert endpoint.items() == workspace.items()
        assert endpoint.facts() == workspace.facts()
        assert endpoint.unanchored(1) == workspace.unanchored(1)
        assert len(endpoint.sparql(QUOTES).rows) == len(workspace.sparql(QUOTES).rows) > 128


def test_pages_that_overlap_are_an_error(server):
    overlapping = cut_at(128, lambda rows: [*rows[:-1], rows[0]])
    with relay(server, overlapping) as root, pytest.raises(BriefgraphError, match="overlap"):
        Endpoint(f"{root}/query").sparql(QUOTES)


@pytest.mark.parametrize(
    ("words", "spoil"),
    [
        ("cut off", lambda reply: httpx.Response(200, headers=reply.headers, text=reply.text[:-3])),
        ("time limit", lambda _: httpx.Response(200, headers={"X-SQL-State": "S1TAT"})),
        ("text/html. Give its query URL", lambda _: httpx.Response(200, html="<p>Log in</p>")),
        ("stopped answering", lambda _: None),
        ("500 Internal Server Error: Full.", lambda _: httpx.Response(500, text="Full\nof it")),
    ],
)
def test_a_partial_reply_is_one_line(server, cli, words, spoil):
    def tamper(request, forward):
        reply = forward(request)
        return spoil(reply) if "bg:quote" in query_of(request) else reply

    with relay(server, tamper) as root:
        assert words in cli.error("facts", "--endpoint", f"{root}/query")


def test_a_stalled_query_meets_its_deadline(server, cli):
    over = threading.Event()

    def stall(request, forward):
        over.wait()

    with relay(server, stall) as root:
        try:
            line = cli.error("sparql", QUOTES, "--timeout", 0.5, "--endpoint", f"{root}/query")
        finally:
            over.set()
    assert "no whole answer by the deadline of 0.5 s" in line


def test_retries_are_bounded(server, workspace):
    def busy_for(failures, requests):
        return lambda r, forward: httpx.Response(503) if next(requests) < failures else forward(r)

    with relay(server, busy_for(2, count())) as root:
        assert Endpoint(f"{root}/query").topics() == workspace.topics()
    requests = count()
    with relay(server, busy_for(99, requests)) as root, pytest.raises(BriefgraphError, match="503"):
        Endpoint(f"{root}/query").topics()
    assert next(requests) == 3


def test_a_server_with_no_union_is_given_the_graphs(server, workspace):
    def strictly_standard(request, forward):
        body = request.content.replace(b"&union-default-graph=", b"")
        headers = {name: request.headers[name] for name in ("accept", "content-type")}
        return forward(httpx.Request("POST", request.url, headers=headers, content=body))

    with relay(server, strictly_standard) as root:
        assert Endpoint(f"{root}/query").unanchored(1) == workspace.unanchored(1)


def test_an_answer_that_spans_a_publish_is_refused(server, workspace, tmp_path):
    workspace.ingest(write(tmp_path / "2.md", brief(2, "BetaKV")))

    def publish_meanwhile(request, forward):
        if "bg:mentionedOn" in query_of(request):
            workspace.publish(server.store_url)
        return forward(request)

    with relay(server, publish_meanwhile) as root:
        with pytest.raises(BriefgraphError, match="while it answered"):
            Endpoint(f"{root}/query").unanchored(1)
        assert Endpoint(f"{root}/query").unanchored(1) == workspace.unanchored(1)


def test_a_publish_cut_at_any_request_heals_and_never_misleads(server, workspace, tmp_path):
    """The failing PUT empties its graph, as one on Virtuoso may."""
    workspace.remove("1.md")
    endpoint = Endpoint(server.query_url)

    def stop_after(last, requests):
        def tamper(request, forward):
            number = next(requests)
            if number == last and request.method == "PUT":
                forward(httpx.Request("DELETE", request.url))
            return forward(request) if number < last else None

        return tamper

    for last in count():
        workspace.ingest(write(tmp_path / "2.md", brief(2, f"Before{last}x")))
        workspace.ingest(write(tmp_path / "3.md", brief(3, "Steady")))
        workspace.publish(server.store_url)
        before = workspace.facts()
        workspace.ingest(write(tmp_path / "2.md", brief(2, f"After{last}x")))
        with relay(server, stop_after(last, count())) as root:
            try:
                workspace.publish(f"{root}/store")
                break
            except BriefgraphError as error:
                assert "stopped answering" in str(error)
        try:
            assert endpoint.facts() == before
        except BriefgraphError as error:
            assert "has not finished publishing" in str(error)
        workspace.remove("3.md")
        workspace.publish(server.store_url)
        everything = "SELECT ?s ?p ?o { ?s ?p ?o FILTER (!CONTAINS(STR(?p), 'publish#')) }"
        theirs, ours = (graph.sparql(everything).rows for graph in (endpoint, workspace))
        assert sorted(map(json.dumps, theirs)) == sorted(map(json.dumps, ours))
    assert last > 8


@pytest.mark.parametrize(
    ("credentials", "header"),
    [
        ({"token": "s3cret"}, "Bearer s3cret"),
        (
            {"user": "me", "password": "密码"},
            f"Basic {base64.b64encode('me:密码'.encode()).decode()}",
        ),
    ],
)
def test_credentials_come_from_the_environment(server, cli, monkeypatch, credentials, header):
    def guard(request, forward):
        if request.headers.get("authorization") == header:
            return forward(request)
        return httpx.Response(401, headers={"WWW-Authenticate": 'Basic realm="graph"'})

    with relay(server, guard) as root:
        assert "wants credentials" in cli.error("publish", f"{root}/store")
        use_credentials(monkeypatch, **credentials)
        assert "0 unchanged" in cli("publish", f"{root}/store", "--afresh").stdout


def test_no_secret_is_printed(server, cli, monkeypatch):
    use_credentials(monkeypatch, token="s3cret")

    def echo(request, forward):
        return httpx.Response(400, text=f"Bad header: {request.headers['authorization']}")

    with relay(server, echo) as root:
        for url in (f"{root}/store?key=s3cret", root.replace("//", "//me:s3cret@"), "me:s3cret@"):
            assert "s3cret" not in cli.error("publish", url)


def test_a_wrong_call_is_one_line(cli, workspace, tmp_path):
    with Oxigraph(tmp_path) as server:
        assert "There is no workspace" in cli.error("publish", server.store_url)
        workspace.ingest(write(tmp_path / "1.md", brief(1, "AlphaDB")))
        assert "never published" in cli.error("publish", server.store_url, "--withdraw")
        assert "cannot name a workspace" in cli.error("publish", server.store_url, "--name", "a:b")
        assert "no http:// or https:// URL" in cli.error("publish", f"{HOST}:{server.port}")
        assert workspace.publish(server.store_url).sent


@pytest.mark.parametrize(
    ("extra", "call"),
    [
        ("remote", ["publish", "URL"]),
        ("remote", ["items", "--endpoint", "URL"]),
        ("serve", ["serve"]),
        ("mcp", ["mcp"]),
    ],
)
def test_a_missing_extra_names_its_install_command(cli, monkeypatch, extra, call):
    monkeypatch.setattr(_extras, "find_spec", lambda module: None)
    assert f"pip install '.[{extra}]'" in cli.error(*call)
