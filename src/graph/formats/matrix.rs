//! Adjacency matrices: bare ones, one after another, or one with labels.

use super::{Builder, Labelled, ReadOptions};
use crate::graph::Graph;
use crate::sheet::{Row, is_number, number};
use anyhow::{Result, bail, ensure};
use foldhash::HashSet;
use std::borrow::Cow;
use std::io::Write;

/// A smaller square of 0 and 1 beside some words could as well be an edge list.
const MIN_TELLING_ORDER: usize = 3;

/// The entries of a row, which may be written without separators.
fn entries(row: &Row) -> Cow<'_, [String]> {
    match row.filled() {
        [word] if word.bytes().all(|b| b.is_ascii_digit()) => {
            word.chars().map(String::from).collect()
        }
        cells => cells.into(),
    }
}

fn is_bit(entry: &str) -> bool {
    matches!(number(entry), Some(0.0 | 1.0))
}

fn has_only_bits(rows: &[Row]) -> bool {
    rows.iter()
        .all(|row| entries(row).iter().all(|entry| is_bit(entry)))
}

fn is_square_with_zero_diagonal(rows: &[Row]) -> bool {
    rows.iter().enumerate().all(|(i, row)| {
        let entries = entries(row);
        entries.len() == rows.len()
            && number(&entries[i]) == Some(0.0)
            && entries.iter().all(|entry| is_number(entry))
    })
}

/// Whether the rows are meant as bare matrices, if perhaps as broken or weighted ones.
pub(super) fn could_be_bare(rows: &[Row]) -> bool {
    let width = entries(&rows[0]).len();
    if !has_only_bits(rows) {
        return width >= MIN_TELLING_ORDER && is_square_with_zero_diagonal(rows);
    }
    let is_more_than_an_edge = width > 3 || width == 3 && rows.len() > 1;
    let mut blocks = rows.chunk_by(|above, below| below.line <= above.line + 1);
    is_more_than_an_edge || blocks.all(is_square_with_zero_diagonal)
}

pub(super) fn read_bare(mut rows: &[Row], options: ReadOptions) -> Result<Vec<Labelled>> {
    let mut graphs = Vec::new();
    while let Some(first) = rows.first() {
        let order = entries(first).len().max(1);
        let Some((square, rest)) = rows.split_at_checked(order) else {
            bail!(
                "line {}: the matrix is not square: it has {order} columns, but no cell in row {}, column 1",
                first.line,
                rows.len() + 1
            );
        };
        graphs.push(read_square(square, Builder::numbered(order), options)?);
        let adjoins = |next: &&Row| next.line <= square[order - 1].line + 1;
        if let Some(next) = rest.first().filter(adjoins) {
            bail!(
                "line {}: the matrix is not square: it has {order} columns, and a cell in row {}, column 1",
                next.line,
                order + 1
            );
        }
        rows = rest;
    }
    Ok(graphs)
}

/// The graph, if the rows are a matrix with labels on its columns, its rows or both.
pub(super) fn read_labelled(rows: &[Row], options: ReadOptions) -> Option<Result<Labelled>> {
    let layouts = [(true, true), (true, false), (false, true)];
    layouts.into_iter().find_map(|(above, beside)| {
        let body = &rows[usize::from(above)..];
        let order = body.len();
        let fits = |row: &Row| row.width() == order + usize::from(beside);
        if !body.iter().all(fits) {
            return None;
        }
        // The corner above the rows' labels may be missing.
        let corner = rows[0].width().checked_sub(order).filter(|&n| n <= 1)?;
        let is_corner_data = above && corner == 1 && is_number(rows[0].cell(0));
        if order < 2 || is_corner_data && order < MIN_TELLING_ORDER {
            return None;
        }
        let of_columns = above.then(|| rows[0].filled()[corner..].to_vec());
        let of_rows = beside.then(|| body.iter().map(|row| row.cells[0].clone()).collect());
        let without_label = |row: &Row| Row {
            cells: row.filled()[usize::from(beside)..].to_vec(),
            ..*row
        };
        let square: Vec<Row> = body.iter().map(without_label).collect();
        let labels_agree = of_rows == of_columns;
        let is_matrix = has_only_bits(&square) && (labels_agree || order >= MIN_TELLING_ORDER)
            || labels_agree && is_square_with_zero_diagonal(&square);
        let names = of_rows.or(of_columns.clone())?;
        let distinct: HashSet<&String> = names.iter().collect();
        if !is_matrix || distinct.len() < order {
            return None;
        }
        let is_shared = |name: &String| distinct.contains(name);
        if above && beside && !labels_agree && of_columns?.iter().any(is_shared) {
            return Some(Err(anyhow::anyhow!(
                "line {}: the matrix must label its rows and its columns in the same order",
                rows[0].line
            )));
        }
        Some(read_square(&square, Builder::named(names), options))
    })
}

fn read_square(rows: &[Row], mut builder: Builder, options: ReadOptions) -> Result<Labelled> {
    let order = rows.len();
    let mut ones: Vec<Vec<bool>> = Vec::new();
    for (i, row) in rows.iter().enumerate() {
        let entries = entries(row);
        let place = |j: usize| format!("line {}: row {}, column {}", row.line, i + 1, j + 1);
        ensure!(
            entries.len() == order,
            "{}: the matrix is not square: this row has {} cells, not {order}",
            place(entries.len().min(order)),
            entries.len()
        );
        let bit = |(j, entry): (usize, &String)| match number(entry) {
            Some(value @ (0.0 | 1.0)) => Ok(value == 1.0),
            _ => bail!("{}: expected 0 or 1, found `{entry}`", place(j)),
        };
        ones.push(entries.iter().enumerate().map(bit).collect::<Result<_>>()?);
        for (j, earlier) in ones.iter().enumerate() {
            ensure!(
                ones[i][j] == earlier[i],
                "{}: the matrix is not symmetric: row {}, column {} differs",
                place(j),
                j + 1,
                i + 1
            );
            if ones[i][j] {
                builder.add(j, i, row.line, options)?;
            }
        }
    }
    builder.finish(rows[0].line)
}

pub(super) fn write(graph: &Graph, out: &mut impl Write) -> std::io::Result<()> {
    for v in graph.vertices() {
        let row: Vec<_> = graph
            .vertices()
            .map(|u| if graph.has_edge(v, u) { "1" } else { "0" })
            .collect();
        writeln!(out, "{}", row.join(" "))?;
    }
    writeln!(out)
}
