//! A search without tables, for dense positions that are over in a few moves.
//!
//! The lower triangle of the adjacency matrix of up to eleven vertices fits in a word. One PEXT
//! instruction turns it into that of an option, so all the tiny options are looked up at once.

use super::small::{self, pairs, triangle};
use crate::graph::{Pext, Ranking, Set, with_fast_bits};
use std::cell::Cell;
use std::sync::LazyLock;

/// The most vertices of a position.
pub(super) const ORDER: usize = u32::BITS as usize;
/// A position that needs more has sparse parts, and is better searched with tables.
const MAX_SEARCHES: u32 = 4096;
const WORD_ORDER: usize = 11;
/// The list of graphs up to this order stays in the processor's nearest cache.
const TINY_ORDER: usize = 6;
/// Stands among the nimbers, as bits, for an option that is not tiny.
const NOT_TINY: u8 = 1 << 7;
/// A move's rank is the size of its option, times [`ORDER`], plus its vertex. This rank is no move's.
const NO_MOVE: u16 = 1 << 14;

/// The nimbers of the tiny subgraphs of a graph that fits in a word.
struct Tiny {
    /// For each tiny set of vertices, the bits of the triangle that lie within it.
    pairs_within: [u64; 1 << WORD_ORDER],
    /// For each tiny set of vertices, where the graphs of its order start in `nimbers`.
    starts: [u16; 1 << WORD_ORDER],
    /// [`NOT_TINY`], and then each graph's nimber as a bit, by its order and its non-edges.
    nimbers: [u8; 1 << u16::BITS],
}

static TINY: LazyLock<Box<Tiny>> = LazyLock::new(Tiny::new);

impl Tiny {
    fn new() -> Box<Self> {
        let mut tiny = Box::new(Self {
            pairs_within: [0; _],
            starts: [0; _],
            nimbers: [NOT_TINY; _],
        });
        let start = |order: usize| (0..order).fold(1, |start, less| start + (1 << pairs(less)));
        for order in 0..=TINY_ORDER {
            let all_pairs = (1 << pairs(order)) - 1;
            for non_edges in 0..=all_pairs {
                let nimber = small::of_triangle(all_pairs - non_edges, order);
                tiny.nimbers[start(order) + non_edges] = 1 << nimber;
            }
        }
        for bits in 0..1 << WORD_ORDER {
            let set = Set([bits as u64]);
            if set.len() <= TINY_ORDER {
                let row = |v: usize| (set & Set::below(v)).0[0] << pairs(v);
                tiny.pairs_within[bits] = set.iter().map(row).sum();
                tiny.starts[bits] = start(set.len()) as u16;
            }
        }
        tiny
    }

    /// The nimber of `set` as a bit, given what `select` takes from the triangle of non-edges.
    #[inline(always)]
    fn nimber(&self, set: u64, select: impl Fn(u64) -> u64) -> u32 {
        let set = set as usize % self.starts.len();
        let place = self.starts[set].wrapping_add(select(self.pairs_within[set]) as u16);
        self.nimbers[usize::from(place)].into()
    }
}

/// Whether the nimber of `set`, which has at most [`ORDER`] vertices, is `k`, unless that takes long.
#[inline(always)]
pub(super) fn is<const V: usize>(
    closed: &[Set<V>],
    set: Set<V>,
    k: u32,
    pext: Option<Pext>,
) -> Option<bool> {
    debug_assert!(set.len() <= ORDER && k < u32::BITS);
    let mut within = Ranking::new(pext);
    within.reset(set);
    let mut glance = Glance {
        spared: [0; _],
        pext,
        tiny: &TINY,
        searches: Cell::new(0),
    };
    for (spared, v) in glance.spared.iter_mut().zip(set) {
        *spared = within.ranks(set - closed[v]).0[0] as u32;
    }
    let is = glance.is(Set::<1>::below(set.len()).0[0] as u32, k);
    (glance.searches.get() <= MAX_SEARCHES).then_some(is)
}

/// A position whose vertices are renumbered from 0.
struct Glance {
    /// For each of 65 vertices, those that a move on it spares.
    spared: [u32; 65],
    pext: Option<Pext>,
    tiny: &'static Tiny,
    /// Once this is past [`MAX_SEARCHES`], the answers mean nothing.
    searches: Cell<u32>,
}

impl Glance {
    #[inline(always)]
    fn is(&self, set: u32, k: u32) -> bool {
        let size = set.count_ones() as usize;
        let mut seen = 0;
        if size <= TINY_ORDER {
            let non_edges = self.non_edges::<TINY_ORDER>(set);
            return self.tiny.nimber((1 << size) - 1, |pairs| non_edges & pairs) == 1 << k;
        } else if size <= WORD_ORDER
            && let Some(pext) = self.pext
        {
            let options = self.tiny_options(set, pext);
            seen = options & !u32::from(NOT_TINY);
            if seen >> k & 1 == 1 || seen == options {
                return seen.trailing_ones() == k;
            }
        }
        self.search(set, k, seen)
    }

    #[inline(always)]
    fn non_edges<const N: usize>(&self, set: u32) -> u64 {
        triangle::<N>(|v| self.spared[v].into(), set.into(), self.pext)
    }

    /// The nimbers of the options, as bits, of a `set` that is not tiny but fits in a word.
    #[inline(always)]
    fn tiny_options(&self, set: u32, pext: Pext) -> u32 {
        let non_edges = self.non_edges::<WORD_ORDER>(set);
        let mut seen = 0;
        let mut moves = u64::from(set);
        for i in 0..WORD_ORDER {
            let spared = self.spared[moves.trailing_zeros() as usize];
            let option = pext.extract(spared.into(), set.into());
            let nimber = self
                .tiny
                .nimber(option, |pairs| pext.extract(non_edges, pairs));
            seen |= std::hint::select_unpredictable(i <= TINY_ORDER || moves != 0, nimber, 0);
            moves &= moves.wrapping_sub(1);
        }
        seen
    }

    /// Tries the smallest options first. `seen` has the nimbers of all the tiny ones, or is empty.
    fn search(&self, set: u32, k: u32, seen: u32) -> bool {
        self.searches.update(|searches| searches + 1);
        if self.searches.get() > MAX_SEARCHES {
            return false;
        }
        with_fast_bits(
            #[inline(always)]
            || {
                let mut ranks = [0; ORDER];
                for (v, rank) in ranks.iter_mut().enumerate() {
                    let size = (set & self.spared[v]).count_ones();
                    let absence = (!set >> v & 1) * u32::from(NO_MOVE);
                    *rank = (size * ORDER as u32 + v as u32 + absence) as u16;
                }
                let least_size = if seen == 0 { 0 } else { TINY_ORDER + 1 };
                for j in (0..=k).rev() {
                    let mut exists = seen >> j & 1 == 1;
                    let mut rank = (least_size * ORDER) as u16;
                    while !exists {
                        // Mostly one of the first few will do, so sorting them all would not pay.
                        let gaps = ranks.iter().map(|other| other.wrapping_sub(rank));
                        rank = rank.saturating_add(gaps.fold(NO_MOVE, u16::min));
                        if rank >= NO_MOVE {
                            break;
                        }
                        exists = self.is(set & self.spared[usize::from(rank) % ORDER], j);
                        rank += 1;
                    }
                    if exists == (j == k) {
                        return false;
                    }
                }
                true
            },
        )
    }
}
