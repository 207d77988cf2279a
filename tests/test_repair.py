"""A damaged, outdated, moved or cloned workspace."""

import json
import os
import shutil

import pyoxigraph
import pytest
from desk import brief, contents, git, living, names, quads, waiting, write

from briefgraph.graph import Workspace
from briefgraph.graph._storage import stamp


@pytest.fixture(autouse=True)
def docs(workspace, tmp_path):
    write(tmp_path / "docs/one.md", brief(1, "AlphaDB", "BetaDB"))
    write(tmp_path / "docs/db.md", living(2, "AlphaDB"))
    workspace.ingest(tmp_path / "docs")
    return tmp_path / "docs"


def states(workspace):
    return {check.subject: check.state for check in workspace.doctor()}


def copy_of(workspace, document):
    (row,) = (row for row in workspace.documents() if row.document == document)
    return workspace.path / "sources" / row.sha256


def garble(file):
    file.write_bytes(b"?" * file.stat().st_size)


def claim_other_rules(index):
    fields = json.loads((index / "stamp.json").read_text())
    (index / "stamp.json").write_text(json.dumps(fields | {"rules": "an older version's"}))


def in_mid_update(damage):
    def die_and_damage(index):
        stamp.mark_updating(index, stamp.read_stamp(index))
        damage(index)

    return die_and_damage


def rot(file):
    """As a failing disk does: the size and the time stay."""
    stat, data = file.stat(), bytearray(file.read_bytes())
    for place in range(len(data) // 20, len(data) * 9 // 10, 64):
        data[place] ^= 0xFF
    file.write_bytes(data)
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))


def scratch(index):
    for file in (index / "store").glob("*.sst"):
        with file.open("r+b") as stream:
            stream.seek(file.stat().st_size // 3)
            stream.write(b"?" * 100)


DAMAGE = {
    "deleted": shutil.rmtree,
    "no store": lambda index: shutil.rmtree(index / "store"),
    "no cache": lambda index: (index / "cache.sqlite").unlink(),
    "a table gone": lambda index: max((index / "store").glob("*.sst")).unlink(),
    "a table garbled": lambda index: garble(max((index / "store").glob("*.sst"))),
    "cache garbled": lambda index: garble(index / "cache.sqlite"),
    "stamp garbled": lambda index: garble(index / "stamp.json"),
    "outdated": claim_other_rules,
    "garbled in mid-update": in_mid_update(lambda index: garble(index / "cache.sqlite")),
    "scratched in mid-update": in_mid_update(scratch),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt_without_the_originals(workspace, docs, damage):
    before = quads(workspace)
    shutil.rmtree(docs)
    DAMAGE[damage](workspace.path / "index")
    assert waiting(workspace) == ["BetaDB"]
    assert quads(workspace) == before


@pytest.mark.parametrize(
    ("files", "call"),
    [
        ("cache.sqlite", ["audit"]),
        ("cache.sqlite", ["export"]),
        ("cache.sqlite", ["sparql", "SELECT (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } }"]),
        ("store/*.sst", ["items"]),
        ("store/*.sst", ["sparql", "SELECT * { ?s ?p ?o } ORDER BY ?s ?p ?o"]),
    ],
)
def test_damage_that_only_a_read_finds_is_an_error_once(cli, workspace, files, call):
    before = cli(*call).stdout
    for file in (workspace.path / "index").glob(files):
        rot(file)
    assert "Run the command again, which rebuilds it" in cli.error(*call)
    assert cli(*call).stdout == before


def test_doctor_finds_a_sound_workspace_sound(cli):
    assert [row["state"] for row in cli.json("doctor")] == ["ok", "ok"]


def test_doctor_repairs_an_index_that_only_looks_sound(workspace):
    index = workspace.path / "index"
    inputs = stamp.Inputs(*stamp.read_stamp(index)[:2])
    pyoxigraph.Store(index / "store").update("DELETE WHERE { ?period ?p 'waiting' }")
    stamp.mark_current(index, inputs, [])
    assert states(workspace)["index"] == "repaired"
    assert waiting(workspace) == ["BetaDB"]


def test_a_damaged_copy_is_restored_from_its_original(workspace, docs):
    copy = copy_of(workspace, "one.md")
    garble(copy)
    assert states(workspace)["one.md"] == "repaired"
    copy.unlink()
    assert [change.action for change in workspace.ingest(docs).changes] == ["restored"]
    assert copy.read_bytes() == (docs / "one.md").read_bytes()


def test_a_lost_copy_is_an_error_and_never_a_short_answer(cli, workspace, docs):
    garble(copy_of(workspace, "db.md"))
    (docs / "db.md").unlink()
    shutil.rmtree(workspace.path / "index")
    assert "copy of db.md is missing or damaged" in cli.error("unanchored")
    assert "briefgraph remove db.md" in cli("doctor", status=1).stdout
    cli("remove", "db.md")
    assert waiting(workspace) == ["AlphaDB", "BetaDB"]


def test_an_edit_never_displaces_a_damaged_snapshot(cli, workspace, docs):
    copy = copy_of(workspace, "db.md")
    sound = copy.read_bytes()
    garble(copy)
    workspace.ingest(write(docs / "db.md", living(3, "BetaDB")))
    assert "briefgraph remove db.md --snapshot 1" in cli("doctor", status=1).stdout
    copy.write_bytes(sound)
    assert states(workspace) == {"copies": "ok", "index": "ok"}
    assert [row.snapshot for row in workspace.documents()] == [1, 2, None]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "<<<<<<< HEAD\n" + text, "Line 1"),
        (lambda text: text + text, "twice"),
        (lambda text: text.replace('"sha256": "', '"sha256": "../'), "Line 1"),
    ],
)
def test_a_damaged_manifest_is_an_error_and_costs_no_copy(cli, docs, spoil, cause):
    manifest = cli.workspace / "manifest.jsonl"
    write(manifest, spoil(manifest.read_text("utf-8")))
    before = contents(cli.workspace)
    assert cause in cli.error("ingest", docs)
    assert cause in cli.error("unanchored")
    assert contents(cli.workspace) == before


def test_a_workspace_that_was_moved_works(workspace, docs, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    moved = Workspace(workspace.path.rename(tmp_path / "elsewhere/moved"))
    assert waiting(moved) == ["BetaDB"]
    moved.ingest(docs)
    assert [(row.document, row.vanished) for row in moved.documents()] == [
        ("db.md", False),
        ("one.md", False),
    ]


def test_a_clone_works_even_where_git_converts_line_ends(workspace, tmp_path, tmp_path_factory):
    workspace.dismiss("BetaDB")
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "--message=Begin")
    clone = tmp_path_factory.mktemp("clone")
    git(tmp_path, "-c", "core.autocrlf=true", "clone", ".", clone)
    cloned = Workspace(clone / "workspace")
    assert not (cloned.path / "index").exists() and not (cloned.path / "lock").exists()
    assert quads(cloned) == quads(workspace)
    cloned.ingest(write(clone / "docs/one.md", brief(1, "GammaDB")))
    assert (names(cloned), waiting(cloned)) == (["db.md", "one.md"], ["GammaDB"])


@pytest.mark.parametrize("call", ["unanchored", "ingest", "rebuild", "doctor", "decide undo 1"])
def test_a_newer_format_is_refused_and_left_untouched(cli, docs, call):
    write(cli.workspace / "format", "briefgraph workspace 2\n")
    for lock in cli.workspace.glob("lock*"):
        lock.unlink()
    before = contents(cli.workspace)
    assert "Upgrade briefgraph" in cli.error(*call.split(), *[docs] * (call == "ingest"))
    assert contents(cli.workspace) == before
