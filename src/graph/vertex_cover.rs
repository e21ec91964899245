//! The vertex cover number and the independence number, whose sum is the order.

use super::independence::largest_independent;
use super::matching::{largest_matching, matching_number};
use super::structure::{is_bipartite, split};
use super::{Graph, Set, by_width};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// Up to this order a graph is searched whole, and beyond it cut down first.
const WHOLE_ORDER: usize = 64;
/// In a large graph, only so many neighbours are tested for being a clique.
const LOW_DEGREE: usize = 8;

/// The most vertices of which no two are adjacent.
///
/// # Errors
/// As for [`vertex_cover_number`].
pub fn independence_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    Ok(graph.order() - vertex_cover_number(graph, budget)?)
}

/// The fewest vertices that touch every edge.
///
/// # Errors
/// The budget ran out, or a part that needs a search has over 4,096 vertices. Forests and other
/// bipartite graphs need none.
pub fn vertex_cover_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    if graph.order() <= WHOLE_ORDER {
        return search(graph, budget);
    }
    cover_by_reductions(graph, WHOLE_ORDER, budget)
}

/// Searches only the parts that cannot be reduced or have at most `whole_order` vertices.
fn cover_by_reductions(graph: &Graph, whole_order: usize, budget: &Budget) -> Result<usize, Limit> {
    let first = strip_cliques(graph);
    let size = first.rest.iter().map(|&v| graph.degree(v)).sum::<usize>() / 2;
    // The rest is copied, and then copied again as its components.
    let _space = budget.reserve(2 * Graph::bytes_for(first.rest.len(), size))?;
    let mut meter = budget.meter();
    meter.spend(graph.size())?;
    let mut cover = first.taken;
    let mut parts = split(&graph.induced(&first.rest));
    while let Some(part) = parts.pop() {
        meter.spend(part.size())?;
        if part.order() <= whole_order {
            cover += search(&part, budget)?;
        } else if part.degrees().all(|degree| degree == 2) {
            cover += part.order().div_ceil(2);
        } else if is_bipartite(&part) {
            // Kőnig's theorem.
            cover += matching_number(&part, budget)?;
        } else if let Some(reduction) = reduce(&part, budget)? {
            cover += reduction.taken;
            let rest = part.induced(&reduction.rest);
            drop(part);
            parts.extend(split(&rest));
        } else {
            cover += search(&part, budget)?;
        }
    }
    Ok(cover)
}

/// Some least cover is `taken` vertices together with a least cover of `rest`.
struct Reduction {
    taken: usize,
    rest: Vec<usize>,
}

/// A reduction that takes a vertex, if one is found.
fn reduce(graph: &Graph, budget: &Budget) -> Result<Option<Reduction>, Limit> {
    let mut reduction = strip_cliques(graph);
    if reduction.taken == 0 {
        reduction = strip_crown(graph, budget)?;
    }
    Ok((reduction.taken > 0).then_some(reduction))
}

/// If a vertex's neighbours are pairwise adjacent, some least cover holds them all. This tests the
/// vertices of low degree, in nearly linear time, and leaves nothing of a forest.
fn strip_cliques(graph: &Graph) -> Reduction {
    let mut degree: Vec<usize> = graph.degrees().collect();
    let mut is_left = vec![true; graph.order()];
    let mut is_waiting: Vec<bool> = degree.iter().map(|&degree| degree <= LOW_DEGREE).collect();
    let mut waiting: Vec<usize> = graph.vertices().filter(|&v| is_waiting[v]).collect();
    let mut around = Vec::new();
    let mut taken = 0;
    while let Some(v) = waiting.pop() {
        is_waiting[v] = false;
        around.clear();
        around.extend(graph.neighbours(v).filter(|&u| is_left[u]));
        let sees_the_earlier = |i: usize| around[..i].iter().all(|&u| graph.has_edge(u, around[i]));
        if !is_left[v] || !(1..around.len()).all(sees_the_earlier) {
            continue;
        }
        is_left[v] = false;
        taken += around.len();
        for &covering in &around {
            is_left[covering] = false;
            for u in graph.neighbours(covering) {
                degree[u] -= 1;
                if is_left[u] && degree[u] <= LOW_DEGREE && !is_waiting[u] {
                    is_waiting[u] = true;
                    waiting.push(u);
                }
            }
        }
    }
    let rest = graph.vertices().filter(|&v| is_left[v]).collect();
    Reduction { taken, rest }
}

/// A crown is an independent set into which its neighbours can be matched. Every cover spends a
/// vertex on each edge of that matching, so it may as well take the neighbours.
///
/// In the bipartite double of the graph, the vertices that some largest matching misses are a crown,
/// by the Gallai-Edmonds theorem. It is the same in both copies, and so a crown of the graph.
fn strip_crown(graph: &Graph, budget: &Budget) -> Result<Reduction, Limit> {
    let order = graph.order();
    let _space = budget.reserve(2 * Graph::bytes_for(order, graph.size()))?;
    let doubled = graph
        .edges()
        .flat_map(|(u, v)| [(u, order + v), (v, order + u)]);
    let in_crown = largest_matching(&Graph::build(2 * order, doubled), budget)?.is_missable;
    let is_taken = |&v: &usize| graph.neighbours(v).any(|u| in_crown[u]);
    Ok(Reduction {
        taken: graph.vertices().filter(is_taken).count(),
        rest: graph
            .vertices()
            .filter(|v| !in_crown[*v] && !is_taken(v))
            .collect(),
    })
}

fn search(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    let order = graph.order();
    let independent =
        by_width!(order, W => largest_independent(&graph.open_sets::<W>(), 0, budget))?;
    Ok(order - independent)
}

/// The same number without pruning: a maximal independent set meets every closed neighbourhood.
///
/// # Errors
/// The budget's time ran out, or the graph has over 4,096 vertices.
pub fn textbook_vertex_cover_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    fn independence<const W: usize>(
        closed: &[Set<W>],
        rest: Set<W>,
        meter: &mut Meter,
    ) -> Result<usize, Limit> {
        meter.spend(W)?;
        let Some(v) = rest.iter().min_by_key(|&v| (closed[v] & rest).len()) else {
            return Ok(0);
        };
        let mut choices = (closed[v] & rest).iter();
        choices.try_fold(0, |best, u| {
            Ok(best.max(1 + independence(closed, rest - closed[u], meter)?))
        })
    }
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        Ok(order - independence(&graph.closed_sets::<W>(), Set::below(order), &mut budget.meter())?)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples::{budget, random_graphs};

    #[test]
    fn the_reductions_keep_the_cover_number() {
        let budget = &budget();
        let mut crowns = 0;
        for graph in random_graphs(14, 3000) {
            let cover = |graph: &Graph| textbook_vertex_cover_number(graph, budget).unwrap();
            let crown = strip_crown(&graph, budget).unwrap();
            crowns += usize::from(crown.taken > 0);
            assert_eq!(
                crown.taken + cover(&graph.induced(&crown.rest)),
                cover(&graph)
            );
            assert_eq!(cover_by_reductions(&graph, 0, budget), Ok(cover(&graph)));
        }
        assert!(crowns > 100);
    }
}
