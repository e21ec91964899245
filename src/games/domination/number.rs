//! The domination number: the fewest vertices whose closed neighbourhoods hold every vertex.

use crate::games::{Method, Solver};
use crate::graph::structure::{Traversal, is_forest, split};
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::stack::recurse;

/// The size of a smallest dominating set.
pub fn domination_number(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    let budget = &solver.budget;
    if solver.method == Method::Textbook {
        textbook(graph, budget)
    } else if graph.order() <= 16 {
        branch_and_bound(graph, budget)
    } else if is_forest(graph) {
        Ok(of_forest(graph))
    } else {
        let of_part = |part: &Graph| {
            if is_forest(part) {
                Ok(of_forest(part))
            } else {
                branch_and_bound(part, budget)
            }
        };
        split(graph).iter().map(of_part).sum()
    }
}

/// The parent of a deepest undominated vertex dominates all that any other choice for it would.
fn of_forest(forest: &Graph) -> u32 {
    let Traversal { order, parent } = Traversal::of(forest);
    let (mut dominated, mut chosen) = (vec![false; forest.order()], 0);
    for &v in order.iter().rev() {
        if !dominated[v] {
            forest
                .closed_neighbours(parent[v])
                .for_each(|u| dominated[u] = true);
            chosen += 1;
        }
    }
    chosen
}

fn branch_and_bound(graph: &Graph, budget: &Budget) -> Result<u32, Limit> {
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        let (closed, all) = (graph.closed_sets::<W>(), Set::below(order));
        let mut search = Search { closed, shares: vec![0; order], meter: budget.meter() };
        search.fewest(all, all, order as u32 + 1)
    }))
}

struct Search<'a, const W: usize> {
    closed: Vec<Set<W>>,
    /// For each allowed vertex, `WHOLE` divided by its gain.
    shares: Vec<u32>,
    meter: Meter<'a>,
}

const WHOLE: u32 = 1 << 18;

impl<const W: usize> Search<'_, W> {
    /// The fewest `allowed` vertices that dominate `left`, or `cap` if that is less.
    fn fewest(&mut self, left: Set<W>, allowed: Set<W>, cap: u32) -> Result<u32, Limit> {
        if left.is_empty() || cap <= 1 {
            return Ok(cap.min(u32::from(!left.is_empty())));
        }
        with_fast_bits(
            #[inline(always)]
            || self.branch(left, allowed, cap),
        )
    }

    #[inline(always)]
    fn branch(&mut self, left: Set<W>, mut allowed: Set<W>, mut cap: u32) -> Result<u32, Limit> {
        self.meter.spend(W * W)?;
        for v in allowed {
            match (self.closed[v] & left).len() as u32 {
                0 => allowed = allowed.without(v),
                gain => self.shares[v] = WHOLE / gain,
            }
        }
        // Charge each vertex its least share of a dominator: no dominator is charged over one whole.
        let (mut charged, mut scarcest) = (0, (usize::MAX, Set::EMPTY));
        for v in left {
            let dominators = self.closed[v] & allowed;
            let Some(share) = dominators.iter().map(|u| self.shares[u]).min() else {
                return Ok(cap);
            };
            charged += share;
            if dominators.len() < scarcest.0 {
                scarcest = (dominators.len(), dominators);
            }
        }
        let mut choices = scarcest.1;
        while let Some(v) = choices
            .iter()
            .max_by_key(|&v| (self.closed[v] & left).len())
            && charged.div_ceil(WHOLE) < cap
        {
            cap = 1 + self.fewest(left - self.closed[v], allowed, cap - 1)?;
            // Sets with `v` are done, and so are those with a vertex that `v` could replace.
            let replaced = choices
                .iter()
                .filter(|&u| (self.closed[u] & left).is_subset(self.closed[v]))
                .collect();
            (choices, allowed) = (choices - replaced, allowed - replaced);
        }
        Ok(cap)
    }
}

/// Tries each size in turn, and each way to dominate the first vertex left.
fn textbook(graph: &Graph, budget: &Budget) -> Result<u32, Limit> {
    fn suffice<const W: usize>(
        closed: &[Set<W>],
        left: Set<W>,
        size: u32,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        meter.tick()?;
        let Some(first) = left.first() else {
            return Ok(true);
        };
        for v in closed[first].iter().filter(|_| size > 0) {
            if suffice(closed, left - closed[v], size - 1, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
    let order = graph.order();
    by_width!(order, W => recurse(order, || {
        let (closed, mut meter, mut size) = (graph.closed_sets::<W>(), budget.meter(), 0);
        while !suffice(&closed, Set::below(order), size, &mut meter)? {
            size += 1;
        }
        Ok(size)
    }))
}
