//! Node Kayles.
//!
//! Two players take turns to choose a vertex, which is removed with its neighbours. Whoever cannot
//! move loses. The nimber of a position is the least number that is not the nimber of a position
//! one move away. The player to move wins just if it is positive.

mod board;
mod fast;
mod kernel;
mod known;
mod ksets;
pub mod lemmas;
mod mirror;
mod small;
mod textbook;
mod tree;

pub use kernel::{kernel, reduce_twins};
pub use ksets::count_ksets;

use super::play::Position;
use super::search::shape::Fingerprint;
use super::{Method, Player, Solver, Window};
use crate::graph::{Graph, structure};
use crate::limits::Limit;
use std::sync::LazyLock;

static RULES: LazyLock<Fingerprint> = LazyLock::new(|| Fingerprint::of_rules("kayles", 0));

/// The nimber of the graph.
pub fn nimber(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    nimber_in(Window::ALL, graph, solver)
}

/// The nimber, clamped to `window`.
pub fn nimber_in(window: Window, graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    if solver.method == Method::Textbook {
        return Ok(window.clamp(textbook::nimber(graph, solver.whole_budget())?));
    }
    // On a small graph the kernel would cost more than it saves.
    if graph.order() <= 24 {
        return by_search(graph, window, solver);
    }
    match structure::split(&kernel(graph)).as_slice() {
        [connected] => by_search(connected, window, solver),
        parts => {
            let sum = parts.iter().try_fold(0, |sum, part| {
                Ok(sum ^ by_search(part, Window::ALL, solver)?)
            });
            sum.map(|nimber| window.clamp(nimber))
        }
    }
}

fn by_search(graph: &Graph, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
    if solver.uses_symmetry() && tree::suits(graph) {
        Ok(window.clamp(tree::nimber(graph, solver)?))
    } else {
        fast::nimber(graph, window, solver)
    }
}

/// A position: the vertices of a graph that are left.
#[derive(Clone, Debug)]
pub struct Game<'g> {
    graph: &'g Graph,
    is_left: Vec<bool>,
}

impl<'g> Game<'g> {
    /// The start of the game.
    pub fn new(graph: &'g Graph) -> Self {
        Self {
            graph,
            is_left: vec![true; graph.order()],
        }
    }
}

impl Position for Game<'_> {
    fn order(&self) -> usize {
        self.graph.order()
    }

    fn is_legal(&self, v: usize) -> bool {
        self.is_left[v]
    }

    fn is_over(&self) -> bool {
        !self.is_left.contains(&true)
    }

    fn play(&mut self, v: usize) {
        self.graph
            .closed_neighbours(v)
            .for_each(|u| self.is_left[u] = false);
    }

    fn value(&self, _: Player, solver: &mut Solver) -> Result<u32, Limit> {
        nimber(&self.graph.induced(&self.moves()), solver)
    }

    /// Either player wins by leaving the nimber 0.
    fn preference(_: Player) -> Player {
        Player::Min
    }
}
