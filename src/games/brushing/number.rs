//! The brush number: the fewest brushes of an initial configuration that cleans the graph.
//!
//! Cleaning the vertices in a given order costs, at each, its later neighbours minus its earlier
//! ones, if that is positive. The brush number is the least total over all orders.

use crate::games::search::memo::Memo;
use crate::games::search::{Key, Probe, Stop};
use crate::games::{Method, Solver};
use crate::graph::structure::{is_forest, split};
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit};
use crate::stack::recurse;

/// The brush number, `b(G)`.
pub fn brush_number(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    if solver.method == Method::Textbook {
        return textbook(graph, solver.whole_budget());
    }
    split(graph)
        .iter()
        .map(|part| of_connected(part, solver))
        .sum()
}

fn of_connected(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    let odd = graph.degrees().filter(|degree| degree % 2 == 1).count() as u32;
    if is_forest(graph) {
        // The edges split into paths that pair the odd vertices, and no orientation has a cycle.
        return Ok(odd / 2);
    }
    by_width!(graph.order(), W => {
        let open = graph.open_sets::<W>();
        solver.search(|probe| {
            let (mut search, all) = (Search { open: &open, probe, stack: Vec::new() }, Set::below(open.len()));
            let mut bound = odd / 2;
            loop {
                search.probe.budget().prove(bound, None);
                match search.cost(all, bound)? {
                    cost if cost <= bound => return Ok(bound),
                    larger => bound = larger,
                }
            }
        })
    })
}

struct Search<'a, const W: usize> {
    open: &'a [Set<W>],
    probe: Probe<'a, W>,
    /// The choices along the current line: a bound on the total, the cost now, and what stays dirty.
    stack: Vec<(u32, u32, Set<W>)>,
}

impl<const W: usize> Search<'_, W> {
    /// The brushes that `v` lacks, or minus its surplus, when only `dirty` is dirty.
    #[inline(always)]
    fn need(&self, v: usize, dirty: Set<W>) -> i32 {
        2 * (self.open[v] & dirty).len() as i32 - self.open[v].len() as i32
    }

    /// Cleans `v`, and then whatever is free: cleaning a vertex sooner never raises another's cost.
    #[inline(always)]
    fn clean(&self, v: usize, dirty: Set<W>) -> Set<W> {
        let mut dirty = dirty.without(v);
        let mut touched = self.open[v] & dirty;
        while let Some(u) = touched.first() {
            touched = touched.without(u);
            if self.need(u, dirty) <= 0 {
                dirty = dirty.without(u);
                touched |= self.open[u] & dirty;
            }
        }
        dirty
    }

    /// A lower bound. Every brush, held or new, comes to rest somewhere. A vertex of odd degree
    /// takes a new brush or keeps one, and the last vertex keeps one for each of its edges.
    #[inline(always)]
    fn estimate(&self, dirty: Set<W>) -> u32 {
        let (mut odd, mut held, mut first, mut last) = (0, 0, i32::MAX, i32::MAX);
        for v in dirty {
            let (degree, need) = (self.open[v].len() as i32, self.need(v, dirty));
            (odd, held) = (odd + degree % 2, held + (degree - need) / 2);
            (first, last) = (first.min(need), last.min(degree - degree % 2));
        }
        if dirty.is_empty() {
            0
        } else {
            first.max((odd + first - first % 2 + last - held + 1) / 2) as u32
        }
    }

    /// At most `budget` if that many brushes clean `dirty`, and otherwise a larger lower bound.
    fn cost(&mut self, dirty: Set<W>, budget: u32) -> Result<u32, Stop> {
        with_fast_bits(
            #[inline(always)]
            || self.branch(dirty, budget),
        )
    }

    #[inline(always)]
    fn branch(&mut self, dirty: Set<W>, budget: u32) -> Result<u32, Stop> {
        let key = Key::new(dirty.0, 0);
        let known = self.probe.positions.get(&key).unwrap_or(0);
        if dirty.is_empty() || known > budget {
            return Ok(known);
        }
        self.probe.tick()?;
        let (first, before, mut least) = (self.stack.len(), self.probe.searched, u32::MAX);
        // Of twins, only the first need be tried.
        let mut choices = dirty;
        while let Some(v) = choices.first() {
            let is_twin = |&u: &usize| self.open[u].without(v) == self.open[v].without(u);
            choices -= choices.iter().filter(is_twin).collect();
            let (paid, rest) = (self.need(v, dirty) as u32, self.clean(v, dirty));
            self.probe.positions.prefetch(&Key::new(rest.0, 0));
            self.stack.push((paid + self.estimate(rest), paid, rest));
        }
        self.stack[first..].sort_unstable_by_key(|&(bound, paid, _)| (bound, paid));
        for i in first..self.stack.len() {
            let (bound, paid, rest) = self.stack[i];
            least = least.min(if bound > budget {
                bound
            } else {
                paid + self.cost(rest, budget - paid)?
            });
            if least <= budget || bound > budget {
                break;
            }
        }
        self.stack.truncate(first);
        if least > budget {
            self.probe
                .positions
                .put(&key, least, self.probe.searched - before);
        }
        Ok(least)
    }
}

/// Dynamic programming over the set of vertices cleaned first.
fn textbook(graph: &Graph, budget: &Budget) -> Result<u32, Limit> {
    fn cost<const W: usize>(
        open: &[Set<W>],
        first: Set<W>,
        memo: &mut Memo<Set<W>, u32>,
    ) -> Result<u32, Limit> {
        if let Some(known) = memo.get(&first) {
            return Ok(known);
        }
        let mut least = if first.is_empty() { 0 } else { u32::MAX };
        for last in first {
            let owed = (open[last] - first)
                .len()
                .saturating_sub((open[last] & first).len());
            least = least.min(cost(open, first.without(last), memo)? + owed as u32);
        }
        memo.insert(first, least)
    }
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        cost(&graph.open_sets::<W>(), Set::below(order), &mut Memo::new(budget, 0))
    }))
}
