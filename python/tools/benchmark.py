"""Times the installed package against the command: `benchmark.py [PROGRAM]`.

PROGRAM is by default the package's own command. All times are of the processor, and each is the
least of several runs. It needs networkx and a POSIX system.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import networkx as nx

import graphgames as gg

PROGRAM = sys.argv[1:] or [sys.executable, "-m", "graphgames"]
ROUNDS = 5
CALLS = 2000
SWEEPS = [("gamma_g", "trees n=18"), ("nimber", "connected n=9")]


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(*rivals: Callable[[], object]) -> list[float]:
    """The time of each. They take turns, so that a change of load meets them all."""
    least = [float("inf")] * len(rivals)
    for _ in range(ROUNDS):
        for at, work in enumerate(rivals):
            before = processor_time()
            work()
            least[at] = min(least[at], processor_time() - before)
    return least


def solve(*args: str, given: bytes = b"") -> None:
    subprocess.run([*PROGRAM, "solve", *args], input=given, stdout=subprocess.DEVNULL, check=True)


def calls() -> None:
    graphs = [nx.gnm_random_graph(10, 15, seed=seed) for seed in range(CALLS)]
    # To find the order takes no solving.
    for name in ["n", "gamma_g"]:
        [taken] = seconds(partial(call_on_each, getattr(gg, name), graphs))
        print(f"gg.{name} on 10 vertices and 15 edges: {taken / CALLS * 1e6:.1f} microseconds")
    [taken] = seconds(lambda: solve("gamma_g", given=nx.to_graph6_bytes(graphs[0])))
    print(f"the same by subprocess: {taken * 1e6:.0f} microseconds")


def call_on_each(function: Callable[[object], object], graphs: list[object]) -> None:
    for graph in graphs:
        function(graph)


def sweeps() -> None:
    for invariant, family in SWEEPS:
        by_package = partial(gg.sweep, invariant, family)
        by_command = partial(solve, invariant, "--graphs", family)
        ours, theirs, start = seconds(by_package, by_command, partial(solve, "n", given=b"@"))
        ratio = ours / (theirs - start)
        print(f"{invariant} of {family}: {ours:.3f} s, {ratio:.2f} times the started command's")


if __name__ == "__main__":
    calls()
    sweeps()
