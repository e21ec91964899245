//! Smallest dominating sets, by branch and bound.

use super::as_set;
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// Which sets count as dominating.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Ordinary,
    /// A vertex does not dominate itself.
    Total,
    /// No two chosen vertices are adjacent.
    Independent,
}

/// The size of a smallest set of this kind, which must exist. Sets have room for `least_width` vertices
/// at least.
pub(crate) fn fewest(
    kind: Kind,
    graph: &Graph,
    targets: &[bool],
    least_width: usize,
    budget: &Budget,
) -> Result<usize, Limit> {
    let order = graph.order();
    by_width!(order.max(least_width), W => recurse(order, || {
        let reach = match kind {
            Kind::Total => graph.open_sets::<W>(),
            Kind::Ordinary | Kind::Independent => graph.closed_sets(),
        };
        let mut search = Search {
            kind,
            reach,
            shares: Shares::new(order),
            meter: budget.meter(),
        };
        search.fewest(as_set(graph, targets), Set::below(order), order + 1)
    }))
}

/// A lower bound. Split the cost of each candidate evenly among the targets that it may gain, and
/// charge each target its least share. Then no chosen vertex is charged more than its cost.
pub(super) struct Shares(Vec<u32>);

impl Shares {
    /// The cost of a vertex. Shares are rounded down, and those of 4,096 targets fit in a `u32`.
    const WHOLE: u32 = 1 << 18;

    pub fn new(order: usize) -> Self {
        Self(vec![0; order])
    }

    /// Notes that `v` gains at most `gain` targets, which is not 0.
    #[inline(always)]
    pub fn set(&mut self, v: usize, gain: usize) {
        self.0[v] = Self::WHOLE / gain as u32;
    }

    /// The least number of `candidates` that might dominate `left`, if each target has one.
    #[inline(always)]
    pub fn bound<const W: usize>(
        &self,
        left: Set<W>,
        candidates: Set<W>,
        reach: &[Set<W>],
    ) -> Option<usize> {
        let mut charged = 0;
        for v in left {
            charged += (reach[v] & candidates).iter().map(|u| self.0[u]).min()?;
        }
        Some(charged.div_ceil(Self::WHOLE) as usize)
    }
}

struct Search<'a, const W: usize> {
    kind: Kind,
    /// What each vertex dominates, which is also what dominates it.
    reach: Vec<Set<W>>,
    shares: Shares,
    meter: Meter<'a>,
}

impl<const W: usize> Search<'_, W> {
    /// The fewest `allowed` vertices that dominate `left`, or `cap` if that is less.
    fn fewest(&mut self, left: Set<W>, allowed: Set<W>, cap: usize) -> Result<usize, Limit> {
        if left.is_empty() || cap <= 1 {
            return Ok(cap.min(usize::from(!left.is_empty())));
        }
        with_fast_bits(
            #[inline(always)]
            || self.branch(left, allowed, cap),
        )
    }

    #[inline(always)]
    fn branch(
        &mut self,
        left: Set<W>,
        mut allowed: Set<W>,
        mut cap: usize,
    ) -> Result<usize, Limit> {
        self.meter.spend(W * W)?;
        for v in allowed {
            match (self.reach[v] & left).len() {
                0 => allowed = allowed.without(v),
                gain => self.shares.set(v, gain),
            }
        }
        let bound = self.shares.bound(left, allowed, &self.reach);
        let Some(bound) = bound.filter(|&bound| bound < cap) else {
            return Ok(cap);
        };
        let dominators = left.iter().map(|v| self.reach[v] & allowed);
        let mut choices = dominators.min_by_key(|set| set.len()).unwrap_or_default();
        while bound < cap
            && let Some(v) = choices.iter().max_by_key(|&v| (self.reach[v] & left).len())
        {
            let beside = match self.kind {
                Kind::Independent => allowed - self.reach[v],
                Kind::Ordinary | Kind::Total => allowed,
            };
            cap = 1 + self.fewest(left - self.reach[v], beside, cap - 1)?;
            let done = self.replaced_by(v, choices, left);
            choices -= done;
            allowed -= done;
        }
        Ok(cap)
    }

    /// The `choices` for which `v` can stand in, in any set. They include `v`.
    #[inline(always)]
    fn replaced_by(&self, v: usize, choices: Set<W>, left: Set<W>) -> Set<W> {
        if self.kind == Kind::Independent {
            return Set::single(v);
        }
        let gains_no_more = |&u: &usize| (self.reach[u] & left).is_subset(self.reach[v]);
        choices.iter().filter(gains_no_more).collect()
    }
}
