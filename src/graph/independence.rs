//! The search for a largest independent set, by branch and reduce.

use super::{Set, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// The independence number of the graph with these `open` neighbourhoods, or `floor` if that is larger.
pub(super) fn largest_independent<const W: usize>(
    open: &[Set<W>],
    floor: usize,
    budget: &Budget,
) -> Result<usize, Limit> {
    recurse(open.len(), || {
        let meter = budget.meter();
        Search { open, meter }.independence(Set::below(open.len()), floor)
    })
}

struct Search<'a, const W: usize> {
    open: &'a [Set<W>],
    meter: Meter<'a>,
}

impl<const W: usize> Search<'_, W> {
    /// The independence number of `rest`, or `floor` if that is larger.
    fn independence(&mut self, rest: Set<W>, floor: usize) -> Result<usize, Limit> {
        with_fast_bits(
            #[inline(always)]
            || {
                self.meter.spend(W * W)?;
                let (taken, rest) = self.reduce(rest);
                Ok(taken + self.branch(rest, floor.saturating_sub(taken))?)
            },
        )
    }

    /// A vertex whose neighbours are pairwise adjacent is in some largest independent set. Returns how
    /// many such were taken, and what is left.
    #[inline(always)]
    fn reduce(&self, mut rest: Set<W>) -> (usize, Set<W>) {
        let mut taken = 0;
        let mut unchecked = rest;
        while let Some(v) = unchecked.first() {
            unchecked = unchecked.without(v);
            let around = self.open[v] & rest;
            let sees_the_others = |u| around.without(u).is_subset(self.open[u]);
            if around.iter().all(sees_the_others) {
                taken += 1;
                rest = rest.without(v) - around;
                unchecked = (unchecked | around.union_of(self.open)) & rest;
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
        let part = rest.component(busiest, self.open);
        if part != rest {
            let small = std::cmp::min_by_key(part, rest - part, |set| set.len());
            let first = self.independence(small, 0)?;
            return Ok(first + self.independence(rest - small, floor.saturating_sub(first))?);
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
