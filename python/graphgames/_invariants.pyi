# Written by python/tools/stubs.py from the registry.
# ruff: noqa: E501, RUF022
# fmt: off

from typing_extensions import Unpack

from ._types import Argument, Graph, Number, ValueOptions

__all__ = [
    "n",
    "m",
    "min_degree",
    "max_degree",
    "leaves",
    "odd_vertices",
    "components",
    "diameter",
    "girth",
    "tau",
    "nd",
    "mw",
    "connected",
    "tree",
    "forest",
    "caterpillar",
    "bipartite",
    "claw_free",
    "leaves_at_distance_4",
    "alpha",
    "omega",
    "chi",
    "matching",
    "radius",
    "connectivity",
    "triangles",
    "automorphisms",
    "orbits",
    "regular",
    "triangle_free",
    "chordal",
    "planar",
    "traceable",
    "hamiltonian",
    "vertex_transitive",
    "nimber",
    "ksets",
    "gamma",
    "gamma_t",
    "gamma_c",
    "gamma_i",
    "grundy_domination",
    "packing",
    "gamma_g",
    "gamma_g_staller",
    "gamma_tg",
    "gamma_tg_staller",
    "gamma_zg",
    "gamma_zg_staller",
    "gamma_lg",
    "gamma_lg_staller",
    "gamma_cg",
    "gamma_cg_staller",
    "gamma_g_critical",
    "b",
    "b_g",
    "b_g_max",
    "b_gp",
    "b_gp_max",
    "iota_g",
    "iota_g_staller",
    "i_g",
    "i_g_max",
    "misere_wins",
    "first_player_wins",
    "nimber_unsplit",
    "bujtas_worst",
    "bujtas_worst_staller",
    "bujtas_random",
    "bujtas_random_staller",
    "bujtas_greedy",
    "bujtas_greedy_staller",
    "bujtas_extra",
    "bujtas_critical",
    "bujtas_gain",
    "bujtas_phase",
    "b_g_primed",
    "b_g_primed_max",
    "b_sim",
    "b_sim_max",
    "b_sim_fractional",
    "b_sim_turns",
    "b_sim_cleaned",
    "b_sim_given",
    "b_vs_greedy",
    "b_vs_balanced",
    "bg",
    "bg_vs_greedy",
    "bg_vs_balanced",
    "bg_sim",
    "fractional_discrepancy",
    "fractional_oracle",
    "coupled_length",
    "coupled_oracle",
    "coupled_d_pi",
    "max_d_pi",
]

def n(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: order."""

def m(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: size."""

def min_degree(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: least degree."""

def max_degree(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: greatest degree."""

def leaves(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: vertices of degree 1."""

def odd_vertices(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: vertices of odd degree."""

def components(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: connected components."""

def diameter(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: greatest distance; inf if the graph is disconnected."""

def girth(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: length of a shortest cycle; inf on forests."""

def tau(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: vertex cover number."""

def nd(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: neighbourhood diversity."""

def mw(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: modular-width: 1 for K1, 2 for other cographs."""

def connected(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has exactly one component."""

def tree(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: is connected and has no cycle."""

def forest(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has no cycle."""

def caterpillar(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: is a tree whose inner vertices lie on one path."""

def bipartite(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has no odd cycle."""

def claw_free(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has no induced star with three leaves."""

def leaves_at_distance_4(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has two leaves at distance 4."""

def alpha(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: independence number."""

def omega(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: clique number."""

def chi(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: chromatic number."""

def matching(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: most edges without a common end."""

def radius(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: least distance within which one vertex has all; inf if the graph is disconnected."""

def connectivity(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: vertex connectivity: n - 1 if the graph is complete, 0 if it is disconnected."""

def triangles(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: number of triangles."""

def automorphisms(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: order of the automorphism group."""

def orbits(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Structure: orbits of that group on the vertices."""

def regular(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has equal degrees."""

def triangle_free(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has no triangle."""

def chordal(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has no induced cycle longer than 3."""

def planar(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: can be drawn in the plane without crossings."""

def traceable(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has a path through every vertex."""

def hamiltonian(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has a cycle through every vertex, so at least three vertices."""

def vertex_transitive(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Structure: has automorphisms that take any vertex to any other."""

def nimber(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Node Kayles: value of Node Kayles; the first player wins if it is positive."""

def ksets(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Node Kayles: K-sets: the connected vertex sets that arise in play."""

def gamma(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: domination number: the fewest more vertices that dominate the graph."""

def gamma_t(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: total domination number; needs no isolated vertex."""

def gamma_c(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: connected domination number; needs a connected graph."""

def gamma_i(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: independent domination number."""

def grundy_domination(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: most moves that a play of the domination game can have."""

def packing(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: 2-packing number: most undominated vertices at distances of 3 or more."""

def gamma_g(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: length of the domination game when Dominator starts."""

def gamma_g_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: the same as gamma_g (length of the domination game when Dominator starts) when Staller starts."""

def gamma_tg(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: total domination game; needs no isolated vertex."""

def gamma_tg_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: the same as gamma_tg (total domination game; needs no isolated vertex) when Staller starts."""

def gamma_zg(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: Z-domination game; needs no isolated vertex."""

def gamma_zg_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: the same as gamma_zg (Z-domination game; needs no isolated vertex) when Staller starts."""

def gamma_lg(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: L-domination game; needs no isolated vertex."""

def gamma_lg_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: the same as gamma_lg (L-domination game; needs no isolated vertex) when Staller starts."""

def gamma_cg(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: connected domination game; needs a connected graph."""

def gamma_cg_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Domination: the same as gamma_cg (connected domination game; needs a connected graph) when Staller starts."""

def gamma_g_critical(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Domination: declaring any one vertex dominated lowers gamma_g."""

def b(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: brush number: the fewest more brushes that clean the graph."""

def b_g(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length of the brushing game when Min starts."""

def b_g_max(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as b_g (length of the brushing game when Min starts) when Max starts."""

def b_gp(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length of the fractional game when Min starts."""

def b_gp_max(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as b_gp (length of the fractional game when Min starts) when Max starts."""

def iota_g(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """The isolation game: its length when Dominator starts."""

def iota_g_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """The isolation game: the same as iota_g (its length when Dominator starts) when Staller starts."""

def i_g(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """The competition-independence game: its length when Diminisher starts."""

def i_g_max(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """The competition-independence game: the same as i_g (its length when Diminisher starts) when Sweller starts."""

def misere_wins(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Misère Node Kayles: the first player wins."""

def first_player_wins(graph: Graph, **options: Unpack[ValueOptions]) -> bool:
    """Node Kayles: by a plain search that knows nothing of nimbers."""

def nimber_unsplit(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Node Kayles: the nimber by a plain search that knows nothing of components."""

def bujtas_worst(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: on forests: the longest game over every move that Bujtás's strategy permits."""

def bujtas_worst_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: the same as bujtas_worst (on forests: the longest game over every move that Bujtás's strategy permits) when Staller starts."""

def bujtas_random(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: length of her strategy against a seeded random Staller."""

def bujtas_random_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: the same as bujtas_random (length of her strategy against a seeded random Staller) when Staller starts."""

def bujtas_greedy(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: length of her strategy against a Staller who gains least."""

def bujtas_greedy_staller(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: the same as bujtas_greedy (length of her strategy against a Staller who gains least) when Staller starts."""

def bujtas_extra(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: e* in the play of bujtas_greedy."""

def bujtas_critical(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: critical turns in that play."""

def bujtas_gain(graph: Graph, turn: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: points gained at a turn of that play, counted from 1."""

def bujtas_phase(graph: Graph, turn: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Bujtás's strategy: the phase of a turn of that play."""

def b_g_primed(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: b_g with one brush on each vertex of degree 2 beforehand."""

def b_g_primed_max(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as b_g_primed (b_g with one brush on each vertex of degree 2 beforehand) when Max starts."""

def b_sim(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length when Min plays a least need and Max a greatest, ties to the lowest vertex."""

def b_sim_max(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as b_sim (length when Min plays a least need and Max a greatest, ties to the lowest vertex) when Max starts."""

def b_sim_fractional(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: b_sim in the fractional game."""

def b_sim_turns(graph: Graph, k: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: turns of the play of b_sim until k vertices are clean."""

def b_sim_cleaned(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: vertices clean before the last move of that play."""

def b_sim_given(graph: Graph, i: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: brushes played on the i-th fullest vertex in that play."""

def b_vs_greedy(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length when Min plays as in b_sim and Max replies best."""

def b_vs_balanced(graph: Graph, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length when Max plays as in b_sim and Min replies best."""

def bg(graph: Graph, w: Argument, h: Argument, t: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length of the board game BG(w, h, t)."""

def bg_vs_greedy(graph: Graph, w: Argument, h: Argument, t: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as bg (length of the board game BG(w, h, t)) when Min is greedy."""

def bg_vs_balanced(graph: Graph, w: Argument, h: Argument, t: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as bg (length of the board game BG(w, h, t)) when Max is balanced."""

def bg_sim(graph: Graph, w: Argument, h: Argument, t: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the same as bg (length of the board game BG(w, h, t)) when both are."""

def fractional_discrepancy(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: greatest d_A or -d_B in the coupling of Theorem 17, A being either player."""

def fractional_oracle(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: most brushes of its Oracle, those in the ordinary game weighing p."""

def coupled_length(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: length of the coupling of Theorem 5 with the fractional game on K_n."""

def coupled_oracle(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: brushes that its Oracle adds to the real game."""

def coupled_d_pi(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: D_pi for its order of cleaning."""

def max_d_pi(graph: Graph, p: Argument, **options: Unpack[ValueOptions]) -> Number:
    """Brushing: the greatest D_pi over all orders of at most 20 vertices."""
