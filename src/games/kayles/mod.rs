//! Node Kayles.
//!
//! Two players take turns to choose a vertex, which is removed with its neighbours. Whoever cannot
//! move loses. The nimber of a position is the least number that is not the nimber of a position
//! one move away. The player to move wins just if it is positive.

mod board;
mod entry;
mod fast;
mod glance;
mod kernel;
mod ksets;
mod mirror;
mod proof;
mod rules;
mod small;
#[cfg(test)]
mod statements;
pub(crate) mod textbook;
mod tree;

pub(super) use entry::register;
pub use kernel::{kernel, reduce_twins};
pub use ksets::count_ksets;
pub use rules::NodeKayles;

use super::play::Position;
use super::{Method, Player, Solver, Window};
use crate::graph::{Graph, by_plain_width, structure};
use crate::limits::Limit;
use crate::search::{self, Fingerprint, Question, Rules};
use std::sync::LazyLock;

static RULES: LazyLock<Fingerprint> = LazyLock::new(|| Fingerprint::of_rules("kayles", 0));

/// Up to this order the kernel would cost more than it saves.
const UNREDUCED_ORDER: usize = 24;

/// The nimber of the graph.
///
/// # Errors
/// If the solver's time or memory runs out, or a component of the kernel has over 4,096 vertices.
pub fn nimber(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    nimber_in(Window::ALL, graph, solver)
}

/// The nimber, clamped to `window`.
///
/// # Errors
/// As for [`nimber`].
pub fn nimber_in(window: Window, graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    match solver.method {
        Method::Textbook => Ok(window.clamp(textbook::nimber(graph, solver.whole_budget())?)),
        Method::Plain => by_plain_width!(graph.order(), W => {
            let rules = NodeKayles::<W>::new(graph)?;
            let question = Question { position: rules.start(), mover: Player::Min, window };
            search::by_rules(&rules, question, solver)
        }),
        _ if solver.proofs.is_some() => proof::certify(graph, window, solver),
        Method::Fast | Method::NoSymmetry => by_kernel(graph, window, solver),
    }
}

fn by_kernel(graph: &Graph, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
    if !solver
        .tuning
        .reductions
        .allows(graph.order() > UNREDUCED_ORDER)
    {
        return by_search(graph, window, solver);
    }
    let parts = structure::split(&kernel(graph));
    if let [connected] = parts.as_slice() {
        return by_search(connected, window, solver);
    }
    let mut sum = 0;
    for part in &parts {
        sum ^= by_search(part, Window::ALL, solver)?;
    }
    Ok(window.clamp(sum))
}

fn by_search(graph: &Graph, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
    if solver.uses_symmetry() && tree::suits(graph, solver.tuning.reductions) {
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
