//! Kobayashi's Algorithm 1: the mex over all moves, component by component, with a memo.

use crate::games::search::memo::Memo;
use crate::graph::{Graph, Set, by_width};
use crate::limits::{Budget, Limit};
use crate::stack::recurse;

pub(super) fn nimber(graph: &Graph, budget: &Budget) -> Result<u32, Limit> {
    by_width!(graph.order(), W => Ok(solve::<W>(graph, budget)?.0))
}

/// The nimber, and the memo of the connected sets that were visited.
pub(super) fn solve<'a, const W: usize>(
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
        // A nimber is at most the number of vertices, so a vertex set can hold the options' nimbers.
        let mut options = Set::<W>::EMPTY;
        for v in part {
            options = options.with(of_set(closed, part - closed[v], memo)? as usize);
        }
        memo.meter.spend(W * W - 1)?;
        let mex = (0..part.len())
            .find(|&k| !options.contains(k))
            .unwrap_or(part.len());
        sum ^= memo.insert(part, mex as u32)?;
    }
    Ok(sum)
}
