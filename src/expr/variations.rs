//! The least value, the greatest or a count over the graphs that differ a little from one.

use super::{Expr, Fold, Instance, Variations};
use crate::graph::Graph;
use crate::graph::paths::SpanningTrees;
use crate::limits::{Budget, Limit};
use crate::number::{Gap, Number, Value};
use crate::registry::VertexSetup;
use crate::search::Window;
use std::cmp::Ordering;

/// A graph and its starting position, which is empty if the games start as usual.
#[derive(Clone)]
pub(super) struct Variation {
    pub graph: Graph,
    pub starts: Vec<VertexSetup>,
}

/// A small change to a [`Variation`].
#[derive(Clone, Copy)]
pub(super) enum Change {
    DeleteVertex(usize),
    DeleteEdge(usize, usize),
    AddEdge(usize, usize),
    AttachLeaf(usize),
    Dominate(usize),
}

impl Change {
    /// What it makes of `graph` with the position `starts`.
    pub fn apply(self, graph: &Graph, starts: &[VertexSetup]) -> Result<Variation, Limit> {
        let with_edge = |order, edge| {
            let edges: Vec<_> = graph.edges().chain([edge]).collect();
            Graph::from_edges(order, &edges).map_err(|error| error.limit())
        };
        let order = graph.order();
        let graph = match self {
            Self::DeleteVertex(v) => graph.without_vertex(v),
            Self::DeleteEdge(u, v) => graph.without_edge(u, v),
            Self::AddEdge(u, v) => with_edge(order, (u, v))?,
            Self::AttachLeaf(v) => with_edge(order + 1, (v, order))?,
            Self::Dominate(_) => graph.clone(),
        };
        let mut starts = starts.to_vec();
        match self {
            Self::Dominate(v) => {
                starts.resize(order, VertexSetup::default());
                starts[v].dominated = true;
            }
            _ if starts.is_empty() => {}
            Self::DeleteVertex(v) => _ = starts.remove(v),
            Self::AttachLeaf(_) => starts.push(VertexSetup::default()),
            Self::DeleteEdge(..) | Self::AddEdge(..) => {}
        }
        Ok(Variation { graph, starts })
    }
}

/// The vertices of `graph` that `starts` leaves undominated.
pub(super) fn undominated(graph: &Graph, starts: &[VertexSetup]) -> impl Iterator<Item = usize> {
    let is_dominated = |v: usize| starts.get(v).is_some_and(|start| start.dominated);
    graph.vertices().filter(move |&v| !is_dominated(v))
}

/// The variations that are still to come, made one at a time.
enum Remaining<'a> {
    Changes(Box<dyn Iterator<Item = Change> + 'a>),
    SpanningTrees(SpanningTrees),
}

impl<'a> Remaining<'a> {
    fn all(
        variations: Variations,
        graph: &'a Graph,
        starts: &'a [VertexSetup],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let missing_edges = move |v| {
            let strangers = (0..v).filter(move |&u| !graph.has_edge(u, v));
            strangers.map(move |u| Change::AddEdge(u, v))
        };
        Ok(Self::Changes(match variations {
            Variations::VertexDeleted => Box::new(graph.vertices().map(Change::DeleteVertex)),
            Variations::EdgeDeleted => {
                Box::new(graph.edges().map(|(u, v)| Change::DeleteEdge(u, v)))
            }
            Variations::EdgeAdded => Box::new(graph.vertices().flat_map(missing_edges)),
            Variations::VertexDominated => {
                Box::new(undominated(graph, starts).map(Change::Dominate))
            }
            Variations::SpanningTrees => {
                return Ok(Self::SpanningTrees(SpanningTrees::of(graph, budget)?));
            }
            Variations::FirstMoves => unreachable!("a move does not make a graph"),
        }))
    }

    fn next(
        &mut self,
        graph: &Graph,
        starts: &[VertexSetup],
        budget: &Budget,
    ) -> Result<Option<Variation>, Limit> {
        match self {
            Self::Changes(changes) => {
                let change = changes.next();
                change.map(|change| change.apply(graph, starts)).transpose()
            }
            Self::SpanningTrees(trees) => Ok(trees.next(budget)?.map(|graph| Variation {
                graph,
                starts: starts.to_vec(),
            })),
        }
    }
}

impl Fold {
    /// Folds the `values`, which may be clamped to `window`, and takes no more of them than it needs.
    ///
    /// Clamping is monotone, so the extreme of clamped values is the clamped extreme. A count is
    /// never narrowed.
    pub(super) fn of(self, values: impl Iterator<Item = Value>, window: Window) -> Value {
        let defined = values.filter(|value| *value != Err(Gap::Undefined));
        match self {
            Self::Least => extreme(defined, Ordering::Less, window),
            Self::Greatest => extreme(defined, Ordering::Greater, window),
            Self::Count => {
                let ones = defined.map(|value| Ok(u64::from(value?.is_true())));
                ones.sum::<Result<u64, Gap>>().map(Number::from)
            }
        }
    }
}

fn extreme(values: impl Iterator<Item = Value>, wanted: Ordering, window: Window) -> Value {
    let end = if wanted.is_lt() {
        window.low
    } else {
        window.high
    };
    // Only a game's value is narrowed, and only that is known to stay within the window.
    let unbeatable = (window != Window::ALL).then(|| Number::from_game_value(end));
    let mut best: Option<Number> = None;
    for value in values {
        best = Some(match best {
            Some(best) => best.extreme(value?, wanted)?,
            None => value?,
        });
        if best == unbeatable {
            break;
        }
    }
    best.ok_or(Gap::Undefined)
}

impl Instance<'_> {
    /// The `fold` of `expr` over those `variations` of `graph` on which it is defined.
    pub(super) fn over_graphs(
        &mut self,
        fold: Fold,
        variations: Variations,
        graph: &Graph,
        expr: &Expr,
        window: Window,
    ) -> Value {
        let starts = self.starts;
        let mut remaining = self
            .solver
            .with_room(|budget| Remaining::all(variations, graph, starts, budget))?;
        let values = std::iter::from_fn(|| {
            let next = remaining.next(graph, starts, &self.solver.budget);
            Some(match next.transpose()? {
                Ok(variation) => self.on(expr, window, variation),
                Err(limit) => Err(limit.into()),
            })
        });
        fold.of(values, window)
    }
}
