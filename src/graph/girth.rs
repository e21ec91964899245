//! The girth, by a breadth-first search from each vertex that may still be on a shorter cycle.

use super::Graph;
use crate::limits::{Budget, Limit};
use std::collections::VecDeque;

/// The length of a shortest cycle, if there is a cycle.
///
/// # Errors
/// The budget's time ran out.
pub fn girth(graph: &Graph, budget: &Budget) -> Result<Option<usize>, Limit> {
    let mut core = Core::of(graph);
    let mut shortest = usize::MAX;
    let mut meter = budget.meter();
    let mut last_root = vec![usize::MAX; graph.order()];
    let mut depth = vec![0; graph.order()];
    let mut queue = VecDeque::new();
    for root in graph.vertices() {
        if !core.contains(root) {
            continue;
        }
        depth[root] = 0;
        queue.clear();
        queue.push_back((root, root));
        while let Some((v, parent)) = queue.pop_front()
            && 2 * depth[v] + 1 < shortest
        {
            meter.spend(graph.degree(v))?;
            for u in graph.neighbours(v) {
                if u == parent || !core.contains(u) {
                    continue;
                } else if last_root[u] == root {
                    shortest = shortest.min(depth[v] + depth[u] + 1);
                } else {
                    last_root[u] = root;
                    depth[u] = depth[v] + 1;
                    queue.push_back((u, v));
                }
            }
        }
        if shortest == 3 {
            break;
        }
        // No shorter cycle passes through it.
        core.remove(root);
    }
    Ok((shortest != usize::MAX).then_some(shortest))
}

/// What is left when vertices with at most one neighbour, which are on no cycle, are removed again and again.
struct Core<'a> {
    graph: &'a Graph,
    /// Within the core. For any other vertex it is below 2.
    degrees: Vec<usize>,
    /// Removed vertices that their neighbours still count.
    removed: Vec<usize>,
}

impl<'a> Core<'a> {
    fn of(graph: &'a Graph) -> Self {
        let mut core = Self {
            graph,
            degrees: graph.degrees().collect(),
            removed: graph.vertices().filter(|&v| graph.degree(v) < 2).collect(),
        };
        core.peel();
        core
    }

    fn contains(&self, v: usize) -> bool {
        self.degrees[v] >= 2
    }

    fn remove(&mut self, v: usize) {
        self.degrees[v] = 0;
        self.removed.push(v);
        self.peel();
    }

    fn peel(&mut self) {
        while let Some(v) = self.removed.pop() {
            for u in self.graph.neighbours(v) {
                if self.degrees[u] == 2 {
                    self.removed.push(u);
                }
                self.degrees[u] = self.degrees[u].saturating_sub(1);
            }
        }
    }
}
