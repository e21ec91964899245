//! A two-way table as text, CSV, Markdown or LaTeX.

use super::{Rich, tables};
use crate::experiment::questions::{Entry, TwoWayTable};
use crate::text::inert;
use anyhow::{Result, bail};
use std::path::Path;

/// What parts the name of the rows from that of the columns, in the corner.
const CORNER: &str = " \\ ";

/// A file format for tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum TableFormat {
    /// Columns lined up by blanks
    Text,
    /// For a spreadsheet
    Csv,
    /// A table with pipes
    Markdown,
    /// A `tabular` for the booktabs package
    Latex,
}

impl TableFormat {
    /// The format that the extension of `path` names.
    ///
    /// # Errors
    /// If it names none.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("txt") => Self::Text,
            Some("csv") => Self::Csv,
            Some("md") => Self::Markdown,
            Some("tex") => Self::Latex,
            _ => bail!(
                "{}: the name must end in .txt, .csv, .md or .tex",
                path.display()
            ),
        })
    }

    /// The contents of a file that shows `table`.
    ///
    /// # Errors
    /// If the CSV writer fails.
    pub fn encode(self, table: &TwoWayTable) -> Result<Vec<u8>> {
        let corner = format!("{}{CORNER}{}", table.question.rows, table.question.columns);
        let text = match self {
            Self::Text => tables::aligned(&grid(table, corner, Entry::to_string)),
            Self::Csv => return to_csv(table, &corner),
            Self::Markdown => to_markdown(table, &corner),
            Self::Latex => {
                let columns = format!("l{}", "r".repeat(table.columns.len()));
                tables::latex(&columns, &typeset(table))
            }
        };
        Ok(text.into_bytes())
    }
}

/// The headings and the entries, row by row.
fn grid<T>(table: &TwoWayTable, corner: T, show: impl Fn(&Entry) -> T) -> Vec<Vec<T>> {
    let line =
        |first: T, rest: &[Entry]| [first].into_iter().chain(rest.iter().map(&show)).collect();
    let rows = table.rows.iter().zip(&table.entries);
    let body = rows.map(|(heading, entries)| line(show(heading), entries));
    [line(corner, &table.columns)]
        .into_iter()
        .chain(body)
        .collect()
}

/// The grid in the papers' notation.
pub(super) fn typeset(table: &TwoWayTable) -> Vec<Vec<Rich>> {
    let corner = Rich::math(&table.question.rows)
        .then(Rich::plain(CORNER))
        .then(Rich::math(&table.question.columns));
    let show =
        |entry: &Entry| Rich::plain(&entry.to_string().replace('-', "−").replace("inf", "∞"));
    grid(table, corner, show)
}

fn to_csv(table: &TwoWayTable, corner: &str) -> Result<Vec<u8>> {
    let show = |entry: &Entry| match entry {
        Entry::Value(number) => number.to_string(),
        words => inert(&words.to_string()),
    };
    let mut out = csv::Writer::from_writer(Vec::new());
    for row in grid(table, inert(corner), show) {
        out.write_record(row)?;
    }
    Ok(out.into_inner()?)
}

fn to_markdown(table: &TwoWayTable, corner: &str) -> String {
    let mut escaped = String::new();
    for character in corner.chars() {
        if r"\`*_<>[]|&~$^".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    let mut rows = grid(table, escaped, Entry::to_string);
    let mut rule = vec!["--:".to_owned(); 1 + table.columns.len()];
    rule[0] = "---".into();
    rows.insert(1, rule);
    let line = |row: &Vec<String>| format!("| {} |\n", row.join(" | "));
    rows.iter().map(line).collect()
}
