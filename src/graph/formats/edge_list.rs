//! Edge lists: two vertex names a row, perhaps with a header and further columns.

use super::{Builder, Labelled, Line, ReadOptions, fields};
use crate::graph::Graph;
use anyhow::{Result, bail, ensure};
use foldhash::HashMap;
use std::borrow::Cow;
use std::io::Write;

const ENDS: [&[&str]; 2] = [
    &[
        "source",
        "from",
        "src",
        "tail",
        "start",
        "node1",
        "vertex1",
        "id1",
        "fromnodeid",
        "sourceid",
    ],
    &[
        "target",
        "to",
        "dst",
        "dest",
        "head",
        "end",
        "node2",
        "vertex2",
        "id2",
        "tonodeid",
        "targetid",
        "destination",
    ],
];

type Row<'a> = (usize, Vec<Cow<'a, str>>);

pub(super) fn read(lines: &[Line], options: ReadOptions) -> Result<Labelled> {
    let separator = fields::separator(lines[0].1);
    let split = |&(line, text): &(usize, _)| (line, fields::split(text, separator));
    let rows: Vec<Row> = lines
        .iter()
        .map(split)
        .filter(|(_, row)| !row.is_empty())
        .collect();
    let Some((first, heading)) = rows.first() else {
        bail!("line {}: there are no edges", lines[0].0)
    };
    ensure!(
        heading[0] != "graph6",
        "line {first}: this is a table of results; its first column holds the graphs"
    );
    let named = named_columns(heading);
    let has_header = options
        .header
        .unwrap_or_else(|| named.is_some() || only_first_row_is_words(&rows));
    ensure!(
        rows.len() > usize::from(has_header),
        "line {first}: there is a header but no edge"
    );
    let columns = named.filter(|_| has_header).unwrap_or([0, 1]);
    // More columns than a weight are as likely to be further neighbours.
    let widest = if has_header || options.format.is_some() {
        usize::MAX
    } else {
        3
    };

    let (mut builder, mut index) = (Builder::default(), HashMap::default());
    for (line, row) in &rows[usize::from(has_header)..] {
        let [Some(u), Some(v)] =
            columns.map(|column| row.get(column).filter(|name| !name.is_empty()))
        else {
            bail!(
                "line {line}: an edge needs two vertex names, and this row is `{}`",
                row.join(&separator.to_string())
            );
        };
        ensure!(
            row.len() <= widest,
            "line {line}: {} columns; if the first two are an edge, say --format edges",
            row.len()
        );
        for name in [u, v] {
            let is_cut =
                name.matches(['(', '[', '{']).count() != name.matches([')', ']', '}']).count();
            ensure!(
                !is_cut,
                "line {line}: `{name}` looks like part of a name; put names with separators in quotes"
            );
            ensure!(
                !["-", "--", "->"].contains(&&**name),
                "line {line}: write an edge as two names, without `{name}`"
            );
        }
        let [u, v] = [u, v].map(|name| {
            *index.entry(&**name).or_insert_with(|| {
                builder.names.push(name.to_string());
                builder.names.len() - 1
            })
        });
        builder.add(u, v, *line, options)?;
    }
    refuse_equal_numbers(&builder.names, *first)?;
    builder.finish(*first)
}

fn named_columns(heading: &[Cow<str>]) -> Option<[usize; 2]> {
    let plain = |field: &str| {
        field
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let [from, to] = ENDS.map(|names| {
        heading
            .iter()
            .position(|field| names.contains(&plain(field).as_str()))
    });
    Some([from?, to?])
}

fn only_first_row_is_words(rows: &[Row]) -> bool {
    let numbers = |row: &[Cow<str>]| {
        row.iter()
            .filter(|field| fields::number(field).is_some())
            .count()
    };
    rows.len() > 1
        && numbers(&rows[0].1) == 0
        && rows[1..]
            .iter()
            .all(|(_, row)| numbers(&row[..row.len().min(2)]) == 2)
}

/// Spreadsheets and pandas turn `1` into `1.0` in some cells, which would split a vertex in two.
fn refuse_equal_numbers(names: &[String], line: usize) -> Result<()> {
    let mut seen = HashMap::default();
    for name in names {
        let whole = name
            .split_once('.')
            .filter(|(_, zeros)| zeros.bytes().all(|b| b == b'0'))
            .map_or(&**name, |(whole, _)| whole);
        if let Some(other) = whole
            .parse::<i128>()
            .ok()
            .filter(|_| !name.starts_with('0') || whole == "0")
            .and_then(|value| seen.insert(value, name))
        {
            bail!(
                "line {line} on: `{other}` and `{name}` may or may not be one vertex; spell each vertex one way"
            );
        }
    }
    Ok(())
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
