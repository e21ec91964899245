//! Putting the writer's questions to the fast searches.
//!
//! A *goal* is a lower bound on the *sign* times a number: 1 if Max is the prover, and -1 if Min is.
//! A strict goal is one unit more. Without sums, a strict goal speaks of the prover's turn and any
//! other of the opponent's.

use crate::search::cache::{Knowledge, Search};
use crate::search::comparison::Comparison;
use crate::search::dyadic::{Dyadic, FINEST, ONE};
use crate::search::length::LengthSearch;
use crate::search::sums::{Sum, SumSearch};
use crate::search::theorems::PositionOf;
use crate::search::worker::{Stop, Worker};
use crate::search::{Bounds, Player, Sums};

/// The side whose bound is being proved.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub prover: Player,
}

impl Side {
    pub fn sign(self) -> Dyadic {
        match self.prover {
            Player::Max => 1,
            Player::Min => -1,
        }
    }

    /// A move by Min counts 2, and one by Max nothing. This is what the prover's adds to a bound.
    pub fn prover_adds(self) -> Dyadic {
        (self.sign() - 1) * ONE
    }

    pub fn opponent_adds(self) -> Dyadic {
        (self.sign() + 1) * ONE
    }

    /// The comparison that decides `goal`, and what it gives if the goal is met.
    pub fn comparison(self, goal: Dyadic) -> (Comparison, bool) {
        let y = self.sign() * (goal - goal.rem_euclid(FINEST));
        match (self.prover, is_strict(goal)) {
            (Player::Max, false) => (Comparison::AtLeast(y), true),
            (Player::Max, true) => (Comparison::AtMost(y), false),
            (Player::Min, false) => (Comparison::AtMost(y), true),
            (Player::Min, true) => (Comparison::AtLeast(y), false),
        }
    }

    /// With the opponent to move: the target that decides `goal`, unless no search is needed.
    fn target(self, goal: Dyadic) -> Option<u32> {
        let length = self.sign() * goal / ONE;
        u32::try_from(length - Dyadic::from(self.prover == Player::Max)).ok()
    }

    fn is_met(self, known: Bounds, target: Option<u32>) -> Option<bool> {
        let is_within = target.map_or(Some(false), |target| known.within(target))?;
        Some(is_within == (self.prover == Player::Min))
    }
}

pub(crate) fn is_strict(goal: Dyadic) -> bool {
    goal % FINEST != 0
}

/// The search that tells the writer which moves are good.
pub(super) enum Oracle<'a, G: Sums> {
    Lengths(LengthSearch<'a, G>),
    Numbers(SumSearch<'a, G>),
}

impl<G: Sums> Oracle<'_, G> {
    pub fn split<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<G>,
    ) -> Result<Sum<PositionOf<G>>, Stop> {
        match self {
            Self::Numbers(search) => search.split(worker, position),
            Self::Lengths(_) => Ok(Sum {
                largest: position,
                rest: 0,
            }),
        }
    }

    /// Whether the table says that the position meets `goal`.
    pub fn recalls<const K: usize>(
        &self,
        worker: &Worker<K>,
        side: Side,
        position: PositionOf<G>,
        goal: Dyadic,
    ) -> bool {
        match self {
            Self::Numbers(search) => {
                let (comparison, wanted) = side.comparison(goal);
                comparison.holds(search.recall(worker, position)) == Some(wanted)
            }
            Self::Lengths(search) => {
                let known = search.recall(worker, (position, side.prover.other()));
                side.is_met(known, side.target(goal)) == Some(true)
            }
        }
    }

    pub fn meets<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        side: Side,
        position: PositionOf<G>,
        goal: Dyadic,
    ) -> Result<bool, Stop> {
        match self {
            Self::Numbers(search) => {
                let (comparison, wanted) = side.comparison(goal);
                Ok(search.holds(worker, position, comparison)? == wanted)
            }
            Self::Lengths(search) => {
                let target = side.target(goal);
                let known = match target {
                    Some(target) => {
                        search.bound(worker, (position, side.prover.other()), target)?
                    }
                    None => Bounds::NOTHING,
                };
                Ok(side.is_met(known, target) == Some(true))
            }
        }
    }
}
