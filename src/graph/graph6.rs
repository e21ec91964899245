//! McKay's graph6 and sparse6 formats, one graph a line.

use super::symmetry::{from_dense, to_dense, to_sparse};
use super::{Graph, MAX_ORDER, check_limits};
use anyhow::{Result, anyhow, bail, ensure};
use canonaut::graph6::{self, Graph6Error, Record};

/// Reads one line of graph6 or sparse6.
///
/// ```
/// let triangle = graphgames::graph::graph6::parse("Bw")?;
/// assert_eq!((triangle.order(), triangle.size()), (3, 3));
/// # anyhow::Ok(())
/// ```
///
/// # Errors
/// If the line is malformed, or the graph is beyond the limits.
pub fn parse(line: &str) -> Result<Graph> {
    parse_line(line, false)
}

/// A line without surrounding blanks or a `>>graph6<<` or `>>sparse6<<` header.
pub fn strip_header(line: &str) -> &str {
    let line = line.trim_ascii();
    line.strip_prefix(">>graph6<<")
        .or_else(|| line.strip_prefix(">>sparse6<<"))
        .unwrap_or(line)
}

pub(crate) fn parse_line(line: &str, drop_loops: bool) -> Result<Graph> {
    let line = strip_header(line);
    let record = graph6::parse_record_limited(line.as_bytes(), MAX_ORDER as usize);
    match record.map_err(|error| explain(error, line))? {
        Record::Graph6(dense) => {
            let degree_sum: u64 = dense
                .adjacency
                .iter()
                .map(|row| u64::from(row.count_ones()))
                .sum();
            check_limits(dense.number_of_vertices.into(), (degree_sum / 2).into())?;
            Ok(from_dense(
                &dense.adjacency,
                dense.number_of_vertices as usize,
                degree_sum as usize,
            ))
        }
        Record::Sparse6(sparse) => {
            let order = sparse.number_of_vertices as usize;
            let arcs =
                (0..order).flat_map(|v| sparse.neighbors(v).iter().map(move |&u| (u as usize, v)));
            let edges: Vec<_> = arcs
                .filter(|&(u, v)| u < v || u == v && !drop_loops)
                .collect();
            Graph::from_edges(order, &edges).map_err(|error| match error {
                super::GraphError::Loop(_) => anyhow!("{error}; --drop-loops ignores loops"),
                other => other.into(),
            })
        }
        _ => bail!("this is digraph6, and the games are played on undirected graphs"),
    }
}

fn explain(error: Graph6Error, line: &str) -> anyhow::Error {
    let format = if line.starts_with(':') {
        "sparse6"
    } else {
        "graph6"
    };
    let skipped = usize::from(line.starts_with([':', '&']));
    if let Some((column, bad)) = line
        .chars()
        .enumerate()
        .skip(skipped)
        .find(|(_, c)| !('?'..='~').contains(c))
    {
        return anyhow!(
            "bad character {bad:?} in column {}: {format} uses only `?` to `~`",
            column + 1
        );
    }
    match error {
        Graph6Error::UnexpectedEnd | Graph6Error::EmptyInput => {
            anyhow!("the {format} line is too short")
        }
        Graph6Error::TrailingData => {
            anyhow!("the {format} line is too long for its number of vertices")
        }
        Graph6Error::UnsupportedOrder => anyhow!("too many vertices: the limit is {MAX_ORDER}"),
        other => anyhow!("not valid {format}: {other}"),
    }
}

/// The graph as graph6, which takes `n^2 / 12` bytes.
pub fn to_graph6(graph: &Graph) -> String {
    text(|out| graph6::write_graph6(&to_dense(graph), out))
}

/// The graph as sparse6, which suits large graphs with few edges.
pub fn to_sparse6(graph: &Graph) -> String {
    text(|out| graph6::write_sparse6(&to_sparse(graph), out))
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut line = Vec::with_capacity(64);
    write(&mut line).expect("a simple graph can be written to memory");
    line.pop();
    String::from_utf8(line).expect("graph6 and sparse6 are ASCII")
}

/// The sparse6 of the graph `previous` with the edges toggled that a line of incremental sparse6 lists.
pub(super) fn apply_increment(previous: &str, changes: &str) -> Result<String> {
    ensure!(
        !previous.is_empty(),
        "incremental sparse6 needs a graph before it"
    );
    let before = parse(previous)?;
    // An increment is sparse6 without the order, which is all that an edgeless graph's line holds.
    let edgeless = Graph::build(before.order(), std::iter::empty());
    let toggled = parse(&(to_sparse6(&edgeless) + changes))?;
    let kept = before.edges().filter(|&(u, v)| !toggled.has_edge(u, v));
    let added = toggled.edges().filter(|&(u, v)| !before.has_edge(u, v));
    Ok(to_sparse6(&Graph::build(before.order(), kept.chain(added))))
}
