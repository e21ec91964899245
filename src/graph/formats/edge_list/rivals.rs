//! Other things that rows without a header may be.

use super::{is_attributes, whole_number};
use crate::graph::formats::{pasted, unknown_format};
use crate::sheet::{Row, is_number};
use anyhow::{Result, ensure};
use foldhash::HashSet;

/// Up to this many rows of neighbours give the same graph as when they are read as edges.
const TRIANGLE: usize = 3;

/// Refuses rows in which the `i`th lists the neighbours of vertex `i`, as in METIS.
pub(super) fn refuse_neighbours_by_position(rows: &[Row]) -> Result<()> {
    let is_symmetric = |rows: &[Row], first_vertex: usize| {
        let mut arcs = HashSet::default();
        for (row, v) in rows.iter().zip(first_vertex..) {
            for cell in row.filled() {
                let is_other_vertex = |&u: &usize| u != v && u < first_vertex + rows.len();
                match whole_number(cell).filter(is_other_vertex) {
                    Some(u) if arcs.insert((v, u)) => {}
                    _ => return false,
                }
            }
        }
        arcs.iter().all(|&(v, u)| arcs.contains(&(u, v)))
    };
    let starts_with_order = rows.len() > 1 && whole_number(rows[0].cell(0)) == Some(rows.len() - 1);
    let is_metis = starts_with_order && is_symmetric(&rows[1..], 1);
    let is_bare = rows.len() > TRIANGLE && (is_symmetric(rows, 0) || is_symmetric(rows, 1));
    if is_metis || is_bare {
        let cause = "each row lists the neighbours of the next vertex, as in METIS";
        return Err(unknown_format(rows[0].line, cause));
    }
    Ok(())
}

/// Refuses rows that read as well in some other way.
pub(super) fn refuse_other_tables(rows: &[Row], separator: char) -> Result<()> {
    let line = rows[0].line;
    ensure!(
        !could_list_neighbours(rows),
        "line {line}: this reads both as a vertex and its neighbours in each row, and as an edge \
         list with further columns: say --format adjacency or --format edges"
    );
    ensure!(
        !could_have_index(rows),
        "line {line}: the first column reads both as row numbers and as the edges' first ends: \
         add a first row such as `id source target` or `source target weight`"
    );
    let is_two_tuples = |row: &Row| row.width() == 2 && row.cell(0).starts_with('(');
    let is_one_line = rows.len() == 1 && separator != pasted::LIST;
    let may_be_pairs = (separator == ',' || is_one_line) && !rows[0].starts_quoted;
    ensure!(
        !(may_be_pairs && rows.iter().all(is_two_tuples)),
        "line {line}: `{}` reads both as an edge and as a vertex: \
         put `[` and `]` around a list of edges, or say --format edges",
        rows[0].cell(0)
    );
    Ok(())
}

fn could_list_neighbours(rows: &[Row]) -> bool {
    let is_wide = |row: &Row| row.width() > 2;
    if rows.len() < 2 || !rows.iter().any(is_wide) {
        return false;
    }
    let heads: HashSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    let has_no_repeat =
        |row: &Row| row.filled().iter().collect::<HashSet<_>>().len() == row.width();
    let cells = || rows.iter().flat_map(Row::filled);
    let is_closed = cells().all(|cell| heads.contains(cell.as_str()));
    let is_ragged = rows.iter().any(|row| row.width() != rows[0].width());
    let are_all_numbers = cells().all(|cell| whole_number(cell).is_some());
    let are_all_letters = cells().all(|cell| cell.chars().count() == 1 && !is_number(cell));
    heads.len() == rows.len()
        && rows.iter().all(has_no_repeat)
        && (is_closed || is_ragged && (are_all_numbers || are_all_letters))
}

/// Whether the first of three columns counts the rows, and the other two hang together better.
fn could_have_index(rows: &[Row]) -> bool {
    let counts_from = |first: usize| {
        let is_counted = |(row, number): (&Row, usize)| {
            row.width() == 3 && whole_number(row.cell(0)) == Some(number)
        };
        rows.iter().zip(first..).all(is_counted)
    };
    let order = |columns: [usize; 2]| {
        let names = rows.iter().flat_map(|row| columns.map(|at| row.cell(at)));
        names.collect::<HashSet<_>>().len()
    };
    let shares_names = || {
        let seconds: HashSet<&str> = rows.iter().map(|row| row.cell(1)).collect();
        rows.iter().any(|row| seconds.contains(row.cell(2)))
    };
    (counts_from(0) || counts_from(1))
        && rows.iter().all(|row| row.cell(1) != row.cell(2))
        && shares_names()
        && order([1, 2]) < order([0, 1])
}

/// Whether a third word in each row is plainly a label, and not the rest of a name with a blank.
pub(super) fn has_labels_after_ends(rows: &[Row]) -> bool {
    if rows.iter().any(|row| row.width() != 3) {
        return false;
    }
    let column = |at| rows.iter().map(|row| row.cell(at)).collect::<HashSet<_>>();
    let [firsts, seconds, thirds] = [0, 1, 2].map(column);
    let are_letters = firsts.union(&seconds).all(|name| name.chars().count() == 1);
    (are_letters || !firsts.is_disjoint(&seconds))
        && thirds.is_disjoint(&firsts)
        && thirds.is_disjoint(&seconds)
}

/// Refuses a row whose cells after the second may be more than an edge's attributes.
pub(super) fn check_further_cells(
    row: &Row,
    separator: char,
    says_edges: bool,
    is_vouched: bool,
) -> Result<()> {
    let further = row.filled().get(2..).unwrap_or_default();
    let are_ends_numbers = is_number(row.cell(0)) && is_number(row.cell(1));
    let cannot_be_cut_name = separator != ' ' || are_ends_numbers || row.starts_quoted;
    let is_clear = match further {
        [] => true,
        [only] if is_attributes(only) || is_number(only) || cannot_be_cut_name => true,
        // networkx writes exactly two names before its dictionary.
        [.., last] if is_attributes(last) => false,
        _ if says_edges && cannot_be_cut_name => true,
        _ => is_vouched || says_edges && further.iter().all(|cell| is_number(cell)),
    };
    if is_clear {
        return Ok(());
    }
    let cause = format!(
        "{} cells are more than an edge and its weight (put names with blanks in quotes, \
         or name the columns in a first row, as in `source target weight time`)",
        row.width()
    );
    Err(unknown_format(row.line, cause))
}
