//! The domination game and its variants.
//!
//! Dominator ([`Player::Min`]) and Staller ([`Player::Max`]) take turns to choose a vertex, which
//! must dominate something new. The game ends when no move is left. Dominator wants that soon and
//! Staller late (Brešar, Klavžar and Rall, "Domination game and an imagination strategy").

pub mod bujtas;
mod dyadic;
mod fast;
mod number;
mod short;
mod sums;
mod textbook;

pub use number::domination_number;

use super::play::Position;
use super::{Method, Player, Solver, Window};
use crate::graph::{Graph, structure};
use crate::limits::Limit;

/// What makes a move `v` legal. Each union is over the earlier moves `u`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// `N[v] - ∪ N[u]` is not empty.
    Ordinary,
    /// `N(v) - ∪ N(u)` is not empty.
    Total,
    /// `N(v) - ∪ N[u]` is not empty.
    Z,
    /// `N[v] - ∪ N(u)` is not empty, and `v` has not been played.
    L,
    /// As in the ordinary game, and after the first move `v` is adjacent to an earlier move.
    Connected,
}

impl Variant {
    /// Whether the variant is defined on `graph`.
    pub fn suits(self, graph: &Graph) -> bool {
        match self {
            Self::Ordinary => true,
            Self::Total | Self::Z | Self::L => structure::is_isolate_free(graph),
            Self::Connected => structure::components(graph) <= 1,
        }
    }

    /// Whether a move dominates its own vertex.
    fn dominates_itself(self) -> bool {
        !matches!(self, Self::Total | Self::L)
    }

    /// Whether being undominated makes a vertex a legal move.
    fn justifies_itself(self) -> bool {
        !matches!(self, Self::Total | Self::Z)
    }
}

/// A position: a graph with some vertices dominated.
#[derive(Clone, Debug)]
pub struct Game<'g> {
    graph: &'g Graph,
    variant: Variant,
    marks: Vec<Mark>,
    undominated: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    dominated: bool,
    played: bool,
}

impl<'g> Game<'g> {
    /// The start of the ordinary game.
    pub fn new(graph: &'g Graph) -> Self {
        let marks = vec![Mark::default(); graph.order()];
        Self {
            graph,
            variant: Variant::Ordinary,
            marks,
            undominated: graph.order(),
        }
    }

    /// The start of a variant, if it is defined on `graph`.
    pub fn of(variant: Variant, graph: &'g Graph) -> Option<Self> {
        variant.suits(graph).then(|| Self {
            variant,
            ..Self::new(graph)
        })
    }

    /// Declares `v` dominated. In the connected game, that also makes it playable.
    pub fn dominate(&mut self, v: usize) {
        self.undominated -= usize::from(!self.marks[v].dominated);
        self.marks[v].dominated = true;
    }

    /// The graph.
    pub fn graph(&self) -> &'g Graph {
        self.graph
    }

    /// Whether `v` is dominated, in the variant's sense.
    pub fn is_dominated(&self, v: usize) -> bool {
        self.marks[v].dominated
    }

    /// Whether `v` has been played.
    pub fn is_played(&self, v: usize) -> bool {
        self.marks[v].played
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
                Ok(window.clamp(textbook::length(self, mover, solver.whole_budget())?))
            }
            Method::Fast
                if self.variant == Variant::Ordinary
                    && let Some(length) = short::length(self, mover, window) =>
            {
                Ok(length)
            }
            _ => fast::length(self, mover, window, solver),
        }
    }

    /// Whether declaring any one more vertex dominated shortens the game that Dominator starts.
    pub fn is_critical(&self, solver: &mut Solver) -> Result<bool, Limit> {
        let length = self.length(Player::Min, solver)?;
        for v in self.graph.vertices().filter(|&v| !self.is_dominated(v)) {
            let mut easier = self.clone();
            easier.dominate(v);
            if easier.length_in(
                Window {
                    low: length - 1,
                    high: length,
                },
                Player::Min,
                solver,
            )? == length
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Position for Game<'_> {
    fn order(&self) -> usize {
        self.graph.order()
    }

    fn is_legal(&self, v: usize) -> bool {
        let Mark { dominated, played } = self.marks[v];
        let reachable =
            self.variant != Variant::Connected || dominated || self.undominated == self.order();
        let gains = self.variant.justifies_itself() && !dominated
            || self.graph.neighbours(v).any(|u| !self.is_dominated(u));
        !played && reachable && gains
    }

    fn is_over(&self) -> bool {
        self.undominated == 0
    }

    fn play(&mut self, v: usize) {
        self.marks[v].played = true;
        if self.variant.dominates_itself() {
            self.dominate(v);
        }
        self.graph.neighbours(v).for_each(|u| self.dominate(u));
    }

    fn value(&self, mover: Player, solver: &mut Solver) -> Result<u32, Limit> {
        self.length(mover, solver)
    }
}
