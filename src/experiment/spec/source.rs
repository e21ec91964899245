//! Where an experiment's graphs come from: a family, a file or a program.

use crate::families::{Batch, GivenGraphs, Graphs, LazyGraph, Selection};
use crate::graph::formats::{Chunk, Labelled, ReadOptions, Reader};
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most vertices of a graph from a file that is named by its graph6 rather than by its place.
const MAX_PRINTED_ORDER: usize = 1000;

/// Some graphs.
#[derive(Clone)]
pub enum Source {
    /// Generated graphs.
    Family(Selection),
    /// The graphs in a file, or on standard input if the path is `-`.
    File(PathBuf, ReadOptions),
    /// Graphs that a program has in hand.
    Given(Arc<GivenGraphs>),
}

impl Source {
    /// The batches in order, ending at the first error.
    pub fn batches(&self, seed: u64) -> Box<dyn Iterator<Item = Result<Batch>> + Send + '_> {
        self.checked_batches(seed, |_| Ok(()))
    }

    /// Checks the names of the columns, unless that would use up a stream.
    pub(crate) fn check_columns(&self, check: impl FnOnce(&[String]) -> Result<()>) -> Result<()> {
        match self {
            Self::Family(_) | Self::Given(_) => check(&[]),
            Self::File(path, options) if path.is_file() => open(path, *options, check).map(drop),
            Self::File(..) => Ok(()),
        }
    }

    /// As [`Self::batches`], if a file passes the `check` of the names of its columns.
    pub(crate) fn checked_batches(
        &self,
        seed: u64,
        check: impl FnOnce(&[String]) -> Result<()>,
    ) -> Box<dyn Iterator<Item = Result<Batch>> + Send + '_> {
        let (path, options) = match self {
            Self::Family(selection) => return Box::new(selection.batches(seed).map(Ok)),
            Self::Given(given) => return Box::new(std::iter::once(Ok(given.clone().batch()))),
            Self::File(path, options) => (path, *options),
        };
        let is_stream = !path.is_file();
        let mut reader = match open(path, options, check) {
            Ok(reader) if is_stream => Some(reader.eager()),
            Ok(reader) => Some(reader),
            Err(error) => return Box::new(std::iter::once(Err(error))),
        };
        let mut phase = 0;
        Box::new(std::iter::from_fn(move || {
            let mut open = reader.take()?;
            let chunk = match open.next_chunk().transpose()? {
                Ok(chunk) => chunk,
                Err(error) => return Some(Err(error)),
            };
            let short_name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .replace('\n', " ");
            let graphs = Arc::new(FileGraphs {
                chunk,
                name: open.name().into(),
                short_name,
                options,
            });
            // A stream cannot be read again, so nothing will ask for its batches by key.
            let key = if is_stream {
                String::new()
            } else {
                graphs.key()
            };
            let count = graphs.count();
            reader = Some(open);
            phase += count as u64;
            let estimate = count as u64;
            let open = Box::new(move || Ok(graphs.clone() as Arc<dyn Graphs>));
            Some(Ok(Batch {
                key,
                params: Vec::new(),
                len: Some(count),
                estimate,
                phase: phase - estimate,
                open,
            }))
        }))
    }

    /// The number of graphs, if it is known without reading anything, and whether that is exact
    /// rather than an upper bound.
    pub fn count(&self) -> Option<(u128, bool)> {
        if let Self::Family(selection) = self {
            Some(selection.count())
        } else {
            None
        }
    }

    /// Checks that `param.NAME` means one thing here.
    pub(crate) fn refuse_shared_parameter(&self, name: &str) -> Result<()> {
        match self {
            Self::Family(selection) => selection.refuse_shared_parameter(name),
            Self::File(..) | Self::Given(_) => Ok(()),
        }
    }

    /// The selection, if each choice of its parameters gives just one graph.
    pub(crate) fn named_graphs(&self) -> Option<&Selection> {
        match self {
            Self::Family(selection) if selection.has_named_graphs() => Some(selection),
            _ => None,
        }
    }

    /// The names of the parameters.
    pub fn parameter_names(&self) -> Vec<Arc<str>> {
        if let Self::Family(selection) = self {
            selection.parameter_names()
        } else {
            Vec::new()
        }
    }
}

/// Opens a file whose columns pass the `check`.
fn open(
    path: &Path,
    options: ReadOptions,
    check: impl FnOnce(&[String]) -> Result<()>,
) -> Result<Reader> {
    let mut reader = Reader::open(path, options)?;
    check(&reader.columns()?).with_context(|| reader.name().to_owned())?;
    Ok(reader)
}

struct FileGraphs {
    chunk: Chunk,
    name: String,
    /// The name without its folders, which differ between machines.
    short_name: String,
    options: ReadOptions,
}

impl FileGraphs {
    /// A digest of the graphs as they were read, so that results are never matched with a file that
    /// has changed, or that another release read in another way.
    fn key(&self) -> String {
        let mut digest = Sha256::new();
        match &self.chunk {
            Chunk::Encoded(encoded) => encoded.add_to(&mut digest),
            Chunk::Graphs(graphs) => {
                for Labelled { graph, names, line } in graphs {
                    digest.update(format!(
                        "{line} {} {}",
                        super::quoted_list(names),
                        crate::graph::graph6::to_sparse6(graph)
                    ));
                }
            }
        }
        let hex: String = digest.finalize()[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        format!("file {} {hex} {}", self.short_name, self.options.drop_loops)
    }
}

impl Graphs for FileGraphs {
    fn count(&self) -> usize {
        match &self.chunk {
            Chunk::Encoded(encoded) => encoded.count(),
            Chunk::Graphs(graphs) => graphs.len(),
        }
    }

    fn get(&self, index: usize) -> Result<LazyGraph<'_>> {
        let (mut lazy_graph, line): (LazyGraph, _);
        match &self.chunk {
            Chunk::Encoded(encoded) => {
                let code = encoded.code(index);
                line = encoded.line(index);
                lazy_graph = encoded.graph(index, &self.name, self.options)?.into();
                lazy_graph.name = (!code.starts_with(':')).then_some(code.into());
                lazy_graph.row = Some(encoded.row(index, &self.name));
            }
            Chunk::Graphs(graphs) => {
                (lazy_graph, line) = (graphs[index].graph.clone().into(), graphs[index].line);
                lazy_graph.vertex_names = Some(&graphs[index].names);
            }
        }
        if lazy_graph
            .order_and_size()
            .is_some_and(|(order, _)| order > MAX_PRINTED_ORDER as u128)
        {
            lazy_graph.name = Some(format!("file {} line {line}", self.short_name).into());
        }
        Ok(lazy_graph)
    }
}
