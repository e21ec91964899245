//! One connected regular graph of each isomorphism class, by orderly generation (Faradžev; Meringer,
//! "Fast generation of regular graphs and construction of cages").
//!
//! Of all numberings of a graph, the *best* has the greatest adjacency matrix, read row by row. The
//! search fills in the rows in turn and keeps only best numberings. It gives up a partial graph once
//! another numbering is better in the finished rows, since edges that are added later leave those
//! rows as they are and can only make the rival's greater.

use super::all_graphs::Listed;

/// The greatest order for any degree.
pub(super) const MAX_ORDER: usize = 24;
/// The limits that `COUNTS` sets, in words.
pub(super) const LIMITS: &str = "n is at most 24 for d <= 3, 17 for d = 4, and 14 beyond";
const GRAPHS_PER_PART: u64 = 1 << 13;
const MAX_PARTS: u64 = 1 << 12;
/// Partial graphs differ widely in their number of completions, so each part gets many.
const STEMS_PER_PART: usize = 64;

/// For each degree from 3 on, the number of graphs of each order that can have it (OEIS A068934).
/// They size the work and set the limits. The graphs themselves never depend on them.
#[rustfmt::skip]
const COUNTS: [&[u64]; 11] = [
    &[1, 2, 5, 19, 85, 509, 4060, 41301, 510_489, 7_319_447, 117_940_535],
    &[1, 1, 2, 6, 16, 59, 265, 1544, 10778, 88168, 805_491, 8_037_418, 86_221_634],
    &[1, 3, 60, 7848, 3_459_383],
    &[1, 1, 4, 21, 266, 7849, 367_860, 21_609_300],
    &[1, 5, 1547, 21_609_301],
    &[1, 1, 6, 94, 10786, 3_459_386],
    &[1, 9, 88193],
    &[1, 1, 10, 540],
    &[1, 13],
    &[1, 1],
    &[1],
];

/// Vertex `v` is bit `v`.
type Vertices = u32;

/// The connected graphs of one order in which every vertex has one degree. The degree is less than
/// the order, and one of the two is even.
#[derive(Clone, Copy)]
pub(super) struct Regular {
    pub order: usize,
    pub degree: usize,
}

/// A graph whose first rows are finished. Every edge has an end among them.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    rows: [Vertices; MAX_ORDER],
    finished: usize,
    /// The vertices that have all their edges.
    full: Vertices,
    /// The vertices at which a better numbering may yet begin.
    rivals: Vertices,
}

impl Regular {
    /// The number of graphs, or `None` past the limits.
    pub fn count(self) -> Option<u64> {
        let Self { order, degree } = self;
        let spare = order - degree - 1;
        match degree {
            _ if order > MAX_ORDER => None,
            0 | 1 => Some(u64::from(spare == 0)),
            2 => Some(1),
            _ => {
                let place = if degree % 2 == 1 { spare / 2 } else { spare };
                COUNTS.get(degree - 3)?.get(place).copied()
            }
        }
    }

    /// The number of parts that can be generated apart.
    pub fn parts(self) -> u64 {
        let count = self.count().unwrap_or(0);
        count.div_ceil(GRAPHS_PER_PART).clamp(1, MAX_PARTS)
    }

    /// Partial graphs such that each graph completes exactly one.
    pub fn stems(self) -> Vec<Partial> {
        let mut stems = vec![Partial {
            rows: [0; MAX_ORDER],
            finished: 0,
            full: 0,
            rivals: self.vertices(),
        }];
        let wanted = STEMS_PER_PART * self.parts() as usize;
        while stems.len() < wanted && stems.iter().any(|stem| stem.finished < self.order) {
            let mut longer = Vec::new();
            for stem in stems {
                if stem.finished == self.order {
                    longer.push(stem);
                } else {
                    self.fill_row(stem, stem.finished + 1, &mut |next| longer.push(next));
                }
            }
            stems = longer;
        }
        stems
    }

    /// The graphs that complete this part's share of the `stems`.
    pub fn generate(self, stems: &[Partial], part: u64) -> Listed {
        let mut graphs = Listed::new(self.order);
        let flipped = if self.is_dense() { self.vertices() } else { 0 };
        let mut add = |rows: &[Vertices]| {
            let rows = rows.iter().enumerate();
            let rows = rows.map(|(v, row)| (row ^ flipped) & !(1 << v));
            graphs.push(rows.map(Vertices::reverse_bits));
        };
        let own = stems.iter().skip(part as usize);
        for &stem in own.step_by(self.parts() as usize) {
            self.complete(stem, &mut add);
        }
        graphs
    }

    /// Dense graphs are all connected. The search finds their complements, connected or not.
    fn is_dense(self) -> bool {
        2 * self.degree >= self.order
    }

    /// The edges that a vertex with this row lacks, in the graphs that the search finds.
    fn lacking(self, row: Vertices) -> usize {
        self.degree.min(self.order - 1 - self.degree) - row.count_ones() as usize
    }

    fn vertices(self) -> Vertices {
        (1 << self.order) - 1
    }

    fn complete(self, partial: Partial, emit: &mut dyn FnMut(&[Vertices])) {
        if partial.finished == self.order {
            return emit(&partial.rows[..self.order]);
        }
        let mut go_on = |next| self.complete(next, emit);
        self.fill_row(partial, partial.finished + 1, &mut go_on);
    }

    /// Finishes the next row in each way that may be best, with further neighbours from `least` on.
    fn fill_row(self, partial: Partial, least: usize, emit: &mut dyn FnMut(Partial)) {
        let v = partial.finished;
        if self.lacking(partial.rows[v]) == 0 {
            if let Some(next) = self.close_row(partial) {
                emit(next);
            }
            return;
        }
        for u in members(self.vertices() & !partial.full & (!0 << least)) {
            // Of two vertices with the same neighbours so far, the earlier gives the greater row.
            if u > v + 1 && partial.rows[u] == partial.rows[u - 1] {
                continue;
            }
            let mut next = partial;
            next.rows[v] |= 1 << u;
            next.rows[u] |= 1 << v;
            if self.lacking(next.rows[u]) == 0 {
                next.full |= 1 << u;
            }
            self.fill_row(next, u + 1, emit);
        }
    }

    /// Moves on to the next row that lacks an edge, unless no best numbering begins like this.
    fn close_row(self, mut partial: Partial) -> Option<Partial> {
        partial.full |= 1 << partial.finished;
        partial.finished = partial.full.trailing_ones() as usize;
        if partial.finished < self.order {
            // The columns fall, so if this vertex has no edge then no later one has.
            let is_cut_off = partial.rows[partial.finished] == 0 && !self.is_dense();
            let last_lacks = self.lacking(partial.rows[self.order - 1]);
            let open = self.order - partial.full.count_ones() as usize;
            if is_cut_off || last_lacks >= open {
                return None;
            }
        }
        for first in members(partial.rivals & partial.full) {
            match partial.contest(0, first, &[self.vertices()]) {
                Rival::Better => return None,
                Rival::Undecided => {}
                Rival::NoBetter => partial.rivals &= !(1 << first),
            }
        }
        Some(partial)
    }
}

/// How some other numberings compare, in every completion of a partial graph.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rival {
    NoBetter,
    Undecided,
    Better,
}

impl Partial {
    /// Tries the numberings that tie in the rows before `place` and put `v` there. They list the
    /// vertices from `place` on cell by cell, and `v` is in the first of the `cells`.
    fn contest(&self, place: usize, v: usize, cells: &[Vertices]) -> Rival {
        if place >= self.finished {
            return Rival::Undecided;
        }
        // The row is greatest if the neighbours come first in each cell.
        let mut finer = [0; MAX_ORDER + 1];
        let mut count = 0;
        let mut own_row = self.rows[place] >> (place + 1);
        let is_full = self.full >> v & 1 == 1;
        for &cell in cells {
            let near = cell & self.rows[v];
            let far = cell & !near & !(1 << v);
            // The own numbering has the same cells, and its neighbours come first in them too.
            let width = (near | far).count_ones();
            let own = own_row & ((1 << width) - 1);
            let rival = (1 << near.count_ones()) - 1;
            if rival > own {
                return Rival::Better;
            } else if rival < own {
                return if is_full {
                    Rival::NoBetter
                } else {
                    Rival::Undecided
                };
            }
            own_row >>= width;
            for piece in [near, far] {
                finer[count] = piece;
                count += usize::from(piece != 0);
            }
        }
        if count == 0 {
            return Rival::NoBetter;
        }
        let mut outcome = Rival::NoBetter;
        for next in members(finer[0]) {
            let earlier = finer[0] & self.full & ((1 << next) - 1);
            if members(earlier).any(|other| self.are_twins(other, next)) {
                continue;
            }
            outcome = outcome.max(self.contest(place + 1, next, &finer[..count]));
            if outcome == Rival::Better {
                break;
            }
        }
        outcome
    }

    /// If one of two twins is full then both are, and every completion lets them change places.
    fn are_twins(&self, u: usize, v: usize) -> bool {
        self.rows[u] & !(1 << v) == self.rows[v] & !(1 << u)
    }
}

fn members(mut set: Vertices) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}
