"""`ingest --watch`, in a process of its own."""

import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from desk import MAIN, brief, names, waiting, write


@contextmanager
def watching(workspace, *arguments):
    """Gives a function that returns the next line printed."""
    pytest.importorskip("watchfiles")
    call = [*MAIN, "--workspace", workspace.path, "ingest", "--watch", *arguments]
    process = subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    deadline = threading.Timer(120, process.kill)
    deadline.start()
    with process:
        try:
            assert any(line.startswith("Watching") for line in process.stdout)
            yield process.stdout.readline
        finally:
            process.send_signal(signal.SIGINT)
            rest = process.stdout.read()
            deadline.cancel()
    assert (rest, process.returncode) == ("Interrupted.\n", 130)


def test_it_follows_half_written_files_editors_and_renames(workspace, tmp_path):
    file = write(tmp_path / "inbox/one.md", brief(1, "AlphaDB"))
    with watching(workspace, tmp_path) as next_line:
        second = write(tmp_path / "inbox/two.md", "")
        assert "inbox/two.md: The file is empty" in next_line()

        write(tmp_path / "inbox/.one.md.swp", brief(9, "SwapDB"))
        write(tmp_path / "inbox/one.md.tmp", brief(1, "BetaDB")).replace(file)
        assert "replaced  inbox/one.md" in next_line()  # and no second word of the empty file

        write(second, brief(2, "GammaDB"))
        assert "added     inbox/two.md" in next_line()
        assert waiting(workspace) == ["BetaDB", "GammaDB"]

        (tmp_path / "inbox").rename(tmp_path / "filed")
        assert "renamed   filed/one.md" in next_line()
        assert "renamed   filed/two.md" in next_line()

        (tmp_path / "filed/two.md").unlink()
        assert "filed/two.md: The file has vanished" in next_line()
    assert names(workspace) == ["filed/one.md", "filed/two.md"]


def test_a_single_file_is_still_followed_after_an_editor_replaced_it(workspace, tmp_path):
    file = write(tmp_path / "one.md", brief(1, "AlphaDB"))
    with watching(workspace, file) as next_line:
        for name in ("BetaDB", "GammaDB"):
            write(tmp_path / "new.md", brief(1, name)).replace(file)
            assert "replaced  one.md" in next_line()
    assert waiting(workspace) == ["GammaDB"]


def test_a_missing_extra_names_its_install_command(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "watchfiles", None)
    assert "pip install '.[watch]'" in cli.error("ingest", "--watch", tmp_path)
    assert not cli.workspace.exists()


def test_a_missing_path_is_one_line(cli, tmp_path):
    pytest.importorskip("watchfiles")
    assert "no such file" in cli.error("ingest", "--watch", tmp_path / "nowhere")
