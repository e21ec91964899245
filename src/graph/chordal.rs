//! Chordal graphs, by maximum cardinality search (Tarjan and Yannakakis, "Simple linear-time
//! algorithms to test chordality of graphs, test acyclicity of hypergraphs, and selectively reduce
//! acyclic hypergraphs").

use super::Graph;
use crate::limits::{Budget, Limit};
use std::collections::BinaryHeap;

/// Whether every cycle of four or more vertices has a chord.
///
/// # Errors
/// The budget ran out.
pub fn is_chordal(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    let entries = graph.order() + graph.size();
    let _space = budget.reserve(entries * size_of::<(u32, u32)>())?;
    let mut meter = budget.meter();
    let mut waiting = BinaryHeap::with_capacity(entries);
    waiting.extend(graph.vertices().map(|v| (0, v as u32)));
    let mut visited_neighbours = vec![0u32; graph.order()];
    let mut latest_neighbour = vec![0; graph.order()];
    let mut is_visited = vec![false; graph.order()];
    // Visit next a vertex with the most visited neighbours. The graph is chordal exactly if those
    // are always a clique, and by induction it is enough that the latest is adjacent to the others.
    while let Some((_, v)) = waiting.pop() {
        let v = v as usize;
        if std::mem::replace(&mut is_visited[v], true) {
            continue;
        }
        meter.spend(1 + graph.degree(v))?;
        let latest = latest_neighbour[v];
        for u in graph.neighbours(v) {
            if !is_visited[u] {
                visited_neighbours[u] += 1;
                latest_neighbour[u] = v;
                waiting.push((visited_neighbours[u], u as u32));
            } else if u != latest && !graph.has_edge(u, latest) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
