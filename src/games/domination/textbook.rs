//! Minimax over every legal move, with a memo.

use super::{Game, Variant};
use crate::games::Player;
use crate::games::search::memo::Memo;
use crate::graph::{Set, by_width};
use crate::limits::{Budget, Limit};
use crate::stack::recurse;

pub(super) fn length(game: &Game, mover: Player, budget: &Budget) -> Result<u32, Limit> {
    let (graph, variant) = (game.graph, game.variant);
    by_width!(graph.order(), W => recurse(graph.order(), || {
        let sets = |closed| if closed { graph.closed_sets::<W>() } else { graph.open_sets() };
        let (test, cover) = (sets(variant.justifies_itself()), sets(variant.dominates_itself()));
        let undominated = graph.vertices().filter(|&v| !game.is_dominated(v)).collect();
        let played = graph.vertices().filter(|&v| game.is_played(v)).collect();
        Minimax { variant, test, cover, memo: Memo::new(budget, 0) }.length(undominated, played, mover)
    }))
}

struct Minimax<'a, const W: usize> {
    variant: Variant,
    /// A move needs an undominated vertex here.
    test: Vec<Set<W>>,
    /// A move dominates these.
    cover: Vec<Set<W>>,
    memo: Memo<'a, (Set<W>, Set<W>, Player), u32>,
}

impl<const W: usize> Minimax<'_, W> {
    fn length(&mut self, undominated: Set<W>, played: Set<W>, mover: Player) -> Result<u32, Limit> {
        // A played vertex fails the test anyway, unless it is undominated in the L-game.
        let played = if self.variant == Variant::L {
            played & undominated
        } else {
            Set::EMPTY
        };
        if let Some(length) = self.memo.get(&(undominated, played, mover)) {
            return Ok(length);
        }
        let all = Set::below(self.test.len());
        let attached = self.variant == Variant::Connected && undominated != all;
        let mut best = None;
        for v in all - if attached { undominated } else { played } {
            if self.test[v].meets(undominated) {
                let length =
                    1 + self.length(undominated - self.cover[v], played.with(v), mover.other())?;
                best = mover.best(best.into_iter().chain([length]));
            }
        }
        self.memo
            .insert((undominated, played, mover), best.unwrap_or(0))
    }
}
