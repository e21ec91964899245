//! Running a search: its tables, its budget and the threads that join it.
//!
//! A search keeps all its progress in the tables, so it can be unwound and started again at little
//! cost. That is how a table grows and how idle threads join, without any locking in the search.

use super::table::{Table, View};
use crate::games::Solver;
use crate::limits::{Budget, Crew, Limit};
use crate::stack::on_deep_stacks;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Positions between two looks at the budget and the tables.
const STRIDE: u64 = 128;
/// A search that ends sooner than this is not worth starting a thread for.
const POSITIONS_BEFORE_HELP: u64 = 8192;

/// Why a search is unwinding.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    Limit(Limit),
    Restart,
}

/// What the threads of one search share.
struct Team<'a> {
    budget: &'a Budget,
    /// The tables that may still grow.
    growing: [Option<&'a Table>; 2],
    halt: AtomicBool,
    /// The hashes of positions that some thread is searching; empty if there is only one thread.
    busy: Vec<AtomicU64>,
}

/// One thread's view of a running search.
pub(crate) struct Probe<'a, const K: usize> {
    /// Keyed by position in the current graph.
    pub positions: View<'a, K>,
    /// Keyed by fingerprint, and kept from graph to graph.
    pub shapes: View<'a, 2>,
    /// The positions that this thread has searched since it started.
    pub searched: u64,
    team: &'a Team<'a>,
}

impl<'a, const K: usize> Probe<'a, K> {
    pub fn budget(&self) -> &Budget {
        self.team.budget
    }

    /// Counts a position, and now and then asks whether to go on.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stop> {
        self.searched += 1;
        // Wide positions are slow, so they look more often.
        let stride = if K > 4 { STRIDE / 16 } else { STRIDE };
        if self.searched.is_multiple_of(stride) {
            self.look_around(stride)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn look_around(&mut self, searched: u64) -> Result<(), Stop> {
        let team = self.team;
        // Threads that report too often would queue for the counters' cache lines.
        let batch = if team.busy.is_empty() { 1 } else { 8 };
        if self.searched.is_multiple_of(batch * searched) {
            team.budget.check(batch * searched).map_err(Stop::Limit)?;
            self.positions.report();
            self.shapes.report();
            if team
                .growing
                .iter()
                .flatten()
                .any(|table| table.is_crowded())
                || wants_help(team.budget)
            {
                return Err(Stop::Restart);
            }
        }
        if team.halt.load(Relaxed) {
            Err(Stop::Restart)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn crowd(&self) -> Crowd<'a> {
        Crowd(&self.team.busy)
    }
}

/// What the other threads of a search are busy with.
pub(crate) struct Crowd<'a>(&'a [AtomicU64]);

impl Crowd<'_> {
    /// One of the `moves` to pass `test`, which searches the position whose hash is given
    /// by `hash`. After the first move, those that another thread is searching are put off, which
    /// spreads the threads over the tree (Weill, "The ABDADA Distributed Minimax-Search Algorithm").
    #[inline(always)]
    pub fn find<S>(
        self,
        searcher: &mut S,
        moves: std::ops::Range<usize>,
        hash: impl Fn(&S, usize) -> u64,
        mut test: impl FnMut(&mut S, usize) -> Result<bool, Stop>,
    ) -> Result<Option<usize>, Stop> {
        let busy = self.0;
        let mut put_off = Vec::new();
        for i in moves.clone() {
            let mark = (!busy.is_empty()).then(|| {
                let hash = hash(searcher, i);
                (&busy[hash as usize % busy.len()], hash)
            });
            if let Some((slot, hash)) = mark {
                if i > moves.start && slot.load(Relaxed) == hash {
                    put_off.push(i);
                    continue;
                }
                slot.store(hash, Relaxed);
            }
            let passed = test(searcher, i);
            mark.inspect(|(slot, _)| slot.store(0, Relaxed));
            if passed? {
                return Ok(Some(i));
            }
        }
        for i in put_off {
            if test(searcher, i)? {
                return Ok(Some(i));
            }
        }
        Ok(None)
    }
}

fn wants_help(budget: &Budget) -> bool {
    budget.positions() >= POSITIONS_BEFORE_HELP && budget.resources.has_idle_threads()
}

impl Solver {
    /// Runs `search` on a new graph, again and on more threads as needed, until one run ends.
    pub(crate) fn search<const K: usize, T: Send>(
        &mut self,
        search: impl Fn(Probe<'_, K>) -> Result<T, Stop> + Sync,
    ) -> Result<T, Limit> {
        let Self {
            positions,
            shapes,
            budget,
            ..
        } = self;
        if shapes.bytes() > shapes.share(1) / 2 + 4096 {
            // It outgrew its share while this solver had help, or left none for the other table.
            shapes.release();
        }
        positions.clear::<K>()?;
        shapes.open::<2>()?;
        if shapes.is_crowded() {
            // It fills over a sweep of searches that are each too short to notice.
            shapes.grow::<2>(shapes.share(1) / 2);
        }
        let mut helpers: Option<Crew> = None;
        let mut may_grow = [true; 2];
        loop {
            let threads = 1 + helpers.as_ref().map_or(0, |crew| crew.size);
            let team = Team {
                budget,
                growing: [
                    may_grow[0].then_some(&*positions),
                    may_grow[1].then_some(&*shapes),
                ],
                halt: AtomicBool::new(false),
                busy: (0..(threads - 1) << 13)
                    .map(|_| AtomicU64::new(0))
                    .collect(),
            };
            let run = || {
                let (positions, shapes) = (positions.view(threads > 1), shapes.view(threads > 1));
                let outcome = search(Probe {
                    positions,
                    shapes,
                    searched: 0,
                    team: &team,
                });
                team.halt.store(true, Relaxed);
                outcome
            };
            match if threads == 1 && K <= 4 {
                run()
            } else {
                best_of(threads, run)
            } {
                Ok(value) => return Ok(value),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Restart) => {}
            }
            if wants_help(budget) {
                helpers
                    .get_or_insert_with(|| Crew::none(&budget.resources))
                    .recruit(usize::MAX);
                may_grow = [true; 2];
                continue;
            }
            // Neither table may take the whole share, or the other could never start to grow.
            let share = positions.share(threads);
            let room = |other: &Table| share.saturating_sub(other.bytes().max(share / 8));
            if may_grow[0] && positions.is_crowded() {
                may_grow[0] = positions.grow::<K>(room(shapes));
            }
            if may_grow[1] && shapes.is_crowded() {
                may_grow[1] = shapes.grow::<2>(room(positions).min(share / 2));
            }
        }
    }
}

/// Runs `run` on each of `threads` threads, and prefers a value to a limit and a limit to a restart.
fn best_of<T: Send>(threads: usize, run: impl Fn() -> Result<T, Stop> + Sync) -> Result<T, Stop> {
    let rank = |outcome: &Result<T, Stop>| match outcome {
        Ok(_) => 0,
        Err(Stop::Limit(_)) => 1,
        Err(Stop::Restart) => 2,
    };
    on_deep_stacks(threads, run)
        .into_iter()
        .min_by_key(rank)
        .unwrap_or(Err(Stop::Limit(Limit::Memory)))
}
