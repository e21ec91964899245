//! Adjacency lists and matrices, as the House of Graphs writes them: one graph after another.

use super::{Builder, Labelled, Line, ReadOptions, fields};
use crate::graph::Graph;
use anyhow::{Context, Result, bail, ensure};
use foldhash::{HashMap, HashSet};
use std::io::Write;

/// The vertex and the rest of a line `V: U W`. A colon inside a name, as in `a:1 b:2`, is not one.
fn split_list_line(text: &str) -> Option<(&str, &str)> {
    let (head, rest) = text.split_once(':')?;
    let is_marked = rest.is_empty() || rest.starts_with([' ', '\t']) || head.parse::<u64>().is_ok();
    (is_marked && !rest.contains(':') && !head.trim().contains([' ', '\t', ',', ';']))
        .then_some((head.trim(), rest))
}

pub(super) fn is_list_line(text: &str) -> bool {
    split_list_line(text).is_some()
}

pub(super) fn read_lists(lines: &[Line], options: ReadOptions) -> Result<Vec<Labelled>> {
    let (mut graphs, mut rows, mut listed) = (
        Vec::new(),
        Vec::<(usize, &str, &str)>::new(),
        HashSet::default(),
    );
    for &(line, text) in lines {
        let (head, rest) = split_list_line(text)
            .with_context(|| format!("line {line}: expected `V: U W ...`, found `{text}`"))?;
        if listed.contains(head) {
            ensure!(
                head == rows[0].1,
                "line {line}: vertex {head} is listed twice"
            );
            graphs.push(read_list(&std::mem::take(&mut rows), options)?);
            listed.clear();
        }
        listed.insert(head);
        rows.push((line, head, rest));
    }
    graphs.push(read_list(&rows, options)?);
    Ok(graphs)
}

fn read_list(rows: &[(usize, &str, &str)], options: ReadOptions) -> Result<Labelled> {
    let index: HashMap<&str, usize> = rows.iter().map(|&(_, head, _)| head).zip(0..).collect();
    let mut builder = Builder {
        names: rows.iter().map(|&(_, head, _)| head.into()).collect(),
        edges: Vec::new(),
    };
    for (v, &(line, _, rest)) in rows.iter().enumerate() {
        for name in rest
            .split([' ', '\t', ',', ';'])
            .filter(|name| !name.is_empty())
        {
            let u = index
                .get(name)
                .with_context(|| format!("line {line}: vertex {name} has no line of its own"))?;
            builder.add(*u, v, line, options)?;
        }
    }
    builder.finish(rows[0].0)
}

/// The entries of a row, which may be written without separators.
fn entries(text: &str) -> Vec<String> {
    match &fields::split(text, fields::separator(text))[..] {
        [word] if word.bytes().all(|b| b.is_ascii_digit()) => {
            word.chars().map(String::from).collect()
        }
        row => row.iter().map(|field| field.to_string()).collect(),
    }
}

/// Whether all entries are 0 or 1, and there are more than one edge's worth, or the rows make a
/// square of numbers with a zero diagonal.
pub(super) fn could_be_matrix(lines: &[Line]) -> bool {
    let is_bit = |entry: &String| matches!(fields::number(entry), Some(0.0 | 1.0));
    let has_zero_diagonal = |(i, &(_, text)): (usize, &Line)| {
        let row = entries(text);
        row.len() == lines.len()
            && fields::number(&row[i]) == Some(0.0)
            && row.iter().all(|entry| fields::number(entry).is_some())
    };
    let width = entries(lines[0].1).len();
    let is_more_than_an_edge = width > 3 || width == 3 && lines.len() > 1;
    is_more_than_an_edge
        && lines
            .iter()
            .all(|(_, text)| entries(text).iter().all(is_bit))
        || lines.iter().enumerate().all(has_zero_diagonal)
            && (width != 2
                || lines
                    .iter()
                    .all(|(_, text)| entries(text).iter().all(is_bit)))
}

pub(super) fn read_matrices(mut lines: &[Line], options: ReadOptions) -> Result<Vec<Labelled>> {
    let mut graphs = Vec::new();
    while let Some(&(first, text)) = lines.first() {
        let order = entries(text).len().max(1);
        let Some((rows, rest)) = lines.split_at_checked(order) else {
            let missing = lines.len() + 1;
            bail!(
                "line {first}: the matrix is not square: it has {order} columns, but no cell in row {missing}, column 1"
            );
        };
        graphs.push(read_matrix(rows, options)?);
        if let Some(&(line, _)) = rest
            .first()
            .filter(|&&(line, _)| line == rows[order - 1].0 + 1)
        {
            bail!(
                "line {line}: the matrix is not square: it has {order} columns, and a cell in row {}, column 1",
                order + 1
            );
        }
        lines = rest;
    }
    Ok(graphs)
}

fn read_matrix(rows: &[Line], options: ReadOptions) -> Result<Labelled> {
    let (order, mut builder) = (rows.len(), Builder::numbered(rows.len()));
    let mut ones: Vec<Vec<bool>> = Vec::new();
    for (i, &(line, text)) in rows.iter().enumerate() {
        let row = entries(text);
        let place = |j: usize| format!("line {line}: row {}, column {}", i + 1, j + 1);
        if row.len() != order {
            bail!(
                "{}: the matrix is not square: this row has {} cells, not {order}",
                place(row.len().min(order)),
                row.len()
            );
        }
        let bit = |(j, entry): (usize, &String)| match fields::number(entry) {
            Some(value @ (0.0 | 1.0)) => Ok(value == 1.0),
            _ => bail!("{}: expected 0 or 1, found `{entry}`", place(j)),
        };
        ones.push(row.iter().enumerate().map(bit).collect::<Result<_>>()?);
        for (j, earlier) in ones.iter().enumerate() {
            ensure!(
                ones[i][j] == earlier[i],
                "{}: the matrix is not symmetric: row {}, column {} differs",
                place(j),
                j + 1,
                i + 1
            );
            if ones[i][j] {
                builder.add(j, i, line, options)?;
            }
        }
    }
    builder.finish(rows[0].0)
}

pub(super) fn write_lists(graph: &Graph, out: &mut impl Write) -> std::io::Result<()> {
    for v in graph.vertices() {
        write!(out, "{}:", v + 1)?;
        graph
            .neighbours(v)
            .try_for_each(|u| write!(out, " {}", u + 1))?;
        writeln!(out)?;
    }
    writeln!(out)
}

pub(super) fn write_matrix(graph: &Graph, out: &mut impl Write) -> std::io::Result<()> {
    for v in graph.vertices() {
        let row: Vec<_> = graph
            .vertices()
            .map(|u| if graph.has_edge(v, u) { "1" } else { "0" })
            .collect();
        writeln!(out, "{}", row.join(" "))?;
    }
    writeln!(out)
}
