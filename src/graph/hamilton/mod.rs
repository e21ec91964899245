//! Paths and cycles through every vertex.

mod obstacles;

use super::memo::Memo;
use super::structure::is_connected;
use super::{Graph, Set, by_width};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;
use obstacles::has_obstacle;

/// Beyond this order, obstacles are sought before the search.
const SEARCH_FIRST_ORDER: usize = 64;
/// A position is worth remembering, and testing for obstacles, after this many steps for each vertex.
const COSTLY_STEPS_PER_VERTEX: usize = 8;

/// Whether some path visits every vertex. The graph without vertices has none.
///
/// # Errors
/// The budget ran out, or the graph needs a search and has over 4,096 vertices.
pub fn is_traceable(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    let leaves = graph.degrees().filter(|&degree| degree == 1).count();
    if leaves > 2 || !is_connected(graph) {
        return Ok(false);
    }
    if graph.degrees().all(|degree| degree <= 2) {
        return Ok(true);
    }
    // A leaf must be an end, so the path may as well start there.
    has_path(
        graph,
        |v| leaves == 0 || graph.degree(v) == 1,
        |_| true,
        budget,
    )
}

/// Whether some cycle visits every vertex. A cycle has at least three.
///
/// # Errors
/// As for [`is_traceable`].
pub fn is_hamiltonian(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    let Some(home) = graph.vertices().min_by_key(|&v| graph.degree(v)) else {
        return Ok(false);
    };
    if graph.degree(home) < 2 {
        return Ok(false);
    }
    if graph.size() == graph.order() {
        return Ok(is_connected(graph));
    }
    let _space = budget.reserve(Graph::bytes_for(graph.order(), graph.size()))?;
    let is_beside_home = |v: usize| graph.has_edge(home, v + usize::from(v >= home));
    has_path(
        &graph.without_vertex(home),
        is_beside_home,
        is_beside_home,
        budget,
    )
}

/// Whether a path through all vertices leads from one that `may_start` to one that `may_end`.
fn has_path(
    graph: &Graph,
    may_start: impl Fn(usize) -> bool + Sync,
    may_end: impl Fn(usize) -> bool + Sync,
    budget: &Budget,
) -> Result<bool, Limit> {
    let order = graph.order();
    if order > SEARCH_FIRST_ORDER && has_obstacle(graph, &may_start, &may_end, budget)? {
        return Ok(false);
    }
    by_width!(order, W => recurse(order, || {
        let mut search = Search::<W> {
            graph,
            open: graph.open_sets(),
            ends: graph.vertices().filter(|&v| may_end(v)).collect(),
            failures: Memo::new(budget),
            steps: 0,
            meter: budget.meter(),
        };
        let starts = graph.vertices().filter(|&v| may_start(v)).collect();
        search.extends(starts, Set::below(order))
    }))
}

struct Search<'a, const W: usize> {
    graph: &'a Graph,
    open: Vec<Set<W>>,
    /// Where the path may end.
    ends: Set<W>,
    /// Arguments for which [`Self::extends`] is false.
    failures: Memo<'a, [Set<W>; 2], ()>,
    steps: usize,
    meter: Meter<'a>,
}

impl<const W: usize> Search<'_, W> {
    /// Whether a path from one of `starts` visits just the vertices of `rest`, and ends where it may.
    fn extends(&mut self, starts: Set<W>, rest: Set<W>) -> Result<bool, Limit> {
        self.meter.spend(W * W)?;
        self.steps += 1;
        if rest.len() == 1 {
            return Ok(rest.is_subset(starts & self.ends));
        }
        let mut starts = self.viable(starts & rest, rest);
        let position = [starts, rest];
        if starts.is_empty() || self.failures.get(&position).is_some() {
            return Ok(false);
        }
        let costly = self.steps + COSTLY_STEPS_PER_VERTEX * rest.len();
        let mut is_tested = false;
        while let Some(v) = starts.iter().min_by_key(|&v| (self.open[v] & rest).len()) {
            if self.steps > costly && !is_tested {
                if self.has_obstacle(starts, rest)? {
                    break;
                }
                is_tested = true;
            }
            if self.extends(self.open[v], rest.without(v))? {
                return Ok(true);
            }
            starts = starts
                .iter()
                .filter(|&u| !self.are_alike(u, v, rest))
                .collect();
        }
        if self.steps > costly {
            self.failures.insert(position, ());
        }
        Ok(false)
    }

    /// Those `starts` that quick tests do not rule out, if `rest` has two or more vertices.
    fn viable(&self, starts: Set<W>, rest: Set<W>) -> Set<W> {
        // A vertex with one neighbour left is the first or the last.
        let (_, inner) = rest.once_and_twice(&self.open);
        let tips = rest - inner;
        let is_connected = |v| rest.component(v, &self.open) == rest;
        if tips.len() > 2 || !rest.meets(self.ends) || !rest.first().is_some_and(is_connected) {
            return Set::EMPTY;
        }
        let leaves_a_last = |&v: &usize| {
            let others = tips.without(v);
            others.len() <= 1 && others.is_subset(self.ends)
        };
        starts.iter().filter(leaves_a_last).collect()
    }

    /// Whether swapping `u` and `v` changes nothing for a path through `rest`.
    fn are_alike(&self, u: usize, v: usize, rest: Set<W>) -> bool {
        let others = rest.without(u).without(v);
        let are_twins = self.open[u] & others == self.open[v] & others;
        are_twins && self.ends.contains(u) == self.ends.contains(v)
    }

    fn has_obstacle(&self, starts: Set<W>, rest: Set<W>) -> Result<bool, Limit> {
        let members: Vec<usize> = rest.iter().collect();
        has_obstacle(
            &self.graph.induced(&members),
            &|i| starts.contains(members[i]),
            &|i| self.ends.contains(members[i]),
            self.meter.budget,
        )
    }
}
