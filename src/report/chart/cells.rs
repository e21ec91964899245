//! The cells of a heat map.

use super::data::{Chart, Datum, Style};
use std::collections::BTreeMap;

/// The most cells along a side.
const MAX_CELLS: usize = 150;

/// Two opposite corners, and the value between them.
pub(super) type Cell = ([(f64, f64); 2], f64);

fn points<'a>(chart: &'a Chart) -> impl Iterator<Item = &'a Datum> {
    let maps = chart.series.iter().filter(|one| one.style == Style::Cells);
    maps.flat_map(|series| &series.points)
}

fn distinct(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.dedup();
    values
}

/// The number of even steps to take across the increasing `values`, unless each gets its own cell.
fn even_steps(values: &[f64], is_log: bool) -> Option<usize> {
    let [low, .., high] = values else {
        return None;
    };
    let is_whole = values.iter().all(|value| value.fract() == 0.0);
    let is_dense = !is_log && is_whole && high - low < 2.0 * values.len() as f64;
    match values.len() {
        ..=MAX_CELLS => is_dense.then_some((high - low) as usize),
        _ => Some(MAX_CELLS - 1),
    }
}

/// The value of each cell along one side, if round ticks might miss them.
pub(super) fn uneven_values(
    chart: &Chart,
    coordinate: fn(&Datum) -> f64,
    is_log: bool,
) -> Option<Vec<f64>> {
    let values = distinct(points(chart).map(coordinate));
    (!values.is_empty() && even_steps(&values, is_log).is_none()).then_some(values)
}

/// The borders of cells around some values.
fn borders(values: impl Iterator<Item = f64>, is_log: bool) -> Vec<f64> {
    let mut values = distinct(values.map(|value| if is_log { value.ln() } else { value }));
    if let (Some(steps), &[low, .., high]) = (even_steps(&values, is_log), &values[..]) {
        values = (0..=steps)
            .map(|i| low + (high - low) * i as f64 / steps as f64)
            .collect();
    }
    let outer = |a: Option<&f64>, b: Option<&f64>, sign: f64| {
        a.map(|a| b.map_or(a + sign / 2.0, |b| a + (a - b) / 2.0))
    };
    let first = outer(values.first(), values.get(1), -1.0);
    let last = outer(values.last(), values.iter().nth_back(1), 1.0);
    let inner = values.windows(2).map(|pair| pair[0].midpoint(pair[1]));
    first
        .into_iter()
        .chain(inner)
        .chain(last)
        .map(|border| if is_log { border.exp() } else { border })
        .collect()
}

pub(super) fn cells(chart: &Chart) -> Vec<Cell> {
    let xs = borders(points(chart).map(|p| p.x), chart.figure.log_x);
    let ys = borders(points(chart).map(|p| p.y), chart.figure.log_y);
    let mut sums = BTreeMap::<_, (f64, f64)>::new();
    for point in points(chart) {
        let place = |borders: &[f64], value| {
            borders
                .partition_point(|&border| border <= value)
                .clamp(1, borders.len() - 1)
        };
        let sum = sums
            .entry((place(&xs, point.x), place(&ys, point.y)))
            .or_default();
        *sum = (sum.0 + point.z, sum.1 + 1.0);
    }
    let value = |(sum, count): (f64, f64)| {
        if chart.figure.value.is_some() {
            sum / count
        } else {
            sum
        }
    };
    sums.into_iter()
        .map(|((i, j), sum)| ([(xs[i - 1], ys[j - 1]), (xs[i], ys[j])], value(sum)))
        .collect()
}
