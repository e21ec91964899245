//! What a plot cannot show, and so has to mention.

use super::Observations;
use crate::experiment::plan::Reading;
use crate::experiment::spec::{Figure, FigureKind};
use crate::expr::Expr;
use crate::number::{Gap, Value};
use std::cell::Cell;

/// The undecided rows of a figure, and the infinite values met in drawing it.
pub(super) struct Omissions<'a> {
    figure: &'a Figure,
    table: &'a dyn Observations,
    /// In increasing order, the x of each row that may or may not belong to a point there.
    doubtful_xs: Vec<f64>,
    /// Whether some row may belong to a point at any x.
    is_doubtful_everywhere: bool,
    has_met_infinity: Cell<bool>,
}

fn is_undecided(value: Value) -> bool {
    Reading::from(value).is_undecided()
}

impl<'a> Omissions<'a> {
    pub fn new(figure: &'a Figure, table: &'a dyn Observations) -> Self {
        let is_heatmap = figure.kind == Some(FigureKind::Heatmap);
        let placing: Vec<&Expr> = (figure.by.iter())
            .chain(figure.y.iter().filter(|_| is_heatmap))
            .collect();
        let mut doubtful_xs = Vec::new();
        let mut is_doubtful_everywhere = false;
        for row in 0..table.rows() {
            let is_met = figure.given.as_ref().map_or(Ok(true), |given| {
                table.value(row, &given.0).map(|met| met.is_true())
            });
            if matches!(is_met, Ok(false) | Err(Gap::Undefined)) {
                continue;
            }
            let is_open = |expr: &&Expr| is_undecided(table.value(row, expr));
            let is_doubtful = is_met.is_err() || placing.iter().any(is_open);
            match figure.x.as_ref().map(|x| table.value(row, x)) {
                Some(Ok(x)) => doubtful_xs.extend(is_doubtful.then(|| x.to_f64())),
                Some(gap) => is_doubtful_everywhere |= is_undecided(gap),
                None => {}
            }
        }
        doubtful_xs.sort_by(f64::total_cmp);
        Self {
            figure,
            table,
            doubtful_xs,
            is_doubtful_everywhere,
            has_met_infinity: Cell::new(false),
        }
    }

    /// Whether an aggregate at `x` might be over too few rows, since some could not be placed.
    pub fn may_lack_rows_at(&self, x: f64) -> bool {
        let found = self.doubtful_xs.binary_search_by(|at| at.total_cmp(&x));
        self.is_doubtful_everywhere || found.is_ok()
    }

    /// The value as a coordinate, if it can be drawn.
    pub fn finite(&self, value: Value) -> Option<f64> {
        let coordinate = value.ok()?.to_f64();
        if coordinate.is_infinite() {
            self.has_met_infinity.set(true);
        }
        coordinate.is_finite().then_some(coordinate)
    }

    /// What to say under the plot, once its points are known.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let leaves = (self.figure.expressions()).flat_map(|expr| expr.leaves(|_| false));
        let leaves: Vec<_> = leaves.cloned().map(Expr::Leaf).collect();
        let is_open = |&row: &usize| {
            let mut values = leaves.iter().map(|leaf| self.table.value(row, leaf));
            values.any(is_undecided)
        };
        let open_rows = (0..self.table.rows()).filter(is_open);
        let undecided: u64 = open_rows.map(|row| self.table.weight(row)).sum();
        let of_undecided = (undecided > 0).then(|| format!("without {undecided} undecided graphs"));
        let of_infinite = (self.has_met_infinity.get()).then(|| "without infinite values".into());
        of_undecided.into_iter().chain(of_infinite)
    }
}
