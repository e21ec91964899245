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
    let Some(any) = rest.first() else { return Ok(true) };
    let degree = |v: usize| (open[v] & rest).len();
    // A vertex with one neighbour left is the first or the last.
    let ends: Set<W> = rest.iter().filter(|&v| degree(v) <= 1).collect();
    if ends.len() > 2 || rest.component(any, open) != rest {
        return Ok(false);
    }
    let mut starts = if ends.len() == 2 { starts & ends } else { starts & rest };
    while let Some(v) = starts.iter().min_by_key(|&v| degree(v)) {
        if extends(open, open[v], rest.without(v), meter)? {
            return Ok(true);
        }
        starts = starts.without(v);
    }
    Ok(false)
}

/// Calls `visit` with each spanning tree. A graph that is not connected has none.
pub fn for_each_spanning_tree<E: From<Limit>>(
    graph: &Graph,
    mut visit: impl FnMut(Graph) -> Result<(), E>,
) -> Result<(), E> {
    if !is_connected(graph) {
        return Ok(());
    }
    let (order, edges) = (graph.order(), graph.edges().collect::<Vec<_>>());
    // Each entry is a connected spanning subgraph whose first edges are settled to stay.
    let mut pending = vec![(edges, 0)];
    while let Some((mut edges, settled)) = pending.pop() {
        let mut leader: Vec<usize> = (0..order).collect();
        let mut spare = Vec::new();
        let mut joins = |&(u, v): &(usize, usize)| {
            let [u, v] = [u, v].map(|mut v| {
                while leader[v] != v {
                    leader[v] = leader[leader[v]];
                    v = leader[v];
                }
                v
            });
            leader[u] = v;
            u != v
        };
        edges.retain(|edge| joins(edge) || (spare.push(*edge), false).1);
        visit(Graph::build(order, edges.iter().copied()))?;
        // Every other tree lacks a first edge of this one.
        for lacking in (settled..edges.len()).filter(|_| !spare.is_empty()) {
            let rest: Vec<_> =
                edges[..lacking].iter().chain(&edges[lacking + 1..]).chain(&spare).copied().collect();
            if is_connected(&Graph::build(order, rest.iter().copied())) {
                pending.push((rest, lacking));
            }
        }
    }
    Ok(())
}
