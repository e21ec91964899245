//! Who chooses the moves of a side.

use super::show::Show;
use crate::limits::Limit;
use crate::registry::{Chooser, Playable, Seat};
use crate::search::{Player, Solver};
use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const OPTIMAL: &str = "optimal";
pub const RANDOM: &str = "random";

/// One side's way of playing.
pub enum Contestant<'a> {
    Optimal,
    Random(Box<ChaCha8Rng>),
    Registered(Box<dyn Chooser + 'a>),
}

impl<'a> Contestant<'a> {
    /// The strategy that the command names for the seat.
    pub fn new(show: &Show, seat: Seat<'a>) -> Result<Self> {
        let name = show.args.strategy(seat.side);
        if name == OPTIMAL {
            return Ok(Self::Optimal);
        }
        if name == RANDOM {
            let mut rng = ChaCha8Rng::seed_from_u64(show.args.work.seed.unwrap_or(0));
            rng.set_stream(seat.side as u64);
            return Ok(Self::Random(Box::new(rng)));
        }
        let chooser = match show.registry.strategy(show.game.name, name) {
            Some(strategy) => (strategy.prepare)(seat)?,
            None => None,
        };
        let side = show.game.side(seat.side);
        chooser.map(Self::Registered).with_context(|| {
            format!("{side} has no strategy `{name}` in this game on this graph; see --help")
        })
    }

    /// A legal move, in a position that has one.
    pub fn choose(
        &mut self,
        show: &Show,
        position: &dyn Playable,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<usize, Limit> {
        match self {
            Self::Optimal => {
                let moves = show
                    .game
                    .valued_moves(position, mover, &show.names, solver)?;
                let best = moves.iter().find(|valued| valued.is_best);
                Ok(best.expect("there is a move").number)
            }
            Self::Random(rng) => {
                let moves = position.moves(mover);
                Ok(moves[rng.random_range(0..moves.len())])
            }
            Self::Registered(chooser) => chooser.choose(),
        }
    }

    pub fn observe(&mut self, side: Player, played: usize) {
        if let Self::Registered(chooser) = self {
            chooser.observe(side, played);
        }
    }
}
