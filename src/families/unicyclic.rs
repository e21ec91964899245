//! One connected graph with a single cycle of each isomorphism class.
//!
//! Such a graph is a ring of three or more rooted trees, up to turning and reflection. Sequences of
//! rooted trees are ranked by counting, and one is kept if it is the greatest reading of its ring.

use super::Graphs;
use super::batch::Indexed;
use super::trees::{Parents, count_rooted};
use crate::graph::Graph;
use num_integer::gcd;
use std::sync::LazyLock;

pub(super) const MAX_ORDER: usize = 24;
const SHORTEST_CYCLE: usize = 3;
const SEQUENCES_PER_PART: u64 = 1 << 18;

/// `SEQUENCES[length][order]`: the sequences of so many rooted trees with so many vertices in all.
static SEQUENCES: LazyLock<[[u64; MAX_ORDER + 1]; MAX_ORDER + 1]> = LazyLock::new(|| {
    let mut counts = [[0; _]; _];
    counts[0][0] = 1;
    for length in 1..=MAX_ORDER {
        for order in 1..=MAX_ORDER {
            let with_first = |first| count_rooted(first) * counts[length - 1][order - first];
            counts[length][order] = (1..=order).map(with_first).sum();
        }
    }
    counts
});

/// A rooted tree's order, and its rank among those of that order.
type Rooted = (usize, u64);

fn count_sequences(order: usize) -> u64 {
    let lengths = SHORTEST_CYCLE..=order;
    lengths.map(|length| SEQUENCES[length][order]).sum()
}

/// Burnside's lemma: for each length, the mean number of sequences that a symmetry of the ring fixes.
pub(super) fn count(order: usize) -> u64 {
    let rings = |length: usize| {
        let fixed_by_turn = |turn| {
            let period = gcd(turn, length);
            let repeats = length / period;
            u64::from(order.is_multiple_of(repeats)) * SEQUENCES[period][order / repeats]
        };
        let fixed_by_reflection = |axis: usize| {
            let on_axis = if length % 2 == 1 { 1 } else { axis % 2 * 2 };
            let sides = &SEQUENCES[(length - on_axis) / 2];
            let with_side = |side| sides[side] * SEQUENCES[on_axis][order - 2 * side];
            (0..=order / 2).map(with_side).sum::<u64>()
        };
        let fixed = (0..length).map(|i| fixed_by_turn(i) + fixed_by_reflection(i));
        fixed.sum::<u64>() / (2 * length as u64)
    };
    (SHORTEST_CYCLE..=order).map(rings).sum()
}

/// The number of parts that can be generated apart.
pub(super) fn parts(order: usize) -> u64 {
    count_sequences(order).div_ceil(SEQUENCES_PER_PART)
}

pub(super) fn generate(order: usize, part: u64) -> impl Graphs {
    let mut ring = Vec::new();
    let ranks = (part..count_sequences(order)).step_by(parts(order) as usize);
    let is_kept = |&rank: &u64| {
        unrank(order, rank, &mut ring);
        is_greatest_reading(&ring)
    };
    let kept: Vec<u64> = ranks.filter(is_kept).collect();
    Indexed {
        count: kept.len(),
        make: move |index: usize| Ok(graph(order, kept[index]).into()),
    }
}

/// Replaces `ring` by the sequence of this rank.
fn unrank(mut order: usize, mut rank: u64, ring: &mut Vec<Rooted>) {
    let sequences = &*SEQUENCES;
    let mut length = SHORTEST_CYCLE;
    while let Some(later) = rank.checked_sub(sequences[length][order]) {
        rank = later;
        length += 1;
    }
    ring.clear();
    for rests in sequences[..length].iter().rev() {
        let mut first = 1;
        while let Some(later) = rank.checked_sub(count_rooted(first) * rests[order - first]) {
            rank = later;
            first += 1;
        }
        ring.push((first, rank % count_rooted(first)));
        rank /= count_rooted(first);
        order -= first;
    }
}

fn is_greatest_reading(ring: &[Rooted]) -> bool {
    (0..ring.len()).all(|start| {
        let (before, after) = ring.split_at(start);
        let turned = after.iter().chain(before);
        ring.iter().ge(turned.clone()) && ring.iter().ge(turned.rev())
    })
}

fn graph(order: usize, rank: u64) -> Graph {
    let mut ring = Vec::new();
    unrank(order, rank, &mut ring);
    let mut parents = Parents(Vec::with_capacity(order));
    let mut last_root = 0;
    for (order, rank) in ring {
        let root = parents.0.len();
        parents.add_rooted(Some(last_root), order, rank);
        last_root = root;
    }
    parents.0[0] = last_root;
    parents.into_graph()
}
