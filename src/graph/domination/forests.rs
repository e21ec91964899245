//! Domination in forests, in linear time, from the leaves up.

use crate::graph::Graph;
use crate::graph::structure::Traversal;

/// The parent of a deepest target dominates all that any other choice for it would.
///
/// The targets that cause a choice have disjoint closed neighbourhoods, and no packing outnumbers a
/// dominating set. So this is the packing number too.
pub(crate) fn ordinary(forest: &Graph, targets: &[bool]) -> usize {
    choose_parents(forest, targets, |_, parent| {
        forest.closed_neighbours(parent)
    })
}

/// As [`ordinary`], except that a root needs one of its children. No vertex may be isolated.
pub(super) fn total(forest: &Graph, targets: &[bool]) -> usize {
    // A root comes last in its tree, so what its child would dominate no longer matters.
    choose_parents(forest, targets, |v, parent| {
        forest.neighbours(parent).filter(move |_| parent != v)
    })
}

/// Makes one choice for each deepest target `v` left, which dominates `reach(v, parent)`.
fn choose_parents<I: Iterator<Item = usize>>(
    forest: &Graph,
    targets: &[bool],
    reach: impl Fn(usize, usize) -> I,
) -> usize {
    let Traversal { order, parent } = Traversal::of(forest);
    let mut is_left = targets.to_vec();
    let mut chosen = 0;
    for &v in order.iter().rev() {
        if is_left[v] {
            reach(v, parent[v]).for_each(|u| is_left[u] = false);
            chosen += 1;
        }
    }
    chosen
}

/// The fewest independent vertices of a subtree that dominate the targets below its top.
#[derive(Clone, Copy)]
struct Costs {
    with_top: u32,
    without_top: u32,
    /// How many more than `without_top` it takes to have a child of the top.
    for_a_child: u32,
}

pub(super) fn independent(forest: &Graph, targets: &[bool]) -> usize {
    let Traversal { order, parent } = Traversal::of(forest);
    let childless = Costs {
        with_top: 1,
        without_top: 0,
        for_a_child: u32::MAX,
    };
    let mut costs = vec![childless; forest.order()];
    let mut total = 0;
    for &v in order.iter().rev() {
        let own = costs[v];
        let extra = if targets[v] { own.for_a_child } else { 0 };
        let unaided = own.with_top.min(own.without_top.saturating_add(extra));
        if parent[v] == v {
            total += unaided as usize;
        } else {
            let above = &mut costs[parent[v]];
            above.with_top += own.without_top;
            above.without_top += unaided;
            above.for_a_child = above.for_a_child.min(own.with_top - unaided);
        }
    }
    total
}

/// A connected set that dominates two targets holds the vertices between them. Those of all pairs
/// suffice, if there are any.
pub(super) fn connected(tree: &Graph, targets: &[bool]) -> usize {
    let Some(root) = tree.vertices().find(|&v| targets[v]) else {
        return 0;
    };
    let Traversal { order, parent } = Traversal::from(tree, [root]);
    let mut branches_with_targets = vec![0u32; tree.order()];
    for &v in order[1..].iter().rev() {
        if targets[v] || branches_with_targets[v] > 0 {
            branches_with_targets[parent[v]] += 1;
        }
    }
    let is_between = |&v: &usize| branches_with_targets[v] > u32::from(v == root);
    tree.vertices().filter(is_between).count().max(1)
}
