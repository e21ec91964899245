//! Conjectures from data: a formula for a sequence, or linear bounds for a class of graphs.

mod bounds;
mod formula;

use super::points::Points;
use super::{Entry, Question, Tabulation};
use crate::experiment::plan::{Plan, refuse_aggregates};
use crate::experiment::run::{Delivery, Limits};
use crate::experiment::spec::Spec;
use crate::expr::{ATOM, Expr, Number, Op, Precedence};
use crate::fit::Fraction;
use crate::fit::sequence::MIN_TERMS;
use anyhow::{Context, Result, ensure};
use formula::Sequence;
use std::fmt;

const MAX_VARIABLES: usize = 2;

/// The question that [`Guesses`] answer.
#[derive(Clone)]
pub struct Guess {
    /// What to find a formula or bounds for. An aggregate makes a sequence in the one variable.
    pub value: Expr,
    /// What they may mention: one or two expressions.
    pub variables: Vec<Expr>,
}

/// What fits the graphs. It is evidence, and proves nothing about other graphs.
pub struct Guesses {
    /// One formula, or the upper and then the lower bounds, those with most tight graphs first.
    pub conjectures: Vec<Conjecture>,
    /// Why there is no conjecture, if there is none.
    pub failure: Option<String>,
    /// The graphs that were left out because `where`, the value or a variable is undefined.
    pub skipped: u64,
    /// The graphs that were left out because they are undecided.
    pub undecided: u64,
}

/// A claim that no decided graph refutes. It is shown with its evidence as a comment.
pub struct Conjecture {
    /// A condition that `check` accepts on the same graphs, under the same `where`.
    pub claim: String,
    /// What speaks for it.
    pub evidence: Evidence,
    /// The undecided graphs that could refute it.
    pub undecided: u64,
}

/// What speaks for a conjecture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// A formula was fitted on early terms, and gave all the later ones.
    Prediction {
        /// The number of early terms.
        fitted: usize,
        /// The number of later terms.
        confirmed: usize,
        /// After what distance its periodic part repeats, if it has one.
        period: Option<i128>,
    },
    /// A bound is attained.
    Tight {
        /// By how many graphs.
        graphs: u64,
        /// The graph6 or the name of the first.
        witness: String,
    },
}

impl fmt::Display for Conjecture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}  # ", self.claim)?;
        if self.undecided > 0 {
            write!(out, "{} undecided could refute it; ", self.undecided)?;
        }
        match &self.evidence {
            Evidence::Prediction {
                fitted,
                confirmed,
                period,
            } => {
                if let Some(period) = period {
                    write!(out, "period {period}, ")?;
                }
                write!(
                    out,
                    "fitted on {fitted} terms, confirmed on {confirmed} more"
                )
            }
            Evidence::Tight { graphs, witness } => {
                write!(out, "tight on {graphs}, first on {witness}")
            }
        }
    }
}

impl Question for Guess {
    type Answer = Guesses;

    fn spec(&self, graphs: Spec) -> Result<Spec> {
        ensure!(
            (1..=MAX_VARIABLES).contains(&self.variables.len()),
            "a guess is in one or two variables, not {}",
            self.variables.len()
        );
        self.variables.iter().try_for_each(refuse_aggregates)?;
        let Some(tabulation) = self.tabulation() else {
            let exprs = self.variables.iter().chain([&self.value]);
            return Ok(Points::spec(exprs.cloned().collect(), graphs));
        };
        // A claim groups the graphs by the names outside its aggregates.
        let outside = self.value.leaves(Op::is_aggregate);
        let is_grouped_alike = matches!(&self.variables[..], [Expr::Leaf(variable)]
            if outside.iter().all(|leaf| leaf.name == variable.name));
        ensure!(
            is_grouped_alike,
            "`{}` holds an aggregate, so the guess must be in one invariant or parameter, \
             and no other may stand outside the aggregate",
            self.value
        );
        tabulation.spec(graphs)
    }

    fn answer(
        &self,
        plan: &Plan,
        limits: &Limits,
        watch: impl FnMut(&Delivery) + Send,
    ) -> Result<Guesses> {
        let guesses = match self.tabulation() {
            Some(tabulation) => {
                let table = tabulation.answer(plan, limits, watch)?;
                let term = |(place, row): (&Entry, &Vec<Entry>)| match (place, &row[0]) {
                    (Entry::Value(x), Entry::Value(y)) => Some((x.clone(), y.clone())),
                    _ => None,
                };
                let terms = table.rows.iter().zip(&table.entries).filter_map(term);
                let sequence = Sequence::new(terms, self)?;
                self.of_sequence(&sequence, table.skipped, table.undecided)
            }
            None => self.of_points(&Points::gather(plan, limits, watch)?)?,
        };
        for conjecture in &guesses.conjectures {
            Expr::parse_condition(&conjecture.claim, &plan.spec.registry)
                .context("what fits cannot be written as a claim")?;
        }
        Ok(guesses)
    }
}

impl Guess {
    /// The table whose one column is the sequence, if the value is an aggregate.
    fn tabulation(&self) -> Option<Tabulation> {
        let variable = self.variables.first()?;
        (!self.value.aggregates().is_empty()).then(|| Tabulation {
            value: self.value.clone(),
            rows: variable.clone(),
            columns: Expr::Number(0.into()),
        })
    }

    fn of_points(&self, points: &Points) -> Result<Guesses> {
        let skipped = points.skipped + points.count(|at| at.is_undefined());
        let undecided = points.count(|at| !at.is_undefined() && at.gap().is_some());
        let exact = bounds::exact_points(points, self)?;
        if let Some(sequence) = Sequence::of_points(points, self) {
            let guesses = self.of_sequence(&sequence, skipped, undecided);
            // With several graphs to a term it is also a class, for which bounds make sense.
            let decided = points.count(|at| !at.is_undefined() && at.gap().is_none());
            if guesses.failure.is_none() || decided == sequence.len() as u64 {
                return Ok(guesses);
            }
        }
        let conjectures = bounds::conjectures(&exact, points, self);
        let failure = if exact.is_empty() {
            "no graph has finite values of all the expressions"
        } else {
            "each bound fails on a graph that lacks the value of some variable"
        };
        Ok(Guesses {
            failure: conjectures.is_empty().then(|| failure.into()),
            conjectures,
            skipped,
            undecided,
        })
    }

    fn of_sequence(&self, sequence: &Sequence, skipped: u64, undecided: u64) -> Guesses {
        let conjecture = sequence.conjecture(self, undecided);
        let failure = match sequence.len() {
            terms @ ..MIN_TERMS => {
                format!("a formula takes {MIN_TERMS} terms, and there are {terms}")
            }
            terms => format!("{terms} terms confirm no linear plus periodic formula"),
        };
        Guesses {
            failure: conjecture.is_none().then_some(failure),
            conjectures: Vec::from_iter(conjecture),
            skipped,
            undecided,
        }
    }

    /// The value as one side of a comparison.
    fn subject(&self) -> String {
        bracketed(&self.value, Op::Add.precedence())
    }

    /// The variables as factors.
    fn names(&self) -> Vec<String> {
        let name = |variable| bracketed(variable, ATOM);
        self.variables.iter().map(name).collect()
    }
}

/// The text of `expr`, in brackets if it binds less tightly than `least`.
fn bracketed(expr: &Expr, least: Precedence) -> String {
    if expr.precedence() < least {
        format!("({expr})")
    } else {
        expr.to_string()
    }
}

/// A finite value of `expr` as a fraction.
fn fraction(number: &Number, expr: &Expr) -> Result<Fraction> {
    let inexact = || format!("`{expr}` is about {number}, and a guess needs exact values");
    number.big().with_context(inexact)
}
