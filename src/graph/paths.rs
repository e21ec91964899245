//! Spanning paths and spanning trees.

use super::structure::is_connected;
use super::{Graph, Set, by_width};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// Whether some path visits every vertex.
pub fn is_traceable(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    if !is_connected(graph) || graph.degrees().filter(|&degree| degree == 1).count() > 2 {
        return Ok(false);
    }
    if graph.degrees().all(|degree| degree <= 2) {
        return Ok(true);
    }
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        // A leaf must be an end, so the path may as well start there.
        let leaf = graph.vertices().find(|&v| graph.degree(v) == 1);
        let starts = leaf.map_or(Set::<W>::below(order), Set::single);
        extends(&graph.open_sets(), starts, Set::below(order), &mut budget.meter())
    }))
}

/// Whether a path from one of `starts` visits all of `rest`.
fn extends<const W: usize>(
    open: &[Set<W>],
    starts: Set<W>,
    rest: Set<W>,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    meter.spend(W)?;
    let Some(any) = rest.first() else {
        return Ok(true);
    };
    let degree = |v: usize| (open[v] & rest).len();
    // A vertex with one neighbour left is the first or the last.
    let ends: Set<W> = rest.iter().filter(|&v| degree(v) <= 1).collect();
    if ends.len() > 2 || rest.component(any, open) != rest {
        return Ok(false);
    }
    let mut starts = if ends.len() == 2 {
        starts & ends
    } else {
        starts & rest
    };
    while let Some(v) = starts.iter().min_by_key(|&v| degree(v)) {
        if extends(open, open[v], rest.without(v), meter)? {
            return Ok(true);
        }
        starts = starts.without(v);
    }
    Ok(false)
}

/// Each spanning tree once. A graph that is not connected has none.
pub fn spanning_trees(graph: &Graph) -> impl Iterator<Item = Graph> {
    let order = graph.order();
    // Each entry lists edges in which to look for trees. Its first so many edges must stay.
    let mut pending = vec![(graph.edges().collect::<Vec<_>>(), 0)];
    std::iter::from_fn(move || {
        loop {
            let (edges, staying) = pending.pop()?;
            let mut parts = petgraph::unionfind::UnionFind::new(order);
            let (tree, spare): (Vec<_>, Vec<_>) =
                edges.into_iter().partition(|&(u, v)| parts.union(u, v));
            if tree.len() + 1 != order {
                continue;
            }
            // Every other tree lacks a first edge of this one.
            let without = |lacking: usize| {
                (
                    [&tree[..lacking], &tree[lacking + 1..], &spare].concat(),
                    lacking,
                )
            };
            pending.extend(
                (staying..tree.len())
                    .filter(|_| !spare.is_empty())
                    .map(without),
            );
            return Some(Graph::build(order, tree.iter().copied()));
        }
    })
}
