//! Powers, logarithms and rounding.

use super::Form::{Between, Big, Infinite, Small};
use super::{Gap, MAX_BITS, Number, Value};
use crate::limits::Limit;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use std::cmp::Ordering;

impl Number {
    /// The power, exact if that is a fraction.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn power(&self, exponent: &Self) -> Value {
        if self.is_infinite() || exponent.is_infinite() {
            return self.limit_of_powers(exponent);
        }
        let sign = self.sign()?;
        if let (Some(base), Some(exponent)) = (self.big(), exponent.rational()) {
            let degree = u32::try_from(*exponent.denom())
                .ok()
                .filter(|&degree| degree == 1 || sign.is_ge() && degree <= 64);
            let root = |whole: &BigInt| {
                degree
                    .map(|k| (whole.nth_root(k), k))
                    .filter(|(r, k)| r.pow(*k) == *whole)
            };
            if let (Some((top, _)), Some((bottom, _))) = (root(base.numer()), root(base.denom())) {
                let bits = (top.bits().max(bottom.bits()) - 1)
                    .saturating_mul(exponent.numer().unsigned_abs());
                let count = i32::try_from(*exponent.numer())
                    .ok()
                    .filter(|_| bits <= MAX_BITS);
                return match count {
                    _ if sign.is_eq() && exponent.is_negative() => Err(Gap::Undefined),
                    Some(count) => Self::exact(BigRational::new(top, bottom).pow(count)),
                    None => Err(Limit::TooLarge.into()),
                };
            }
        }
        match sign {
            Ordering::Equal if exponent.sign()?.is_gt() => Ok(0.into()),
            Ordering::Less if exponent.integer().is_none() => Err(Gap::Undefined),
            Ordering::Equal => Err(Gap::Undefined),
            _ if !exponent.is_true() => Ok(1.into()),
            _ => {
                let [a, b] = self.ends()?;
                let [c, d] = exponent.ends()?;
                Self::around([a.powf(c), a.powf(d), b.powf(c), b.powf(d)])
            }
        }
    }

    /// The power, where the base or the exponent is infinite.
    fn limit_of_powers(&self, exponent: &Self) -> Value {
        let sign = self.sign()?;
        if sign.is_lt() {
            let whole = exponent.integer().ok_or(Gap::Undefined)?;
            let size = self.negated().limit_of_powers(exponent)?;
            return Ok(if whole % 2 == 0 { size } else { size.negated() });
        }
        match (self.compare(&1.into())?, exponent.sign()?) {
            (Ordering::Equal, _) | (_, Ordering::Equal) => Err(Gap::Undefined),
            (_, Ordering::Less) if sign.is_eq() => Err(Gap::Undefined),
            (base, exponent) if base == exponent => Ok(Self::INFINITY),
            _ => Ok(0.into()),
        }
    }

    /// `e` to this power.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn exp(&self) -> Value {
        if self.is_infinite() {
            Self::from(1).exp()?.limit_of_powers(self)
        } else if self.is_true() {
            Self::around(self.ends()?.map(f64::exp))
        } else {
            Ok(1.into())
        }
    }

    /// The natural logarithm.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn ln(&self) -> Value {
        match self.sign()? {
            Ordering::Greater if self.is_infinite() => Ok(Self::INFINITY),
            Ordering::Greater if self.integer() == Some(1) => Ok(0.into()),
            Ordering::Greater => Self::around(self.ends()?.map(f64::ln)),
            _ => Err(Gap::Undefined),
        }
    }

    /// The logarithm to base 2, exact for powers of 2.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn log2(&self) -> Value {
        match self
            .integer()
            .filter(|&whole| whole > 0 && whole.count_ones() == 1)
        {
            Some(power) => Ok(power.ilog2().into()),
            None => self.ln()?.over(&Self::from(2).ln()?),
        }
    }

    /// The greatest whole number not above this.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn floor(&self) -> Value {
        match &self.0 {
            Small(numerator, denominator) => Ok(numerator.div_euclid(*denominator).into()),
            Big(big) => Self::exact(big.floor()),
            Infinite(_) => Ok(self.clone()),
            Between(..) => match self.ends()?.map(f64::floor) {
                [low, high] if low == high => Ok((low as i64).into()),
                _ => Err(Gap::TooClose),
            },
        }
    }

    /// The least whole number not below this.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn ceil(&self) -> Value {
        match self.0 {
            Small(top, bottom) => Ok(Self(Small(-(-top).div_euclid(bottom), 1))),
            _ => Ok(self.negated().floor()?.negated()),
        }
    }

    /// The remainder, which has the sign of `divisor`.
    ///
    /// # Errors
    /// It is undefined if `divisor` is zero or either number is infinite.
    pub fn modulo(&self, divisor: &Self) -> Value {
        self.minus(&self.over(divisor)?.floor()?.times(divisor)?)
    }

    /// The absolute value.
    ///
    /// # Errors
    /// If it is undefined, too large, or cannot be told from an inexact number.
    pub fn abs(&self) -> Value {
        match self.sign() {
            Ok(sign) => Ok(if sign.is_lt() {
                self.negated()
            } else {
                self.clone()
            }),
            Err(_) => self
                .ends()
                .and_then(|[low, high]| Self::around([0.0, -low, high])),
        }
    }
}
