//! The vertex cover number, which is the order minus the independence number.

use super::structure::split;
use super::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// The fewest vertices that touch every edge, by branch and reduce.
pub fn vertex_cover_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    if graph.order() <= 64 {
        return cover_of_core(graph, budget);
    }
    let (mut cover, core) = strip_leaves(graph);
    let size = core.iter().map(|&v| graph.degree(v)).sum::<usize>() / 2;
    // The core is copied, and then copied again as its components.
    let _space = budget.reserve(2 * Graph::bytes_for(core.len(), size))?;
    let mut meter = budget.meter();
    for part in split(&graph.induced(&core)) {
        meter.spend(part.size())?;
        cover += cover_of_core(&part, budget)?;
    }
    Ok(cover)
}

/// Some least cover holds the neighbour of a leaf. Returns how many such vertices were taken, and
/// the vertices left, in linear time: forests of any order end here.
fn strip_leaves(graph: &Graph) -> (usize, Vec<usize>) {
    let mut degree: Vec<usize> = graph.degrees().collect();
    let mut leaves: Vec<usize> = graph.vertices().filter(|&v| degree[v] == 1).collect();
    let mut taken = 0;
    while let Some(leaf) = leaves.pop() {
        let Some(stem) = graph
            .neighbours(leaf)
            .find(|&u| degree[leaf] == 1 && degree[u] > 0)
        else {
            continue;
        };
        (degree[stem], taken) = (0, taken + 1);
        for u in graph.neighbours(stem) {
            degree[u] = degree[u].saturating_sub(1);
            leaves.extend((degree[u] == 1).then_some(u));
        }
    }
    (taken, graph.vertices().filter(|&v| degree[v] > 0).collect())
}

fn cover_of_core(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    let order = graph.order();
    if order > 64 && graph.degrees().all(|degree| degree == 2) {
        // A connected core of this kind is a cycle, and one vertex of it leaves a path.
        return Ok(1 + strip_leaves(&graph.without_vertex(0)).0);
    }
    by_width!(order, W => recurse(order, || {
        let mut search = Search::<W> { open: graph.open_sets(), meter: budget.meter() };
        Ok(order - search.independence(Set::below(order), 0)?)
    }))
}

struct Search<'a, const W: usize> {
    open: Vec<Set<W>>,
    meter: Meter<'a>,
}

impl<const W: usize> Search<'_, W> {
    /// The independence number of `rest`, or `floor` if that is larger.
    fn independence(&mut self, rest: Set<W>, floor: usize) -> Result<usize, Limit> {
        with_fast_bits(
            #[inline(always)]
            || {
                self.meter.spend(W)?;
                let (taken, rest) = self.reduce(rest);
                Ok(taken + self.branch(rest, floor.saturating_sub(taken))?)
            },
        )
    }

    /// A vertex whose neighbours are pairwise adjacent is in some largest independent set.
    #[inline(always)]
    fn reduce(&self, mut rest: Set<W>) -> (usize, Set<W>) {
        let (mut taken, mut unchecked) = (0, rest);
        while let Some(v) = unchecked.first() {
            unchecked = unchecked.without(v);
            let around = self.open[v] & rest;
            if around
                .iter()
                .all(|u| around.without(u).is_subset(self.open[u]))
            {
                (taken, rest) = (taken + 1, rest.without(v) - around);
                unchecked = (unchecked | around.union_of(&self.open)) & rest;
            }
        }
        (taken, rest)
    }

    #[inline(always)]
    fn branch(&mut self, rest: Set<W>, floor: usize) -> Result<usize, Limit> {
        if self.cliques_to_cover(rest, floor) <= floor {
            return Ok(floor);
        }
        let busiest = rest
            .iter()
            .max_by_key(|&v| (self.open[v] & rest).len())
            .expect("a clique is left");
        let part = rest.component(busiest, &self.open);
        if part != rest {
            let (small, large) = if 2 * part.len() < rest.len() {
                (part, rest - part)
            } else {
                (rest - part, part)
            };
            let first = self.independence(small, 0)?;
            return Ok(first + self.independence(large, floor.saturating_sub(first))?);
        }
        let floor = self.independence(rest.without(busiest), floor)?;
        let with = 1 + self.independence(
            rest.without(busiest) - self.open[busiest],
            floor.saturating_sub(1),
        )?;
        Ok(with.max(floor))
    }

    /// The size of a greedy partition into cliques, each of which holds at most one vertex of an
    /// independent set. Counting stops beyond `enough`.
    #[inline(always)]
    fn cliques_to_cover(&self, mut rest: Set<W>, enough: usize) -> usize {
        let mut cliques = 0;
        while !rest.is_empty() && cliques <= enough {
            let mut candidates = rest;
            while let Some(v) = candidates.first() {
                rest = rest.without(v);
                candidates &= self.open[v];
            }
            cliques += 1;
        }
        cliques
    }
}

/// The same number without pruning: a maximal independent set meets every closed neighbourhood.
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
