//! Tables with a graph in each row, as graph6 or sparse6.

use super::{Encoded, Format};
use crate::graph::graph6;
use crate::sheet::{Brackets, Line, Lines, Row, Splitter, has_content, is_number, plain_name};
use anyhow::{Result, ensure};

/// Not `g6`, which is also a square of the chessboard. Such a column is known by its contents.
const COLUMN_NAMES: [&str; 2] = ["graph6", "sparse6"];

/// Reads the rows of such a table.
pub(super) struct GraphTable {
    splitter: Splitter,
    header: Option<Row>,
    /// The column of the graphs.
    column: usize,
}

/// Whether `text` is graph6 or sparse6 that a program could have written.
pub(super) fn is_graph(text: &str) -> bool {
    let is_as_written = |graph| text.starts_with(':') || graph6::to_graph6(&graph) == text;
    graph6::parse_line(text, true).is_ok_and(is_as_written)
}

impl GraphTable {
    /// The table that `line` heads, if it names a column of graphs.
    pub fn headed_by(line: &Line, declared: Option<char>) -> Option<Self> {
        let is_dimacs_comment = line.text.starts_with("c ");
        let header = Splitter::first_row(line, declared, Brackets::Plain)?;
        let names_graphs = |cell: &String| COLUMN_NAMES.contains(&plain_name(cell).as_str());
        let column = header.cells.iter().position(names_graphs)?;
        (!is_dimacs_comment).then(|| Self {
            splitter: Splitter::like(&line.text, declared, Brackets::Plain),
            header: Some(header),
            column,
        })
    }

    /// The table that starts with the lines `head`, if most cells of some column are graphs.
    pub fn by_contents(
        head: &[Line],
        declared: Option<char>,
        format: Option<Format>,
    ) -> Result<Option<Self>> {
        let Some(first) = head.iter().find(|line| has_content(&line.text)) else {
            return Ok(None);
        };
        let splitter = || Splitter::like(&first.text, declared, Brackets::Plain);
        let mut trial = splitter();
        let split = |line| trial.push(line).ok().flatten();
        let mut rows: Vec<Row> = head.iter().filter_map(split).collect();
        let is_data = |cell: &String| is_number(cell) || is_graph(cell);
        let has_header = rows.len() > 1 && !rows[0].cells.iter().any(is_data);
        let header = has_header.then(|| rows.remove(0));
        let holds_graphs = |&column: &usize| {
            let graphs = rows.iter().filter(|row| is_graph(row.cell(column)));
            2 * graphs.count() > rows.len()
        };
        let width = rows.first().map_or(0, Row::width);
        let columns: Vec<usize> = (0..width).filter(holds_graphs).collect();
        let Some(&column) = columns.first() else {
            return Ok(None);
        };
        if format.is_none() {
            // `Bo` and `Cy` are graph6 too.
            let is_word = |row: &Row| row.cell(column).chars().all(char::is_alphabetic);
            let has_number = |row: &Row| is_number(row.cell(0)) || is_number(row.cell(1));
            let may_be_names = rows.iter().all(is_word) && !rows.iter().all(has_number);
            let continues = |row: &Row| rows.iter().any(|other| other.cell(0) == row.cell(1));
            if may_be_names && (column > 1 || has_header || rows.iter().any(continues)) {
                return Ok(None);
            }
            ensure!(
                columns.len() == 1 && !may_be_names,
                "line {}: this reads both as an edge list and as a table with graph6 in column {}: \
                 say --format edges or --format graph6",
                first.number,
                column + 1
            );
        }
        Ok(Some(Self {
            splitter: splitter(),
            header,
            column,
        }))
    }

    /// The cells of `row` in the named columns other than the graphs'.
    fn other_cells(&self, row: &Row) -> Vec<String> {
        let columns = 0..self.header.as_ref().map_or(0, Row::width);
        let others = columns.filter(|&column| column != self.column);
        others.map(|column| row.cell(column).into()).collect()
    }

    /// A chunk with this table's columns and no graphs yet.
    pub fn empty_chunk(&self) -> Encoded {
        let columns = self.header.as_ref().map(|header| self.other_cells(header));
        Encoded::with_columns(columns.unwrap_or_default(), self.splitter.separator())
    }

    /// Reads a row into `chunk`. False at the end.
    pub fn read(&mut self, lines: &mut Lines, chunk: &mut Encoded) -> Result<bool> {
        let Some(row) = self.splitter.read(lines)? else {
            return Ok(false);
        };
        if let Some(header) = &self.header {
            // Tables that were joined repeat it.
            if row.filled() == header.filled() {
                return Ok(true);
            }
            row.check_against(header)?;
        }
        let code = graph6::strip_header(row.cell(self.column));
        let line = row.line;
        ensure!(!code.is_empty(), "line {line}: the graph6 cell is empty");
        ensure!(
            !code.contains(' '),
            "line {line}: `{}` is a name, and only graph6 and sparse6 can be read",
            code.escape_debug()
        );
        chunk.push(code, line, self.other_cells(&row));
        Ok(true)
    }
}
