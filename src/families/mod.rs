//! Families of graphs, and selections from them such as `grid rows=3 cols=1..20`.
//!
//! A [`Selection`] is a tree of operators whose leaves are *factors*: each a [`Family`] with values
//! for its parameters. It lists its graphs in [`Batch`]es, which threads and shards open apart, and
//! gives each as a [`LazyGraph`] that is built only if needed. A [`Space`] is a class too large to list.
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
mod constructions;
mod factor;
mod family;
mod given;
mod named;
mod operator;
mod random;
mod range;
mod rational;
mod recipe;
mod regular;
mod selection;
mod space;
mod syntax;
mod table;
mod trees;
mod unicyclic;

pub use batch::{Batch, Graphs, LazyGraph, Params};
pub use family::{Family, Parameter};
pub use given::{GivenGraph, GivenGraphs};
pub use operator::OPERATORS;
pub use rational::{Rational, format_rational, parse_rational};
pub use selection::Selection;
pub use space::Space;
pub use table::FAMILIES;

use crate::graph::Graph;
use anyhow::{Result, bail};

/// The one graph that `text` selects, such as `petersen n=5 k=2`. Random graphs use the seed 0.
///
/// # Errors
/// If `text` is no selection, selects no graph or several, or its graph is past the limits.
pub fn graph(text: &str) -> Result<Graph> {
    seeded_graph(text, 0)
}

/// As [`graph`], with this `seed`.
///
/// # Errors
/// As for [`graph`].
pub fn seeded_graph(text: &str, seed: u64) -> Result<Graph> {
    let selection: Selection = text.parse()?;
    let mut graphs = selection.graphs(seed);
    match (graphs.next(), graphs.next()) {
        (Some(only), None) => only,
        _ => bail!("`{text}` does not select exactly one graph"),
    }
}
