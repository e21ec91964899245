//! The options of every position on the current line of play, each list in the order of trying.

use super::theorems::cost;
use super::{Player, Rules};
use std::ops::Range;

/// Where a move leads, and what it adds to the score.
#[derive(Clone, Copy)]
pub(super) struct Step<P> {
    pub position: P,
    pub cost: u32,
}

pub(super) struct Options<R: Rules> {
    pub steps: Vec<Step<R::Position>>,
    moves: Vec<R::Move>,
    /// A rank in the high half and a place in `moves` in the low half, since words sort fastest.
    ranked: Vec<i64>,
}

impl<R: Rules> Options<R> {
    /// Enough that the search of a small graph never allocates again.
    const FIRST_CAPACITY: usize = 32;

    pub fn new() -> Self {
        Self {
            steps: Vec::with_capacity(2 * Self::FIRST_CAPACITY),
            moves: Vec::with_capacity(Self::FIRST_CAPACITY),
            ranked: Vec::with_capacity(Self::FIRST_CAPACITY),
        }
    }

    #[inline(always)]
    pub fn held_bytes(&self) -> usize {
        size_of_val(self.steps.as_slice())
    }

    /// Appends the steps of `moves` by rank, and returns their places.
    #[inline(always)]
    pub fn push(
        &mut self,
        rules: &R,
        position: R::Position,
        mover: Player,
        moves: impl Iterator<Item = R::Move>,
    ) -> Range<usize> {
        self.moves.clear();
        self.ranked.clear();
        for chosen in moves {
            let rank = i64::from(rules.rank(position, mover, chosen));
            self.ranked.push(rank << 32 | self.moves.len() as i64);
            self.moves.push(chosen);
        }
        self.ranked.sort_unstable();
        let first = self.steps.len();
        for &ranked in &self.ranked {
            let chosen = self.moves[ranked as u32 as usize];
            self.steps.push(Step {
                position: rules.play(position, mover, chosen),
                cost: cost(rules, chosen),
            });
        }
        first..self.steps.len()
    }

    #[inline(always)]
    pub fn pop(&mut self, places: Range<usize>) {
        debug_assert_eq!(places.end, self.steps.len());
        self.steps.truncate(places.start);
    }
}
