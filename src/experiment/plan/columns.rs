//! The user's own columns, which stand beside the graphs in a table.

use super::Reading;
use crate::expr::{COLUMN_PREFIX, known_names};
use crate::graph::formats::TableRow;
use crate::names::unknown;
use crate::number::{BLANK_CELLS, Gap, Number, Value};
use crate::registry::Registry;
use crate::sheet::plain_name;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;

/// The digits between two marks of thousands.
const DIGIT_GROUP: usize = 3;

/// The columns that some expressions mention, as they spell them.
#[derive(Default)]
pub(crate) struct Variables(pub BTreeSet<String>);

impl Variables {
    /// Checks that each is just one of a table's `columns`.
    pub fn check(&self, columns: &[String], registry: &Registry) -> Result<()> {
        for variable in &self.0 {
            if place(variable, columns)?.is_some() {
                continue;
            }
            let message = match variable.strip_prefix(COLUMN_PREFIX) {
                Some(name) => unknown("column", name, columns),
                None if columns.is_empty() => unknown("invariant", variable, known_names(registry)),
                None => {
                    let known = columns.iter().cloned().chain(known_names(registry));
                    let unknown = unknown("invariant or column", variable, known);
                    format!("{unknown}; the columns are `{}`", columns.join("`, `"))
                }
            };
            bail!(message);
        }
        Ok(())
    }

    /// Each with its value in `row`.
    pub fn read(&self, row: Option<TableRow>) -> Result<Vec<(&str, Value)>> {
        let mut values = Vec::new();
        for variable in &self.0 {
            let missing = || format!("a graph has no column `{variable}`");
            let row = row.with_context(missing)?;
            let at = place(variable, row.columns)?.with_context(missing)?;
            let cell = row.cells[at].as_str();
            let value = if BLANK_CELLS.contains(&cell) {
                Err(gap(row))
            } else {
                let place = || {
                    format!(
                        "{}, line {}, column `{}`",
                        row.file, row.line, row.columns[at]
                    )
                };
                Ok(number(cell, row.has_semicolons).with_context(place)?)
            };
            values.push((variable.as_str(), value));
        }
        Ok(values)
    }
}

/// The place of the column that `variable` means: the one spelt so, or else the one that differs only
/// in case, blanks and punctuation.
fn place(variable: &str, columns: &[String]) -> Result<Option<usize>> {
    let name = variable.strip_prefix(COLUMN_PREFIX).unwrap_or(variable);
    let is_spelt_so = columns.iter().any(|column| column == name);
    let is_meant = |column: &str| match is_spelt_so {
        true => column == name,
        // Our own output heads a column with its prefix.
        false => {
            let plain = plain_name(column.strip_prefix(COLUMN_PREFIX).unwrap_or(column));
            !plain.is_empty() && plain == plain_name(name)
        }
    };
    let mut places = (0..columns.len()).filter(|&at| is_meant(&columns[at]));
    match (places.next(), places.next()) {
        (Some(one), Some(other)) => bail!(
            "`{variable}` may be either of the columns `{}` and `{}`: rename one",
            columns[one],
            columns[other]
        ),
        (first, _) => Ok(first),
    }
}

/// Why a cell of `row` is empty. In our own output the status tells if a value was not found.
fn gap(row: TableRow) -> Gap {
    let is_status = |column: &String| column.eq_ignore_ascii_case("status");
    let status = row.columns.iter().position(is_status);
    match status.map(|at| Reading::try_from(row.cells[at].to_lowercase())) {
        Some(Ok(Reading::Gap(gap))) => gap,
        _ => Gap::Undefined,
    }
}

/// The number or the truth value in a cell.
fn number(cell: &str, has_semicolons: bool) -> Result<Number> {
    let text = cell.to_lowercase().replace('−', "-").replace('∞', "inf");
    let number = match text.as_str() {
        "true" | "yes" => Some(true.into()),
        "false" | "no" => Some(false.into()),
        _ => Number::in_cell(&text.replacen(',', ".", 1)),
    };
    let shown = cell.escape_debug();
    let number = number.with_context(|| format!("`{shown}` is not a number, nor true or false"))?;
    ensure!(
        !may_mark_thousands(',', &text),
        "the comma in `{shown}` may mark decimals or thousands: write a point, or nothing"
    );
    ensure!(
        !(has_semicolons && may_mark_thousands('.', &text)),
        "the point in `{shown}` may mark decimals or thousands: save the table with commas between its cells"
    );
    Ok(number)
}

fn may_mark_thousands(mark: char, number: &str) -> bool {
    let Some((first, second)) = number.trim_start_matches(['-', '+']).split_once(mark) else {
        return false;
    };
    let leads = (1..=DIGIT_GROUP).contains(&first.len()) && first != "0";
    leads && second.len() == DIGIT_GROUP
}
