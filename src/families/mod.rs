//! Families of graphs, and selections from them such as `grid rows=3 cols=1..20`.
//!
//! ```
//! use graphgames::families::Selection;
//!
//! let trees: Selection = "trees n=1..6".parse()?;
//! assert_eq!(trees.graphs(0).count(), 1 + 1 + 1 + 2 + 3 + 6);
//! # anyhow::Ok(())
//! ```

mod all_graphs;
mod batch;
mod combined;
mod named;
mod random;
mod range;
mod selection;
mod table;
mod trees;

pub use batch::{Batch, Graphs, LazyGraph, Params};
pub use range::{Rational, format_rational, parse_rational};
pub use selection::Selection;
pub use table::{FAMILIES, Family, Parameter};

use crate::graph::Graph;
use anyhow::{Result, bail};

/// The one graph that `text` selects, such as `petersen n=5 k=2`. Random graphs use the seed 0.
///
/// # Errors
/// If the text is faulty, or selects no graph or several.
pub fn graph(text: &str) -> Result<Graph> {
    let selection: Selection = text.parse()?;
    let mut graphs = selection.graphs(0);
    match (graphs.next(), graphs.next()) {
        (Some(only), None) => only,
        _ => bail!("`{text}` does not select exactly one graph"),
    }
}
