"""Plainly worded documents, and ways to compare workspaces, for the tests of storage."""

import shutil
import subprocess
import sys
import zlib

import pyoxigraph

from briefgraph.graph import Workspace

MAIN = [sys.executable, "-c", "from briefgraph.cli import main; main()"]


def arxiv(name):
    return f"2603.{zlib.crc32(name.encode()) % 90_000 + 10_000}"


def brief(day, *names, topic="db", more=""):
    """A brief of March 2026 that flags each name as NET-new."""
    increments = "".join(
        f"### Increment {number} · NET-new · {name} (arXiv:{arxiv(name)})\n"
        f"- Key points: a faster way to do the usual thing.\n"
        f"- Suggested section: §1.1 Engines\n\n"
        for number, name in enumerate(names, 1)
    )
    return (
        f"# {topic} · daily research brief (2026-03-{day:02})\n\n"
        f"Baseline: knowledge/{topic}.md\n\n## Increments\n\n{increments}{more}\n"
    )


def living(day, *names, topic="db"):
    """A living document that holds each name. It is undated where `day` is None."""
    updated = f"Updated 2026-03-{day:02}\n\n" if day else ""
    entries = "".join(f"- {name} (arXiv:{arxiv(name)}): worth knowing.\n" for name in names)
    return f"# {topic}: living survey\n\n{updated}## §1 Systems\n### §1.1 Engines\n{entries}"


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def waiting(workspace, runs=1, **options):
    return sorted(row.name for row in workspace.unanchored(runs, **options))


def names(workspace):
    return [row.document for row in workspace.documents()]


def named_quads(workspace):
    for name, triples in workspace._graphs():
        for quad in pyoxigraph.parse(triples, pyoxigraph.RdfFormat.N_TRIPLES):
            yield pyoxigraph.Quad(*quad.triple, pyoxigraph.NamedNode(name))


def quads(workspace):
    """What the store holds, once it is shown to be what the cache holds."""
    with workspace._store() as store:
        stored = {str(quad) for quad in store}
        cached = list(named_quads(workspace))
    assert sorted(stored) == sorted(str(quad.triple) for quad in cached)
    return set(map(str, cached))


def assert_equals_a_rebuild(workspace):
    clone = workspace.path.with_name("clean-rebuild")
    shutil.rmtree(clone, ignore_errors=True)
    shutil.copytree(workspace.path, clone, ignore=shutil.ignore_patterns("index*"))
    assert quads(workspace) == quads(Workspace(clone))
    assert list(workspace._graphs()) == list(Workspace(clone)._graphs())


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def run(workspace, *arguments, wrapper=(), **options):
    """The command line in a process of its own."""
    call = [*wrapper, *MAIN, "--workspace", workspace.path, *arguments]
    done = subprocess.run(call, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def perform(path, method, arguments, pipe):
    """For a process that may be killed: say when the call begins, and when it is acknowledged."""
    call = getattr(Workspace(path), method)
    pipe.send("begun")
    call(*arguments)
    pipe.send("done")
