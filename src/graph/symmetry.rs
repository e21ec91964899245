//! Canonical forms and automorphisms, from canonaut.

use super::metered::Brake;
use super::modules::{TwinClass, twin_classes};
use super::structure::is_regular;
use super::{Graph, MAX_SET_ORDER, SMALL_ORDER};
use crate::limits::{Budget, Limit};
use canonaut::structs::{CanonautManager, DenseGraph, SparseCanonautManager, SparseGraph};
use foldhash::{HashSet, HashSetExt};
use num_bigint::BigUint;

const WORD: usize = usize::BITS as usize;
/// Up to this order canonaut reads a matrix faster than lists.
const MATRIX_ORDER: usize = 64;
/// What canonaut's copies of a graph take, while they are made.
const LIST_BYTES_PER_EDGE: usize = 64;

/// For each byte, the places of its set bits from the highest on, and their number.
static BYTE_MEMBERS: [([u32; 8], usize); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (members, count) = &mut table[i / 8];
        if (i / 8) & (0x80 >> (i % 8)) != 0 {
            members[*count] = (i % 8) as u32;
            *count += 1;
        }
        i += 1;
    }
    table
};

pub(super) fn to_dense(graph: &Graph) -> DenseGraph {
    let mut dense = DenseGraph::new(graph.order());
    graph.edges().for_each(|(u, v)| dense.add_edge(u, v));
    dense
}

pub(super) fn to_sparse(graph: &Graph) -> SparseGraph {
    SparseGraph::from_edges(graph.order(), &graph.edges().collect::<Vec<_>>())
}

/// The graph whose adjacency matrix is `rows`, with vertex 0 in the highest bit of a row's first word.
pub(crate) fn from_dense(rows: &[usize], order: usize, degree_sum: usize) -> Graph {
    if order <= SMALL_ORDER {
        let mut starts = Vec::with_capacity(order + 1);
        // Each byte writes eight entries, whatever it holds.
        let mut ends = vec![0; degree_sum + 8];
        let mut end = 0;
        for row in &rows[..order] {
            starts.push(end as u32);
            for (byte, offset) in row.to_be_bytes().into_iter().zip([0, 8]) {
                let (members, count) = &BYTE_MEMBERS[usize::from(byte)];
                ends[end..end + 8].copy_from_slice(&members.map(|member| member + offset));
                end += count;
            }
        }
        starts.push(end as u32);
        ends.truncate(end);
        return Graph { starts, ends };
    }
    let words = order.div_ceil(WORD);
    Graph::from_lists(order, degree_sum, |v, list| {
        for (i, word) in rows[v * words..][..words].iter().enumerate() {
            let mut rest = word.reverse_bits();
            list.extend((0..rest.count_ones()).map(|_| {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                (i * WORD) as u32 + bit
            }));
        }
    })
}

/// The vertices in an order that depends only on the graph's isomorphism class, up to symmetry.
pub fn canonical_order(graph: &Graph) -> Vec<usize> {
    if graph.order() == 0 {
        return Vec::new();
    }
    let mut manager = CanonautManager::new(graph.order()).with_canonization();
    manager.canonize_graph(&to_dense(graph));
    manager.labeling().iter().map(|&v| v as usize).collect()
}

/// A relabelled copy that is the same for all isomorphic graphs.
pub fn canonical(graph: &Graph) -> Graph {
    graph.induced(&canonical_order(graph))
}

/// How symmetric a graph is.
#[derive(Clone, Debug)]
pub struct Symmetries {
    /// Their product is the number of automorphisms.
    pub(super) factors: Vec<u64>,
    /// The number of classes of vertices that automorphisms take to one another.
    pub orbits: usize,
}

impl Symmetries {
    /// The number of automorphisms.
    pub fn automorphisms(&self) -> BigUint {
        self.factors.iter().product()
    }

    fn new(factors: &[u32], least_of_orbit: &[u32]) -> Self {
        let leaders = (0..).zip(least_of_orbit).filter(|&(v, &least)| v == least);
        Self {
            factors: factors.iter().map(|&factor| factor.into()).collect(),
            orbits: leaders.count(),
        }
    }
}

/// The size and the orbits of the automorphism group.
///
/// # Errors
/// The budget ran out, or the graph has over 4,096 vertices. The search can be stopped only when it
/// finds an automorphism, hence that limit.
pub fn symmetries(graph: &Graph, budget: &Budget) -> Result<Symmetries, Limit> {
    let order = graph.order();
    if order > MAX_SET_ORDER {
        return Err(Limit::TooLarge);
    }
    if order == 0 {
        return Ok(Symmetries::new(&[], &[]));
    }
    let _space = budget.reserve(graph.size() * LIST_BYTES_PER_EDGE)?;
    budget.meter().spend(graph.size())?;
    Brake::run(budget, |brake| {
        let on_generator = |_: &[u32]| brake.spend(order);
        if order > MATRIX_ORDER {
            return symmetries_by_twins(graph, on_generator);
        }
        let mut manager = CanonautManager::new(order);
        manager.canonize_graph_with_generators(&to_dense(graph), on_generator);
        Symmetries::new(manager.group_order_factors(), manager.orbits())
    })
}

/// An automorphism takes twin classes to classes of the same size and kind, and then permutes each
/// one freely. So one vertex of each is searched, coloured by that size and kind.
fn symmetries_by_twins(graph: &Graph, on_generator: impl FnMut(&[u32])) -> Symmetries {
    let classes = twin_classes(graph);
    let leaders: Vec<usize> = classes.iter().map(|class| class.members[0]).collect();
    let colour = |class: &TwinClass| 2 * class.members.len() as u32 + u32::from(class.is_clique);
    let colours: Vec<u32> = classes.iter().map(colour).collect();
    let quotient = to_sparse(&graph.induced(&leaders));
    let mut manager = SparseCanonautManager::new(leaders.len());
    manager.canonize_graph_with_generators(&quotient, Some(&colours), on_generator);
    let mut symmetries = Symmetries::new(manager.group_order_factors(), manager.orbits());
    for class in classes {
        symmetries.factors.extend(2..=class.members.len() as u64);
    }
    symmetries
}

/// Whether automorphisms take any vertex to any other.
///
/// # Errors
/// As for [`symmetries`], if the graph is regular.
pub fn is_vertex_transitive(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    Ok(is_regular(graph) && symmetries(graph, budget)?.orbits <= 1)
}

/// A permutation of the vertices: `v` goes to the entry at `v`.
pub type Permutation = Vec<u32>;

/// Generators of the group of automorphisms that keep each vertex's colour.
pub fn generators(graph: &Graph, colours: &[u32]) -> Vec<Permutation> {
    let mut found = Vec::new();
    if graph.order() > 1 {
        let mut dense = to_dense(graph);
        dense.set_colors(colours.to_vec());
        let mut manager = CanonautManager::new(graph.order());
        manager.canonize_graph_with_generators(&dense, |image: &[u32]| found.push(image.to_vec()));
    }
    found
}

/// Up to `limit` distinct products of the `generators`, shortest first, without the identity.
pub fn elements(generators: &[Permutation], limit: usize) -> Vec<Permutation> {
    let identity: Permutation = (0..generators.first().map_or(0, Vec::len) as u32).collect();
    let mut seen = HashSet::new();
    seen.insert(identity.clone());
    let mut found = vec![identity];
    let mut next = 0;
    while next < found.len() && found.len() <= limit {
        for generator in generators {
            let product: Permutation = found[next].iter().map(|&v| generator[v as usize]).collect();
            if seen.insert(product.clone()) {
                found.push(product);
            }
        }
        next += 1;
    }
    found.into_iter().skip(1).take(limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples::{budget, random_graphs};
    use crate::graph::textbook;

    #[test]
    fn merging_twins_keeps_the_symmetries() {
        for graph in random_graphs(7, 2000).filter(|graph| graph.order() > 0) {
            let found = symmetries_by_twins(&graph, |_| {});
            let listed = textbook::symmetries(&graph, &budget()).unwrap();
            assert_eq!(found.automorphisms(), listed.automorphisms(), "{graph:?}");
            assert_eq!(found.orbits, listed.orbits, "{graph:?}");
        }
    }
}
