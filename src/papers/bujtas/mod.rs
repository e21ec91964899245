//! Dominator's strategy from Bujtás, "Domination game on forests".
//!
//! An undominated vertex is white and worth 3 points. A dominated one is blue and worth 2 while it
//! has a white neighbour, and then red and worth 0. A move gains the points that it removes.
//! Dominator plays by the first of four phases that has a move for him, and never goes back:
//!
//! 1. gain at least 7 and turn at least two vertices red;
//! 2. gain at least 7;
//! 3. gain at least 6, and as much as possible (R.3.1), by a white stem of a white leaf if one does (R.3.2);
//! 4. play anything.
//!
//! If Staller starts, her first move is phase 0.

mod entry;
mod ledger;
mod lemmas;
mod residual;
mod strategies;
mod tournament;
mod worst;

pub(super) use entry::register;
pub use ledger::{Ledger, Turn};
pub use lemmas::{audit_every_play, audit_random_plays};
pub use residual::{Colour, Residual};
pub use strategies::{Bujtas, Greedy};
pub use worst::{Adversary, worst_length};

/// A phase of the strategy, from 0 to 4.
pub type Phase = u8;

/// Gives Dominator's phase and the moves permitted in it, from a position and his phase so far.
pub type Rule = fn(&Residual, Phase) -> (Phase, Vec<usize>);

/// How much Dominator likes `v` in `phase`, or `None` if the phase does not allow it.
fn rank(residual: &Residual, v: usize, phase: Phase) -> Option<(usize, bool)> {
    let (gain, reddened) = residual.gain(v)?;
    let is_allowed = match phase {
        ..=1 => gain >= 7 && reddened >= 2,
        2 => gain >= 7,
        3 => gain >= 6,
        _ => true,
    };
    is_allowed.then(|| (gain, phase == 3 && residual.is_white_stem(v)))
}

/// The paper's [`Rule`]. Only phase 3 prefers some allowed moves to others.
pub fn permitted(residual: &Residual, phase: Phase) -> (Phase, Vec<usize>) {
    for phase in phase.max(1)..=4 {
        let ranked: Vec<_> = residual
            .forest()
            .vertices()
            .filter_map(|v| Some((rank(residual, v, phase)?, v)))
            .collect();
        if let Some(best) = ranked.iter().map(|&(rank, _)| rank).max() {
            return (
                phase,
                ranked
                    .into_iter()
                    .filter(|&(rank, _)| phase != 3 || rank == best)
                    .map(|(_, v)| v)
                    .collect(),
            );
        }
    }
    (4, Vec::new())
}
