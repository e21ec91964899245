//! From a figure's expressions to its points.

use super::Observations;
use super::omissions::Omissions;
use super::period;
use crate::experiment::spec::{Figure, FigureKind};
use crate::expr::{Expr, Leaf, Op, Scope, aggregate, mean_with_margin};
use crate::families::Rational;
use crate::number::{Number, Value};
use crate::report::Rich;
use crate::search::Window;

/// More series than this could not be told apart.
const MAX_GROUPS: usize = 12;
const MAX_BARS: f64 = 60.0;
const CURVE_SAMPLES: usize = 200;

pub(super) struct Chart<'a> {
    pub figure: &'a Figure,
    pub x_label: Rich,
    pub y_label: Rich,
    pub series: Vec<Series>,
    /// Where each period starts, if the figure marks them.
    pub periods: Vec<f64>,
    /// What the figure leaves out, if anything.
    pub note: String,
}

pub(super) struct Series {
    pub label: Rich,
    pub style: Style,
    /// Series of the same group share a colour.
    pub colour: usize,
    pub points: Vec<Datum>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Line,
    /// A formula rather than measurements.
    Curve,
    Marks,
    /// Bars of this width.
    Bars(f64),
    Cells,
}

#[derive(Clone, Copy)]
pub(super) struct Datum {
    pub x: f64,
    pub y: f64,
    /// The number of graphs of a mark, the value of a cell, or the margin of a mean.
    pub z: f64,
}

/// Rows that agree on something, as a scope. `substitute` overrides one leaf.
struct Bundle<'a> {
    table: &'a dyn Observations,
    rows: &'a [usize],
    substitute: Option<(&'a str, Number)>,
}

impl Scope for Bundle<'_> {
    fn leaf(&mut self, leaf: &Leaf, _: Window) -> Value {
        match &self.substitute {
            Some((name, number)) if *name == leaf.name => Ok(number.clone()),
            _ => self.table.value(self.rows[0], &Expr::Leaf(leaf.clone())),
        }
    }

    fn aggregate(&mut self, op: Op, operand: &Expr) -> Value {
        aggregate(
            op,
            self.rows
                .iter()
                .map(|&row| (self.table.value(row, operand), self.table.weight(row))),
        )
    }
}

/// The rows in classes of equal key, by increasing key.
fn classes<K: PartialOrd + Clone>(
    rows: &[usize],
    key: impl Fn(usize) -> Option<K>,
) -> Vec<(K, Vec<usize>)> {
    let mut keyed: Vec<_> = rows
        .iter()
        .filter_map(|&row| Some((key(row)?, row)))
        .collect();
    keyed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
    keyed
        .chunk_by(|a, b| a.0 == b.0)
        .map(|class| {
            (
                class[0].0.clone(),
                class.iter().map(|&(_, row)| row).collect(),
            )
        })
        .collect()
}

struct Builder<'a> {
    figure: &'a Figure,
    table: &'a dyn Observations,
    x: &'a Expr,
    omissions: Omissions<'a>,
}

impl<'a> Chart<'a> {
    pub fn new(figure: &'a Figure, table: &'a dyn Observations) -> Self {
        let builder = Builder {
            figure,
            table,
            x: figure.x.as_ref().expect("the figure has been checked"),
            omissions: Omissions::new(figure, table),
        };
        let is_met = |&row: &usize| {
            figure
                .given
                .as_ref()
                .is_none_or(|given| table.value(row, &given.0).is_ok_and(|met| met.is_true()))
        };
        let rows: Vec<usize> = (0..table.rows()).filter(is_met).collect();
        let mut groups = builder.groups(&rows);
        let mut notes = Vec::new();
        if groups.len() > MAX_GROUPS {
            notes.push(format!("the first {MAX_GROUPS} of {} series", groups.len()));
            groups.truncate(MAX_GROUPS);
        }
        let mut series = if figure.y.is_empty() {
            builder.histogram(&rows, &groups)
        } else {
            builder.series(&rows, &groups)
        };
        for one in &mut series {
            let before = one.points.len();
            one.points.retain(|point| {
                (point.x > 0.0 || !figure.log_x) && (point.y > 0.0 || !figure.log_y)
            });
            if one.points.len() < before
                && one.style != Style::Curve
                && !notes.iter().any(|note| note.contains("positive"))
            {
                notes.push("positive values only".into());
            }
        }
        notes.extend(builder.omissions.notes());
        let mut periods = Vec::new();
        if let (Some(length), Some(first)) = (figure.period, series.first()) {
            periods = period::starts(&first.points, length.get()).unwrap_or_default();
            notes.push(match periods.first() {
                Some(start) => format!("bands mark the period {length}, from {start} on"),
                None => format!("no period {length} shows"),
            });
        }

        let is_measured = |y: &&Expr| !builder.is_formula(y, true);
        let measured: Vec<_> = figure.y.iter().filter(is_measured).collect();
        let y_label = match (measured.as_slice(), figure.y.first()) {
            (_, None) => Rich::plain("graphs"),
            ([], Some(y)) | (&[y], _) => Rich::math(y),
            _ => Rich::plain("value"),
        };
        let chosen =
            |label: &Option<String>, default| label.as_deref().map_or(default, Rich::marked);
        let x_label = chosen(&figure.x_label, Rich::math(builder.x));
        let y_label = chosen(&figure.y_label, y_label);
        Self {
            figure,
            x_label,
            y_label,
            series,
            periods,
            note: notes.join("; "),
        }
    }
}

type Groups = [(Rich, Vec<usize>)];

impl Builder<'_> {
    fn groups(&self, rows: &[usize]) -> Vec<(Rich, Vec<usize>)> {
        let Some(by) = &self.figure.by else {
            return vec![(Rich::default(), rows.to_vec())];
        };
        let column = by.to_string();
        let key = |row| {
            self.table
                .text(row, &column)
                .map(|text| (f64::MAX, text))
                .or_else(|| Some((self.table.value(row, by).ok()?.to_f64(), "")))
        };
        let mut groups = classes(rows, key);
        // Names keep the order of the rows.
        groups.sort_by_key(|((_, text), rows)| if text.is_empty() { 0 } else { 1 + rows[0] });
        let label = |text: &str, row| match self.table.value(row, by) {
            Ok(value) if text.is_empty() => {
                Rich::math(by).then(Rich::plain(&format!(" = {value}").replace('-', "−")))
            }
            _ => Rich::plain(text),
        };
        groups
            .into_iter()
            .map(|((_, text), rows)| (label(text, rows[0]), rows))
            .collect()
    }

    /// Whether `y` follows from x alone, or if `with_group` from x and the group.
    fn is_formula(&self, y: &Expr, with_group: bool) -> bool {
        let given: Vec<_> = [self.x]
            .into_iter()
            .chain(self.figure.by.iter().filter(|_| with_group))
            .map(Expr::to_string)
            .collect();
        y.aggregates().is_empty()
            && y.leaves(|_| false)
                .iter()
                .all(|leaf| given.contains(&leaf.name))
    }

    fn by_x(&self, rows: &[usize]) -> Vec<(f64, Vec<usize>)> {
        classes(rows, |row| {
            self.omissions.finite(self.table.value(row, self.x))
        })
    }

    fn bundle<'b>(&'b self, rows: &'b [usize]) -> Bundle<'b> {
        Bundle {
            table: self.table,
            rows,
            substitute: None,
        }
    }

    fn weight(&self, rows: &[usize]) -> f64 {
        rows.iter().map(|&row| self.table.weight(row) as f64).sum()
    }

    fn series(&self, rows: &[usize], groups: &Groups) -> Vec<Series> {
        let mut all = Vec::new();
        let whole = [(Rich::default(), rows.to_vec())];
        for (i, y) in self.figure.y.iter().enumerate() {
            let name = self
                .figure
                .labels
                .get(i)
                .map_or_else(|| Rich::math(y), |label| Rich::marked(label));
            let is_shared =
                self.is_formula(y, false) || self.figure.kind == Some(FigureKind::Heatmap);
            let is_alone = self
                .figure
                .y
                .iter()
                .filter(|other| !self.is_formula(other, false))
                .count()
                == 1;
            for (g, (group, rows)) in (if is_shared { &whole[..] } else { groups })
                .iter()
                .enumerate()
            {
                let label = match (group.is_empty(), is_alone) {
                    (true, _) => name.clone(),
                    (false, true) => group.clone(),
                    (false, false) => name.clone().then(Rich::plain(", ")).then(group.clone()),
                };
                let (style, points) = self.points(y, rows);
                all.push(Series {
                    label,
                    style,
                    colour: if group.is_empty() {
                        groups.len() - 1 + i
                    } else {
                        g
                    },
                    points,
                });
            }
        }
        all
    }

    fn points(&self, y: &Expr, rows: &[usize]) -> (Style, Vec<Datum>) {
        let columns = self.by_x(rows);
        if self.is_formula(y, true) && self.figure.kind != Some(FigureKind::Heatmap) {
            return (Style::Curve, self.curve(y, &columns));
        } else if !y.aggregates().is_empty() {
            let point = |(x, rows): &(f64, Vec<usize>)| {
                if self.omissions.may_lack_rows_at(*x) {
                    return None;
                }
                Some(Datum {
                    x: *x,
                    y: self.omissions.finite(y.evaluate(&mut self.bundle(rows)))?,
                    z: self.margin(y, rows),
                })
            };
            return (Style::Line, columns.iter().filter_map(point).collect());
        }
        let mut points = Vec::new();
        for (x, rows) in &columns {
            for (y, rows) in classes(rows, |row| self.omissions.finite(self.table.value(row, y))) {
                let z = self
                    .figure
                    .value
                    .as_ref()
                    .map_or(Some(self.weight(&rows)), |value| {
                        if self.omissions.may_lack_rows_at(*x) {
                            return None;
                        }
                        let mean = Expr::Apply(Op::Mean, vec![value.clone()]);
                        self.omissions.finite(
                            if value.aggregates().is_empty() {
                                &mean
                            } else {
                                value
                            }
                            .evaluate(&mut self.bundle(&rows)),
                        )
                    });
                points.extend(z.map(|z| Datum { x: *x, y, z }));
            }
        }
        let is_function = points.windows(2).all(|pair| pair[0].x < pair[1].x);
        match self.figure.kind {
            Some(FigureKind::Heatmap) => (Style::Cells, points),
            Some(FigureKind::Lines) | None if is_function => (
                Style::Line,
                points
                    .into_iter()
                    .map(|point| Datum { z: 0.0, ..point })
                    .collect(),
            ),
            _ => (Style::Marks, points),
        }
    }

    /// Half the 95% confidence interval, if `y` is a mean.
    fn margin(&self, y: &Expr, rows: &[usize]) -> f64 {
        let Expr::Apply(Op::Mean, operand) = y else {
            return 0.0;
        };
        let values: Vec<_> = rows
            .iter()
            .filter_map(|&row| {
                Some((
                    self.omissions.finite(self.table.value(row, &operand[0]))?,
                    self.table.weight(row),
                ))
            })
            .collect();
        mean_with_margin(&values).1.unwrap_or(0.0)
    }

    /// A formula across the range of x. One that rounds is drawn only at the values that x takes.
    fn curve(&self, y: &Expr, columns: &[(f64, Vec<usize>)]) -> Vec<Datum> {
        let (Some((low, rows)), Some((high, _))) = (columns.first(), columns.last()) else {
            return Vec::new();
        };
        let jumps = y.parts(|_| true).iter().any(|part| {
            matches!(
                part,
                Expr::Apply(Op::Floor | Op::Ceil | Op::Modulo | Op::If | Op::Periodic, _)
            )
        });
        if jumps && columns.len() <= CURVE_SAMPLES || low == high {
            return columns
                .iter()
                .filter_map(|(x, rows)| {
                    Some(Datum {
                        x: *x,
                        y: self.omissions.finite(y.evaluate(&mut self.bundle(rows)))?,
                        z: 0.0,
                    })
                })
                .collect();
        }
        let name = self.x.to_string();
        let sample = |i: usize| {
            let part = i as f64 / CURVE_SAMPLES as f64;
            let x = if self.figure.log_x && *low > 0.0 {
                low * (high / low).powf(part)
            } else {
                low + (high - low) * part
            };
            let number = if x.fract() == 0.0 && x.abs() < 1e15 {
                Rational::from(x as i64).into()
            } else {
                Number::around([x]).ok()?
            };
            Some(Datum {
                x,
                y: self.omissions.finite(y.evaluate(&mut Bundle {
                    substitute: Some((&name, number)),
                    ..self.bundle(rows)
                }))?,
                z: 0.0,
            })
        };
        (0..=CURVE_SAMPLES).filter_map(sample).collect()
    }

    fn histogram(&self, rows: &[usize], groups: &Groups) -> Vec<Series> {
        let values: Vec<f64> = self.by_x(rows).into_iter().map(|(x, _)| x).collect();
        let low = values.first().copied().unwrap_or(0.0);
        let high = values.last().copied().unwrap_or(0.0);
        let is_whole = values.iter().all(|x| x.fract() == 0.0);
        let width = if low == high {
            1.0
        } else {
            super::axis::round_step((high - low) / MAX_BARS, is_whole)
        };
        // Whole numbers lie in the middle of their bars rather than on the edges.
        let shift = if is_whole || low == high { 0.5 } else { 0.0 };
        let bar = 0.86 * width / groups.len() as f64;
        let of_group = |(g, (label, rows)): (usize, &(Rich, Vec<usize>))| {
            let bins = classes(rows, |row| {
                Some(
                    ((self.omissions.finite(self.table.value(row, self.x))? + shift) / width)
                        .floor(),
                )
            });
            let offset = (g as f64 - (groups.len() - 1) as f64 / 2.0) * bar;
            let points = bins.iter().map(|(bin, rows)| Datum {
                x: (bin + 0.5) * width - shift + offset,
                y: self.weight(rows),
                z: 0.0,
            });
            Series {
                label: label.clone(),
                style: Style::Bars(bar),
                colour: g,
                points: points.collect(),
            }
        };
        groups.iter().enumerate().map(of_group).collect()
    }
}
