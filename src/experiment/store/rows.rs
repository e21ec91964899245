//! The table with a row for each stored graph: `results.csv`, and the output of `solve`.

use crate::experiment::plan::{Plan, Reading, measured_leaves};
use crate::experiment::run::{Cell, Readings, Slice};
use crate::expr::Expr;
use crate::families::Params;
use crate::text::inert;
use anyhow::Result;
use std::io::Write;

/// Writes rows as CSV.
pub struct RowWriter<'a, W: Write> {
    plan: &'a Plan,
    columns: Vec<Expr>,
    names_parts: bool,
    /// The longest graph6 that does not give way to a name.
    longest_code: usize,
    out: csv::Writer<W>,
}

impl Plan {
    /// The listed invariants that are numbers, then those that are only plotted.
    pub fn exact_columns(&self) -> Vec<Expr> {
        let mut columns = self.stored_columns();
        columns.retain(|column| column.set_operator().is_none());
        columns
    }

    /// The same with the sets.
    fn stored_columns(&self) -> Vec<Expr> {
        let plotted = self
            .spec
            .figures
            .iter()
            .flat_map(|figure| figure.expressions())
            .flat_map(measured_leaves);
        distinct(
            self.spec
                .invariants
                .iter()
                .cloned()
                .chain(plotted.cloned().map(Expr::Leaf)),
        )
    }

    /// The number, the set or the gap in each of the `columns` for the graphs of a cell, and their status.
    pub(crate) fn row(
        &self,
        columns: &[Expr],
        part: usize,
        params: &Params,
        cell: &Cell,
    ) -> (Vec<Reading>, String) {
        let mut status = cell.status();
        let mut scope = Readings {
            part: &self.parts[part],
            params,
            readings: &cell.readings,
            method: self.spec.solver,
        };
        let mut readings = Vec::new();
        for column in columns {
            if let Expr::Leaf(leaf) = column
                && let Some(set @ Reading::Set(_)) = scope.of(leaf)
            {
                readings.push(set.clone());
                continue;
            }
            let reading = Reading::from(column.evaluate(&mut scope));
            if reading.is_undecided() && status == "ok" {
                status = reading.clone().into();
            }
            readings.push(reading);
        }
        (readings, status)
    }

    /// Each parameter of any part, as `param.NAME`.
    pub fn parameter_columns(&self) -> Vec<Expr> {
        let names = self
            .parts
            .iter()
            .flat_map(|part| part.source.parameter_names());
        distinct(
            names
                .filter_map(|name| Expr::parse(&format!("param.{name}"), &self.spec.registry).ok()),
        )
    }
}

fn distinct(exprs: impl Iterator<Item = Expr>) -> Vec<Expr> {
    let mut seen = foldhash::HashSet::default();
    exprs.filter(|expr| seen.insert(expr.to_string())).collect()
}

impl<'a, W: Write> RowWriter<'a, W> {
    /// The columns `graph6`, each listed invariant and `status`.
    ///
    /// # Errors
    /// If writing fails.
    pub fn plain(plan: &'a Plan, out: W) -> Result<Self> {
        Self::new(plan, plan.spec.invariants.clone(), false, out)
    }

    /// Also the columns that say where each graph came from, and those that figures use.
    ///
    /// # Errors
    /// If writing fails.
    pub fn full(plan: &'a Plan, out: W) -> Result<Self> {
        Self::new(
            plan,
            distinct(
                plan.parameter_columns()
                    .into_iter()
                    .chain(plan.stored_columns()),
            ),
            true,
            out,
        )
    }

    fn new(plan: &'a Plan, columns: Vec<Expr>, names_parts: bool, out: W) -> Result<Self> {
        let mut out = csv::WriterBuilder::new()
            .buffer_capacity(1 << 16)
            .from_writer(out);
        let front = ["graph6", "graphs"]
            .into_iter()
            .take(1 + usize::from(names_parts))
            .map(String::from);
        out.write_record(
            front
                .chain(columns.iter().map(|column| inert(&column.to_string())))
                .chain(plan.spec.verify.then(|| "verified".into()))
                .chain(["status".into()]),
        )?;
        Ok(Self {
            plan,
            columns,
            names_parts,
            longest_code: usize::MAX,
            out,
        })
    }

    /// Lets a graph6 of over `longest_code` characters give way to the graph's family and parameters,
    /// where those determine it.
    #[must_use]
    pub fn naming_beyond(mut self, longest_code: usize) -> Self {
        self.longest_code = longest_code;
        self
    }

    /// Writes the stored rows of a slice, and returns how many of them are undecided.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&mut self, part: usize, params: &Params, slice: &Slice) -> Result<u64> {
        let mut tails = vec![None; slice.cells.len()];
        let mut undecided = 0;
        for (label, cell) in slice.stored() {
            let tail: &Vec<String> =
                tails[cell].get_or_insert_with(|| self.fields(part, params, &slice.cells[cell]));
            undecided += u64::from(tail.last().is_some_and(|status| status != "ok"));
            let family = (label.len() > self.longest_code)
                .then(|| self.plan.parts[part].source.named_graphs());
            let name = family.flatten().and_then(|family| family.describe(params));
            self.out.write_field(name.as_deref().unwrap_or(label))?;
            self.out.write_record(tail)?;
        }
        Ok(undecided)
    }

    fn fields(&self, part: usize, params: &Params, cell: &Cell) -> Vec<String> {
        let (readings, status) = self.plan.row(&self.columns, part, params, cell);
        let name = self.names_parts.then(|| inert(&self.plan.parts[part].name));
        let shown = readings.into_iter().map(|reading| match reading {
            Reading::Set(members) => members,
            Reading::Number(number) => number.to_string(),
            _ => String::new(),
        });
        let mut fields: Vec<_> = name.into_iter().chain(shown).collect();
        if self.plan.spec.verify {
            fields.push(cell.evidence().word().into());
        }
        fields.push(status);
        fields
    }

    /// Passes on what is buffered.
    ///
    /// # Errors
    /// If writing fails.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}
