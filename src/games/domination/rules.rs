//! The ordinary, total, Z- and L-game, straight from their definitions.

use super::{Game, Variant};
use crate::games::rank_by_worth;
use crate::graph::Set;
use crate::search::{Player, Rules, Scoring};

pub(super) struct Domination<const W: usize> {
    /// A move needs an undominated vertex here.
    test: Vec<Set<W>>,
    /// A move dominates these.
    cover: Vec<Set<W>>,
    start: (Set<W>, Set<W>),
}

impl<const W: usize> Domination<W> {
    /// The game that starts from the position `game`.
    pub fn new(game: &Game) -> Self {
        debug_assert_ne!(game.variant, Variant::Connected);
        let neighbourhoods = |is_closed| match is_closed {
            true => game.graph.closed_sets(),
            false => game.graph.open_sets(),
        };
        let undominated = game.undominated();
        Self {
            test: neighbourhoods(game.variant.justifies_itself()),
            cover: neighbourhoods(game.variant.dominates_itself()),
            start: (undominated, game.played() & undominated),
        }
    }
}

impl<const W: usize> Rules for Domination<W> {
    /// The undominated vertices, and those played vertices that would still pass the test.
    type Position = (Set<W>, Set<W>);
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Self::Position {
        self.start
    }

    fn moves(
        &self,
        (undominated, played): Self::Position,
        _: Player,
    ) -> impl Iterator<Item = usize> {
        let unplayed = Set::below(self.test.len()) - played;
        unplayed
            .iter()
            .filter(move |&v| self.test[v].meets(undominated))
    }

    fn play(&self, (undominated, played): Self::Position, _: Player, v: usize) -> Self::Position {
        let undominated = undominated - self.cover[v];
        // Once played, a vertex has no undominated neighbour, so it can only pass for its own sake.
        let may_pass = self.test[v].contains(v);
        (undominated, played.with_if(v, may_pass) & undominated)
    }

    fn rank(&self, (undominated, _): Self::Position, mover: Player, v: usize) -> i32 {
        rank_by_worth(mover, (self.cover[v] & undominated).len())
    }
}
