//! Aggregates over weighted values, for claims, summaries and figures alike.

use super::Op;
use crate::number::{Gap, Number, Value};
use std::cmp::Ordering;

/// The aggregate `op` of values with multiplicities. Undefined values are left out, and any other
/// gap leaves the result open unless a decided value settles it.
///
/// # Errors
/// With the [`Gap`] that leaves it without a value.
pub fn aggregate(op: Op, values: impl Iterator<Item = (Value, u64)>) -> Value {
    let mut total: Option<Number> = None;
    let mut weight = 0u64;
    let mut gap = None;
    for (value, count) in values {
        let number = match value {
            Ok(number) => number,
            Err(Gap::Undefined) => continue,
            Err(other) => {
                gap = gap.max(Some(other));
                continue;
            }
        };
        if matches!(op, Op::Any | Op::All) && number.is_true() == (op == Op::Any) {
            return Ok(number.is_true().into());
        }
        weight += count;
        total = Some(match (op, total) {
            (Op::Min | Op::Max, None) => number,
            (Op::Min, Some(best)) => best.extreme(number, Ordering::Less)?,
            (Op::Max, Some(best)) => best.extreme(number, Ordering::Greater)?,
            (Op::Count, sum) => sum
                .unwrap_or(0.into())
                .plus(&(u64::from(number.is_true()) * count).into())?,
            (_, sum) => add(sum.unwrap_or(0.into()), number.times(&count.into())?)?,
        });
    }
    match (op, gap) {
        (_, Some(gap)) => Err(gap),
        (Op::Any | Op::All, _) => Ok((op == Op::All).into()),
        (Op::Count | Op::Sum, _) => Ok(total.unwrap_or(0.into())),
        (Op::Mean, _) => total.ok_or(Gap::Undefined)?.over(&weight.into()),
        _ => total.ok_or(Gap::Undefined),
    }
}

/// Many different denominators make an exact sum slow, so it gives way to an enclosure.
fn add(sum: Number, term: Number) -> Value {
    let sum = sum.plus(&term)?;
    if sum.bits() > 1024 {
        Number::around(sum.ends()?)
    } else {
        Ok(sum)
    }
}

/// The mean of weighted values, and the half-width of its 95% confidence interval if there are two or more.
pub fn mean_with_margin(values: &[(f64, u64)]) -> (f64, Option<f64>) {
    let count = values.iter().map(|&(_, weight)| weight as f64).sum::<f64>();
    let mean = values
        .iter()
        .map(|&(value, weight)| value * weight as f64)
        .sum::<f64>()
        / count;
    let squares = values
        .iter()
        .map(|&(value, weight)| (value - mean).powi(2) * weight as f64)
        .sum::<f64>();
    (
        mean,
        (count > 1.0).then(|| student_t(count - 1.0) * (squares / (count - 1.0) / count).sqrt()),
    )
}

/// The 97.5% point of Student's distribution (Abramowitz and Stegun, 26.7.5, from 5 degrees of freedom on).
fn student_t(freedom: f64) -> f64 {
    const FEW: [f64; 4] = [12.7062, 4.3027, 3.1824, 2.7764];
    let series = [1.959_964, 2.372_271, 2.822_499, 2.555_850, 1.589_534]
        .iter()
        .rev()
        .fold(0.0, |sum, term| sum / freedom + term);
    FEW.get(freedom as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_t_points_match_the_printed_tables() {
        for (freedom, point) in [(1.0, 12.706), (5.0, 2.571), (10.0, 2.228), (120.0, 1.980)] {
            assert!((student_t(freedom) - point).abs() < 1e-3);
        }
    }
}
