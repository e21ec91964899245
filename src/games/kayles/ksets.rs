//! K-sets: the connected vertex sets that arise in play.

use super::textbook;
use crate::games::Solver;
use crate::graph::structure::{Traversal, is_forest};
use crate::graph::{Graph, Set, by_width, with_fast_bits};
use crate::limits::{Budget, Limit};
use crate::search::memo::Memo;

/// The number of sets that are a component of some position.
///
/// # Errors
/// If the time or memory runs out, or there are over 2^64.
pub fn count_ksets(graph: &Graph, solver: &mut Solver) -> Result<u64, Limit> {
    let assumes_theorems = solver.method.assumes_theorems();
    let budget = solver.whole_budget();
    if assumes_theorems && is_forest(graph) {
        return of_forest(graph).ok_or(Limit::TooLarge);
    }
    by_width!(graph.order(), W => match assumes_theorems {
        true => enumerate::<W>(graph, budget),
        false => Ok(textbook::solve::<W>(graph, budget)?.1.len() as u64),
    })
}

/// The moves that leave a set can be made in any order. So each vertex is played once, on the sets
/// that the earlier vertices have left.
fn enumerate<const W: usize>(graph: &Graph, budget: &Budget) -> Result<u64, Limit> {
    let closed = graph.closed_sets::<W>();
    let mut found: Vec<_> = Set::below(graph.order()).components(&closed).collect();
    let mut seen = Memo::new(budget, 2 * size_of::<Set<W>>());
    with_fast_bits(
        #[inline(always)]
        || {
            for &v in &Traversal::of(graph).order {
                seen.meter.spend(found.len() / 16)?;
                for i in 0..found.len() {
                    let rest = if found[i].contains(v) {
                        found[i] - closed[v]
                    } else {
                        continue;
                    };
                    seen.meter.spend(W)?;
                    for part in rest.components(&closed) {
                        if seen.get(&part).is_none() {
                            seen.insert(part, ())?;
                            found.push(part);
                        }
                    }
                }
            }
            Ok(found.len() as u64)
        },
    )
}

/// In a forest the neighbours of a subtree lie in separate branches, and a move can remove one
/// from outside unless it is a leaf. So this counts the subtrees that have no leaf beside them.
pub(super) fn of_forest(forest: &Graph) -> Option<u64> {
    let Traversal { order, parent } = Traversal::of(forest);
    let mut topped_by = vec![1u64; forest.order()];
    let mut count = 0u64;
    for &v in order.iter().rev() {
        if parent[v] == v || forest.degree(parent[v]) > 1 {
            count = count.checked_add(topped_by[v])?;
        }
        if parent[v] != v {
            let choices = topped_by[v].checked_add((forest.degree(v) > 1).into())?;
            topped_by[parent[v]] = topped_by[parent[v]].checked_mul(choices)?;
        }
    }
    Some(count)
}
