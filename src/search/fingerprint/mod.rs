//! Fingerprints that let a search recognise a position it has met under other labels.
//!
//! A coloured graph is written as a multiset of *terms*, from which it can be rebuilt:
//!
//! | Term | Stands for |
//! |---|---|
//! | `Subtree(children, colour)` | a rooted tree: the colour of its root, and its children's terms |
//! | `TwoCentres(two subtrees)` | a tree: those two, with an edge between their roots |
//! | `Vertex(graph + children, colour, row)` | that numbered graph, if any, with one more vertex: its hanging subtrees, its colour, and its neighbours among the first 64 |
//! | `Row(graph, row)` | the same graph, whose last vertex has these neighbours among the next 64 |
//! | `Rules(name, parameters)` | the game that is played on the rest |
//!
//! A term is hashed by XXH3-128 from 32 bytes that hold its kind and each of its fields apart, and a
//! multiset is the sum of its terms' hashes. Terms of different kinds never hash the same bytes. So
//! equal fingerprints mean isomorphic positions, unless 128 bits agree by chance. The converse is
//! not needed: isomorphic positions that are written differently are merely searched twice.

#[cfg(test)]
mod tests;

use crate::graph::Set;
use std::ops::{Add, AddAssign, RangeInclusive, Sub};
use xxhash_rust::xxh3::xxh3_128;

/// The orders of component at which ties between roles are broken. Smaller graphs have few, and in larger ones it
/// could outlast a timeout.
const CAREFUL_ORDERS: RangeInclusive<usize> = if cfg!(test) { 6 } else { 32 }..=1024;
const MAX_REFINEMENTS: usize = 24;

/// 128 bits that stand for a position up to isomorphism. Adding two gives their disjoint union.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

#[derive(Clone, Copy)]
enum Term {
    Subtree,
    TwoCentres,
    Vertex,
    Row,
    Rules,
}

impl Term {
    #[inline(always)]
    fn of(self, inner: Fingerprint, colour: u32, word: u64) -> Fingerprint {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&inner.0.to_le_bytes());
        bytes[16..24].copy_from_slice(&word.to_le_bytes());
        let label = (self as u64) << 32 | u64::from(colour);
        bytes[24..].copy_from_slice(&label.to_le_bytes());
        Fingerprint(xxh3_128(&bytes))
    }
}

impl Fingerprint {
    /// What a game adds to the fingerprints of its positions, so that they meet no other game's.
    pub fn of_rules(name: &str, parameters: u64) -> Self {
        Term::Rules.of(Self(xxh3_128(name.as_bytes())), 0, parameters)
    }

    /// The rooted tree whose root has this colour, given the sum of its `children`.
    #[inline(always)]
    pub(crate) fn of_subtree(children: Self, colour: u32) -> Self {
        Term::Subtree.of(children, colour, 0)
    }

    #[inline(always)]
    pub(crate) fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }
}

impl Add for Fingerprint {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Fingerprint {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Fingerprint {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

/// Working space for the fingerprints of coloured subgraphs of one graph.
#[derive(Default)]
pub struct Shaper<const W: usize> {
    vertices: Vec<Vertex<W>>,
    stack: Vec<usize>,
    neighbours: Vec<Set<W>>,
    by_role: Vec<u64>,
    /// In the last graph, the vertices from which all the others hang.
    roots: Set<W>,
}

#[derive(Clone, Copy, Default)]
struct Vertex<const W: usize> {
    neighbours: Set<W>,
    /// The sum of the trees that hang from it.
    children: Fingerprint,
    colour: u32,
    /// A guess at its role in the graph, used only to order the vertices.
    role: [u32; 2],
    number: u32,
}

impl<const W: usize> Vertex<W> {
    #[inline(always)]
    fn subtree(&self) -> Fingerprint {
        Fingerprint::of_subtree(self.children, self.colour)
    }

    /// Its role, and then its number `v`.
    #[inline(always)]
    fn rank(&self, v: usize) -> u64 {
        u64::from(self.role[0]) << 32 | v as u64
    }
}

#[inline(always)]
fn stir(x: u32) -> u32 {
    (x ^ x >> 15).wrapping_mul(0x9e37_79b1).rotate_left(13)
}

impl<const W: usize> Shaper<W> {
    /// The fingerprint of the graph on `members`, which are below `order`. `describe` gives each
    /// one's neighbours, all of them members, and its colour.
    #[inline(always)]
    pub fn fingerprint(
        &mut self,
        order: usize,
        members: Set<W>,
        describe: impl Fn(usize) -> (Set<W>, u32),
    ) -> Fingerprint {
        self.vertices.resize(order, Vertex::default());
        let mut leaves = Set::EMPTY;
        for v in members {
            let (neighbours, colour) = describe(v);
            debug_assert!(neighbours.is_subset(members.without(v)));
            let vertex = &mut self.vertices[v];
            vertex.neighbours = neighbours;
            vertex.colour = colour;
            vertex.children = Fingerprint::default();
            leaves = leaves.with_if(v, neighbours.len() <= 1);
        }
        self.roots = Set::EMPTY;
        let (mut core, mut sum) = self.peel(members, leaves);
        self.roots |= core;
        self.guess_roles(core);
        if core.len() >= *CAREFUL_ORDERS.start() {
            self.break_ties_by_component(core);
        }
        while !core.is_empty() {
            sum += self.walk(&mut core);
        }
        #[cfg(test)]
        tests::observe(sum, members, &describe);
        sum
    }

    /// The `members` in the order in which [`Self::fingerprint`] writes them down. Where two
    /// fingerprints are equal, pairing their orders gives an isomorphism.
    pub(crate) fn ordering(
        &mut self,
        order: usize,
        members: Set<W>,
        describe: impl Fn(usize) -> (Set<W>, u32),
    ) -> Vec<usize> {
        let mut neighbours = vec![Set::EMPTY; order];
        for v in members {
            neighbours[v] = describe(v).0;
        }
        let mut components = Vec::new();
        for part in members.components(&neighbours) {
            let fingerprint = self.fingerprint(order, part, &describe);
            let mut listed: Vec<_> = self.roots.iter().collect();
            match listed.len() {
                ..=2 => listed.sort_by_key(|&v| self.vertices[v].subtree().0),
                _ => listed.sort_by_key(|&v| self.vertices[v].number),
            }
            let mut unlisted = part - self.roots;
            for i in 0..part.len() {
                let children = neighbours[listed[i]] & unlisted;
                unlisted -= children;
                let first = listed.len();
                listed.extend(children);
                listed[first..].sort_by_key(|&v| self.vertices[v].subtree().0);
            }
            components.push((fingerprint.0, listed));
        }
        components.sort_unstable();
        components
            .into_iter()
            .flat_map(|(_, listed)| listed)
            .collect()
    }

    /// Folds leaves into their neighbours, a layer at a time, so that a tree ends at its centre.
    /// Returns the vertices left, and the sum of the components that were trees.
    #[inline(always)]
    fn peel(&mut self, mut core: Set<W>, mut layer: Set<W>) -> (Set<W>, Fingerprint) {
        let mut trees = Fingerprint::default();
        while !layer.is_empty() {
            let before = core;
            let mut parents = Set::<W>::EMPTY;
            core -= layer;
            for v in layer {
                let subtree = self.vertices[v].subtree();
                match (self.vertices[v].neighbours & before).first() {
                    None => {
                        trees += subtree;
                        self.roots = self.roots.with(v);
                    }
                    Some(parent) if core.contains(parent) => {
                        self.vertices[parent].children += subtree;
                        parents = parents.with(parent);
                    }
                    Some(centre) if centre < v => {
                        let halves = subtree + self.vertices[centre].subtree();
                        trees += Term::TwoCentres.of(halves, 0, 0);
                        self.roots = self.roots.with(v).with(centre);
                    }
                    // The other centre's turn covers this one.
                    Some(_) => {}
                }
            }
            layer = Set::EMPTY;
            for v in parents {
                layer = layer.with_if(v, (self.vertices[v].neighbours & core).len() <= 1);
            }
        }
        (core, trees)
    }

    #[inline(always)]
    fn guess_roles(&mut self, core: Set<W>) {
        for v in core {
            let vertex = &mut self.vertices[v];
            vertex.neighbours &= core;
            let load = stir(vertex.colour.wrapping_add(vertex.children.0 as u32));
            vertex.role[0] = stir(load.wrapping_add(vertex.neighbours.len() as u32));
        }
        self.refine(core);
    }

    /// Two rounds of colour refinement.
    #[inline(always)]
    fn refine(&mut self, core: Set<W>) {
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

    /// A component must be written the same way alone as beside others.
    fn break_ties_by_component(&mut self, core: Set<W>) {
        self.neighbours.clear();
        let neighbours = self.vertices.iter().map(|vertex| vertex.neighbours);
        self.neighbours.extend(neighbours);
        let mut unseen = core;
        while let Some(seed) = unseen.first() {
            let part = unseen.component(seed, &self.neighbours);
            unseen -= part;
            if CAREFUL_ORDERS.contains(&part.len()) {
                self.break_ties(part);
            }
        }
    }

    /// Refines until the roles differ, and singles a vertex out whenever that stalls. If it is one
    /// of an orbit, as nearly always, the choice does not matter and the order is canonical.
    fn break_ties(&mut self, core: Set<W>) {
        let mut roles_before = 0;
        for _ in 0..MAX_REFINEMENTS {
            self.by_role.clear();
            let ranked = core.iter().map(|v| self.vertices[v].rank(v));
            self.by_role.extend(ranked);
            self.by_role.sort_unstable();
            let classes = self.by_role.chunk_by(|a, b| a >> 32 == b >> 32);
            let roles = classes.clone().count();
            let ties = classes.filter(|class| class.len() > 1);
            let Some(tie) = ties.min_by_key(|class| class.len()) else {
                return;
            };
            if roles <= roles_before {
                let role = &mut self.vertices[tie[0] as u32 as usize].role[0];
                *role = stir(role.wrapping_add(1));
            }
            roles_before = roles;
            self.refine(core);
        }
    }

    /// Takes one component out of `unseen` and writes it down, depth first and by role.
    #[inline(always)]
    fn walk(&mut self, unseen: &mut Set<W>) -> Fingerprint {
        let mut graph = Fingerprint::default();
        let mut count = 0;
        let mut choices = *unseen;
        loop {
            let mut least = u64::MAX;
            for v in choices {
                least = least.min(self.vertices[v].rank(v));
            }
            let v = least as u32 as usize;
            *unseen = unseen.without(v);
            self.vertices[v].number = count;
            count += 1;

            let vertex = &self.vertices[v];
            let mut earlier = Set::<W>::EMPTY;
            for u in vertex.neighbours - *unseen {
                earlier = earlier.with(self.vertices[u].number as usize);
            }
            graph = Term::Vertex.of(graph + vertex.children, vertex.colour, earlier.0[0]);
            for &row in &earlier.0[1..(count as usize).div_ceil(64).min(W)] {
                graph = Term::Row.of(graph, 0, row);
            }

            self.stack.push(v);
            choices = vertex.neighbours & *unseen;
            while choices.is_empty() {
                self.stack.pop();
                let Some(&top) = self.stack.last() else {
                    return graph;
                };
                choices = self.vertices[top].neighbours & *unseen;
            }
        }
    }
}
