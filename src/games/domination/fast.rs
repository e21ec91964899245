//! The pruning of the domination games, for the shared search.
//!
//! Every variant is a game of covering items: a move is legal if its `test` holds an item that is
//! left, and it removes the items in its `cover`. The items are the vertices, except in the L-game,
//! where a vertex has a second item that goes when it is played or dominated.
//!
//! **Continuation Principle** (Kinnersley, West and Zamani, "Extremal problems for game domination
//! number"). With fewer items left, the game is no longer, whoever moves. By induction: Staller's
//! move on the smaller set is legal on the larger. Dominator's move on the larger set is legal on
//! the smaller, or covers nothing there and any move will do, or (in the Z-game) covers only its own
//! vertex, which a neighbour covers legally. The connected game has no such principle, because
//! dominating a vertex makes it playable.

use super::{Game, Variant};
use crate::games::search::length::{self, Bounds, LengthGame};
use crate::games::search::shape::{Fingerprint, Shaper, mix};
use crate::games::{Player, Solver, Window};
use crate::graph::{Set, by_width};
use crate::limits::Limit;

pub(super) fn length(game: &Game, mover: Player, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
    let (graph, order) = (game.graph, game.graph.order());
    let items = if game.variant == Variant::L { 2 * order } else { order };
    by_width!(items, W => {
        let is_left = |item: usize| match item.checked_sub(order) {
            None => !game.is_dominated(item),
            Some(v) => !game.is_dominated(v) && !game.is_played(v),
        };
        let rules = Covering::<W>::new(game.variant, graph.open_sets());
        length::solve(&rules, (0..items).filter(|&item| is_left(item)).collect(), mover, window, solver)
    })
}

struct Covering<const W: usize> {
    variant: Variant,
    open: Vec<Set<W>>,
    cover: Vec<Set<W>>,
    /// For each item, the items that share a move with it.
    near: Vec<Set<W>>,
}

impl<const W: usize> Covering<W> {
    fn new(variant: Variant, open: Vec<Set<W>>) -> Self {
        let order = open.len();
        let cover_of = |v: usize| match variant {
            Variant::Total => open[v],
            Variant::L => open[v] | open[v].with(v).iter().map(|u| order + u).collect(),
            _ => open[v].with(v),
        };
        let cover: Vec<_> = (0..order).map(cover_of).collect();
        let mut near = vec![Set::EMPTY; if variant == Variant::L { 2 * order } else { order }];
        for &items in &cover {
            items.iter().for_each(|item| near[item] |= items);
        }
        Self { variant, open, cover, near }
    }

    #[inline(always)]
    fn is_legal(&self, v: usize, left: Set<W>) -> bool {
        match self.variant {
            Variant::Z => self.open[v].meets(left),
            Variant::Connected => {
                self.cover[v].meets(left) && (!left.contains(v) || left.len() == self.open.len())
            }
            _ => self.cover[v].meets(left),
        }
    }

    /// The size of a greedy set of items no two of which share a move: each costs a move of its own.
    #[inline(always)]
    fn packing(&self, mut left: Set<W>) -> u32 {
        let mut size = 0;
        while let Some(item) = left.first() {
            left -= self.near[item];
            size += 1;
        }
        size
    }
}

struct Scratch<const W: usize> {
    gains: Vec<Set<W>>,
    shaper: Shaper<W>,
}

impl<const W: usize> LengthGame<W> for Covering<W> {
    /// The items left.
    type Position = Set<W>;
    type Scratch = Scratch<W>;

    fn scratch(&self) -> Scratch<W> {
        Scratch { gains: Vec::with_capacity(self.open.len()), shaper: Shaper::new() }
    }

    #[inline(always)]
    fn key(&self, left: &Set<W>) -> [u64; W] {
        left.0
    }

    #[inline(always)]
    fn size(&self, left: &Set<W>) -> usize {
        left.len()
    }

    /// Only the edges at undominated vertices matter.
    #[inline(always)]
    fn shape(&self, left: &Set<W>, scratch: &mut Scratch<W>) -> Fingerprint {
        let order = self.open.len();
        let white = *left & Set::below(order);
        let shape = scratch.shaper.fingerprint(order, white | white.union_of(&self.open), |v| {
            let unplayed = self.variant == Variant::L && left.contains(order + v);
            if white.contains(v) {
                (self.open[v], 1 + u64::from(unplayed))
            } else {
                (self.open[v] & white, 0)
            }
        });
        shape ^ mix(self.variant as u128)
    }

    #[inline(always)]
    fn bounds(&self, left: &Set<W>, _: Player, _: u32, _: &mut Scratch<W>) -> Bounds {
        Bounds { lower: self.packing(*left), upper: left.len() as u32 }
    }

    #[inline(always)]
    fn moves(&self, &left: &Set<W>, mover: Player, scratch: &mut Scratch<W>, out: &mut Vec<Set<W>>) {
        let gains = &mut scratch.gains;
        gains.clear();
        for v in 0..self.open.len() {
            if self.is_legal(v, left) {
                gains.push(self.cover[v] & left);
            }
        }
        match mover {
            Player::Min => gains.sort_unstable_by_key(|gain| std::cmp::Reverse(gain.len())),
            Player::Max => gains.sort_unstable_by_key(|gain| gain.len()),
        }
        let first = out.len();
        for &gain in gains.iter() {
            let next = left - gain;
            let is_as_good = |&kept: &Set<W>| match (self.variant, mover) {
                (Variant::Connected, _) => kept == next,
                (_, Player::Min) => kept.is_subset(next),
                (_, Player::Max) => next.is_subset(kept),
            };
            if !out[first..].iter().any(is_as_good) {
                out.push(next);
            }
        }
    }
}
