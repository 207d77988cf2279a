"""Each export is read back by a parser that we did not write."""

import csv
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import bibtexparser
import networkx as nx
import pyoxigraph
import pytest
import rdflib
from desk import named_quads

from briefgraph.exports import export, to_networkx, to_rdflib
from briefgraph.exports._bibtex import bibtex
from briefgraph.exports._files import write_atomically
from briefgraph.exports._network_builder import build_network
from briefgraph.exports._property_graph import graphml, property_graph
from briefgraph.graph import Workspace
from briefgraph.ontology import BG, BriefgraphError
from briefgraph.ontology._records import Item
from support import CORPORA, corpus_of

EDGES = {
    "adjacent-to": BG.adjacentTo,
    "complements": BG.complements,
    "contradicts": BG.contradicts,
    "differs-from": BG.differsFrom,
    "anchored-in": BG.anchoredIn,
    "proposed-for": BG.proposedFor,
    "concerns": BG.concerns,
    "release-of": BG.releaseOf,
}


def stored_quads(workspace):
    with workspace._store() as store:
        return set(store)


def triples_of(quads):
    return {quad.triple for quad in quads}


def written(workspace, file, **options):
    export(workspace, file, **options)
    return file


def bibliography(workspace, tmp_path, **options):
    text = written(workspace, tmp_path / "items.bib", **options).read_text("utf-8")
    return bibtexparser.loads(text).entries_dict


@pytest.mark.filterwarnings("ignore:ConjunctiveGraph")  # inside rdflib's own JSON-LD parser
@pytest.mark.parametrize("name", ["graph.ttl", "graph.jsonld"])
def test_rdflib_reads_back_every_triple(each_workspace, tmp_path, name):
    graph = rdflib.Graph().parse(written(each_workspace, tmp_path / name))
    stored = "".join(f"{quad.triple} .\n" for quad in stored_quads(each_workspace))
    assert set(graph) == set(rdflib.Graph().parse(data=stored, format="turtle"))
    assert set(graph) == set(to_rdflib(each_workspace))


@pytest.mark.parametrize("name", ["graph.trig", "graph.nq"])
def test_the_named_graphs_come_back(each_workspace, tmp_path, name):
    quads = list(pyoxigraph.parse(path=written(each_workspace, tmp_path / name)))
    assert len(quads) == len(set(quads))
    assert set(quads) == set(named_quads(each_workspace))
    assert triples_of(quads) == triples_of(stored_quads(each_workspace))


@pytest.mark.skipif(not shutil.which("rapper"), reason="no rapper: `apt-get install raptor2-utils`")
def test_raptor_reads_the_turtle(each_workspace, tmp_path):
    command = ["rapper", "-q", "-i", "turtle", written(each_workspace, tmp_path / "graph.ttl")]
    ntriples = subprocess.run(command, capture_output=True, check=True).stdout
    quads = pyoxigraph.parse(ntriples, pyoxigraph.RdfFormat.N_TRIPLES)
    assert triples_of(quads) == triples_of(stored_quads(each_workspace))


def test_turtle_reads_from_the_vocabulary_down(storage_cli):
    turtle = storage_cli("export").stdout
    item = 'item:2610.03127\n    a bg:Paper ;\n    skos:prefLabel "Siltgate" ;\n'
    assert turtle.index("\nbg:Paper\n") < turtle.index(item) < turtle.index("a bg:Statement")


@pytest.mark.parametrize("format_", ["turtle", "jsonld", "graphml", "bibtex"])
def test_bytes_depend_on_neither_place_nor_hashing_nor_locale(storage_cli, tmp_path, format_):
    other = Workspace(tmp_path / "other")
    other.ingest(CORPORA / "storage-team" / "docs")
    program = "from briefgraph.cli import main; main()"
    command = [sys.executable, "-c", program, "--workspace", other.path, "export", "--format"]
    settings = {"PYTHONHASHSEED": "7", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([*command, format_, "-o", tmp_path / "x"], env=os.environ | settings, check=True)
    ours = storage_cli("export", "--format", format_).stdout_bytes
    assert (tmp_path / "x").read_bytes() == ours


def test_items_only_keeps_edges_and_drops_evidence(storage):
    whole, small = to_rdflib(storage), to_rdflib(storage, items_only=True)
    for edge in set(EDGES.values()) - {BG.concerns}:
        assert set(small[:edge:]) == set(whole[:edge:])
    assert list(whole[: BG.quote :])
    assert not list(small[: BG.quote :])
    graph = to_networkx(storage, items_only=True)
    kinds = {kind for _, kind in graph.nodes(data="kind")}
    assert kinds == {"paper", "system", "release", "report", "section"}
    assert not any(evidence for *_, evidence in graph.edges(data="evidence"))


def test_networkx_has_the_nodes_and_edges_of_the_rdf(each_workspace):
    graph, rdf = to_networkx(each_workspace), to_rdflib(each_workspace)
    assert isinstance(graph, nx.MultiDiGraph)
    iri = {node: rdflib.URIRef(value) for node, value in graph.nodes(data="iri")}
    for predicate, edge in EDGES.items():
        ours = {(iri[a], iri[b]) for a, b, key in graph.edges(keys=True) if key == predicate}
        assert ours == set(rdf[:edge:])
    for kind in ("paper", "system", "release", "report", "section", "contradiction", "run"):
        ours = {iri[node] for node, its_kind in graph.nodes(data="kind") if its_kind == kind}
        assert ours == set(rdf[: rdflib.RDF.type : BG[kind.capitalize()]])


def test_a_networkx_edge_carries_its_quotes(storage):
    graph = to_networkx(storage)
    named = {label: node for node, label in graph.nodes(data="label")}
    first = graph[named["FarPage"]][named["Drift"]]["contradicts"]["evidence"][0]
    assert (first["document"], first["line"]) == ("2026-10-12-storage-brief.md", 28)
    assert "contradicts FarPage" in first["quote"]


def test_graphml_comes_back_with_unique_edge_ids(each_workspace, tmp_path):
    file, graph = written(each_workspace, tmp_path / "g.graphml"), to_networkx(each_workspace)
    read = nx.read_graphml(file, force_multigraph=True)
    assert dict(read.nodes(data="kind")) == dict(graph.nodes(data="kind"))
    assert sorted(read.edges(data="predicate")) == sorted(graph.edges(keys=True))
    ids = [edge.get("id") for edge in ElementTree.parse(file).iterfind(".//{*}edge")]
    assert len(set(ids)) == graph.number_of_edges()


def test_csv_comes_back_and_holds_no_formula(each_workspace, tmp_path):
    files, graph = export(each_workspace, tmp_path / "graph.csv"), to_networkx(each_workspace)
    assert [file.name for file in files] == ["graph.nodes.csv", "graph.edges.csv"]
    nodes, edges = (list(csv.DictReader(f.read_text("utf-8").split("\n"))) for f in files)
    assert [row["id:ID"] for row in nodes] == list(graph)
    ends = [(e[":START_ID"], e[":END_ID"], e[":TYPE"].lower().replace("_", "-")) for e in edges]
    assert ends == list(graph.edges(keys=True))
    assert not [cell for row in nodes + edges for cell in row.values() if cell.startswith("=")]


def test_bibtex_of_a_section_by_number_or_title(storage, tmp_path):
    entries = bibliography(storage, tmp_path, section="§1.1")
    assert entries["2610.03127"]["eprint"] == "2610.03127"
    assert entries["2610.03127"]["title"].startswith("{Siltgate")
    assert "2610.02254" not in entries
    assert entries == bibliography(storage, tmp_path, section="lsm compaction")
    assert entries.keys() <= bibliography(storage, tmp_path, section="1").keys()


def test_bibtex_of_a_topic(rag, tmp_path):
    everything = bibliography(rag, tmp_path)
    assert len(everything) == len(rag.items())
    assert set() < bibliography(rag, tmp_path, topic="agent").keys() < everything.keys()


def test_braces_and_commands_stay_text_in_bibtex():
    item = Item(id="检索", name=r"}{ 50% \input", kind="paper", url="https://example.org/}")
    text = "".join(bibtex(corpus_of(items=[item]), None, None))
    [entry] = bibtexparser.loads(text).entries
    assert entry["title"] == r"{\textbraceright{}\textbraceleft{} 50\% \textbackslash{}input}"
    assert (entry["ID"], entry["url"]) == ("68c0-7d22", "https://example.org/%7D")


def test_what_xml_cannot_hold_is_replaced_in_graphml():
    item = Item(id="a", name="<a>\x1b\ufffe&", kind="paper")
    graph = property_graph(build_network(corpus_of(items=[item])), items_only=False)
    read = nx.parse_graphml("".join(graphml(graph)))
    assert read.nodes["item:a"]["label"] == "<a>\ufffd\ufffd&"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["-o", "graph.xyz"], 1, "give --format"),
        (["--format", "csv"], 2, "two files"),
        (["--topic", "rag"], 1, "Only BibTeX"),
        (["--format", "bibtex", "--topic", "ragg"], 1, "Try one of: rag"),
        (["--format", "bibtex", "--section", "§99"], 1, "No section is called"),
        (["-o", "file/graph.ttl"], 1, "Cannot write"),
    ],
)
def test_bad_input_gets_one_line(rag_cli, tmp_path, monkeypatch, arguments, code, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    result = rag_cli("export", *arguments, status=code)
    assert result.stdout == ""
    assert words in result.stderr.splitlines()[-1]
    assert list(tmp_path.iterdir()) == [tmp_path / "file"]


def test_a_failed_write_keeps_the_earlier_file(tmp_path):
    def pieces():
        yield "half"
        raise OSError(28, "No space left on device")

    (file := tmp_path / "graph.ttl").write_text("earlier")
    with pytest.raises(BriefgraphError, match="No space left"):
        write_atomically(file, pieces())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        (file.name, "earlier")
    ]
