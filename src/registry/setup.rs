//! Starting positions.

use super::Invariant;
use crate::families::LazyGraph;
use crate::graph::{Graph, MAX_ORDER};
use crate::number::Number;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::collections::BTreeMap;

/// What a [`Setup`] calls the last vertex, unless the graph has a vertex of that name.
const LAST: &str = "last";

/// One of the things that a [`Setup`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupKind {
    /// Vertices that are dominated beforehand.
    Dominated,
    /// Brushes that are placed beforehand.
    Brushes,
}

impl SetupKind {
    /// Every kind.
    pub const ALL: [Self; 2] = [Self::Dominated, Self::Brushes];

    /// Its key in an experiment, and its option after `--`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dominated => "dominated",
            Self::Brushes => "brushes",
        }
    }
}

/// A starting position, by the names of the vertices. `last` is the last vertex of each graph.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Setup {
    /// The vertices that are dominated before the domination games start.
    pub dominated: Vec<String>,
    /// The brushes that are placed before the brushing game starts.
    pub brushes: BTreeMap<String, u64>,
}

/// What a [`Setup`] gives one vertex.
#[derive(Clone, Copy, Default, Hash)]
pub struct VertexSetup {
    /// Whether it is dominated.
    pub dominated: bool,
    /// The brushes on it.
    pub brushes: u64,
}

impl Setup {
    /// Whether the games start as usual.
    pub fn is_empty(&self) -> bool {
        self.dominated.is_empty() && self.brushes.is_empty()
    }

    /// Whether it has anything of this kind.
    pub fn has(&self, kind: SetupKind) -> bool {
        match kind {
            SetupKind::Dominated => !self.dominated.is_empty(),
            SetupKind::Brushes => !self.brushes.is_empty(),
        }
    }

    /// Checks that `invariant` can be computed from this position.
    ///
    /// # Errors
    /// If it refuses a part of it.
    pub fn admit(&self, invariant: &Invariant) -> Result<()> {
        if let Some(kind) = invariant.refused.iter().find(|&&kind| self.has(kind)) {
            bail!(
                "`{}` cannot start from a position with `{}`",
                invariant.name,
                kind.name()
            );
        }
        Ok(())
    }

    /// The start of each vertex of `lazy_graph`, or nothing if the games start as usual.
    ///
    /// # Errors
    /// If it names a vertex that the graph lacks.
    pub fn resolve(&self, lazy_graph: &LazyGraph) -> Result<Vec<VertexSetup>> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let can_start = |&order: &u128| order <= MAX_ORDER.into();
        let Some(order) = lazy_graph.order().filter(can_start) else {
            return Ok(Vec::new());
        };
        let mut starts = vec![VertexSetup::default(); order as usize];
        let find = |name: &String| {
            let last = (order as usize).checked_sub(1).filter(|_| name == LAST);
            lazy_graph
                .vertex(name)
                .or(last)
                .with_context(|| format!("the graph {} has no vertex `{name}`", lazy_graph.label()))
        };
        for name in &self.dominated {
            starts[find(name)?].dominated = true;
        }
        for (name, &brushes) in &self.brushes {
            starts[find(name)?].brushes += brushes;
        }
        Ok(starts)
    }
}

/// All that a game starts from.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    /// The graph.
    pub graph: &'a Graph,
    /// The values of the game's parameters.
    pub args: &'a [Number],
    starts: &'a [VertexSetup],
}

impl<'a> Opening<'a> {
    /// `starts` is as [`Setup::resolve`] gives it.
    pub fn new(graph: &'a Graph, starts: &'a [VertexSetup], args: &'a [Number]) -> Self {
        Self {
            graph,
            args,
            starts,
        }
    }

    /// The vertices that are dominated beforehand.
    pub fn dominated(self) -> impl Iterator<Item = usize> + 'a {
        (0..self.starts.len()).filter(move |&v| self.starts[v].dominated)
    }

    /// The vertices that hold brushes beforehand, each with their number.
    pub fn brushes(self) -> impl Iterator<Item = (usize, u64)> + 'a {
        let counts = self.starts.iter().map(|start| start.brushes);
        counts.enumerate().filter(|&(_, count)| count > 0)
    }
}
