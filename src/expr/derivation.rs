//! The operators that evaluate an expression on other graphs or by other means.

use crate::graph::Graph;
use crate::search::Method;

/// How a [derived](super::LeafKind::Derived) leaf evaluates its argument.
#[derive(Clone, Copy)]
pub enum Derivation {
    /// As it is. This makes one leaf of a whole expression.
    Itself,
    /// With the textbook solvers.
    Textbook,
    /// With symmetry off, on a randomly relabelled copy.
    Relabelled,
    /// With the pruned search that assumes no theorem.
    Plain,
    /// On the graph that a [`Reduction`](crate::registry::Reduction) makes.
    Reduced(fn(&Graph) -> Graph),
    /// On the complete graph of the same order.
    Completed,
    /// On the graph that the row is about, even inside another derivation.
    Original,
    /// On each of some graphs or positions, with the values folded into one.
    Over(Fold, Variations),
}

/// How a [`Derivation::Over`] makes one value of many. It leaves out those that are undefined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    /// The least.
    Least,
    /// The greatest.
    Greatest,
    /// The number that are true.
    Count,
}

/// The graphs or positions of a [`Derivation::Over`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variations {
    /// The graphs without one edge.
    EdgeDeleted,
    /// The graphs without one vertex.
    VertexDeleted,
    /// The graphs with one more edge.
    EdgeAdded,
    /// The spanning trees.
    SpanningTrees,
    /// The starting positions with one more dominated vertex.
    VertexDominated,
    /// The positions of a game after its first move.
    FirstMoves,
}

/// What the name of a [`Derivation::Over`] starts with.
pub(crate) const FOLDS: [(&str, Fold); 3] = [
    ("min_", Fold::Least),
    ("max_", Fold::Greatest),
    ("count_", Fold::Count),
];

/// What it ends with, and what that means.
pub(crate) const VARIATIONS: [(&str, Variations, &str); 6] = [
    (
        "vertex_deleted",
        Variations::VertexDeleted,
        "the graphs G - v",
    ),
    ("edge_deleted", Variations::EdgeDeleted, "the graphs G - e"),
    ("edge_added", Variations::EdgeAdded, "the graphs G + e"),
    (
        "spanning_tree",
        Variations::SpanningTrees,
        "the spanning trees",
    ),
    (
        "vertex_dominated",
        Variations::VertexDominated,
        "the positions G|v, in which v is dominated too",
    ),
    (
        "first_move",
        Variations::FirstMoves,
        "the positions after a first move, with the other player to move",
    ),
];

/// The other derivations, with their names and what they mean.
pub(crate) const DERIVATIONS: &[(&str, Derivation, &str)] = {
    use Derivation::*;
    &[
        ("original", Original, "inside these: x on the graph itself"),
        (
            "completed",
            Completed,
            "x on the complete graph of the same order",
        ),
        ("textbook", Textbook, "x by the textbook solvers"),
        (
            "plain",
            Plain,
            "x by a pruned search that assumes no theorem",
        ),
        (
            "relabelled",
            Relabelled,
            "x on a randomly relabelled copy, with symmetry off",
        ),
    ]
};

impl Derivation {
    /// The derivation that the language calls `name`.
    pub(super) fn named(name: &str) -> Option<Self> {
        let found = Self::all().find(|(other, _)| other == name);
        found.map(|(_, derivation)| derivation)
    }

    /// Those of the language, with their names.
    pub(super) fn all() -> impl Iterator<Item = (String, Self)> {
        let folded = FOLDS.into_iter().flat_map(|(start, fold)| {
            VARIATIONS
                .map(|(end, variations, _)| (format!("{start}{end}"), Self::Over(fold, variations)))
        });
        folded.chain(DERIVATIONS.iter().map(|entry| (entry.0.into(), entry.1)))
    }

    /// Whether its argument is about the same graph and position as itself.
    pub(super) fn stays(self) -> bool {
        matches!(
            self,
            Self::Itself | Self::Textbook | Self::Plain | Self::Original
        )
    }

    /// The method that it evaluates with, if it fixes one.
    pub(super) fn method(self) -> Option<Method> {
        match self {
            Self::Textbook => Some(Method::Textbook),
            Self::Plain => Some(Method::Plain),
            Self::Relabelled => Some(Method::NoSymmetry),
            _ => None,
        }
    }
}
