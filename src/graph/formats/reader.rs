//! Reading a file or a stream in chunks.

use super::graph_table::GraphTable;
use super::{Encoded, Format, Labelled, RECIPE, ReadOptions, pasted, recognise};
use crate::graph::graph6;
use crate::sheet::{HEAD_LINES, Line, Lines, NotText, declared_separator, has_content};
use crate::text;
use anyhow::{Context, Result, anyhow};
use std::io::Read;
use std::path::Path;

/// A longer word on the first line is no title, so it need not be parsed to tell.
const MAX_TITLE: usize = 200;

/// Consecutive graphs of a file.
pub enum Chunk {
    /// Graphs in graph6 or sparse6.
    Encoded(Encoded),
    /// Graphs of any other format.
    Graphs(Vec<Labelled>),
}

/// What a file has turned out to hold.
enum Layout {
    /// A graph a line. Incremental sparse6 modifies the `previous` one.
    Lines {
        previous: String,
    },
    Table(Box<GraphTable>),
    /// Text that has to be read whole.
    Whole,
}

impl Layout {
    const LINES: Self = Self::Lines {
        previous: String::new(),
    };
}

/// Reads a file or a stream in chunks. Errors name the file and the line.
pub struct Reader {
    name: String,
    lines: Lines,
    options: ReadOptions,
    /// The format that the user or the extension gives.
    format: Option<Format>,
    /// The separator that a `sep=` line gives.
    separator: Option<char>,
    layout: Option<Layout>,
    /// Whether a chunk may end early because no more input is waiting.
    eager: bool,
    /// An error that waits for the graphs before it to be delivered.
    failure: Option<anyhow::Error>,
}

impl Reader {
    /// Opens a file, or standard input if the path is `-`.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self> {
        let (name, input) = text::open(path)?;
        Ok(Self {
            format: options.format.or(Format::of_extension(path)),
            ..Self::over(&name, input, options)
        })
    }

    /// Reads `input`, calling it `name` in errors.
    pub fn new(name: &str, input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self::over(name, text::decoded(input), options)
    }

    fn over(name: &str, input: text::Input, options: ReadOptions) -> Self {
        Self {
            name: name.into(),
            lines: Lines::new(input),
            options,
            format: options.format,
            separator: None,
            layout: None,
            eager: false,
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
    ///
    /// # Errors
    /// As [`Self::next_chunk`] and [`Encoded::graph`].
    pub fn read_all(mut self) -> Result<Vec<Labelled>> {
        let mut all = Vec::new();
        while let Some(chunk) = self.next_chunk()? {
            match chunk {
                Chunk::Graphs(graphs) => all.extend(graphs),
                Chunk::Encoded(encoded) => {
                    for index in 0..encoded.count() {
                        let graph = encoded.graph(index, &self.name, self.options)?;
                        all.push(Labelled {
                            names: graph.vertices().map(|v| v.to_string()).collect(),
                            graph,
                            line: encoded.line(index),
                        });
                    }
                }
            }
        }
        Ok(all)
    }

    /// The next graphs, or `None` at the end.
    ///
    /// # Errors
    /// If the text is in no known format, breaks its format's rules, or has two readings.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        self.read_chunk().map_err(|error| self.placed(&error))
    }

    /// The names of the columns beside the graphs, which are none unless this is a table with a header.
    ///
    /// # Errors
    /// As [`Self::next_chunk`].
    pub fn columns(&mut self) -> Result<Vec<String>> {
        self.settle_layout().map_err(|error| self.placed(&error))?;
        Ok(match &self.layout {
            Some(Layout::Table(table)) => table.empty_chunk().columns().to_vec(),
            _ => Vec::new(),
        })
    }

    fn placed(&self, error: &anyhow::Error) -> anyhow::Error {
        let name = &self.name;
        if error.is::<NotText>() {
            anyhow!("{name}, {error:#}; as it stands it is in no known format; {RECIPE}")
        } else {
            anyhow!("{name}, {error:#}")
        }
    }

    fn settle_layout(&mut self) -> Result<()> {
        if self.layout.is_none() {
            self.layout = Some(self.find_layout()?);
        }
        Ok(())
    }

    fn read_chunk(&mut self) -> Result<Option<Chunk>> {
        self.settle_layout()?;
        let mut chunk = match &self.layout {
            Some(Layout::Whole) => return self.read_whole(),
            Some(Layout::Table(table)) => table.empty_chunk(),
            _ => Encoded::default(),
        };
        let mut line = Line::default();
        while self.failure.is_none() && !chunk.is_full() {
            if self.eager && chunk.count() > 0 && self.lines.may_wait() {
                break;
            }
            let goes_on = match &mut self.layout {
                Some(Layout::Table(table)) => table.read(&mut self.lines, &mut chunk),
                Some(Layout::Lines { previous }) => {
                    read_line(&mut self.lines, &mut line, previous, &mut chunk)
                }
                _ => Ok(false),
            };
            match goes_on {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => self.failure = Some(error),
            }
        }
        if chunk.count() > 0 {
            return Ok(Some(Chunk::Encoded(chunk)));
        }
        self.failure.take().map_or(Ok(None), Err)
    }

    /// Reads no further than it must, since a pipe may be slow, and puts back what is still needed.
    fn find_layout(&mut self) -> Result<Layout> {
        let says_graph6 = matches!(self.format, Some(Format::Graph6 | Format::Sparse6));
        let may_be_graph6 = says_graph6 || self.format.is_none();
        let mut head = Vec::new();
        let mut contents: Vec<String> = Vec::new();
        while contents.len() < HEAD_LINES
            && let Some(line) = self.lines.next()?
        {
            let content = graph6::strip_header(&line.text);
            if contents.is_empty() {
                recognise::refuse_foreign(&line)?;
                if let Some(separator) = declared_separator(&line.text) {
                    self.separator = Some(separator);
                    continue;
                } else if !has_content(content) {
                    continue;
                } else if may_be_graph6 && starts_graph6(content) {
                    self.lines.put_back(vec![line]);
                    return Ok(Layout::LINES);
                }
            }
            if may_be_graph6 && let Some(table) = GraphTable::headed_by(&line, self.separator) {
                return Ok(Layout::Table(table.into()));
            }
            contents.extend(has_content(content).then(|| content.into()));
            head.push(line);
        }
        // Lone words are meant as graph6 even if they are broken.
        let is_broken_graph6 = may_be_graph6 && contents.iter().all(|text| is_lone_word(text));
        let table = match may_be_graph6 && !is_broken_graph6 && !pasted::may_start(&head) {
            true => GraphTable::by_contents(&head, self.separator, self.format)?,
            false => None,
        };
        self.lines.put_back(head);
        Ok(match table {
            Some(table) => Layout::Table(table.into()),
            None if says_graph6 || is_broken_graph6 => Layout::LINES,
            None => Layout::Whole,
        })
    }

    fn read_whole(&mut self) -> Result<Option<Chunk>> {
        let lines = std::iter::from_fn(|| self.lines.next().transpose());
        let lines: Vec<Line> = lines.collect::<Result<_>>()?;
        let graphs = recognise::read(&lines, self.format, self.separator, self.options)?;
        Ok((!graphs.is_empty()).then_some(Chunk::Graphs(graphs)))
    }
}

fn is_lone_word(text: &str) -> bool {
    let is_other = text == "c"
        || text.starts_with(|c: char| c.is_ascii_digit())
        || text.contains("<->")
        || text.len() > 1 && text.ends_with(':');
    let after_mark = text.strip_prefix(';').unwrap_or(text);
    !is_other && !after_mark.contains([' ', '\t', ',', ';'])
}

fn starts_graph6(text: &str) -> bool {
    is_lone_word(text) && (text.len() > MAX_TITLE || graph6::parse_line(text, true).is_ok())
}

/// Reads a line of graph6 or sparse6 into `chunk`, by way of the buffer `line`. False at the end.
fn read_line(
    lines: &mut Lines,
    line: &mut Line,
    previous: &mut String,
    chunk: &mut Encoded,
) -> Result<bool> {
    if !lines.read(line)? {
        return Ok(false);
    }
    let content = graph6::strip_header(&line.text);
    if !has_content(content) {
        return Ok(true);
    }
    match content.strip_prefix(';') {
        Some(changes) => {
            *previous = graph6::apply_increment(previous, changes)
                .with_context(|| format!("line {}", line.number))?;
        }
        None => content.clone_into(previous),
    }
    chunk.push(previous, line.number, Vec::new());
    Ok(true)
}
