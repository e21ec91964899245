//! Exact numbers as users write them.

use anyhow::{Context, Result};
use num_traits::{CheckedDiv, CheckedMul, Signed, checked_pow};

/// An exact parameter value.
pub type Rational = num_rational::Ratio<i64>;

/// The most places of a value that is written as a decimal.
const MAX_PLACES: u32 = 12;

/// Reads `12`, `-0.25`, `1/3`, `1e6` or `10^6` exactly.
///
/// # Errors
/// If it is no such number, or has too many digits.
pub fn parse_rational(text: &str) -> Result<Rational> {
    fn parse(text: &str) -> Option<Rational> {
        let power = |base: Rational, exponent: &str| {
            let exponent: i8 = exponent.trim().parse().ok()?;
            let magnitude = checked_pow(base, exponent.unsigned_abs().into())?;
            if exponent < 0 {
                Rational::ONE.checked_div(&magnitude)
            } else {
                Some(magnitude)
            }
        };
        let decimal = |text: &str| {
            let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
            let digits = format!("{whole}{fraction}").replace('_', "");
            let numerator = digits
                .parse::<i64>()
                .ok()
                .filter(|&value| value > i64::MIN)?;
            let scale = 10i64.checked_pow(fraction.len() as u32)?;
            fraction
                .bytes()
                .all(|b| b.is_ascii_digit())
                .then(|| Rational::new(numerator, scale))
        };
        if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
            decimal(mantissa)?.checked_mul(&power(10.into(), exponent)?)
        } else if let Some((base, exponent)) = text.split_once('^') {
            power(decimal(base).filter(|base| !base.is_negative())?, exponent)
        } else {
            decimal(text)
        }
    }
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let value = parse(top)
        .zip(parse(bottom))
        .and_then(|(top, bottom)| top.checked_div(&bottom));
    value.with_context(|| {
        format!(
            "`{}` is not a number of up to 18 digits, such as 12, 0.25 or 1/3",
            text.trim()
        )
    })
}

/// A decimal if one is exact and short, and otherwise a fraction.
pub fn format_rational(value: Rational) -> String {
    let numerator = i128::from(*value.numer());
    let denominator = i128::from(*value.denom());
    match (0..=MAX_PLACES).find(|&places| 10i128.pow(places) % denominator == 0) {
        Some(0) | None => value.to_string(),
        Some(places) => {
            let scale = 10i128.pow(places);
            let sign = if numerator < 0 { "-" } else { "" };
            let scaled = numerator.abs() * scale / denominator;
            format!(
                "{sign}{}.{:02$}",
                scaled / scale,
                scaled % scale,
                places as usize
            )
        }
    }
}
