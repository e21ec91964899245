//! Deciding what a text is, when it is not graph6.

use super::{
    Content, Format, Labelled, ReadOptions, adjacency, dimacs, edge_list, matrix, pasted,
    unknown_format,
};
use crate::sheet::{Brackets, Line, Row, Splitter, has_content};
use anyhow::{Result, bail};

/// How files of other programs start, in lower case and without blanks.
const SIGNATURES: [(&str, &str); 14] = [
    ("<?xml", "GraphML or other XML"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("graph[", "GML"),
    ("creator\"", "GML"),
    ("graph{", "DOT"),
    ("strictgraph", "DOT"),
    ("strictdigraph", "DOT"),
    ("/*", "DOT"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("%%matrixmarket", "Matrix Market"),
    ("leda.graph", "LEDA"),
    ("pk\u{3}\u{4}", "a workbook or a zip file"),
];

/// Refuses a first line that belongs to a format which is not read.
pub(super) fn refuse_foreign(line: &Line) -> Result<()> {
    /// More than any signature, with its blanks.
    const ENOUGH: usize = 60;
    let start: String = line.text.chars().take(ENOUGH).collect();
    let start = start.trim().to_lowercase();
    // Letters and brackets alone may be graph6.
    let may_be_graph6 = start.chars().all(|c| ('?'..='~').contains(&c)) && start.len() == ENOUGH;
    let joined = start.replace([' ', '\t'], "");
    let signed = SIGNATURES.iter().find(|(mark, _)| joined.starts_with(mark));
    let opens_block = start.ends_with(" {") || start.contains("{ ") || start.contains("--");
    let is_dot = opens_block && (start.starts_with("graph ") || start.starts_with("digraph "));
    match signed.map(|(_, name)| *name).or(is_dot.then_some("DOT")) {
        Some(name) if !may_be_graph6 => Err(unknown_format(
            line.number,
            format!("this looks like {name}"),
        )),
        _ => Ok(()),
    }
}

/// The graphs in `lines`, which are in `format` if the user or the extension has given one.
pub(super) fn read(
    lines: &[Line],
    format: Option<Format>,
    separator: Option<char>,
    options: ReadOptions,
) -> Result<Vec<Labelled>> {
    let contents: Vec<Content> = lines
        .iter()
        .filter(|line| has_content(&line.text))
        .map(|line| (line.number, line.text.trim()))
        .collect();
    let Some(&(_, first_text)) = contents.first() else {
        return Ok(Vec::new());
    };
    if format == Some(Format::Dimacs) || format.is_none() && dimacs::is_dimacs(&contents) {
        return dimacs::read(&contents, options);
    }
    if let Some(graphs) = pasted::read(&contents, format, options) {
        return graphs;
    }
    let untitled = edge_list::without_title(lines, separator, options);
    let has_title = untitled.len() < lines.len();
    let is_list = format.is_none() && !has_title && adjacency::is_list_line(first_text);
    if is_list || format == Some(Format::Adjacency) {
        return adjacency::read(&contents, options);
    }
    let mut splitter = Splitter::like(&untitled[0].text, separator, Brackets::Group);
    let mut rows = splitter.rows(untitled)?;
    if rows.is_empty() {
        bail!("line {}: there are no edges", untitled[0].number);
    }
    // A lone row that starts with an empty cell is the header of an empty table.
    if rows.len() > 1 || splitter.separator() == '\t' {
        drop_empty_margin(&mut rows);
    }
    read_rows(&rows, splitter.separator(), format, options)
}

/// A table need not start in a sheet's first column.
fn drop_empty_margin(rows: &mut [Row]) {
    let indent = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().map(indent).min().unwrap_or(0);
    for row in rows {
        row.cells.drain(..margin);
    }
}

/// The graphs in some rows, which are matrices or an edge list.
pub(super) fn read_rows(
    rows: &[Row],
    separator: char,
    format: Option<Format>,
    options: ReadOptions,
) -> Result<Vec<Labelled>> {
    let says_edges = format == Some(Format::Edges);
    let edges = || edge_list::read(rows, separator, says_edges, options);
    if !says_edges {
        if let Some(graph) = matrix::read_labelled(rows, options) {
            return Ok(vec![graph?]);
        } else if format == Some(Format::Matrix) {
            return matrix::read_bare(rows, options);
        }
    }
    if says_edges || options.header.is_some() || !matrix::could_be_bare(rows) {
        return Ok(vec![edges()?]);
    }
    match (matrix::read_bare(rows, options), edges()) {
        (Ok(matrices), Ok(list)) if matrices.len() == 1 && matrices[0].graph != list.graph => {
            bail!(
                "line {}: this reads both as an adjacency matrix and as an edge list: \
                 say --format matrix or --format edges",
                rows[0].line
            )
        }
        (Err(error), Ok(_)) => bail!("{error:#}; if this is an edge list, say --format edges"),
        (matrices, _) => matrices,
    }
}
