"""Real processes that overlap, get killed, and meet a full disk or a read-only workspace."""

import multiprocessing
import os
import random
import resource
import shutil
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing import forkserver

import pytest
from desk import (
    MAIN,
    assert_equals_a_rebuild,
    brief,
    contents,
    names,
    perform,
    quads,
    run,
    waiting,
    write,
)

from briefgraph.graph import BriefgraphError, Workspace
from briefgraph.graph._storage.lock import locked
from support import ROOT


@pytest.fixture(scope="module")
def start():
    """Starts a call in a process that has done its imports, so that a kill lands in the work."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["warm_start"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(ROOT / "tests"), prepend=os.pathsep)
        forkserver.ensure_running()

    def start(workspace, method, *arguments):
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=perform, args=(workspace.path, method, arguments, theirs))
        process.start()
        theirs.close()
        assert ours.recv() == "begun"
        return process, ours

    return start


@pytest.fixture
def first(workspace, tmp_path):
    workspace.ingest(write(tmp_path / "first.md", brief(1, "AlphaDB")))


@pytest.mark.usefixtures("first")
def test_eight_processes_ingest_while_others_ask(workspace, tmp_path, start):
    files = [
        write(tmp_path / f"{n}.md", brief(n, f"Left{n}DB", f"Right{n}DB")) for n in range(2, 10)
    ]
    finished = threading.Event()

    def ask():
        answers = []
        while not finished.wait(0.02):
            answers.append(Workspace(workspace.path).unanchored(1))
        return answers

    with ThreadPoolExecutor() as threads:
        askers = [threads.submit(ask) for _ in range(2)]
        try:
            for process, pipe in [start(workspace, "ingest", file) for file in files]:
                assert pipe.recv() == "done"
                process.join()
        finally:
            finished.set()
    answers = [answer for asker in askers for answer in asker.result()]
    assert answers
    for answer in answers:
        # In a whole state, each run beyond the first has brought both of its items.
        assert len(answer) == 2 * max(row.runs_waited for row in answer) - 1
    assert len(waiting(workspace)) == 17
    assert_equals_a_rebuild(workspace)


def test_processes_that_all_create_the_workspace_are_all_stored(workspace, tmp_path, start):
    files = [write(tmp_path / f"{day}.md", brief(day, "AlphaDB")) for day in range(1, 5)]
    for process, _ in [start(workspace, "ingest", file) for file in files]:
        process.join()
    assert names(workspace) == [file.name for file in files]


def _is_acknowledged(pipe):
    try:
        return pipe.recv() == "done"
    except EOFError:
        return False


@pytest.mark.parametrize(("method", "kills"), [("ingest", 20), ("dismiss", 15), ("rebuild", 15)])
def test_a_kill_at_any_moment_loses_nothing_acknowledged(workspace, tmp_path, start, method, kills):
    items = [f"Old{number}DB" for number in range(kills + 1)]
    workspace.ingest(write(tmp_path / "first.md", brief(1, *items)))
    chance, span, interrupted = random.Random(method), None, 0
    for number, item in enumerate(items):
        before, new = set(waiting(workspace)), f"New{number}DB"
        file = write(tmp_path / f"{number}.md", brief(number + 2, new))
        arguments, after = {
            "ingest": ([file], before | {new}),
            "dismiss": ([item], before - {item}),
            "rebuild": ([], before),
        }[method]
        process, pipe = start(workspace, method, *arguments)
        began = time.monotonic()
        # The first call runs to its end, and shows how long the others should be given. The writes
        # come late in a call, so late moments are favoured.
        pipe.poll(span and span * chance.random() ** 0.5)
        span = span or time.monotonic() - began
        process.kill()
        process.join()
        acknowledged = _is_acknowledged(pipe)
        interrupted += not acknowledged
        assert set(waiting(workspace)) in ([after] if acknowledged else [before, after])
        assert quads(workspace)
    assert interrupted
    assert_equals_a_rebuild(workspace)
    workspace.remove("first.md")  # the next write clears away what a killed rebuild left
    assert [folder.name for folder in workspace.path.glob("index*")] == ["index"]


def _fail_for_room(workspace, room, *call):
    """A limit on the size of files fails writes as a full disk does, and needs no privileges."""

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    refused = run(workspace, *call, preexec_fn=limit_files)
    assert refused.returncode == 1
    (line,) = refused.stderr.splitlines()
    assert "Check the free space" in line


@pytest.mark.usefixtures("first")
@pytest.mark.parametrize("room", [100, 2_000, 20_000])
def test_a_full_disk_loses_nothing_and_the_next_command_works(workspace, tmp_path, room):
    file = write(tmp_path / "two.md", brief(2, "BetaDB"))
    _fail_for_room(workspace, room, "ingest", file)
    assert waiting(workspace) in (["AlphaDB"], ["AlphaDB", "BetaDB"])
    workspace.ingest(file)
    assert waiting(workspace) == ["AlphaDB", "BetaDB"]
    assert_equals_a_rebuild(workspace)


@pytest.mark.parametrize("room", [100, 20_000])
@pytest.mark.parametrize("call", [["decide", "dismiss", "BetaDB"], ["rebuild"], ["doctor"]])
def test_a_full_disk_costs_no_earlier_decision(workspace, tmp_path, call, room):
    workspace.ingest(write(tmp_path / "one.md", brief(1, "AlphaDB", "BetaDB", "GammaDB")))
    earlier = workspace.dismiss("AlphaDB")
    _fail_for_room(workspace, room, *call)
    first, *recorded = workspace.decisions()
    assert first == earlier
    assert waiting(workspace) == (["GammaDB"] if recorded else ["BetaDB", "GammaDB"])
    assert_equals_a_rebuild(workspace)


@pytest.fixture
def unprivileged():
    """What to put before a command, so that permissions bind it even where tests run as root."""
    wrapper = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if wrapper and (not shutil.which("setpriv") or subprocess.call([*wrapper, "true"])):
        pytest.skip("permissions do not bind root, and setpriv cannot change that here")
    return wrapper


@pytest.mark.usefixtures("first")
@pytest.mark.parametrize("cloned", [False, True])
def test_a_read_only_workspace_answers_and_refuses_writes(
    workspace, tmp_path, unprivileged, cloned
):
    if cloned:
        shutil.rmtree(workspace.path / "index")
        for lock in workspace.path.glob("lock*"):
            lock.unlink()
    before = contents(workspace.path)
    subprocess.run(["chmod", "-R", "a-w", workspace.path], check=True)
    try:
        answer = run(workspace, "unanchored", "--runs", "1", wrapper=unprivileged)
        file = write(tmp_path / "two.md", brief(2, "BetaDB"))
        calls = (["ingest", file], ["rebuild"])
        refusals = [run(workspace, *call, wrapper=unprivileged) for call in calls]
    finally:
        subprocess.run(["chmod", "-R", "u+w", workspace.path], check=True)
    assert answer.returncode == 0 and "AlphaDB" in answer.stdout
    assert ("temporary index" in answer.stderr) == cloned
    assert all(done.returncode == 1 and "permissions" in done.stderr for done in refusals)
    assert contents(workspace.path) == before


@pytest.mark.usefixtures("first")
def test_a_wait_for_the_lock_is_announced_and_has_a_limit(cli, monkeypatch):
    monkeypatch.setenv("BRIEFGRAPH_LOCK_TIMEOUT", "1.5")
    with locked(cli.workspace, exclusive=True, notify=print):
        announcement, error = cli("unanchored", status=1).stderr.splitlines()
    assert "Waiting up to 1.5 s" in announcement
    assert "still in use" in error and "BRIEFGRAPH_LOCK_TIMEOUT" in error


@pytest.mark.usefixtures("first")
def test_readers_share_the_lock_but_queue_behind_a_waiting_writer(workspace, monkeypatch):
    announced = threading.Event()
    writer = Workspace(workspace.path, notify=lambda _: announced.set())
    with ThreadPoolExecutor() as threads, ExitStack() as reader:
        reader.enter_context(locked(workspace.path, exclusive=False, notify=print))
        assert waiting(workspace) == ["AlphaDB"]
        written = threads.submit(writer.dismiss, "AlphaDB")
        assert announced.wait(60)
        monkeypatch.setenv("BRIEFGRAPH_LOCK_TIMEOUT", "0.1")
        with pytest.raises(BriefgraphError, match="still in use"):
            waiting(workspace)
    assert written.result().id == 1
    assert waiting(workspace) == []


@pytest.mark.usefixtures("first")
def test_ctrl_c_stops_a_long_ingest(workspace, tmp_path):
    for number in range(400):
        write(tmp_path / f"docs/{number}.md", brief(1, f"Engine{number}DB", topic=f"t{number}"))
    call = [*MAIN, "--workspace", workspace.path, "ingest", tmp_path / "docs"]
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and len(list(workspace.path.glob("sources/*"))) < 5:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        # The workers share this pipe, so it closes only when they are gone too.
        assert process.stderr.read() == "Interrupted.\n"
    assert process.returncode == 130
    assert "AlphaDB" in waiting(workspace)
