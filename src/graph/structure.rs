//! Connectivity, distances and the classes of graphs that conjectures speak of.

pub use super::chordal::is_chordal;
pub use super::eccentricity::{diameter, radius};
pub use super::girth::girth;
pub use super::planarity::is_planar;

use super::{Graph, MAX_SET_ORDER, by_width};
use crate::limits::{Budget, Limit};

const UNREACHED: usize = usize::MAX;

/// A breadth-first spanning forest.
pub struct Traversal {
    /// The vertices as they were reached. Each component is one stretch, starting at its root.
    pub order: Vec<usize>,
    /// The vertex from which each was reached; a root is its own parent.
    pub parent: Vec<usize>,
}

impl Traversal {
    /// Traverses the component of each of the `roots` that is not reached earlier.
    pub fn from(graph: &Graph, roots: impl IntoIterator<Item = usize>) -> Self {
        let mut order = Vec::with_capacity(graph.order());
        let mut parent = vec![UNREACHED; graph.order()];
        for root in roots {
            if parent[root] != UNREACHED {
                continue;
            }
            parent[root] = root;
            let mut next = order.len();
            order.push(root);
            while let Some(&v) = order.get(next) {
                for u in graph.neighbours(v) {
                    if parent[u] == UNREACHED {
                        parent[u] = v;
                        order.push(u);
                    }
                }
                next += 1;
            }
        }
        Self { order, parent }
    }

    /// Traverses the whole graph.
    pub fn of(graph: &Graph) -> Self {
        Self::from(graph, graph.vertices())
    }

    /// The vertices of each component.
    pub fn components(&self) -> impl Iterator<Item = &[usize]> {
        self.order.chunk_by(|_, &v| self.parent[v] != v)
    }

    /// Each vertex's distance from its root.
    pub fn depths(&self) -> Vec<usize> {
        let mut depth = vec![0; self.parent.len()];
        for &v in self.order.iter().filter(|&&v| self.parent[v] != v) {
            depth[v] = depth[self.parent[v]] + 1;
        }
        depth
    }

    /// The vertex reached last, with its distance from its root.
    pub fn farthest(&self) -> Option<(usize, usize)> {
        self.order.last().map(|&v| (v, self.depths()[v]))
    }
}

/// The number of connected components.
pub fn components(graph: &Graph) -> usize {
    Traversal::of(graph).components().count()
}

/// Each component as a graph of its own, in time linear in the whole graph.
pub fn split(graph: &Graph) -> Vec<Graph> {
    let traversal = Traversal::of(graph);
    let mut place = vec![0; graph.order()];
    let parts = traversal.components().map(|part| {
        let mut part = part.to_vec();
        part.sort_unstable();
        for (i, &v) in part.iter().enumerate() {
            place[v] = i as u32;
        }
        Graph::from_lists(part.len(), 0, |i, list| {
            list.extend(graph.neighbours(part[i]).map(|u| place[u]))
        })
    });
    parts.collect()
}

/// Each component as a graph of its own, with the `labels` of its vertices.
pub(crate) fn labelled_components<T: Copy>(graph: &Graph, labels: &[T]) -> Vec<(Graph, Vec<T>)> {
    let traversal = Traversal::of(graph);
    let own_labels = traversal.components().map(|part| {
        let mut vertices = part.to_vec();
        vertices.sort_unstable();
        vertices.into_iter().map(|v| labels[v]).collect()
    });
    split(graph).into_iter().zip(own_labels).collect()
}

/// Whether there is exactly one component.
pub fn is_connected(graph: &Graph) -> bool {
    components(graph) == 1
}

/// Whether there is no cycle.
pub fn is_forest(graph: &Graph) -> bool {
    graph.size() < graph.order().max(1) && graph.size() + components(graph) == graph.order()
}

/// Whether the graph is connected and has no cycle.
pub fn is_tree(graph: &Graph) -> bool {
    graph.size() + 1 == graph.order() && is_connected(graph)
}

/// Whether the graph is a tree whose inner vertices lie on one path.
pub fn is_caterpillar(graph: &Graph) -> bool {
    let inner_neighbours = |v| graph.neighbours(v).filter(|&u| graph.degree(u) > 1).count();
    is_tree(graph) && graph.vertices().all(|v| inner_neighbours(v) <= 2)
}

/// Whether there is no odd cycle.
pub fn is_bipartite(graph: &Graph) -> bool {
    let depth = Traversal::of(graph).depths();
    graph.edges().all(|(u, v)| depth[u] != depth[v])
}

/// Whether all vertices have the same degree.
pub fn is_regular(graph: &Graph) -> bool {
    graph.degrees().min() == graph.degrees().max()
}

/// Whether every vertex has a neighbour.
pub fn is_isolate_free(graph: &Graph) -> bool {
    graph.degrees().all(|degree| degree > 0)
}

/// Whether no vertex has three pairwise non-adjacent neighbours.
///
/// # Errors
/// The budget's time ran out.
pub fn is_claw_free(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    if graph.order() <= MAX_SET_ORDER {
        return is_claw_free_by_sets(graph, budget);
    }
    let mut meter = budget.meter();
    for centre in graph.vertices() {
        for a in graph.neighbours(centre) {
            let apart: Vec<_> = graph
                .neighbours(centre)
                .filter(|&b| b > a && !graph.has_edge(a, b))
                .collect();
            meter.spend(graph.degree(centre))?;
            for (i, &b) in apart.iter().enumerate() {
                meter.spend(i)?;
                if apart[..i].iter().any(|&c| !graph.has_edge(b, c)) {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

fn is_claw_free_by_sets(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    let mut meter = budget.meter();
    by_width!(graph.order(), W => {
        let closed = graph.closed_sets::<W>();
        for centre in graph.vertices() {
            let mut later = closed[centre];
            for a in graph.neighbours(centre) {
                later = later.without(a);
                let apart = later - closed[a];
                meter.spend(1 + apart.len())?;
                if apart.iter().any(|b| !apart.is_subset(closed[b])) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    })
}

/// Whether two leaves are at distance exactly 4.
///
/// # Errors
/// The budget ran out.
pub fn has_leaves_at_distance_four(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    // Such leaves hang from two non-adjacent stems with a common neighbour.
    let is_stem: Vec<bool> = graph
        .vertices()
        .map(|v| graph.neighbours(v).any(|u| graph.degree(u) == 1))
        .collect();
    let mut meter = budget.meter();
    for centre in graph.vertices() {
        let stems: Vec<_> = graph.neighbours(centre).filter(|&u| is_stem[u]).collect();
        for (i, &stem) in stems.iter().enumerate() {
            meter.spend(i)?;
            if stems[..i].iter().any(|&other| !graph.has_edge(stem, other)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
