//! Questions that one pass over some graphs answers: a table, the extremal graphs, or a guess.
//!
//! A [`Question`] says what to measure, and reads its answer off the runner's slices as they come.
//! [`Tabulation`] gives a [`TwoWayTable`], [`Extremal`] gives [`Extremes`], and [`Guess`] gives
//! [`Guesses`]. Each answer says where an undecided graph could change it.
//!
//! ```
//! use graphgames::experiment::questions::{Guess, Question};
//! use graphgames::experiment::{GraphsSpec, Limits, Spec};
//!
//! let paths = Spec {
//!     graphs: vec![GraphsSpec::of_family("path n=1..12").into()],
//!     ..Spec::default()
//! };
//! let question = Guess { value: "gamma".parse()?, variables: vec!["n".parse()?] };
//! let guesses = question.ask(paths, &Limits::default())?;
//! assert_eq!(guesses.conjectures[0].claim, "gamma == ceil(n/3)");
//! # anyhow::Ok(())
//! ```

mod extremal;
mod guess;
mod points;
mod table;

pub use extremal::{Extremal, ExtremalGraph, Extremes, Standing};
pub use guess::{Conjecture, Evidence, Guess, Guesses};
pub use table::{Entry, Tabulation, TwoWayTable};

use super::plan::Plan;
use super::run::{Delivery, Limits};
use super::spec::Spec;
use anyhow::Result;

/// Something to find out about the graphs of an experiment.
pub trait Question {
    /// What is found.
    type Answer;

    /// The experiment that measures what the question needs, on the graphs and under the `where`
    /// of `graphs`.
    ///
    /// # Errors
    /// If the question makes no sense.
    fn spec(&self, graphs: Spec) -> Result<Spec>;

    /// Runs `plan`, which must be that of [`Self::spec`], and shows each slice to `watch`.
    ///
    /// # Errors
    /// If a graph cannot be read, the run is interrupted, or the values do not suit the question.
    /// A graph that hits a limit is no error: the answer tells of it.
    fn answer(
        &self,
        plan: &Plan,
        limits: &Limits,
        watch: impl FnMut(&Delivery) + Send,
    ) -> Result<Self::Answer>;

    /// Plans and answers in one step.
    ///
    /// # Errors
    /// As for [`Self::spec`], [`Plan::new`] and [`Self::answer`].
    fn ask(&self, graphs: Spec, limits: &Limits) -> Result<Self::Answer> {
        self.answer(&Plan::new(self.spec(graphs)?)?, limits, |_| ())
    }
}
