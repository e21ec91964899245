//! Graphs that a program has in hand.

use super::{Batch, Graphs, LazyGraph};
use crate::graph::{Graph, graph6};
use anyhow::Result;
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// The most vertices of a given graph that is named by its graph6 rather than by its sparse6.
const MAX_PRINTED_ORDER: usize = 1000;

/// One graph of a list.
pub struct GivenGraph {
    /// The graph.
    pub graph: Graph,
    /// Its place in the list, from 0.
    pub place: usize,
    /// What its vertices are shown as, if not `0..order`.
    pub names: Option<Vec<String>>,
    /// The vertices that a starting position can mention, by what it calls them.
    pub landmarks: Vec<(String, usize)>,
}

impl GivenGraph {
    /// The graph as invariants take it.
    pub fn lazy(&self) -> LazyGraph<'_> {
        let mut lazy_graph = LazyGraph::from(self.graph.clone());
        lazy_graph.given = Some(self);
        lazy_graph.vertex_names = self.names.as_deref();
        if self.graph.order() > MAX_PRINTED_ORDER {
            lazy_graph.name = Some(graph6::to_sparse6(&self.graph).into());
        }
        lazy_graph
    }
}

/// A list of graphs.
pub struct GivenGraphs(pub Vec<GivenGraph>);

impl GivenGraphs {
    /// All of them, under a key that changes if any of them does.
    pub(crate) fn batch(self: Arc<Self>) -> Batch {
        let mut digest = Xxh3::new();
        for given in &self.0 {
            let code = graph6::to_sparse6(&given.graph);
            digest.update(format!("{code} {:?} {:?}\n", given.names, given.landmarks).as_bytes());
        }
        Batch {
            key: format!("given {:x}", digest.digest128()),
            params: Vec::new(),
            len: Some(self.count()),
            estimate: self.count() as u64,
            phase: 0,
            open: Box::new(move || Ok(self.clone() as Arc<dyn Graphs>)),
        }
    }
}

impl Graphs for GivenGraphs {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        Ok(self.0[index].lazy())
    }
}
