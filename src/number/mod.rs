//! Numbers that are exact fractions where they can be, and otherwise intervals that hold the truth.
//!
//! They include the two infinities. An operation on those gives its limit, and is undefined if
//! there is none, as `inf - inf` and `0 * inf` are.

mod functions;
mod text;

pub(crate) use text::BLANK_CELLS;

use crate::families::Rational;
use crate::limits::Limit;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, ToPrimitive};
use std::cmp::Ordering;

/// The longest numerator or denominator, in bits.
const MAX_BITS: u64 = 1 << 16;

/// Why an expression has no value. Of two that might explain it, the greater is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gap {
    /// An invariant or an operation is not defined here.
    Undefined,
    /// Inexact numbers are too close to compare or to round.
    TooClose,
    /// A limit was hit.
    Limit(Limit),
}

impl From<Limit> for Gap {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A number, or the reason why there is none. Truth is 1 and falsehood 0.
pub type Value = Result<Number, Gap>;

/// A real number, or an infinity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    /// A numerator and a positive denominator in lowest terms.
    Small(i64, i64),
    /// Only what does not fit in `Small`.
    Big(Box<BigRational>),
    /// The bits of two floats that enclose it.
    Between(u64, u64),
    /// An infinity, by how it compares with every real number.
    Infinite(Ordering),
}
use Form::{Between, Big, Infinite, Small};

impl From<Rational> for Number {
    fn from(value: Rational) -> Self {
        match value.into_raw() {
            // Its negative would overflow.
            (i64::MIN, denominator) => Self(Big(Box::new(BigRational::new(
                i64::MIN.into(),
                denominator.into(),
            )))),
            (numerator, denominator) => Self(Small(numerator, denominator)),
        }
    }
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            fn from(value: $integer) -> Self {
                match i64::try_from(value) {
                    Ok(small) => Rational::from(small).into(),
                    _ => Self(Big(Box::new(BigInt::from(value).into()))),
                }
            }
        }
    )*};
}
from_integer!(i32, u32, i64, u64, usize, u128);

impl From<bool> for Number {
    fn from(truth: bool) -> Self {
        Self(Small(truth.into(), 1))
    }
}

impl Number {
    /// Greater than every other number. It is written `inf`.
    pub const INFINITY: Self = Self(Infinite(Ordering::Greater));

    /// What a game's solver means by `value`: `u32::MAX` stands for infinity.
    pub fn from_game_value(value: u32) -> Self {
        if value == u32::MAX {
            Self::INFINITY
        } else {
            value.into()
        }
    }

    /// The inverse of [`Self::from_game_value`].
    pub(super) fn game_value(&self) -> Option<u32> {
        if *self == Self::INFINITY {
            Some(u32::MAX)
        } else {
            self.integer()?.try_into().ok()
        }
    }

    /// Whether this is `inf` or `-inf`.
    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Infinite(_))
    }

    /// The fraction, unless it has too many digits.
    pub(crate) fn exact(value: BigRational) -> Value {
        match (value.numer().to_i64(), value.denom().to_i64()) {
            (Some(numerator), Some(denominator)) => {
                Ok(Rational::new_raw(numerator, denominator).into())
            }
            _ if value.numer().bits().max(value.denom().bits()) > MAX_BITS => {
                Err(Limit::TooLarge.into())
            }
            _ => Ok(Self(Big(Box::new(value)))),
        }
    }

    /// A number between the least and the greatest of `corners`, each a few roundings from the truth.
    pub(crate) fn around<const N: usize>(corners: [f64; N]) -> Value {
        if corners.iter().any(|corner| !corner.is_finite()) {
            return Err(Limit::TooLarge.into());
        }
        let (low, high) = corners
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), &x| {
                (low.min(x), high.max(x))
            });
        let slack = |x: f64| x.abs() * 8.0 * f64::EPSILON + f64::MIN_POSITIVE;
        Ok(Self(Between(
            (low - slack(low)).to_bits(),
            (high + slack(high)).to_bits(),
        )))
    }

    /// The value as a fraction of 64-bit numbers, if it is one.
    pub fn rational(&self) -> Option<Rational> {
        if let Small(numerator, denominator) = self.0 {
            Some(Rational::new_raw(numerator, denominator))
        } else {
            None
        }
    }

    /// The value as a whole number, if it is one.
    pub fn integer(&self) -> Option<i64> {
        if let Small(whole, 1) = self.0 {
            Some(whole)
        } else {
            None
        }
    }

    /// Whether this is anything but an exact zero.
    pub fn is_true(&self) -> bool {
        self.0 != Small(0, 1)
    }

    /// The nearest float, or nearly.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Small(numerator, denominator) => *numerator as f64 / *denominator as f64,
            Big(big) => big.to_f64().unwrap_or(f64::NAN),
            Between(low, high) => f64::from_bits(*low).midpoint(f64::from_bits(*high)),
            Infinite(Ordering::Less) => f64::NEG_INFINITY,
            Infinite(_) => f64::INFINITY,
        }
    }

    /// The bits of the denominator, or 0 if it is small or inexact.
    pub(super) fn bits(&self) -> u64 {
        if let Big(big) = &self.0 {
            big.denom().bits()
        } else {
            0
        }
    }

    /// The value as a fraction, if it is exact and finite.
    pub(crate) fn big(&self) -> Option<BigRational> {
        match &self.0 {
            Small(numerator, denominator) => Some(BigRational::new_raw(
                (*numerator).into(),
                (*denominator).into(),
            )),
            Big(big) => Some((**big).clone()),
            Between(..) | Infinite(_) => None,
        }
    }

    /// Two floats that enclose the value.
    pub(crate) fn ends(&self) -> Result<[f64; 2], Gap> {
        match self.0 {
            Between(low, high) => Ok([low, high].map(f64::from_bits)),
            Small(whole, 1) if whole.unsigned_abs() < 1 << 53 => Ok([whole as f64; 2]),
            Infinite(_) => Ok([self.to_f64(); 2]),
            _ => Self::around([self.to_f64()])?.ends(),
        }
    }

    /// `real` must be monotone in each argument over the intervals.
    fn combine(
        &self,
        other: &Self,
        small: impl Fn(&Rational, &Rational) -> Option<Rational>,
        big: impl Fn(BigRational, BigRational) -> BigRational,
        real: impl Fn(f64, f64) -> f64,
    ) -> Value {
        if let Some(result) = self
            .rational()
            .zip(other.rational())
            .and_then(|(a, b)| small(&a, &b))
        {
            Ok(result.into())
        } else if let Some((a, b)) = self.big().zip(other.big()) {
            Self::exact(big(a, b))
        } else {
            let [a, b] = self.ends()?;
            let [c, d] = other.ends()?;
            Self::around([real(a, c), real(a, d), real(b, c), real(b, d)])
        }
    }

    /// The sum.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn plus(&self, other: &Self) -> Value {
        match self
            .integer()
            .zip(other.integer())
            .and_then(|(a, b)| a.checked_add(b))
        {
            Some(sum) => Ok(sum.into()),
            None if self.is_infinite() && *other == self.negated() => Err(Gap::Undefined),
            None if self.is_infinite() => Ok(self.clone()),
            None if other.is_infinite() => Ok(other.clone()),
            None => self.combine(other, Rational::checked_add, |a, b| a + b, |a, b| a + b),
        }
    }

    /// The negative.
    pub fn negated(&self) -> Self {
        Self(match &self.0 {
            Small(numerator, denominator) => Small(-numerator, *denominator),
            Big(big) => Big(Box::new(-&**big)),
            Between(low, high) => Between(
                (-f64::from_bits(*high)).to_bits(),
                (-f64::from_bits(*low)).to_bits(),
            ),
            Infinite(sign) => Infinite(sign.reverse()),
        })
    }

    /// The difference.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn minus(&self, other: &Self) -> Value {
        self.plus(&other.negated())
    }

    /// The product.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn times(&self, other: &Self) -> Value {
        match self
            .integer()
            .zip(other.integer())
            .and_then(|(a, b)| a.checked_mul(b))
        {
            Some(product) => Ok(product.into()),
            None if self.is_infinite() || other.is_infinite() => self.infinite_product(other),
            None if !self.is_true() || !other.is_true() => Ok(0.into()),
            None => self.combine(other, Rational::checked_mul, |a, b| a * b, |a, b| a * b),
        }
    }

    /// The infinity that has the sign of the product.
    fn infinite_product(&self, other: &Self) -> Value {
        match (self.sign()?, other.sign()?) {
            (Ordering::Equal, _) | (_, Ordering::Equal) => Err(Gap::Undefined),
            (first, second) if first == second => Ok(Self::INFINITY),
            _ => Ok(Self::INFINITY.negated()),
        }
    }

    /// The quotient, undefined if `other` is zero.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn over(&self, other: &Self) -> Value {
        match other.sign()? {
            Ordering::Equal => Err(Gap::Undefined),
            _ if self.is_infinite() && other.is_infinite() => Err(Gap::Undefined),
            _ if self.is_infinite() => self.infinite_product(other),
            _ if !self.is_true() || other.is_infinite() => Ok(0.into()),
            _ => self.combine(other, Rational::checked_div, |a, b| a / b, |a, b| a / b),
        }
    }

    /// The order of two numbers, if it is certain.
    ///
    /// # Errors
    /// If they are too close to call.
    pub fn compare(&self, other: &Self) -> Result<Ordering, Gap> {
        if let (&Small(a, b), &Small(c, d)) = (&self.0, &other.0) {
            return Ok((i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b))));
        } else if let Some((a, b)) = self.big().zip(other.big()) {
            return Ok(a.cmp(&b));
        }
        match (&self.0, &other.0) {
            (Infinite(first), Infinite(second)) => return Ok(first.cmp(second)),
            (Infinite(sign), _) => return Ok(*sign),
            (_, Infinite(sign)) => return Ok(sign.reverse()),
            _ => {}
        }
        match (self.ends()?, other.ends()?) {
            ([_, high], [low, _]) if high < low => Ok(Ordering::Less),
            ([low, _], [_, high]) if low > high => Ok(Ordering::Greater),
            _ => Err(Gap::TooClose),
        }
    }

    /// The greater of two numbers if `wanted` is `Greater`, and the lesser if it is `Less`.
    ///
    /// # Errors
    /// If they are too close to call, and too large to enclose in floats.
    pub fn extreme(self, other: Self, wanted: Ordering) -> Value {
        match other.compare(&self) {
            Ok(order) => Ok(if order == wanted { other } else { self }),
            Err(Gap::TooClose) if self == other => Ok(self),
            Err(_) => {
                let [a, b] = self.ends()?;
                let [c, d] = other.ends()?;
                Self::around([a, b, c, d])
            }
        }
    }

    pub(super) fn sign(&self) -> Result<Ordering, Gap> {
        self.compare(&0.into())
    }
}
