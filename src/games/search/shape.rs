//! Fingerprints that let a search recognise a position it has met under other labels.
//!
//! A fingerprint is a 128-bit hash of a complete description of a coloured graph, so equal
//! fingerprints mean isomorphic positions unless the hash collides. The converse is not needed:
//! isomorphic positions that are described differently are merely searched twice.

use crate::graph::Set;

/// 128 well-mixed bits. Sums of fingerprints stand for multisets.
pub(crate) type Fingerprint = u128;

/// A permutation of the 128-bit numbers in which every input bit affects every output bit.
#[inline(always)]
pub(crate) fn mix(value: u128) -> Fingerprint {
    // Three rounds of multiplying by an odd number and folding the high half down; each is invertible.
    let round = |x: u128, factor: u128| {
        let product = x.wrapping_mul(factor);
        product ^ product >> 64
    };
    let start = value ^ value >> 64 ^ 0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344;
    let first = round(start, 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
    round(round(first, 0xda94_2042_e4dd_58b5), 0x9e37_79b9_7f4a_7c15)
}

pub(crate) fn words(fingerprint: Fingerprint) -> [u64; 2] {
    [fingerprint as u64, (fingerprint >> 64) as u64]
}

/// Working space for fingerprints of subgraphs of one graph.
pub(crate) struct Shaper<const W: usize> {
    vertices: Vec<Vertex<W>>,
    stack: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Vertex<const W: usize> {
    neighbours: Set<W>,
    /// The vertex's colour, plus the fingerprints of the trees that hang from it.
    load: u128,
    /// A guess at its role in the graph, used only to order the vertices.
    role: [u32; 2],
    number: u32,
}

impl<const W: usize> Shaper<W> {
    pub fn new() -> Self {
        Self {
            vertices: Vec::new(),
            stack: Vec::new(),
        }
    }

    /// The fingerprint of the graph on `members` in which `describe` gives each vertex's neighbours,
    /// all of them members, and its colour.
    #[inline(always)]
    pub fn fingerprint(
        &mut self,
        order: usize,
        members: Set<W>,
        describe: impl Fn(usize) -> (Set<W>, u64),
    ) -> Fingerprint {
        self.vertices.resize(
            order,
            Vertex {
                neighbours: Set::EMPTY,
                load: 0,
                role: [0; 2],
                number: 0,
            },
        );
        let mut leaves = Set::EMPTY;
        for v in members {
            let (neighbours, colour) = describe(v);
            (self.vertices[v].neighbours, self.vertices[v].load) = (neighbours, colour.into());
            if neighbours.len() <= 1 {
                leaves = leaves.with(v);
            }
        }
        let (mut core, mut sum) = self.peel(members, leaves);
        self.guess_roles(core);
        while !core.is_empty() {
            sum = sum.wrapping_add(self.walk(&mut core));
        }
        sum
    }

    /// Folds leaves into their neighbours, a layer at a time, so that a tree ends at its centre.
    /// Returns the vertices left, and the sum of the fingerprints of the components that were trees.
    #[inline(always)]
    fn peel(&mut self, mut core: Set<W>, mut layer: Set<W>) -> (Set<W>, Fingerprint) {
        let mut trees: u128 = 0;
        while !layer.is_empty() {
            let (before, mut parents) = (core, Set::<W>::EMPTY);
            core -= layer;
            for v in layer {
                let subtree = mix(self.vertices[v].load);
                match (self.vertices[v].neighbours & before).first() {
                    None => trees = trees.wrapping_add(subtree),
                    Some(u) if core.contains(u) => {
                        self.vertices[u].load = self.vertices[u].load.wrapping_add(subtree);
                        parents = parents.with(u);
                    }
                    // Two centres. The complement tells this from one centre with two children.
                    Some(u) if u < v => {
                        trees = trees
                            .wrapping_add(mix(!subtree.wrapping_add(mix(self.vertices[u].load))));
                    }
                    Some(_) => {}
                }
            }
            layer = Set::EMPTY;
            for u in parents {
                if (self.vertices[u].neighbours & core).len() <= 1 {
                    layer = layer.with(u);
                }
            }
        }
        (core, trees)
    }

    /// Two rounds of colour refinement.
    #[inline(always)]
    fn guess_roles(&mut self, core: Set<W>) {
        let stir = |x: u32| (x ^ x >> 15).wrapping_mul(0x9e37_79b1).rotate_left(13);
        for v in core {
            let vertex = &mut self.vertices[v];
            vertex.neighbours &= core;
            vertex.role[0] =
                stir(stir(vertex.load as u32).wrapping_add(vertex.neighbours.len() as u32));
        }
        for round in 0..2 {
            for v in core {
                let mut sum = self.vertices[v].role[round].wrapping_mul(0x85eb_ca6b);
                for u in self.vertices[v].neighbours {
                    sum = sum.wrapping_add(self.vertices[u].role[round]);
                }
                self.vertices[v].role[1 - round] = stir(sum);
            }
        }
    }

    /// Takes one component out of `unseen` and hashes it, numbering its vertices depth first and
    /// by role. Each vertex contributes its load and the numbers of its earlier neighbours.
    #[inline(always)]
    fn walk(&mut self, unseen: &mut Set<W>) -> Fingerprint {
        let (mut hash, mut count) = (1, 0);
        let mut choices = *unseen;
        loop {
            let mut least = u64::MAX;
            for v in choices {
                least = least.min(u64::from(self.vertices[v].role[0]) << 32 | v as u64);
            }
            let v = least as u32 as usize;
            *unseen = unseen.without(v);
            self.vertices[v].number = count;
            count += 1;
            let mut earlier = Set::<W>::EMPTY;
            for u in self.vertices[v].neighbours - *unseen {
                earlier = earlier.with(self.vertices[u].number as usize);
            }
            // Plain colours fit in the low half, so the first word of the row can share a round with them.
            hash = mix(hash ^ self.vertices[v].load ^ u128::from(earlier.0[0]) << 64);
            for &word in &earlier.0[1..(count as usize).div_ceil(64).min(W)] {
                hash = mix(hash ^ u128::from(word));
            }
            self.stack.push(v);
            choices = self.vertices[v].neighbours & *unseen;
            while choices.is_empty() {
                self.stack.pop();
                let Some(&top) = self.stack.last() else {
                    return mix(!hash);
                };
                choices = self.vertices[top].neighbours & *unseen;
            }
        }
    }
}

/// Decides, for each size of position, whether fingerprints have saved more than they cost.
pub(crate) struct Payoff {
    /// By size: lookups, hits, and the positions searched after the misses.
    record: Vec<(u64, u64, u64)>,
    /// The cost of a fingerprint, in sixteenths of the cost of searching a position.
    cost: u64,
}

impl Payoff {
    pub fn new(cost: u64) -> Self {
        Self {
            record: Vec::new(),
            cost,
        }
    }

    /// Whether to fingerprint the next position of this size.
    #[inline(always)]
    pub fn pays(&mut self, size: usize) -> bool {
        if size >= self.record.len() {
            self.record.resize(size + 1, (0, 0, 0));
        }
        let (lookups, hits, searched) = self.record[size];
        // A hit saves what a miss costs on average. Hits need a stock of entries, so start hopeful.
        let saved = (hits + 16) as f32 * (searched + 1) as f32 / (lookups - hits + 1) as f32;
        16.0 * saved >= (self.cost * lookups) as f32
    }

    /// Records a lookup after which `searched` positions were searched: none, if it hit.
    #[inline(always)]
    pub fn record(&mut self, size: usize, searched: u64) {
        let record = &mut self.record[size];
        *record = (
            record.0 + 1,
            record.1 + u64::from(searched == 0),
            record.2 + searched,
        );
    }
}
