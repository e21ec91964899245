//! Solving any game, given its rules.
//!
//! A game is a type that implements [`Rules`]. [`value`] solves it with a [`Solver`], whose
//! [`Method`] says how much may be assumed:
//!
//! 1. **The rules alone** give a textbook solver, and a pruned search with tables, threads and limits.
//! 2. **Theorems** make that search faster. A game opts into each by a method of [`Theorems`] or
//!    [`Sums`], and a [`Referee`] tests them as statements, apart from any search.
//!
//! ```
//! use graphgames::graph::VertexSet;
//! use graphgames::search::{self, Player, Rules, Scoring, Solver};
//!
//! /// The players take turns to remove a vertex with its neighbours.
//! struct Removal(Vec<VertexSet>);
//!
//! impl Rules for Removal {
//!     type Position = VertexSet;
//!     type Move = usize;
//!     const SCORING: Scoring = Scoring::Nimber;
//!
//!     fn start(&self) -> VertexSet {
//!         VertexSet::below(self.0.len())
//!     }
//!
//!     fn moves(&self, left: VertexSet, _: Player) -> impl Iterator<Item = usize> {
//!         left.iter()
//!     }
//!
//!     fn play(&self, left: VertexSet, _: Player, v: usize) -> VertexSet {
//!         left - self.0[v]
//!     }
//! }
//!
//! let path = graphgames::families::graph("path n=5")?;
//! let rules = Removal(path.closed_neighbourhoods()?);
//! assert_eq!(search::value(&rules, Player::Min, &mut Solver::default())?, 3);
//! # anyhow::Ok(())
//! ```

pub(crate) mod cache;
pub(crate) mod checkpoint;
pub(crate) mod comparison;
pub(crate) mod dyadic;
mod fingerprint;
pub(crate) mod known;
pub(crate) mod length;
pub(crate) mod memo;
pub(crate) mod nimber;
mod options;
pub(crate) mod packed;
mod referee;
mod rules;
mod run;
mod solver;
pub(crate) mod sums;
mod table;
pub(crate) mod textbook;
pub(crate) mod theorems;
pub(crate) mod walk;
pub(crate) mod worker;

pub use fingerprint::{Fingerprint, Shaper};
pub use length::by_theorems;
pub use packed::Packed;
pub use referee::Referee;
pub use rules::{Move, Player, Question, Rules, Scoring};
pub use solver::{Method, Proofs, Solver, Tuning, When};
pub use sums::by_sums;
pub(crate) use table::Key;
pub use theorems::{Sums, Theorems};
pub use walk::{Bounds, INFINITE, Window};

use crate::limits::Limit;

/// The value of the game from its start, when `first` moves first.
///
/// # Errors
/// If the solver's time or memory runs out.
pub fn value<R: Rules>(rules: &R, first: Player, solver: &mut Solver) -> Result<u32, Limit> {
    answer(rules, Question::exact(rules.start(), first), solver)
}

/// The value of a position, clamped to the question's window.
///
/// # Errors
/// If the solver's time or memory runs out.
pub fn answer<R: Rules>(
    rules: &R,
    question: Question<R::Position>,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    if solver.method.assumes_theorems() {
        rules.answer_fast(question, solver)
    } else {
        by_rules(rules, question, solver)
    }
}

/// Answers without any theorem: by the textbook solver if that is the method, or else by the
/// pruned search.
///
/// # Errors
/// If the solver's time or memory runs out.
pub fn by_rules<R: Rules>(
    rules: &R,
    question: Question<R::Position>,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    if solver.method == Method::Textbook {
        textbook::answer(rules, question, solver.whole_budget())
    } else if const { matches!(R::SCORING, Scoring::Nimber) } {
        nimber::answer(rules, question, solver)
    } else {
        by_theorems(&theorems::NoTheorems(rules), question, solver)
    }
}
