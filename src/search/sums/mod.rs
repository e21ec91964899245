//! Monotone games on sparse graphs, where a finer value than the length adds over components.
//!
//! The finished game has the *number* 0, and a position's number is the sum of its components'.
//! If in a component Max can leave at most the number `a` and Min at least `b`, its number is the
//! fraction strictly between `a` and `b + 2` whose denominator is the least power of 2. Of several
//! integers it is the one that the *passer* prefers, a player who may skip turns.
//!
//! **A position of number `x` lasts `floor(x)` moves if Min starts, and `ceil(x)` if Max does.**
//! `docs/solvers.md` has the proof. The two choices of passer bound the true length, and they
//! nearly always agree.
//!
//! So the smaller components of a position are evaluated outright, and only the largest is compared
//! with a threshold: see [`Comparison`]. That is done by a [cut](cuts) if possible, and else by its moves.

mod cuts;
mod moves;

use super::cache::{FingerprintCost, Knowledge, Search};
use super::comparison::Comparison;
use super::dyadic::{Dyadic, FINEST, Interval, ONE, whole};
use super::packed::{by_words, words};
use super::theorems::PositionOf;
use super::walk::walk;
use super::worker::{Stop, Worker};
use super::{
    Bounds, Fingerprint, INFINITE, Key, Player, Question, Solver, Sums, When, Window, by_theorems,
};
use crate::graph::with_fast_bits;
use crate::limits::Limit;

/// Answers by the numbers of components, and by [`by_theorems`] where they leave a doubt.
///
/// # Errors
/// If the solver's time or memory runs out.
pub fn by_sums<S: Sums>(
    sums: &S,
    question: Question<PositionOf<S>>,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    let window = match bracket(sums, question, solver) {
        Ok(window) => window,
        // Some number is too large or too fine for the table.
        Err(Limit::TooLarge) => question.window,
        Err(limit) => return Err(limit),
    };
    if window.low == window.high {
        return Ok(window.low);
    }
    by_theorems(sums, Question { window, ..question }, solver)
}

/// The lengths when Min may pass and when Max may, each clamped to the question's window.
fn bracket<S: Sums>(
    sums: &S,
    question: Question<PositionOf<S>>,
    solver: &mut Solver,
) -> Result<Window, Limit> {
    if sums.most_moves(question.position) > Interval::LARGEST_EXACT {
        return Err(Limit::TooLarge);
    }
    let cuts = solver.tuning.reductions;
    let mut with_passer = |passer, window| {
        by_words!(PositionOf<S>, K => solver.search::<K, _>(fingerprint_cost(sums), |worker| {
            SumSearch::new(sums, passer, cuts).length(worker, Question { window, ..question })
        }))
    };
    if sums.passing_never_helps() {
        let length = with_passer(None, question.window)?;
        return Ok(Window {
            low: length,
            high: length,
        });
    }
    let low = with_passer(Some(Player::Min), question.window)?;
    let rest = Window {
        low,
        high: question.window.high,
    };
    let high = with_passer(Some(Player::Max), rest)?;
    Ok(Window { low, high })
}

pub(crate) fn fingerprint_cost(sums: &impl Sums) -> FingerprintCost {
    FingerprintCost {
        sixteenths: if sums.is_tree_like() { 0 } else { 20 },
        delay: 0,
    }
}

/// A position as its largest component and the number of the rest.
#[derive(Clone, Copy)]
pub(crate) struct Sum<P> {
    pub largest: P,
    pub rest: Dyadic,
}

pub(crate) struct SumSearch<'a, S: Sums> {
    sums: &'a S,
    /// `None` if passing never helps, so that either choice gives the same numbers.
    passer: Option<Player>,
    /// Smaller components are not cut.
    least_cut_size: usize,
    scratch: S::Scratch,
    /// The open options of every position on the current line, each with its rank.
    options: Vec<(Dyadic, Sum<PositionOf<S>>)>,
}

impl<'a, S: Sums> SumSearch<'a, S> {
    pub fn new(sums: &'a S, passer: Option<Player>, cuts: When) -> Self {
        Self {
            sums,
            passer,
            least_cut_size: cuts::least_size(sums, cuts),
            scratch: S::Scratch::default(),
            options: Vec::new(),
        }
    }

    pub fn length<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        question: Question<PositionOf<S>>,
    ) -> Result<u32, Stop> {
        let Sum { largest, rest } = self.split(worker, question.position)?;
        let guess = match self.passer {
            // The window starts at the length with the other passer.
            Some(Player::Max) => question.window.low,
            // Before any move the estimate is about 1 too high.
            _ => (((rest + self.estimate(largest)) / ONE) as u32).saturating_sub(1),
        };
        let budget = worker.budget();
        let passer = self.passer;
        let report = |known: Bounds| match passer {
            None => budget.prove(known.lower, known.upper),
            Some(Player::Min) => budget.prove(known.lower, INFINITE),
            Some(Player::Max) => budget.prove(0, known.upper),
        };
        let mut test = |target: u32| {
            let exceeds = match question.mover {
                Player::Min => self.holds(
                    worker,
                    largest,
                    Comparison::AtLeast(whole(target + 1) - rest),
                )?,
                Player::Max => {
                    !self.holds(worker, largest, Comparison::AtMost(whole(target) - rest))?
                }
            };
            Ok(match exceeds {
                true => Bounds::at_least(target + 1),
                false => Bounds::at_most(target),
            })
        };
        walk(question.window, guess, &mut test, &report)
    }

    #[inline(always)]
    fn estimate(&self, part: PositionOf<S>) -> Dyadic {
        Dyadic::from(self.sums.estimate(part)) * (ONE / 100)
    }

    #[inline(always)]
    pub fn split<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        position: PositionOf<S>,
    ) -> Result<Sum<PositionOf<S>>, Stop> {
        worker.heed_clock()?;
        let sums = self.sums;
        let mut parts = sums.components(position);
        let mut largest = parts.next().unwrap_or(position);
        let mut rest = 0;
        for mut part in parts {
            if sums.size(part) > sums.size(largest) {
                std::mem::swap(&mut part, &mut largest);
            }
            rest += self.number(worker, part)?;
        }
        Ok(Sum { largest, rest })
    }

    /// What is known of a component without search.
    #[inline(always)]
    fn glance<const K: usize>(&self, worker: &Worker<K>, part: PositionOf<S>) -> Interval {
        match self.sums.most_moves(part) {
            length @ (0 | 1) => Interval::exactly(whole(length)),
            most => self
                .recall(worker, part)
                .and(Interval::at_most(whole(most))),
        }
    }

    #[inline(always)]
    pub fn number<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
    ) -> Result<Dyadic, Stop> {
        let mut known = self.glance(worker, part);
        if known.number().is_none() {
            known = self.search(worker, part, None, known)?;
        }
        Ok(known.low)
    }

    #[inline(always)]
    pub fn holds<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        comparison: Comparison,
    ) -> Result<bool, Stop> {
        let mut known = self.glance(worker, part);
        if S::BOUNDS_PAY && comparison.holds(known).is_none() {
            known = known.and(self.by_bounds(part, comparison));
        }
        if comparison.holds(known).is_none() {
            known = self.search(worker, part, Some(comparison), known)?;
        }
        Ok(comparison.holds(known) == Some(true))
    }

    /// The number rounds down to the length when Min starts, and up to that when Max does.
    #[inline(always)]
    fn by_bounds(&self, part: PositionOf<S>, comparison: Comparison) -> Interval {
        let (Comparison::AtLeast(y) | Comparison::AtMost(y)) = comparison;
        let floor = (y / ONE) as u32;
        let mover = comparison.refuter();
        let target = match mover {
            Player::Min => floor.saturating_sub(1),
            Player::Max => floor,
        };
        let Bounds { lower, upper } = self.sums.bounds(part, mover, target);
        match mover {
            Player::Min => Interval {
                low: whole(lower),
                high: whole(upper) + ONE - 1,
            },
            Player::Max => Interval {
                low: whole(lower) - ONE + 1,
                high: whole(upper),
            },
        }
    }

    fn search<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        query: Option<Comparison>,
        known: Interval,
    ) -> Result<Interval, Stop> {
        with_fast_bits(
            #[inline(always)]
            || self.settle(worker, part, query, known),
        )
    }

    /// Reaches the number of a component through ever finer fractions.
    fn bisect<const K: usize>(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
    ) -> Result<Dyadic, Stop> {
        let mut y = whole(self.sums.bounds(part, Player::Min, 0).lower);
        while self.holds(worker, part, Comparison::AtLeast(y + ONE))? {
            y += ONE;
        }
        // The number is in `y..y + step`.
        let mut step = ONE;
        while !self.holds(worker, part, Comparison::AtMost(y))? {
            loop {
                step /= 2;
                if step < FINEST {
                    return Err(Limit::TooLarge.into());
                }
                if self.holds(worker, part, Comparison::AtLeast(y + step))? {
                    break;
                }
            }
            y += step;
        }
        Ok(y)
    }
}

impl<const K: usize, S: Sums> Search<K> for SumSearch<'_, S> {
    type Position = PositionOf<S>;
    /// `None` asks for the number itself.
    type Query = Option<Comparison>;
    type Knowledge = Interval;

    /// The tags 0 and 1 are those of the search for lengths.
    #[inline(always)]
    fn key(&self, part: PositionOf<S>) -> Key<K> {
        let tag = 2 + u64::from(self.passer == Some(Player::Max));
        Key::new(words(&part), tag)
    }

    #[inline(always)]
    fn size(&self, part: PositionOf<S>) -> usize {
        self.sums.size(part)
    }

    #[inline(always)]
    fn fingerprint(&mut self, part: PositionOf<S>) -> Option<Fingerprint> {
        self.sums.fingerprint(part, &mut self.scratch)
    }

    #[inline(always)]
    fn held_bytes(&self) -> usize {
        size_of_val(self.options.as_slice())
    }

    #[inline(always)]
    fn answers(known: Interval, query: Option<Comparison>) -> bool {
        match query {
            Some(comparison) => comparison.holds(known).is_some(),
            None => known.number().is_some(),
        }
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        worker: &mut Worker<K>,
        part: PositionOf<S>,
        query: Option<Comparison>,
        known: Interval,
    ) -> Result<Interval, Stop> {
        let Some(comparison) = query else {
            return Ok(known.and(Interval::exactly(self.bisect(worker, part)?)));
        };
        if let Some(holds) = self.by_cuts(worker, part, comparison)? {
            return Ok(known.and(comparison.outcome(holds)));
        }
        let mut is_refuted = self.is_refuted_by_move(worker, part, comparison)?;
        if !is_refuted && let Some(simpler) = comparison.simpler(self.passer) {
            is_refuted = self.holds(worker, part, simpler)?;
        }
        // The simpler comparison has left its outcome in the table.
        let known = known.and(self.recall(worker, part));
        Ok(known.and(comparison.outcome(!is_refuted)))
    }
}
