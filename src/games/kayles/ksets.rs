//! K-sets: the connected vertex sets that arise in play.

use super::textbook;
use crate::games::search::memo::Memo;
use crate::games::{Method, Solver};
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit};

/// The number of sets that are a component of some position.
pub fn count_ksets(graph: &Graph, solver: &mut Solver) -> Result<u64, Limit> {
    let (method, budget) = (solver.method, solver.whole_budget());
    by_width!(graph.order(), W => Ok(match method {
        Method::Textbook => textbook::solve::<W>(graph, budget)?.1.len() as u64,
        _ => enumerate::<W>(graph, budget)?,
    }))
}

fn enumerate<const W: usize>(graph: &Graph, budget: &Budget) -> Result<u64, Limit> {
    let closed = graph.closed_sets::<W>();
    let (mut seen, mut pending) = (Memo::new(budget, 0), vec![Set::below(graph.order())]);
    with_fast_bits(
        #[inline(always)]
        || {
            while let Some(set) = pending.pop() {
                for part in set.components(&closed) {
                    if seen.get(&part).is_none() {
                        seen.insert(part, ())?;
                        pending.extend(part.iter().map(|v| part - closed[v]));
                    }
                }
            }
            Ok(seen.len() as u64)
        },
    )
}
