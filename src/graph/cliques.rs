//! Cliques: the largest, and the triangles.

use super::independence::largest_independent;
use super::vertex_cover::independence_number;
use super::{Graph, Set, by_width};
use crate::limits::{Budget, Limit};

/// Up to this order a graph is searched whole, and beyond it by neighbourhoods.
const WHOLE_ORDER: usize = 64;
/// With so many edges for each non-edge, neighbourhoods are hardly smaller than the whole graph.
const DENSE_RATIO: usize = 4;

/// The most vertices that are pairwise adjacent.
///
/// # Errors
/// The budget ran out, or a part that needs a search has over 4,096 vertices.
pub fn clique_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    if graph.order() <= WHOLE_ORDER {
        let all = Set::<1>::below(graph.order());
        let mut apart = graph.closed_sets();
        apart.iter_mut().for_each(|set| *set = all - *set);
        return largest_independent(&apart, 0, budget);
    }
    let non_edges = graph.order() * (graph.order() - 1) / 2 - graph.size();
    if non_edges * DENSE_RATIO <= graph.size() {
        let _space = budget.reserve(Graph::bytes_for(graph.order(), non_edges))?;
        let complement = Graph::from_lists(graph.order(), 2 * non_edges, |v, list| {
            let mut neighbours = graph.neighbours(v).peekable();
            let is_apart = |&u: &usize| u != v && neighbours.next_if_eq(&u).is_none();
            list.extend(graph.vertices().filter(is_apart).map(|u| u as u32));
        });
        return independence_number(&complement, budget);
    }
    let mut meter = budget.meter();
    let mut largest = 1;
    for v in graph.vertices() {
        meter.spend(1 + graph.degree(v))?;
        let later: Vec<usize> = later_neighbours(graph, v).collect();
        if later.len() < largest {
            continue;
        }
        largest = 1 + by_width!(later.len(), W => {
            let mut apart = Vec::with_capacity(later.len());
            for (i, &u) in later.iter().enumerate() {
                meter.spend(later.len())?;
                let others = (0..later.len()).filter(|&j| j != i && !graph.has_edge(u, later[j]));
                apart.push(others.collect::<Set<W>>());
            }
            largest_independent(&apart, largest - 1, budget)
        })?;
    }
    Ok(largest)
}

/// The number of triangles.
///
/// # Errors
/// The budget ran out.
pub fn triangles(graph: &Graph, budget: &Budget) -> Result<u64, Limit> {
    count_triangles(graph, u64::MAX, budget)
}

/// Whether there is no triangle.
///
/// # Errors
/// The budget ran out.
pub fn is_triangle_free(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    Ok(count_triangles(graph, 1, budget)? == 0)
}

/// Counting may stop once there are `enough`.
fn count_triangles(graph: &Graph, enough: u64, budget: &Budget) -> Result<u64, Limit> {
    let _space = budget.reserve(Graph::bytes_for(graph.order(), graph.size()))?;
    let mut meter = budget.meter();
    // Each edge is listed at one end only, so each triangle is found once.
    let later = Graph::from_lists(graph.order(), graph.size(), |v, list| {
        list.extend(later_neighbours(graph, v).map(|u| u as u32));
    });
    let mut marked_by = vec![usize::MAX; graph.order()];
    let mut count = 0;
    for v in graph.vertices() {
        later.neighbours(v).for_each(|u| marked_by[u] = v);
        for u in later.neighbours(v) {
            meter.spend(1 + later.degree(u))?;
            count += later.neighbours(u).filter(|&w| marked_by[w] == v).count() as u64;
        }
        if count >= enough {
            break;
        }
    }
    Ok(count)
}

/// The neighbours that follow `v` in the order of degrees. With m edges there are at most √(2m).
fn later_neighbours(graph: &Graph, v: usize) -> impl Iterator<Item = usize> {
    let place = |v| (graph.degree(v), v);
    graph.neighbours(v).filter(move |&u| place(u) > place(v))
}
