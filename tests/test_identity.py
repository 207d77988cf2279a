"""One thing is one node, and two things are two, from the file to the export."""

import datetime as dt

import pytest
import rdflib

from briefgraph.ontology import BG
from support import EXAMPLES


@pytest.fixture
def ingest(workspace, tmp_path):
    """Ingests a brief of a day in March 2026."""

    def ingest(body, day=2):
        file = tmp_path / f"{day}.md"
        file.write_text(f"# caching · brief (2026-03-{day:02})\n\n{body}\n", "utf-8")
        assert not workspace.ingest(file).failures

    return ingest


def flags(*names):
    return "\n\n".join(f"### Increment {n} · NET-new · {name}" for n, name in enumerate(names, 1))


def exported(cli):
    return rdflib.Graph().parse(data=cli("export").stdout, format="turtle")


@pytest.mark.parametrize(
    "names",
    [
        ("SGLang", "sglang"),
        ("Fox Cache", "Fox-Cache"),
        ("FoxCache", "ＦｏｘＣａｃｈｅ"),
        ("FoxCache (arXiv:2603.00001)", "Scent Eviction (arXiv:2603.00001v2)"),
    ],
)
def test_two_spellings_are_one_item(workspace, ingest, names):
    for day, name in enumerate(names, 2):
        ingest(flags(name), day)
    assert [row.runs_waited for row in workspace.unanchored(1)] == [2]


@pytest.mark.parametrize(
    "names",
    [
        ("投机解码", "前缀缓存"),
        ("DeepSeek-V3", "DeepSeek-V4"),
        ("FoxServe", "FoxServe v0.7"),
        ("FoxServe v0.7", "FoxServe v0.70"),
        ("FoxCache (arXiv:2609.03430)", "OwlCache (arXiv:2610.03430)"),
    ],
)
def test_two_things_are_two_items_with_valid_iris(cli, workspace, ingest, names):
    ingest(flags(*names))
    assert {row.name for row in workspace.unanchored(1)} == {n.split(" (")[0] for n in names}
    assert len(set(exported(cli).objects(None, BG.item))) == 2


@pytest.mark.parametrize(
    "name",
    ['Fox"Net"', "Fox<T>", "C#Fox", "Fox\\Net", "R&D-Fox", 'The "Fox" Cache', "Fox <T> Cache"],
)
def test_an_awkward_name_and_section_survive_the_export(cli, ingest, name):
    ingest(flags(f"{name} (arXiv:2603.00001)") + "\n- 建议归入：§1.(1) 推理引擎")
    graph = exported(cli)
    ((item, section),) = graph.subject_objects(BG.proposedFor)
    assert str(graph.value(item, rdflib.SKOS.prefLabel)) == name
    assert str(graph.value(section, rdflib.RDFS.label)) == "§1.(1) 推理引擎"
    ingest(f"{name} is now anchored.", day=3)
    assert cli.json("unanchored", "--runs", "1") == []


def test_a_later_relation_does_not_displace_an_earlier_one(workspace, ingest):
    ingest("FoxCache contradicts OwlCache.", day=2)
    ingest("FoxCache complements ElkCache.", day=3)
    assert workspace.sparql("ASK { ?a bg:contradicts ?b ; bg:complements ?c }").rows == [
        {"ask": True}
    ]


def test_a_deleted_flag_is_gone(workspace, ingest):
    ingest("- FoxCache is NET-new.\n- OwlCache is NET-new.")
    ingest("- FoxCache is NET-new.")
    assert [fact.subject_name for fact in workspace.facts()] == ["FoxCache"]


def test_briefs_are_dated_by_their_text_and_not_by_their_files(workspace, tmp_path):
    for name, brief in zip("cba", sorted(EXAMPLES.rglob("*brief.md")), strict=True):
        (tmp_path / f"{name}.md").write_bytes(brief.read_bytes())
    workspace.ingest(tmp_path)
    days = [dt.date(2026, 9, 2), dt.date(2026, 9, 8), dt.date(2026, 10, 9)]
    assert [run.date for run in workspace.runs()] == days


def test_the_real_briefs_have_their_systems_every_kind_of_node_and_every_edge(inference):
    systems = inference.sparql("SELECT ?name { ?s a bg:System ; skos:prefLabel ?name }").rows
    assert {"vLLM", "SGLang", "llm-d"} <= {row["name"] for row in systems}
    nodes = [f"?s a bg:{kind}" for kind in ("Paper", "Section", "Source", "Contradiction")]
    edges = [f"?s bg:{e} ?o" for e in ("adjacentTo", "complements", "contradicts", "anchoredIn")]
    assert [p for p in nodes + edges if not inference.sparql(f"ASK {{ {p} }}").rows[0]["ask"]] == []


def test_three_forms_of_a_reports_name_are_one_item(ingest, workspace):
    ingest("### 增量 1 · NET-new · Acme 误编译事故复盘\n\nAcme 事故尚未锚入。")
    ingest("Acme 事故复盘已锚入 §2.1。", day=3)
    assert len(workspace.items()) == 1


def test_a_short_form_does_not_bridge_two_reports(ingest, workspace):
    ingest("Acme billing postmortem is anchored in §1.")
    ingest("### Increment 1 · NET-new · Acme postmortem", day=3)
    ingest("Acme outage postmortem is not anchored.", day=4)
    assert [row.state for row in workspace.unanchored(1)] == ["waiting"]
