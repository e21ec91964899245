//! Smallest connected dominating sets, grown a neighbour at a time.

use super::as_set;
use super::cover::Shares;
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// The graph must be connected.
pub(super) fn fewest(graph: &Graph, targets: &[bool], budget: &Budget) -> Result<usize, Limit> {
    let order = graph.order();
    let all_targets = graph.vertices().filter(|&v| targets[v]);
    let Some(hardest) = all_targets.min_by_key(|&v| graph.degree(v)) else {
        return Ok(0);
    };
    by_width!(order, W => recurse(order, || {
        let mut search = Search::<W> {
            open: graph.open_sets(),
            targets: as_set(graph, targets),
            shares: Shares::new(order),
            meter: budget.meter(),
        };
        let mut allowed = Set::below(order);
        let mut best = order;
        for first in graph.neighbours(hardest).chain([hardest]) {
            allowed = allowed.without(first);
            best = 1 + search.fewest(search.open[first].with(first), allowed, best - 1)?;
        }
        Ok(best)
    }))
}

struct Search<'a, const W: usize> {
    open: Vec<Set<W>>,
    targets: Set<W>,
    shares: Shares,
    meter: Meter<'a>,
}

impl<const W: usize> Search<'_, W> {
    /// The fewest more `allowed` vertices that finish a connected set which dominates `seen`, or
    /// `cap` if that is less.
    fn fewest(&mut self, seen: Set<W>, allowed: Set<W>, cap: usize) -> Result<usize, Limit> {
        let left = self.targets - seen;
        if left.is_empty() || cap <= 1 {
            return Ok(cap.min(usize::from(!left.is_empty())));
        }
        with_fast_bits(
            #[inline(always)]
            || self.branch(seen, allowed, cap),
        )
    }

    #[inline(always)]
    fn branch(
        &mut self,
        seen: Set<W>,
        mut allowed: Set<W>,
        mut cap: usize,
    ) -> Result<usize, Limit> {
        loop {
            self.meter.spend(W * W)?;
            allowed = self.useful(seen, allowed);
            let bound = self.bound(seen, allowed);
            let next = (allowed & seen)
                .iter()
                .max_by_key(|&v| (self.open[v] - seen).len());
            let Some(v) = next.filter(|_| bound.is_some_and(|bound| bound < cap)) else {
                return Ok(cap);
            };
            cap = 1 + self.fewest(seen | self.open[v], allowed.without(v), cap - 1)?;
            // Sets with `v` are done. So are those with a vertex whose unseen neighbours `v` has too.
            let sees_no_more = |&u: &usize| (self.open[u] - seen).is_subset(self.open[v]);
            allowed -= (allowed & seen).iter().filter(sees_no_more).collect();
        }
    }

    /// The `allowed` vertices that the set can grow to, and that would see something new.
    #[inline(always)]
    fn useful(&self, seen: Set<W>, allowed: Set<W>) -> Set<W> {
        let mut unreached = allowed - seen;
        let mut front = allowed & seen;
        while !front.is_empty() {
            front = front.union_of(&self.open) & unreached;
            unreached -= front;
        }
        let sees_more = |&v: &usize| !self.open[v].is_subset(seen);
        (allowed - unreached).iter().filter(sees_more).collect()
    }

    /// A vertex joins beside an earlier one, so it gains neither itself nor that one.
    #[inline(always)]
    fn bound(&mut self, seen: Set<W>, allowed: Set<W>) -> Option<usize> {
        let left = self.targets - seen;
        let mut gainers = Set::EMPTY;
        for v in allowed {
            let joins_by_a_target = !seen.contains(v) && (self.open[v] & allowed).is_subset(left);
            let gain = (self.open[v] & left)
                .len()
                .saturating_sub(joins_by_a_target.into());
            if gain > 0 {
                self.shares.set(v, gain);
                gainers = gainers.with(v);
            }
        }
        self.shares.bound(left, gainers, &self.open)
    }
}
