"""The manual's examples run, its links lead somewhere, and it names the whole interface.

Each page starts in a folder of its own, with `examples/` ingested. In a `console` block, the lines
under a command must stand in its output, in order; `…` skips any text.
"""

import re
import shlex
import shutil

import click
import pytest
from markdown_it import MarkdownIt

from briefgraph import exports, graph
from briefgraph.cli import main
from support import CORPORA, EXAMPLES, ROOT, Cli

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)")  # ](page.md#heading)


def blocks(page, *languages):
    tokens = MarkdownIt().parse((ROOT / page).read_text("utf-8"))
    return [(t.info, t.content) for t in tokens if t.type == "fence" and t.info in languages]


def assert_shown(shown, printed):
    parts = (re.escape(" ".join(part.split())) for part in shown.split("…"))
    assert re.search(".*".join(parts), " ".join(printed.split())), f"{shown}\n!=\n{printed}"


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """The command line of someone who follows a page."""
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return Cli(tmp_path / ".briefgraph")


RUNNABLE = [page for page in PAGES if blocks(page, "console", "python", "sparql")]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run(page, reader):
    reader("ingest", "examples")
    names = {}
    for language, code in blocks(page, "console", "python", "sparql"):
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "sparql":
            answer = graph.Workspace().sparql(code)
            assert answer.rows, code
            assert not answer.warnings
        else:
            for step in re.split(r"(?m)^\$ ", code)[1:]:
                command, _, shown = step.partition("\n")
                name, *arguments = shlex.split(command, comments=True)
                assert name == "briefgraph"
                assert_shown(shown, reader(*arguments).output)


@pytest.mark.parametrize("corpus", ["example", "rag", "storage", "inference"])
def test_the_readmes_query_gives_the_headline_answer(corpus, request):
    workspace = request.getfixturevalue(corpus)
    ((_, query),) = blocks("README.md", "sparql")
    listed = [(row.name, row.state, row.runs_waited) for row in workspace.unanchored()]
    assert listed
    assert sorted(tuple(row.values()) for row in workspace.sparql(query).rows) == sorted(listed)


def test_the_model_brief_and_the_added_cues_read_as_the_manual_says(reader, tmp_path):
    (_, brief), (_, cues) = blocks("docs/reading.md", "markdown", "toml")
    more = "\n## Head scratchers\n\n1. ElkStore's figures vary.\n\n## Notes\n\nOwlNet is on ice.\n"
    (tmp_path / "brief.md").write_text(brief + more, "utf-8")
    reader("ingest", "brief.md")
    workspace = graph.Workspace()

    def said():
        return {(fact.subject_name, fact.object_name or fact.object) for fact in workspace.facts()}

    before = said()
    assert before == {
        *(("FoxCache", what) for what in ("net-new", "unanchored", "§2.1", "OwlCache")),
        *(("ElkStore", what) for what in ("net-new", "unanchored")),
        ("OwlCache", "§2.1"),
    }
    assert len(workspace.contradictions()) == 1
    assert workspace.audit() == []

    (workspace.path / "lexicon").mkdir()
    (workspace.path / "lexicon" / "ours.toml").write_text(cues, "utf-8")
    assert said() - before == {("OwlNet", "staged")}
    assert len(workspace.contradictions()) == 2


def commands(group=main, prefix=""):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


def test_every_command_and_option_is_documented():
    own, _, common = (ROOT / "docs/commands.md").read_text("utf-8").partition("## In common")
    rows = [line.split(" | ") for line in own.splitlines() if line.startswith("| ")]
    missing = []
    for name, command in commands():
        row = next((row for row in rows if re.search(rf"`{name}[ `]", row[0])), None)
        options = (option for option in command.params if isinstance(option, click.Option))
        if row is None:
            missing.append(name)
        else:
            text = row[-1] + common
            missing += [(name, o.name) for o in options if not any(f in text for f in o.opts)]
    assert missing == []


def test_every_public_name_is_documented():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    methods = [name for name in dir(graph.Workspace) if not name.startswith("_")]
    public = [*graph.__all__, *exports.__all__, *methods]
    assert [name for name in public if not re.search(rf"`{name}\b", page)] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in [*PAGES, *CORPORA.rglob("README.md")]:
        for path, anchor in LINK.findall(page.read_text("utf-8")):
            target = page.parent / (path or page.name)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []
