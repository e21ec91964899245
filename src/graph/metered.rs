//! A graph for algorithms written against petgraph's traits, which they read in place and within a budget.

use super::Graph;
use crate::limits::{Budget, Limit, Meter};
use petgraph::visit::{
    GraphBase, GraphProp, IntoNeighbors, NodeCompactIndexable, NodeCount, NodeIndexable,
};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A graph that counts the neighbours that are asked of it.
pub(super) struct Metered<'a> {
    graph: &'a Graph,
    meter: Option<RefCell<Meter<'a>>>,
}

impl<'a> Metered<'a> {
    /// The graph, without a budget.
    pub fn endless(graph: &'a Graph) -> Self {
        Self { graph, meter: None }
    }

    /// Runs `algorithm` until it ends or the budget runs out. Another crate's algorithm cannot be
    /// asked to stop, so it is left by unwinding, which unlike a panic prints nothing.
    pub fn run<T>(
        graph: &'a Graph,
        budget: &'a Budget,
        algorithm: impl FnOnce(&Self) -> T,
    ) -> Result<T, Limit> {
        let meter = cfg!(panic = "unwind").then(|| RefCell::new(budget.meter()));
        let metered = Self { graph, meter };
        catch_unwind(AssertUnwindSafe(|| algorithm(&metered))).map_err(|cause| {
            match cause.downcast::<Limit>() {
                Ok(limit) => *limit,
                Err(panic) => resume_unwind(panic),
            }
        })
    }
}

impl<'a> IntoNeighbors for &Metered<'a> {
    type Neighbors = std::iter::Map<std::slice::Iter<'a, u32>, fn(&u32) -> usize>;

    fn neighbors(self, v: usize) -> Self::Neighbors {
        if let Some(meter) = &self.meter
            && let Err(limit) = meter.borrow_mut().spend(1 + self.graph.degree(v))
        {
            resume_unwind(Box::new(limit));
        }
        self.graph.list(v).iter().map(|&u| u as usize)
    }
}

impl GraphBase for Metered<'_> {
    type NodeId = usize;
    type EdgeId = ();
}

impl GraphProp for Metered<'_> {
    type EdgeType = petgraph::Undirected;
}

impl NodeCount for Metered<'_> {
    fn node_count(&self) -> usize {
        self.graph.order()
    }
}

impl NodeIndexable for Metered<'_> {
    fn node_bound(&self) -> usize {
        self.graph.order()
    }

    fn to_index(&self, v: usize) -> usize {
        v
    }

    fn from_index(&self, index: usize) -> usize {
        index
    }
}

impl NodeCompactIndexable for Metered<'_> {}
