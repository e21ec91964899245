//! Strategies, and games between them.
//!
//! ```
//! use graphgames::games::play::{Optimal, Position, Strategy, play_out};
//! use graphgames::games::{Player, Solver, domination::Game};
//! use graphgames::limits::Limit;
//!
//! /// Always plays the lowest legal vertex.
//! struct Lowest;
//!
//! impl Strategy<Game<'_>> for Lowest {
//!     fn choose(&mut self, game: &Game, _: Player) -> Result<usize, Limit> {
//!         Ok(game.moves()[0])
//!     }
//! }
//!
//! let path = graphgames::families::graph("path n=7")?;
//! let mut staller = Optimal(&mut Solver::default());
//! let turns = play_out(&mut Game::new(&path), Player::Min, &mut Lowest, &mut staller, |_, _, _| Ok(()))?;
//! assert_eq!(turns, 6);
//! # anyhow::Ok(())
//! ```

use super::{Player, Solver};
use crate::limits::Limit;
use rand::{Rng, RngExt};

/// A position of a game whose moves are vertices.
pub trait Position: Clone {
    /// The number of vertices.
    fn order(&self) -> usize;

    /// Whether `v` may be played.
    fn is_legal(&self, v: usize) -> bool;

    /// Whether no move is left.
    fn is_over(&self) -> bool;

    /// Makes the legal move `v`.
    fn play(&mut self, v: usize);

    /// The value under optimal play with `mover` to move: the number of moves left, or in Node
    /// Kayles the nimber.
    ///
    /// # Errors
    /// If the solver hits a limit.
    fn value(&self, mover: Player, solver: &mut Solver) -> Result<u32, Limit>;

    /// Whose taste applies when `mover` compares the values that its moves leave.
    fn preference(mover: Player) -> Player {
        mover
    }

    /// The legal moves, in increasing order.
    fn moves(&self) -> Vec<usize> {
        (0..self.order()).filter(|&v| self.is_legal(v)).collect()
    }

    /// Each legal move with the value that it leaves.
    ///
    /// # Errors
    /// If the solver hits a limit.
    fn move_values(&self, mover: Player, solver: &mut Solver) -> Result<Vec<(usize, u32)>, Limit> {
        let valued = self.moves().into_iter().map(|v| {
            // Each search may end too soon to look at the clock itself.
            solver.budget.check(1)?;
            let mut next = self.clone();
            next.play(v);
            Ok((v, next.value(mover.other(), solver)?))
        });
        valued.collect()
    }
}

/// A way of choosing moves. One value serves for one game.
pub trait Strategy<P> {
    /// A legal move for `side` in a position that has one.
    ///
    /// # Errors
    /// If it hits a limit.
    fn choose(&mut self, position: &P, side: Player) -> Result<usize, Limit>;

    /// Hears of each move by either side, with the position it led to.
    fn observe(&mut self, _position: &P, _side: Player, _played: usize) {}
}

/// Plays `position` to its end and returns the number of moves. `watch` sees each position
/// reached, with the side and the move that led to it.
///
/// # Panics
/// If a strategy chooses an illegal move.
///
/// # Errors
/// If a strategy hits a limit, or `watch` fails.
pub fn play_out<P: Position>(
    position: &mut P,
    first: Player,
    min: &mut (impl Strategy<P> + ?Sized),
    max: &mut (impl Strategy<P> + ?Sized),
    mut watch: impl FnMut(&P, Player, usize) -> Result<(), Limit>,
) -> Result<u64, Limit> {
    let mut side = first;
    let mut turns = 0;
    while !position.is_over() {
        let v = if side == Player::Min {
            min.choose(position, side)?
        } else {
            max.choose(position, side)?
        };
        assert!(
            v < position.order() && position.is_legal(v),
            "{side:?} chose the illegal move {v}"
        );
        position.play(v);
        min.observe(position, side, v);
        max.observe(position, side, v);
        watch(position, side, v)?;
        (side, turns) = (side.other(), turns + 1);
    }
    Ok(turns)
}

/// Plays the lowest of the optimal moves.
pub struct Optimal<'a>(pub &'a mut Solver);

impl<P: Position> Strategy<P> for Optimal<'_> {
    fn choose(&mut self, position: &P, side: Player) -> Result<usize, Limit> {
        let moves = position.move_values(side, self.0)?;
        let best = P::preference(side).best(moves.iter().map(|&(_, value)| value));
        Ok(moves
            .into_iter()
            .find(|&(_, value)| Some(value) == best)
            .expect("there is a move")
            .0)
    }
}

/// Plays a uniformly random legal move.
pub struct Random<R> {
    rng: R,
    /// A superset of the legal moves, which spares listing them at every turn.
    candidates: Vec<usize>,
    moves_return: bool,
}

impl<R: Rng> Random<R> {
    /// `moves_return` says whether an illegal move can become legal, as in the connected domination game.
    pub fn new(rng: R, moves_return: bool) -> Self {
        Self {
            rng,
            candidates: Vec::new(),
            moves_return,
        }
    }
}

impl<P: Position, R: Rng> Strategy<P> for Random<R> {
    fn choose(&mut self, position: &P, _: Player) -> Result<usize, Limit> {
        if self.candidates.is_empty() || self.moves_return {
            self.candidates = position.moves();
        }
        loop {
            let i = self.rng.random_range(0..self.candidates.len());
            if position.is_legal(self.candidates[i]) {
                return Ok(self.candidates[i]);
            }
            self.candidates.swap_remove(i);
        }
    }
}
