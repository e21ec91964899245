//! How far each vertex lies from the middle of a graph.
//!
//! A search that prefers moves near the middle splits the graph sooner. And since the preference is
//! the same everywhere, different lines of play meet in the same positions.

use super::Set;
use std::ops::RangeInclusive;

/// Smaller graphs are solved sooner than their middles are found. In larger ones, finding them could
/// outlast a timeout.
const USEFUL_ORDERS: RangeInclusive<usize> = 28..=1024;

/// For each vertex, the percentage of the vertices that are nearer the middle; 0 for all if that is
/// not worth knowing. `neighbours` may be open or closed.
pub(crate) fn remoteness<const W: usize>(neighbours: &[Set<W>]) -> Vec<u32> {
    let order = neighbours.len();
    let mut remoteness = vec![0; order];
    let degrees = (0..order).map(|v| neighbours[v].without(v).len());
    // A forest falls apart wherever one moves.
    if !USEFUL_ORDERS.contains(&order) || degrees.sum::<usize>() < 2 * order {
        return remoteness;
    }
    let total_distance = |v: usize| -> usize {
        let balls = balls(v, neighbours);
        balls.map(|ball| order - ball.len()).sum()
    };
    let totals: Vec<_> = (0..order).map(total_distance).collect();
    let middle = (0..order).min_by_key(|&v| totals[v]).unwrap_or(0);
    let mut vertices: Vec<_> = (0..order).collect();
    vertices.sort_by_cached_key(|&v| {
        let distance = balls(middle, neighbours).take_while(|ball| !ball.contains(v));
        (distance.count(), totals[v])
    });
    for (place, v) in vertices.into_iter().enumerate() {
        remoteness[v] = (100 * place / order) as u32;
    }
    remoteness
}

/// The vertices within 0, 1, 2 and more steps of `v`, until no more are reached.
pub(crate) fn balls<const W: usize>(
    v: usize,
    neighbours: &[Set<W>],
) -> impl Iterator<Item = Set<W>> {
    let mut ball = Set::EMPTY;
    let mut rim = Set::single(v);
    std::iter::from_fn(move || {
        rim.first()?;
        ball |= rim;
        rim = rim.union_of(neighbours) - ball;
        Some(ball)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_ladder_comes_first_and_its_ends_last() {
        let ladder = crate::families::graph("grid rows=2 cols=25").unwrap();
        let remoteness = remoteness(&ladder.open_sets::<1>());
        assert_eq!(remoteness[12], 0);
        assert!(remoteness[12..25].is_sorted() && remoteness[..12].iter().rev().is_sorted());
        assert!(remoteness[0].min(remoteness[24]) > 80);
    }
}
