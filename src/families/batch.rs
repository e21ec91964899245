//! Batches: the numbered runs of graphs in which work is shared out, journalled and resumed.

use super::{GivenGraph, Rational};
use crate::graph::formats::TableRow;
use crate::graph::{Graph, GraphError, Pace, graph6};
use crate::limits::{Budget, Limit};
use anyhow::Result;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

/// The most vertices of a generated graph that is named by its graph6 rather than by its origin.
const MAX_PRINTED_ORDER: usize = 200;

/// Whether a generated graph of this order goes by its graph6.
pub(super) fn is_printed(order: Option<u128>) -> bool {
    order.is_some_and(|order| order <= MAX_PRINTED_ORDER as u128)
}

/// The values of a family's parameters, by name.
pub type Params = Vec<(Arc<str>, Rational)>;

/// Some graphs with the same parameters, not yet generated.
pub struct Batch {
    /// Determines the graphs and their order, in any run of any release.
    pub key: String,
    /// The parameters of every graph in it.
    pub params: Params,
    /// The number of graphs, or `None` if only generating them tells. Such a batch is not split
    /// between shards.
    pub len: Option<usize>,
    /// The number of graphs or an estimate of it.
    pub estimate: u64,
    /// Turns the shards, so that small batches do not all fall to the first.
    pub phase: u64,
    /// Generates the graphs, or the means to reach them.
    pub open: Box<dyn Fn() -> Result<Arc<dyn Graphs>> + Send + Sync>,
}

/// The graphs of an open batch.
pub trait Graphs: Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// The graph with this index.
    ///
    /// # Errors
    /// If it cannot be read or made.
    fn get(&self, index: usize) -> Result<LazyGraph<'_>>;
}

type Builder<'a> = Box<dyn Fn(&Pace) -> Result<Graph, GraphError> + 'a>;

/// A graph that is built only when asked for, with what is known of it beforehand.
#[derive(Default)]
pub struct LazyGraph<'a> {
    graph: OnceCell<Result<Graph, GraphError>>,
    /// Neither this nor `graph` is set for a board, which has only parameters.
    builder: Option<Builder<'a>>,
    order: Option<u128>,
    size: Option<u128>,
    /// What to call the graph, if not its graph6.
    pub name: Option<Cow<'a, str>>,
    /// The selection that gives this graph alone, such as `grid rows=3 cols=10`, if there is one.
    /// A random graph also has its seed and sample number.
    pub origin: Option<String>,
    /// What the user calls the vertices, if not `0..order`.
    pub vertex_names: Option<&'a [String]>,
    /// The other cells of its row, if it came from a table.
    pub row: Option<TableRow<'a>>,
    /// The graph as a program gave it, if one did.
    pub given: Option<&'a GivenGraph>,
}

impl<'a> LazyGraph<'a> {
    /// A graph that `builder` can make, with its order and size if they are known.
    pub(super) fn lazy(order: Option<u128>, size: Option<u128>, builder: Builder<'a>) -> Self {
        Self {
            builder: Some(builder),
            order,
            size,
            ..Self::default()
        }
    }

    /// Records where the graph came from, which also names it unless it is known to be small.
    pub(super) fn coming_from(mut self, origin: String) -> Self {
        if !is_printed(self.known_order()) {
            self.name = Some(origin.clone().into());
        }
        self.origin = Some(origin);
        self
    }

    /// The number of vertices, if it takes no building.
    pub(super) fn known_order(&self) -> Option<u128> {
        let built = || Some(self.graph.get()?.as_ref().ok()?.order() as u128);
        self.order.or_else(built)
    }

    /// The number of edges, unless it takes the building of a large graph.
    pub(super) fn known_size(&self) -> Option<u128> {
        let is_cheap = self.size.is_some() || is_printed(self.known_order());
        is_cheap.then(|| Some(self.order_and_size()?.1))?
    }

    /// The graph, if there is one and it is within the limits.
    pub fn graph(&self) -> Option<Result<&Graph, GraphError>> {
        self.graph_at(&Pace::default())
    }

    /// As [`Self::graph`], with the building counted against `budget`.
    pub fn graph_within(&self, budget: &Budget) -> Option<Result<&Graph, Limit>> {
        let graph = self.graph_at(&Pace::within(budget))?;
        Some(graph.map_err(|error| error.limit()))
    }

    pub(super) fn graph_at(&self, pace: &Pace) -> Option<Result<&Graph, GraphError>> {
        let built = self.graph.get().or_else(|| {
            let build = self.builder.as_ref()?;
            Some(self.graph.get_or_init(|| build(pace)))
        });
        built.map(|graph| graph.as_ref().map_err(Clone::clone))
    }

    /// The graph, for a caller that cannot do without it.
    ///
    /// # Errors
    /// If there are only parameters, or the graph is past the limits.
    pub fn into_graph(self) -> Result<Graph> {
        self.graph();
        match self.graph.into_inner() {
            Some(graph) => Ok(graph?),
            None => anyhow::bail!("`{}` is not a graph", self.name.unwrap_or_default()),
        }
    }

    /// The number of vertices, found without building the graph if its family tells.
    pub fn order(&self) -> Option<u128> {
        let built = || Some(self.graph()?.ok()?.order() as u128);
        self.order.or_else(built)
    }

    /// The numbers of vertices and edges. The graph is built only if nothing else tells.
    pub fn order_and_size(&self) -> Option<(u128, u128)> {
        let built = || Some(self.graph()?.ok()?.size() as u128);
        self.order().zip(self.size.or_else(built))
    }

    /// As [`Self::order_and_size`], with any building counted against `budget`.
    pub fn order_and_size_within(&self, budget: &Budget) -> Option<Result<(u128, u128), Limit>> {
        if self.size.is_none()
            && let Err(limit) = self.graph_within(budget)?
        {
            return Some(Err(limit));
        }
        self.order_and_size().map(Ok)
    }

    /// What the user calls each vertex.
    pub fn names(&self) -> Vec<String> {
        let numbers = || {
            self.graph()
                .into_iter()
                .flatten()
                .flat_map(Graph::vertices)
                .map(|v| v.to_string())
                .collect()
        };
        self.vertex_names.map_or_else(numbers, <[_]>::to_vec)
    }

    /// The vertex that the user calls `name`.
    pub fn vertex(&self, name: &str) -> Option<usize> {
        if let Some(given) = self.given {
            let landmark = given.landmarks.iter().find(|(other, _)| other == name);
            return landmark.map(|&(_, v)| v);
        }
        match self.vertex_names {
            Some(names) => names.iter().position(|other| other == name),
            None => name
                .parse()
                .ok()
                .filter(|&v| self.order().is_some_and(|order| (v as u128) < order)),
        }
    }

    /// The name, or else the graph6.
    pub fn label(&self) -> Cow<'_, str> {
        if let Some(name) = &self.name {
            return Cow::Borrowed(name);
        }
        let graph = self.graph().and_then(Result::ok);
        graph.map(graph6::to_graph6).unwrap_or_default().into()
    }
}

impl From<Graph> for LazyGraph<'_> {
    fn from(graph: Graph) -> Self {
        Self {
            graph: OnceCell::from(Ok(graph)),
            ..Self::default()
        }
    }
}

/// `count` graphs, each made from its index.
pub(super) struct Indexed<F> {
    pub count: usize,
    pub make: F,
}

impl<F: Fn(usize) -> Result<LazyGraph<'static>> + Send + Sync> Graphs for Indexed<F> {
    fn count(&self) -> usize {
        self.count
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        (self.make)(index)
    }
}
