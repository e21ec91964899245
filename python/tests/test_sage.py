from fractions import Fraction

import pytest

import graphgames as gg

sage = pytest.importorskip("passagemath_graphs", reason="it needs SageMath's graphs")


def test_sages_graphs_keep_their_names() -> None:
    graph = sage.Graph({"a": [(1, 2)], (1, 2): [sage.Integer(3)], "alone": []})
    assert (gg.n(graph), gg.gamma(graph)) == (4, 2)
    assert set(gg.witness("gamma", graph)) == {(1, 2), "alone"}
    assert gg.best_moves("domination", graph, dominated=["a", 3, (1, 2)]) == ["alone"]
    assert gg.gamma_g(sage.graphs.PetersenGraph()) == gg.gamma_g("petersen n=5 k=2")
    assert gg.m(sage.graphs.CompleteBipartiteGraph(2, 3).copy(immutable=True)) == 6


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (sage.DiGraph([(0, 1)]), "directed"),
        (sage.Graph([(0, 0)], loops=True), "loop"),
        (sage.Graph([(0, 1), (0, 1)], multiedges=True), "2 edges join"),
    ],
)
def test_what_is_no_simple_graph_is_refused(graph: object, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        gg.nimber(graph)


def test_sages_numbers_are_taken_as_its_notebooks_make_them() -> None:
    one, two = sage.Integer(1), sage.Integer(2)
    path = sage.graphs.PathGraph(3)
    assert gg.b_g(path, brushes={one: two}, timeout=two, threads=one, seed=two) == 0
    assert gg.b_gp(path, one / two) == gg.b_gp(path, Fraction(1, 2))
    assert gg.check("3 rho == 1", path, rho=lambda _: one / 3)


def test_functions_get_sages_graphs() -> None:
    assert gg.check("rho == girth", "connected n=2..5", rho=sage.Graph.girth, library="sage")
    trees = sage.graphs.trees(7)
    finding = gg.check("max_edge_added(rho) == n", trees, rho=sage.Graph.size)
    assert (finding.verdict, finding.checked) == ("holds", 11)
