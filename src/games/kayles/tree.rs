//! Trees with few subtrees, or met in a sweep. Every component of an option is one side of an edge,
//! and has mostly been solved before. So one pass fingerprints both sides of every edge.

use super::known::Known;
use super::ksets;
use crate::games::Solver;
use crate::games::search::shape::Fingerprint;
use crate::games::search::{Key, Probe, Stop};
use crate::graph::structure::{Traversal, is_tree};
use crate::graph::{Graph, MAX_SET_ORDER};
use crate::limits::Limit;

/// Whether `graph` is a tree whose K-sets are best all solved outright. A caterpillar's are.
pub(super) fn suits(graph: &Graph) -> bool {
    let order = graph.order();
    let has_few_ksets =
        || ksets::of_forest(graph).is_some_and(|count| count <= (order * order) as u64);
    order <= MAX_SET_ORDER && is_tree(graph) && (order <= 28 || has_few_ksets())
}

pub(super) fn nimber(tree: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    let Traversal { order, parent } = Traversal::of(tree);
    let parents = renumbered(&order, |v| parent[v], order.len());
    solver.search(|mut probe| solve(&parents, &mut probe))
}

/// A tree as each vertex's parent, which comes before it, from its `vertices` in such an order.
fn renumbered(vertices: &[usize], parent: impl Fn(usize) -> usize, bound: usize) -> Vec<usize> {
    let mut number = vec![0; bound];
    vertices
        .iter()
        .enumerate()
        .for_each(|(i, &v)| number[v] = i);
    vertices.iter().map(|&v| number[parent(v)]).collect()
}

/// The subtree of `cut`, or the rest of the tree.
fn side(parents: &[usize], cut: usize, below: bool) -> Vec<usize> {
    let mut is_below = vec![false; parents.len()];
    (cut..parents.len()).for_each(|v| is_below[v] = v == cut || is_below[parents[v]]);
    let vertices: Vec<_> = (0..parents.len())
        .filter(|&v| is_below[v] == below)
        .collect();
    renumbered(&vertices, |v| parents[v], parents.len())
}

/// The tree hung from its vertex `root` instead.
fn rehung(parents: &[usize], root: usize) -> Vec<usize> {
    let (mut turned, mut vertices) = (parents.to_vec(), vec![root]);
    while let Some(&v @ 1..) = vertices.last() {
        turned[parents[v]] = v;
        vertices.push(parents[v]);
    }
    turned[root] = root;
    vertices.extend((1..parents.len()).filter(|&v| turned[v] == parents[v]));
    renumbered(&vertices, |v| turned[v], parents.len())
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    /// The order of its subtree.
    size: usize,
    /// The sum of the fingerprints of its children's subtrees.
    load: Fingerprint,
    /// Its two children with the largest subtrees, or 0 for none.
    heirs: [usize; 2],
    /// The XOR of the nimbers of the trees that hang from it, its parent's side included.
    around: u32,
    /// The nimber that a move on it leaves.
    option: u32,
}

fn survey(parents: &[usize]) -> Vec<Vertex> {
    let mut all = vec![
        Vertex {
            size: 1,
            ..Vertex::default()
        };
        parents.len()
    ];
    for v in (1..parents.len()).rev() {
        let (Vertex { size, load, .. }, [first, second]) = (all[v], all[parents[v]].heirs);
        let beats = |heir: usize| heir == 0 || size > all[heir].size;
        let heirs = if beats(first) {
            [v, first]
        } else {
            [first, if beats(second) { v } else { second }]
        };
        let parent = &mut all[parents[v]];
        (parent.size, parent.load, parent.heirs) =
            (parent.size + size, parent.load + rooted(load), heirs);
    }
    all
}

/// A fingerprint of the tree without the subtree of `cut`. Any root would do, and moving it to the
/// new centroid makes equal trees meet.
fn above(cut: usize, parents: &[usize], all: &[Vertex]) -> Fingerprint {
    let mut branch = cut;
    let mut change = Fingerprint::default() - rooted(all[cut].load);
    while parents[branch] != 0 {
        branch = parents[branch];
        change = rooted(all[branch].load + change) - rooted(all[branch].load);
    }
    let mut load = all[0].load + change;
    let mut heir = all[0].heirs[usize::from(all[0].heirs[0] == branch)];
    while heir != 0 && 2 * all[heir].size > all.len() - all[cut].size {
        load = all[heir].load + rooted(load - rooted(all[heir].load));
        heir = all[heir].heirs[0];
    }
    rooted(load)
}

#[inline(always)]
fn rooted(children: Fingerprint) -> Fingerprint {
    Fingerprint::of_subtree(children, 0)
}

fn solve(parents: &[usize], probe: &mut Probe<1>) -> Result<u32, Stop> {
    let (mut all, order) = (survey(parents), parents.len());
    if let Some(centroid) = (1..order).rfind(|&v| 2 * all[v].size > order) {
        return solve(&rehung(parents, centroid), probe);
    }
    (0..=order / 16).try_for_each(|_| probe.tick())?;
    for v in 1..order {
        let mut recall = |below, fingerprint: Fingerprint| {
            let key = Key::new((fingerprint + *super::RULES).words(), 0);
            if let Some(nimber) = probe
                .shapes
                .get(&key)
                .and_then(|known| Known(known).nimber())
            {
                return Ok(nimber);
            }
            let side = side(parents, v, below);
            let nimber = solve(&side, probe)?;
            probe
                .shapes
                .put(&key, Known::exactly(nimber).0, side.len().pow(2) as u64);
            Ok(nimber)
        };
        // No move leaves what is above a leaf.
        let (lower, upper) = match all[v].size {
            1 => (1, 0),
            _ => (
                recall(true, rooted(all[v].load))?,
                recall(false, above(v, parents, &all))?,
            ),
        };
        // A move leaves what is around each neighbour, except the side that holds the move.
        for (end, outward, inward) in [(parents[v], lower, upper), (v, upper, lower)] {
            all[end].around ^= outward;
            all[end].option ^= inward;
        }
    }
    for v in 1..order {
        all[v].option ^= all[parents[v]].around;
        all[parents[v]].option ^= all[v].around;
    }
    Ok((0..)
        .find(|&nimber| all.iter().all(|vertex| vertex.option != nimber))
        .unwrap_or(0))
}
