//! The relatives of the domination number.
//!
//! Each function takes `targets`, which tells for each vertex whether it is yet to be dominated. For
//! the usual parameter all are. Any vertex may be chosen, whether it is a target or not.
//!
//! # Panics
//! If `targets` has fewer entries than the graph has vertices.

mod connected;
pub(crate) mod cover;
pub(crate) mod forests;
mod grundy;

use super::structure::{is_connected, is_forest, is_isolate_free, labelled_components};
use super::vertex_cover::independence_number;
use super::{Graph, SMALL_ORDER, Set};
use crate::limits::{Budget, Limit};
use cover::Kind;

/// The fewest vertices such that each target is adjacent to one, if no vertex is isolated.
///
/// # Errors
/// The budget ran out, or a component with a cycle has over 4,096 vertices.
pub fn total_domination_number(
    graph: &Graph,
    targets: &[bool],
    budget: &Budget,
) -> Result<Option<usize>, Limit> {
    if !is_isolate_free(graph) {
        return Ok(None);
    }
    let search =
        |part: &Graph, targets: &[bool]| cover::fewest(Kind::Total, part, targets, 0, budget);
    of_forests_or_by_search(graph, targets, forests::total, search, budget).map(Some)
}

/// The fewest pairwise non-adjacent vertices that dominate the targets.
///
/// # Errors
/// As for [`total_domination_number`].
pub fn independent_domination_number(
    graph: &Graph,
    targets: &[bool],
    budget: &Budget,
) -> Result<usize, Limit> {
    let search =
        |part: &Graph, targets: &[bool]| cover::fewest(Kind::Independent, part, targets, 0, budget);
    of_forests_or_by_search(graph, targets, forests::independent, search, budget)
}

/// The fewest vertices that dominate the targets and induce a connected graph, if the graph has at
/// most one component. Without targets it is 0.
///
/// # Errors
/// As for [`total_domination_number`].
pub fn connected_domination_number(
    graph: &Graph,
    targets: &[bool],
    budget: &Budget,
) -> Result<Option<usize>, Limit> {
    if graph.order() > 0 && !is_connected(graph) {
        return Ok(None);
    }
    if is_forest(graph) {
        return Ok(Some(forests::connected(graph, targets)));
    }
    connected::fewest(graph, targets, budget).map(Some)
}

/// The most targets with pairwise disjoint closed neighbourhoods: the 2-packing number.
///
/// # Errors
/// The budget ran out, or a part that needs a search has over 4,096 vertices.
pub fn packing_number(graph: &Graph, targets: &[bool], budget: &Budget) -> Result<usize, Limit> {
    let search = |part: &Graph, targets: &[bool]| packing_by_independence(part, targets, budget);
    of_forests_or_by_search(graph, targets, forests::ordinary, search, budget)
}

/// The length of a longest sequence of vertices in which each dominates a target that no earlier one
/// does (Brešar, Gologranc, Milanič, Rall and Rizzi, "Dominating sequences in graphs").
///
/// # Errors
/// The budget ran out, or a component has over 4,096 vertices.
pub fn grundy_domination_number(
    graph: &Graph,
    targets: &[bool],
    budget: &Budget,
) -> Result<usize, Limit> {
    let search = |part: &Graph, targets: &[bool]| grundy::longest(part, targets, budget);
    sum_over_parts(graph, targets, search, budget)
}

/// The value of a parameter that adds over components, and that a single pass finds on forests.
pub(crate) fn of_forests_or_by_search(
    graph: &Graph,
    targets: &[bool],
    of_forest: fn(&Graph, &[bool]) -> usize,
    search: impl Fn(&Graph, &[bool]) -> Result<usize, Limit>,
    budget: &Budget,
) -> Result<usize, Limit> {
    if is_forest(graph) {
        return Ok(of_forest(graph, targets));
    }
    let of_part = |part: &Graph, targets: &[bool]| match is_forest(part) {
        true => Ok(of_forest(part, targets)),
        false => search(part, targets),
    };
    sum_over_parts(graph, targets, of_part, budget)
}

/// The sum of `value` over the components. A small graph is not worth splitting.
fn sum_over_parts(
    graph: &Graph,
    targets: &[bool],
    value: impl Fn(&Graph, &[bool]) -> Result<usize, Limit>,
    budget: &Budget,
) -> Result<usize, Limit> {
    if graph.order() <= SMALL_ORDER || is_connected(graph) {
        return value(graph, targets);
    }
    let _space = budget.reserve(Graph::bytes_for(graph.order(), graph.size()))?;
    let mut meter = budget.meter();
    let mut sum = 0;
    for (part, targets) in labelled_components(graph, targets) {
        meter.spend(part.order())?;
        sum += value(&part, &targets)?;
    }
    Ok(sum)
}

/// A packing is an independent set in the graph that joins targets at distance 1 or 2.
fn packing_by_independence(
    graph: &Graph,
    targets: &[bool],
    budget: &Budget,
) -> Result<usize, Limit> {
    let order = graph.order();
    let walks: usize = graph.degrees().map(|degree| degree * degree).sum();
    let degree_sum = walks.min(order * order);
    if degree_sum as u64 > 2 * super::MAX_SIZE {
        return Err(Limit::TooLarge);
    }
    let _space = budget.reserve(Graph::bytes_for(order, degree_sum / 2))?;
    let mut meter = budget.meter();
    let mut spent = Ok(());
    let target_count = graph.vertices().filter(|&v| targets[v]).count();
    let mut listed_for = vec![usize::MAX; order];
    let square = Graph::from_lists(order, degree_sum, |v, list| {
        let start = list.len();
        listed_for[v] = v;
        for middle in graph.neighbours(v).filter(|_| targets[v]) {
            spent = spent.and_then(|()| meter.spend(graph.degree(middle)));
            if spent.is_err() {
                return;
            }
            // In a dense graph a few neighbours reach every other target.
            if list.len() - start + 1 == target_count {
                break;
            }
            for u in graph.closed_neighbours(middle).filter(|&u| targets[u]) {
                if std::mem::replace(&mut listed_for[u], v) != v {
                    list.push(u as u32);
                }
            }
        }
        list[start..].sort_unstable();
    });
    spent?;
    // The other vertices are isolated there, so each adds one.
    Ok(independence_number(&square, budget)? - (order - target_count))
}

pub(crate) fn as_set<const W: usize>(graph: &Graph, targets: &[bool]) -> Set<W> {
    graph.vertices().filter(|&v| targets[v]).collect()
}
