//! Minimax over every legal move, with a memo.

use super::{ByNeed, Game};
use crate::games::Player;
use crate::games::play::Position;
use crate::games::search::length::Bounds;
use crate::games::search::memo::Memo;
use crate::limits::{Budget, Limit};
use crate::stack::recurse;

/// The player who is `fixed`, if any, goes by need.
pub(super) fn length(
    game: &Game,
    mover: Player,
    fixed: Option<Player>,
    budget: &Budget,
) -> Result<u32, Limit> {
    recurse(game.textbook_depth()?, || {
        Minimax::new(game.order(), fixed, budget).length(game, mover)
    })
}

impl Game<'_> {
    /// How deep the search may go, if it can go that deep.
    pub(super) fn textbook_depth(&self) -> Result<usize, Limit> {
        let fits = self.most_moves() < Bounds::MAX.into() && self.order() <= 256;
        if fits {
            Ok(self.most_moves() as usize)
        } else {
            Err(Limit::TooLarge)
        }
    }
}

/// The lengths of positions on one graph under one set of rules.
pub(super) struct Minimax<'a> {
    memo: Memo<'a, (Vec<u64>, Player), u32>,
    fixed: Option<Player>,
}

impl<'a> Minimax<'a> {
    pub fn new(order: usize, fixed: Option<Player>, budget: &'a Budget) -> Self {
        Self {
            memo: Memo::new(budget, 8 * order + 16),
            fixed,
        }
    }

    pub fn length(&mut self, game: &Game, mover: Player) -> Result<u32, Limit> {
        let key = (game.needs.clone(), mover);
        if let Some(length) = self.memo.get(&key) {
            return Ok(length);
        }
        let (mut best, mut next) = (None, game.clone());
        let forced = game
            .graph
            .vertices()
            .filter(|_| self.fixed == Some(mover))
            .min_by_key(|&v| ByNeed::key(game, mover, v));
        for v in game
            .graph
            .vertices()
            .filter(|&v| game.is_legal(v) && forced.is_none_or(|forced| v == forced))
        {
            next.needs.copy_from_slice(&game.needs);
            next.fired.truncate(game.fired.len());
            next.play(v);
            best = mover.best(
                best.into_iter()
                    .chain([1 + self.length(&next, mover.other())?]),
            );
        }
        self.memo.insert(key, best.unwrap_or(0))
    }
}
