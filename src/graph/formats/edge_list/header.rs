//! What the first row of an edge list is, and which columns hold the ends.

use super::{Ends, is_attributes, whole_number};
use crate::graph::formats::{ReadOptions, unknown_format};
use crate::sheet::{Brackets, HEAD_LINES, Line, Row, Splitter, has_content, is_number, plain_name};
use anyhow::{Result, bail, ensure};
use foldhash::HashSet;

#[rustfmt::skip]
const USUAL_NAMES: [&[&str]; 2] = [
    &["source", "from", "src", "tail", "start", "node1", "vertex1", "id1", "fromnodeid", "sourceid"],
    &["target", "to", "dst", "dest", "head", "end", "node2", "vertex2", "id2", "tonodeid", "targetid",
      "destination"],
];
/// Pairs that name columns as often as vertices.
const LETTER_PAIRS: [[&str; 2]; 3] = [["u", "v"], ["i", "j"], ["x", "y"]];
/// How the names of two columns differ, at their starts or their ends: `V1` and `V2`, say.
const AFFIX_PAIRS: [[&str; 2]; 4] = [["1", "2"], ["a", "b"], ["from", "to"], ["source", "target"]];
const INDEX_NAMES: [&str; 7] = ["", "id", "index", "unnamed0", "edge", "edgeid", "row"];
#[rustfmt::skip]
const ATTRIBUTE_NAMES: [&str; 12] = [
    "weight", "w", "cost", "length", "distance", "capacity", "value", "label", "type", "color", "colour", "note",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstRow {
    Edge,
    /// The names of the columns.
    Names,
    /// The numbers of vertices and edges.
    Counts {
        order: usize,
    },
    /// An edge, or this.
    Doubtful {
        other_reading: &'static str,
    },
}

fn plain_names(row: &Row) -> Vec<String> {
    row.filled().iter().map(|cell| plain_name(cell)).collect()
}

fn usual_ends(row: &Row) -> Option<Ends> {
    let names = plain_names(row);
    let position = |usual: &[&str]| names.iter().position(|name| usual.contains(&name.as_str()));
    Some([position(USUAL_NAMES[0])?, position(USUAL_NAMES[1])?])
}

/// The first two neighbouring columns whose names are a pair.
fn paired_ends(row: &Row) -> Option<Ends> {
    let is_pair = |pair: &[String]| {
        let differ_by = |[left, right]: &[&str; 2]| {
            let by_start = pair[0].strip_prefix(left).zip(pair[1].strip_prefix(right));
            let by_end = pair[0].strip_suffix(left).zip(pair[1].strip_suffix(right));
            by_start.iter().chain(&by_end).any(|(a, b)| a == b)
        };
        let are_words = !pair.iter().any(|name| is_number(name));
        LETTER_PAIRS.iter().any(|letters| pair == letters)
            || are_words && AFFIX_PAIRS.iter().any(differ_by)
    };
    let at = plain_names(row).windows(2).position(is_pair)?;
    Some([at, at + 1])
}

/// The lines from the header on, if a title stands above one, and otherwise all of them.
pub(in crate::graph::formats) fn without_title(
    lines: &[Line],
    separator: Option<char>,
    options: ReadOptions,
) -> &[Line] {
    let split = |(at, line)| Some((at, Splitter::first_row(line, separator, Brackets::Group)?));
    let contents = lines.iter().enumerate();
    let contents = contents.filter(|(_, line)| has_content(&line.text));
    let head: Vec<(usize, Row)> = contents.take(HEAD_LINES).filter_map(split).collect();
    let is_numeric = |row: &Row| is_number(row.cell(0)) && is_number(row.cell(1));
    let follows_title = |&index: &usize| {
        let above = &head[..index];
        let row = &head[index].1;
        let below = &head[index + 1..];
        let recurs = |cell: &str| {
            let is_in = |(_, other): &(usize, Row)| other.cells.iter().any(|other| other == cell);
            !cell.is_empty() && below.iter().any(is_in)
        };
        let may_be_edge = |(_, title): &(usize, Row)| {
            let touches = |cell: &String| !cell.is_empty() && row.cells.contains(cell);
            let is_joined = recurs(title.cell(0)) || title.cells.iter().any(touches);
            is_numeric(title) || title.width() == row.width() && is_joined
        };
        let has_corner = row.cell(0).is_empty() && row.width() > 2;
        if has_corner && above.iter().all(|(_, title)| title.width() == 1) {
            return true;
        }
        let heads_numbers = !below.is_empty() && below.iter().all(|(_, row)| is_numeric(row));
        let ends = usual_ends(row).or(paired_ends(row).filter(|_| heads_numbers));
        ends.is_some_and(|ends| !ends.iter().any(|&end| recurs(row.cell(end))))
            && !above.iter().any(may_be_edge)
    };
    let header = (0..head.len()).find(follows_title);
    let is_headed = head
        .first()
        .is_some_and(|(_, row)| usual_ends(row).is_some());
    match header.filter(|_| options.header != Some(false) && !is_headed) {
        Some(index) => &lines[head[index].0..],
        None => lines,
    }
}

/// What the first row is, given what the user has `said` about a header.
pub(super) fn classify(rows: &[Row], said: Option<bool>) -> FirstRow {
    let first = &rows[0];
    let rest = &rows[1..];
    let counts = order_if_counts(first, rest).map(|order| FirstRow::Counts { order });
    let doubtful = |other_reading| FirstRow::Doubtful { other_reading };
    match said {
        Some(true) => counts.unwrap_or(FirstRow::Names),
        Some(false) => FirstRow::Edge,
        None if counts.is_some() => doubtful("the numbers of vertices and edges"),
        None => match is_header(first, rest) {
            Some(true) => FirstRow::Names,
            Some(false) => FirstRow::Edge,
            None => doubtful("a header"),
        },
    }
}

fn vertex_names(rows: &[Row]) -> HashSet<&str> {
    let ends = rows.iter().flat_map(|row| [row.cell(0), row.cell(1)]);
    ends.collect()
}

/// The number of vertices, if `first` could be `N M`, or a sparse matrix's `N N M`.
fn order_if_counts(first: &Row, rest: &[Row]) -> Option<usize> {
    let numbers = first.filled().iter().map(|cell| whole_number(cell));
    let (order, size) = match numbers.collect::<Option<Vec<_>>>()?[..] {
        [order, size] => (order, size),
        [order, columns, size] if order == columns => (order, size),
        _ => return None,
    };
    let is_listed_both_ways = || {
        let arcs: HashSet<_> = rest.iter().map(|row| (row.cell(0), row.cell(1))).collect();
        arcs.iter().all(|&(u, v)| arcs.contains(&(v, u)))
    };
    let counts_rows =
        size == rest.len() || size.checked_mul(2) == Some(rest.len()) && is_listed_both_ways();
    if !counts_rows || rest.is_empty() {
        return None;
    }
    let names = vertex_names(rest);
    let is_in_range = |name: &&str| whole_number(name).is_none_or(|number| number <= order);
    (names.len() <= order && names.iter().all(is_in_range)).then_some(order)
}

/// Whether `first` names the columns, or `None` if that cannot be told.
fn is_header(first: &Row, rest: &[Row]) -> Option<bool> {
    if usual_ends(first).is_some() {
        return Some(true);
    } else if rest.is_empty() || first.width() < 2 || first.cells.iter().any(|c| is_attributes(c)) {
        return Some(false);
    }
    let is_numeric = |column| rest.iter().all(|row| is_number(row.cell(column)));
    let has_number = first.cells.iter().any(|cell| is_number(cell));
    let heads_index = first.cell(0).is_empty() && first.width() > 2;
    let heads_numbers = is_numeric(0) && is_numeric(1) || (2..first.width()).any(is_numeric);
    if heads_index || !has_number && heads_numbers {
        return Some(true);
    }
    let names = vertex_names(rest);
    let ends = [first.cell(0), first.cell(1)];
    if has_number {
        // A title such as `Graph 1`, or the `0,1` that pandas gives to nameless columns.
        let is_stray = |name: &&str| !is_number(name) && !names.contains(name);
        let is_title = is_numeric(0) && is_numeric(1) && ends.iter().any(is_stray);
        let numbers_columns = ends == ["0", "1"] && !names.iter().any(|name| is_number(name));
        return (!is_title && !numbers_columns).then_some(false);
    }
    let stem = |name: &str| name.trim_end_matches(char::is_numeric).to_owned();
    let stems: HashSet<String> = names.iter().map(|name| stem(name)).collect();
    let are_letters = ends.iter().all(|name| name.chars().count() == 1);
    let is_like_the_rest = ends.iter().any(|name| stems.contains(&stem(name)));
    let are_column_letters = LETTER_PAIRS.contains(&ends);
    if is_like_the_rest || are_letters && !are_column_letters {
        Some(false)
    } else if paired_ends(first).is_some() && !are_column_letters {
        Some(true)
    } else {
        None
    }
}

/// The columns of `body` that hold the ends.
pub(super) fn ends(header: &Row, body: &[Row], options: ReadOptions) -> Result<Ends> {
    let width = |row: &Row| {
        let has_attributes = row.filled().last().is_some_and(|cell| is_attributes(cell));
        row.width() - usize::from(has_attributes)
    };
    // R gives each row a name in quotes, and that column none.
    let is_named_by_r = |row: &Row| row.starts_quoted && row.cells.len() == header.cells.len() + 1;
    let shift = usize::from(body.iter().all(is_named_by_r));
    let is_too_wide = |row: &&Row| width(row) > header.width().max(2) + shift;
    let is_vouched = options.format.is_some() || options.header.is_some();
    if let Some(row) = body.iter().find(is_too_wide).filter(|_| !is_vouched) {
        bail!(
            "line {}: {} cells, and the header has {}: give each column a name, \
             and put names with separators in quotes",
            row.line,
            row.width(),
            header.width()
        );
    }
    let has_only_bits = |row: &Row| [1, 2].iter().all(|&at| ["0", "1"].contains(&row.cell(at)));
    ensure!(
        is_vouched
            || usual_ends(header).is_some()
            || body.len() < 2
            || !body.iter().all(has_only_bits),
        "line {}: this looks like a matrix with labels, but it is not square",
        header.line
    );
    let names = plain_names(header);
    let start = usize::from(names.len() > 2 && INDEX_NAMES.contains(&names[0].as_str()));
    let is_attribute = |name: &String| ATTRIBUTE_NAMES.contains(&name.as_str());
    let leaves_no_choice =
        names.iter().skip(start + 2).all(is_attribute) || body.iter().all(|row| width(row) <= 2);
    let by_position = (leaves_no_choice || is_vouched).then_some([start, start + 1]);
    match usual_ends(header).or(paired_ends(header)).or(by_position) {
        Some(ends) => Ok(ends.map(|end| end + shift)),
        None => Err(unknown_format(
            header.line,
            "no column is called `graph6`, and no two are called `source` and `target`",
        )),
    }
}
