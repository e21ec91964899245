//! Spanning paths and spanning trees.

pub use super::hamilton::{is_hamiltonian, is_traceable};

use super::Graph;
use crate::limits::{Budget, Limit, Meter, Reservation};
use petgraph::unionfind::UnionFind;

/// Each spanning tree of a graph once, in memory linear in the graph. One that is not connected has none.
///
/// They come in lexicographic order, a tree being the increasing list of its edges' numbers.
/// Of the trees that start with given edges, Kruskal's algorithm finds the first if it is offered the
/// later edges in increasing order, and the last if in decreasing order.
pub struct SpanningTrees {
    order: usize,
    edges: Vec<(usize, usize)>,
    latest: Option<Vec<usize>>,
    _space: Option<Reservation>,
}

impl SpanningTrees {
    /// Two lists of edge numbers, and the sets of Kruskal's algorithm.
    const BYTES_PER_VERTEX: usize = 3 * size_of::<usize>() + 1;

    /// The trees of `graph`.
    ///
    /// # Errors
    /// The budget's memory does not hold the edges.
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self, Limit> {
        let edge_bytes = graph.size() * size_of::<(usize, usize)>();
        let _space = budget.reserve(edge_bytes + graph.order() * Self::BYTES_PER_VERTEX)?;
        let mut edges = Vec::with_capacity(graph.size());
        edges.extend(graph.edges());
        Ok(Self {
            order: graph.order(),
            edges,
            latest: None,
            _space,
        })
    }

    /// The next tree, if there is one.
    ///
    /// # Errors
    /// The budget's time ran out.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Graph>, Limit> {
        let meter = &mut budget.meter();
        let tree = match &self.latest {
            None => self.completed(&[], 0..self.edges.len(), meter)?,
            Some(latest) => match self.first_to_change(latest, meter)? {
                Some(at) => {
                    self.completed(&latest[..at], latest[at] + 1..self.edges.len(), meter)?
                }
                None => return Ok(None),
            },
        };
        if tree.len() + 1 != self.order {
            return Ok(None);
        }
        let graph = Graph::build(self.order, tree.iter().map(|&edge| self.edges[edge]));
        self.latest = Some(tree);
        Ok(Some(graph))
    }

    /// The length of the longest start of `tree` that a later tree shares, if there is a later tree.
    fn first_to_change(&self, tree: &[usize], meter: &mut Meter) -> Result<Option<usize>, Limit> {
        let mut unknown = 0..tree.len();
        while !unknown.is_empty() {
            let middle = unknown.start.midpoint(unknown.end);
            let later = (tree[middle]..self.edges.len()).rev();
            let last = self.completed(&tree[..middle], later, meter)?;
            if last[middle..].iter().rev().eq(&tree[middle..]) {
                unknown.end = middle;
            } else {
                unknown.start = middle + 1;
            }
        }
        Ok(unknown.start.checked_sub(1))
    }

    /// The edges of `start`, and then each one `offered` that closes no cycle.
    fn completed(
        &self,
        start: &[usize],
        offered: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Limit> {
        let mut parts = UnionFind::new(self.order);
        let mut forest = Vec::with_capacity(self.order);
        for edge in start.iter().copied().chain(offered) {
            meter.tick()?;
            let (u, v) = self.edges[edge];
            if parts.union(u, v) {
                forest.push(edge);
            }
        }
        Ok(forest)
    }
}
