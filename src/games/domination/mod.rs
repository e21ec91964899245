//! The domination game and its variants.
//!
//! Dominator ([`Player::Min`]) and Staller ([`Player::Max`]) take turns to choose a vertex, which
//! must dominate something new. The game ends when no move is left. Dominator wants that soon and
//! Staller late (Brešar, Klavžar and Rall, "Domination game and an imagination strategy").

mod connected;
mod entry;
mod number;
mod relatives;
mod rules;
mod short;

pub(super) use entry::register;
pub use number::domination_number;

use super::covering::Covering;
use super::play::Position;
use crate::certificate::Subject;
use crate::graph::{Graph, Set, by_plain_width, by_width, structure};
use crate::limits::Limit;
use crate::search::{self, Player, Question, Rules, Solver, Window};
use connected::Connected;
use rules::Domination;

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
    has_begun: bool,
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
            has_begun: false,
        }
    }

    /// The start of a variant, if it is defined on `graph`.
    pub fn of(variant: Variant, graph: &'g Graph) -> Option<Self> {
        variant.suits(graph).then(|| Self {
            variant,
            ..Self::new(graph)
        })
    }

    /// Declares `v` dominated. In the connected game, that does not make it playable.
    pub fn dominate(&mut self, v: usize) {
        self.undominated -= usize::from(!self.marks[v].dominated);
        self.marks[v].dominated = true;
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        self.variant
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

    /// Whether `v` is a legal move, apart from the connected game's demand that it be attached.
    fn would_gain(&self, v: usize) -> bool {
        let gains_itself = self.variant.justifies_itself() && !self.is_dominated(v);
        let gains = gains_itself || self.graph.neighbours(v).any(|u| !self.is_dominated(u));
        gains && !self.is_played(v)
    }

    fn undominated<const W: usize>(&self) -> Set<W> {
        self.graph
            .vertices()
            .filter(|&v| !self.is_dominated(v))
            .collect()
    }

    fn played<const W: usize>(&self) -> Set<W> {
        self.graph
            .vertices()
            .filter(|&v| self.is_played(v))
            .collect()
    }

    /// The number of moves left under optimal play. In the connected game with predominated
    /// vertices, that may be [`INFINITE`](search::INFINITE).
    ///
    /// # Errors
    /// If the solver's time or memory runs out, or the graph has over 4,096 vertices.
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
        let order = self.graph.order();
        if self.variant == Variant::Connected {
            return by_plain_width!(solver.width(order), W => {
                let rules = Connected::<W>::new(self);
                search::answer(&rules, Question { position: rules.start(), mover, window }, solver)
            });
        }
        if !solver.method.assumes_theorems() {
            return by_plain_width!(order, W => {
                let rules = Domination::<W>::new(self);
                search::by_rules(&rules, Question { position: rules.start(), mover, window }, solver)
            });
        }
        let items = if self.variant == Variant::L {
            2 * order
        } else {
            order
        };
        if solver.proofs.is_some() {
            let subject = self.subject(mover);
            return by_width!(solver.width(items), W => {
                self.covering::<W>().certify(&subject, mover, window, solver)
            });
        }
        if self.variant == Variant::Ordinary
            && solver.tuning.bare_searches.allows(true)
            && let Some(length) = short::length(self, mover, window)
        {
            return Ok(length);
        }
        by_width!(solver.width(items), W => self.covering::<W>().length(mover, window, solver))
    }

    /// The position as a certificate names it.
    fn subject(&self, mover: Player) -> Subject<'g> {
        let name = match self.variant {
            Variant::Ordinary => "gamma_g",
            Variant::Total => "gamma_tg",
            Variant::Z => "gamma_zg",
            Variant::L => "gamma_lg",
            Variant::Connected => unreachable!("the connected game has no certificates"),
        };
        let ending = if mover == Player::Max { "_staller" } else { "" };
        let mut given = Vec::new();
        for v in self.graph.vertices() {
            if self.is_dominated(v) {
                given.push(v);
            } else if self.is_played(v) && self.variant == Variant::L {
                given.push(self.graph.order() + v);
            }
        }
        Subject {
            graph: self.graph,
            invariant: format!("{name}{ending}"),
            given,
        }
    }

    fn covering<const W: usize>(&self) -> Covering<W> {
        let left = self.undominated();
        match self.variant {
            Variant::Ordinary => Covering::ordinary(self.graph, left),
            Variant::Total => Covering::total(self.graph, left),
            Variant::Z => Covering::z(self.graph, left),
            Variant::L => Covering::l(self.graph, left, self.played()),
            Variant::Connected => unreachable!("the connected game is not one of covering"),
        }
    }

    /// Whether declaring any one more vertex dominated shortens the game that Dominator starts.
    ///
    /// # Errors
    /// As for [`Self::length`].
    pub fn is_critical(&self, solver: &mut Solver) -> Result<bool, Limit> {
        let length = self.length(Player::Min, solver)?;
        for v in self.graph.vertices().filter(|&v| !self.is_dominated(v)) {
            let mut easier = self.clone();
            easier.dominate(v);
            let window = Window {
                low: length - 1,
                high: length,
            };
            if easier.length_in(window, Player::Min, solver)? == length {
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
        let must_attach = self.variant == Variant::Connected && self.has_begun;
        let is_reachable = !must_attach || self.graph.neighbours(v).any(|u| self.is_played(u));
        is_reachable && self.would_gain(v)
    }

    fn is_over(&self) -> bool {
        let is_stranded = || !self.graph.vertices().any(|v| self.is_legal(v));
        self.undominated == 0 || self.variant == Variant::Connected && is_stranded()
    }

    fn play(&mut self, v: usize) {
        self.has_begun = true;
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
