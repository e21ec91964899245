//! The rows that a plot is drawn from.

use crate::experiment::plan::Plan;
use crate::experiment::run::{Census, Group};
use crate::experiment::spec::Figure;
use crate::expr::Expr;
use crate::number::Value;

/// Rows on which expressions can be evaluated.
pub trait Observations {
    /// The number of rows.
    fn rows(&self) -> usize;

    /// How many graphs a row stands for.
    fn weight(&self, row: usize) -> u64;

    /// The value of `expr` on a row.
    ///
    /// # Errors
    /// If it is undefined or undecided there.
    fn value(&self, row: usize, expr: &Expr) -> Value;

    /// The text in a row's `column`, if that column holds text.
    fn text(&self, row: usize, column: &str) -> Option<&str>;
}

/// The groups of a census that a figure is about.
pub struct RunTable<'a> {
    plan: &'a Plan,
    groups: Vec<&'a Group>,
}

impl<'a> RunTable<'a> {
    /// The groups of the parts that `figure` is on.
    pub fn new(plan: &'a Plan, census: &'a Census, figure: &Figure) -> Self {
        Self {
            plan,
            groups: census
                .groups
                .iter()
                .filter(|group| plan.parts[group.part].is_among(&figure.on))
                .collect(),
        }
    }
}

impl Observations for RunTable<'_> {
    fn rows(&self) -> usize {
        self.groups.len()
    }

    fn weight(&self, row: usize) -> u64 {
        self.groups[row].cell.count
    }

    fn value(&self, row: usize, expr: &Expr) -> Value {
        self.groups[row].evaluate(expr, self.plan, self.plan.spec.solver)
    }

    fn text(&self, row: usize, column: &str) -> Option<&str> {
        (column == "graphs").then(|| self.plan.parts[self.groups[row].part].name.as_str())
    }
}
