import itertools
import math
import pickle
import threading
from datetime import timedelta
from fractions import Fraction
from typing import Any

import igraph
import networkx as nx
import pytest

import graphgames as gg
from conftest import HOPELESS, printed

# Names of every kind, with those that the command line gives a meaning.
NAMES = ["last", 1, "1", (0, "a"), frozenset({2}), "a b", 0]


def named_path() -> Any:
    return nx.path_graph(NAMES)


def test_every_invariant_is_what_the_command_prints() -> None:
    code = nx.to_graph6_bytes(nx.bull_graph(), header=False).decode().strip()
    calls = {}
    for entry in gg._native.invariants():
        arguments = [1] * len(entry["parameters"])
        brackets = f"({', '.join(map(str, arguments))})" if arguments else ""
        calls[entry["name"] + brackets] = (getattr(gg, entry["name"]), arguments)
    assert len(calls) > 90
    row: dict[str, list[str]] = {}
    # An expression has a limit on its length.
    for half in (list(calls)[::2], list(calls)[1::2]):
        row |= printed("solve", ",".join(half), "--graphs", code)
    for text, (function, arguments) in calls.items():
        [cell] = row[text]
        if cell:
            assert function(nx.bull_graph(), *arguments) == Fraction(cell), text
        else:
            with pytest.raises(gg.Undefined):
                function(nx.bull_graph(), *arguments)


def test_every_kind_of_graph_is_taken_with_its_isolated_vertices() -> None:
    graph = nx.disjoint_union(nx.cycle_graph(5), nx.empty_graph(2))
    kinds = [
        graph,
        nx.MultiGraph(graph),
        nx.subgraph_view(nx.relabel_nodes(graph, str)),
        igraph.Graph.from_networkx(graph),
        nx.to_graph6_bytes(graph),
        nx.to_sparse6_bytes(graph).decode(),
        "cycle n=5 + complement(path n=2)",
    ]
    for kind in kinds:
        assert (gg.n(kind), gg.m(kind), gg.gamma(kind), gg.gamma_g(kind)) == (7, 5, 4, 5)
    assert gg.nimber(nx.Graph()) == 0


def test_a_random_graph_has_its_seed() -> None:
    family = "gnp n=19 p=0.5"
    for seed in range(3):
        [size] = printed("solve", "m", "--graphs", family, "--seed", str(seed))["m"]
        assert gg.m(family, seed=seed) == int(size)
        assert gg.sweep("m", [family, "Bg"], seed=seed)["m"] == [int(size), 2]


def test_values_are_exact_where_they_can_be() -> None:
    values = [gg.solve(text, "path n=4") for text in ["tree", "n", "m/n", "girth", "sqrt(m)"]]
    assert values == [True, 4, Fraction(3, 4), math.inf, pytest.approx(3**0.5)]
    assert [type(value) for value in values] == [bool, int, Fraction, float, float]
    assert gg.automorphisms(nx.complete_graph(30)) == math.factorial(30)
    halves = {gg.b_gp("complete n=4", p) for p in (Fraction(1, 2), 0.5, "1/2")}
    assert halves == {gg.solve("b_gp(1/2)", "complete n=4")} != {gg.b_gp("complete n=4", p=1)}


def test_positions_and_moves_go_by_the_graphs_own_names() -> None:
    numbered = nx.path_graph(len(NAMES))
    for v, w in itertools.pairwise(range(len(NAMES))):
        own = [NAMES[v], NAMES[w]]
        expected = printed("solve", "gamma_g", "--graphs", "path n=7", "--dominated", f"{v},{w}")
        assert [str(gg.gamma_g(named_path(), dominated=own))] == expected["gamma_g"]
        best = gg.best_moves("domination", numbered, dominated=[v], moves=[w])
        assert gg.best_moves("domination", named_path(), dominated=own[:1], moves=own[1:]) == [
            NAMES[move] for move in best
        ]
    assert gg.b_g(named_path(), brushes={"last": 1}) == 0
    assert gg.b_g(named_path(), brushes={"1": 1}) == 1
    values = gg.move_values("kayles", nx.path_graph("abcde"))
    assert values == {"a": 2, "b": 1, "c": 0, "d": 1, "e": 2}
    assert gg.best_moves("domination", nx.path_graph("abc"), first="staller") == ["a", "c"]


def test_igraph_goes_by_names_if_they_tell_the_vertices_apart() -> None:
    star = igraph.Graph.TupleList([("x", "hub"), ("y", "hub")])
    assert gg.best_moves("domination", star) == ["hub"]
    star.vs["name"] = ["leaf", "hub", "leaf"]
    assert gg.best_moves("domination", star) == [1]


def test_witnesses_go_by_the_graphs_own_names() -> None:
    grid = nx.grid_2d_graph(3, 4)
    dominating = gg.witness("gamma", grid)
    assert nx.is_dominating_set(grid, dominating)
    assert len(dominating) == 4
    assert nx.is_perfect_matching(grid, set(gg.witness("matching", grid)))


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (nx.DiGraph([(0, 1)]), "directed"),
        (igraph.Graph([(0, 1)], directed=True), "directed"),
        (nx.Graph([("a", "b"), ("b", "b")]), "vertex 'b' has a loop"),
        (igraph.Graph([(0, 1), (1, 1)]), "vertex 1 has a loop"),
        (nx.MultiGraph([("a", "b"), ("b", "a")]), "2 edges join 'a' and 'b'"),
        (igraph.Graph([(0, 1), (1, 0)]), "2 edges join 0 and 1"),
        ("Dh", "in `Dh`: the graph6 line is too short"),
        ("trees n=5", "exactly one graph"),
        ("quene n=5", "the nearest is `queen`"),
    ],
)
def test_what_is_no_simple_graph_is_refused(graph: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        gg.nimber(graph)


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"dominated": ["z"]}, ValueError, "no vertex `'z'`"),
        ({"dominated": ["last"]}, ValueError, "no vertex `'last'`"),
        ({"dominated": "ab"}, TypeError, r"such as \['ab'\]"),
        ({"brushes": ["a"]}, TypeError, "takes a dict"),
        ({"brushes": {"a": -1}}, ValueError, "cannot have -1 brushes"),
        ({"timout": 1}, TypeError, "the nearest is `timeout`"),
        ({"timeout": 0}, ValueError, "timeout=0: the time must be positive"),
        ({"memory": "lots"}, ValueError, "such as 4GiB"),
        ({"threads": 0}, ValueError, "threads=0"),
        ({"solver": "fats"}, ValueError, "the nearest is `fast`"),
    ],
)
def test_a_faulty_option_is_named(options: Any, kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        gg.gamma_g(nx.path_graph("abc"), **options)


def test_other_slips_are_named() -> None:
    path = nx.path_graph("abc")
    with pytest.raises(TypeError, match="not list"):
        gg.nimber([(0, 1)])
    with pytest.raises(ValueError, match="the nearest is `gamma_g`"):
        gg.solve("gama_g", path)
    with pytest.raises(ValueError, match="aggregate"):
        gg.solve("max(n)", path)
    with pytest.raises(ValueError, match="cannot start from a position"):
        gg.i_g(path, dominated=["a"])
    with pytest.raises(ValueError, match="the nearest is `kayles`"):
        gg.best_moves("kayls", path)
    with pytest.raises(ValueError, match="takes no dominated"):
        gg.best_moves("kayles", path, dominated=["a"])
    with pytest.raises(ValueError, match="`'b'` is not legal; the legal moves are 'c'"):
        gg.best_moves("kayles", path, moves=["a", "b"])


@pytest.mark.parametrize("timeout", [0.001, "1ms", timedelta(milliseconds=1)])
def test_a_timeout_raises(timeout: Any) -> None:
    with pytest.raises(gg.Undecided) as caught:
        gg.nimber(HOPELESS, timeout=timeout)
    assert pickle.loads(pickle.dumps(caught.value)).limit == "timeout"


def test_the_bounds_at_a_limit_are_about_the_whole_graph() -> None:
    with pytest.raises(gg.Undecided, match=r"at least \d+ and at most \d+") as caught:
        gg.b_g("complete n=14", timeout=1e-9)
    assert (caught.value.at_least or 0) <= gg.b_g("complete n=14") <= (caught.value.at_most or 0)

    # The search on either half proves a nimber of 1 or more, and yet the whole has the nimber 0.
    with pytest.raises(gg.Undecided) as caught:
        gg.nimber("queen n=15 + queen n=15", timeout=0.5)
    assert caught.value.at_least == 0


def test_a_search_beyond_the_first_try_is_finished() -> None:
    assert gg.nimber("queen n=11") == 1
    assert gg.nimber("queen n=10", threads=2, memory=1 << 24) == 0


def test_verification_is_never_skipped_in_silence() -> None:
    assert gg.gamma_g("cycle n=9", verify=True) == 5
    with pytest.warns(UserWarning, match="`diameter` is not verified") as warned:
        gg.diameter("cycle n=9", verify=True)
    assert warned[0].filename == __file__
    with pytest.raises(gg.Undecided, match="not verified"):
        gg.alpha("path n=200", verify=True, timeout=0.2)


def test_deep_searches_work_from_a_thread_with_a_small_stack() -> None:
    values = []

    def work() -> None:
        values.append(gg.gamma_g("path n=64"))
        values.append(gg.b_gp("complete n=3", "1/200"))
        values.append(gg.gamma_g(nx.empty_graph(3000)))
        values.append(gg.hamiltonian(nx.cycle_graph(3000)))

    usual = threading.stack_size(512 << 10)
    thread = threading.Thread(target=work)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    assert values == [32, gg.b_gp("complete n=3", "1/200"), 3000, True]
