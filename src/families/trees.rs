//! One tree, forest or caterpillar of each isomorphism class, reached directly by its rank.
//!
//! A rooted tree is a multiset of smaller ones, a tree is rooted at its centroid or is a pair of
//! rooted halves, and a forest is a multiset of trees. Counting those choices ranks them, so a
//! thread or a shard can start anywhere without generating what comes before.

use crate::graph::Graph;
use std::sync::LazyLock;

/// The counts of larger trees and forests would not fit in 64 bits for long.
pub(super) const MAX_ORDER: usize = 40;

/// The number of multisets of `size` things of `kinds` kinds.
fn multichoose(kinds: u64, size: usize) -> u64 {
    (0..size as u128).fold(1, |count, i| count * (u128::from(kinds) + i) / (i + 1)) as u64
}

/// Calls `emit` with each member of the multiset of `size` things that has this rank.
fn unrank_multiset(mut kinds: u64, size: usize, mut rank: u64, mut emit: impl FnMut(u64)) {
    for left in (2..=size).rev() {
        // The greatest member is the greatest kind with no more than `rank` multisets below it.
        let mut low = 0;
        let mut high = kinds - 1;
        while low < high {
            let middle = (low + high).div_ceil(2);
            if multichoose(middle, left) <= rank {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        emit(low);
        kinds = low + 1;
        rank -= multichoose(low, left);
    }
    emit(rank);
}

/// Multisets of things that have a weight.
struct Multisets {
    /// The number of different things of each weight.
    kinds: [u64; MAX_ORDER + 1],
    /// `count[total][heaviest]`: the multisets of that total weight with nothing heavier.
    count: [[u64; MAX_ORDER + 1]; MAX_ORDER + 1],
}

impl Multisets {
    /// `kinds_of(self, weight)` may use the counts of lower totals.
    fn new(kinds_of: impl Fn(&Self, usize) -> u64) -> Self {
        let mut sets = Self {
            kinds: [0; _],
            count: [[0; _]; _],
        };
        sets.count[0].fill(1);
        for total in 1..=MAX_ORDER {
            sets.kinds[total] = kinds_of(&sets, total);
            for weight in 1..=MAX_ORDER {
                let with = |copies| {
                    multichoose(sets.kinds[weight], copies)
                        * sets.count[total - copies * weight][weight - 1]
                };
                sets.count[total][weight] = (0..=total / weight).map(with).sum();
            }
        }
        sets
    }

    /// Calls `emit` with the weight and kind of each member. Lighter multisets rank first.
    fn unrank(&self, mut total: usize, mut rank: u64, emit: &mut impl FnMut(usize, u64)) {
        while total > 0 {
            let weight = self.count[total]
                .iter()
                .position(|&count| count > rank)
                .expect("the rank is in range");
            rank -= self.count[total][weight - 1];
            for copies in 1.. {
                total -= weight;
                let choices = if copies == 1 {
                    self.kinds[weight]
                } else {
                    multichoose(self.kinds[weight], copies)
                };
                let rests = self.count[total][weight - 1];
                if rank < choices * rests {
                    unrank_multiset(self.kinds[weight], copies, rank / rests, |kind| {
                        emit(weight, kind)
                    });
                    rank %= rests;
                    break;
                }
                rank -= choices * rests;
            }
        }
    }
}

static BRANCHES: LazyLock<Multisets> =
    LazyLock::new(|| Multisets::new(|sets, n| sets.count[n - 1][n - 1]));
static FORESTS: LazyLock<Multisets> =
    LazyLock::new(|| Multisets::new(|_, n| if n > 1 { count_trees(n) } else { 0 }));

/// A forest under construction: each vertex's parent, or the vertex itself for a root.
pub(super) struct Parents(pub Vec<usize>);

impl Parents {
    /// Adds the rooted tree of this order and rank, with its root first.
    pub fn add_rooted(&mut self, parent: Option<usize>, order: usize, rank: u64) {
        let root = self.0.len();
        self.0.push(parent.unwrap_or(root));
        BRANCHES.unrank(order - 1, rank, &mut |order, rank| {
            self.add_rooted(Some(root), order, rank)
        });
    }

    fn add_tree(&mut self, order: usize, rank: u64) {
        let Some(rank) = rank.checked_sub(count_with_one_centroid(order)) else {
            return self.add_rooted(None, order, rank);
        };
        let root = self.0.len();
        let mut parent = None;
        unrank_multiset(BRANCHES.kinds[order / 2], 2, rank, |half| {
            self.add_rooted(parent.replace(root), order / 2, half)
        });
    }

    /// The graph with an edge from each vertex to its parent.
    pub fn into_graph(self) -> Graph {
        let links = self.0.iter().copied().zip(0..);
        Graph::build(self.0.len(), links.filter(|(parent, v)| parent != v))
    }
}

pub(super) fn count_rooted(order: usize) -> u64 {
    BRANCHES.kinds[order]
}

fn count_with_one_centroid(order: usize) -> u64 {
    BRANCHES.count[order - 1][(order - 1) / 2]
}

pub(super) fn count_trees(order: usize) -> u64 {
    let with_two = if order.is_multiple_of(2) {
        multichoose(BRANCHES.kinds[order / 2], 2)
    } else {
        0
    };
    count_with_one_centroid(order) + with_two
}

pub(super) fn tree(order: usize, rank: u64) -> Graph {
    let mut parents = Parents(Vec::with_capacity(order));
    parents.add_tree(order, rank);
    parents.into_graph()
}

pub(super) fn count_forests(order: usize) -> u64 {
    FORESTS.count[order][order]
}

pub(super) fn forest(order: usize, rank: u64) -> Graph {
    let mut parents = Parents(Vec::with_capacity(order));
    FORESTS.unrank(order, rank, &mut |order, rank| {
        parents.add_tree(order, rank)
    });
    parents.into_graph()
}

/// A caterpillar on `n >= 3` vertices is a word of `n - 3` steps, read in either direction:
/// an unordered pair of halves, and a middle step if there is one.
pub(super) fn count_caterpillars(order: usize) -> u64 {
    let steps = order.saturating_sub(3);
    multichoose(1 << (steps / 2), 2) << (steps % 2)
}

pub(super) fn caterpillar(order: usize, rank: u64) -> Graph {
    let steps = order.saturating_sub(3);
    let mut halves = Vec::new();
    unrank_multiset(1 << (steps / 2), 2, rank >> (steps % 2), |half| {
        halves.push(half)
    });
    caterpillar_of(order, |step| match step.cmp(&(steps - 1 - step)) {
        std::cmp::Ordering::Less => halves[0] >> step & 1 == 1,
        std::cmp::Ordering::Equal => rank & 1 == 1,
        std::cmp::Ordering::Greater => halves[1] >> (steps - 1 - step) & 1 == 1,
    })
}

/// The caterpillar in which each step either lengthens the spine or adds a leaf at its end.
pub(super) fn caterpillar_of(order: usize, mut lengthens: impl FnMut(usize) -> bool) -> Graph {
    let mut end = 0;
    let parent_of = |v: usize| {
        let parent = end;
        if v == 1 || v > 1 && v + 1 < order && lengthens(v - 2) {
            end = v;
        }
        parent
    };
    Parents((0..order).map(parent_of).collect()).into_graph()
}
