"""The frame around every command."""

import json
import os
import subprocess
import sys

import click
import pytest

from briefgraph.cli import main
from briefgraph.graph import Workspace

SLOW = {"pydantic", "rdflib", "networkx", "markdown_it", "pyvis"}
QUESTIONS = [
    ("unanchored",),
    ("items",),
    ("items", "--duplicates"),
    ("facts",),
    ("contradictions", "--all"),
    ("show", "FlexLLM"),
    ("seen", "FlexLLM", "Gravel"),
    ("unread",),
    ("sparql", "--list"),
]


def process(cli, *arguments, python=(), **options):
    program = [sys.executable, *python, "-c", "from briefgraph.cli import main; main()"]
    command = [*program, "--workspace", str(cli.workspace), *arguments]
    return subprocess.run(command, **{"capture_output": True, **options})


def imported(cli, *arguments):
    done = process(cli, *arguments, python=("-X", "importtime"), check=True, encoding="utf-8")
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_every_listed_command_exists_and_has_help(cli, name):
    assert f"  {name} " in cli("--help").stdout
    assert cli(name, "--help").stdout.startswith(f"Usage: briefgraph {name}")


def test_help_imports_no_command(cli):
    assert not {name for name in imported(cli, "--help") if "._commands" in name or name in SLOW}


@pytest.mark.parametrize("question", [("unanchored",), ("show", "vLLM"), ("seen", "vLLM", "Oak")])
def test_a_question_imports_nothing_slow(example_cli, question):
    assert not imported(example_cli, *question) & SLOW


@pytest.mark.parametrize("question", QUESTIONS, ids=" ".join)
def test_every_format(example_cli, question):
    rows = example_cli.json(*question)
    assert all(isinstance(row, dict) for row in rows)
    assert example_cli(*question).stdout
    assert example_cli(*question, "--format", "markdown").stdout.startswith("| ") or not rows
    assert example_cli(*question, "--format", "csv").stdout or not rows


def test_a_wrong_call_exits_2_with_a_hint(example_cli):
    assert "Did you mean unanchored?" in example_cli("unanchord", status=2).stderr
    assert "YYYY-MM-DD" in example_cli("facts", "--as-of", "03/04/2026", status=2).stderr
    refused = example_cli("--endpoint", "http://127.0.0.1:1/", "unread", status=2)
    assert "needs a local workspace" in refused.stderr


def test_output_is_utf8_in_any_locale(example_cli):
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = process(example_cli, "unanchored", "--format", "json", env=environment, check=True)
    assert json.loads(done.stdout.decode())[0]["proposed_for"] == ["§1.1"]


def test_a_closed_pipe_is_no_error_message(example_cli):
    reading, writing = os.pipe()
    os.close(reading)
    done = process(
        example_cli, "facts", capture_output=False, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.stderr == b""


def test_ctrl_c_is_one_line(example_cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Workspace, "facts", interrupt)
    assert example_cli("facts", status=130).stderr == "Interrupted.\n"
