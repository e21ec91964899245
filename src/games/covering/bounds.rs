//! Bounds on the length of a covering game that need no search.

use super::Covering;
use crate::graph::Set;
use std::hint::select_unpredictable;

/// The weight `2/(g + 1)` of an item of greatest gain `g`, in thirtieths, and 0 from `g = 5` on.
const STALLING_WEIGHTS: [u32; 5] = [30, 20, 15, 12, 0];

impl<const W: usize> Covering<W> {
    /// The size of a greedy set of items no two of which share a move: each costs a move of its own.
    #[inline(always)]
    pub fn packing(&self, left: Set<W>) -> u32 {
        let mut size = 0;
        self.pack(left, |_| size += 1);
        size
    }

    #[inline(always)]
    pub(super) fn pack(&self, mut left: Set<W>, mut take: impl FnMut(usize)) {
        while let Some(item) = left.first() {
            left -= self.near[item];
            take(item);
        }
    }

    /// The size of a greedy cover, if it is at most `most`. `take` hears of each vertex.
    #[inline(always)]
    pub(super) fn greedy_cover(
        &self,
        mut left: Set<W>,
        most: u32,
        mut take: impl FnMut(usize),
    ) -> Option<u32> {
        let mut size = 0;
        while let Some(item) = left.first() {
            if size == most {
                return None;
            }
            // The gain, and then the vertex.
            let mut best = 0;
            for v in self.coverers[item] {
                best = best.max((self.cover[v] & left).len() << 16 | v);
            }
            take(best & 0xffff);
            left -= self.cover[best & 0xffff];
            size += 1;
        }
        Some(size)
    }

    /// A lower bound when Max moves. Keep only items that she can each take alone, and give an item
    /// of greatest gain `g` the weight `2/(g + 1)`. She takes a lightest, of weight `2/(g + 1)`. Then
    /// Min takes at most `2g/(g + 1)`. So a round takes at most 2, and her move alone at most 1.
    #[inline(always)]
    pub(super) fn stalling(&self, left: Set<W>) -> u32 {
        let kept = self.taken_alone(left);
        self.weigh(kept, STALLING_WEIGHTS)
            .div_ceil(STALLING_WEIGHTS[0])
    }

    /// Some of the items, each with a legal move that covers no other of them.
    #[inline(always)]
    pub(super) fn taken_alone(&self, left: Set<W>) -> Set<W> {
        let legal_by = self.legal_by();
        let shared = left.once_and_twice(&self.coverers).1;
        let mut kept = Set::EMPTY;
        for item in left {
            kept = select_unpredictable(legal_by[item].is_subset(shared), kept, kept.with(item));
        }
        let (mut once, mut twice) = kept.once_and_twice(&self.coverers);
        for item in left - kept {
            let shared = twice | once & self.coverers[item];
            let mut is_spoilt = false;
            for other in (self.near[item] & kept).with(item) {
                is_spoilt |= legal_by[other].is_subset(shared);
            }
            if !is_spoilt {
                kept = kept.with(item);
                once |= self.coverers[item];
                twice = shared;
            }
        }
        kept
    }

    /// The sum over `items` of `weights[g - 1]`, where `g` is the most items that a move which covers
    /// that one gains. The last weight stands for all larger gains too.
    #[inline(always)]
    pub(super) fn weigh(&self, items: Set<W>, weights: [u32; 5]) -> u32 {
        // The moves that gain more than 0 items, more than 1, and so on.
        let mut gain_over = [Set::<W>::EMPTY; 5];
        for item in items {
            for k in (1..5).rev() {
                gain_over[k] |= gain_over[k - 1] & self.coverers[item];
            }
            gain_over[0] |= self.coverers[item];
        }
        let mut sum = 0;
        for item in items {
            let mut others_gained = 0;
            for moves in &gain_over[1..] {
                others_gained += usize::from(moves.meets(self.coverers[item]));
            }
            sum += weights[others_gained];
        }
        sum
    }
}
