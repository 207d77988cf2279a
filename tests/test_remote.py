"""`publish` and `--endpoint` against real Oxigraph and Virtuoso."""

import datetime as dt
import io
import json
import shutil
from collections import Counter

import httpx
import pytest
import rdflib
from desk import brief, contents, living, waiting, write
from rdflib.compare import isomorphic
from servers import Oxigraph, Virtuoso, relay, use_credentials

from briefgraph.exports import to_rdflib
from briefgraph.graph import BriefgraphError, Endpoint, Published, Workspace
from briefgraph.graph._questions.shipped import parameters_of
from briefgraph.graph._remote import client, reading
from support import Cli

NAMES = ("one", "two", "one-more")
MANY = 10_001  # the most that Virtuoso gives at once


@pytest.fixture(scope="module", params=[Oxigraph, Virtuoso])
def running(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(running, monkeypatch, tmp_path):
    """It holds nothing of ours at the start of each test."""
    use_credentials(monkeypatch, running.user, running.password)
    monkeypatch.setattr(client, "_PAUSES", (0, 0))
    monkeypatch.setattr(reading, "_PAUSES", ())
    for name in NAMES:
        Workspace(tmp_path / "absent").withdraw(running.store_url, name=name)
    return running


@pytest.fixture
def endpoint(server):
    return Endpoint(server.query_url)


@pytest.fixture
def notes(tmp_path, workspace):
    write(tmp_path / "notes" / "1.md", brief(1, "AlphaDB", "BetaKV"))
    write(tmp_path / "notes" / "2.md", brief(2, "GammaFS"))
    workspace.ingest(tmp_path / "notes")
    return tmp_path / "notes"


def publish_copy(workspace, server, name, tmp_path):
    """Publishing writes the name, and the shared workspaces must stay as they are."""
    copy = Workspace(shutil.copytree(workspace.path, tmp_path / name))
    copy.publish(server.store_url, name=name)


def bag(rows):
    return Counter(json.dumps(row, sort_keys=True) for row in rows)


def graphs_on(endpoint):
    query = (
        """SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } FILTER STRSTARTS(STR(?g), "urn:brief") }"""
    )
    return {row["g"] for row in endpoint.sparql(query).rows}


def assert_mirrors(endpoint, workspace):
    """The server holds the workspace's triples under the name `one`, and no others."""
    query = """CONSTRUCT { ?s ?p ?o } { GRAPH ?g { ?s ?p ?o }
      FILTER (STRSTARTS(STR(?g), "urn:briefgraph:workspace:one:") && ?s != ?g) }"""
    subjects = {row["subject"] for row in endpoint.sparql(query).rows}
    assert subjects == {row["s"] for row in workspace.sparql("SELECT ?s { ?s ?p ?o }").rows}
    assert endpoint.facts() == workspace.facts()
    assert endpoint.unanchored(1) == workspace.unanchored(1)


@pytest.mark.parametrize("corpus", ["example", "rag", "inference"])
def test_every_question_and_shipped_query_has_the_same_answer(
    corpus, request, server, endpoint, tmp_path
):
    local = request.getfixturevalue(corpus)
    publish_copy(local, server, "one", tmp_path)
    topic = max(local.topics(), key=lambda topic: topic.runs)
    eve = topic.last_run - dt.timedelta(days=1)
    narrowed = {"topic": topic.name, "as_of": eve}
    item = local.unanchored(1)[0].id
    for ask in (
        lambda graph: graph.topics(),
        lambda graph: graph.unanchored(1),
        lambda graph: graph.unanchored(1, **narrowed),
        lambda graph: graph.items(),
        lambda graph: graph.items(topic=topic.name),
        lambda graph: graph.facts(),
        lambda graph: graph.contradictions(include_resolved=True),
        lambda graph: graph.unread(),
        lambda graph: graph.unread(**narrowed),
        lambda graph: graph.show(item),
        lambda graph: graph.seen_in(f"{item}\n2699.00001"),
    ):
        assert ask(endpoint) == ask(local)
    for name in local.named_queries():
        queries = [name]
        if "as_of" in parameters_of(name):
            queries += (local.named_query(name, as_of=day) for day in (topic.last_run, eve))
        for query in queries:
            assert bag(endpoint.sparql(query).rows) == bag(local.sparql(query).rows), query


@pytest.mark.parametrize("corpus", ["example", "storage"])
def test_rdflib_gives_the_same_rows_for_every_shipped_query(corpus, request):
    local = request.getfixturevalue(corpus)
    graph = to_rdflib(local)
    for name in local.named_queries():
        theirs = graph.query(local.named_query(name))
        ours = rdflib.query.Result.parse(io.BytesIO(local.sparql(name).data), format="json")
        assert Counter(map(tuple, theirs)) == Counter(map(tuple, ours)), name


def test_commands_answer_with_no_local_workspace(server, cli, notes, tmp_path):
    said = cli("publish", server.store_url, "--name", "one").stdout
    assert said.startswith("Published as one. Graphs: ")
    elsewhere = Cli(tmp_path / "nothing")
    for call in (["unanchored", "--runs", "1"], ["items"], ["facts"], ["contradictions"]):
        assert elsewhere.json("--endpoint", server.query_url, *call) == cli.json(*call)
    call = ["sparql", "SELECT ?name { ?item skos:prefLabel ?name } ORDER BY ?name"]
    assert elsewhere.json(*call, "--endpoint", server.query_url) == cli.json(*call) != []
    assert not elsewhere.workspace.exists()


def test_every_form_of_query_and_any_text_survive(server, endpoint, workspace, tmp_path):
    odd = '缓存 "a" \\ 😀 <b>&'
    workspace.ingest(write(tmp_path / f"{odd}.md", brief(1, "AlphaDB", topic="推理")))
    workspace.publish(server.store_url, name="one")
    assert_mirrors(endpoint, workspace)
    assert odd in endpoint.facts(topic="推理")[0].document
    assert endpoint.sparql('ASK { ?topic rdfs:label "推理" }').rows == [{"ask": True}]
    assert endpoint.sparql('ASK { ?topic rdfs:label "存储" }').rows == [{"ask": False}]
    query = "CONSTRUCT WHERE { ?source bg:location ?location }"
    ours, theirs = (
        rdflib.Graph().parse(data=graph.sparql(query).data, format="nt")
        for graph in (workspace, endpoint)
    )
    assert len(ours) and isomorphic(ours, theirs)
    cut = endpoint.sparql("SELECT * { ?s bg:quote ?quote }", limit=1)
    assert (len(cut.rows), cut.truncated) == (1, True)


def test_only_changed_graphs_are_sent_and_vanished_ones_go(server, endpoint, workspace, notes):
    first = workspace.publish(server.store_url, name="one")
    assert workspace.publish(server.store_url) == Published("one", 0, 0, first.sent)
    before = {graph.name: graph.digest for graph in workspace._graphs()}
    workspace.ingest(write(notes / "db.md", living(3, "AlphaDB")))
    workspace.remove("2.md")
    changed = [g for g in workspace._graphs() if g.triples and before.get(g.name) != g.digest]
    second = workspace.publish(server.store_url)
    assert (second.sent, second.removed) == (len(changed), 1)
    assert second.unchanged >= 2
    assert_mirrors(endpoint, workspace)
    assert workspace.publish(server.store_url, afresh=True).unchanged == 0
    assert all(check.state == "ok" for check in workspace.doctor())


def test_workspaces_share_a_server_with_no_doubled_rows(
    server, endpoint, workspace, notes, tmp_path
):
    other = Workspace(tmp_path / "other")
    other.ingest(write(tmp_path / "net.md", brief(1, "AlphaDB", "DeltaNet", topic="net")))
    both = Workspace(tmp_path / "both")
    both.ingest(notes, tmp_path / "net.md")
    other.publish(server.store_url, name="one-more")
    theirs = graphs_on(endpoint)
    workspace.publish(server.store_url, name="one")
    assert endpoint.unanchored(1) == both.unanchored(1)
    assert endpoint.items() == both.items()
    assert endpoint.facts() == both.facts()
    for name in both.named_queries():
        assert bag(endpoint.sparql(name).rows) == bag(both.sparql(name).rows), name
    workspace.withdraw(server.store_url)
    assert graphs_on(endpoint) == theirs
    assert waiting(endpoint) == ["AlphaDB", "DeltaNet"]


def test_two_real_corpora_share_a_server(server, endpoint, example, storage, tmp_path):
    publish_copy(example, server, "one", tmp_path)
    publish_copy(storage, server, "two", tmp_path)
    assert endpoint.unanchored() == example.unanchored() + storage.unanchored()
    assert len(endpoint.facts()) == len(example.facts()) + len(storage.facts())
    assert endpoint.contradictions() == example.contradictions() + storage.contradictions()


def test_a_topic_published_twice_is_told(server, workspace, notes):
    for name in ("one", "two"):
        workspace.publish(server.store_url, name=name)
    told = []
    endpoint = Endpoint(server.query_url, notify=told.append)
    assert endpoint.unanchored(1) == workspace.unanchored(1)
    assert endpoint.facts() == workspace.facts()
    assert len(told) == 1 and "one and two each publish the topic db" in told[0]


def test_others_data_on_the_server_is_kept_and_not_taken_for_ours(
    server, endpoint, workspace, notes
):
    concept = '<urn:test:a> <http://www.w3.org/2004/02/skos/core#prefLabel> "Thesaurus" .'
    with client.connect(server.store_url, "") as store:
        graph = {"graph": "urn:test:thesaurus"}
        store.send("PUT", graph, content=concept, headers={"Content-Type": "text/turtle"})
        try:
            workspace.publish(server.store_url, name="one")
            assert endpoint.items() == workspace.items()
            workspace.withdraw(server.store_url)
            assert b"Thesaurus" in store.send("GET", graph).body
        finally:
            store.send("DELETE", graph)


def test_more_than_10000_rows_come_back_whole(server, endpoint, workspace, tmp_path):
    workspace.ingest(write(tmp_path / "1.md", brief(1, *(f"Engine{n}x" for n in range(105)))))
    workspace.publish(server.store_url, name="one")
    pairs = "{ ?a bg:arxiv ?arxiv . ?b skos:prefLabel ?name }"
    for query in (
        f"# Rows that all differ.\nPREFIX select: <urn:a#> SELECT ?a ?name {pairs} # end",
        f"SELECT ?name {pairs}",
    ):
        rows = endpoint.sparql(query).rows
        assert len(rows) > MANY
        assert bag(rows) == bag(workspace.sparql(query).rows)
    ordered = f"SELECT ?arxiv ?name {pairs} ORDER BY DESC(?name) ?arxiv"
    assert endpoint.sparql(ordered).rows == workspace.sparql(ordered).rows
    graph = f"CONSTRUCT {{ ?a bg:complements ?b }} {pairs}"
    if isinstance(server, Virtuoso):
        with pytest.raises(BriefgraphError, match="cut the graph at 10,001 triples"):
            endpoint.sparql(graph)
    else:
        assert len(endpoint.sparql(graph).rows) > MANY
    # Many solutions may give few triples, and those must not be cut either.
    few = f"CONSTRUCT {{ ?a bg:arxiv ?arxiv . ?b skos:prefLabel ?name }} {pairs}"
    assert bag(endpoint.sparql(few).rows) == bag(workspace.sparql(few).rows)


def test_a_wrong_password_is_one_line_and_changes_nothing(server, cli, notes, monkeypatch):
    def guard(request, forward):
        return httpx.Response(401, headers={"WWW-Authenticate": "Basic"}, text="not hunter2")

    use_credentials(monkeypatch, "dba", "hunter2")
    with relay(server, guard) as guarded:
        url = server.store_url if server.password else f"{guarded}/store"
        line = cli.error("publish", url, "--name", "one")
    assert "refused the credentials (401 Unauthorized)" in line
    assert "hunter2" not in line
    assert "holds no briefs" in cli.error("items", "--endpoint", server.query_url)


def test_a_server_that_stops_mid_publish_heals_at_the_next(server, endpoint, cli, workspace, notes):
    workspace.publish(server.store_url, name="one")
    workspace.ingest(write(notes / "3.md", brief(3, "DeltaNet")))
    kept = contents(workspace.path / "sources"), workspace.facts()

    def stop_before_the_last(stage, done, total):
        if stage == "Publishing" and done == total - 1:
            server.kill()

    try:
        with pytest.raises(BriefgraphError, match="Nothing is lost: publish again") as raised:
            Workspace(workspace.path, progress=stop_before_the_last).publish(server.store_url)
        assert "\n" not in str(raised.value)
        assert "cannot be reached" in cli.error("publish", server.store_url)
        assert "cannot be reached" in cli.error("unanchored", "--endpoint", server.query_url)
    finally:
        server.kill()
        server.start()
    assert (contents(workspace.path / "sources"), workspace.facts()) == kept
    assert "one has not finished publishing" in cli.error("items", "--endpoint", server.query_url)
    # Back to the state that the ledger names, though the server holds parts of another.
    workspace.remove("3.md")
    workspace.publish(server.store_url)
    assert_mirrors(endpoint, workspace)


def test_the_other_url_of_the_server_is_told_apart(server, cli, notes):
    assert "Give its Graph Store URL" in cli.error("publish", server.query_url, "--name", "one")
    assert "Give its query URL" in cli.error("items", "--endpoint", server.store_url)
    assert "Give its Graph Store URL" in cli.error("publish", f"{server.root}/nothing")


def test_an_interrupted_withdrawal_does_not_advise_publishing(server, workspace, notes):
    workspace.publish(server.store_url, name="one")

    def stop(stage, done, total):
        if stage == "Removing":
            server.kill()

    try:
        with pytest.raises(BriefgraphError, match="Nothing is lost: withdraw again"):
            Workspace(workspace.path, progress=stop).withdraw(server.store_url)
    finally:
        server.kill()
        server.start()
    assert workspace.withdraw(server.store_url).removed
