//! The nimbers of all labelled graphs on seven vertices, each worked out when it is first needed.

use crate::graph::Set;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The most vertices of a position that is looked up here.
pub(super) const ORDER: usize = 7;

/// One more than the nimber, or 0 if not yet known, by the lower triangle of the adjacency matrix.
static NIMBERS: [AtomicU8; 1 << (ORDER * (ORDER - 1) / 2)] = [const { AtomicU8::new(0) }; _];

/// The nimber of `set`, which has at most [`ORDER`] vertices and need not be connected.
/// `closed` has the closed neighbourhoods of 64 vertices, and an empty one after them.
#[inline(always)]
pub(super) fn nimber<const V: usize>(closed: &[Set<V>], set: Set<V>) -> u32 {
    let (rows, mut index, mut rest) = (&closed[..65], 0, set.0[0]);
    for i in 1..ORDER {
        // Past the last vertex this reads the empty row, so the loop needs no branch.
        rest &= rest.wrapping_sub(1);
        let earlier = rows[rest.trailing_zeros() as usize].ranks_in(set).0[0] & ((1 << i) - 1);
        index |= (earlier as usize) << (i * (i - 1) / 2);
    }
    let padded = match NIMBERS[index].load(Relaxed) {
        0 => work_out(index, set.len()),
        known => known,
    };
    // The graph was filled up with isolated vertices, each of nimber 1.
    u32::from(padded - 1) ^ (ORDER - set.len()) as u32 & 1
}

#[cold]
fn work_out(index: usize, order: usize) -> u8 {
    let mut rows = [Set::<1>::EMPTY; 65];
    for v in 0..order {
        let earlier = Set([(index >> (v * v.saturating_sub(1) / 2)) as u64]) & Set::below(v);
        earlier.iter().for_each(|u| rows[u] = rows[u].with(v));
        rows[v] = earlier.with(v);
    }
    let options = crate::graph::with_fast_bits(
        #[inline(always)]
        || {
            let mut options = 0u32;
            for v in 0..order {
                options |= 1 << nimber(&rows, Set::below(order) - rows[v]);
            }
            options
        },
    );
    let entry = 1 + (options.trailing_ones() ^ (ORDER - order) as u32 & 1) as u8;
    NIMBERS[index].store(entry, Relaxed);
    entry
}
