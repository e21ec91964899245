//! The diameter and the radius, from bounds on each vertex's eccentricity: its greatest distance
//! from another (Takes and Kosters, "Determining the diameter of small world networks").
//!
//! A few searches settle most graphs. One whose vertices all look alike needs a search from each.

use super::Graph;
use super::modules::are_twins;
use super::structure::{Traversal, is_connected};
use crate::limits::{Budget, Limit};

/// The greatest distance between two vertices, if the graph is connected.
///
/// # Errors
/// The budget's time ran out.
pub fn diameter(graph: &Graph, budget: &Budget) -> Result<Option<usize>, Limit> {
    extreme(graph, budget, |values| values.fold(0, usize::max))
}

/// The least distance within which one vertex has all others, if the graph is connected.
///
/// # Errors
/// The budget's time ran out.
pub fn radius(graph: &Graph, budget: &Budget) -> Result<Option<usize>, Limit> {
    extreme(graph, budget, |values| values.fold(usize::MAX, usize::min))
}

/// The eccentricity that `pick` picks. It is known once the lower and upper bounds give the same.
fn extreme(
    graph: &Graph,
    budget: &Budget,
    pick: fn(std::iter::Copied<std::slice::Iter<usize>>) -> usize,
) -> Result<Option<usize>, Limit> {
    if !is_connected(graph) {
        return Ok(None);
    }
    if graph.degrees().all(|degree| degree == 2) {
        return Ok(Some(graph.order() / 2));
    }
    let mut lower = vec![0; graph.order()];
    let mut upper = vec![graph.order() - 1; graph.order()];
    let mut meter = budget.meter();
    let mut wants_central = false;
    loop {
        let value = pick(lower.iter().copied());
        if value == pick(upper.iter().copied()) {
            return Ok(Some(value));
        }
        // A remote vertex raises the lower bounds, and a central one lowers the upper bounds.
        let unsettled = graph.vertices().filter(|&v| lower[v] < upper[v]);
        let source = match wants_central {
            true => unsettled.min_by_key(|&v| (lower[v], upper[v])),
            false => unsettled.max_by_key(|&v| (upper[v], lower[v])),
        };
        let source = source.expect("some bounds differ");
        wants_central = !wants_central;
        meter.spend(graph.size())?;
        let distances = Traversal::from(graph, [source]).depths();
        let eccentricity = distances.iter().copied().fold(0, usize::max);
        for (v, distance) in distances.into_iter().enumerate() {
            // By the triangle inequality, eccentricities differ by at most the distance.
            let is_twin = distance <= 2 && are_twins(graph, source, v);
            let slack = if is_twin { 0 } else { distance };
            lower[v] = lower[v].max(distance).max(eccentricity - slack);
            upper[v] = upper[v].min(eccentricity + slack);
        }
    }
}
