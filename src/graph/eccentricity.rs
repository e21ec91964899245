//! The diameter and the radius, from bounds on each vertex's eccentricity: its greatest distance
//! from another (Takes and Kosters, "Determining the diameter of small world networks").
//!
//! A few searches settle most graphs. One whose vertices all look alike needs a search from each,
//! and those run 64 at a time, one in each bit of a word.

use super::Graph;
use super::modules::are_twins;
use super::structure::{Traversal, is_connected};
use crate::limits::{Budget, Limit, Meter};

/// After so many single searches the bounds are unlikely to meet soon.
const SINGLE_SEARCHES: usize = 48;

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
    let mut searches = 0;
    loop {
        let least = pick(lower.iter().copied());
        let most = pick(upper.iter().copied());
        if least == most {
            return Ok(Some(least));
        }
        // A remote vertex raises the lower bounds, and a central one lowers the upper bounds.
        let unsettled = graph.vertices().filter(|&v| lower[v] < upper[v]);
        let source = match searches % 2 == 1 {
            true => unsettled.min_by_key(|&v| (lower[v], upper[v])),
            false => unsettled.max_by_key(|&v| (upper[v], lower[v])),
        };
        let source = source.expect("some bounds differ");
        searches += 1;
        meter.spend(graph.size())?;
        let traversal = Traversal::from(graph, [source]);
        let distances = traversal.depths();
        let eccentricity = distances.iter().copied().fold(0, usize::max);
        for (v, distance) in distances.into_iter().enumerate() {
            // By the triangle inequality, eccentricities differ by at most the distance.
            let is_twin = distance <= 2 && are_twins(graph, source, v);
            let slack = if is_twin { 0 } else { distance };
            lower[v] = lower[v].max(distance).max(eccentricity - slack);
            upper[v] = upper[v].min(eccentricity + slack);
        }
        if searches > SINGLE_SEARCHES {
            // Searches from nearby vertices reach a vertex at nearly the same time, and share the work.
            let matters = |&v: &usize| lower[v] < most && upper[v] > least;
            let nearest = traversal.order.into_iter().filter(matters);
            let sources: Vec<usize> = nearest.take(u64::BITS as usize).collect();
            for (v, eccentricity) in eccentricities(graph, &sources, &mut meter)? {
                lower[v] = eccentricity;
                upper[v] = eccentricity;
            }
        }
    }
}

/// Each of up to 64 `sources` with its eccentricity (Then et al., "The more the merrier: efficient
/// multi-source graph traversal").
fn eccentricities(
    graph: &Graph,
    sources: &[usize],
    meter: &mut Meter,
) -> Result<Vec<(usize, usize)>, Limit> {
    /// The searches that have reached a vertex, and those of them that did so in this step.
    #[derive(Clone, Copy, Default)]
    struct Visits {
        all: u64,
        new: u64,
    }
    let mut visits = vec![Visits::default(); graph.order()];
    let mut front: Vec<_> = sources.iter().zip(0..).map(|(&v, i)| (v, 1 << i)).collect();
    for &(v, search) in &front {
        visits[v].all = search;
    }
    let mut found: Vec<_> = sources.iter().map(|&v| (v, 0)).collect();
    let mut reached = Vec::new();
    while !front.is_empty() {
        meter.spend(front.len())?;
        let mut advancing = 0;
        for (v, searches) in front.drain(..) {
            for u in graph.neighbours(v) {
                let arriving = searches & !visits[u].all;
                if arriving != 0 && visits[u].new == 0 {
                    reached.push(u);
                }
                visits[u].all |= arriving;
                visits[u].new |= arriving;
                advancing |= arriving;
            }
        }
        front.extend(
            reached
                .drain(..)
                .map(|u| (u, std::mem::take(&mut visits[u].new))),
        );
        for (i, (_, eccentricity)) in found.iter_mut().enumerate() {
            *eccentricity += (advancing >> i & 1) as usize;
        }
    }
    Ok(found)
}
