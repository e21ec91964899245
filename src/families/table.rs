//! The table of families. A new family is one function and one entry here.

use super::named::{self, Blueprint};
use super::{Rational, all_graphs, random, trees};
use crate::graph::{Graph, GraphError, MAX_ORDER, Pace};
use rand_chacha::ChaCha8Rng;

/// A way of making graphs from parameters.
pub struct Family {
    /// Its name in a selection.
    pub name: &'static str,
    /// Its parameters. A random family also takes `samples`.
    pub parameters: &'static [Parameter],
    /// What its graphs are, with the distribution if they are random.
    pub about: &'static str,
    pub(super) kind: Kind,
    /// A condition between the parameters, in words and as a test.
    pub(super) requires: (&'static str, fn(&Args) -> bool),
}

/// A parameter of a family.
#[derive(Clone, Copy)]
pub struct Parameter {
    /// Its name.
    pub name: &'static str,
    /// Whether it may be left out.
    pub optional: bool,
    /// The least and the greatest whole number allowed, or `None` for a probability.
    pub bounds: Option<(i64, i64)>,
}

pub(super) enum Kind {
    Named(fn(&Args) -> Blueprint),
    /// The first parameter is the order.
    Random(fn(&Args, &mut ChaCha8Rng, &Pace) -> Result<Graph, GraphError>),
    /// The number of graphs of an order, and the graph of an order and a rank.
    Ranked(fn(usize) -> u64, fn(usize, u64) -> Graph),
    All {
        connected: bool,
    },
    /// One graph from the values of all parameters.
    Built(fn(&[usize]) -> Result<Graph, GraphError>),
    /// Only parameters.
    Bare,
}

/// The values of a family's parameters, in the order of its entry.
#[derive(Clone)]
pub(super) struct Args(pub Vec<Option<Rational>>);

impl Args {
    pub fn optional(&self, i: usize) -> Option<usize> {
        self.0[i].map(|value| value.to_integer() as usize)
    }

    pub fn at(&self, i: usize) -> usize {
        self.optional(i).expect("required parameters are checked")
    }
}

impl Parameter {
    /// A parameter that takes the whole numbers from `least` to `most`.
    pub const fn between(name: &'static str, least: u32, most: u32) -> Self {
        between(name, least as i64, most as usize)
    }
}

impl Family {
    /// A family with one graph for each choice of values, which `build` gets in the order of the
    /// `parameters`. Journals know its graphs by its name, so a change to them needs a new name.
    ///
    /// # Panics
    /// If a parameter is optional or a probability.
    pub const fn new(
        name: &'static str,
        parameters: &'static [Parameter],
        about: &'static str,
        build: fn(&[usize]) -> Result<Graph, GraphError>,
    ) -> Self {
        let mut unchecked = parameters;
        while let [parameter, rest @ ..] = unchecked {
            let is_whole = matches!(parameter.bounds, Some((0.., _)));
            assert!(is_whole && !parameter.optional, "use Parameter::between");
            unchecked = rest;
        }
        family(name, parameters, about, Kind::Built(build))
    }

    /// Whether its graphs depend on the seed.
    pub fn is_random(&self) -> bool {
        matches!(self.kind, Kind::Random(_))
    }

    /// The condition between its parameters, or an empty string.
    pub fn condition(&self) -> &'static str {
        self.requires.0
    }

    const fn requiring(self, words: &'static str, test: fn(&Args) -> bool) -> Self {
        Self {
            requires: (words, test),
            ..self
        }
    }
}

const fn family(
    name: &'static str,
    parameters: &'static [Parameter],
    about: &'static str,
    kind: Kind,
) -> Family {
    Family {
        name,
        parameters,
        about,
        kind,
        requires: ("", |_| true),
    }
}

pub(super) const fn between(name: &'static str, least: i64, most: usize) -> Parameter {
    Parameter {
        name,
        optional: false,
        bounds: Some((least, most as i64)),
    }
}

const fn from(name: &'static str, least: i64) -> Parameter {
    between(name, least, MAX_ORDER as usize)
}

const fn optional(parameter: Parameter) -> Parameter {
    Parameter {
        optional: true,
        ..parameter
    }
}

const P: Parameter = Parameter {
    name: "p",
    optional: false,
    bounds: None,
};
const BOARD: &[Parameter] = &[from("rows", 1), from("cols", 1)];
const TREE_ORDER: &[Parameter] = &[between("n", 1, trees::MAX_ORDER)];
const ALL: &[Parameter] = &[
    between("n", 1, all_graphs::MAX_ORDER),
    optional(from("min_degree", 0)),
    optional(from("max_degree", 1)),
    optional(from("max_edges", 0)),
];
/// Dense random graphs of a larger order could pass the limit on edges.
const DENSE_ORDER: Parameter = between("n", 1, 14_000);

use Kind::{All, Bare, Named, Random, Ranked};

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
    family("queen", &[between("n", 1, 3000)], "the queen's moves on an n x n board",
        Named(|a| named::queen(a.at(0)))),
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

    family("trees", TREE_ORDER, "every tree, up to isomorphism", Ranked(trees::count_trees, trees::tree)),
    family("caterpillars", TREE_ORDER, "every caterpillar, up to isomorphism",
        Ranked(trees::count_caterpillars, trees::caterpillar)),
    family("forests", TREE_ORDER, "every forest without isolated vertices, up to isomorphism",
        Ranked(trees::count_forests, trees::forest)),
    family("connected", ALL, "every connected graph, up to isomorphism", All { connected: true }),
    family("graphs", ALL, "every graph, up to isomorphism", All { connected: false }),

    family("gnp", &[from("n", 0), P], "G(n, p): each pair is an edge with probability p, independently",
        Random(|a, rng, pace| random::gnp(a.at(0), a.0[1].unwrap_or_default(), rng, pace))),
    family("random-tree", &[from("n", 1)], "uniform over labelled trees",
        Random(|a, rng, pace| random::tree(a.at(0), rng, pace))),
    family("random-caterpillar", &[from("n", 1)],
        "grown by fair coin: each vertex lengthens the spine or is a leaf at its end",
        Random(|a, rng, pace| random::caterpillar(a.at(0), rng, pace))),
    family("random-forest", &[from("n", 2), optional(P)],
        "a random-tree whose edges, in random order, are cut with probability p (1/10) unless that isolates a vertex",
        Random(|a, rng, pace| random::forest(a.at(0), a.0[1].unwrap_or(Rational::new(1, 10)), rng, pace))),
    family("random-regular", &[from("n", 1), from("d", 0)],
        "d-regular, by Steger and Wormald's pairing: uniform only in the limit of large n",
        Random(|a, rng, pace| random::regular(a.at(0), a.at(1), rng, pace)))
        .requiring("d < n and dn is even", |a| a.at(1) < a.at(0) && a.at(0) * a.at(1) % 2 == 0),
    family("random-blow-up", &[DENSE_ORDER, from("classes", 1)],
        "nd <= classes: a uniform split into classes; a fair coin makes each a clique, and joins each two",
        Random(|a, rng, pace| random::blow_up(a.at(0), a.at(1), rng, pace))).requiring("classes <= n", |a| a.at(1) <= a.at(0)),
    family("random-substitution", &[DENSE_ORDER, from("width", 2)],
        "mw <= width: a uniform split into width modules, each built likewise; a fair coin joins each two",
        Random(|a, rng, pace| random::substitution(a.at(0), a.at(1), rng, pace))),
    family("random-cover", &[from("n", 1), from("cover", 0), P],
        "tau <= cover: each pair that meets the first cover vertices is an edge with probability p",
        Random(|a, rng, pace| random::small_cover(a.at(0), a.at(1), a.0[2].unwrap_or_default(), rng, pace)))
        .requiring("cover <= n", |a| a.at(1) <= a.at(0)),

    family("parameters", &[], "no graph: any parameters, for formulas and for the board game BG(w, h, t)", Bare),
];
