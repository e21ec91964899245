//! Kobayashi's Algorithm 1: the mex over all moves, component by component, with a memo.

use crate::graph::{Graph, Set, by_width};
use crate::limits::{Budget, Limit};
use crate::search::known::Mex;
use crate::search::memo::Memo;
use crate::stack::recurse;

pub(super) fn nimber(graph: &Graph, budget: &Budget) -> Result<u32, Limit> {
    by_width!(graph.order(), W => Ok(solve::<W>(graph, budget)?.0))
}

/// The nimber, and the memo of the connected sets that were visited.
pub(crate) fn solve<'a, const W: usize>(
    graph: &Graph,
    budget: &'a Budget,
) -> Result<(u32, Memo<'a, Set<W>, u32>), Limit> {
    recurse(graph.order(), || {
        let mut memo = Memo::new(budget, 0);
        Ok((
            of_set(&graph.closed_sets(), Set::below(graph.order()), &mut memo)?,
            memo,
        ))
    })
}

fn of_set<const W: usize>(
    closed: &[Set<W>],
    set: Set<W>,
    memo: &mut Memo<Set<W>, u32>,
) -> Result<u32, Limit> {
    let mut sum = 0;
    for part in set.components(closed) {
        if let Some(nimber) = memo.get(&part) {
            sum ^= nimber;
            continue;
        }
        let mut options = Mex::default();
        for v in part {
            options.insert(of_set(closed, part - closed[v], memo)?);
        }
        memo.meter.spend(W * W - 1)?;
        sum ^= memo.insert(part, options.least_missing())?;
    }
    Ok(sum)
}
