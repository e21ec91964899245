//! A graph as bitsets, and the splitting of all options of a position into components.

use super::{glance, small};
use crate::graph::{Pext, Ranking, Set};

/// How many sets are flooded side by side.
const LANES: usize = 4;

/// A position as a sum: its nimber is `heap` XOR the nimbers of `largest` and `others`.
#[derive(Clone, Copy)]
pub(super) struct Sum<const V: usize> {
    pub largest: Set<V>,
    pub others: Set<V>,
    pub heap: u32,
    /// The move that led here.
    pub vertex: u32,
}

impl<const V: usize> Sum<V> {
    #[inline(always)]
    pub fn unsplit(set: Set<V>) -> Self {
        Self {
            largest: set,
            others: Set::EMPTY,
            heap: 0,
            vertex: 0,
        }
    }

    /// The option `set` that the move `v` leaves, not yet split.
    #[inline(always)]
    pub fn after(v: usize, set: Set<V>) -> Self {
        Self {
            vertex: v as u32,
            ..Self::unsplit(set)
        }
    }
}

/// Pushes `item` if it is `wanted`, without a branch that the processor would often mispredict.
#[inline(always)]
pub(super) fn push_if<T: Copy>(list: &mut Vec<T>, item: T, wanted: bool) {
    let length = list.len() + usize::from(wanted);
    list.push(item);
    list.truncate(length);
}

pub(super) struct Board<const V: usize> {
    /// The closed neighbourhoods, and an empty one for each missing vertex up to 65.
    pub closed: Vec<Set<V>>,
    order: usize,
    pext: Option<Pext>,
    /// For each byte of a set and each value of it, the closed neighbourhood of those vertices.
    spans: Vec<[Set<V>; 256]>,
    is_prepared: bool,
    /// Parts of sums, each with its sum's number: those yet to be split, and those that are small.
    pending: Vec<(usize, Set<V>)>,
    crumbs: Vec<(usize, Set<V>)>,
}

impl<const V: usize> Board<V> {
    /// The most vertices of a small set.
    pub const SMALL: usize = if V == 1 { small::ORDER } else { 1 };

    pub fn new(mut closed: Vec<Set<V>>) -> Self {
        let order = closed.len();
        closed.resize(order.max(65), Set::EMPTY);
        Self {
            closed,
            order,
            pext: Pext::if_fast(),
            spans: Vec::new(),
            is_prepared: false,
            pending: Vec::new(),
            crumbs: Vec::new(),
        }
    }

    /// Becomes the subgraph on the vertices of `ranking`, given their closed neighbourhoods in order.
    #[inline(always)]
    pub fn rebuild<const W: usize>(
        &mut self,
        rows: impl Iterator<Item = Set<W>>,
        ranking: &Ranking<W>,
    ) {
        (self.order, self.is_prepared) = (0, false);
        for row in rows {
            self.closed[self.order] = ranking.ranks(row).resized();
            self.order += 1;
        }
    }

    /// The nimber of a small set.
    #[inline(always)]
    pub fn small(&self, set: Set<V>) -> u32 {
        if V == 1 {
            small::nimber(&self.closed, set, self.pext)
        } else {
            set.len() as u32
        }
    }

    /// Splits `sums`, which are not yet split.
    #[inline(always)]
    pub fn split(&mut self, sums: &mut [Sum<V>]) {
        self.prepare();
        let mut pending = std::mem::take(&mut self.pending);
        let mut crumbs = std::mem::take(&mut self.crumbs);
        pending.extend(
            sums.iter_mut()
                .map(|sum| std::mem::replace(&mut sum.largest, Set::EMPTY))
                .enumerate(),
        );
        let mut next = 0;
        while next < pending.len() {
            let count = LANES.min(pending.len() - next);
            let sets: [_; LANES] =
                std::array::from_fn(|lane| pending[next + lane.min(count - 1)].1);
            for (lane, part) in self.flood(&sets).into_iter().take(count).enumerate() {
                let i = pending[next + lane].0;
                let rest = sets[lane] - part;
                let (is_large, is_rest_large) =
                    (part.len() > Self::SMALL, rest.len() > Self::SMALL);
                let Sum {
                    largest, others, ..
                } = &mut sums[i];
                let large = std::hint::select_unpredictable(is_large, part, Set::EMPTY);
                let (larger, lesser) = std::hint::select_unpredictable(
                    large.len() > largest.len(),
                    (large, *largest),
                    (*largest, large),
                );
                (*largest, *others) = (larger, *others | lesser);
                push_if(&mut crumbs, (i, part), !is_large);
                push_if(&mut crumbs, (i, rest), !is_rest_large & !rest.is_empty());
                push_if(&mut pending, (i, rest), is_rest_large);
            }
            next += count;
        }
        for &(i, crumb) in &crumbs {
            sums[i].heap ^= self.small(crumb);
        }
        pending.clear();
        crumbs.clear();
        (self.pending, self.crumbs) = (pending, crumbs);
    }

    /// Fills `spans`, unless that is done or the sets are too wide for it to pay.
    #[inline(always)]
    fn prepare(&mut self) {
        if V <= 2 && !self.is_prepared {
            self.spans
                .resize(self.order.div_ceil(16) * 2, [Set::EMPTY; 256]);
            for (span, rows) in self
                .spans
                .iter_mut()
                .zip(self.closed[..self.order].chunks(8))
            {
                for (bit, &row) in rows.iter().enumerate() {
                    let (lower, upper) = span.split_at_mut(1 << bit);
                    lower
                        .iter()
                        .zip(upper)
                        .for_each(|(&without, with)| *with = without | row);
                }
            }
            self.is_prepared = true;
        }
    }

    /// One component of each set. Flooding several at once overlaps their lookups, and leaves one
    /// unpredictable branch for all.
    #[inline(always)]
    fn flood(&self, sets: &[Set<V>; LANES]) -> [Set<V>; LANES] {
        let mut reached = [Set::EMPTY; LANES];
        for (reached, &set) in reached.iter_mut().zip(sets) {
            let Some(seed) = set.first() else { continue };
            *reached = if V <= 2 {
                self.closed[seed] & set
            } else {
                set.component(seed, &self.closed)
            };
        }
        let mut is_growing = V <= 2;
        while is_growing {
            let mut next = [Set::EMPTY; LANES];
            for (i, [low, high]) in self.spans.as_chunks().0.iter().enumerate() {
                for lane in 0..LANES {
                    let [first, second, ..] =
                        (reached[lane].0[i / 4 % V] >> (i % 4 * 16)).to_le_bytes();
                    next[lane] |= low[usize::from(first)] | high[usize::from(second)];
                }
            }
            is_growing = false;
            for lane in 0..LANES {
                let next = next[lane] & sets[lane];
                is_growing |= (next != reached[lane]) & (next != sets[lane]);
                reached[lane] = next;
            }
        }
        reached
    }

    /// Whether the nimber of `set` is `k`, if a [`glance`] tells.
    #[inline(always)]
    pub fn is_at_a_glance(&self, set: Set<V>, k: u32) -> Option<bool> {
        glance::is(&self.closed, set, k, self.pext)
    }
}
