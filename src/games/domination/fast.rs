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

use super::{Game, Variant, sums};
use crate::games::search::length::{self, Bounds, LengthGame};
use crate::games::search::shape::{Fingerprint, Shaper};
use crate::games::{Player, Solver, Window};
use crate::graph::structure::is_forest;
use crate::graph::{Set, by_width};
use crate::limits::Limit;

pub(super) fn length(
    game: &Game,
    mover: Player,
    window: Window,
    solver: &mut Solver,
) -> Result<u32, Limit> {
    let (graph, order) = (game.graph, game.graph.order());
    let items = if game.variant == Variant::L {
        2 * order
    } else {
        order
    };
    by_width!(items, W => {
        let is_left = |item: usize| match item.checked_sub(order) {
            None => !game.is_dominated(item),
            Some(v) => !game.is_dominated(v) && !game.is_played(v),
        };
        let rules = Covering::<W>::new(game.variant, graph.open_sets());
        let left = (0..items).filter(|&item| is_left(item)).collect();
        // Sums repay their second search only in large graphs that soon fall apart.
        let is_sparse = order >= 36 && graph.size() < 2 * order;
        if game.variant == Variant::Ordinary
            && let is_forest = is_forest(graph)
            && (is_forest || is_sparse)
            && let Some(length) = sums::length(&rules, left, is_forest, mover, window, solver)?
        {
            return Ok(length);
        }
        length::solve(&rules, left, mover, window, solver)
    })
}

pub(super) struct Covering<const W: usize> {
    variant: Variant,
    open: Vec<Set<W>>,
    cover: Vec<Set<W>>,
    /// For each item, the moves that cover it.
    coverers: Vec<Set<W>>,
    /// For each item, the items that share a move with it.
    pub near: Vec<Set<W>>,
}

impl<const W: usize> Covering<W> {
    fn new(variant: Variant, open: Vec<Set<W>>) -> Self {
        let order = open.len();
        let closed = || open.iter().zip(0..).map(|(set, v)| set.with(v));
        let (cover, coverers): (Vec<_>, Vec<_>) = match variant {
            Variant::Total => (open.clone(), open.clone()),
            Variant::L => {
                let seconds = closed().map(|set| set.iter().map(|u| order + u).collect::<Set<W>>());
                (
                    seconds
                        .zip(&open)
                        .map(|(second, &first)| first | second)
                        .collect(),
                    open.iter().copied().chain(closed()).collect(),
                )
            }
            _ => (closed().collect(), closed().collect()),
        };
        let near = coverers
            .iter()
            .map(|moves| moves.union_of(&cover))
            .collect();
        Self {
            variant,
            open,
            cover,
            coverers,
            near,
        }
    }

    #[inline(always)]
    fn legal(&self, left: Set<W>) -> Set<W> {
        match self.variant {
            Variant::Z => left.union_of(&self.open),
            Variant::Connected if left.len() < self.open.len() => left.union_of(&self.open) - left,
            _ => left.union_of(&self.coverers),
        }
    }

    /// Those of `moves` that cover all of `items`.
    #[inline(always)]
    fn covering(&self, items: Set<W>, mut moves: Set<W>) -> Set<W> {
        for item in items {
            moves &= self.coverers[item];
        }
        moves
    }

    /// Dominator needs only moves whose gains are maximal under inclusion, and Staller only minimal ones.
    #[inline(always)]
    pub fn sensible(&self, left: Set<W>, mover: Player) -> Set<W> {
        let mut moves = self.legal(left);
        for v in if self.variant == Variant::Connected {
            Set::EMPTY
        } else {
            moves
        } {
            let others = moves.without(v);
            let no_smaller = self.covering(self.cover[v] & left, others);
            moves = match mover {
                Player::Min => {
                    std::hint::select_unpredictable(no_smaller.is_empty(), moves, others)
                }
                Player::Max => {
                    std::hint::select_unpredictable(moves.contains(v), moves - no_smaller, moves)
                }
            };
        }
        moves
    }

    /// The position after `v`.
    #[inline(always)]
    pub fn after(&self, left: Set<W>, v: usize) -> Set<W> {
        left - self.cover[v]
    }

    /// The sum over `items` of `weights[g - 1]`, where `g` is the most items that a move which covers
    /// that one gains. The last weight stands for all larger gains too.
    #[inline(always)]
    pub fn weigh(&self, items: Set<W>, weights: [i64; 5]) -> i64 {
        let mut gain_over = [Set::<W>::EMPTY; 5];
        for item in items {
            for k in (1..5).rev() {
                gain_over[k] |= gain_over[k - 1] & self.coverers[item];
            }
            gain_over[0] |= self.coverers[item];
        }
        let mut sum = 0;
        for item in items {
            sum += weights[gain_over[1..]
                .iter()
                .filter(|moves| moves.meets(self.coverers[item]))
                .count()];
        }
        sum
    }

    /// A lower bound when Staller moves. Keep only items that she can each take alone, and give an item
    /// of greatest gain `g` the weight `2/(g + 1)`. She takes a lightest, of weight `2/(g + 1)`. Then
    /// Dominator takes at most `2g/(g + 1)`. So a round takes at most 2, and her move alone at most 1.
    #[inline(always)]
    fn stalling(&self, left: Set<W>) -> u32 {
        let legal_by = if self.variant == Variant::Z {
            &self.open
        } else {
            &self.coverers
        };
        let (shared, mut kept) = (left.once_and_twice(&self.coverers).1, Set::EMPTY);
        for item in left {
            kept = std::hint::select_unpredictable(
                legal_by[item].is_subset(shared),
                kept,
                kept.with(item),
            );
        }
        let (mut once, mut twice) = kept.once_and_twice(&self.coverers);
        for item in left - kept {
            let (shared, mut is_spoilt) = (twice | once & self.coverers[item], false);
            for other in (self.near[item] & kept).with(item) {
                is_spoilt |= legal_by[other].is_subset(shared);
            }
            if !is_spoilt {
                (kept, once, twice) = (kept.with(item), once | self.coverers[item], shared);
            }
        }
        (self.weigh(kept, [30, 20, 15, 12, 0]) as u32).div_ceil(30)
    }

    /// The size of a greedy cover, if it is at most `most`.
    #[inline(always)]
    fn greedy_cover(&self, mut left: Set<W>, most: u32) -> Option<u32> {
        let mut size = 0;
        while let Some(item) = left.first() {
            if size == most {
                return None;
            }
            let mut best = 0;
            for v in self.coverers[item] {
                best = best.max((self.cover[v] & left).len() << 16 | v);
            }
            (left, size) = (left - self.cover[best & 0xffff], size + 1);
        }
        Some(size)
    }

    /// The size of a greedy set of items no two of which share a move: each costs a move of its own.
    #[inline(always)]
    pub fn packing(&self, mut left: Set<W>) -> u32 {
        let mut size = 0;
        while let Some(item) = left.first() {
            left -= self.near[item];
            size += 1;
        }
        size
    }
}

pub(super) struct Scratch<const W: usize> {
    ranked: Vec<u64>,
    shaper: Shaper<W>,
}

impl<const W: usize> LengthGame<W> for Covering<W> {
    /// The items left.
    type Position = Set<W>;
    type Scratch = Scratch<W>;

    fn scratch(&self) -> Scratch<W> {
        Scratch {
            ranked: Vec::new(),
            shaper: Shaper::default(),
        }
    }

    #[inline(always)]
    fn key(&self, left: &Set<W>) -> [u64; W] {
        left.0
    }

    #[inline(always)]
    fn size(&self, left: &Set<W>) -> usize {
        left.len()
    }

    /// Only the edges at undominated vertices matter. Dominated vertices with one such edge are all
    /// alike to its other end, which just records that it has one.
    #[inline(always)]
    fn shape(&self, left: &Set<W>, scratch: &mut Scratch<W>) -> Fingerprint {
        let order = self.open.len();
        let white = *left & Set::below(order);
        let (once, twice) = white.once_and_twice(&self.open);
        let (members, leaves) = (white | twice, once - twice - white);
        let shape = scratch.shaper.fingerprint(
            order,
            members,
            #[inline(always)]
            |v| {
                let unplayed = self.variant == Variant::L && left.contains(order + v);
                let colour = 1 + u32::from(self.open[v].meets(leaves)) + 2 * u32::from(unplayed);
                if white.contains(v) {
                    (self.open[v] & members, colour)
                } else {
                    (self.open[v] & white, 0)
                }
            },
        );
        shape + Fingerprint::of_rules("domination", self.variant as u64)
    }

    /// Dominator can follow a cover, taking any move if its next one is no longer of use.
    #[inline(always)]
    fn bounds(&self, &left: &Set<W>, mover: Player, target: u32, _: &mut Scratch<W>) -> Bounds {
        let mut bounds = Bounds {
            lower: self.packing(left),
            upper: left.len() as u32,
        };
        let (starts, packing) = (u32::from(mover == Player::Min), bounds.lower);
        if self.variant != Variant::Connected
            && bounds.within(target).is_none()
            && 2 * packing <= target + starts
            && let Some(size) = self.greedy_cover(left, (target + starts) / 2)
        {
            bounds.upper = 2 * size - starts;
        }
        if self.variant != Variant::Connected
            && mover == Player::Max
            && bounds.within(target).is_none()
        {
            bounds.lower = bounds.lower.max(self.stalling(left));
        }
        bounds
    }

    #[inline(always)]
    fn moves(
        &self,
        &left: &Set<W>,
        mover: Player,
        scratch: &mut Scratch<W>,
        out: &mut Vec<Set<W>>,
    ) {
        let ranked = &mut scratch.ranked;
        ranked.clear();
        for v in self.sensible(left, mover) {
            // An item with few others near it is the harder to cover in passing.
            let mut worth = 0;
            for item in self.cover[v] & left {
                worth += 64 + 256 / (self.near[item] & left).len() as u32;
            }
            ranked.push(
                u64::from(if mover == Player::Min { !worth } else { worth }) << 32 | v as u64,
            );
        }
        ranked.sort_unstable();
        out.extend(
            ranked
                .iter()
                .map(|&rank| self.after(left, rank as u32 as usize)),
        );
    }
}
