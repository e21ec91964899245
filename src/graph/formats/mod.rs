//! Graph files.
//!
//! A [`Reader`] looks at the first lines. graph6 and sparse6 stream, alone or as a column of a
//! table. Other text is read whole, and `recognise` decides what it is. Almost anything could be
//! taken for an edge list, so that reading comes last and has to be earned: see `edge_list`.

mod adjacency;
mod dimacs;
mod edge_list;
mod encoded;
mod graph_table;
mod matrix;
mod pasted;
mod reader;
mod recognise;

pub use encoded::{Encoded, TableRow};
pub use reader::{Chunk, Reader};

use super::{Graph, graph6};
use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use serde::Deserialize;
use std::io::Write;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// Where to turn with a file that is not read.
const RECIPE: &str = "see \"Other formats\" in docs/graphs.md";

/// A way of writing graphs as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// One graph a line; reading also takes sparse6, and a table with a column of either
    #[cfg_attr(feature = "cli", value(alias = "g6"))]
    Graph6,
    /// One graph a line, for sparse graphs; reading also takes graph6
    #[cfg_attr(feature = "cli", value(alias = "s6"))]
    Sparse6,
    /// `p edge N M`, then `e U V`; reading also takes PACE
    #[cfg_attr(feature = "cli", value(alias = "pace"))]
    #[serde(alias = "pace")]
    Dimacs,
    /// Two vertex names a line
    #[cfg_attr(feature = "cli", value(aliases = ["edgelist", "edge-list"]))]
    #[serde(alias = "edgelist", alias = "edge-list")]
    Edges,
    /// `V: U W ...` for each vertex; reading also takes it without the colon
    #[cfg_attr(feature = "cli", value(alias = "list"))]
    #[serde(alias = "list")]
    Adjacency,
    /// Rows of 0 and 1
    Matrix,
}

impl Format {
    fn of_extension(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_ascii_lowercase().to_str()? {
            "g6" | "s6" | "graph6" | "sparse6" => Self::Graph6,
            "col" | "clq" | "dimacs" | "gr" => Self::Dimacs,
            "edgelist" | "edges" | "el" => Self::Edges,
            "lst" => Self::Adjacency,
            "mat" => Self::Matrix,
            _ => return None,
        })
    }

    /// Writes one graph. In all formats but [`Self::Edges`], more may follow it.
    ///
    /// # Errors
    /// If writing fails, or the format cannot hold the graph.
    pub fn write(self, graph: &Graph, out: &mut impl Write) -> Result<()> {
        let too_large = matches!(self, Self::Graph6 | Self::Matrix) && graph.order() > 30_000;
        ensure!(
            !too_large,
            "this format is limited to 30000 vertices: use --format sparse6"
        );
        ensure!(
            graph.order() > 0 || !matches!(self, Self::Edges | Self::Adjacency | Self::Matrix),
            "this format cannot hold a graph without vertices"
        );
        match self {
            Self::Graph6 => writeln!(out, "{}", graph6::to_graph6(graph))?,
            Self::Sparse6 => writeln!(out, "{}", graph6::to_sparse6(graph))?,
            Self::Dimacs => dimacs::write(graph, out)?,
            Self::Edges => edge_list::write(graph, out)?,
            Self::Adjacency => adjacency::write(graph, out)?,
            Self::Matrix => matrix::write(graph, out)?,
        }
        Ok(())
    }
}

/// What the user says about a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// The format, if the extension and the text are not to decide.
    pub format: Option<Format>,
    /// Whether an edge list's first row names its columns, if the text is not to decide.
    pub header: Option<bool>,
    /// Whether loops are ignored rather than refused.
    pub drop_loops: bool,
}

/// A graph with the names that its file gave the vertices.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// The graph.
    pub graph: Graph,
    /// The name of each vertex.
    pub names: Vec<String>,
    /// The line on which the graph starts.
    pub line: usize,
}

/// The error for text that is in none of the formats.
fn unknown_format(line: usize, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("line {line}: {cause}, so the file is in no known format; {RECIPE}")
}

/// A line's number and its trimmed text, which is neither blank nor a comment.
type Content<'a> = (usize, &'a str);

/// Collects the edges of one graph as a file gives them.
#[derive(Default)]
struct Builder {
    names: Vec<String>,
    edges: Vec<(usize, usize)>,
    /// The vertices that [`Self::vertex`] has added.
    index: HashMap<String, usize>,
}

impl Builder {
    /// Vertices with these names.
    fn named(names: Vec<String>) -> Self {
        Self {
            names,
            ..Self::default()
        }
    }

    /// Vertices called `1..=order`.
    fn numbered(order: usize) -> Self {
        Self::named((1..=order).map(|v| v.to_string()).collect())
    }

    /// The vertex called `name`, which is added if it is new.
    fn vertex(&mut self, name: &str) -> usize {
        if let Some(&known) = self.index.get(name) {
            return known;
        }
        // macOS stores an accent apart from its letter.
        let composed: String = name.nfc().collect();
        *self.index.entry(composed).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }

    fn add(&mut self, u: usize, v: usize, line: usize, options: ReadOptions) -> Result<()> {
        if u != v {
            self.edges.push((u, v));
        } else if !options.drop_loops {
            bail!(
                "line {line}: vertex {} has a loop; --drop-loops ignores loops",
                self.names[u]
            );
        }
        Ok(())
    }

    fn finish(self, line: usize) -> Result<Labelled> {
        let graph = Graph::from_edges(self.names.len(), &self.edges)
            .with_context(|| format!("line {line}"))?;
        Ok(Labelled {
            graph,
            names: self.names,
            line,
        })
    }
}
