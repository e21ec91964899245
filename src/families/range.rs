//! The values of a parameter: `7`, `5..12`, `10..100:10`, `0.1,1/2`, `rows+1..2*rows`.

use super::{Rational, parse_rational};
use anyhow::{Context, Result, bail, ensure};
use num_integer::div_ceil;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed};
use std::sync::Arc;

/// The most values that one parameter may take.
const MAX_VALUES: i64 = 1_000_000;

/// Parameters with their values. Of two with one name, the later counts.
pub(super) type Scope = [(Arc<str>, Rational)];

pub(super) fn value_in(scope: &Scope, name: &str) -> Option<Rational> {
    let found = scope.iter().rfind(|(other, _)| **other == *name);
    found.map(|&(_, value)| value)
}

/// Whether `letter` can be part of a parameter's name.
pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// `factor * name / divisor`, where either may be a parameter.
#[derive(Clone)]
struct Term {
    factor: Rational,
    name: Option<String>,
    divisor: Option<String>,
}

impl Term {
    /// Reads `3`, `n`, `-2n`, `2*n/3` or `1/n`.
    fn parse(text: &str) -> Result<Self> {
        let mut term = Self {
            factor: Rational::ONE,
            name: None,
            divisor: None,
        };
        let number = parse_rational(text);
        if number.is_ok() || !text.contains(char::is_alphabetic) {
            term.factor = number?;
            return Ok(term);
        }
        let is_name =
            |text: &str| text.starts_with(char::is_alphabetic) && text.chars().all(is_in_name);
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        let (factor, name) = top.split_at(top.find(char::is_alphabetic).unwrap_or(top.len()));
        let factor = match factor {
            "" | "+" => "1",
            "-" => "-1",
            _ => factor.strip_suffix('*').unwrap_or(factor),
        };
        term.name = is_name(name).then(|| name.into());
        term.divisor = is_name(bottom).then(|| bottom.into());
        let bottom = if is_name(bottom) { "1" } else { bottom };
        let factor = parse_rational(&format!("{factor}/{bottom}")).ok();
        let factor = factor.filter(|_| name.is_empty() || is_name(name));
        term.factor = factor.with_context(|| {
            format!("`{text}` is neither a number of up to 18 digits nor a multiple of a parameter")
        })?;
        Ok(term)
    }

    fn value(&self, scope: &Scope) -> Option<Rational> {
        let value = |name: &Option<String>| match name {
            Some(name) => value_in(scope, name),
            None => Some(Rational::ONE),
        };
        let top = self.factor.checked_mul(&value(&self.name)?)?;
        top.checked_div(&value(&self.divisor)?)
    }
}

/// A number, or a sum of numbers and multiples of parameters.
#[derive(Clone)]
struct Sum(Vec<Term>);

impl Sum {
    fn parse(text: &str) -> Result<Self> {
        let mut terms = Vec::new();
        let mut start = 0;
        // The sign in `1e-3` begins no term.
        if parse_rational(text).is_err() {
            for (at, _) in text.match_indices(['+', '-']).filter(|&(at, _)| at > 0) {
                terms.push(Term::parse(&text[start..at])?);
                start = at;
            }
        }
        terms.push(Term::parse(&text[start..])?);
        let sum = Self(terms);
        ensure!(
            sum.0.len() == 1 || sum.names().count() > 0,
            "`{text}` is not a number: write a range as `5..12`"
        );
        Ok(sum)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.0.iter().flat_map(|term| [&term.name, &term.divisor]);
        names.filter_map(Option::as_deref)
    }

    fn value(&self, scope: &Scope) -> Option<Rational> {
        let add = |sum: Rational, term: &Term| sum.checked_add(&term.value(scope)?);
        self.0.iter().try_fold(Rational::ZERO, add)
    }
}

/// One value, or an inclusive range.
#[derive(Clone)]
struct Item {
    text: String,
    from: Sum,
    to: Option<Sum>,
    step: Option<Rational>,
}

impl Item {
    fn parse(text: &str) -> Result<Self> {
        let mut from = text;
        let mut to = None;
        let mut step = None;
        if let Some((first, mut rest)) = text.split_once("..") {
            ensure!(
                !rest.starts_with(['.', '=']),
                "write a range as `5..12`: it includes both ends"
            );
            if let Some((last, stride)) = rest.split_once(':') {
                let stride = parse_rational(stride)?;
                ensure!(
                    stride.is_positive(),
                    "the step of `{text}` must be positive"
                );
                step = Some(stride);
                rest = last;
            }
            from = first;
            to = Some(Sum::parse(rest)?);
        }
        Ok(Self {
            text: text.into(),
            from: Sum::parse(from)?,
            to,
            step,
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.to.iter().chain([&self.from]).flat_map(Sum::names)
    }

    fn append_to(&self, values: &mut Vec<Rational>, scope: &Scope) -> Result<()> {
        let text = &self.text;
        let undefined = || format!("the values of `{text}` have too many digits, or divide by 0");
        let mut from = self.from.value(scope).with_context(undefined)?;
        let Some(end) = &self.to else {
            values.push(from);
            return Ok(());
        };
        let to = end.value(scope).with_context(undefined)?;
        let is_whole = |sum: &Sum, value: Rational| value.is_integer() || sum.names().count() > 0;
        if self.step.is_none() {
            ensure!(
                is_whole(&self.from, from) && is_whole(end, to),
                "the range `{text}` needs a step, as in `0.1..0.9:0.1`"
            );
            from = div_ceil(*from.numer(), *from.denom()).into();
        }
        if from > to {
            // A tied range may be empty for some values of the other parameter.
            ensure!(self.names().count() > 0, "the range `{text}` is empty");
            return Ok(());
        }
        let step = self.step.unwrap_or(Rational::ONE);
        let steps = to
            .checked_sub(&from)
            .and_then(|width| width.checked_div(&step))
            .map(|steps| steps.to_integer());
        let Some(steps) = steps.filter(|&steps| steps < MAX_VALUES - values.len() as i64) else {
            bail!("too many values: the limit is {MAX_VALUES}");
        };
        for i in 0..=steps {
            let offset = step.checked_mul(&i.into());
            let value = offset.and_then(|offset| from.checked_add(&offset));
            values.push(value.with_context(undefined)?);
        }
        Ok(())
    }
}

/// Numbers and ranges with commas between them. They are *tied* if they use other parameters.
#[derive(Clone)]
pub(super) struct Values(Vec<Item>);

impl Values {
    pub fn parse(text: &str) -> Result<Self> {
        let items = text.split(',').map(Item::parse);
        items.collect::<Result<_>>().map(Self)
    }

    /// The parameters that they use.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(Item::names)
    }

    /// The values as they are given, with any repeats.
    pub fn list(&self, scope: &Scope) -> Result<Vec<Rational>> {
        let mut values = Vec::new();
        for item in &self.0 {
            item.append_to(&mut values, scope)?;
        }
        Ok(values)
    }
}

/// Each value once, as first given.
pub(super) fn distinct(mut values: Vec<Rational>) -> Vec<Rational> {
    let mut seen = foldhash::HashSet::default();
    values.retain(|value| seen.insert((*value.numer(), *value.denom())));
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::format_rational;

    fn values(text: &str) -> Result<Vec<Rational>> {
        let scope = [("n".into(), 7.into())];
        Ok(distinct(Values::parse(text)?.list(&scope)?))
    }

    fn shown(text: &str) -> String {
        values(text)
            .unwrap()
            .into_iter()
            .map(format_rational)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn ranges_are_inclusive_and_exact() {
        assert_eq!(shown("10..30:10,7,10"), "10 20 30 7");
        assert_eq!(shown("0.1..0.3:0.1"), "0.1 0.2 0.3");
        assert_eq!(shown("1/3,1e3,10^2,-.05,2e-2"), "1/3 1000 100 -0.05 0.02");
    }

    #[test]
    fn tied_ranges_hold_the_whole_numbers_between_their_ends() {
        assert_eq!(shown("n,n-1,2n+1,3*n,20-n,1/n"), "7 6 15 21 13 1/7");
        assert_eq!(shown("n/2..n-3/2"), "4 5");
        assert_eq!(shown("n..5"), "");
    }

    #[test]
    fn doubtful_ranges_are_refused() {
        for text in [
            "5..3", "1..5:0", "0.1..0.9", "1...5", "1/0", "", "1..10^12", "0^-1", "1.-5", "12-5",
        ] {
            assert!(values(text).is_err(), "{text}");
        }
    }
}
