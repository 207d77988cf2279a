"""`briefgraph serve` in a process of its own, asked by real clients."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import rdflib
from desk import brief, write
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from servers import HOST, RUNAWAY, serving, use_credentials
from SPARQLWrapper import JSON, POST, POSTDIRECTLY, URLENCODED, SPARQLWrapper

from briefgraph.cli._servers.access import is_loopback
from briefgraph.graph import Endpoint, Workspace

NAMES = "SELECT ?name { ?item skos:prefLabel ?name } ORDER BY ?name"
GRAPH = "CONSTRUCT WHERE { ?item skos:prefLabel ?name }"
KNOWN = ["AlphaDB", "BetaKV"]


def small_workspace(folder):
    workspace = Workspace(folder / "workspace")
    workspace.ingest(write(folder / "1.md", brief(1, *KNOWN, topic="推理")))
    return workspace


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    return small_workspace(tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="module")
def http(served):
    with serving(served, "--allow-host", "Graph.test") as client:
        yield client


@pytest.fixture
def url(http, monkeypatch):
    use_credentials(monkeypatch)
    return str(http.base_url.join("/sparql"))


def ask(http, query, **options):
    return http.post("/sparql", data={"query": query}, **options)


def names(response):
    assert response.status_code == 200, response.text
    return [row["name"]["value"] for row in response.json()["results"]["bindings"]]


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_store_reads_the_graph(url, method):
    graph = rdflib.Graph(SPARQLStore(url, method=method))
    assert sorted(map(str, graph.objects(None, rdflib.SKOS.prefLabel))) == KNOWN
    assert graph.query('ASK { ?topic rdfs:label "推理" }').askAnswer is True


@pytest.mark.parametrize("posting", [None, URLENCODED, POSTDIRECTLY])
def test_sparqlwrapper_reads_rows_and_graphs(url, posting):
    client = SPARQLWrapper(url)
    if posting:
        client.setMethod(POST)
        client.setRequestMethod(posting)
    client.setQuery(GRAPH)
    assert sorted(map(str, client.queryAndConvert().objects())) == KNOWN
    client.setQuery(NAMES)
    client.setReturnFormat(JSON)
    assert [r["name"]["value"] for r in client.queryAndConvert()["results"]["bindings"]] == KNOWN


def test_our_own_endpoint_reads_it(url, served):
    assert Endpoint(url).unanchored(1) == served.unanchored(1) != []


@pytest.mark.parametrize(
    ("query", "accept", "media_type"),
    [
        (NAMES, "", "application/sparql-results+json"),
        (NAMES, "text/*", "text/csv"),
        (NAMES, "application/json", "application/json"),
        (NAMES, "text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values"),
        (NAMES, "*/*, application/sparql-results+json; q=0", "application/sparql-results+xml"),
        (GRAPH, "*/*", "text/turtle"),
        (GRAPH, "application/n-triples", "application/n-triples"),
        (GRAPH, "Application/LD+JSON", "application/ld+json"),
    ],
)
def test_the_format_is_negotiated(http, query, accept, media_type):
    response = ask(http, query, headers={"Accept": accept})
    assert response.headers["content-type"].partition(";")[0] == media_type
    if query == GRAPH:
        assert len(rdflib.Graph().parse(data=response.text, format=media_type)) == len(KNOWN)
    assert "AlphaDB" in response.text


def test_a_request_can_choose_the_dataset(http):
    def asked(query, **dataset):
        return names(ask(http, query, params={k.replace("_", "-"): v for k, v in dataset.items()}))

    items, vocabulary = "urn:briefgraph:graph:items", "urn:briefgraph:graph:vocabulary"
    assert asked(NAMES, default_graph_uri=items) == KNOWN
    assert asked(NAMES, default_graph_uri=vocabulary) == []
    assert asked(NAMES.replace("{", f"FROM <{vocabulary}> {{"), default_graph_uri=items) == KNOWN
    graphs = "SELECT DISTINCT ?name { GRAPH ?name { ?s ?p ?o } }"
    assert asked(graphs, named_graph_uri=items) == [items]


@pytest.mark.parametrize(
    ("status", "words", "request_"),
    [
        (400, "exactly one", {"method": "GET"}),
        (400, "exactly one", {"params": {"query": NAMES}, "data": {"query": NAMES}}),
        (400, "not a SPARQL query", {"data": {"query": "SELECT {"}}),
        (400, "query failed", {"data": {"query": "SELECT ?s { ?s ?p ?o } GROUP BY ?p"}}),
        (400, "query failed", {"data": {"query": NAMES, "default-graph-uri": "no iri"}}),
        (400, "Updates are refused", {"data": {"query": "DROP ALL"}}),
        (400, "Updates are refused", {"data": {"update": "DROP ALL"}}),
        (
            400,
            "UTF-8",
            {"content": b"\xff", "headers": {"Content-Type": "application/sparql-query"}},
        ),
        (403, "--allow-host", {"data": {"query": NAMES}, "headers": {"Host": "rebound.test"}}),
        (405, "Not Allowed", {"method": "PUT"}),
        (406, "text/csv", {"data": {"query": NAMES}, "headers": {"Accept": "text/turtle"}}),
        (413, "Split it up", {"data": {"query": "#" * 40_000}}),
        (415, "only reads", {"headers": {"Content-Type": "application/sparql-update"}}),
    ],
)
def test_a_bad_request_gets_its_status_and_one_line(http, status, words, request_):
    response = http.request(**{"method": "POST", "url": "/sparql", **request_})
    assert response.status_code == status
    assert response.headers["content-type"].startswith("text/plain")
    (line,) = response.text.splitlines()
    assert words in line


def test_service_is_refused(http, url):
    response = ask(http, f"SELECT * {{ SERVICE <{url}> {{ ?s ?p ?o }} }}")
    assert (response.status_code, response.text[:18]) == (400, "SERVICE is refused")


def test_known_hosts_pass(http):
    for host in ("localhost:1", "[::1]:1", "graph.test"):
        assert names(ask(http, NAMES, headers={"Host": host})) == KNOWN
    assert http.get("/", headers={"Host": "localhost.rebound.test"}).status_code == 403


def test_the_explorer_has_a_query_box(http):
    assert '"endpoint":"/sparql"' in http.get("/", params={"topic": "推理"}).text
    assert http.get("/", params={"topic": "absent"}).status_code == 404


def test_limits_are_told_and_an_ingest_is_followed(tmp_path):
    workspace = small_workspace(tmp_path)
    with serving(workspace, "--timeout", "8", "--limit", "3") as http, ThreadPoolExecutor() as pool:
        runaway = pool.submit(ask, http, RUNAWAY)
        assert names(ask(http, NAMES)) == KNOWN
        assert runaway.result().status_code == 504
        assert "ended at its deadline of 8 s" in runaway.result().text
        workspace.ingest(write(tmp_path / "2.md", brief(2, "GammaFS")))
        assert names(ask(http, NAMES)) == [*KNOWN, "GammaFS"]
        assert "GammaFS" in http.get("/").text
        workspace.ingest(write(tmp_path / "3.md", brief(3, "DeltaNet")))
        for query in (NAMES, GRAPH):
            response = ask(http, query)
            assert response.status_code == 422
            assert "more than 3 rows" in response.text
        workspace.path.rename(tmp_path / "moved")
        assert ask(http, NAMES).status_code == http.get("/").status_code == 503


def test_a_token_guards_every_path(served, monkeypatch):
    with serving(served, token="open-sesame") as http:
        for offered in ("", "Bearer wrong", "Basic !", "open-sesame"):
            headers = {"Authorization": offered}
            assert ask(http, NAMES, headers=headers).status_code == 401
            assert http.get("/", headers=headers).status_code == 401
        for credentials in ({"token": "open-sesame"}, {"user": "me", "password": "open-sesame"}):
            use_credentials(monkeypatch, **credentials)
            assert Endpoint(str(http.base_url.join("/sparql"))).items() == served.items()


def test_no_other_address_is_served_without_a_token(cli, monkeypatch):
    """The workspace is absent, so nothing could be bound even if the check failed."""
    monkeypatch.delenv("BRIEFGRAPH_SERVE_TOKEN", raising=False)
    assert "BRIEFGRAPH_SERVE_TOKEN" in cli.error("serve", "--host", "0.0.0.0")
    assert not any(map(is_loopback, ("", "::", "0", "127.0.0.1.test")))
    assert "There is no workspace" in cli.error("serve", "--port", "0")


def test_a_port_in_use_is_one_line(example_cli):
    with socket.create_server((HOST, 0)) as taken:
        line = example_cli.error("serve", "--port", taken.getsockname()[1])
    assert "Address already in use. Give another --host or --port." in line
