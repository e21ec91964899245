//! Graph files. graph6 and sparse6 stream a line at a time; the other formats are read whole.

mod adjacency;
mod dimacs;
mod edge_list;
mod fields;

use super::{Graph, graph6};
use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use std::io::{BufRead, Read, Write};
use std::path::Path;

/// A way of writing graphs as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// One graph a line; reading also takes sparse6
    #[value(alias = "g6")]
    Graph6,
    /// One graph a line, for sparse graphs; reading also takes graph6
    #[value(alias = "s6")]
    Sparse6,
    /// `p edge N M`, then `e U V`; reading also takes PACE
    #[value(alias = "pace")]
    #[serde(alias = "pace")]
    Dimacs,
    /// Two vertex names a line
    #[value(aliases = ["edgelist", "edge-list"])]
    #[serde(alias = "edgelist", alias = "edge-list")]
    Edges,
    /// `V: U W ...` for each vertex
    #[value(alias = "list")]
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
            Self::Adjacency => adjacency::write_lists(graph, out)?,
            Self::Matrix => adjacency::write_matrix(graph, out)?,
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

/// Consecutive graphs of a file.
pub enum Chunk {
    /// Lines of graph6 or sparse6, left for many threads to parse.
    Lines {
        /// The lines, without headers, one after another.
        text: String,
        /// For each, where it ends in `text`, and its line number.
        ends: Vec<(usize, usize)>,
    },
    /// Graphs of any other format.
    Graphs(Vec<Labelled>),
}

/// Reads a file or a stream in chunks. Errors name the file and the line.
pub struct Reader {
    name: String,
    input: text::Input,
    options: ReadOptions,
    /// Whether a chunk may end early because no more input is waiting.
    eager: bool,
    line_number: usize,
    /// The last graph, which a line of incremental sparse6 modifies.
    previous: String,
    /// An error that waits for the graphs before it to be delivered.
    failure: Option<anyhow::Error>,
}

impl Reader {
    const CHUNK_LINES: usize = 4096;
    const CHUNK_BYTES: usize = 4 << 20;
    const MAX_LINE: u64 = 1 << 30;

    /// Opens a file, or standard input if the path is `-`.
    pub fn open(path: &Path, mut options: ReadOptions) -> Result<Self> {
        options.format = options.format.or(Format::of_extension(path));
        text::open(path).map(|(name, input)| Self::over(&name, input, options))
    }

    /// Reads `input`, calling it `name` in errors.
    pub fn new(name: &str, input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self::over(name, text::decoded(input), options)
    }

    fn over(name: &str, input: text::Input, options: ReadOptions) -> Self {
        Self {
            name: name.into(),
            input,
            options,
            eager: false,
            line_number: 0,
            previous: String::new(),
            failure: None,
        }
    }

    /// Delivers graphs as they arrive, for a slow pipe, though the chunks then vary from run to run.
    pub fn eager(self) -> Self {
        Self {
            eager: true,
            ..self
        }
    }

    /// The name used in errors.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every graph that is left.
    pub fn read_all(mut self) -> Result<Vec<Labelled>> {
        let mut all = Vec::new();
        while let Some(chunk) = self.next_chunk()? {
            match chunk {
                Chunk::Graphs(graphs) => all.extend(graphs),
                Chunk::Lines { text, ends } => {
                    for (i, &(end, line)) in ends.iter().enumerate() {
                        let start = i.checked_sub(1).map_or(0, |before| ends[before].0);
                        let graph = parse_line(&text[start..end], &self.name, line, self.options)?;
                        all.push(Labelled {
                            names: graph.vertices().map(|v| v.to_string()).collect(),
                            graph,
                            line,
                        });
                    }
                }
            }
        }
        Ok(all)
    }

    /// The next graphs, or `None` at the end.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        let (mut text, mut ends, mut line) = (String::new(), Vec::new(), String::new());
        while self.failure.is_none()
            && ends.len() < Self::CHUNK_LINES
            && text.len() < Self::CHUNK_BYTES
        {
            if self.eager && !ends.is_empty() && self.input.buffer().is_empty() {
                break;
            }
            line.clear();
            match self.read_line(&mut line) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => self.failure = Some(error),
            }
            let content = graph6::strip_header(&line);
            if content.is_empty() || fields::is_comment(content) || self.failure.is_some() {
                continue;
            }
            let streams = |format| matches!(format, Format::Graph6 | Format::Sparse6);
            if !self
                .options
                .format
                .map_or_else(|| looks_like_graph6(content), streams)
            {
                return self
                    .read_whole(line)
                    .map(|graphs| Some(Chunk::Graphs(graphs)));
            }
            self.options.format = Some(Format::Graph6);
            match content
                .strip_prefix(';')
                .map(|changes| graph6::apply_increment(&self.previous, changes))
            {
                None => content.clone_into(&mut self.previous),
                Some(Ok(whole)) => self.previous = whole,
                Some(Err(error)) => {
                    self.failure =
                        Some(error.context(format!("{}, line {}", self.name, self.line_number)));
                    break;
                }
            }
            text.push_str(&self.previous);
            ends.push((text.len(), self.line_number));
        }
        if ends.is_empty() {
            self.failure.take().map_or(Ok(None), Err)
        } else {
            Ok(Some(Chunk::Lines { text, ends }))
        }
    }

    fn read_line(&mut self, text: &mut String) -> Result<bool> {
        self.line_number += 1;
        let read = self
            .input
            .by_ref()
            .take(Self::MAX_LINE)
            .read_line(text)
            .map_err(|error| match error.kind() {
                std::io::ErrorKind::InvalidData => {
                    anyhow!("this is not UTF-8 text: save it as UTF-8, or unpack it")
                }
                _ => error.into(),
            });
        match read {
            Ok(bytes) if bytes as u64 == Self::MAX_LINE => {
                Err(anyhow!("the line is longer than the limit of 1 GiB"))
            }
            other => other.map(|bytes| bytes > 0),
        }
        .with_context(|| format!("{}, line {}", self.name, self.line_number))
    }

    fn read_whole(&mut self, mut text: String) -> Result<Vec<Labelled>> {
        let first = self.line_number;
        while self.read_line(&mut text)? {}
        let numbered = (first..).zip(
            text.lines()
                .flat_map(|line| line.split('\r'))
                .map(str::trim),
        );
        let lines: Vec<Line> = numbered
            .filter(|(_, line)| !line.is_empty() && !fields::is_comment(line))
            .collect();
        read_lines(&lines, self.options).map_err(|error| anyhow!("{}, {error:#}", self.name))
    }
}

/// Parses a line of a [`Chunk::Lines`], naming its place in any error.
pub fn parse_line(text: &str, file: &str, line: usize, options: ReadOptions) -> Result<Graph> {
    graph6::parse_line(text, options.drop_loops).with_context(|| format!("{file}, line {line}"))
}

/// A line's number and its text, which is neither blank nor a comment.
type Line<'a> = (usize, &'a str);

/// A lone word is meant as graph6 even if it is broken, unless it is plainly something else.
fn looks_like_graph6(line: &str) -> bool {
    let is_other =
        line == "c" || line.starts_with(|c: char| c.is_ascii_digit()) || line.ends_with(':');
    line.starts_with([':', ';']) || !(is_other || line.contains([' ', '\t', ',', ';']))
}

fn read_lines(lines: &[Line], options: ReadOptions) -> Result<Vec<Labelled>> {
    let Some(&(first, first_text)) = lines.first() else {
        return Ok(Vec::new());
    };
    let edges = || edge_list::read(lines, options).map(|graph| vec![graph]);
    let format = match options.format {
        Some(format) => format,
        None if dimacs::is_dimacs(lines) => Format::Dimacs,
        None if adjacency::is_list_line(first_text) => Format::Adjacency,
        None if options.header.is_none() && adjacency::could_be_matrix(lines) => {
            let (matrix, list) = (adjacency::read_matrices(lines, options), edges());
            match (&matrix, &list) {
                (Ok(a), Ok(b)) if a.len() > 1 || a[0].graph != b[0].graph => bail!(
                    "line {first}: this reads both as an adjacency matrix and as an edge list: \
                     say --format matrix or --format edges"
                ),
                (Err(error), Ok(_)) => {
                    bail!("{error:#}; if this is an edge list, say --format edges")
                }
                _ => return matrix,
            }
        }
        None => Format::Edges,
    };
    match format {
        Format::Dimacs => dimacs::read(lines, options),
        Format::Adjacency => adjacency::read_lists(lines, options),
        Format::Matrix => adjacency::read_matrices(lines, options),
        Format::Edges | Format::Graph6 | Format::Sparse6 => edges(),
    }
}

/// Collects the edges of one graph as a file gives them.
#[derive(Default)]
struct Builder {
    names: Vec<String>,
    edges: Vec<(usize, usize)>,
}

impl Builder {
    /// Vertices called `1..=order`.
    fn numbered(order: usize) -> Self {
        Self {
            names: (1..=order).map(|v| v.to_string()).collect(),
            edges: Vec::new(),
        }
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
