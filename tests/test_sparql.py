"""Users' queries, and the shipped ones on a second engine."""

import datetime as dt
import json
from collections import Counter

import pyoxigraph
import pytest
from rdflib import Graph
from rdflib.plugins.sparql import prepareQuery

from briefgraph.graph import BriefgraphError, Workspace
from briefgraph.graph._questions.shipped import query_text
from briefgraph.ontology import BG
from support import ROOT

SYSTEMS = "SELECT ?name { ?item a bg:System ; skos:prefLabel ?name } ORDER BY ?name"
ITEMS = "<urn:briefgraph:graph:items>"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
# Nothing listens on port 1, and the refusal comes before any request.
SERVICE = "<http://127.0.0.1:1/> { ?s ?p ?o }"


@pytest.fixture(scope="module")
def exported(example_cli):
    return Graph().parse(data=example_cli("export").stdout, format="turtle")


def test_a_query_comes_as_text_a_file_or_standard_input(example_cli, tmp_path):
    (tmp_path / "systems.rq").write_text(SYSTEMS, "utf-16")
    rows = example_cli.json("sparql", SYSTEMS)
    assert {"vLLM", "SGLang", "llm-d"} <= {row["name"] for row in rows}
    assert example_cli.json("sparql", tmp_path / "systems.rq") == rows
    assert example_cli.json("sparql", "-", input=SYSTEMS) == rows
    assert example_cli.json("sparql", input=SYSTEMS) == rows


@pytest.mark.parametrize(
    "edge", ["adjacentTo", "complements", "contradicts", "differsFrom", "anchoredIn", "proposedFor"]
)
def test_each_edge_needs_no_graph_clause(example_cli, edge):
    assert example_cli.json("sparql", f"ASK {{ ?a bg:{edge} ?b }}") == [{"ask": True}]


def test_values_keep_their_types(example):
    query = 'SELECT (1 AS ?i) (0.5 AS ?f) (true AS ?b) ("\\u89e3\\t" AS ?s) ?none {}'
    row = {"i": 1, "f": 0.5, "b": True, "s": "解\t", "none": None}
    assert example.sparql(query).rows == example.sparql(query, limit=5).rows == [row]


@pytest.mark.parametrize(
    "query", ["CONSTRUCT WHERE { ?a bg:contradicts ?b }", "DESCRIBE ?a { ?a bg:contradicts ?b }"]
)
def test_a_graph_is_printed_as_turtle(example_cli, query):
    graph = Graph().parse(data=example_cli("sparql", query).stdout, format="turtle")
    assert len(list(graph.subject_objects(BG.contradicts))) == 2


def test_a_users_own_prefix_and_dataset_win(example):
    assert example.sparql("PREFIX bg: <urn:other#> ASK { ?a a bg:Paper }").rows == [{"ask": False}]
    assert example.sparql("SELECT * FROM <urn:none> { ?s ?p ?o }").rows == []


@pytest.mark.parametrize(
    "query",
    [
        "SELECT ?g (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } } GROUP BY ?g",
        "SELECT ?item ?g { ?item a bg:System . gRaPh ?g { ?item bg:anchoredIn [] } }",
        f"SELECT ?s {{ ?s a bg:Paper FILTER EXISTS {{ GRAPH {ITEMS} {{ ?s bg:arxiv [] }} }} }}",
        "SELECT ?g { { SELECT DISTINCT ?g { GRAPH ?g { [] a bg:Run } } } }",
        f"SELECT DISTINCT ?class FROM {ITEMS} {{ [] a ?class }}",
        f"SELECT DISTINCT ?g FROM NAMED {ITEMS} {{ GRAPH ?g {{ ?s ?p ?o }} }}",
    ],
)
def test_named_graphs_answer_as_they_do_in_the_export(example_cli, example, query):
    store = pyoxigraph.Store()
    store.load(example_cli("export", "--format", "nquads").stdout, pyoxigraph.RdfFormat.N_QUADS)
    union = "FROM" not in query
    theirs = store.query(query, prefixes={"bg": str(BG)}, use_default_graph_as_union=union)
    ours = pyoxigraph.parse_query_results(
        example.sparql(query).data, pyoxigraph.QueryResultsFormat.JSON
    )
    assert Counter(map(tuple, ours)) == Counter(map(tuple, theirs)) != {}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("DROP ALL", "Updates are refused"),
        ("INSERT DATA { <urn:a> <urn:b> <urn:c> }", "Updates are refused"),
        (f"SELECT * {{ SERVICE {SERVICE} }}", "SERVICE is refused"),
        (f"ASK {{ FILTER EXISTS {{ {{ SELECT * {{ sErViCe SILENT{SERVICE} }} }} }} }}", "SERVICE"),
        (f"SELECT * {{ # a comment\rSERVICE {SERVICE}\n}}", "SERVICE is refused"),
        (f'SELECT * {{ BIND("\\u0022" AS ?q) SERVICE {SERVICE} }}', "SERVICE is refused"),
        ("SELECT * {\n ?s ?p", "line"),
        ("SELECT * { ?s gb:id ?o }", "gb: is not declared"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "The query failed"),
        ("unanchord", "Try one of: unanchored"),
        ("absent.rq", "absent.rq: No such file"),
        ("", "not a SPARQL query"),
        ("ASK " + "{" * 2000, "too long or too deep"),
    ],
)
def test_a_refused_or_broken_query_gets_one_line(example_cli, query, cause):
    assert cause in example_cli.error("sparql", query)


def test_a_misspelt_term_is_not_a_silent_empty_answer(example_cli):
    assert "Did you mean bg:Paper" in example_cli("sparql", "ASK { ?a a bg:Papr }").stderr
    assert example_cli("sparql", SYSTEMS).stderr == ""


def test_the_word_service_is_welcome_as_text(example):
    assert example.sparql('ASK { FILTER ("SERVICE" != "DROP ALL") }').rows == [{"ask": True}]


@pytest.mark.parametrize("query", ["SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"])
def test_a_row_limit_is_announced_only_when_it_cuts(example, query):
    cut, whole = example.sparql(query, limit=7), example.sparql(f"{query} LIMIT 7", limit=7)
    assert (len(cut.rows), cut.truncated) == (7, True)
    assert (len(whole.rows), whole.truncated) == (7, False)


def test_a_runaway_query_is_ended_and_blocks_nobody(example):
    with pytest.raises(BriefgraphError, match="deadline"):
        example.sparql(RUNAWAY, timeout=0.5)
    assert example.sparql("ASK {}").rows == [{"ask": True}]


@pytest.mark.parametrize("path", sorted(ROOT.glob("graph/queries/**/*.rq")), ids=lambda p: p.stem)
def test_every_file_is_sparql_under_its_question(path):
    text = path.read_text("utf-8")
    assert text.startswith("# ") and "?" in text.partition("\n")[0]
    assert prepareQuery(text).algebra.name == "SelectQuery"


@pytest.mark.parametrize("name", Workspace.named_queries())
def test_a_shipped_query_gives_the_same_rows_on_rdflib(example, exported, name):
    answer = json.loads(exported.query(example.named_query(name)).serialize(format="json"))
    theirs = [{k: v["value"] for k, v in row.items()} for row in answer["results"]["bindings"]]
    answer = json.loads(example.sparql(name).data)
    ours = [{k: v["value"] for k, v in row.items()} for row in answer["results"]["bindings"]]
    assert ours
    assert ours == theirs


@pytest.mark.parametrize(
    "options", [(), ("--runs", 1, "--topic", "inference", "--as-of", "2026-09-08")]
)
def test_the_printed_query_gives_the_same_items_on_the_export(example_cli, exported, options):
    query = example_cli("unanchored", "--show-query", *options).stdout
    listed = {(row["id"], row["state"]) for row in example_cli.json("unanchored", *options)}
    assert listed
    assert {(str(row.id), str(row.state)) for row in exported.query(query)} == listed


def test_a_parameter_cannot_change_a_query():
    hostile = '" } ; DROP ALL ; # $runs \\u0022\n'
    text = query_text("parts/item", item=hostile, as_of=dt.date.min)
    assert str(prepareQuery(text).algebra).count("Literal(") == 1


def test_a_shipped_query_takes_only_its_own_parameters(example_cli):
    rows = example_cli.json("sparql", "relations", "--item", "2505.11329")
    assert {row["name"] for row in rows} == {"TokenWeave"}
    assert "takes no item" in example_cli.error("sparql", "citations", "--item", "vLLM")
