//! The tight linear bounds for a class of graphs.

use super::{Conjecture, Evidence, Guess, fraction};
use crate::experiment::questions::points::{Coordinates, Point, Points};
use crate::expr::{Gap, Number, Value};
use crate::fit::Fraction;
use crate::fit::hull::{self, Bound, Relation};
use anyhow::Result;
use num_traits::Zero;
use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

/// The points whose coordinates are all known and finite. Fails if one of those is inexact.
pub(super) fn exact_points(points: &Points, guess: &Guess) -> Result<Vec<Vec<Fraction>>> {
    let is_finite = |value: &Value| value.as_ref().is_ok_and(|number| !number.is_infinite());
    let is_usable = |at: &&Coordinates| at.doubt.is_none() && at.values.iter().all(is_finite);
    let exact = |at: &Coordinates| {
        let exprs = guess.variables.iter().chain([&guess.value]);
        let pairs = at.values.iter().flatten().zip(exprs);
        pairs.map(|(number, expr)| fraction(number, expr)).collect()
    };
    let all = points.list.iter().map(|point| &point.at);
    all.filter(is_usable).map(exact).collect()
}

/// The facets of the hull of the `exact` points, each tested on all `points`.
pub(super) fn conjectures(
    exact: &[Vec<Fraction>],
    points: &Points,
    guess: &Guess,
) -> Vec<Conjecture> {
    let bounds = hull::bounds(exact);
    let mut trials: Vec<Trial> = (bounds.iter())
        .filter_map(|bound| Trial::of(bound, points))
        .collect();
    trials.sort_by_key(|trial| (trial.bound.relation, Reverse(trial.tight)));
    (trials.iter())
        .filter_map(|trial| trial.conjecture(guess))
        .collect()
}

/// How a bound fares on all points, even those that could have no part in the hull.
struct Trial<'a> {
    bound: &'a Bound,
    tight: u64,
    witness: Option<&'a Point>,
    undecided: u64,
    /// Infinite values that cover the points at which it fails, each with its coordinate.
    excuses: BTreeSet<(usize, String)>,
}

impl<'a> Trial<'a> {
    /// `None` if the bound fails at a point that has no infinite value to excuse it.
    fn of(bound: &'a Bound, points: &'a Points) -> Option<Self> {
        let mut trial = Self {
            bound,
            tight: 0,
            witness: None,
            undecided: 0,
            excuses: BTreeSet::new(),
        };
        for point in &points.list {
            match (compare(bound, &point.at), bound.relation) {
                (Ok(Ordering::Equal), _) => {
                    trial.tight += point.count;
                    trial.witness.get_or_insert(point);
                }
                (Ok(Ordering::Less), Relation::AtMost) => {}
                (Ok(Ordering::Greater), Relation::AtLeast) => {}
                (Ok(_), _) => _ = trial.excuses.insert(infinity(&point.at)?),
                (Err(Gap::Undefined), _) => {}
                (Err(_), _) => trial.undecided += point.count,
            }
        }
        Some(trial)
    }

    fn conjecture(&self, guess: &Guess) -> Option<Conjecture> {
        let subject = guess.subject();
        let names = guess.names();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let sign = match self.bound.relation {
            Relation::Equal => "==",
            Relation::AtMost => "<=",
            Relation::AtLeast => ">=",
        };
        let mut claim = format!("{subject} {sign} {}", self.bound.function.text(&names));
        for (coordinate, infinity) in &self.excuses {
            let name = names.get(*coordinate).copied().unwrap_or(&subject);
            claim += &format!(" or {name} == {infinity}");
        }
        Some(Conjecture {
            claim,
            evidence: Evidence::Tight {
                graphs: self.tight,
                witness: self.witness?.first.clone(),
            },
            undecided: self.undecided,
        })
    }
}

/// The first infinite value of a point, with its coordinate.
fn infinity(at: &Coordinates) -> Option<(usize, String)> {
    at.values
        .iter()
        .enumerate()
        .find_map(|(coordinate, value)| {
            let number = value.as_ref().ok().filter(|number| number.is_infinite())?;
            Some((coordinate, number.to_string()))
        })
}

/// How the value at a point compares with the bound there. As in a claim, only the variables
/// that occur matter, and an undefined one outweighs one that is undecided.
fn compare(bound: &Bound, at: &Coordinates) -> Result<Ordering, Gap> {
    let (value, variables) = at.values.split_last().expect("a point has a value");
    let slopes = bound.function.slopes.iter();
    let terms = slopes.zip(variables).filter(|(slope, _)| !slope.is_zero());
    let mut needed = terms.clone().map(|term| term.1).chain([value]);
    if needed.any(|value| *value == Err(Gap::Undefined)) {
        return Err(Gap::Undefined);
    }
    if let Some(doubt) = at.doubt {
        return Err(doubt);
    }
    let mut sum = Number::exact(bound.function.constant.clone())?;
    for (slope, variable) in terms {
        sum = sum.plus(&Number::exact(slope.clone())?.times(&variable.clone()?)?)?;
    }
    value.clone()?.compare(&sum)
}
