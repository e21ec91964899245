//! Other crates' algorithms, within a budget.

use super::Graph;
use crate::limits::{Budget, Limit, Meter};
use petgraph::visit::{
    GraphBase, GraphProp, IntoNeighbors, NodeCompactIndexable, NodeCount, NodeIndexable,
};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A meter for another crate's algorithm. That cannot be asked to stop, so it is left by unwinding,
/// which unlike a panic prints nothing.
pub(super) struct Brake<'a>(RefCell<Meter<'a>>);

impl<'a> Brake<'a> {
    /// Runs `algorithm` until it ends or the budget runs out.
    pub fn run<T>(budget: &'a Budget, algorithm: impl FnOnce(&Self) -> T) -> Result<T, Limit> {
        let brake = Self(RefCell::new(budget.meter()));
        catch_unwind(AssertUnwindSafe(|| algorithm(&brake))).map_err(|cause| {
            match cause.downcast::<Limit>() {
                Ok(limit) => *limit,
                Err(panic) => resume_unwind(panic),
            }
        })
    }

    pub fn spend(&self, positions: usize) {
        if cfg!(panic = "unwind")
            && let Err(limit) = self.0.borrow_mut().spend(positions)
        {
            resume_unwind(Box::new(limit));
        }
    }
}

/// A graph that petgraph's traits read in place, and that counts the neighbours asked of it.
pub(super) struct Metered<'a, 'b> {
    pub graph: &'a Graph,
    pub brake: Option<&'a Brake<'b>>,
}

impl<'a> IntoNeighbors for &Metered<'a, '_> {
    type Neighbors = std::iter::Map<std::slice::Iter<'a, u32>, fn(&u32) -> usize>;

    fn neighbors(self, v: usize) -> Self::Neighbors {
        if let Some(brake) = self.brake {
            brake.spend(1 + self.graph.degree(v));
        }
        self.graph.list(v).iter().map(|&u| u as usize)
    }
}

impl GraphBase for Metered<'_, '_> {
    type NodeId = usize;
    type EdgeId = ();
}

impl GraphProp for Metered<'_, '_> {
    type EdgeType = petgraph::Undirected;
}

impl NodeCount for Metered<'_, '_> {
    fn node_count(&self) -> usize {
        self.graph.order()
    }
}

impl NodeIndexable for Metered<'_, '_> {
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

impl NodeCompactIndexable for Metered<'_, '_> {}
