//! Graphs that are still graph6 or sparse6, left for many threads to parse.

use super::ReadOptions;
use crate::graph::{Graph, graph6};
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

/// Consecutive graphs of a file, each with the other cells of its row if the file is a table.
#[derive(Default)]
pub struct Encoded {
    /// The graphs one after another.
    text: String,
    /// For each graph, where it ends in `text`, and its line.
    ends: Vec<(usize, usize)>,
    columns: Vec<String>,
    /// Row after row, one for each of `columns`.
    cells: Vec<String>,
    has_semicolons: bool,
}

/// The row of a table that a graph came from, without the graph's own cell.
#[derive(Clone, Copy)]
pub struct TableRow<'a> {
    /// What messages call the file.
    pub file: &'a str,
    /// The line on which it starts.
    pub line: usize,
    /// The names of the columns.
    pub columns: &'a [String],
    /// A cell for each.
    pub cells: &'a [String],
    /// Whether semicolons separate the cells, as they do where decimals have a comma.
    pub has_semicolons: bool,
}

impl Encoded {
    const MAX_GRAPHS: usize = 4096;
    const MAX_BYTES: usize = 4 << 20;

    pub(super) fn with_columns(columns: Vec<String>, separator: char) -> Self {
        Self {
            columns,
            has_semicolons: separator == ';',
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, code: &str, line: usize, cells: Vec<String>) {
        debug_assert_eq!(cells.len(), self.columns.len());
        self.text.push_str(code);
        self.ends.push((self.text.len(), line));
        self.cells.extend(cells);
    }

    pub(super) fn is_full(&self) -> bool {
        self.count() >= Self::MAX_GRAPHS || self.text.len() >= Self::MAX_BYTES
    }

    /// The number of graphs.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// A graph's graph6 or sparse6.
    pub fn code(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].0);
        &self.text[start..self.ends[index].0]
    }

    /// The line that a graph is on.
    pub fn line(&self, index: usize) -> usize {
        self.ends[index].1
    }

    /// The names of the table's other columns, as its header spells them. None without a header.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// A graph's cell in each of [`Self::columns`].
    pub fn cells(&self, index: usize) -> &[String] {
        let width = self.columns.len();
        &self.cells[index * width..][..width]
    }

    /// A graph's row, in the file that messages call `file`.
    pub fn row<'a>(&'a self, index: usize, file: &'a str) -> TableRow<'a> {
        TableRow {
            file,
            line: self.line(index),
            columns: &self.columns,
            cells: self.cells(index),
            has_semicolons: self.has_semicolons,
        }
    }

    /// Parses a graph.
    ///
    /// # Errors
    /// If it is not valid, or is past the limits. The error names `file` and the line.
    pub fn graph(&self, index: usize, file: &str, options: ReadOptions) -> Result<Graph> {
        graph6::parse_line(self.code(index), options.drop_loops)
            .with_context(|| format!("{file}, line {}", self.line(index)))
    }

    /// Feeds all of the contents to `digest`. Journals rely on these bytes.
    pub(crate) fn add_to(&self, digest: &mut Sha256) {
        digest.update(&self.text);
        for &(end, line) in &self.ends {
            digest.update(((end as u64) << 32 ^ line as u64).to_le_bytes());
        }
        for cell in self.columns.iter().chain(&self.cells) {
            digest.update((cell.len() as u64).to_le_bytes());
            digest.update(cell);
        }
    }
}
