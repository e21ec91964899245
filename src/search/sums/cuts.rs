//! Deciding a comparison without a move, by a sum of smaller positions that bounds the number.
//!
//! Most positions of a search miss their thresholds by a good part of a move. A narrow cut costs
//! less than that, and halves the size.

use super::{Sum, SumSearch};
use crate::search::comparison::Comparison;
use crate::search::theorems::PositionOf;
use crate::search::worker::{Stop, Worker};
use crate::search::{Player, Rules, Sums, When};

/// A smaller component is searched sooner than it is cut.
const USEFUL_SIZE: usize = 16;
/// So is a smaller game, above all in a sweep.
const USEFUL_START_SIZE: usize = 32;

/// The size from which components are cut.
pub(super) fn least_size(sums: &impl Sums, cuts: When) -> usize {
    let is_useful = sums.size(sums.rules().start()) >= USEFUL_START_SIZE;
    match cuts {
        When::Always => 0,
        When::Useful if is_useful => USEFUL_SIZE,
        _ => usize::MAX,
    }
}

/// Smaller positions whose numbers add up to a bound on that of a component.
#[derive(Clone, Copy)]
pub(crate) struct Cut<P> {
    /// The one that is only compared with a threshold.
    pub larger: P,
    /// The other, if there are two.
    pub smaller: Option<P>,
    /// Of them both.
    pub sum: Sum<P>,
}

impl<S: Sums> SumSearch<'_, S> {
    /// A cut that bounds the number from below if Max is the `prover`, and from above if Min is.
    #[inline(always)]
    pub fn cut<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        prover: Player,
    ) -> Result<Option<Cut<PositionOf<S>>>, Stop> {
        let sums = self.sums;
        if sums.size(part) < self.least_cut_size {
            return Ok(None);
        }
        let parts = match prover {
            Player::Max => sums.easier_sum(part).map(|easier| (easier, None)),
            Player::Min => {
                sums.harder_halves(part)
                    .map(|[a, b]| match sums.size(a) < sums.size(b) {
                        true => (b, Some(a)),
                        false => (a, Some(b)),
                    })
            }
        };
        let Some((larger, smaller)) = parts else {
            return Ok(None);
        };
        let mut sum = self.split(worker, larger)?;
        if let Some(smaller) = smaller {
            let Sum { largest, rest } = self.split(worker, smaller)?;
            sum.rest += rest + self.number(worker, largest)?;
        }
        Ok(Some(Cut {
            larger,
            smaller,
            sum,
        }))
    }

    /// Whether the comparison holds, if a cut tells.
    #[inline(always)]
    pub(super) fn by_cuts<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        comparison: Comparison,
    ) -> Result<Option<bool>, Stop> {
        for prover in [Player::Min, Player::Max] {
            if let Some(Cut { sum, .. }) = self.cut(worker, part, prover)? {
                let wanted = prover != comparison.refuter();
                if self.holds(worker, sum.largest, comparison.less(sum.rest))? == wanted {
                    return Ok(Some(wanted));
                }
            }
        }
        Ok(None)
    }
}
