//! Axes with round ticks, which are whole numbers if the data are.

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Axis {
    pub low: f64,
    pub high: f64,
    is_log: bool,
    pub ticks: Vec<(f64, String)>,
}

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
pub(super) fn round_step(rough: f64, is_whole: bool) -> f64 {
    let power = 10f64.powi(rough.log10().floor() as i32);
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power);
    if is_whole { step.max(1.0) } else { step }
}

/// `value` with the digits that tell it from its neighbours `step` away. Dollar signs mark a power.
fn label(value: f64, step: f64) -> String {
    let exponent = value.abs().log10().floor() as i32;
    let last_digit = step.log10().floor() as i32;
    if value == 0.0 {
        "0".into()
    } else if !(-4..5).contains(&last_digit) && exponent - last_digit < 4 {
        let decimals = (exponent - last_digit).max(1) as usize;
        let digits = format!("{:.decimals$}", value / 10f64.powi(exponent));
        let digits = digits.trim_end_matches('0').trim_end_matches('.');
        format!(r"${digits} {{\times}} 10^{{{exponent}}}$")
    } else {
        format!("{value:.*}", (-last_digit).max(0) as usize).replace('-', "−")
    }
}

impl Axis {
    /// An axis that holds `values` with the fraction `padding` to spare at each end, and has at most `most` ticks.
    pub fn new(
        values: impl Iterator<Item = f64>,
        is_whole: bool,
        is_log: bool,
        padding: f64,
        most: usize,
    ) -> Self {
        let scaled = values
            .map(|value| if is_log { value.log10() } else { value })
            .filter(|value| value.is_finite());
        let (low, high) = scaled
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, 1.0));
        let spare = if high - low > 1e-9 * high.abs() {
            padding * (high - low)
        } else {
            (0.1 * high.abs()).max(if is_whole || high == 0.0 { 1.0 } else { 0.0 })
        };
        let [low, high] = [low - spare, high + spare]
            .map(|end| if is_log { 10f64.powf(end) } else { end }.clamp(-1e307, 1e307));
        let mut axis = Self {
            low,
            high,
            is_log,
            ticks: Vec::new(),
        };
        axis.ticks = if is_log {
            axis.log_ticks(most)
        } else {
            Vec::new()
        };
        if axis.ticks.len() < 2 {
            let step = round_step((high - low) / most as f64, is_whole);
            let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
            axis.ticks = multiples
                .map(|i| (i as f64 * step, label(i as f64 * step, step)))
                .collect();
        }
        axis
    }

    fn log_ticks(&self, most: usize) -> Vec<(f64, String)> {
        let first = self.low.log10().floor() as i32;
        let last = self.high.log10().ceil() as i32;
        let stride = round_step(
            (self.high / self.low).log10().min(600.0) / most as f64,
            true,
        ) as i32;
        let is_inside = |(value, _): &(f64, String)| (self.low..=self.high).contains(value);
        let plain = (first..=last).flat_map(|i| {
            [1.0, 2.0, 5.0].map(|factor| {
                (
                    factor * 10f64.powi(i),
                    label(factor * 10f64.powi(i), 10f64.powi(i)),
                )
            })
        });
        let fine: Vec<_> = plain.filter(is_inside).collect();
        let powers = (first..=last)
            .filter(|i| i % stride == 0)
            .map(|i| (10f64.powi(i), format!("$10^{{{i}}}$")));
        if fine.len() <= most {
            fine
        } else {
            powers.filter(is_inside).collect()
        }
    }

    /// Puts the ticks at the increasing `values`, as many of them as keep the part `gap(label)` of the axis apart.
    pub fn tick_at(&mut self, values: &[f64], gap: impl Fn(&str) -> f64) {
        let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
        let finest = gaps.reduce(f64::min).unwrap_or(self.high - self.low) / 100.0;
        let divides_all = |step: &f64| {
            let is_multiple = |value: &f64| (value / step - (value / step).round()).abs() < 1e-6;
            *step <= finest || values.iter().all(is_multiple)
        };
        let mut steps = (0..16).map(|decimals| 0.1f64.powi(decimals));
        // The logarithm of an inexact power of ten could round the wrong way.
        let step = 1.5 * steps.find(divides_all).unwrap_or(finest);
        self.ticks.clear();
        let mut last = f64::MIN;
        for &value in values {
            let text = label(value, step);
            if self.fraction(value) - last >= gap(&text) {
                last = self.fraction(value);
                self.ticks.push((value, text));
            }
        }
    }

    /// Where `value` lies, from 0 at the low end to 1 at the high end.
    pub fn fraction(&self, value: f64) -> f64 {
        let scale = |value: f64| {
            if self.is_log {
                value.max(f64::MIN_POSITIVE).ln()
            } else {
                value
            }
        };
        (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * self.fraction(*value).clamp(0.0, 1.0)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks.iter().map(|tick| tick.0).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks
            .iter()
            .find(|tick| tick.0 == *value)
            .map(|tick| tick.1.clone())
            .unwrap_or_default()
    }
}
