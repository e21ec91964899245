//! The brushing game (Kinnersley and Prałat, "Game brush number").
//!
//! Every vertex starts dirty. Min and Max take turns to put a brush on a dirty vertex. A vertex
//! that holds as many brushes as it has dirty neighbours fires: it becomes clean and sends one
//! brush to each of them. The game ends when the graph is clean. Min wants that soon and Max late.
//!
//! In the fractional game with parameter `p`, a vertex fires when it holds `p` brushes for each
//! dirty neighbour, and sends `p` to each.
//!
//! A position is one number for each vertex, its *need*: the brushes it lacks to fire, in units of
//! `1/b` if `p = a/b`. A brush lowers it by `b`, a firing neighbour by `2a`, and at 0 the vertex fires.

mod against;
mod complete;
pub(crate) mod entry;
mod number;
mod proof;
pub(crate) mod rules;
mod strategies;
mod theorems;

pub(super) use entry::register;
pub use number::brush_number;
pub use strategies::{ByNeed, Trajectory};

use super::play::Position;
use crate::graph::{Graph, by_plain_width};
use crate::limits::Limit;
use crate::search::{self, Player, Question, Rules, Solver, Window};
use num_rational::Ratio;
use rules::{Brushing, Layout};

/// The share `p` of a brush that an edge takes in the fractional game, as the steps by which needs change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// The need that one dirty neighbour causes: the numerator of `p`.
    pub(crate) edge: u64,
    /// The need that one brush meets: the denominator of `p`.
    pub(crate) brush: u64,
}

impl Share {
    /// The ordinary game, `p = 1`.
    pub const ORDINARY: Self = Self { edge: 1, brush: 1 };

    /// The fractional game, if `p` is positive.
    pub fn fractional(p: Ratio<u32>) -> Option<Self> {
        (*p.numer() > 0).then(|| Self {
            edge: (*p.numer()).into(),
            brush: (*p.denom()).into(),
        })
    }

    /// The parameter `p`.
    pub fn p(self) -> Ratio<u64> {
        Ratio::new(self.edge, self.brush)
    }
}

/// A position, always settled: no dirty vertex can fire.
#[derive(Clone, Debug)]
pub struct Game<'g> {
    graph: &'g Graph,
    pub(crate) share: Share,
    needs: Vec<u64>,
    fired: Vec<usize>,
}

impl<'g> Game<'g> {
    /// The start of the ordinary game. Isolated vertices are clean at once.
    pub fn new(graph: &'g Graph) -> Self {
        Self::of(Share::ORDINARY, graph)
    }

    /// The start of the game with this share.
    pub fn of(share: Share, graph: &'g Graph) -> Self {
        let needs = graph
            .degrees()
            .map(|degree| share.edge * degree as u64)
            .collect();
        Self {
            graph,
            share,
            needs,
            fired: graph.vertices().filter(|&v| graph.degree(v) == 0).collect(),
        }
    }

    /// Puts `brushes` brushes on `v` outside anyone's turn, as an initial configuration does.
    pub fn place(&mut self, v: usize, brushes: u64) {
        let mut next = self.fired.len();
        self.lower(v, brushes.saturating_mul(self.share.brush));
        while let Some(&fired) = self.fired.get(next) {
            self.graph
                .neighbours(fired)
                .for_each(|u| self.lower(u, 2 * self.share.edge));
            next += 1;
        }
    }

    #[inline]
    fn lower(&mut self, v: usize, by: u64) {
        if (1..=by).contains(&self.needs[v]) {
            self.fired.push(v);
        }
        self.needs[v] = self.needs[v].saturating_sub(by);
    }

    /// The graph.
    pub fn graph(&self) -> &'g Graph {
        self.graph
    }

    /// Each vertex's need, which is 0 once it is clean.
    pub fn needs(&self) -> &[u64] {
        &self.needs
    }

    /// The clean vertices, in the order in which they fired.
    pub fn fired(&self) -> &[usize] {
        &self.fired
    }

    /// The brushes on `v` if it is dirty, and otherwise 0.
    pub fn held(&self, v: usize) -> Ratio<u64> {
        let dirty_edges = self
            .graph
            .neighbours(v)
            .filter(|&u| self.needs[u] > 0 && self.needs[v] > 0)
            .count();
        Ratio::new(
            self.share.edge * dirty_edges as u64 - self.needs[v],
            self.share.brush,
        )
    }

    /// The number of moves left under optimal play.
    ///
    /// # Errors
    /// If the solver's time or memory runs out, or the needs take over 4,096 bits.
    pub fn length(&self, mover: Player, solver: &mut Solver) -> Result<u32, Limit> {
        self.length_in(Window::ALL, mover, solver)
    }

    /// The number of moves left under optimal play, clamped to `window`.
    ///
    /// # Errors
    /// As for [`Self::length`].
    pub fn length_in(
        &self,
        window: Window,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<u32, Limit> {
        if solver.method.assumes_theorems() {
            return theorems::length(self, mover, window, solver);
        }
        let layout = Layout::of(self)?;
        by_plain_width!(layout.bits, K => {
            let rules = Brushing::<K>::new(self, layout);
            search::by_rules(&rules, Question { position: rules.start(), mover, window }, solver)
        })
    }

    /// A bound on the length of any play: each vertex is given no more than it needs.
    fn most_moves(&self) -> u64 {
        self.needs.iter().fold(0, |sum, need| {
            sum.saturating_add(need.div_ceil(self.share.brush))
        })
    }
}

impl Position for Game<'_> {
    fn order(&self) -> usize {
        self.graph.order()
    }

    fn is_legal(&self, v: usize) -> bool {
        self.needs[v] > 0
    }

    fn is_over(&self) -> bool {
        self.fired.len() == self.order()
    }

    fn play(&mut self, v: usize) {
        self.place(v, 1);
    }

    fn value(&self, mover: Player, solver: &mut Solver) -> Result<u32, Limit> {
        self.length(mover, solver)
    }
}
