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

mod board;
mod complete;
pub mod coupling;
mod fast;
pub mod lemmas;
mod number;
mod strategies;
mod textbook;

pub use board::Board;
pub use number::brush_number;
pub use strategies::{ByNeed, Trajectory};

use super::play::Position;
use super::{Method, Player, Solver, Window};
use crate::graph::Graph;
use crate::limits::Limit;
use num_rational::Ratio;

/// The parameter `p` of the fractional game, as the steps by which needs change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The need that one dirty neighbour causes: the numerator of `p`.
    edge: u64,
    /// The need that one brush meets: the denominator of `p`.
    brush: u64,
}

impl Rules {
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
    rules: Rules,
    needs: Vec<u64>,
    fired: Vec<usize>,
}

impl<'g> Game<'g> {
    /// The start of the ordinary game. Isolated vertices are clean at once.
    pub fn new(graph: &'g Graph) -> Self {
        Self::of(Rules::ORDINARY, graph)
    }

    /// The start of the game with these rules.
    pub fn of(rules: Rules, graph: &'g Graph) -> Self {
        let needs = graph
            .degrees()
            .map(|degree| rules.edge * degree as u64)
            .collect();
        Self {
            graph,
            rules,
            needs,
            fired: graph.vertices().filter(|&v| graph.degree(v) == 0).collect(),
        }
    }

    /// Puts `brushes` brushes on `v` outside anyone's turn, as an initial configuration does.
    pub fn place(&mut self, v: usize, brushes: u64) {
        let mut next = self.fired.len();
        self.lower(v, brushes.saturating_mul(self.rules.brush));
        while let Some(&fired) = self.fired.get(next) {
            self.graph
                .neighbours(fired)
                .for_each(|u| self.lower(u, 2 * self.rules.edge));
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
            self.rules.edge * dirty_edges as u64 - self.needs[v],
            self.rules.brush,
        )
    }

    /// The number of moves left under optimal play.
    pub fn length(&self, mover: Player, solver: &mut Solver) -> Result<u32, Limit> {
        self.length_in(Window::ALL, mover, solver)
    }

    /// The number of moves left under optimal play, clamped to `window`.
    pub fn length_in(
        &self,
        window: Window,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<u32, Limit> {
        match solver.method {
            Method::Textbook => {
                Ok(window.clamp(textbook::length(self, mover, None, solver.whole_budget())?))
            }
            _ => fast::length(self, mover, window, solver),
        }
    }

    /// The number of moves left if `fixed` goes [`ByNeed`] and the other player finds the best reply.
    pub fn length_against(
        &self,
        fixed: Player,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<u32, Limit> {
        textbook::length(self, mover, Some(fixed), solver.whole_budget())
    }

    /// A bound on the length of any play: each vertex is given no more than it needs.
    fn most_moves(&self) -> u64 {
        self.needs.iter().fold(0, |sum, need| {
            sum.saturating_add(need.div_ceil(self.rules.brush))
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
