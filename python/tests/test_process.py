"""Signals, forks and the installed command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import graphgames as gg
from conftest import COMMAND, HOPELESS, command

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
ENDLESS = (
    f'invariants = ["nimber"]\ngraphs = [{{ family = "path n=3" }}, {{ family = "{HOPELESS}" }}]'
)
LAUNCHERS = [[COMMAND], [sys.executable, "-m", "graphgames"]]


def spin(_: Any) -> None:
    while True:
        time.sleep(0.01)


def eventually(condition: Callable[[], bool]) -> None:
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def is_at_rest() -> bool:
    before = time.process_time()
    time.sleep(0.1)
    return time.process_time() - before < 0.005


@pytest.mark.parametrize(
    "work",
    [
        lambda: gg.nimber(HOPELESS),
        lambda: gg.gamma_g("torus rows=8 cols=8", verify=True),
        lambda: gg.best_moves("kayles", HOPELESS),
        lambda: gg.sweep("gamma_g", "trees n=30", where="n < 0"),
        lambda: gg.check("rho > 0", "trees n=9", rho=spin),
        lambda: gg.check("rho > 0", "trees n=9", rho=lambda _: gg.nimber(HOPELESS)),
        lambda: gg.run("endless.toml"),
    ],
)
def test_ctrl_c_stops_the_work(work: Callable[[], Any]) -> None:
    Path("endless.toml").write_text(ENDLESS)
    # The timer is a Python thread, so it fires only if the work lets go of the GIL.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
    eventually(is_at_rest)
    assert gg.nimber("path n=3") == 2


def everything(order: int) -> tuple[int, int]:
    gg.draw(f"trees n={order}")
    return gg.n(f"path n={order}"), gg.check("n > 0", f"trees n={order}").checked


@posix
def test_a_forked_process_can_go_on() -> None:
    everything(5)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(everything, [6]).get(60) == [(6, 6)]
        assert pool.map_async(gg.gamma_g, ["Bg", "Ch"]).get(60) == [1, 2]


def test_the_package_imports_no_library_of_graphs() -> None:
    script = "import graphgames, sys; graphgames.sweep('n', ['Bg']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"networkx", "igraph", "sage", "pandas", "typing_extensions"} & set(modules)


def test_the_command_has_its_exit_statuses() -> None:
    assert command("--version").stdout == f"graphgames {gg.__version__}\n"
    assert command("check", "n > 0", "--graphs", "path n=3").returncode == 0
    assert command("check", "n > 3", "--graphs", "path n=3").returncode == 1
    assert command("chekc").returncode == 2
    assert command("solve", "nimber", "--graphs", HOPELESS, "--timeout", "1ms").returncode == 3


def test_the_command_reproduces_a_paper() -> None:
    assert command("reproduce", "kayles").returncode == 0
    assert Path("reproduction/report.html").exists()


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_a_closed_pipe_ends_the_command_quietly(launcher: list[str]) -> None:
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*launcher, "gen", "trees", "n=25"], **pipes) as process:
        assert process.stdout
        assert process.stderr
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix
def test_ctrl_c_ends_the_command_as_it_does_the_binary() -> None:
    solve = [COMMAND, "solve", "nimber", "--graphs", "path n=3", "--graphs", HOPELESS]
    with subprocess.Popen(solve, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT

    Path("endless.toml").write_text(ENDLESS)
    with subprocess.Popen([COMMAND, "run", "endless.toml"], stderr=subprocess.PIPE) as process:
        eventually(Path("endless/journal").exists)
        process.send_signal(signal.SIGINT)
        assert b"Finished work is saved" in process.communicate(timeout=60)[1]
        assert process.returncode == 130


@posix
@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_job_scripts_start_the_command_again(launcher: list[str]) -> None:
    Path("small.toml").write_text('invariants = ["n"]\ngraphs = [{ family = "trees n=5" }]')
    submit = [*launcher, "submit", "small.toml", "--shards", "1", "--dry-run"]
    script = subprocess.check_output(submit, text=True)
    task = os.environ | {"SLURM_ARRAY_TASK_ID": "0"}
    subprocess.run(["sh", "-c", script], check=True, env=task)
    assert len(Path("small/results.csv").read_text().splitlines()) == 4
