//! How many graphs have each combination of values: the output of `solve --tabulate`.

use crate::experiment::plan::{Plan, Reading};
use crate::experiment::run::{Delivery, Readings};
use crate::text::inert;
use anyhow::Result;
use std::cmp::Ordering;
use std::io::Write;

/// The values of the listed invariants on one graph.
type Row = Box<[Reading]>;

/// Counts of rows. It holds nothing else about the graphs, since there may be millions of distinct rows.
#[derive(Default)]
pub struct Tabulation(foldhash::HashMap<Row, u64>);

impl Tabulation {
    /// Counts the graphs of a slice.
    pub fn add(&mut self, plan: &Plan, delivery: &Delivery) {
        let cells = delivery.slice.cells.iter();
        for cell in cells.filter(|cell| !cell.is_filtered_out(plan)) {
            let mut scope = Readings {
                part: &plan.parts[delivery.part],
                params: &delivery.batch.params,
                readings: &cell.readings,
                method: plan.spec.solver,
            };
            let columns = plan.spec.invariants.iter();
            let row = columns.map(|column| column.evaluate(&mut scope).into());
            *self.0.entry(row.collect()).or_default() += cell.count;
        }
    }

    /// Writes the rows as CSV, in increasing order, and returns the number of graphs that are undecided.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(self, plan: &Plan, out: impl Write) -> Result<u64> {
        let with_place = |(row, count): (Row, u64)| (place(&row[0]), row, count);
        let mut rows: Vec<_> = self.0.into_iter().map(with_place).collect();
        // The first place is kept beside the row, so that most comparisons follow no pointer.
        rows.sort_unstable_by(|(place, row, count), (other_place, other, other_count)| {
            place
                .total_cmp(other_place)
                .then_with(|| compare(row, other))
                .then_with(|| fields(row, *count).cmp(fields(other, *other_count)))
        });
        let mut out = csv::Writer::from_writer(out);
        let names = plan.spec.invariants.iter();
        let names = names.map(|column| inert(&column.to_string()));
        out.write_record(names.chain(["count".into(), "status".into()]))?;
        let mut undecided = 0;
        for (_, row, count) in &rows {
            out.write_record(fields(row, *count))?;
            if row.iter().any(Reading::is_undecided) {
                undecided += count;
            }
        }
        out.flush()?;
        Ok(undecided)
    }
}

/// In the total order of floats, a missing value comes after every number, even an infinite one.
fn place(reading: &Reading) -> f64 {
    let value = reading.value();
    value.map_or(f64::NAN.abs(), |number| number.to_f64())
}

fn compare(row: &Row, other: &Row) -> Ordering {
    let pairs = row.iter().zip(other);
    let mut orders = pairs.map(|(a, b)| place(a).total_cmp(&place(b)));
    orders
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
}

fn fields(row: &Row, count: u64) -> impl Iterator<Item = String> {
    let text = |reading: &Reading| reading.value().map(|number| number.to_string());
    let gap = row.iter().find(|reading| reading.is_undecided());
    let status = gap.map_or("ok".into(), |reading| reading.clone().into());
    let values = row.iter().map(move |one| text(one).unwrap_or_default());
    values.chain([count.to_string(), status])
}
