//! Winning by mirroring.
//!
//! Take an automorphism of order 2 and a position that it maps to itself, with no vertex mapped into
//! its own closed neighbourhood. The second player answers each move with its image, which is still
//! there and leaves such a position again. So the nimber is 0.

use crate::graph::symmetry::{self, Permutation};
use crate::graph::{Graph, Set};
use crate::search::When;
use std::ops::RangeInclusive;

/// Smaller graphs are solved sooner than their symmetries are found. In larger ones, finding them
/// could outlast a timeout.
const USEFUL_ORDERS: RangeInclusive<usize> = 28..=1024;
const MAX_ELEMENTS: usize = 256;
const MAX_MIRRORS: usize = 4;

#[derive(Default)]
pub(super) struct Mirrors<const W: usize> {
    when: When,
    closed: Vec<Set<W>>,
    /// Each with the vertices that it maps into their closed neighbourhoods.
    mirrors: Vec<(Permutation, Set<W>)>,
}

impl<const W: usize> Mirrors<W> {
    /// The few mirrors of `graph` that spoil fewest vertices.
    pub fn of(graph: &Graph, when: When) -> Self {
        let order = graph.order();
        if !when.allows(USEFUL_ORDERS.contains(&order)) {
            return Self::default();
        }
        let closed = graph.closed_sets::<W>();
        let generators = symmetry::generators(graph, &vec![0; order]);
        let mut mirrors = Vec::new();
        for image in symmetry::elements(&generators, MAX_ELEMENTS) {
            let is_spoilt = |&v: &usize| closed[v].contains(image[v] as usize);
            let spoilt: Set<W> = graph.vertices().filter(is_spoilt).collect();
            if when.allows(3 * spoilt.len() < order) && is_mirror(graph, &image) {
                mirrors.push((image, spoilt));
            }
        }
        mirrors.sort_by_key(|(_, spoilt)| spoilt.len());
        mirrors.truncate(MAX_MIRRORS);
        Self {
            when,
            closed,
            mirrors,
        }
    }

    /// Symmetric positions are rare, and worth looking for only where they are large.
    #[inline(always)]
    pub fn may_help(&self, size: usize) -> bool {
        !self.mirrors.is_empty() && self.when.allows(3 * size > self.closed.len())
    }

    /// A mirror by which the second player wins `set`, if there is one.
    pub fn balancing(&self, set: Set<W>) -> Option<&Permutation> {
        let balances = |(image, spoilt): &&(Permutation, Set<W>)| {
            !set.meets(*spoilt) && set.iter().all(|v| set.contains(image[v] as usize))
        };
        self.mirrors.iter().find(balances).map(|(image, _)| image)
    }

    /// Whether some move from `set` leaves a position that mirroring wins.
    #[inline(always)]
    pub fn has_balanced_option(&self, set: Set<W>) -> bool {
        for (image, spoilt) in &self.mirrors {
            let is_unmatched =
                |set: Set<W>, v: usize| spoilt.contains(v) || !set.contains(image[v] as usize);
            // The move must remove every unmatched vertex.
            let mut moves = set;
            for v in set {
                if is_unmatched(set, v) {
                    moves &= self.closed[v];
                    if moves.is_empty() {
                        break;
                    }
                }
            }
            if moves
                .iter()
                .map(|v| set - self.closed[v])
                .any(|rest| !rest.iter().any(|v| is_unmatched(rest, v)))
            {
                return true;
            }
        }
        false
    }
}

/// Whether `image` is an automorphism of order 2. Checking its edges too leaves nothing to trust.
fn is_mirror(graph: &Graph, image: &Permutation) -> bool {
    let image = |v: usize| image[v] as usize;
    graph.vertices().all(|v| image(image(v)) == v)
        && graph
            .edges()
            .all(|(u, v)| graph.has_edge(image(u), image(v)))
}
