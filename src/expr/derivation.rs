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
    /// The least or greatest value over some subgraphs.
    Extreme(std::cmp::Ordering, Subgraphs),
}

/// The subgraphs of a [`Derivation::Extreme`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subgraphs {
    /// Those without one edge.
    EdgeDeleted,
    /// Those without one vertex.
    VertexDeleted,
    /// The spanning trees.
    SpanningTrees,
}

/// The derivations, with their names and what they mean.
pub(crate) const DERIVATIONS: &[(&str, Derivation, &str)] = {
    use std::cmp::Ordering::{Greater, Less};
    use {Derivation::*, Subgraphs::*};
    &[
        (
            "min_edge_deleted",
            Extreme(Less, EdgeDeleted),
            "the least x over the graphs G - e",
        ),
        (
            "max_edge_deleted",
            Extreme(Greater, EdgeDeleted),
            "the greatest x over the graphs G - e",
        ),
        (
            "min_vertex_deleted",
            Extreme(Less, VertexDeleted),
            "the least x over the graphs G - v",
        ),
        (
            "max_vertex_deleted",
            Extreme(Greater, VertexDeleted),
            "the greatest x over the graphs G - v",
        ),
        (
            "min_spanning_tree",
            Extreme(Less, SpanningTrees),
            "the least x over the spanning trees",
        ),
        (
            "max_spanning_tree",
            Extreme(Greater, SpanningTrees),
            "the greatest x over the spanning trees",
        ),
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
