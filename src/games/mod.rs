//! The games, each with its rules, a textbook solver, a fast solver and its strategies.
//!
//! ```
//! use graphgames::games::{Player, Solver, domination, kayles};
//! use graphgames::graph::graph6;
//!
//! let petersen = graph6::parse("IheA@GUAo")?;
//! let mut solver = Solver::default();
//! assert_eq!(kayles::nimber(&petersen, &mut solver)?, 1);
//! assert_eq!(domination::Game::new(&petersen).length(Player::Min, &mut solver)?, 5);
//! # anyhow::Ok(())
//! ```

pub mod audit;
pub mod brushing;
pub mod domination;
pub mod kayles;
pub mod play;
pub(crate) mod search;

use crate::limits::{Budget, Crew, Limit, Resources};
use search::Table;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A side in a game about length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Wants a short game. In the domination games this is Dominator.
    Min,
    /// Wants a long game. In the domination games this is Staller.
    Max,
}

impl Player {
    /// The opponent.
    #[inline(always)]
    pub fn other(self) -> Self {
        if self == Self::Min {
            Self::Max
        } else {
            Self::Min
        }
    }

    /// The value that this player prefers, if there is any.
    pub fn best<T: Ord>(self, values: impl IntoIterator<Item = T>) -> Option<T> {
        if self == Self::Min {
            values.into_iter().min()
        } else {
            values.into_iter().max()
        }
    }
}

/// The values that a caller needs told apart. A solver returns the true value clamped to the
/// window, and a narrow window is cheaper: `12..=13` only decides whether the value exceeds 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Returned for all values up to it.
    pub low: u32,
    /// Returned for all values from it on. At least `low`.
    pub high: u32,
}

impl Window {
    /// Asks for the exact value.
    pub const ALL: Self = Self {
        low: 0,
        high: u32::MAX,
    };

    /// The nearest value in the window.
    pub fn clamp(self, value: u32) -> u32 {
        value.clamp(self.low, self.high)
    }
}

/// Which solvers to use.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// With all pruning
    #[default]
    Fast,
    /// With pruning, but blind to symmetry and shape
    NoSymmetry,
    /// Straight from the definitions, without pruning
    Textbook,
}

impl Method {
    /// The word for it in `--solver`.
    pub fn name(self) -> &'static str {
        ["fast", "no-symmetry", "textbook"][self as usize]
    }
}

/// One thread's means of solving: a method, a budget, and tables that are reused between graphs.
pub struct Solver {
    /// Which solvers to use. It may be changed between calls.
    pub method: Method,
    /// The limits on the current job.
    pub budget: Budget,
    positions: Table,
    shapes: Table,
    /// Counts this thread as busy, so that searches recruit only the others.
    _seat: Crew,
}

impl Solver {
    /// A solver that takes one of the budget's threads, and more while they are idle.
    pub fn new(method: Method, budget: Budget) -> Self {
        let (positions, shapes) = (Table::new(&budget.resources), Table::new(&budget.resources));
        let mut seat = Crew::none(&budget.resources);
        seat.recruit(1);
        Self {
            method,
            budget,
            positions,
            shapes,
            _seat: seat,
        }
    }

    /// A solver of its own with `memory` bytes and `threads` threads, and no time limit.
    pub fn with(method: Method, memory: usize, threads: usize) -> Self {
        Self::new(
            method,
            Budget::new(Arc::new(Resources::new(memory, threads)), None),
        )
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

    fn uses_symmetry(&self) -> bool {
        self.method == Method::Fast
    }
}

impl Default for Solver {
    /// The fast solvers on one thread, with up to 2 GiB.
    fn default() -> Self {
        Self::with(Method::Fast, 2 << 30, 1)
    }
}
