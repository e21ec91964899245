//! The brush number: the fewest more brushes that clean the graph.
//!
//! Cleaning the vertices in a given order costs, at each, its need less 2 for each earlier
//! neighbour, if that is positive. The brush number is the least total over all orders.

use super::{Game, Share};
use crate::games::labelled_components;
use crate::graph::structure::is_forest;
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit};
use crate::search::cache::{FingerprintCost, Knowledge, Search};
use crate::search::memo::Memo;
use crate::search::walk::walk;
use crate::search::worker::{Stop, Worker};
use crate::search::{Bounds, Fingerprint, INFINITE, Key, Shaper, Solver, Window};
use crate::stack::recurse;
use std::sync::LazyLock;

static RULES: LazyLock<Fingerprint> = LazyLock::new(|| Fingerprint::of_rules("brush number", 0));
const FINGERPRINT_COST: FingerprintCost = FingerprintCost {
    sixteenths: 16,
    delay: 256,
};

/// The brush number, `b(G)`.
///
/// # Errors
/// If the solver's time or memory runs out, or a component with a cycle has over 4,096 vertices.
pub fn brush_number(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    Game::new(graph).brush_number(solver)
}

impl Game<'_> {
    /// The fewest more brushes that clean the graph.
    ///
    /// # Errors
    /// As for [`brush_number`].
    ///
    /// # Panics
    /// In a fractional game.
    pub fn brush_number(&self, solver: &mut Solver) -> Result<u32, Limit> {
        assert_eq!(self.share, Share::ORDINARY);
        let dirty: Vec<_> = self
            .graph
            .vertices()
            .filter(|&v| self.needs[v] > 0)
            .collect();
        let needs: Vec<_> = dirty.iter().map(|&v| self.needs[v] as usize).collect();
        let graph = self.graph.induced(&dirty);
        if !solver.method.assumes_theorems() {
            return textbook(&graph, &needs, solver.whole_budget());
        }
        let parts = labelled_components(&graph, &needs);
        parts
            .iter()
            .map(|(part, needs)| of_connected(part, needs, solver))
            .sum()
    }
}

fn of_connected(graph: &Graph, needs: &[usize], solver: &mut Solver) -> Result<u32, Limit> {
    let is_bare = graph.degrees().eq(needs.iter().copied());
    if is_bare && is_forest(graph) {
        // The edges split into paths that pair the odd vertices, and no orientation has a cycle.
        return Ok(graph.degrees().filter(|degree| degree % 2 == 1).count() as u32 / 2);
    }
    let totals = graph.degrees().zip(needs);
    let totals: Vec<_> = totals
        .map(|(degree, need)| (2 * degree - need) as i32)
        .collect();
    let may_swap = solver.uses_symmetry();
    by_width!(solver.width(graph.order()), W => {
        let open = graph.open_sets::<W>();
        solver.search(FINGERPRINT_COST, |worker| {
            let mut search = Cleaning::new(&open, &totals, may_swap);
            let all = Set::below(open.len());
            let budget = worker.budget();
            walk(
                Window::ALL,
                0,
                &mut |target| search.cost(worker, all, target),
                &|known| budget.prove(known.lower, known.upper),
            )
        })
    })
}

/// A search over the orders of cleaning, whose positions are the sets of dirty vertices.
struct Cleaning<'a, const W: usize> {
    open: &'a [Set<W>],
    /// The brushes that each vertex would hold if it fired last: its own, and one for each edge.
    totals: &'a [i32],
    /// Whether twins are interchanged.
    may_swap: bool,
    /// The choices along the current line.
    choices: Vec<Choice<W>>,
    shaper: Shaper<W>,
}

#[derive(Clone, Copy)]
struct Choice<const W: usize> {
    /// A lower bound on the cost of it all.
    bound: u32,
    paid: u32,
    dirty: Set<W>,
}

impl<'a, const W: usize> Cleaning<'a, W> {
    fn new(open: &'a [Set<W>], totals: &'a [i32], may_swap: bool) -> Self {
        Self {
            open,
            totals,
            may_swap,
            choices: Vec::new(),
            shaper: Shaper::default(),
        }
    }

    /// The brushes that `v` lacks, or minus its surplus, when only `dirty` is dirty.
    #[inline(always)]
    fn need(&self, v: usize, dirty: Set<W>) -> i32 {
        2 * (self.open[v] & dirty).len() as i32 - self.totals[v]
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

    /// A lower bound. Every brush, held or new, comes to rest somewhere. A vertex of odd need takes
    /// a new brush or keeps one, the first takes its whole need, and the last keeps its total.
    #[inline(always)]
    fn fewest(&self, dirty: Set<W>) -> u32 {
        if dirty.is_empty() {
            return 0;
        }
        let mut odd = 0;
        let mut held = 0;
        let mut first = i32::MAX;
        let mut last = i32::MAX;
        for v in dirty {
            let total = self.totals[v];
            let need = self.need(v, dirty);
            odd += total % 2;
            held += (total - need) / 2;
            first = first.min(need);
            last = last.min(total - total % 2);
        }
        first.max((odd + first - first % 2 + last - held + 1) / 2) as u32
    }

    #[inline(always)]
    fn are_twins(&self, u: usize, v: usize) -> bool {
        let are_alike =
            self.totals[u] == self.totals[v] && self.open[u].without(v) == self.open[v].without(u);
        are_alike && (self.may_swap || u == v)
    }

    /// Bounds that decide whether `target` brushes clean `dirty`.
    fn cost(&mut self, worker: &mut Worker<W>, dirty: Set<W>, target: u32) -> Result<Bounds, Stop> {
        with_fast_bits(
            #[inline(always)]
            || {
                let known = match dirty.is_empty() {
                    true => Bounds::exactly(0),
                    false => self.recall(worker, dirty),
                };
                if known.within(target).is_some() {
                    return Ok(known);
                }
                self.settle(worker, dirty, target, known)
            },
        )
    }
}

impl<const W: usize> Search<W> for Cleaning<'_, W> {
    type Position = Set<W>;
    type Query = u32;
    type Knowledge = Bounds;

    #[inline(always)]
    fn key(&self, dirty: Set<W>) -> Key<W> {
        Key::new(dirty.0, 0)
    }

    #[inline(always)]
    fn size(&self, dirty: Set<W>) -> usize {
        dirty.len()
    }

    /// The needs follow from the totals and the edges between dirty vertices.
    #[inline(always)]
    fn fingerprint(&mut self, dirty: Set<W>) -> Option<Fingerprint> {
        let describe = |v: usize| (self.open[v] & dirty, self.totals[v] as u32);
        Some(self.shaper.fingerprint(self.open.len(), dirty, describe) + *RULES)
    }

    #[inline(always)]
    fn held_bytes(&self) -> usize {
        size_of_val(self.choices.as_slice())
    }

    #[inline(always)]
    fn answers(known: Bounds, target: u32) -> bool {
        known.within(target).is_some()
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        worker: &mut Worker<W>,
        dirty: Set<W>,
        target: u32,
        known: Bounds,
    ) -> Result<Bounds, Stop> {
        let first = self.choices.len();
        // Of twins, only the first need be tried.
        let mut untried = dirty;
        while let Some(v) = untried.first() {
            worker.heed_clock()?;
            untried -= untried.iter().filter(|&u| self.are_twins(u, v)).collect();
            let paid = self.need(v, dirty) as u32;
            let dirty = self.clean(v, dirty);
            let bound = paid + self.fewest(dirty);
            worker.positions.prefetch(&self.key(dirty));
            self.choices.push(Choice { bound, paid, dirty });
        }
        self.choices[first..].sort_unstable_by_key(|choice| (choice.bound, choice.paid));
        let mut found = Bounds::at_least(INFINITE);
        for i in first..self.choices.len() {
            let Choice { bound, paid, dirty } = self.choices[i];
            if bound > target {
                found.lower = found.lower.min(bound);
                break;
            }
            let rest = self.cost(worker, dirty, target - paid)?;
            if rest.upper <= target - paid {
                found = Bounds::at_most(paid + rest.upper);
                break;
            }
            found.lower = found.lower.min(paid + rest.lower);
        }
        self.choices.truncate(first);
        Ok(known.and(found))
    }
}

/// Dynamic programming over the set of vertices cleaned first.
fn textbook(graph: &Graph, needs: &[usize], budget: &Budget) -> Result<u32, Limit> {
    fn cost<const W: usize>(
        open: &[Set<W>],
        needs: &[usize],
        first: Set<W>,
        memo: &mut Memo<Set<W>, u32>,
    ) -> Result<u32, Limit> {
        if let Some(known) = memo.get(&first) {
            return Ok(known);
        }
        let mut least = if first.is_empty() { 0 } else { u32::MAX };
        for last in first {
            let owed = needs[last].saturating_sub(2 * (open[last] & first).len());
            least = least.min(cost(open, needs, first.without(last), memo)? + owed as u32);
        }
        memo.insert(first, least)
    }
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        cost(&graph.open_sets::<W>(), needs, Set::below(order), &mut Memo::new(budget, 0))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tests::{graphs, subsets};

    #[test]
    fn the_bound_the_free_moves_the_twins_and_the_shapes_are_sound_in_every_position() {
        let mut costs_by_shape = std::collections::HashMap::new();
        for (i, graph) in graphs(&["graphs n=2..7", "gnp n=10 p=0.3,0.5 samples=10"]).enumerate() {
            let open = graph.open_sets::<1>();
            let held = |v: usize| (i >> (v % 3)) % 2 * (v % 2);
            let totals: Vec<_> = graph
                .vertices()
                .map(|v| (graph.degree(v) + held(v)) as i32)
                .collect();
            let mut search = Cleaning::new(&open, &totals, true);
            // Each set's cost follows from those of the smaller sets before it.
            let mut costs: Vec<u32> = Vec::new();
            for dirty in subsets(&graph) {
                let cost_of = |set: Set<1>| costs[set.0[0] as usize];
                let starting_at =
                    |v| search.need(v, dirty).max(0) as u32 + cost_of(dirty.without(v));
                let cost = dirty.iter().map(starting_at).min().unwrap_or(0);
                if dirty.iter().all(|v| search.need(v, dirty) > 0) {
                    assert!(search.fewest(dirty) <= cost);
                    for v in dirty {
                        assert_eq!(cost_of(search.clean(v, dirty)), cost_of(dirty.without(v)));
                        let mut twins = dirty.iter().filter(|&u| search.are_twins(u, v));
                        assert!(twins.all(|u| starting_at(u) == starting_at(v)));
                    }
                }
                let shape = search.fingerprint(dirty);
                assert_eq!(*costs_by_shape.entry(shape).or_insert(cost), cost);
                costs.push(cost);
            }
        }
    }
}
