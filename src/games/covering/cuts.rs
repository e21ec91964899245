//! Where to cut a position in two. Any cut gives true bounds, so all this affects only the speed.
//!
//! The places are fixed for the graph, so that a move leaves one side of each as it was.

use super::{Covering, Items};
use crate::graph::Set;
use crate::graph::centre::balls;

/// In a larger graph, finding the places could outlast a timeout.
const MAX_ORDER: usize = 1024;
const MAX_SIZE: usize = 2 * MAX_ORDER;
/// Where more edges cross, the bounds are too loose.
const MAX_CROSSING_EDGES: usize = 4;
/// The same for the items on both sides that share a move with one across.
const MAX_LOSS: usize = 8;
/// Each side has at least this percentage of the items.
const LEAST_PERCENT: usize = 12;
/// An item at the cut weighs as much as this percentage of the items on the smaller side.
const PERCENT_PER_LOSS: usize = 10;

/// The items on one side of a place to cut.
#[derive(Clone, Copy)]
pub(super) struct Side<const W: usize> {
    items: Set<W>,
    /// Those that share a move with one on the other side.
    rim: Set<W>,
}

impl<const W: usize> Covering<W> {
    /// Two sets that share out the items `left`.
    #[inline(always)]
    pub(super) fn halves(&self, left: Set<W>) -> Option<[Set<W>; 2]> {
        let loss = |near: Set<W>, across: Set<W>| {
            across.len() + (across.union_of(&self.near) & near).len()
        };
        let [near, _] = self.best_cut(left, loss)?;
        Some([near, left - near])
    }

    /// The items `left`, without a few that hold two sides together.
    #[inline(always)]
    pub(super) fn loosened(&self, left: Set<W>) -> Option<Set<W>> {
        let [_, across] = self.best_cut(left, |_, across| 2 * across.len())?;
        Some(left - across)
    }

    /// The items on the near side, and those across that share a move with them.
    #[inline(always)]
    fn best_cut(
        &self,
        left: Set<W>,
        loss: impl Fn(Set<W>, Set<W>) -> usize,
    ) -> Option<[Set<W>; 2]> {
        let size = left.len();
        let mut best = None;
        let mut least = usize::MAX;
        for side in self.sides.get_or_init(|| self.find_sides()) {
            let near = left & side.items;
            let smaller = near.len().min(size - near.len());
            if smaller == 0 || 100 * smaller < LEAST_PERCENT * size {
                continue;
            }
            let across = (near & side.rim).union_of(&self.near) & (left - near);
            let loss = loss(near, across);
            let score = loss * PERCENT_PER_LOSS + 100 - 100 * smaller / size;
            if (1..=MAX_LOSS).contains(&loss) && score < least {
                least = score;
                best = Some([near, across]);
            }
        }
        best
    }

    /// For each edge `uv`, the vertices that are nearer to `u` than to `v`, if few edges leave them.
    /// In a tree that is a branch, and in a grid all on one side of a line.
    #[cold]
    fn find_sides(&self) -> Vec<Side<W>> {
        let order = self.open.len();
        let degree_sum: usize = self.open.iter().map(|set| set.len()).sum();
        // Shapes do not describe every set of the other kinds of items.
        let has_any_subset = matches!(self.items, Items::Vertices);
        if !has_any_subset || order > MAX_ORDER || degree_sum > 2 * MAX_SIZE {
            return Vec::new();
        }
        let mut sides = Vec::new();
        for (u, &neighbours) in self.open.iter().enumerate() {
            for v in neighbours {
                let pairs = balls(u, &self.open).zip(balls(v, &self.open));
                let side = pairs.fold(Set::EMPTY, |side, (of_u, of_v)| side | (of_u - of_v));
                let crossing: usize = side.iter().map(|w| (self.open[w] - side).len()).sum();
                if crossing <= MAX_CROSSING_EDGES {
                    sides.push(side);
                }
            }
        }
        sides.sort_unstable();
        sides.dedup();
        sides.into_iter().map(|side| self.side(side)).collect()
    }

    fn side(&self, items: Set<W>) -> Side<W> {
        let others = Set::below(self.open.len()) - items;
        let rim = others.union_of(&self.near) & items;
        Side { items, rim }
    }
}
