//! The values of a parameter: `7`, `5..12`, `10..100:10`, `0.1,1/2`.

use anyhow::{Context, Result, bail, ensure};
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Signed, checked_pow};

/// An exact parameter value.
pub type Rational = num_rational::Ratio<i64>;

/// The most values that one parameter may take.
const MAX_VALUES: i64 = 1_000_000;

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
    let (numerator, denominator) = (i128::from(*value.numer()), i128::from(*value.denom()));
    match (0..=12).find(|&places| 10i128.pow(places) % denominator == 0) {
        Some(0) | None => value.to_string(),
        Some(places) => {
            let (scale, sign) = (10i128.pow(places), if numerator < 0 { "-" } else { "" });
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

/// The values of a comma-separated list of numbers and inclusive ranges, each once, as first given.
pub(super) fn parse_values(text: &str) -> Result<Vec<Rational>> {
    let mut values = Vec::new();
    for item in text.split(',') {
        let Some((from, rest)) = item.split_once("..") else {
            values.push(parse_rational(item)?);
            continue;
        };
        ensure!(
            !rest.starts_with(['.', '=']),
            "write a range as `5..12`: it includes both ends"
        );
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let (from, to, step) = (
            parse_rational(from)?,
            parse_rational(to)?,
            parse_rational(step)?,
        );
        ensure!(step.is_positive(), "the step of `{item}` must be positive");
        ensure!(from <= to, "the range `{item}` is empty");
        if !(rest.contains(':') || from.is_integer() && to.is_integer()) {
            bail!("the range `{item}` needs a step, as in `0.1..0.9:0.1`");
        }
        let steps = to
            .checked_sub(&from)
            .and_then(|width| width.checked_div(&step))
            .map(|steps| steps.to_integer());
        let Some(steps) = steps.filter(|&steps| steps < MAX_VALUES - values.len() as i64) else {
            bail!("too many values: the limit is {MAX_VALUES}");
        };
        for i in 0..=steps {
            let value = step
                .checked_mul(&i.into())
                .and_then(|offset| from.checked_add(&offset));
            values.push(
                value.with_context(|| format!("the values of `{item}` have too many digits"))?,
            );
        }
    }
    let mut seen = foldhash::HashSet::default();
    values.retain(|value| seen.insert((*value.numer(), *value.denom())));
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        parse_values(text)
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
    fn doubtful_ranges_are_refused() {
        for text in [
            "5..3", "1..5:0", "0.1..0.9", "1...5", "1/0", "", "1..10^12", "0^-1", "1.-5",
        ] {
            assert!(parse_values(text).is_err(), "{text}");
        }
    }
}
