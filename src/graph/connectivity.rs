//! The vertex connectivity, after Even, "An algorithm for determining whether the connectivity of a
//! graph is at least k".
//!
//! A fan is a set of paths from one vertex to a set of targets that share only their start. Put the
//! vertices in any order, and call the first `k` the leaders. A separator of fewer than `k` vertices
//! either parts two leaders, or parts some later vertex from all before it. Either way it limits a
//! fan, while by the fan lemma none of these fans is smaller than the connectivity.

use super::structure::is_connected;
use super::{Graph, scrambled};
use crate::limits::{Budget, Limit, Meter};

const NONE: usize = usize::MAX;
/// The order and the lists of a [`Fan`].
const BYTES_PER_VERTEX: usize = 5 * size_of::<usize>() + size_of::<Option<Step>>();

/// The fewest vertices whose removal leaves a disconnected graph or at most one vertex.
///
/// # Errors
/// The budget ran out.
pub fn vertex_connectivity(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    connectivity_up_to(usize::MAX, graph, budget)
}

/// The connectivity, or `cap` if that is less.
pub(super) fn connectivity_up_to(
    cap: usize,
    graph: &Graph,
    budget: &Budget,
) -> Result<usize, Limit> {
    if !is_connected(graph) {
        return Ok(0);
    }
    let mut least = graph.degrees().fold(cap, usize::min);
    if least <= 1 {
        return Ok(least);
    }
    let _space = budget.reserve(graph.order() * BYTES_PER_VERTEX)?;
    let mut order: Vec<usize> = graph.vertices().collect();
    // In a scrambled order an earlier vertex is usually near, so fans are short.
    order.sort_unstable_by_key(|&v| scrambled(v));
    let (leaders, others) = order.split_at(least);
    let mut fan = Fan::new(graph, budget);
    for (i, &v) in leaders.iter().enumerate() {
        for &u in leaders[..i].iter().filter(|&&u| !graph.has_edge(u, v)) {
            least = fan.size(v, |w| graph.has_edge(u, w), least)?;
        }
    }
    for &v in others {
        least = fan.size(v, |w| scrambled(w) < scrambled(v), least)?;
    }
    Ok(least)
}

/// A flow in which each vertex has an entrance and an exit, with room for one path between them.
struct Fan<'a> {
    graph: &'a Graph,
    /// For a vertex on a path, the one before it.
    before: Vec<usize>,
    /// The vertices whose `before` has been set.
    changed: Vec<usize>,
    /// How the search reached each exit.
    arrivals: Vec<Option<Step>>,
    /// The exits that the search has reached.
    queue: Vec<usize>,
    meter: Meter<'a>,
}

/// A step from the exit of one vertex to the entrance of another, or back to its own.
#[derive(Clone, Copy)]
struct Step {
    exit: usize,
    entrance: usize,
}

impl<'a> Fan<'a> {
    fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        Self {
            graph,
            before: vec![NONE; graph.order()],
            changed: Vec::with_capacity(graph.order()),
            arrivals: vec![None; graph.order()],
            queue: Vec::with_capacity(graph.order()),
            meter: budget.meter(),
        }
    }

    /// The most paths of a fan from `start`, which is no target, or `cap` if that is less.
    fn size(
        &mut self,
        start: usize,
        is_target: impl Fn(usize) -> bool,
        cap: usize,
    ) -> Result<usize, Limit> {
        // Paths of one edge need no search, and in a dense graph most are such.
        self.meter.spend(self.graph.degree(start))?;
        for v in self
            .graph
            .neighbours(start)
            .filter(|&v| is_target(v))
            .take(cap)
        {
            self.before[v] = start;
            self.changed.push(v);
        }
        let mut paths = self.changed.len();
        while paths < cap
            && let Some(last) = self.search(start, &is_target)?
        {
            self.reroute(last);
            paths += 1;
        }
        for v in self.changed.drain(..) {
            self.before[v] = NONE;
        }
        Ok(paths)
    }

    /// The last step of a shortest augmenting path.
    fn search(
        &mut self,
        start: usize,
        is_target: impl Fn(usize) -> bool,
    ) -> Result<Option<Step>, Limit> {
        for v in self.queue.drain(..) {
            self.arrivals[v] = None;
        }
        self.queue.push(start);
        let mut next = 0;
        while let Some(&exit) = self.queue.get(next) {
            next += 1;
            for entrance in self.graph.closed_neighbours(exit) {
                self.meter.tick()?;
                let step = Step { exit, entrance };
                let onward = match self.before[entrance] {
                    NONE if is_target(entrance) => return Ok(Some(step)),
                    NONE => entrance,
                    displaced => displaced,
                };
                if onward != start && self.arrivals[onward].is_none() {
                    self.arrivals[onward] = Some(step);
                    self.queue.push(onward);
                }
            }
        }
        Ok(None)
    }

    fn reroute(&mut self, last: Step) {
        let mut step = Some(last);
        while let Some(Step { exit, entrance }) = step {
            self.before[entrance] = if exit == entrance { NONE } else { exit };
            self.changed.push(entrance);
            step = self.arrivals[exit];
        }
    }
}
