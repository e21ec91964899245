//! One thread's part in a running search: its tables, its limits, and what the others are busy with.

use super::When;
use super::cache::Payoff;
use super::table::{Table, View};
use crate::limits::{Budget, Limit};
use crate::stack::Depth;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Positions between two looks at the budget and the tables.
const STRIDE: u64 = 128;
/// Threads that look too often would queue for the counters' cache lines.
const SHARED_STRIDE: u64 = 8 * STRIDE;
/// A position of more words is so slow that the clock is read at every step.
const QUICK_WORDS: usize = 8;
/// A search that ends sooner than this is not worth starting a thread for.
const POSITIONS_BEFORE_HELP: u64 = 8192;

/// Why a search is unwinding. If several threads stop, the least reason counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    Limit(Limit),
    /// The line of play needs more memory.
    TooDeep,
    /// A table could grow, a thread could join, or another thread has stopped.
    Restart,
}

impl Stop {
    /// What a search that has run to its end stopped at.
    pub fn limit(self) -> Limit {
        match self {
            Self::Limit(limit) => limit,
            _ => unreachable!("a search that is unwound starts again"),
        }
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// What the threads of one attempt at a search share.
pub(super) struct Attempt<'a> {
    pub budget: &'a Budget,
    pub helpers: When,
    /// The tables that may still grow.
    pub growing: [Option<&'a Table>; 2],
    pub is_halted: AtomicBool,
    /// The hashes of positions that some thread is searching; empty if there is only one thread.
    pub in_progress: Vec<AtomicU64>,
}

/// Whether idle threads should join a search.
pub(super) fn wants_help(helpers: When, budget: &Budget) -> bool {
    helpers.allows(budget.positions() >= POSITIONS_BEFORE_HELP)
        && budget.resources.has_idle_threads()
}

/// One thread's view of a running search.
pub(crate) struct Worker<'a, const K: usize> {
    /// Keyed by position in the current graph.
    pub positions: View<'a, K>,
    /// Keyed by fingerprint, and kept from graph to graph.
    pub shapes: View<'a, 2>,
    /// The positions that this thread has searched since it started.
    pub searched: u64,
    pub(super) payoff: Payoff,
    pub(super) depth: Depth,
    pub(super) attempt: &'a Attempt<'a>,
}

impl<'a, const K: usize> Worker<'a, K> {
    pub fn budget(&self) -> &'a Budget {
        self.attempt.budget
    }

    /// Counts a position, at which the line of play holds `held_bytes` on the heap. Now and then
    /// this asks whether to go on.
    #[inline(always)]
    pub fn tick(&mut self, held_bytes: usize) -> Result<(), Stop> {
        if self.depth.is_exceeded(held_bytes) {
            return Err(Stop::TooDeep);
        }
        self.searched += 1;
        if self.searched.is_multiple_of(STRIDE) {
            self.look_around()
        } else {
            self.heed_clock()
        }
    }

    /// To be called at any step whose cost grows with the graph. Only wide positions pay for it.
    #[inline(always)]
    pub fn heed_clock(&self) -> Result<(), Stop> {
        if K > QUICK_WORDS {
            self.budget().check(0)?;
            self.heed_others()?;
        }
        Ok(())
    }

    fn heed_others(&self) -> Result<(), Stop> {
        match self.attempt.is_halted.load(Relaxed) {
            true => Err(Stop::Restart),
            false => Ok(()),
        }
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Stop> {
        let attempt = self.attempt;
        let is_alone = attempt.in_progress.is_empty();
        let stride = if is_alone { STRIDE } else { SHARED_STRIDE };
        if self.searched.is_multiple_of(stride) {
            attempt.budget.check(stride)?;
            self.positions.report();
            self.shapes.report();
            let mut growing = attempt.growing.iter().flatten();
            let could_grow = growing.any(|table| table.is_crowded());
            if could_grow || wants_help(attempt.helpers, attempt.budget) {
                return Err(Stop::Restart);
            }
        }
        self.heed_others()
    }

    /// Whether one of the `moves` passes `test`, which searches the position whose hash is given
    /// by `hash`. After the first move, those that another thread is searching are put off, which
    /// spreads the threads over the tree (Weill, "The ABDADA Distributed Minimax-Search Algorithm").
    #[inline(always)]
    pub fn any<S>(
        &mut self,
        search: &mut S,
        moves: Range<usize>,
        hash: impl Fn(&S, usize) -> u64,
        mut test: impl FnMut(&mut S, &mut Self, usize) -> Result<bool, Stop>,
    ) -> Result<bool, Stop> {
        let in_progress = &self.attempt.in_progress;
        let mut put_off = Vec::new();
        let mut in_turn = moves.clone();
        loop {
            let (i, may_wait) = match (in_turn.next(), put_off.is_empty()) {
                (Some(i), _) => (i, i > moves.start),
                (None, false) => (put_off.remove(0), false),
                (None, true) => return Ok(false),
            };
            let mut mark = None;
            if !in_progress.is_empty() {
                let hash = hash(search, i);
                let slot = &in_progress[hash as usize % in_progress.len()];
                if may_wait && slot.load(Relaxed) == hash {
                    put_off.push(i);
                    continue;
                }
                slot.store(hash, Relaxed);
                mark = Some(slot);
            }
            let passed = test(search, self, i);
            if let Some(slot) = mark {
                slot.store(0, Relaxed);
            }
            if passed? {
                return Ok(true);
            }
        }
    }
}
