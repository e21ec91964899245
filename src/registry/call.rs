//! What computing an invariant may draw on.

use super::{Opening, VertexSetup};
use crate::families::LazyGraph;
use crate::graph::Graph;
use crate::number::{Gap, Number};
use crate::search::{Solver, Window};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// A request for one invariant of one graph.
pub struct Call<'a> {
    pub(crate) lazy_graph: &'a LazyGraph<'a>,
    pub(crate) starts: &'a [VertexSetup],
    pub(crate) seed: u64,
    /// The solver, whose budget a long computation must keep to.
    pub solver: &'a mut Solver,
    /// The values of the invariant's arguments.
    pub args: &'a [Number],
    /// The values of a game that must be told apart.
    pub window: Window,
}

impl<'a> Call<'a> {
    /// The graph.
    ///
    /// # Errors
    /// If there are only parameters, or building the graph hits a limit.
    pub fn graph(&self) -> Result<&'a Graph, Gap> {
        let graph = self.lazy_graph.graph_within(&self.solver.budget);
        Ok(graph.ok_or(Gap::Undefined)??)
    }

    /// The graph with its starting position.
    ///
    /// # Errors
    /// As for [`Self::graph`].
    pub fn opening(&self) -> Result<Opening<'a>, Gap> {
        Ok(Opening::new(self.graph()?, self.starts, self.args))
    }

    /// The numbers of vertices and edges, which are often known without building the graph.
    ///
    /// # Errors
    /// As for [`Self::graph`].
    pub fn order_and_size(&self) -> Result<(u128, u128), Gap> {
        let counts = self.lazy_graph.order_and_size_within(&self.solver.budget);
        Ok(counts.ok_or(Gap::Undefined)??)
    }

    /// Argument `i` as a whole number.
    ///
    /// # Errors
    /// If it is negative or a fraction, which leaves the invariant undefined.
    pub fn whole(&self, i: usize) -> Result<usize, Gap> {
        let integer = self.args[i].integer().ok_or(Gap::Undefined)?;
        integer.try_into().map_err(|_| Gap::Undefined)
    }

    /// A generator that depends only on the seed and the graph.
    pub fn rng(&self) -> impl rand::Rng + use<> {
        let mut stream = crc32fast::Hasher::new();
        for (u, v) in self.graph().into_iter().flat_map(Graph::edges) {
            stream.update(&((u as u64) << 32 | v as u64).to_le_bytes());
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream.finalize().into());
        rng
    }

    /// The complete graph of the same order.
    pub(crate) fn complete(&self) -> Result<Graph, Gap> {
        let complete = Graph::complete(self.graph()?.order());
        complete.map_err(|_| crate::limits::Limit::TooLarge.into())
    }
}
