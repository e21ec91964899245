//! Trees with few subtrees, or met in a sweep. Every component of an option is one side of an edge,
//! and has mostly been solved before. So one pass fingerprints both sides of every edge.

use super::ksets;
use crate::graph::structure::{Traversal, is_tree};
use crate::graph::{Graph, MAX_SET_ORDER};
use crate::limits::Limit;
use crate::search::cache::{FingerprintCost, Knowledge};
use crate::search::known::{Known, mex};
use crate::search::worker::{Stop, Worker};
use crate::search::{Fingerprint, Key, Solver, When};

/// A tree of up to this order is solved here however many K-sets it has.
const SMALL_ORDER: usize = 28;
/// A pass over this many vertices costs about as much as a position of the general search.
const VERTICES_PER_POSITION: usize = 16;

/// Whether `graph` is a tree whose K-sets are best all solved outright. A caterpillar's are.
pub(super) fn suits(graph: &Graph, when: When) -> bool {
    let order = graph.order();
    let has_few_ksets =
        || ksets::of_forest(graph).is_some_and(|count| count <= (order * order) as u64);
    order <= MAX_SET_ORDER && is_tree(graph) && when.allows(order <= SMALL_ORDER || has_few_ksets())
}

pub(super) fn nimber(tree: &Graph, solver: &mut Solver) -> Result<u32, Limit> {
    let Traversal { order, parent } = Traversal::of(tree);
    let parents = renumbered(&order, |v| parent[v], order.len());
    solver.search(FingerprintCost::FREE, |worker| solve(&parents, worker, 0))
}

/// A tree as each vertex's parent, which comes before it, from its `vertices` in such an order.
fn renumbered(vertices: &[usize], parent: impl Fn(usize) -> usize, bound: usize) -> Vec<usize> {
    let mut number = vec![0; bound];
    for (i, &v) in vertices.iter().enumerate() {
        number[v] = i;
    }
    vertices.iter().map(|&v| number[parent(v)]).collect()
}

/// The subtree of `cut`, or the rest of the tree.
fn side(parents: &[usize], cut: usize, below: bool) -> Vec<usize> {
    let mut is_below = vec![false; parents.len()];
    for v in cut..parents.len() {
        is_below[v] = v == cut || is_below[parents[v]];
    }
    let vertices: Vec<_> = (0..parents.len())
        .filter(|&v| is_below[v] == below)
        .collect();
    renumbered(&vertices, |v| parents[v], parents.len())
}

/// The tree hung from its vertex `root` instead.
fn rehung(parents: &[usize], root: usize) -> Vec<usize> {
    let mut turned = parents.to_vec();
    let mut vertices = vec![root];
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
    children: Fingerprint,
    /// Its two children with the largest subtrees, or 0 for none.
    heirs: [usize; 2],
    /// The XOR of the nimbers of the trees that hang from it, its parent's side included.
    around: u32,
    /// The nimber that a move on it leaves.
    option: u32,
}

#[inline(always)]
fn rooted(children: Fingerprint) -> Fingerprint {
    Fingerprint::of_subtree(children, 0)
}

fn survey(parents: &[usize]) -> Vec<Vertex> {
    let leaf = Vertex {
        size: 1,
        ..Vertex::default()
    };
    let mut all = vec![leaf; parents.len()];
    for v in (1..parents.len()).rev() {
        let Vertex { size, children, .. } = all[v];
        let [first, second] = all[parents[v]].heirs;
        let beats = |heir: usize| heir == 0 || size > all[heir].size;
        let heirs = match (beats(first), beats(second)) {
            (true, _) => [v, first],
            (false, true) => [first, v],
            (false, false) => [first, second],
        };
        let parent = &mut all[parents[v]];
        parent.size += size;
        parent.children += rooted(children);
        parent.heirs = heirs;
    }
    all
}

/// A fingerprint of the tree without the subtree of `cut`. Any root would do, and moving it to the
/// new centroid makes equal trees meet.
fn above(cut: usize, parents: &[usize], all: &[Vertex]) -> Fingerprint {
    let mut branch = cut;
    let mut change = Fingerprint::default() - rooted(all[cut].children);
    while parents[branch] != 0 {
        branch = parents[branch];
        change = rooted(all[branch].children + change) - rooted(all[branch].children);
    }
    let mut children = all[0].children + change;
    let mut heir = all[0].heirs[usize::from(all[0].heirs[0] == branch)];
    while heir != 0 && 2 * all[heir].size > all.len() - all[cut].size {
        children = all[heir].children + rooted(children - rooted(all[heir].children));
        heir = all[heir].heirs[0];
    }
    rooted(children)
}

/// `held_bytes` is what the larger trees that wait for this one take.
fn solve(parents: &[usize], worker: &mut Worker<1>, held_bytes: usize) -> Result<u32, Stop> {
    let order = parents.len();
    let mut all = survey(parents);
    let held_bytes = held_bytes + size_of_val(parents) + size_of_val(all.as_slice());
    if let Some(centroid) = (1..order).rfind(|&v| 2 * all[v].size > order) {
        return solve(&rehung(parents, centroid), worker, held_bytes);
    }
    for _ in 0..=order / VERTICES_PER_POSITION {
        worker.tick(held_bytes)?;
    }
    let rules = *super::RULES;
    for v in 1..order {
        let mut nimber_of_side = |below, shape: Fingerprint| -> Result<u32, Stop> {
            let key = Key::new((shape + rules).words(), 0);
            if let Some(nimber) = Known::from_table(worker.shapes.get(&key)).nimber() {
                return Ok(nimber);
            }
            let side = side(parents, v, below);
            let nimber = solve(&side, worker, held_bytes)?;
            let work = side.len().pow(2) as u64;
            worker.shapes.put(&key, Known::exactly(nimber).pack(), work);
            Ok(nimber)
        };
        // No move leaves what is above a leaf.
        let (lower, upper) = match all[v].size {
            1 => (1, 0),
            _ => (
                nimber_of_side(true, rooted(all[v].children))?,
                nimber_of_side(false, above(v, parents, &all))?,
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
    Ok(mex(all.iter().map(|vertex| vertex.option)))
}
