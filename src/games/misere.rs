//! Misère Node Kayles: the moves of Node Kayles, but whoever moves last loses.

use super::kayles::NodeKayles;
use crate::graph::{Graph, VertexSet};
use crate::limits::Limit;
use crate::registry::{GameEntry, SetupKind};
use crate::search::{Player, Rules, Scoring};

/// The rules of misère Node Kayles. If [`Player::Min`] starts, the value 1 is a first-player win.
pub struct Misere {
    kayles: NodeKayles,
}

impl Misere {
    /// The game on `graph`.
    ///
    /// # Errors
    /// If the graph is too large for a [`VertexSet`].
    pub fn new(graph: &Graph) -> Result<Self, Limit> {
        let kayles = NodeKayles::new(graph)?;
        Ok(Self { kayles })
    }
}

impl Rules for Misere {
    type Position = VertexSet;
    type Move = usize;
    const SCORING: Scoring = Scoring::Win;

    fn start(&self) -> VertexSet {
        self.kayles.start()
    }

    fn moves(&self, left: VertexSet, mover: Player) -> impl Iterator<Item = usize> {
        self.kayles.moves(left, mover)
    }

    fn play(&self, left: VertexSet, mover: Player, v: usize) -> VertexSet {
        self.kayles.play(left, mover, v)
    }

    fn winner(&self, _: VertexSet, mover: Player) -> Player {
        mover
    }

    fn rank(&self, left: VertexSet, mover: Player, v: usize) -> i32 {
        self.kayles.rank(left, mover, v)
    }
}

pub(super) fn entry() -> GameEntry {
    GameEntry::from_rules("misere", "Misère Node Kayles", Misere::new)
        .sides("first", "second")
        .value("misere_wins", Player::Min, "the first player wins")
        .ignoring(SetupKind::Brushes)
}
