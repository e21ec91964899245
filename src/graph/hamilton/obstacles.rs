//! Tests in polynomial time that rule out a path through every vertex.
//!
//! They add two adjacent vertices: a source before the path and a sink after it. The path then
//! closes to a cycle.

use crate::graph::Graph;
use crate::graph::connectivity::connectivity_up_to;
use crate::graph::matching::matching_number;
use crate::graph::modules::twin_classes;
use crate::limits::{Budget, Limit};

/// The twin classes, and the lists of [`Forced`].
const BYTES_PER_VERTEX: usize = 160;

/// Whether these tests rule out a path through all vertices, of which there are two or more, from
/// one that `may_start` to one that `may_end`.
pub(super) fn has_obstacle(
    graph: &Graph,
    may_start: &dyn Fn(usize) -> bool,
    may_end: &dyn Fn(usize) -> bool,
    budget: &Budget,
) -> Result<bool, Limit> {
    let order = graph.order();
    let copies = 3 * Graph::bytes_for(order, graph.size() + 2 * order);
    let _space = budget.reserve(copies + order * BYTES_PER_VERTEX)?;
    let source = order;
    let sink = order + 1;
    let firsts = graph
        .vertices()
        .filter(|&v| may_start(v))
        .map(|v| (v, source));
    let lasts = graph.vertices().filter(|&v| may_end(v)).map(|v| (v, sink));
    let edges = graph
        .edges()
        .chain(firsts)
        .chain(lasts)
        .chain([(source, sink)]);
    let Some(closed) = usable_edges(&Graph::build(order + 2, edges), source, sink) else {
        return Ok(true);
    };
    // No single vertex separates a cycle.
    Ok(connectivity_up_to(2, &closed, budget)? < 2
        || lacks_successors(&closed, source, sink, budget)?)
}

/// The path gives each vertex but the sink a successor of its own, which is a matching.
fn lacks_successors(
    closed: &Graph,
    source: usize,
    sink: usize,
    budget: &Budget,
) -> Result<bool, Limit> {
    let order = closed.order();
    // The path leaves each class of twins, and by symmetry it may do so from the least member.
    let mut least_twin: Vec<usize> = closed.vertices().collect();
    for class in twin_classes(closed) {
        for &v in class.members.iter().filter(|&&v| v != source && v != sink) {
            least_twin[v] = class.members[0];
        }
    }
    let may_precede = |&(u, v): &(usize, usize)| {
        u != sink && v != source && (u, v) != (source, sink) && least_twin[v] != u
    };
    let steps = closed
        .edges()
        .flat_map(|(u, v)| [(u, v), (v, u)])
        .filter(may_precede);
    let choices = Graph::build(2 * order, steps.map(|(u, v)| (u, order + v)));
    Ok(matching_number(&choices, budget)? < order - 1)
}

/// The graph without edges that no cycle through all vertices and from `sink` to `source` can use.
/// There is none if that leaves a vertex fewer than two edges.
fn usable_edges(graph: &Graph, source: usize, sink: usize) -> Option<Graph> {
    let mut forced = Forced {
        graph,
        partners: vec![[None; 2]; graph.order()],
        usable: graph.degrees().collect(),
        tight: graph.vertices().filter(|&v| graph.degree(v) <= 2).collect(),
    };
    forced.add(source, sink);
    while let Some(v) = forced.tight.pop() {
        if forced.usable[v] < 2 {
            return None;
        }
        for u in graph.neighbours(v) {
            if forced.is_free(u, v) {
                forced.add(u, v);
            }
        }
    }
    let is_usable = |&(u, v): &(usize, usize)| forced.contains(u, v) || forced.is_free(u, v);
    Some(Graph::build(graph.order(), graph.edges().filter(is_usable)))
}

/// Edges that the cycle must use. A vertex with two usable edges needs both, and one with two forced
/// edges can use no other.
struct Forced<'a> {
    graph: &'a Graph,
    /// The far ends of each vertex's forced edges.
    partners: Vec<[Option<usize>; 2]>,
    /// The number of edges that are forced or free, at each vertex that is not full.
    usable: Vec<usize>,
    /// Vertices with at most two usable edges, to be looked at.
    tight: Vec<usize>,
}

impl Forced<'_> {
    fn contains(&self, u: usize, v: usize) -> bool {
        self.partners[u].contains(&Some(v))
    }

    fn is_full(&self, v: usize) -> bool {
        self.partners[v][1].is_some()
    }

    /// Whether this edge is neither forced nor ruled out.
    fn is_free(&self, u: usize, v: usize) -> bool {
        !self.is_full(u) && !self.is_full(v) && !self.contains(u, v)
    }

    fn add(&mut self, u: usize, v: usize) {
        for (end, other) in [(u, v), (v, u)] {
            let slot = usize::from(self.partners[end][0].is_some());
            self.partners[end][slot] = Some(other);
            if self.is_full(end) {
                self.rule_out_others(end);
            }
        }
    }

    fn rule_out_others(&mut self, full: usize) {
        for v in self.graph.neighbours(full) {
            if !self.is_full(v) && !self.contains(full, v) {
                self.usable[v] -= 1;
                if self.usable[v] <= 2 {
                    self.tight.push(v);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples::{budget, random_graphs};
    use crate::graph::textbook;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn a_graph_with_an_obstacle_has_no_path() {
        let budget = &budget();
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        let mut obstacles = 0;
        for graph in random_graphs(9, 20_000).filter(|graph| graph.order() >= 2) {
            let order = graph.order();
            let [starts, ends] =
                [(); 2].map(|()| Vec::from_iter(graph.vertices().filter(|_| rng.random())));
            if !has_obstacle(
                &graph,
                &|v| starts.contains(&v),
                &|v| ends.contains(&v),
                budget,
            )
            .unwrap()
            {
                continue;
            }
            // Three more vertices lead from the ends back to the starts.
            let mut edges = vec![(order, order + 1), (order + 1, order + 2)];
            edges.extend(graph.edges());
            edges.extend(ends.iter().map(|&v| (v, order)));
            edges.extend(starts.iter().map(|&v| (v, order + 2)));
            let closed = Graph::from_edges(order + 3, &edges).unwrap();
            assert_eq!(
                textbook::is_hamiltonian(&closed, budget),
                Ok(false),
                "{closed:?}"
            );
            obstacles += usize::from(connectivity_up_to(2, &closed, budget) == Ok(2));
        }
        assert!(obstacles > 100);
    }
}
