//! The table of families. A new family is one function and one entry here.

use super::family::Kind::{All, Bare, Named, Random, Ranked, Regular, Unicyclic};
use super::family::{Args, between, family, flag, from, list, optional, probability};
use super::{Family, Parameter, Rational, all_graphs, named, random, regular, trees, unicyclic};

const P: Parameter = probability("p");
const BOARD: &[Parameter] = &[from("rows", 1), from("cols", 1)];
const TREE_ORDER: &[Parameter] = &[between("n", 1, trees::MAX_ORDER)];
const ALL: &[Parameter] = &with_limits(between("n", 1, all_graphs::MAX_ORDER));
/// The moves of a rook or a queen are listed before the graph's size is checked.
const MAX_SIDE: usize = 3000;
const MAX_TORUS_SIDE: usize = 500;
/// A vertex of a Kneser graph is a set in one word.
const MAX_KNESER: usize = 60;
/// Larger Paley graphs are past the limit on edges.
const MAX_PALEY: usize = 20_000;
const ROWS: Parameter = between("rows", 1, MAX_SIDE);
const COLS: Parameter = between("cols", 1, MAX_SIDE);
/// Dense random graphs of a larger order could pass the limit on edges.
const DENSE_ORDER: Parameter = between("n", 1, 14_000);

/// The parameters of `connected` and `graphs`.
pub(super) const fn with_limits(order: Parameter) -> [Parameter; 6] {
    [
        order,
        optional(from("min_degree", 0)),
        optional(from("max_degree", 1)),
        optional(from("max_edges", 0)),
        flag("bipartite"),
        flag("triangle_free"),
    ]
}

/// The condition for a regular graph of order `n` and degree `d`.
pub(super) const REGULAR: &str = "d < n and dn is even";

pub(super) fn can_be_regular(args: &Args) -> bool {
    args.at(1) < args.at(0) && (args.at(0) * args.at(1)).is_multiple_of(2)
}

/// The rows and columns of a board that is given either by `n` or by both.
fn sides(args: &Args) -> Option<[usize; 2]> {
    match [0, 1, 2].map(|i| args.optional(i)) {
        [Some(n), None, None] => Some([n, n]),
        [None, Some(rows), Some(cols)] => Some([rows, cols]),
        _ => None,
    }
}

fn queen(args: &Args) -> named::Blueprint {
    let [rows, cols] = sides(args).expect("the condition is checked");
    named::queen(rows, cols)
}

/// Every family.
#[rustfmt::skip]
pub static FAMILIES: &[Family] = &[
    family("path", &[from("n", 0)], "the path on n vertices", Named(|a| named::path(a.at(0)))),
    family("cycle", &[from("n", 3)], "the cycle on n vertices", Named(|a| named::cycle(a.at(0)))),
    family("complete", &[from("n", 0)], "the complete graph", Named(|a| named::complete(a.at(0)))),
    family("star", &[from("leaves", 0)], "the star; vertex 0 is its centre",
        Named(|a| named::bipartite(1, a.at(0)))),
    family("bipartite", &[from("a", 0), from("b", 0)], "the complete bipartite graph",
        Named(|a| named::bipartite(a.at(0), a.at(1)))),
    family("grid", BOARD, "the grid, numbered row by row",
        Named(|a| named::board(a.at(0), a.at(1), &[(0, 1), (1, 0)]))),
    family("king", BOARD, "the king's moves on a board",
        Named(|a| named::board(a.at(0), a.at(1), &[(0, 1), (1, -1), (1, 0), (1, 1)]))),
    family("knight", BOARD, "the knight's moves on a board",
        Named(|a| named::board(a.at(0), a.at(1), &[(1, -2), (1, 2), (2, -1), (2, 1)]))),
    family("queen", &[optional(between("n", 1, MAX_SIDE)), optional(ROWS), optional(COLS)],
        "the queen's moves on a board", Named(queen))
        .requiring("either n, for a square board, or rows and cols", |a| sides(a).is_some()),
    family("rook", &[ROWS, COLS], "the rook's moves on a board", Named(|a| named::rook(a.at(0), a.at(1)))),
    family("torus", &[from("rows", 3), from("cols", 3)], "the grid whose sides wrap around",
        Named(|a| named::torus(a.at(0), a.at(1)))),
    family("torus-queen", &[between("rows", 1, MAX_TORUS_SIDE), between("cols", 1, MAX_TORUS_SIDE)],
        "the queen's moves on a board whose sides wrap around",
        Named(|a| named::torus_queen(a.at(0), a.at(1)))),
    family("hypercube", &[between("d", 0, 40)], "the d-dimensional cube", Named(|a| named::hypercube(a.at(0)))),
    family("petersen", &[from("n", 3), from("k", 1)], "the generalised Petersen graph GP(n, k)",
        Named(|a| named::petersen(a.at(0), a.at(1)))).requiring("2k < n", |a| 2 * a.at(1) < a.at(0)),
    family("spider", &[from("legs", 0), from("length", 1)], "paths of equal length from a common end",
        Named(|a| named::spider(a.at(0), a.at(1)))),
    family("comb", &[from("n", 1), optional(from("length", 1))],
        "a path on n vertices with a leg at each, of length 1 unless given",
        Named(|a| named::comb(a.at(0), a.optional(1).unwrap_or(1)))),
    family("sunlet", &[from("n", 3)], "a cycle on n vertices with a leaf at each",
        Named(|a| named::threaded_sunlet(a.at(0), 0))),
    family("friendship", &[from("triangles", 1)], "triangles that share one vertex",
        Named(|a| named::friendship(a.at(0)))),
    family("threaded-sunlet", &[from("n", 3), from("k", 0)],
        "G(n, k): the sunlet with k consecutive pendant edges each subdivided 2n times",
        Named(|a| named::threaded_sunlet(a.at(0), a.at(1)))).requiring("k <= n", |a| a.at(1) <= a.at(0)),
    family("wheel", &[from("spokes", 3)], "a cycle with a hub, which is vertex 0", Named(|a| named::wheel(a.at(0)))),
    family("tadpole", &[from("cycle", 3), from("tail", 0)], "a cycle with a path of tail more vertices",
        Named(|a| named::with_tail(named::cycle(a.at(0)), a.at(1)))),
    family("lollipop", &[from("clique", 1), from("tail", 0)], "a clique with a path of tail more vertices",
        Named(|a| named::with_tail(named::complete(a.at(0)), a.at(1)))),
    family("circulant", &[from("n", 2), list("steps", 1)], "v is adjacent to v + s modulo n, for each s in the list of steps",
        Named(|a| named::circulant(a.at(0), &a.list)))
        .requiring("each step < n", |a| a.list.iter().all(|&step| step < a.at(0))),
    family("kneser", &[between("n", 1, MAX_KNESER), from("k", 1)], "the k-subsets of n things, adjacent if disjoint",
        Named(|a| named::kneser(a.at(0), a.at(1)))).requiring("k <= n", |a| a.at(1) <= a.at(0)),
    family("paley", &[between("q", 2, MAX_PALEY)], "residues modulo q, adjacent if they differ by a square",
        Named(|a| named::paley(a.at(0)))).requiring("a prime q = 1 mod 4", |a| named::has_paley_graph(a.at(0))),
    family("multipartite", &[list("parts", 1)], "the complete multipartite graph with this list of parts",
        Named(|a| named::multipartite(&a.list))),
    family("caterpillar", &[list("legs", 0)], "a path with this list of numbers of leaves at its vertices",
        Named(|a| named::caterpillar(&a.list))),

    family("trees", TREE_ORDER, "every tree, up to isomorphism", Ranked(trees::count_trees, trees::tree)),
    family("caterpillars", TREE_ORDER, "every caterpillar, up to isomorphism",
        Ranked(trees::count_caterpillars, trees::caterpillar)),
    family("forests", TREE_ORDER, "every forest without isolated vertices, up to isomorphism",
        Ranked(trees::count_forests, trees::forest)),
    family("unicyclic", &[between("n", 3, unicyclic::MAX_ORDER)],
        "every connected graph with one cycle, up to isomorphism", Unicyclic),
    family("regular", &[between("n", 1, regular::MAX_ORDER), from("d", 0)],
        "every connected d-regular graph, up to isomorphism", Regular).requiring(REGULAR, can_be_regular),
    family("connected", ALL, "every connected graph, up to isomorphism", All { connected: true }),
    family("graphs", ALL, "every graph, up to isomorphism", All { connected: false }),

    family("gnp", &[from("n", 0), P], "G(n, p): each pair is an edge with probability p, independently",
        Random(|a, rng, pace| random::gnp(a.at(0), a.numbers[1].unwrap_or_default(), rng, pace))),
    family("random-tree", &[from("n", 1)], "uniform over labelled trees",
        Random(|a, rng, pace| random::tree(a.at(0), rng, pace))),
    family("random-caterpillar", &[from("n", 1)],
        "grown by fair coin: each vertex lengthens the spine or is a leaf at its end",
        Random(|a, rng, pace| random::caterpillar(a.at(0), rng, pace))),
    family("random-forest", &[from("n", 2), optional(P)],
        "a random-tree whose edges, in random order, are cut with probability p (1/10) unless that isolates a vertex",
        Random(|a, rng, pace| random::forest(a.at(0), a.numbers[1].unwrap_or(Rational::new(1, 10)), rng, pace))),
    family("random-regular", &[from("n", 1), from("d", 0)],
        "d-regular, by Steger and Wormald's pairing: uniform only in the limit of large n",
        Random(|a, rng, pace| random::regular(a.at(0), a.at(1), rng, pace)))
        .requiring(REGULAR, can_be_regular),
    family("random-blow-up", &[DENSE_ORDER, from("classes", 1)],
        "nd <= classes: a uniform split into classes; a fair coin makes each a clique, and joins each two",
        Random(|a, rng, pace| random::blow_up(a.at(0), a.at(1), rng, pace))).requiring("classes <= n", |a| a.at(1) <= a.at(0)),
    family("random-substitution", &[DENSE_ORDER, from("width", 2)],
        "mw <= width: a uniform split into width modules, each built likewise; a fair coin joins each two",
        Random(|a, rng, pace| random::substitution(a.at(0), a.at(1), rng, pace))),
    family("random-cover", &[from("n", 1), from("cover", 0), P],
        "tau <= cover: each pair that meets the first cover vertices is an edge with probability p",
        Random(|a, rng, pace| random::small_cover(a.at(0), a.at(1), a.numbers[2].unwrap_or_default(), rng, pace)))
        .requiring("cover <= n", |a| a.at(1) <= a.at(0)),

    family("parameters", &[], "no graph: any parameters, for formulas and for the board game BG(w, h, t)", Bare),
];
