//! The least or greatest value of an expression over subgraphs.

use super::{Expr, Instance, Subgraphs};
use crate::graph::Graph;
use crate::graph::paths::SpanningTrees;
use crate::limits::{Budget, Limit};
use crate::number::{Gap, Number, Value};
use crate::search::Window;
use std::cmp::Ordering;

/// The subgraphs that are still to come, made one at a time.
enum Remaining<'a> {
    EdgeDeleted(Box<dyn Iterator<Item = (usize, usize)> + 'a>),
    VertexDeleted(std::ops::Range<usize>),
    SpanningTrees(SpanningTrees),
}

impl<'a> Remaining<'a> {
    fn all(subgraphs: Subgraphs, graph: &'a Graph, budget: &Budget) -> Result<Self, Limit> {
        Ok(match subgraphs {
            Subgraphs::EdgeDeleted => Self::EdgeDeleted(Box::new(graph.edges())),
            Subgraphs::VertexDeleted => Self::VertexDeleted(graph.vertices()),
            Subgraphs::SpanningTrees => Self::SpanningTrees(SpanningTrees::of(graph, budget)?),
        })
    }

    /// The next subgraph of `graph`, with the vertex that it lacks.
    fn next(
        &mut self,
        graph: &Graph,
        budget: &Budget,
    ) -> Result<Option<(Graph, Option<usize>)>, Limit> {
        Ok(match self {
            Self::EdgeDeleted(edges) => edges.next().map(|(u, v)| (graph.without_edge(u, v), None)),
            Self::VertexDeleted(vertices) => {
                vertices.next().map(|v| (graph.without_vertex(v), Some(v)))
            }
            Self::SpanningTrees(trees) => trees.next(budget)?.map(|tree| (tree, None)),
        })
    }
}

impl Instance<'_> {
    /// The `wanted` extreme of `expr` over those `subgraphs` of `graph` on which it is defined.
    ///
    /// Clamping is monotone, so the extreme of clamped values is the clamped extreme.
    pub(crate) fn extreme(
        &mut self,
        wanted: Ordering,
        subgraphs: Subgraphs,
        graph: &Graph,
        expr: &Expr,
        window: Window,
    ) -> Value {
        let end = if wanted.is_lt() {
            window.low
        } else {
            window.high
        };
        // Only a game's value is narrowed, and only that is known to stay within the window.
        let unbeatable = (window != Window::ALL).then(|| Number::from_game_value(end));
        let mut remaining = self
            .solver
            .with_room(|budget| Remaining::all(subgraphs, graph, budget))?;
        let mut best: Option<Number> = None;
        while let Some((subgraph, deleted)) = remaining.next(graph, &self.solver.budget)? {
            let origins = graph.vertices().filter(|&v| Some(v) != deleted);
            let value = match self.on(expr, window, subgraph, origins) {
                Err(Gap::Undefined) => continue,
                value => value?,
            };
            best = Some(match best {
                Some(best) => best.extreme(value, wanted)?,
                None => value,
            });
            if best == unbeatable {
                break;
            }
        }
        best.ok_or(Gap::Undefined)
    }
}
