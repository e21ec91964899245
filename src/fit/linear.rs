//! Linear functions, written as people write them: `(5n + 3)/6`.

use super::Fraction;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// An expression may hold numbers of this many digits.
const MAX_DIGITS: u32 = 18;

/// A linear function of some variables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Linear {
    /// One for each variable.
    pub slopes: Vec<Fraction>,
    pub constant: Fraction,
}

impl Linear {
    /// The function over one denominator. A name must have its brackets if it needs any.
    pub fn text(&self, names: &[&str]) -> String {
        let numbers = || self.slopes.iter().chain([&self.constant]);
        let denominator = common_denominator(numbers());
        let mut terms: Vec<(BigInt, &str)> = numbers()
            .map(|number| (number * &denominator).to_integer())
            .zip(names.iter().copied().chain([""]))
            .filter(|(factor, _)| !factor.is_zero())
            .collect();
        // `3 - n` reads better than `-n + 3`.
        if let Some(at) = terms.iter().position(|(factor, _)| factor.is_positive()) {
            terms[..=at].rotate_right(1);
        }
        let mut sum = String::new();
        for (factor, name) in &terms {
            sum += match (sum.is_empty(), factor.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            sum += &product(&factor.abs(), name);
        }
        match terms.len() {
            0 => "0".into(),
            _ if denominator.is_one() => sum,
            1 => format!("{sum}/{}", natural(&denominator)),
            _ => format!("({sum})/{}", natural(&denominator)),
        }
    }
}

/// A number as an expression.
pub fn constant(number: &Fraction) -> String {
    let function = Linear {
        slopes: Vec::new(),
        constant: number.clone(),
    };
    function.text(&[])
}

/// The least positive integer whose products with `numbers` are all whole.
pub fn common_denominator<'a>(numbers: impl Iterator<Item = &'a Fraction>) -> BigInt {
    numbers.fold(BigInt::one(), |multiple, number| {
        multiple.lcm(number.denom())
    })
}

fn product(factor: &BigInt, name: &str) -> String {
    let is_word = name.chars().count() > 1 && !name.starts_with('(');
    match name {
        "" => natural(factor),
        _ if factor.is_one() => name.into(),
        _ if is_word => format!("{} {name}", natural(factor)),
        _ => format!("{}{name}", natural(factor)),
    }
}

/// A whole number that is not negative, in pieces if it is too long for an expression.
fn natural(number: &BigInt) -> String {
    let (high, low) = number.div_rem(&BigInt::from(10).pow(MAX_DIGITS));
    if high.is_zero() {
        low.to_string()
    } else {
        format!("({}*10^{MAX_DIGITS} + {low})", natural(&high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_are_written_over_one_denominator() {
        for (numbers, expected) in [
            (["5/6", "0", "1/2"], "(5n + 3)/6"),
            (["0", "2", "-1"], "2 gamma - 1"),
            (["3/5", "0", "0"], "3n/5"),
            (["-1", "-2", "3"], "3 - n - 2 gamma"),
            (["-1/2", "0", "0"], "-n/2"),
            (["0", "0", "0"], "0"),
            (["2000000000000000003", "0", "0"], "(2*10^18 + 3)n"),
        ] {
            let [first, second, constant] = numbers.map(|number| number.parse().unwrap());
            let slopes = vec![first, second];
            assert_eq!(Linear { slopes, constant }.text(&["n", "gamma"]), expected);
        }
    }
}
