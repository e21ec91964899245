//! The longest game that the strategy allows.

use super::{Colour, Phase, Residual, permitted};
use crate::games::Player;
use crate::games::domination::Game;
use crate::games::play::Strategy;
use crate::graph::Set;
use crate::limits::{Budget, Limit};
use crate::search::memo::Memo;

/// The most vertices, far beyond what the search can finish on most forests.
const MAX_ORDER: usize = 128;

/// The longest game over every move that the strategy permits and every move of Staller's.
///
/// # Errors
/// If the budget's time or memory runs out, or the graph is too large.
pub fn worst_length(start: &Residual, first: Player, budget: &Budget) -> Result<u32, Limit> {
    let mut search = Search::new(start, budget)?;
    search.longest(start, whites(start), 1, first)
}

fn whites(residual: &Residual) -> Set<2> {
    residual
        .forest()
        .vertices()
        .filter(|&v| residual.colour(v) == Colour::White)
        .collect()
}

struct Search<'a> {
    closed: Vec<Set<2>>,
    memo: Memo<'a, (Set<2>, Phase, Player), u32>,
}

impl<'a> Search<'a> {
    fn new(start: &Residual, budget: &'a Budget) -> Result<Self, Limit> {
        let fits = start.forest().order() <= MAX_ORDER;
        fits.then(|| Self {
            closed: start.forest().closed_sets(),
            memo: Memo::new(budget, 0),
        })
        .ok_or(Limit::TooLarge)
    }

    fn longest(
        &mut self,
        residual: &Residual,
        white: Set<2>,
        phase: Phase,
        mover: Player,
    ) -> Result<u32, Limit> {
        let (next_phase, moves) = match mover {
            Player::Min => permitted(residual, phase),
            Player::Max => (phase, white.union_of(&self.closed).iter().collect()),
        };
        let longest = moves.into_iter().try_fold(0, |longest, v| {
            Ok(longest.max(self.after(residual, white, v, next_phase, mover)?))
        })?;
        self.memo.insert((white, phase, mover), longest)
    }

    /// The longest game that starts with `mover` playing `v`.
    fn after(
        &mut self,
        residual: &Residual,
        white: Set<2>,
        v: usize,
        phase: Phase,
        mover: Player,
    ) -> Result<u32, Limit> {
        let white = white - self.closed[v];
        if let Some(rest) = self.memo.get(&(white, phase, mover.other())) {
            return Ok(1 + rest);
        }
        let mut next = residual.clone();
        next.play(v, |_| {});
        Ok(1 + self.longest(&next, white, phase, mover.other())?)
    }
}

/// Staller who knows the strategy, and plays for the longest game that it permits.
pub struct Adversary<'g, 'a> {
    residual: Residual<'g>,
    phase: Phase,
    search: Search<'a>,
}

impl<'g, 'a> Adversary<'g, 'a> {
    /// Staller for the game from `start`.
    ///
    /// # Errors
    /// If the budget's time or memory runs out, or the graph is too large.
    pub fn new(start: Residual<'g>, budget: &'a Budget) -> Result<Self, Limit> {
        Ok(Self {
            search: Search::new(&start, budget)?,
            residual: start,
            phase: 1,
        })
    }
}

impl Strategy<Game<'_>> for Adversary<'_, '_> {
    fn choose(&mut self, _: &Game, side: Player) -> Result<usize, Limit> {
        let white = whites(&self.residual);
        let mut best = (0, 0);
        for v in white.union_of(&self.search.closed) {
            let length = self
                .search
                .after(&self.residual, white, v, self.phase, side)?;
            best = if length > best.0 { (length, v) } else { best };
        }
        Ok(best.1)
    }

    fn observe(&mut self, _: &Game, side: Player, played: usize) {
        if side == Player::Min {
            self.phase = permitted(&self.residual, self.phase).0;
        }
        self.residual.play(played, |_| {});
    }
}
