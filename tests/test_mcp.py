"""`briefgraph mcp` in a process of its own, asked by the SDK's client."""

import json
from contextlib import contextmanager

import pytest
import rdflib
from anyio.from_thread import start_blocking_portal
from desk import MAIN, brief, contents, living, names, waiting, write
from mcp import Client, StdioServerParameters
from servers import RUNAWAY

from briefgraph.cli._servers.pages import PAGE_BYTES, page_of
from briefgraph.graph import BriefgraphError, Evidence, Seen

READING = {"seen", "unanchored", "show", "search", "plan", "suggest", "audit", "unread", "sparql"}


class Agent:
    def __init__(self, portal, client):
        self.run = portal.call
        self.client = client

    def __call__(self, tool, /, **arguments):
        """The typed result, which the client has checked against the tool's schema."""
        result = self.run(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def rows(self, tool, /, **arguments):
        rows, offset = [], 0
        while offset is not None:
            page = self(tool, offset=offset, **arguments)
            rows, offset = rows + page["rows"], page["next_offset"]
        assert len(rows) == page["total"]
        return rows

    def error(self, tool, /, **arguments):
        result = self.run(self.client.call_tool, tool, arguments)
        assert result.is_error
        return result.content[0].text

    def tools(self):
        return {tool.name: tool for tool in self.run(self.client.list_tools).tools}


@contextmanager
def agent_of(workspace, *options):
    command, *arguments = map(str, [*MAIN, "--workspace", workspace.path, "mcp", *options])
    client = Client(StdioServerParameters(command=command, args=arguments))
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Agent(portal, client)


@pytest.fixture(scope="module")
def agent(rag):
    with agent_of(rag) as connected:
        yield connected


def test_it_is_read_only_unless_told(agent):
    tools = agent.tools()
    assert tools.keys() == READING
    for tool in tools.values():
        assert tool.annotations.read_only_hint
        assert tool.description
        assert tool.output_schema["properties"]
    assert "Unknown tool" in agent.error("ingest", paths=["."])
    assert "reads no files" in agent.error("audit", file="brief.md")


def test_tools_give_the_rows_of_their_commands(agent, rag_cli):
    item = rag_cli.json("unanchored")[0]
    name = item["name"]
    for tool, arguments, command in (
        ("unanchored", {"runs": 1}, ["--runs", 1]),
        ("unanchored", {"as_of": "2026-11-06"}, ["--as-of", "2026-11-06"]),
        ("seen", {"names": [name, "2699.00001"]}, [name, "2699.00001"]),
        ("search", {"words": name}, [name]),
        ("plan", {"topic": item["topic"]}, ["--topic", item["topic"]]),
        ("sparql", {"query": "relations"}, ["relations"]),
    ):
        assert agent.rows(tool, **arguments) == rag_cli.json(tool, *command) != []
    assert agent.rows("unread") == rag_cli.json("unread")
    assert agent("suggest", title=name)["rows"] == rag_cli.json("suggest", name) != []
    assert [row["id"] for row in agent.rows("seen", text=f"We read {name} again.")] == [item["id"]]
    story, (history,) = agent("show", item=name), rag_cli.json("show", name)
    assert story["item"].items() <= history.items()
    assert story["periods"] == history["periods"]
    quotes = {place["quote"] for place in story["places"]["rows"]}
    assert quotes >= {fact["quote"] for fact in history["facts"]} != set()


def test_a_long_answer_comes_in_pages_that_fit(agent, rag):
    query = "SELECT ?s ?quote { ?s bg:quote ?quote }"
    first = agent("sparql", query=query)
    assert first["next_offset"] == len(first["rows"]) < first["total"]
    assert len(json.dumps(first, ensure_ascii=False).encode()) < PAGE_BYTES
    assert agent.rows("sparql", query=query) == rag.sparql(query).rows
    assert (
        "cut at 10,000" in agent("sparql", query="SELECT ?a { ?a ?b ?c . ?d ?e ?f }")["warnings"][0]
    )


def test_a_row_larger_than_a_page_says_what_it_leaves_out():
    evidence = tuple(Evidence("a.md", line, "words " * 20) for line in range(500))
    page = page_of([Seen("a", new=False, evidence=evidence), Seen("b", new=True)], 0)
    assert [place.line for place in page.rows[0].evidence] == [0, 1, 2, 497, 498, 499]
    assert page.warnings == ["The middle 494 of this row's `evidence` are left out, for room."]
    assert page.next_offset == 1
    with pytest.raises(BriefgraphError, match="go on from offset 1"):
        page_of([{"all": "words " * PAGE_BYTES}], 0)


def test_a_mistake_gets_its_remedy(agent):
    assert "No item is called" in agent.error("show", item="nothing of the kind")
    assert "No topic is called" in agent.error("plan", topic="absent")
    assert "Updates are refused" in agent.error("sparql", query="DROP ALL")
    assert "either `names` or `text`" in agent.error("seen")
    assert "offset" in agent.error("unread", offset=-1)
    assert "bg:Papr" in agent("sparql", query="ASK { ?s a bg:Papr }")["warnings"][0]


def test_the_vocabulary_and_the_queries_are_resources(agent, rag):
    def read(uri):
        return agent.run(agent.client.read_resource, uri).contents[0].text

    listed = {str(found.uri) for found in agent.run(agent.client.list_resources).resources}
    queries = {f"briefgraph://queries/{name}" for name in rag.named_queries()}
    assert listed == {"briefgraph://vocabulary", *queries}
    vocabulary = rdflib.Graph().parse(data=read("briefgraph://vocabulary"))
    assert rdflib.URIRef("urn:briefgraph:vocab#Paper") in vocabulary.subjects()
    query = read("briefgraph://queries/unanchored")
    assert len(agent.rows("sparql", query=query)) == len(rag.unanchored())


def test_a_reader_follows_an_ingest_and_outlives_a_runaway(workspace, tmp_path):
    with agent_of(workspace, "--timeout", "2", "--folder", tmp_path) as agent:
        assert agent.tools().keys() == READING
        assert "There is no workspace" in agent.error("unanchored")
        workspace.ingest(write(tmp_path / "1.md", brief(1, "AlphaDB")))
        assert agent.rows("seen", names=["BetaKV"])[0]["new"]
        assert "ended at its deadline of 2 s" in agent.error("sparql", query=RUNAWAY)
        workspace.ingest(write(tmp_path / "2.md", brief(2, "BetaKV")))
        assert not agent.rows("seen", names=["BetaKV"])[0]["new"]


def test_an_agent_checks_files_and_completes_a_brief(workspace, tmp_path):
    notes = tmp_path / "notes"
    odd = "AlphaDB has found a home at last."
    write(notes / "knowledge" / "db.md", living(1, "OldDB"))
    write(notes / "1.md", brief(1, "AlphaDB", "BetaKV", more=f"## Remarks\n\n{odd}"))
    with agent_of(workspace, "--write", "--folder", notes) as agent:
        assert agent.tools().keys() == READING | {"assert", "ingest"}
        done = agent("ingest", paths=[".", "absent.md"])
        assert (done["changed"], done["failed"], len(done["problems"])) == (2, 1, 1)

        before = contents(workspace.path / "sources")
        draft = brief(2, "OldDB")
        write(notes / "2.md", draft)
        for given in ({"text": draft}, {"file": "2.md"}):
            assert "not-new" in {finding["rule"] for finding in agent.rows("audit", **given)}
        assert contents(workspace.path / "sources") == before

        claim = {"subject": "AlphaDB", "predicate": "status", "object": "anchored"}
        assert "1.md" in agent.error("assert", **claim, document="1.md", quote="It is anchored.")
        assert workspace.decisions() == []
        decided = agent("assert", **claim, document="1.md", quote=odd)
        assert odd in {fact.quote for fact in workspace.facts("AlphaDB", predicate="status")}
        workspace.undo(decided["id"])
        assert waiting(workspace) == ["AlphaDB", "BetaKV"]


def test_no_file_outside_the_folders_is_read(workspace, tmp_path):
    notes = tmp_path / "notes"
    workspace.ingest(write(notes / "1.md", brief(1, "AlphaDB")))
    private = write(tmp_path / "notes-private" / "2.md", brief(2, "BetaKV"))
    for name, target in {"files/link.md": private, "folders/link": private.parent}.items():
        (notes / name).parent.mkdir()
        (notes / name).symlink_to(target)
    with agent_of(workspace, "--write", "--folder", notes) as agent:
        for path in (str(private), "../notes-private", "files", "folders", "folders/link/2.md"):
            assert "outside this server's folders" in agent.error("ingest", paths=["1.md", path])
            assert "outside this server's folders" in agent.error("audit", file=path)
    assert names(workspace) == ["1.md"]
