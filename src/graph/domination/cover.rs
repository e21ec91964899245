//! Smallest dominating sets, by branch and bound.
//!
//! While many targets are left, the search also splits them into parts that cannot affect one
//! another, and remembers costly answers. That makes graphs that are long and thin, or like trees, easy.

use super::as_set;
use crate::graph::memo::Memo;
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// With fewer targets a search ends too soon to gain from splitting or remembering.
const MANY_TARGETS: usize = 32;
/// An answer that took so many steps is worth remembering.
const COSTLY_STEPS: usize = 16;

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
    fewest_splitting_from(MANY_TARGETS, kind, graph, targets, least_width, budget)
}

fn fewest_splitting_from(
    many_targets: usize,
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
            many_targets,
            known: Memo::new(budget),
            steps: 0,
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

#[derive(Clone, Copy)]
enum Size {
    Exactly(u16),
    AtLeast(u16),
}

struct Search<'a, const W: usize> {
    kind: Kind,
    /// What each vertex dominates, which is also what dominates it.
    reach: Vec<Set<W>>,
    shares: Shares,
    many_targets: usize,
    /// Answers of [`Self::fewest`], by its targets and its useful vertices.
    known: Memo<'a, [Set<W>; 2], Size>,
    steps: usize,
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
            || self.bound_or_branch(left, allowed, cap),
        )
    }

    #[inline(always)]
    fn bound_or_branch(
        &mut self,
        left: Set<W>,
        mut allowed: Set<W>,
        cap: usize,
    ) -> Result<usize, Limit> {
        self.meter.spend(W * W)?;
        self.steps += 1;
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
        if left.len() < self.many_targets {
            return self.branch(left, allowed, bound, cap);
        }
        match self.known.get(&[left, allowed]) {
            Some(Size::Exactly(size)) => return Ok(cap.min(size.into())),
            Some(Size::AtLeast(size)) if usize::from(size) >= cap => return Ok(cap),
            _ => {}
        }
        let costly = self.steps + COSTLY_STEPS;
        let part = self.first_part(left, allowed);
        let size = match part == left {
            true => self.branch(left, allowed, bound, cap)?,
            false => self.add_parts(part, left - part, allowed, cap)?,
        };
        if self.steps > costly {
            let known = match size < cap {
                true => Size::Exactly(size as u16),
                false => Size::AtLeast(size as u16),
            };
            self.known.insert([left, allowed], known);
        }
        Ok(size)
    }

    /// Some of the targets `left`, whose `allowed` dominators dominate no other target. If the set
    /// must be independent, they are also not adjacent to another target's dominators.
    #[inline(always)]
    fn first_part(&self, left: Set<W>, allowed: Set<W>) -> Set<W> {
        let mut part: Set<W> = left.first().into_iter().collect();
        let mut front = part;
        while !front.is_empty() && part != left {
            let mut dominators = front.union_of(&self.reach) & allowed;
            if self.kind == Kind::Independent {
                dominators = dominators.union_of(&self.reach) & allowed;
            }
            front = (dominators.union_of(&self.reach) & left) - part;
            part |= front;
        }
        part
    }

    /// As [`Self::fewest`], for two sets of targets that [`Self::first_part`] has told apart.
    fn add_parts(
        &mut self,
        one: Set<W>,
        other: Set<W>,
        allowed: Set<W>,
        cap: usize,
    ) -> Result<usize, Limit> {
        let small = std::cmp::min_by_key(one, other, |set| set.len());
        let large = (one | other) - small;
        let room = cap
            - self
                .shares
                .bound(large, allowed, &self.reach)
                .unwrap_or(cap);
        let first = self.fewest(small, allowed, room)?;
        if first == room {
            return Ok(cap);
        }
        Ok(first + self.fewest(large, allowed, cap - first)?)
    }

    /// As [`Self::fewest`], by trying each dominator of one target. The answer is at least `bound`.
    #[inline(always)]
    fn branch(
        &mut self,
        left: Set<W>,
        mut allowed: Set<W>,
        bound: usize,
        mut cap: usize,
    ) -> Result<usize, Limit> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::Selection;
    use crate::graph::samples::{budget, random_graphs};
    use rand::{RngExt, SeedableRng};

    #[test]
    fn splitting_and_remembering_change_no_size() {
        let budget = &budget();
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        let mut graphs: Vec<Graph> = random_graphs(12, 3000).collect();
        for family in [
            "gnp n=40 p=0.06,0.1 samples=100",
            "line(random-tree n=45 samples=100)",
            "power(random-caterpillar n=45 samples=50, 2)",
            "grid rows=2..4 cols=12..14",
        ] {
            let selection: Selection = family.parse().unwrap();
            graphs.extend(selection.graphs(0).map(Result::unwrap));
        }
        for graph in &graphs {
            let share = [1.0, 0.7][rng.random_range(0..2)];
            let is_target = |degree| degree > 0 && rng.random_bool(share);
            let targets: Vec<bool> = graph.degrees().map(is_target).collect();
            for kind in [Kind::Ordinary, Kind::Total, Kind::Independent] {
                let size = |many| fewest_splitting_from(many, kind, graph, &targets, 0, budget);
                assert_eq!(size(0), size(usize::MAX), "{graph:?}");
            }
        }
    }
}
