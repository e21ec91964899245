//! Short ordinary games on small graphs. Most graphs of a sweep have one, and a bare search ends it
//! sooner than a table could be prepared.

use super::Game;
use crate::games::{Player, Window};
use crate::graph::{SMALL_ORDER, Set};

/// Without a table, longer games would meet the same positions too often.
const LONGEST: u32 = 4;

type Rows = [Set<1>; SMALL_ORDER];

/// The length clamped to `window`, if the graph is small and the game is short.
pub(super) fn length(game: &Game, mover: Player, window: Window) -> Option<u32> {
    let closed = game.graph.small_closed_sets()?;
    let left = game.undominated();
    let mut targets = window.low.min(LONGEST)..=LONGEST;
    let found =
        targets.find(|&target| target >= window.high || within(&closed, left, mover, target));
    found.map(|length| window.clamp(length))
}

/// Whether the game lasts at most `target` more moves.
fn within(closed: &Rows, left: Set<1>, mover: Player, target: u32) -> bool {
    if left.is_empty() || target == 0 {
        return left.is_empty();
    }
    let mut legal = Set::EMPTY;
    let mut ending = Set::below(SMALL_ORDER);
    for v in left {
        legal |= closed[v % SMALL_ORDER];
        ending &= closed[v % SMALL_ORDER];
    }
    let is_within = |v: usize| {
        within(
            closed,
            left - closed[v % SMALL_ORDER],
            mover.other(),
            target - 1,
        )
    };
    match mover {
        Player::Min => !ending.is_empty() || target > 1 && legal.iter().any(is_within),
        Player::Max if target == 1 => legal == ending,
        // Whatever she plays, a move that ends the game now will end it then.
        Player::Max => !ending.is_empty() || legal.iter().all(is_within),
    }
}
