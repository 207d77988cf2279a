"""Shared fixtures. The ingested corpora are made once for all tests: only read them."""

import signal

import pytest

from briefgraph import graph
from support import CORPORA, EXAMPLES, SHARED, Cli


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cli(tmp_path):
    """The command line, on a workspace that does not exist yet."""
    return Cli(tmp_path / "workspace")


@pytest.fixture
def workspace(cli):
    """The same workspace, through the library."""
    return graph.Workspace(cli.workspace)


def _ingested(folder, tmp_path_factory):
    if not folder.is_dir():
        pytest.skip(f"{folder} is absent")
    cli = Cli(tmp_path_factory.mktemp("corpus") / "workspace")
    cli("ingest", folder)
    return cli


@pytest.fixture(scope="session")
def example_cli(tmp_path_factory):
    return _ingested(EXAMPLES, tmp_path_factory)


@pytest.fixture(scope="session")
def rag_cli(tmp_path_factory):
    return _ingested(CORPORA / "rag-team" / "docs", tmp_path_factory)


@pytest.fixture(scope="session")
def storage_cli(tmp_path_factory):
    return _ingested(CORPORA / "storage-team" / "docs", tmp_path_factory)


@pytest.fixture(scope="session")
def inference_cli(tmp_path_factory):
    """The real briefs. A test that uses them is skipped where they are absent."""
    return _ingested(SHARED / "inference" / "docs", tmp_path_factory)


@pytest.fixture(scope="session")
def example(example_cli):
    return graph.Workspace(example_cli.workspace)


@pytest.fixture(scope="session")
def rag(rag_cli):
    return graph.Workspace(rag_cli.workspace)


@pytest.fixture(scope="session")
def storage(storage_cli):
    return graph.Workspace(storage_cli.workspace)


@pytest.fixture(scope="session")
def inference(inference_cli):
    return graph.Workspace(inference_cli.workspace)
