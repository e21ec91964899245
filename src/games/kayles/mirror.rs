//! Winning by mirroring.
//!
//! Take an automorphism of order 2 and a position that it maps to itself, with no vertex mapped into
//! its own closed neighbourhood. The second player answers each move with its image, which is still
//! there and leaves such a position again. So the nimber is 0.

use crate::graph::symmetry::{self, Permutation};
use crate::graph::{Graph, Set};

/// Smaller graphs are solved sooner than their symmetries are found.
const MIN_ORDER: usize = 28;
const MAX_ELEMENTS: usize = 256;
const MAX_MIRRORS: usize = 4;

#[derive(Default)]
pub(super) struct Mirrors<const W: usize> {
    closed: Vec<Set<W>>,
    /// Each with the vertices that it maps into their closed neighbourhoods.
    mirrors: Vec<(Permutation, Set<W>)>,
}

impl<const W: usize> Mirrors<W> {
    /// The few mirrors of `graph` that spoil fewest vertices.
    pub fn of(graph: &Graph) -> Self {
        if graph.order() < MIN_ORDER {
            return Self::default();
        }
        let (closed, generators) = (
            graph.closed_sets::<W>(),
            symmetry::generators(graph, &vec![0; graph.order()]),
        );
        let is_involution =
            |image: &Permutation| image.iter().zip(0..).all(|(&u, v)| image[u as usize] == v);
        let with_spoilt = |image: Permutation| {
            let spoilt = graph
                .vertices()
                .filter(|&v| closed[v].contains(image[v] as usize))
                .collect();
            (image, spoilt)
        };
        let mut mirrors: Vec<(_, Set<W>)> = symmetry::elements(&generators, MAX_ELEMENTS)
            .into_iter()
            .filter(is_involution)
            .map(with_spoilt)
            .collect();
        mirrors.retain(|(_, spoilt)| 3 * spoilt.len() < graph.order());
        mirrors.sort_by_key(|(_, spoilt)| spoilt.len());
        mirrors.truncate(MAX_MIRRORS);
        Self { closed, mirrors }
    }

    /// Symmetric positions are rare, and worth looking for only where they are large.
    #[inline(always)]
    pub fn may_help(&self, size: usize) -> bool {
        !self.mirrors.is_empty() && 3 * size > self.closed.len()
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
