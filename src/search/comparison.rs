//! Comparing the number of a component with a threshold, as in Conway's theory.
//!
//! Let `a` be the greatest number that a move can leave and `b` the least, and `g` the [`grain`] of `y`.
//!
//! - The number is at least `y` just if `b + 2 > y`, and it exceeds `y - g`.
//! - It is at most `y` just if `a < y`, and it is below `y + g`.
//!
//! For a whole `y` the second condition is dropped, unless the player who would refute may pass.

use super::Player;
use super::dyadic::{Dyadic, Interval, ONE, grain};

/// What is asked about the number of a component.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Comparison {
    /// Whether it is at least this. Min would refute that.
    AtLeast(Dyadic),
    /// Whether it is at most this. Max would refute that.
    AtMost(Dyadic),
}

impl Comparison {
    #[inline(always)]
    pub fn refuter(self) -> Player {
        match self {
            Self::AtLeast(_) => Player::Min,
            Self::AtMost(_) => Player::Max,
        }
    }

    /// Whether it holds of a number in `known`, if that tells.
    #[inline(always)]
    pub fn holds(self, known: Interval) -> Option<bool> {
        let (is_true, is_false) = match self {
            Self::AtLeast(y) => (known.low >= y, known.high < y),
            Self::AtMost(y) => (known.high <= y, known.low > y),
        };
        (is_true || is_false).then_some(is_true)
    }

    /// What it means that this `holds`, or that it does not.
    #[inline(always)]
    pub fn outcome(self, holds: bool) -> Interval {
        match (self, holds) {
            (Self::AtLeast(y), true) => Interval::at_least(y),
            (Self::AtLeast(y), false) => Interval::at_most(y - 1),
            (Self::AtMost(y), true) => Interval::at_most(y),
            (Self::AtMost(y), false) => Interval::at_least(y + 1),
        }
    }

    /// The same question about the largest component of a sum, if the others have the number `rest`.
    #[inline(always)]
    pub fn less(self, rest: Dyadic) -> Self {
        match self {
            Self::AtLeast(y) => Self::AtLeast(y - rest),
            Self::AtMost(y) => Self::AtMost(y - rest),
        }
    }

    /// What the largest component of an option must meet for the move to refute this, if the
    /// other components have the number `rest`.
    #[inline(always)]
    pub fn refutation(self, rest: Dyadic) -> Self {
        match self {
            Self::AtLeast(y) => Self::AtMost(y - 2 * ONE - rest),
            Self::AtMost(y) => Self::AtLeast(y - rest),
        }
    }

    /// The comparison with a simpler number that also refutes this, if there is one.
    #[inline(always)]
    pub fn simpler(self, passer: Option<Player>) -> Option<Self> {
        let (y, simpler) = match self {
            Self::AtLeast(y) => (y, Self::AtMost(y - grain(y))),
            Self::AtMost(y) => (y, Self::AtLeast(y + grain(y))),
        };
        (grain(y) < ONE || passer == Some(self.refuter())).then_some(simpler)
    }
}
