//! Planarity in linear time, apart from one sort (Brandes, "The left-right planarity test").
//!
//! A depth-first search leaves tree edges, and back edges that return to an ancestor. The graph is
//! planar exactly if each back edge can go left or right of the tree so that none cross.

use super::Graph;
use crate::limits::{Budget, Limit, Meter};

const NONE: usize = usize::MAX;
/// The edges of K(3,3). Every smaller graph is planar.
const LEAST_NONPLANAR_SIZE: usize = 9;
const BYTES_PER_VERTEX: usize = 10 * size_of::<usize>();
const BYTES_PER_EDGE: usize = size_of::<Edge>() + size_of::<usize>() + size_of::<Conflict>();

/// Whether the graph can be drawn in the plane without crossings.
///
/// # Errors
/// The budget ran out.
pub fn is_planar(graph: &Graph, budget: &Budget) -> Result<bool, Limit> {
    if graph.size() < LEAST_NONPLANAR_SIZE {
        return Ok(true);
    }
    let breaks_eulers_bound = graph.size() > 3 * graph.order() - 6;
    if breaks_eulers_bound {
        return Ok(false);
    }
    let _space =
        budget.reserve(graph.order() * BYTES_PER_VERTEX + graph.size() * BYTES_PER_EDGE)?;
    let meter = &mut budget.meter();
    let tree = Tree::of(graph, meter)?;
    let mut sides = Sides {
        tree: &tree,
        conflicts: Vec::with_capacity(graph.size()),
        next_lower: vec![NONE; graph.size()],
    };
    for root in graph.vertices().filter(|&v| tree.height[v] == 0) {
        if !sides.can_be_chosen(root, meter)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// An edge, directed as the search took it.
#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    /// The least height to which it, or a back edge beyond it, returns; at most that of `from`.
    low: usize,
    /// The next such height; at most that of `from`.
    second_low: usize,
}

impl Edge {
    /// Takes note of the returns of an edge that leaves this one's end.
    fn absorb(&mut self, next: Self) {
        let low = self.low.min(next.low);
        let heights = [self.low, self.second_low, next.low, next.second_low];
        let higher = heights.into_iter().filter(|&height| height > low);
        self.second_low = higher.fold(self.second_low, usize::min);
        self.low = low;
    }
}

/// A depth-first forest with its back edges.
struct Tree {
    /// Each vertex's distance from its root.
    height: Vec<usize>,
    /// By their start, and then from the outermost to the innermost.
    edges: Vec<Edge>,
    /// The edges from `v` are those from `first[v]` up to `first[v + 1]`.
    first: Vec<usize>,
}

impl Tree {
    fn of(graph: &Graph, meter: &mut Meter) -> Result<Self, Limit> {
        let mut height = vec![NONE; graph.order()];
        let mut edges: Vec<Edge> = Vec::with_capacity(graph.size());
        // Each vertex on the way from the root, the edge into it, and its untried neighbours.
        let mut path = Vec::with_capacity(graph.order());
        for root in graph.vertices() {
            if height[root] == NONE {
                height[root] = 0;
                path.push((root, None, graph.neighbours(root)));
            }
            while let Some((from, entry, untried)) = path.last_mut() {
                meter.tick()?;
                let from = *from;
                let finished = match untried.next() {
                    None => {
                        let entry = *entry;
                        path.pop();
                        entry
                    }
                    Some(to) if height[to] == NONE || height[to] + 1 < height[from] => {
                        let number = Some(edges.len());
                        edges.push(Edge {
                            from,
                            to,
                            low: height[from].min(height[to]),
                            second_low: height[from],
                        });
                        if height[to] == NONE {
                            height[to] = height[from] + 1;
                            path.push((to, number, graph.neighbours(to)));
                            continue;
                        }
                        number
                    }
                    Some(_) => continue,
                };
                if let Some(finished) = finished
                    && let Some(&(_, Some(entry), _)) = path.last()
                {
                    let finished = edges[finished];
                    edges[entry].absorb(finished);
                }
            }
        }
        edges.sort_unstable_by_key(|edge| {
            (edge.from, edge.low, edge.second_low < height[edge.from])
        });
        let first = (0..=graph.order())
            .map(|v| edges.partition_point(|edge| edge.from < v))
            .collect();
        Ok(Self {
            height,
            edges,
            first,
        })
    }
}

/// Back edges that must share a side: a list that [`Sides::next_lower`] links.
#[derive(Clone, Copy)]
struct Bundle {
    highest: usize,
    lowest: usize,
}

/// Two bundles that must be on opposite sides.
type Conflict = [Option<Bundle>; 2];

/// The constraints on the back edges that pass the current vertex.
struct Sides<'a> {
    tree: &'a Tree,
    conflicts: Vec<Conflict>,
    next_lower: Vec<usize>,
}

impl Sides<'_> {
    /// Whether the constraints in the component of `root` can all be met.
    fn can_be_chosen(&mut self, root: usize, meter: &mut Meter) -> Result<bool, Limit> {
        let tree = self.tree;
        // The tree edges from the root to `v`, each with the number of conflicts before it.
        let mut path = Vec::new();
        let mut v = root;
        let mut next = tree.first[root];
        loop {
            meter.tick()?;
            let mut earlier = self.conflicts.len();
            if next == tree.first[v + 1] {
                let Some(entry) = path.pop() else {
                    return Ok(true);
                };
                (next, earlier) = entry;
                v = tree.edges[next].from;
                self.drop_returns_to(tree.height[v]);
            } else if tree.height[tree.edges[next].to] > tree.height[v] {
                path.push((next, earlier));
                v = tree.edges[next].to;
                next = tree.first[v];
                continue;
            } else {
                let alone = Bundle {
                    highest: next,
                    lowest: next,
                };
                self.conflicts.push([None, Some(alone)]);
            }
            let is_constrained = next != tree.first[v] && self.low(next) < tree.height[v];
            if is_constrained && !self.fits_inside(next, tree.first[v], earlier) {
                return Ok(false);
            }
            next += 1;
        }
    }

    fn low(&self, edge: usize) -> usize {
        self.tree.edges[edge].low
    }

    /// Whether `edge` fits among the edges before it from the same vertex, of which `outermost` is
    /// the first. Its own conflicts are all but the `earlier` ones.
    fn fits_inside(&mut self, edge: usize, outermost: usize, earlier: usize) -> bool {
        let mut own_side = None;
        for i in (earlier..self.conflicts.len()).rev() {
            let ([Some(bundle), None] | [None, Some(bundle)]) = self.conflicts[i] else {
                return false;
            };
            // A bundle that returns as low as the outermost edge just follows that one.
            if self.low(bundle.lowest) > self.low(outermost) {
                own_side = self.joined(own_side, Some(bundle));
            }
        }
        self.conflicts.truncate(earlier);
        let mut other_side = None;
        while let Some(&conflict) = self.conflicts.last() {
            let crosses = |bundle: Bundle| self.low(bundle.highest) > self.low(edge);
            let crossing = match conflict.map(|side| side.is_some_and(crosses)) {
                [false, false] => break,
                [true, true] => return false,
                [_, is_second] => usize::from(is_second),
            };
            self.conflicts.pop();
            other_side = self.joined(other_side, conflict[crossing]);
            own_side = self.joined(own_side, conflict[1 - crossing]);
        }
        if own_side.is_some() || other_side.is_some() {
            self.conflicts.push([other_side, own_side]);
        }
        true
    }

    fn joined(&mut self, upper: Option<Bundle>, lower: Option<Bundle>) -> Option<Bundle> {
        let Some((upper, lower)) = upper.zip(lower) else {
            return upper.or(lower);
        };
        self.next_lower[upper.lowest] = lower.highest;
        Some(Bundle {
            highest: upper.highest,
            lowest: lower.lowest,
        })
    }

    /// Forgets the back edges that end at `height`, to which the search has come back.
    fn drop_returns_to(&mut self, height: usize) {
        while let Some(conflict) = self.conflicts.pop() {
            let rest = conflict.map(|side| self.part_below(side?, height));
            if rest.iter().any(Option::is_some) {
                self.conflicts.push(rest);
                return;
            }
        }
    }

    fn part_below(&self, mut bundle: Bundle, height: usize) -> Option<Bundle> {
        while bundle.highest != NONE && self.low(bundle.highest) == height {
            bundle.highest = self.next_lower[bundle.highest];
        }
        (bundle.highest != NONE).then_some(bundle)
    }
}
