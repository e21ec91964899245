//! Numbers as text, for people and for journals.

use super::Form::{Between, Big, Infinite, Small};
use super::Number;
use crate::families::{Rational, format_rational, parse_rational};
use std::cmp::Ordering;
use std::fmt;

/// What programs put in a cell that has no value.
pub(crate) const BLANK_CELLS: [&str; 8] = ["", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "None"];

impl Number {
    /// The number in a table's cell: a whole number, a fraction, a decimal or an infinity. It is exact
    /// unless it is a decimal of over 18 digits.
    pub(crate) fn in_cell(cell: &str) -> Option<Self> {
        let whole = cell.parse::<i64>().ok().map(Self::from);
        let fraction = || parse_rational(cell).ok().map(Self::from);
        let long = || Self::exact(cell.parse().ok()?).ok();
        let float = || match cell.parse().ok()? {
            f64::INFINITY if !cell.contains(char::is_numeric) => Some(Self::INFINITY),
            f64::NEG_INFINITY if !cell.contains(char::is_numeric) => Some(Self::INFINITY.negated()),
            value => Self::around([value]).ok(),
        };
        whole.or_else(fraction).or_else(long).or_else(float)
    }

    /// Text from which [`Self::decode`] gives this number back.
    pub(crate) fn encode(&self) -> String {
        match self.0 {
            Between(low, high) => format!("{:e}~{:e}", f64::from_bits(low), f64::from_bits(high)),
            Infinite(_) => self.to_string(),
            _ => self.big().unwrap_or_default().to_string(),
        }
    }

    pub(crate) fn decode(text: &str) -> Option<Self> {
        let bits = |end: &str| end.parse().ok().map(f64::to_bits);
        match text.split_once('~') {
            Some((low, high)) => Some(Self(Between(bits(low)?, bits(high)?))),
            None if text == "inf" => Some(Self::INFINITY),
            None if text == "-inf" => Some(Self::INFINITY.negated()),
            None => text
                .parse::<i64>()
                .ok()
                .map(Self::from)
                .or_else(|| Self::exact(text.parse().ok()?).ok()),
        }
    }
}

impl fmt::Display for Number {
    /// Exact numbers in full, and others to ten significant digits.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Small(whole, 1) => write!(out, "{whole}"),
            Small(numerator, denominator) => out.write_str(&format_rational(Rational::new_raw(
                *numerator,
                *denominator,
            ))),
            Infinite(Ordering::Less) => out.write_str("-inf"),
            Infinite(_) => out.write_str("inf"),
            Big(big) => write!(out, "{big}"),
            Between(..) => {
                write!(
                    out,
                    "{}",
                    format!("{:.9e}", self.to_f64())
                        .parse::<f64>()
                        .unwrap_or(f64::NAN)
                )
            }
        }
    }
}
