//! Two-way tables.

use super::Question;
use super::points::{Coordinates, Point, Points, by_size, is_undecided};
use crate::experiment::plan::{Plan, refuse_aggregates};
use crate::experiment::run::{Census, Delivery, Limits};
use crate::experiment::spec::{Figure, Spec};
use crate::expr::{Expr, Gap, Leaf, Number, Op, Scope, Value, aggregate};
use crate::search::Window;
use anyhow::{Context, Result, ensure};
use foldhash::{HashMap, HashSet};
use std::fmt;

const MAX_ENTRIES: usize = 1_000_000;

/// Where a point has its row, its column and the first of the ingredients of its entry.
const ROW: usize = 0;
const COLUMN: usize = 1;
const INGREDIENTS: usize = 2;

/// The question that a [`TwoWayTable`] answers.
#[derive(Clone)]
pub struct Tabulation {
    /// What each entry shows. Its aggregates range over the graphs of that entry.
    pub value: Expr,
    /// There is a row for each value of this.
    pub rows: Expr,
    /// There is a column for each value of this.
    pub columns: Expr,
}

/// An entry or a heading of a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// No graph belongs here.
    Empty,
    /// The value is undefined on all its graphs.
    Undefined,
    /// An undecided graph belongs here, or may.
    Undecided,
    /// The one value.
    Value(Number),
    /// The least and the greatest of several values.
    Range(Number, Number),
}

/// The values of an expression by those of two others.
pub struct TwoWayTable {
    /// What it shows.
    pub question: Tabulation,
    /// The rows' headings in increasing order, and last `Undecided` if some graph's row is.
    pub rows: Vec<Entry>,
    /// The columns' headings, likewise.
    pub columns: Vec<Entry>,
    /// The entries, row by row.
    pub entries: Vec<Vec<Entry>>,
    /// The graphs on which `where`, the row or the column is undefined.
    pub skipped: u64,
    /// The undecided graphs. This is 0 just if no entry is undecided.
    pub undecided: u64,
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Undefined => out.write_str("undefined"),
            Self::Undecided => out.write_str("undecided"),
            Self::Value(number) => write!(out, "{number}"),
            Self::Range(least, greatest) => write!(out, "{least} to {greatest}"),
        }
    }
}

impl Question for Tabulation {
    type Answer = TwoWayTable;

    fn spec(&self, graphs: Spec) -> Result<Spec> {
        refuse_aggregates(&self.rows)?;
        refuse_aggregates(&self.columns)?;
        Ok(Points::spec(self.coordinates(), graphs))
    }

    fn answer(
        &self,
        plan: &Plan,
        limits: &Limits,
        watch: impl FnMut(&Delivery) + Send,
    ) -> Result<TwoWayTable> {
        self.lay_out(&Points::gather(plan, limits, watch)?)
    }
}

impl TwoWayTable {
    /// The table that a figure of an experiment asks for.
    ///
    /// # Errors
    /// If the figure lacks `x` or `y`, or the table would have over a million entries.
    pub fn of_figure(figure: &Figure, plan: &Plan, census: &Census) -> Result<Self> {
        let count = || Expr::Apply(Op::Count, vec![Expr::Number(true.into())]);
        let question = Tabulation {
            value: figure.value.clone().unwrap_or_else(count),
            rows: figure.y.first().context("a table needs `y`")?.clone(),
            columns: figure.x.clone().context("a table needs `x`")?,
        };
        let exprs = question.coordinates();
        let mut points = Points::default();
        points.skipped = census.skipped(plan, &figure.on);
        for group in &census.groups {
            if !plan.parts[group.part].is_among(&figure.on) {
                continue;
            }
            let mut at = Coordinates::read(&exprs, &group.cell, group.part, &group.params, plan);
            let given = figure.given.as_ref();
            match given.map(|given| group.evaluate(&given.0, plan, plan.spec.solver)) {
                Some(Ok(met)) if !met.is_true() => {}
                Some(Err(Gap::Undefined)) => points.skipped += group.cell.count,
                met => {
                    at.doubt = at.doubt.max(met.and_then(Result::err));
                    points.add(at, &group.cell);
                }
            }
        }
        question.lay_out(&points)
    }
}

/// The heading under which a point stands, on the `ROW` or the `COLUMN` axis.
fn heading(point: &Point, axis: usize) -> Entry {
    let value = point.at.values[axis].clone();
    value.map_or(Entry::Undecided, Entry::Value)
}

fn headings(points: &[&Point], axis: usize) -> Vec<Entry> {
    let mut points = points.to_vec();
    points.sort_by(|a, b| by_size(&a.at.values[axis], &b.at.values[axis]));
    let mut seen = HashSet::default();
    let all = points.into_iter().map(|point| heading(point, axis));
    all.filter(|heading| seen.insert(heading.clone())).collect()
}

impl Tabulation {
    /// The row, the column, and the parts of the value that are each about one graph.
    fn coordinates(&self) -> Vec<Expr> {
        let mut exprs = vec![self.rows.clone(), self.columns.clone()];
        let aggregates = self.value.aggregates();
        if aggregates.is_empty() {
            exprs.push(self.value.clone());
        } else {
            let outside = self.value.leaves(Op::is_aggregate);
            exprs.extend(aggregates.into_iter().map(|(_, operand)| operand.clone()));
            exprs.extend(outside.into_iter().cloned().map(Expr::Leaf));
        }
        exprs
    }

    fn lay_out(&self, points: &Points) -> Result<TwoWayTable> {
        let has_place = |at: &Coordinates| !at.values[..INGREDIENTS].contains(&Err(Gap::Undefined));
        let placed: Vec<&Point> = points.list.iter().filter(|p| has_place(&p.at)).collect();
        let rows = headings(&placed, ROW);
        let columns = headings(&placed, COLUMN);
        ensure!(
            rows.len().saturating_mul(columns.len()) <= MAX_ENTRIES,
            "the table would have {} rows and {} columns: the limit is {MAX_ENTRIES} entries",
            rows.len(),
            columns.len()
        );
        let mut members = HashMap::<[Entry; 2], Vec<&Point>>::default();
        for point in placed {
            let place = [heading(point, ROW), heading(point, COLUMN)];
            members.entry(place).or_default().push(point);
        }
        let names: Vec<String> = self.coordinates().iter().map(Expr::to_string).collect();
        let entry = |row: &Entry, column: &Entry| {
            let at = |row: &Entry, column: &Entry| members.get(&[row.clone(), column.clone()]);
            // A graph whose row is undecided may belong anywhere in its column, and so on.
            let unknown = &Entry::Undecided;
            let strays = at(unknown, column).or(at(row, unknown));
            match strays.or(at(unknown, unknown)) {
                Some(_) => Entry::Undecided,
                None => at(row, column).map_or(Entry::Empty, |points| self.entry(points, &names)),
            }
        };
        let line = |row| columns.iter().map(|column| entry(row, column)).collect();
        let entries: Vec<Vec<Entry>> = rows.iter().map(line).collect();
        let is_open = entries.iter().flatten().any(|e| *e == Entry::Undecided);
        // With no undecided graph, an entry can still be too close to call.
        let undecided = points
            .count(|at| has_place(at) && at.gap().is_some())
            .max(1);
        Ok(TwoWayTable {
            question: self.clone(),
            skipped: points.skipped + points.count(|at| !has_place(at)),
            undecided: if is_open { undecided } else { 0 },
            rows,
            columns,
            entries,
        })
    }

    /// The entry for some points, whose coordinates are called `names`.
    fn entry(&self, points: &[&Point], names: &[String]) -> Entry {
        if points.iter().any(|point| point.at.doubt.is_some()) {
            return Entry::Undecided;
        }
        let mut scope = EntryScope {
            names,
            points,
            current: points[0],
            aggregates: Vec::new(),
        };
        let is_aggregate = !self.value.aggregates().is_empty();
        let mut values = Vec::new();
        for point in points {
            scope.current = point;
            values.push(if is_aggregate {
                self.value.evaluate(&mut scope)
            } else {
                point.at.values[INGREDIENTS].clone()
            });
        }
        if values.iter().any(is_undecided) {
            return Entry::Undecided;
        }
        values.sort_by(by_size);
        let mut numbers = values.into_iter().flatten();
        match (numbers.next(), numbers.next_back()) {
            (None, _) => Entry::Undefined,
            (Some(least), Some(greatest)) if least != greatest => Entry::Range(least, greatest),
            (Some(only), _) => Entry::Value(only),
        }
    }
}

/// Aggregates range over the points of an entry, and other leaves are those of the current point.
struct EntryScope<'a> {
    names: &'a [String],
    points: &'a [&'a Point],
    current: &'a Point,
    /// The aggregates that are known, by their operation and the coordinate of their operand.
    aggregates: Vec<((Op, usize), Value)>,
}

impl EntryScope<'_> {
    fn coordinate(&self, name: &str) -> usize {
        let found = self.names.iter().position(|other| other == name);
        found.expect("each ingredient is a coordinate")
    }
}

impl Scope for EntryScope<'_> {
    fn leaf(&mut self, leaf: &Leaf, _: Window) -> Value {
        self.current.at.values[self.coordinate(&leaf.name)].clone()
    }

    fn aggregate(&mut self, op: Op, operand: &Expr) -> Value {
        let axis = self.coordinate(&operand.to_string());
        if let Some((_, known)) = self.aggregates.iter().find(|(key, _)| *key == (op, axis)) {
            return known.clone();
        }
        let weighted = |point: &&Point| (point.at.values[axis].clone(), point.count);
        let value = aggregate(op, self.points.iter().map(weighted));
        self.aggregates.push(((op, axis), value.clone()));
        value
    }
}
