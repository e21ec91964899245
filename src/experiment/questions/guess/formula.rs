//! A formula for a sequence.

use super::{Conjecture, Evidence, Guess, fraction};
use crate::experiment::questions::points::Points;
use crate::expr::{Number, Op};
use crate::fit::sequence::{self, Term};
use anyhow::{Context, Result};

/// One finite value at each of some whole numbers, in increasing order.
pub(super) struct Sequence(Vec<Term>);

impl Sequence {
    /// Fails unless each place is a whole number, and each value finite and exact.
    pub fn new(terms: impl Iterator<Item = (Number, Number)>, guess: &Guess) -> Result<Self> {
        let term = |(place, value): (Number, Number)| {
            let variable = &guess.variables[0];
            let x = place.integer().with_context(|| {
                format!("`{variable}` is {place}, and a sequence needs whole numbers")
            })?;
            anyhow::ensure!(
                !value.is_infinite(),
                "`{}` is {value} where `{variable}` is {x}: leave that out with a condition",
                guess.value
            );
            Ok((x.into(), fraction(&value, &guess.value)?))
        };
        let mut terms: Vec<Term> = terms.map(term).collect::<Result<_>>()?;
        terms.sort();
        Ok(Self(terms))
    }

    /// The decided points as a sequence, if they are one.
    pub fn of_points(points: &Points, guess: &Guess) -> Option<Self> {
        let decided = points.list.iter().filter(|point| point.at.doubt.is_none());
        let terms = decided.filter_map(|point| match &point.at.values[..] {
            [Ok(place), Ok(value)] => Some((place.clone(), value.clone())),
            _ => None,
        });
        let sequence = Self::new(terms, guess).ok()?;
        let is_function = sequence.0.is_sorted_by(|a, b| a.0 < b.0);
        (guess.variables.len() == 1 && is_function).then_some(sequence)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The formula that fits, if one does. The `undecided` graphs are not among the terms.
    pub fn conjecture(&self, guess: &Guess, undecided: u64) -> Option<Conjecture> {
        let fit = sequence::fit(&self.0)?;
        let name = &guess.names()[0];
        let mut formula = fit.pattern.text(name) + &fit.excuses(name);
        let is_one_group = !guess.value.aggregates().is_empty()
            && guess.value.leaves(Op::is_aggregate).is_empty()
            && !formula.contains(name);
        if is_one_group {
            // The variable has to occur, or the claim would be about all the graphs together.
            formula += &format!(" + 0*{name}");
        }
        let is_periodic = fit.pattern.offsets.len() > 1;
        Some(Conjecture {
            claim: format!("{} == {formula}", guess.subject()),
            evidence: Evidence::Prediction {
                fitted: fit.early,
                confirmed: self.len() - fit.early,
                period: is_periodic.then(|| fit.pattern.period()),
            },
            undecided,
        })
    }
}
