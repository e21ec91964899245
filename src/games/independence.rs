//! The competition-independence game (Phillips and Slater, "An introduction to graph competition
//! independence and enclaveless parameters").
//!
//! The moves are those of Node Kayles, so the players build a maximal independent set. Diminisher
//! ([`Player::Min`]) wants it small and Sweller ([`Player::Max`]) large.

use super::kayles::NodeKayles;
use super::rank_by_worth;
use crate::graph::{Graph, VertexSet};
use crate::limits::Limit;
use crate::registry::{GameEntry, SetupKind};
use crate::search::{Player, Rules, Scoring};

/// The rules of the competition-independence game.
pub struct Independence(NodeKayles);

impl Independence {
    /// The game on `graph`.
    ///
    /// # Errors
    /// If the graph is too large for a [`VertexSet`].
    pub fn new(graph: &Graph) -> Result<Self, Limit> {
        NodeKayles::new(graph).map(Self)
    }
}

impl Rules for Independence {
    type Position = VertexSet;
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> VertexSet {
        self.0.start()
    }

    fn moves(&self, left: VertexSet, mover: Player) -> impl Iterator<Item = usize> {
        self.0.moves(left, mover)
    }

    fn play(&self, left: VertexSet, mover: Player, v: usize) -> VertexSet {
        self.0.play(left, mover, v)
    }

    fn rank(&self, left: VertexSet, mover: Player, v: usize) -> i32 {
        let removed = left - self.play(left, mover, v);
        rank_by_worth(mover, removed.len())
    }
}

pub(super) fn entry() -> GameEntry {
    let title = "The competition-independence game";
    GameEntry::from_rules("independence", title, Independence::new)
        .sides("Diminisher", "Sweller")
        .value("i_g", Player::Min, "its length when Diminisher starts")
        .value("i_g_max", Player::Max, "the same when Sweller starts")
        .ignoring(SetupKind::Brushes)
}
