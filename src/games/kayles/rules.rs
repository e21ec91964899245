//! Node Kayles, straight from its definition.

use crate::graph::{Graph, Set};
use crate::limits::Limit;
use crate::search::{Player, Rules, Scoring};

/// The rules of Node Kayles, on sets of `W` words. [`nimber`](super::nimber) is far faster than
/// solving these.
pub struct NodeKayles<const W: usize = 4> {
    closed: Vec<Set<W>>,
}

impl<const W: usize> NodeKayles<W> {
    /// The game on `graph`.
    ///
    /// # Errors
    /// If the graph has more than `64 * W` vertices.
    pub fn new(graph: &Graph) -> Result<Self, Limit> {
        let closed = graph.closed_neighbourhoods()?;
        Ok(Self { closed })
    }
}

impl<const W: usize> Rules for NodeKayles<W> {
    /// The vertices left.
    type Position = Set<W>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Nimber;

    fn start(&self) -> Set<W> {
        Set::below(self.closed.len())
    }

    fn moves(&self, left: Set<W>, _: Player) -> impl Iterator<Item = usize> {
        left.iter()
    }

    fn play(&self, left: Set<W>, _: Player, v: usize) -> Set<W> {
        left - self.closed[v]
    }

    /// The less a move leaves, the sooner it is searched.
    fn rank(&self, left: Set<W>, mover: Player, v: usize) -> i32 {
        self.play(left, mover, v).len() as i32
    }
}
