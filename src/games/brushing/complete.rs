//! Greedy against balanced on the complete graph, a phase at a time.

use crate::games::Player;

/// For each `k`, the turns played until `k + 1` vertices are clean.
///
/// Between phases the dirty vertices' needs differ by at most 1, so their sum describes them.
pub(super) fn firing_turns(order: u64, mut mover: Player) -> Vec<u64> {
    let mut turns = Vec::with_capacity(order as usize);
    let mut turn = 0;
    let mut dirty = order;
    let mut total = order * order.saturating_sub(1);
    // Once the least need is met, its vertex fires and meets every other need too.
    while dirty > 0 && total >= dirty {
        if mover == Player::Max {
            (total, turn, mover) = (total - 1, turn + 1, Player::Min);
            continue;
        }
        // Min meets the least need, Max spreading one brush fewer over the rest.
        let least = total / dirty;
        (turn, dirty, mover) = (turn + 2 * least - 1, dirty - 1, Player::Max);
        total = total.saturating_sub(2 * least - 1 + 2 * dirty);
        turns.push(turn);
    }
    turns.resize(order as usize, turn);
    turns
}
