//! The domination number: the fewest vertices whose closed neighbourhoods hold every vertex.

use super::Game;
use crate::graph::domination::cover::{self, Kind};
use crate::graph::domination::{as_set, forests, of_forests_or_by_search};
use crate::graph::{Graph, SMALL_ORDER, Set, by_width};
use crate::limits::{Budget, Limit, Meter};
use crate::search::Solver;
use crate::stack::recurse;

/// The size of a smallest dominating set.
///
/// # Errors
/// If the budget runs out, or a component with a cycle has over 4,096 vertices.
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
        let targets = &self.targets();
        if !solver.method.assumes_theorems() {
            return textbook(graph, targets, &solver.budget);
        }
        let least_width = solver.width(0);
        let reduces = solver.tuning.reductions.allows(graph.order() > SMALL_ORDER);
        let fewest = solver.with_room(|budget| {
            let search = |part: &Graph, targets: &[bool]| {
                cover::fewest(Kind::Ordinary, part, targets, least_width, budget)
            };
            match reduces {
                true => of_forests_or_by_search(graph, targets, forests::ordinary, search, budget),
                false => search(graph, targets),
            }
        })?;
        Ok(fewest as u32)
    }

    /// For each vertex, whether it is yet to be dominated, as [`crate::graph::domination`] takes it.
    pub fn targets(&self) -> Vec<bool> {
        self.graph
            .vertices()
            .map(|v| !self.is_dominated(v))
            .collect()
    }
}

/// Tries each size in turn, and each way to dominate the first vertex left.
fn textbook(graph: &Graph, targets: &[bool], budget: &Budget) -> Result<u32, Limit> {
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
        while !suffice(&closed, as_set(graph, targets), size, &mut meter)? {
            size += 1;
        }
        Ok(size)
    }))
}
