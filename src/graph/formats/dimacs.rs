//! DIMACS (`p edge`, `p col`) and its PACE dialect (`p tw`, `p ds`, ...), whose edge lines lack the `e`.

use super::{Builder, Content, Labelled, ReadOptions};
use crate::graph::{Graph, check_limits};
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;

const PROBLEMS: [&str; 11] = [
    "edge", "edges", "col", "clq", "tw", "ds", "td", "tdp", "vc", "cep", "tww",
];

fn is_comment(text: &str) -> bool {
    text.starts_with(['c', 'C'])
}

fn starts_graph(text: &str) -> bool {
    text.split_whitespace()
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("p"))
}

/// Whether there is a `p` line, or there are `e` lines that have lost it.
pub(super) fn is_dimacs(lines: &[Content]) -> bool {
    let has_form = |text: &str, mark: &str, count| {
        let mut words = text.split_whitespace();
        words
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(mark))
            && words.count() >= count
    };
    let names_problem = |text: &str| {
        text.split_whitespace()
            .nth(1)
            .is_some_and(|word| PROBLEMS.contains(&word))
    };
    let mut content = lines
        .iter()
        .map(|&(_, text)| text)
        .filter(|text| !is_comment(text))
        .peekable();
    content
        .clone()
        .any(|text| has_form(text, "p", if names_problem(text) { 2 } else { 3 }))
        || content.peek().is_some()
            && content.all(|text| {
                has_form(text, "e", 2) && text[1..].trim().starts_with(char::is_numeric)
            })
}

pub(super) fn read(lines: &[Content], options: ReadOptions) -> Result<Vec<Labelled>> {
    let content: Vec<Content> = lines
        .iter()
        .copied()
        .filter(|(_, text)| !is_comment(text))
        .collect();
    ensure!(
        !content.is_empty(),
        "line {}: there are only comments, and no line `p edge N M`",
        lines[0].0
    );
    content
        .chunk_by(|_, (_, text)| !starts_graph(text))
        .map(|lines| read_one(lines, options))
        .collect()
}

fn read_one(lines: &[Content], options: ReadOptions) -> Result<Labelled> {
    let whole = |word: &str, line| {
        word.parse::<u128>()
            .ok()
            .with_context(|| format!("line {line}: `{word}` is not a whole number"))
    };
    let (first, header) = lines[0];
    let ["p" | "P", problem, order, size] = header.split_whitespace().collect::<Vec<_>>()[..]
    else {
        bail!("line {first}: expected `p edge N M`, found `{header}`");
    };
    ensure!(
        PROBLEMS.contains(&problem.to_lowercase().as_str()),
        "line {first}: `p {problem}` is not an undirected graph"
    );
    let order = whole(order, first)?;
    let promised = whole(size, first)?;
    check_limits(order, promised).with_context(|| format!("line {first}"))?;
    let mut builder = Builder::numbered(order as usize);
    let mut edge_lines = 0;
    for &(line, text) in &lines[1..] {
        let ends = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["n" | "v", _, _] => continue,
            ["e" | "E", u, v] | ["e" | "E", u, v, _] | [u, v] => [whole(u, line)?, whole(v, line)?],
            _ => bail!("line {line}: expected `e U V`, found `{text}`"),
        };
        if let Some(end) = ends.iter().find(|end| !(1..=order).contains(end)) {
            bail!("line {line}: there is no vertex {end}: the header gives 1 to {order}");
        }
        builder.add(ends[0] as usize - 1, ends[1] as usize - 1, line, options)?;
        edge_lines += 1;
    }
    let loops = edge_lines - builder.edges.len() as u128;
    let labelled = builder.finish(first)?;
    // A header may count the lines or the edges, which differ if each is listed in both directions.
    let edges = labelled.graph.size() as u128;
    if ![edge_lines, edges, edges + loops].contains(&promised) {
        bail!(
            "line {first}: the header promises {promised} edges, but the file has {edge_lines} edge lines"
        );
    }
    Ok(labelled)
}

pub(super) fn write(graph: &Graph, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "p edge {} {}", graph.order(), graph.size())?;
    graph
        .edges()
        .try_for_each(|(u, v)| writeln!(out, "e {} {}", u + 1, v + 1))
}
