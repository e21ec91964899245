//! The distinct values that a list of expressions takes on some graphs.

use crate::experiment::plan::Plan;
use crate::experiment::run::{self, Cell, Delivery, Limits, Readings};
use crate::experiment::spec::{Condition, Spec};
use crate::expr::{Expr, Gap, Value};
use crate::families::Params;
use anyhow::Result;
use foldhash::HashMap;
use std::cmp::Ordering;

/// Whether there is a value that was not found.
pub(super) fn is_undecided(value: &Value) -> bool {
    matches!(value, Err(gap) if *gap != Gap::Undefined)
}

/// A total order that puts numbers first, the least in front.
pub(super) fn by_size(one: &Value, other: &Value) -> Ordering {
    match (one, other) {
        (Ok(one), Ok(other)) => (one.to_f64().total_cmp(&other.to_f64()))
            .then_with(|| one.compare(other).unwrap_or(Ordering::Equal)),
        _ => one.as_ref().err().cmp(&other.as_ref().err()),
    }
}

/// What some expressions give on a graph.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Coordinates {
    pub values: Vec<Value>,
    /// Why it is not known whether the graph meets `where`, if it is not.
    pub doubt: Option<Gap>,
}

impl Coordinates {
    /// The values of the plan's listed invariants on a delivered cell, unless `where` leaves it out.
    pub fn of(cell: &Cell, delivery: &Delivery, plan: &Plan) -> Option<Self> {
        let exprs = &plan.spec.invariants;
        let read = || Self::read(exprs, cell, delivery.part, &delivery.batch.params, plan);
        (!cell.is_filtered_out(plan)).then(read)
    }

    /// The values of `exprs` on a cell that `where` does not leave out.
    pub fn read(exprs: &[Expr], cell: &Cell, part: usize, params: &Params, plan: &Plan) -> Self {
        let mut scope = Readings {
            part: &plan.parts[part],
            params,
            readings: &cell.readings,
            method: plan.spec.solver,
        };
        let filter = plan.spec.filter.as_ref();
        Self {
            values: exprs.iter().map(|expr| expr.evaluate(&mut scope)).collect(),
            doubt: filter.and_then(|_| cell.readings[0].value().err()),
        }
    }

    /// The greatest reason why something about the graph is not known.
    pub fn gap(&self) -> Option<Gap> {
        let undecided = self.values.iter().filter(|value| is_undecided(value));
        let gaps = undecided.filter_map(|value| value.as_ref().err().copied());
        gaps.chain(self.doubt).max()
    }

    /// Whether some expression is undefined on the graph.
    pub fn is_undefined(&self) -> bool {
        self.values.contains(&Err(Gap::Undefined))
    }
}

/// The graphs that have the same coordinates.
pub(super) struct Point {
    pub at: Coordinates,
    pub count: u64,
    /// The label of the first of them.
    pub first: String,
}

/// Points in the order of their first graphs. The memory does not depend on the number of graphs.
#[derive(Default)]
pub(super) struct Points {
    pub list: Vec<Point>,
    /// The graphs on which `where` is undefined.
    pub skipped: u64,
    places: HashMap<Coordinates, usize>,
}

impl Points {
    /// The experiment that measures `exprs` on `graphs`, and stores no rows.
    pub fn spec(exprs: Vec<Expr>, graphs: Spec) -> Spec {
        Spec {
            invariants: exprs,
            keep: Some(Condition::never()),
            ..graphs
        }
    }

    /// The points of the plan's listed invariants.
    pub fn gather(
        plan: &Plan,
        limits: &Limits,
        mut watch: impl FnMut(&Delivery) + Send,
    ) -> Result<Self> {
        let mut points = Self::default();
        run::stream(plan, limits, |delivery| {
            watch(&delivery);
            for cell in &delivery.slice.cells {
                if let Some(at) = Coordinates::of(cell, &delivery, plan) {
                    points.add(at, cell);
                } else if cell.is_skipped(plan) {
                    points.skipped += cell.count;
                }
            }
            Ok(())
        })?;
        Ok(points)
    }

    pub fn add(&mut self, at: Coordinates, cell: &Cell) {
        let place = self.places.entry(at).or_insert_with_key(|at| {
            self.list.push(Point {
                at: at.clone(),
                count: 0,
                first: cell.first.1.clone(),
            });
            self.list.len() - 1
        });
        self.list[*place].count += cell.count;
    }

    /// The number of graphs whose coordinates meet `condition`.
    pub fn count(&self, condition: impl Fn(&Coordinates) -> bool) -> u64 {
        let met = self.list.iter().filter(|point| condition(&point.at));
        met.map(|point| point.count).sum()
    }
}
