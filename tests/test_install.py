"""A wheel holds every file, and does the main job away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

from support import EXAMPLES, ROOT

FOLDERS = ("cli", "exports", "graph", "loaders", "ontology")
# The checkout's editable install is only a fallback, so the wheel's copy must be the one that ran.
RUN = """
import sys
from briefgraph import cli
assert cli.__file__.startswith(sys.argv.pop(1)), cli.__file__
cli.main()
"""


def test_a_wheel_is_whole_and_does_the_main_job(tmp_path, example):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    files = {f"briefgraph/{f.relative_to(source)}" for f in source.rglob("*") if f.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == files
        wheel.extractall(site)

    def briefgraph(*arguments):
        call = [sys.executable, "-c", RUN, site, "--workspace", "workspace", *arguments]
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.check_output(call, cwd=tmp_path, env=environment)

    briefgraph("ingest", EXAMPLES)
    listed = json.loads(briefgraph("unanchored", "--format", "json"))
    assert [row["id"] for row in listed] == [row.id for row in example.unanchored()]
    assert b"SwiftCache" in briefgraph("explore", "-o", "-")
