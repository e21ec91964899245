//! The nimbers of all labelled graphs on seven vertices, each worked out when it is first needed.

use crate::graph::{Pext, Set, with_fast_bits};
use crate::search::known::Mex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The most vertices of a position that is looked up here.
pub(super) const ORDER: usize = 7;

/// One more than the nimber, or 0 if not yet known, by the lower triangle of the adjacency matrix.
static NIMBERS: [AtomicU8; 1 << pairs(ORDER)] = [const { AtomicU8::new(0) }; _];

/// The nimber of `set`, which has at most [`ORDER`] vertices and need not be connected.
/// `closed` has the closed neighbourhoods of 64 vertices, and an empty one after them.
#[inline(always)]
pub(super) fn nimber<const V: usize>(closed: &[Set<V>], set: Set<V>, pext: Option<Pext>) -> u32 {
    let closed = &closed[..65];
    let edges = triangle::<ORDER>(|v| closed[v].0[0], set.0[0], pext);
    of_triangle(edges as usize, set.len())
}

/// The nimber of the graph of this order whose [`triangle`] is `index`.
#[inline(always)]
pub(super) fn of_triangle(index: usize, order: usize) -> u32 {
    let padded = match NIMBERS[index].load(Relaxed) {
        0 => work_out(index, order),
        known => known,
    };
    u32::from(padded - 1) ^ padding(order)
}

/// The pairs among `order` vertices, and so where the row of the next starts in a [`triangle`].
pub(super) const fn pairs(order: usize) -> usize {
    order * order.saturating_sub(1) / 2
}

/// The nimber of the isolated vertices that fill up a graph of this order.
#[inline(always)]
fn padding(order: usize) -> u32 {
    (ORDER - order) as u32 % 2
}

/// The lower triangle of a matrix on `set`, which has at most `N` vertices, row by row from the
/// lowest bit. The `row` of the vertex 64 must be empty.
#[inline(always)]
pub(super) fn triangle<const N: usize>(
    row: impl Fn(usize) -> u64,
    set: u64,
    pext: Option<Pext>,
) -> u64 {
    let mut members = [0; N];
    let mut rest = set;
    for member in &mut members {
        // Past the last vertex this names the empty row, so that no loop needs a branch.
        *member = rest.trailing_zeros();
        rest &= rest.wrapping_sub(1);
    }
    let mut triangle = 0;
    for i in 1..N {
        let row = row(members[i] as usize);
        let earlier = match pext {
            Some(pext) => pext.extract(row, set) & ((1 << i) - 1),
            None => members[..i]
                .iter()
                .rev()
                .fold(0, |bits, &u| 2 * bits + (row.wrapping_shr(u) & 1)),
        };
        triangle |= earlier << pairs(i);
    }
    triangle
}

#[cold]
fn work_out(index: usize, order: usize) -> u8 {
    let mut rows = [Set::<1>::EMPTY; 65];
    for v in 0..order {
        let earlier = Set([(index >> pairs(v)) as u64]) & Set::below(v);
        earlier.iter().for_each(|u| rows[u] = rows[u].with(v));
        rows[v] = earlier.with(v);
    }
    let own = with_fast_bits(
        #[inline(always)]
        || {
            let mut options = Mex::default();
            for v in 0..order {
                options.insert(nimber(&rows, Set::below(order) - rows[v], Pext::if_fast()));
            }
            options.least_missing()
        },
    );
    let entry = 1 + (own ^ padding(order)) as u8;
    NIMBERS[index].store(entry, Relaxed);
    entry
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::graph;

    #[test]
    fn the_triangle_is_the_adjacency_matrix_with_and_without_pext() {
        let mut closed = graph("gnp n=64 p=1/2").unwrap().closed_sets::<1>();
        closed.push(Set::EMPTY);
        for (start, size) in (0..64).flat_map(|start| (0..=ORDER).map(move |size| (start, size))) {
            let set: Set<1> = (0..size).map(|i| (start + 11 * i) % 64).collect();
            let pairs = set
                .iter()
                .flat_map(|v| (set & Set::below(v)).iter().map(move |u| (u, v)));
            let expected: u64 = pairs
                .zip(0..)
                .map(|((u, v), bit)| u64::from(closed[v].contains(u)) << bit)
                .sum();
            assert_eq!(
                [None, Pext::if_present()].map(|pext| triangle::<ORDER>(
                    |v| closed[v].0[0],
                    set.0[0],
                    pext
                )),
                [expected; 2]
            );
        }
    }
}
