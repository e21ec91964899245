//! Edge lists: two vertex names a row, perhaps with a header and further columns.
//!
//! Rows are an edge list only once three questions have clear answers: whether the first row is an
//! edge and which columns hold the ends (`header`), whether the rows could as well be something
//! else (`rivals`), and whether each end is a vertex's name (`names`). A doubt is an error.

mod header;
mod names;
mod rivals;

pub(super) use header::without_title;

use super::{Builder, Labelled, ReadOptions, pasted, unknown_format};
use crate::graph::{Graph, check_limits};
use crate::sheet::Row;
use anyhow::{Context, Result, bail, ensure};
use header::FirstRow;
use std::io::Write;

/// The columns of an edge's two ends.
type Ends = [usize; 2];

/// Reads `rows`, of which there is at least one. `says_edges` tells whether the user or the
/// extension has given the format.
pub(super) fn read(
    rows: &[Row],
    separator: char,
    says_edges: bool,
    options: ReadOptions,
) -> Result<Labelled> {
    let first = &rows[0];
    // Only the user can vouch for odd names and further columns: networkx writes `.edgelist` too.
    let is_vouched = options.format.is_some();
    if !says_edges {
        rivals::refuse_neighbours_by_position(rows)?;
    }
    let first_row = match separator {
        pasted::LIST => FirstRow::Edge,
        _ => header::classify(rows, options.header),
    };
    if let FirstRow::Doubtful { other_reading } = first_row {
        // There are two readings only if this is an edge list at all.
        let as_edges = ReadOptions {
            header: Some(false),
            drop_loops: true,
            ..options
        };
        read(rows, separator, says_edges, as_edges)?;
        bail!(
            "line {}: `{}` reads both as {other_reading} and as an edge: say --header or --no-header",
            first.line,
            first.filled().join(" ")
        );
    }
    let body = &rows[usize::from(first_row != FirstRow::Edge)..];
    ensure!(
        !body.is_empty(),
        "line {}: there is a header but no edge",
        first.line
    );
    let ends = if first_row == FirstRow::Names {
        header::ends(first, body, options)?
    } else {
        if !says_edges {
            rivals::refuse_other_tables(body, separator)?;
        }
        if !rivals::has_labels_after_ends(body) {
            for row in body {
                rivals::check_further_cells(row, separator, says_edges, is_vouched)?;
            }
        }
        [0, 1]
    };

    // Tables that were joined repeat their header.
    let is_header = |row: &Row| first_row == FirstRow::Names && row.filled() == first.filled();
    let edges: Vec<&Row> = body.iter().filter(|row| !is_header(row)).collect();
    let mut builder = Builder::default();
    let mut pairs = Vec::new();
    for row in &edges {
        if ends.iter().any(|&end| row.cell(end).is_empty()) {
            let row_text = row.filled().join(" ");
            let cause = format!("an edge needs two vertex names, and this row is `{row_text}`");
            return Err(unknown_format(row.line, cause));
        }
        pairs.push(ends.map(|end| builder.vertex(row.cell(end))));
    }
    names::check(&edges, ends, is_vouched)?;
    // Loops come last, so that --drop-loops is suggested only for a true edge list.
    for (row, [u, v]) in edges.iter().zip(pairs) {
        builder.add(u, v, row.line, options)?;
    }
    if let FirstRow::Counts { order } = first_row {
        check_limits(order as u128, 0).with_context(|| format!("line {}", first.line))?;
        add_isolated_vertices(&mut builder, order);
    }
    builder.finish(first.line)
}

fn add_isolated_vertices(builder: &mut Builder, order: usize) {
    let mut number = 1;
    while builder.names.len() < order {
        builder.vertex(&number.to_string());
        number += 1;
    }
}

/// Whether a cell is the dictionary of attributes that networkx writes after an edge.
fn is_attributes(cell: &str) -> bool {
    cell.starts_with('{') && cell.ends_with('}')
}

fn whole_number(cell: &str) -> Option<usize> {
    cell.parse().ok()
}

pub(super) fn write(graph: &Graph, out: &mut impl Write) -> Result<()> {
    ensure!(
        graph.degrees().all(|degree| degree > 0),
        "an edge list cannot hold an isolated vertex: use --format dimacs"
    );
    Ok(graph
        .edges()
        .try_for_each(|(u, v)| writeln!(out, "{u} {v}"))?)
}
