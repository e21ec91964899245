//! Finding a pattern in the early terms of a sequence that predicts all the later ones.

use super::Fraction;
use super::pattern::{Pattern, Places, whole};
use num_integer::Integer;

/// The most terms in a period. A longer formula would not fit in an expression.
const MAX_PERIOD: usize = 120;
/// One term in so many is held back, to confirm a pattern.
const LATER_SHARE: usize = 3;
/// The fewest terms that are held back.
const MIN_LATER: usize = 4;
/// A pattern must fit this many early terms beyond one period. One of them only fixes the slope.
const MIN_REPEATS: usize = 2;
/// The fewest terms in which a pattern can be found.
pub const MIN_TERMS: usize = 1 + MIN_REPEATS + MIN_LATER;
/// One early term in so many may be an exception, or else any in the first half of the early terms.
const EXCEPTION_SHARE: usize = 4;
/// More exceptions than this give way to a threshold.
const MAX_LISTED: usize = 12;

/// A place and the value there.
pub type Term = (i128, Fraction);

/// A pattern that gives all terms but some early ones.
pub struct Fit {
    pub pattern: Pattern,
    /// How many terms it was fitted on. It predicted all the others.
    pub early: usize,
    /// The place up to which nothing is claimed, if any.
    pub threshold: Option<i128>,
    /// The places beyond the threshold at which it is wrong.
    pub exceptions: Vec<i128>,
    /// The terms in a period, plus those that it gets wrong.
    cost: usize,
}

/// The simplest fit for terms whose places increase.
pub fn fit(terms: &[Term]) -> Option<Fit> {
    if terms.len() < MIN_TERMS {
        return None;
    }
    let held_back = terms.len().div_ceil(LATER_SHARE).max(MIN_LATER);
    let (early, later) = terms.split_at(terms.len() - held_back);
    let start = terms[0].0;
    let stride = terms.iter().fold(0, |gcd, (x, _)| (x - start).gcd(&gcd));
    let origin = start.rem_euclid(stride);
    (1..=MAX_PERIOD.min(held_back))
        .filter_map(|period| extrapolate(early, Places { origin, stride }, period))
        .filter(|pattern| predicts(pattern, later))
        .filter_map(|pattern| with_exceptions(pattern, early))
        .min_by_key(|fit| fit.cost)
}

/// The pattern that continues the last term of each class, by the commonest of the last rises.
fn extrapolate(terms: &[Term], places: Places, period: usize) -> Option<Pattern> {
    let distance = places.stride * period as i128;
    let rise = |(x, value): &Term| {
        let before = terms.binary_search_by_key(&(x - distance), |term| term.0);
        Some(value - &terms[before.ok()?].1)
    };
    let rises: Vec<Fraction> = terms.iter().rev().filter_map(rise).take(period).collect();
    let frequency = |rise: &&Fraction| rises.iter().filter(|other| other == rise).count();
    let slope = rises.iter().rev().max_by_key(frequency)? / whole(distance);
    let offset = |class| {
        let is_in_class = |term: &&Term| places.class(term.0, period) == class;
        let (x, value) = terms.iter().rfind(is_in_class)?;
        Some(value - &slope * whole(*x))
    };
    let offsets = (0..period).map(offset).collect::<Option<_>>()?;
    Some(Pattern {
        places,
        slope,
        offsets,
    })
}

/// Whether the pattern gives all the terms, and they put each of its classes to the test.
fn predicts(pattern: &Pattern, terms: &[Term]) -> bool {
    let period = pattern.offsets.len();
    let mut classes = 0..period;
    terms.iter().all(|(x, value)| pattern.at(*x) == *value)
        && classes
            .all(|class| (terms.iter()).any(|term| pattern.places.class(term.0, period) == class))
}

/// The pattern with the early terms that it gets wrong, unless they are too many.
fn with_exceptions(pattern: Pattern, early: &[Term]) -> Option<Fit> {
    let is_wrong = |&i: &usize| pattern.at(early[i].0) != early[i].1;
    let wrong: Vec<usize> = (0..early.len()).filter(is_wrong).collect();
    let unsettled = wrong.last().map_or(0, |last| last + 1);
    let are_few = wrong.len() * EXCEPTION_SHARE <= early.len();
    let settles_soon = 2 * unsettled <= early.len();
    let period = pattern.offsets.len();
    let repeats = early.len() - wrong.len() >= period + MIN_REPEATS;
    if !repeats || !(are_few || settles_soon) {
        return None;
    }
    let leading = (0..wrong.len()).take_while(|&i| wrong[i] == i).count();
    let unclaimed = match leading {
        _ if wrong.len() - leading > MAX_LISTED => unsettled,
        // One exception reads better as such than as a threshold.
        1 => 0,
        _ => leading,
    };
    let listed = wrong.iter().filter(|&&i| i >= unclaimed);
    Some(Fit {
        pattern,
        early: early.len(),
        threshold: early[..unclaimed].last().map(|term| term.0),
        exceptions: listed.map(|&i| early[i].0).collect(),
        cost: period + wrong.len(),
    })
}

impl Fit {
    /// The conditions under which nothing is claimed, each after an `or`.
    pub fn excuses(&self, name: &str) -> String {
        let below = self.threshold.iter().map(|x| format!(" or {name} <= {x}"));
        let at = self.exceptions.iter().map(|x| format!(" or {name} == {x}"));
        below.chain(at).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    fn guess(places: impl Iterator<Item = i128>, mut f: impl FnMut(i128) -> i128) -> String {
        let terms: Vec<Term> = places.map(|x| (x, whole(f(x)))).collect();
        fit(&terms).map_or("nothing".into(), |fit| {
            fit.pattern.text("n") + &fit.excuses("n")
        })
    }

    #[test]
    fn formulas_come_in_their_usual_forms() {
        type Case = (fn(i128) -> i128, &'static str);
        let cases: [Case; 12] = [
            (|_| 0, "0"),
            (|n| 7 - 2 * n, "7 - 2n"),
            (|n| n / 2, "floor(n/2)"),
            (|n| (n + 2) / 3, "ceil(n/3)"),
            (|n| n % 3, "n%3"),
            (|n| (n + 1) % 3, "(n + 1)%3"),
            (|n| n + n % 2, "n + n%2"),
            (|n| n.max(4), "n or n <= 3"),
            (|n| if n == 1 { 0 } else { 2 }, "2 or n == 1"),
            (|n| n * n % 5, "periodic(n, 0, 1, 4, 4, 1)"),
            (
                |n| (5 * n + 3) / 6 + i128::from(n == 4),
                "floor((5n + 3)/6) or n == 4",
            ),
            (
                |n| (n + 1) / 2 - i128::from(n % 4 == 3),
                "ceil(n/2) - if(n%4 == 3, 1, 0)",
            ),
        ];
        for (sequence, expected) in cases {
            assert_eq!(guess(1..=16, sequence), expected);
        }
    }

    #[test]
    fn places_may_be_spaced_out_or_missing() {
        assert_eq!(guess((4..60).step_by(2), |n| n / 4), "floor(n/4)");
        assert_eq!(
            guess((1..60).step_by(2), |n| [5, 0, 2][n as usize / 2 % 3]),
            "periodic((n - 1)/2, 5, 0, 2)"
        );
        assert_eq!(
            guess((1..30).filter(|n| n % 7 > 0), |n| n / 3),
            "floor(n/3)"
        );
    }

    #[test]
    fn a_late_exception_is_never_excused() {
        for odd in 1..=30 {
            let found = guess(1..=30, |n| n / 2 + 5 * i128::from(n == odd));
            if odd > 20 {
                assert_eq!(found, "nothing");
            } else if odd <= 16 {
                assert_eq!(found, format!("floor(n/2) or n == {odd}"));
            }
        }
    }

    #[test]
    fn nothing_fits_what_has_no_such_pattern() {
        assert_eq!(guess(1..=60, |n| n * n), "nothing");
        assert_eq!(guess(1..=60, |n| n.isqrt()), "nothing");
        assert_eq!(guess(1..=6, |n| n), "nothing");
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        for _ in 0..200 {
            assert_eq!(guess(1..=30, |_| rng.random_range(0..4)), "nothing");
        }
    }
}
