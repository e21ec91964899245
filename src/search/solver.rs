//! The means of solving: a method, a budget and two tables.

use super::table::Table;
use crate::limits::{Budget, BusyThreads, Limit, Resources};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Which solvers to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// With all pruning
    #[default]
    Fast,
    /// With pruning, but blind to symmetry and shape
    NoSymmetry,
    /// A pruned search that assumes no theorem
    Plain,
    /// Straight from the definitions, without pruning
    Textbook,
}

impl Method {
    /// The word for it in `--solver`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::NoSymmetry => "no-symmetry",
            Self::Plain => "plain",
            Self::Textbook => "textbook",
        }
    }

    /// Whether it prunes with theorems.
    pub fn assumes_theorems(self) -> bool {
        matches!(self, Self::Fast | Self::NoSymmetry)
    }
}

/// When a solver takes a shortcut that it could do without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum When {
    /// Not at all.
    Never,
    /// Where it is likely to save time.
    #[default]
    Useful,
    /// Wherever it is sound.
    Always,
}

impl When {
    /// Whether to take the shortcut, given a guess at whether it `is_useful`.
    #[inline(always)]
    pub fn allows(self, is_useful: bool) -> bool {
        self == Self::Always || self == Self::Useful && is_useful
    }
}

/// Overrides for the thresholds in the fast solvers. They change only the speed, and exist so that
/// tests can take, on small graphs, the paths that only large ones take by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    /// Solving a position by its components.
    pub sums: When,
    /// Recognising a position under other labels.
    pub fingerprints: When,
    /// Ending small positions without a table.
    pub bare_searches: When,
    /// Starting idle threads on the same search.
    pub helpers: When,
    /// Winning by mirroring.
    pub mirrors: When,
    /// Cutting a graph down before the search, or solving a special class its own way.
    pub reductions: When,
    /// Asking whether a nimber is `k`, instead of finding it.
    pub questions: When,
    /// Renumbering a position that fits in one word.
    pub narrowing: When,
    /// Sets have room for at least this many vertices.
    pub least_width: usize,
}

/// One thread's means of solving: a method, a budget, and tables that are reused between graphs.
pub struct Solver {
    /// Which solvers to use. It may be changed between calls.
    pub method: Method,
    /// The limits on the current job.
    pub budget: Budget,
    /// When the fast solvers take their shortcuts.
    pub tuning: Tuning,
    pub(super) positions: Table,
    pub(super) shapes: Table,
    /// Counts this thread as busy, so that searches recruit only the others.
    _seat: BusyThreads,
}

impl Solver {
    /// A solver that takes one of the budget's threads, and more while they are idle.
    pub fn new(method: Method, budget: Budget) -> Self {
        let mut seat = BusyThreads::none(&budget.resources);
        seat.recruit(1);
        Self {
            method,
            tuning: Tuning::default(),
            positions: Table::new(&budget.resources),
            shapes: Table::new(&budget.resources),
            budget,
            _seat: seat,
        }
    }

    /// A solver of its own with `memory` bytes and `threads` threads, and no time limit.
    pub fn with(method: Method, memory: usize, threads: usize) -> Self {
        let resources = Arc::new(Resources::new(memory, threads));
        Self::new(method, Budget::new(resources, None))
    }

    /// Runs `solve` with another method.
    pub fn using<T>(&mut self, method: Method, solve: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.method, method);
        let result = solve(self);
        self.method = before;
        result
    }

    /// The budget, for a computation that cannot forget and so needs the tables' memory.
    pub(crate) fn whole_budget(&mut self) -> &Budget {
        for table in [&mut self.positions, &mut self.shapes] {
            if table.bytes() > table.share(1) / 16 {
                table.release();
            }
        }
        &self.budget
    }

    /// Runs `job`, and again with the tables' memory if it runs out. Small jobs thus spare the tables.
    pub(crate) fn with_room<T>(
        &mut self,
        job: impl Fn(&Budget) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        match job(&self.budget) {
            Err(Limit::Memory) => job(self.whole_budget()),
            outcome => outcome,
        }
    }

    pub(crate) fn uses_symmetry(&self) -> bool {
        self.method == Method::Fast
    }

    /// The bits to give a set that needs `order` of them.
    pub(crate) fn width(&self, order: usize) -> usize {
        order.max(self.tuning.least_width)
    }
}

impl Default for Solver {
    /// The fast solvers on one thread, with up to 2 GiB.
    fn default() -> Self {
        Self::with(Method::Fast, 2 << 30, 1)
    }
}
