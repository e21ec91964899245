//! A two-way table as text, CSV, Markdown or LaTeX, or its one column as a b-file.

use super::sequence::{Sequence, Stop};
use super::{Rich, latex, tables};
use crate::experiment::questions::{Entry, TwoWayTable};
use crate::expr::Expr;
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
    /// One sequence, as the OEIS takes it
    BFile,
}

impl TableFormat {
    /// The format that the extension of `path` names, or a b-file if it is named as `b002187.txt` is.
    ///
    /// # Errors
    /// If it names none.
    pub fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
        let is_b_file = matches!(stem, [b'b', digits @ ..]
            if digits.len() == 6 && digits.iter().all(u8::is_ascii_digit));
        Ok(match extension.to_str() {
            Some("txt") if is_b_file => Self::BFile,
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
    /// If the CSV writer fails, or a b-file is asked of what is no sequence of whole numbers.
    pub fn encode(self, table: &TwoWayTable) -> Result<Vec<u8>> {
        let text = match self {
            Self::Text => tables::aligned(&plain(table)),
            Self::Csv => return to_csv(table),
            Self::Markdown => to_markdown(table),
            Self::Latex => latex::grid(&typeset(table)),
            Self::BFile => {
                let sequence = Sequence::of_table(table)?;
                if let Some(Stop::Unfit(reason)) = &sequence.stop {
                    bail!("cannot write a b-file, since {reason}");
                }
                sequence.to_b_file()
            }
        };
        Ok(text.into_bytes())
    }
}

/// The headings and the entries, row by row. `name` shows some expressions in one cell.
fn grid<T>(
    table: &TwoWayTable,
    name: impl Fn(&[&Expr]) -> T,
    show: impl Fn(&Entry) -> T,
) -> Vec<Vec<T>> {
    let question = &table.question;
    let line =
        |first: T, rest: &[Entry]| [first].into_iter().chain(rest.iter().map(&show)).collect();
    let header = match question.columns {
        Expr::Number(_) => vec![name(&[&question.rows]), name(&[&question.value])],
        _ => line(name(&[&question.rows, &question.columns]), &table.columns),
    };
    let rows = table.rows.iter().zip(&table.entries);
    let body = rows.map(|(heading, entries)| line(show(heading), entries));
    [header].into_iter().chain(body).collect()
}

fn spelt(exprs: &[&Expr]) -> String {
    Vec::from_iter(exprs.iter().map(ToString::to_string)).join(CORNER)
}

fn plain(table: &TwoWayTable) -> Vec<Vec<String>> {
    grid(table, spelt, Entry::to_string)
}

/// The grid in the papers' notation.
pub(super) fn typeset(table: &TwoWayTable) -> Vec<Vec<Rich>> {
    let name = |exprs: &[&Expr]| Rich::joined(exprs.iter().copied().map(Rich::math), CORNER);
    let show =
        |entry: &Entry| Rich::plain(&entry.to_string().replace('-', "−").replace("inf", "∞"));
    grid(table, name, show)
}

fn to_csv(table: &TwoWayTable) -> Result<Vec<u8>> {
    let show = |entry: &Entry| match entry {
        Entry::Value(number) => number.to_string(),
        words => inert(&words.to_string()),
    };
    let mut out = csv::Writer::from_writer(Vec::new());
    for row in grid(table, |exprs| inert(&spelt(exprs)), show) {
        out.write_record(row)?;
    }
    Ok(out.into_inner()?)
}

fn to_markdown(table: &TwoWayTable) -> String {
    let name = |exprs: &[&Expr]| {
        let mut escaped = String::new();
        for character in spelt(exprs).chars() {
            if r"\`*_<>[]|&~$^".contains(character) {
                escaped.push('\\');
            }
            escaped.push(character);
        }
        escaped
    };
    let mut rows = grid(table, name, Entry::to_string);
    let mut rule = vec!["--:".to_owned(); rows[0].len()];
    rule[0] = "---".into();
    rows.insert(1, rule);
    let line = |row: &Vec<String>| format!("| {} |\n", row.join(" | "));
    rows.iter().map(line).collect()
}
