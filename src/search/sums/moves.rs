//! Refuting a comparison by a move.

use super::{Sum, SumSearch};
use crate::search::cache::Search;
use crate::search::comparison::Comparison;
use crate::search::dyadic::{Dyadic, ONE};
use crate::search::theorems::{MoveOf, PositionOf};
use crate::search::worker::{Stop, Worker};
use crate::search::{Player, Rules, Sums};
use foldhash::HashSet;

/// An estimate is seldom off by more than this.
const MARGIN: Dyadic = ONE * 3 / 10;
/// What it weighs against a move that it looks unsafe by one move.
const RISK: Dyadic = 10;
/// What it weighs against a move by Min, and one by Max, that it is the most remote.
const REMOTE: [Dyadic; 2] = [2 * ONE, 8 * ONE];

impl<S: Sums> SumSearch<'_, S> {
    /// Whether Min can leave at most `y - 2` where the number is to be at least `y`, or Max at
    /// least `y` where it is to be at most `y`.
    #[inline(always)]
    pub(super) fn is_refuted_by_move<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        comparison: Comparison,
    ) -> Result<bool, Stop> {
        let first = self.options.len();
        self.list_options(worker, part, comparison.refuter())?;
        let is_refuted = self.is_known_refuted(worker, first, comparison) || {
            let hash = |search: &Self, i: usize| {
                Search::<K>::key(search, search.options[i].1.largest).hash
            };
            worker.any(
                self,
                first..self.options.len(),
                hash,
                #[inline(always)]
                |search, worker, i| {
                    let Sum { largest, rest } = search.options[i].1;
                    search.holds(worker, largest, comparison.refutation(rest))
                },
            )?
        };
        self.options.truncate(first);
        Ok(is_refuted)
    }

    /// Pushes the options of the `mover`, each with what its remoteness weighs.
    #[inline(always)]
    fn list_options<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        mover: Player,
    ) -> Result<(), Stop> {
        let sums = self.sums;
        let mut met = worker
            .compares_options(sums.size(part))
            .then(HashSet::default);
        for chosen in sums.sensible_moves(part, mover) {
            let option = sums.rules().play(part, mover, chosen);
            if let Some(met) = &mut met
                && self.is_repeat(worker, option, met)?
            {
                continue;
            }
            let option = self.split(worker, option)?;
            worker.positions.prefetch(&self.key(option.largest));
            self.options.push((self.distaste(mover, chosen), option));
        }
        Ok(())
    }

    /// Whether the table says that an option from `first` on refutes the comparison. If not, those
    /// that still may are left, by rank.
    #[inline(always)]
    fn is_known_refuted<const K: usize>(
        &mut self,
        worker: &Worker<K>,
        first: usize,
        comparison: Comparison,
    ) -> bool {
        let mut end = first;
        for i in first..self.options.len() {
            let Sum { largest, rest } = self.options[i].1;
            match comparison
                .refutation(rest)
                .holds(self.glance(worker, largest))
            {
                Some(true) => return true,
                Some(false) => {}
                None => {
                    self.options[end] = self.options[i];
                    end += 1;
                }
            }
        }
        self.options.truncate(end);
        for i in first..end {
            self.options[i].0 += self.rank(self.options[i].1, comparison);
        }
        self.options[first..].sort_unstable_by_key(|&(rank, _)| rank);
        false
    }

    /// What a move adds to the [rank](Self::rank) of its option.
    #[inline(always)]
    pub fn distaste(&self, mover: Player, chosen: MoveOf<S>) -> Dyadic {
        Dyadic::from(self.sums.remoteness(chosen)) * (REMOTE[mover as usize] / 100)
    }

    /// Of the moves that look safe, the one that leaves least is the cheapest to prove.
    #[inline(always)]
    pub fn rank(&self, option: Sum<PositionOf<S>>, comparison: Comparison) -> Dyadic {
        let estimate = self.estimate(option.largest);
        let slack = match comparison.refutation(option.rest) {
            Comparison::AtMost(goal) => goal - estimate,
            Comparison::AtLeast(goal) => estimate - goal,
        };
        let effort = self.sums.size(option.largest) as Dyadic * ONE / 2;
        effort - slack + RISK * (MARGIN - slack).max(0)
    }
}
