//! Where a sequence starts to repeat.

use super::data::Datum;

/// The start of each period of this `length` in the longest tail of `points` that repeats, if they
/// are a sequence and the tail holds two whole periods.
pub(super) fn starts(points: &[Datum], length: usize) -> Option<Vec<f64>> {
    let is_sequence = points.windows(2).all(|pair| pair[1].x == pair[0].x + 1.0);
    let mut pairs = points.iter().zip(points.get(length..)?);
    let last_exception = pairs.rposition(|(point, later)| point.y != later.y);
    let tail = &points[last_exception.map_or(0, |last| last + 1)..];
    (is_sequence && tail.len() >= 2 * length)
        .then(|| tail.iter().step_by(length).map(|point| point.x).collect())
}
