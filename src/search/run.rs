//! Running a search to its end.
//!
//! A search keeps all its progress in the tables, so it can be unwound and started again at little
//! cost. That is how a table grows, a stack deepens and idle threads join, without any locking.

use super::cache::{FingerprintCost, Payoff};
use super::table::Table;
use super::worker::{Attempt, Stop, Worker, wants_help};
use super::{INFINITE, Solver, When};
use crate::limits::{BusyThreads, Limit, Reservation};
use crate::stack::{Depth, SHALLOW_BYTES, with_stacks};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The slots, for each helper, that mark positions as being searched.
const MARKS_PER_HELPER: usize = 1 << 13;

type Task<'a, const K: usize, T> = dyn Fn(&mut Worker<K>) -> Result<T, Stop> + Sync + 'a;

/// What a search has been granted so far.
struct Grants {
    helpers: BusyThreads,
    /// Whether more helpers may join.
    hiring: When,
    /// The memory for each thread's line of play: its stack, and the options along it.
    line_bytes: usize,
    lines: Reservation,
    /// Whether the table of positions, and that of shapes, may still grow.
    may_grow: [bool; 2],
}

impl Grants {
    fn threads(&self) -> usize {
        1 + self.helpers.size
    }

    /// The first few bytes of each line come with its thread.
    fn reserve_lines(&mut self) -> Result<(), Limit> {
        self.lines
            .require((self.line_bytes - SHALLOW_BYTES) * self.threads())
    }
}

impl Solver {
    /// Runs `search` on a new graph, again and on more threads as needed, until one run ends.
    pub(crate) fn search<const K: usize, T: Send>(
        &mut self,
        fingerprint_cost: FingerprintCost,
        search: impl Fn(&mut Worker<K>) -> Result<T, Stop> + Sync,
    ) -> Result<T, Limit> {
        let outcome = self.run(fingerprint_cost, &search);
        // What it proved says nothing of the next search.
        self.budget.prove(0, INFINITE);
        outcome
    }

    /// Compiled once for each width, and not for each search.
    fn run<const K: usize, T: Send>(
        &mut self,
        fingerprint_cost: FingerprintCost,
        search: &Task<K, T>,
    ) -> Result<T, Limit> {
        self.budget.check_if_timed()?;
        self.prepare_tables::<K>()?;
        let mut grants = Grants {
            helpers: BusyThreads::none(&self.budget.resources),
            hiring: self.tuning.helpers,
            line_bytes: SHALLOW_BYTES,
            lines: Reservation::none(&self.budget.resources),
            may_grow: [true; 2],
        };
        if grants.hiring == When::Always {
            grants.helpers.recruit(usize::MAX);
        }
        loop {
            match self.attempt(&grants, fingerprint_cost, search) {
                Ok(value) => return Ok(value),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::TooDeep) => {
                    grants.line_bytes *= 2;
                    self.make_room_for_lines::<K>(&mut grants)?;
                }
                Err(Stop::Restart) if wants_help(grants.hiring, &self.budget) => {
                    grants.helpers.recruit(usize::MAX);
                    grants.may_grow = [true; 2];
                    self.make_room_for_lines::<K>(&mut grants)?;
                }
                Err(Stop::Restart) => self.grow_tables::<K>(&mut grants),
            }
        }
    }

    fn prepare_tables<const K: usize>(&mut self) -> Result<(), Limit> {
        let half_share = self.shapes.share(1) / 2;
        if self.shapes.bytes() > half_share + 4096 {
            // It outgrew its share while this solver had help, or left none for the other table.
            self.shapes.release();
        }
        if !self.keeps_positions {
            self.positions.outdate();
        }
        self.positions.open::<K>()?;
        self.shapes.open::<2>()?;
        if self.shapes.is_crowded() {
            // It fills over a sweep of searches that are each too short to notice.
            self.shapes.grow::<2>(half_share);
        }
        Ok(())
    }

    fn attempt<const K: usize, T: Send>(
        &self,
        grants: &Grants,
        fingerprint_cost: FingerprintCost,
        search: &Task<K, T>,
    ) -> Result<T, Stop> {
        let marks = grants.helpers.size * MARKS_PER_HELPER;
        let attempt = Attempt {
            budget: &self.budget,
            helpers: grants.hiring,
            growing: [
                grants.may_grow[0].then_some(&self.positions),
                grants.may_grow[1].then_some(&self.shapes),
            ],
            is_halted: AtomicBool::new(false),
            in_progress: (0..marks).map(|_| AtomicU64::new(0)).collect(),
        };
        let is_shared = grants.threads() > 1;
        let fingerprints = match self.uses_symmetry() {
            true => self.tuning.fingerprints,
            false => When::Never,
        };
        with_stacks(grants.threads(), grants.line_bytes, || {
            let outcome = search(&mut Worker {
                positions: self.positions.view(is_shared),
                shapes: self.shapes.view(is_shared),
                searched: 0,
                payoff: Payoff::new(fingerprints, fingerprint_cost),
                depth: Depth::from_here(grants.line_bytes),
                attempt: &attempt,
            });
            attempt.is_halted.store(true, Relaxed);
            outcome
        })
    }

    /// The search cannot go on without its lines, so first the helpers and then the tables give way.
    fn make_room_for_lines<const K: usize>(&mut self, grants: &mut Grants) -> Result<(), Limit> {
        if grants.reserve_lines().is_ok() {
            return Ok(());
        }
        grants.helpers = BusyThreads::none(&self.budget.resources);
        grants.hiring = When::Never;
        if grants.reserve_lines().is_ok() {
            return Ok(());
        }
        self.positions.release();
        self.shapes.release();
        grants.may_grow = [true; 2];
        self.prepare_tables::<K>()?;
        grants.reserve_lines()
    }

    fn grow_tables<const K: usize>(&mut self, grants: &mut Grants) {
        // Neither table may take the whole share, or the other could never start to grow.
        let share = self.positions.share(grants.threads());
        let room_beside = |other: &Table| share.saturating_sub(other.bytes().max(share / 8));
        let [positions_may_grow, shapes_may_grow] = &mut grants.may_grow;
        if *positions_may_grow && self.positions.is_crowded() {
            *positions_may_grow = self.positions.grow::<K>(room_beside(&self.shapes));
        }
        if *shapes_may_grow && self.shapes.is_crowded() {
            let room = room_beside(&self.positions).min(share / 2);
            *shapes_may_grow = self.shapes.grow::<2>(room);
        }
    }
}
