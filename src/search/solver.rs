//! The means of solving: a method, a budget and two tables.

use super::checkpoint::Keeper;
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// Cutting a graph down or a position in two, or solving a special class its own way.
    pub reductions: When,
    /// Asking whether a nimber is `k`, instead of finding it.
    pub questions: When,
    /// Renumbering a position that fits in one word.
    pub narrowing: When,
    /// Sets have room for at least this many vertices.
    pub least_width: usize,
}

/// Asks a [`Solver`] to prove each value of a game that has [certificates](crate::certificate).
#[derive(Clone, Debug, Default)]
pub struct Proofs {
    /// Whether each proof is checked before its value is returned.
    pub are_checked: bool,
    /// The certificates so far, if they are kept.
    pub text: Option<String>,
    /// How many values have been proved.
    pub count: u64,
    /// What went wrong, if a value ended in [`Limit::Mismatch`].
    pub failure: Option<String>,
}

impl Proofs {
    /// Checks each proof, and drops it.
    pub fn checked() -> Self {
        Self {
            are_checked: true,
            ..Self::default()
        }
    }

    /// Keeps each proof, unchecked.
    pub fn kept() -> Self {
        Self {
            text: Some(String::new()),
            ..Self::default()
        }
    }
}

/// One thread's means of solving: a method, a budget, and tables that are reused between graphs.
pub struct Solver {
    /// Which solvers to use. It may be changed between calls.
    pub method: Method,
    /// The limits on the current job.
    pub budget: Budget,
    /// When the fast solvers take their shortcuts.
    pub tuning: Tuning,
    /// Whether values come with proofs, if the method assumes theorems.
    pub proofs: Option<Proofs>,
    /// Whether the next search is of the same game as the last.
    pub(super) keeps_positions: bool,
    pub(super) positions: Table,
    pub(super) shapes: Table,
    /// Records long searches, if they are to survive an interruption.
    pub(super) keeper: Option<Box<Keeper>>,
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
            proofs: None,
            keeps_positions: false,
            positions: Table::new(&budget.resources),
            shapes: Table::new(&budget.resources),
            keeper: None,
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

    /// Runs several searches of one game, which then share the table of positions.
    pub(crate) fn keeping_positions<T>(&mut self, searches: impl FnOnce(&mut Self) -> T) -> T {
        self.positions.outdate();
        self.keeps_positions = true;
        let result = searches(self);
        self.keeps_positions = false;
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
