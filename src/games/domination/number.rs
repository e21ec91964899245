//! The domination number: the fewest vertices whose closed neighbourhoods hold every vertex.

use super::Game;
use crate::games::labelled_components;
use crate::graph::structure::{Traversal, is_forest};
use crate::graph::{Graph, SMALL_ORDER, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit, Meter};
use crate::search::Solver;
use crate::stack::recurse;

/// The size of a smallest dominating set.
///
/// # Errors
/// If the time runs out, or a component with a cycle has over 4,096 vertices.
pub fn domination_number(graph: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    Game::new(graph).domination_number(solver)
}

impl Game<'_> {
    /// The fewest more vertices whose closed neighbourhoods hold every undominated vertex.
    ///
    /// # Errors
    /// As for [`domination_number`].
    pub fn domination_number(&self, solver: &mut Solver) -> Result<u32, Limit> {
        let graph = self.graph;
        let is_left: Vec<_> = graph.vertices().map(|v| !self.is_dominated(v)).collect();
        if !solver.method.assumes_theorems() {
            return textbook(graph, &is_left, &solver.budget);
        }
        if !solver.tuning.reductions.allows(graph.order() > SMALL_ORDER) {
            return branch_and_bound(graph, &is_left, solver);
        }
        if is_forest(graph) {
            return Ok(of_forest(graph, is_left));
        }
        let of_part = |(part, is_left): (Graph, Vec<bool>)| match is_forest(&part) {
            true => Ok(of_forest(&part, is_left)),
            false => branch_and_bound(&part, &is_left, solver),
        };
        labelled_components(graph, &is_left)
            .into_iter()
            .map(of_part)
            .sum()
    }
}

fn as_set<const W: usize>(is_left: &[bool]) -> Set<W> {
    (0..is_left.len()).filter(|&v| is_left[v]).collect()
}

/// The parent of a deepest undominated vertex dominates all that any other choice for it would.
fn of_forest(forest: &Graph, mut is_left: Vec<bool>) -> u32 {
    let Traversal { order, parent } = Traversal::of(forest);
    let mut chosen = 0;
    for &v in order.iter().rev() {
        if is_left[v] {
            for u in forest.closed_neighbours(parent[v]) {
                is_left[u] = false;
            }
            chosen += 1;
        }
    }
    chosen
}

fn branch_and_bound(graph: &Graph, is_left: &[bool], solver: &Solver) -> Result<u32, Limit> {
    let order = graph.order();
    let budget = &solver.budget;
    by_width!(solver.width(order), W => recurse(order, || {
        let closed = graph.closed_sets::<W>();
        let mut search = Dominating { closed, shares: vec![0; order], meter: budget.meter() };
        search.fewest(as_set(is_left), Set::below(order), order as u32 + 1)
    }))
}

struct Dominating<'a, const W: usize> {
    closed: Vec<Set<W>>,
    /// For each allowed vertex, `WHOLE` divided by its gain.
    shares: Vec<u32>,
    meter: Meter<'a>,
}

const WHOLE: u32 = 1 << 18;

impl<const W: usize> Dominating<'_, W> {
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
        let mut charged = 0;
        let mut choices = allowed;
        for v in left {
            let dominators = self.closed[v] & allowed;
            let Some(share) = dominators.iter().map(|u| self.shares[u]).min() else {
                return Ok(cap);
            };
            charged += share;
            if dominators.len() < choices.len() {
                choices = dominators;
            }
        }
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
            choices -= replaced;
            allowed -= replaced;
        }
        Ok(cap)
    }
}

/// Tries each size in turn, and each way to dominate the first vertex left.
fn textbook(graph: &Graph, is_left: &[bool], budget: &Budget) -> Result<u32, Limit> {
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
        let closed = graph.closed_sets::<W>();
        let mut meter = budget.meter();
        let mut size = 0;
        while !suffice(&closed, as_set(is_left), size, &mut meter)? {
            size += 1;
        }
        Ok(size)
    }))
}
