//! Adjacency lists, as the House of Graphs writes them: one graph after another.

use super::{Builder, Content, Labelled, ReadOptions};
use crate::graph::Graph;
use anyhow::{Context, Result, ensure};
use foldhash::{HashMap, HashSet};
use std::io::Write;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// The vertex and the rest of a line `V: U W`. A colon inside a name, as in `a:1 b:2`, is not one.
fn split_list_line(text: &str) -> Option<(&str, &str)> {
    let (head, rest) = text.split_once(':')?;
    let is_marked = rest.is_empty() || rest.starts_with([' ', '\t']) || head.parse::<u64>().is_ok();
    (is_marked && !rest.contains(':') && !head.trim().contains(SEPARATORS))
        .then_some((head.trim(), rest))
}

pub(super) fn is_list_line(text: &str) -> bool {
    split_list_line(text).is_some()
}

pub(super) fn read(lines: &[Content], options: ReadOptions) -> Result<Vec<Labelled>> {
    let mut graphs = Vec::new();
    let mut rows = Vec::<(usize, &str, &str)>::new();
    let mut listed = HashSet::default();
    let has_colons = lines.iter().any(|(_, text)| is_list_line(text));
    for &(line, text) in lines {
        let without_colon = || text.split_once(SEPARATORS).unwrap_or((text, ""));
        let (head, rest) = split_list_line(text)
            .or_else(|| (!has_colons).then(without_colon))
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
    let mut builder = Builder::named(rows.iter().map(|&(_, head, _)| head.into()).collect());
    for (v, &(line, _, rest)) in rows.iter().enumerate() {
        for name in rest.split(SEPARATORS).filter(|name| !name.is_empty()) {
            let u = index
                .get(name)
                .with_context(|| format!("line {line}: vertex {name} has no line of its own"))?;
            builder.add(*u, v, line, options)?;
        }
    }
    builder.finish(rows[0].0)
}

pub(super) fn write(graph: &Graph, out: &mut impl Write) -> std::io::Result<()> {
    for v in graph.vertices() {
        write!(out, "{}:", v + 1)?;
        graph
            .neighbours(v)
            .try_for_each(|u| write!(out, " {}", u + 1))?;
        writeln!(out)?;
    }
    writeln!(out)
}
