//! Tables as people save them, for the readers of graphs and of plots.
//!
//! [`Lines`] numbers the lines of a stream, and lets a reader look at the first few before it
//! decides what they are. A [`Splitter`] turns lines into [`Row`]s.

mod lines;
mod split;

pub(crate) use lines::{Line, Lines, NotText};
pub(crate) use split::{Brackets, Splitter, declared_separator};

use anyhow::{Result, ensure};

/// The most lines, titles included, among which a header is sought.
pub(crate) const HEAD_LINES: usize = 32;

/// What spreadsheets put in a cell that they could not compute.
const CELL_ERRORS: [&str; 7] = [
    "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
];

/// The cells of one record, unquoted and trimmed.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The line on which it starts.
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether its first cell was in quotes.
    pub starts_quoted: bool,
}

impl Row {
    /// The cells up to the last that is not empty.
    pub fn filled(&self) -> &[String] {
        let last = self.cells.iter().rposition(|cell| !cell.is_empty());
        &self.cells[..last.map_or(0, |last| last + 1)]
    }

    /// The number of [`Self::filled`] cells.
    pub fn width(&self) -> usize {
        self.filled().len()
    }

    /// The cell in `column`, which is empty if the row ends before it.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Refuses a row whose cells do not line up with those of `header`.
    pub fn check_against(&self, header: &Row) -> Result<()> {
        ensure!(
            self.cells.len() >= header.width() && self.width() <= header.width(),
            "line {}: {} cells, and the header has {}",
            self.line,
            self.cells.len(),
            header.width()
        );
        Ok(())
    }
}

/// Whether a line is neither blank, nor a comment, nor the fence around text copied from Markdown.
pub(crate) fn has_content(line: &str) -> bool {
    /// Shorter than any graph6 that starts with a backtick.
    const MAX_FENCE: usize = 20;
    let line = line.trim();
    if line.starts_with(['#', '%']) {
        let heads_row_numbers = line.starts_with("#,") || line.starts_with("#;");
        return heads_row_numbers || starts_with_cell_error(line);
    }
    let is_fence = line.starts_with("```") && line.len() <= MAX_FENCE;
    !line.is_empty() && !is_fence
}

pub(crate) fn starts_with_cell_error(text: &str) -> bool {
    CELL_ERRORS.iter().any(|error| text.starts_with(error))
}

/// The finite number in a cell, which may have a decimal comma.
pub(crate) fn number(cell: &str) -> Option<f64> {
    let with_comma = || cell.replacen(',', ".", 1).parse().ok();
    let value: f64 = cell.parse().ok().or_else(with_comma)?;
    value.is_finite().then_some(value)
}

pub(crate) fn is_number(cell: &str) -> bool {
    number(cell).is_some()
}

/// A column's name without regard to case, blanks or punctuation.
pub(crate) fn plain_name(cell: &str) -> String {
    cell.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}
