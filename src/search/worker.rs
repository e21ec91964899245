//! One thread's part in a running search: its tables, its limits, and what the others are busy with.

use super::When;
use super::cache::Payoff;
use super::checkpoint::{Claims, Kind, Recorder, SAMPLE_POSITIONS};
use super::table::{Table, View};
use crate::limits::{Budget, Limit};
use crate::stack::Depth;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// Positions between two looks at the budget and the tables.
const STRIDE: u64 = 128;
/// Threads that look too often would queue for the counters' cache lines.
const SHARED_STRIDE: u64 = 8 * STRIDE;
/// A position of more words is so slow that the clock is read at every step.
const QUICK_WORDS: usize = 8;
/// A search that ends sooner than this is not worth starting a thread for.
const POSITIONS_BEFORE_HELP: u64 = 8192;
/// A search is long, and worth recording, once it has searched this many positions. If they are
/// slow, the time that it has run since it could get help also counts.
const LONG_POSITIONS: u64 = if cfg!(test) { 1 << 13 } else { 1 << 16 };
const LONG_TIME: Duration = Duration::from_millis(50);

/// Why a search is unwinding. If several threads stop, the least reason counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Stop {
    Limit(Limit),
    /// The line of play needs more memory.
    TooDeep,
    /// A table could grow, a thread could join, the record needs tending, or another thread has stopped.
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
    /// The hashes of positions that some thread is searching; empty if moves are taken in turn.
    pub in_progress: Vec<AtomicU64>,
    pub is_alone: bool,
    pub record: Record<'a>,
}

/// What an attempt has to do with a [checkpoint](super::checkpoint).
#[derive(Clone, Copy)]
pub(super) enum Record<'a> {
    Never,
    /// It stops once the search is long.
    Awaited(&'a Youth),
    /// It gathers all that it meets in the first few positions, to name the search.
    Sample,
    /// It hands in its costly results, and heeds the claims of other shards.
    Kept(&'a Mutex<Recorder>, &'a Claims),
}

/// Tells when a search has proved long.
pub(super) struct Youth {
    /// The positions of the searches before it.
    earlier: u64,
    /// Most searches end before a clock is worth reading.
    clock: OnceLock<Instant>,
}

impl Youth {
    pub fn from_now(budget: &Budget) -> Self {
        Self {
            earlier: budget.positions(),
            clock: OnceLock::new(),
        }
    }

    pub fn is_over(&self, budget: &Budget) -> bool {
        let positions = budget.positions() - self.earlier;
        let is_slow = || self.clock.get_or_init(Instant::now).elapsed() > LONG_TIME;
        positions >= LONG_POSITIONS || positions >= POSITIONS_BEFORE_HELP && is_slow()
    }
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
    /// Whether other shards may be at this position, or a sample is being taken.
    pub(super) has_company: bool,
    /// The moves of a sample, and the line of play that the search was unwound from.
    pub(super) hashes: Vec<u64>,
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
        let stride = if attempt.is_alone {
            STRIDE
        } else {
            SHARED_STRIDE
        };
        if self.searched.is_multiple_of(stride) {
            attempt.budget.check(stride)?;
            self.positions.report();
            self.shapes.report();
            self.heed_record()?;
            let mut growing = attempt.growing.iter().flatten();
            let could_grow = growing.any(|table| table.is_crowded());
            if could_grow || wants_help(attempt.helpers, attempt.budget) {
                return Err(Stop::Restart);
            }
        }
        self.heed_others()
    }

    fn heed_record(&mut self) -> Result<(), Stop> {
        match self.attempt.record {
            Record::Awaited(youth) if youth.is_over(self.budget()) => Err(Stop::Restart),
            Record::Sample if self.searched >= SAMPLE_POSITIONS => Err(Stop::Restart),
            Record::Kept(recorder, _) => {
                // A thread does not wait for another that is writing.
                let Ok(mut recorder) = recorder.try_lock() else {
                    return Ok(());
                };
                self.hand_in(&mut recorder);
                let positions = self.budget().positions();
                recorder.advance(positions)
            }
            _ => Ok(()),
        }
    }

    /// Gives the recorder the costly entries so far, and learns which are costly from now on.
    pub(super) fn hand_in(&mut self, recorder: &mut Recorder) {
        recorder.take(Kind::Positions, K, &mut self.positions.notes);
        recorder.take(Kind::Shapes, 2, &mut self.shapes.notes);
        self.note_from(recorder.least_work());
    }

    pub(super) fn note_from(&mut self, least_work: u64) {
        self.positions.notes.least_work = least_work;
        self.shapes.notes.least_work = least_work;
    }

    /// The `moves` in the order that suits the other shards, and whether they have parted here.
    #[cold]
    fn arrange(&mut self, moves: Range<usize>, hash: &dyn Fn(usize) -> u64) -> (Vec<usize>, bool) {
        let hashes: Vec<_> = moves.clone().map(hash).collect();
        let Record::Kept(_, claims) = self.attempt.record else {
            self.hashes.extend(hashes);
            return (moves.collect(), false);
        };
        let (order, have_parted) = claims.arrange(&hashes);
        (order.iter().map(|i| moves.start + i).collect(), have_parted)
    }

    #[cold]
    fn has_company_after(&self, hash: u64) -> bool {
        match self.attempt.record {
            Record::Kept(_, claims) => claims.is_visited(hash),
            _ => true,
        }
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
        let has_company = self.has_company;
        let mut have_parted = false;
        if has_company {
            (put_off, have_parted) = self.arrange(moves.clone(), &|i| hash(search, i));
            in_turn = 0..0;
        }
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
                mark = Some((slot, hash));
                self.has_company = has_company && self.has_company_after(hash);
            }
            let passed = test(search, self, i);
            if let Some((slot, hash)) = mark {
                slot.store(0, Relaxed);
                self.has_company = has_company;
                if passed.is_err() {
                    let is_claimed = i > moves.start || have_parted;
                    self.hashes.push(Claims::step(hash, is_claimed));
                }
            }
            if passed? {
                return Ok(true);
            }
        }
    }
}
