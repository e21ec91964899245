//! Largest matchings, by Edmonds's blossom algorithm ("Paths, trees, and flowers").
//!
//! The version in petgraph recurses along paths and clears all labels for each root, so it does not
//! suit large graphs.

use super::Graph;
use crate::limits::{Budget, Limit, Meter};

const NONE: usize = usize::MAX;
/// A [`Node`], and a place in each of two lists that may have doubled.
const BYTES_PER_VERTEX: usize = size_of::<Node>() + 4 * size_of::<usize>();

/// The most edges without a common end.
///
/// # Errors
/// The budget ran out.
pub fn matching_number(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    Ok(largest_matching(graph, budget)?.size)
}

/// What a largest matching tells.
pub(super) struct Matching {
    pub size: usize,
    /// For each vertex, whether some largest matching misses it.
    pub is_missable: Vec<bool>,
}

pub(super) fn largest_matching(graph: &Graph, budget: &Budget) -> Result<Matching, Limit> {
    let _space = budget.reserve(graph.order() * BYTES_PER_VERTEX)?;
    let mut forest = Forest {
        graph,
        nodes: graph.vertices().map(|v| Node::unseen(v, NONE)).collect(),
        outer: Vec::with_capacity(graph.order()),
        inner: Vec::with_capacity(graph.order()),
        blossoms: 0,
        meter: budget.meter(),
    };
    let mut size = forest.match_greedily();
    for root in graph.vertices() {
        // A tree that fails keeps its labels, since no later augmenting path can enter it.
        if forest.nodes[root].mate == NONE && forest.augments_from(root)? {
            forest.clear_tree();
            size += 1;
        }
    }
    let labels = forest.nodes.iter().map(|node| node.label);
    let is_missable = labels.map(|label| label == Label::Outer).collect();
    Ok(Matching { size, is_missable })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unseen,
    /// An alternating path of even length leads here from the root.
    Outer,
    Inner,
}

#[derive(Clone, Copy)]
struct Node {
    mate: usize,
    label: Label,
    /// The next vertex towards the root, for a path that arrives by the matched edge.
    link: usize,
    /// Leads, step by step, to the base of the largest blossom around this vertex.
    base: usize,
    /// The number of the last blossom whose base was sought through here.
    visit: usize,
}

impl Node {
    fn unseen(v: usize, mate: usize) -> Self {
        Self {
            mate,
            label: Label::Unseen,
            link: NONE,
            base: v,
            visit: 0,
        }
    }
}

struct Forest<'a> {
    graph: &'a Graph,
    nodes: Vec<Node>,
    /// The outer vertices of the current tree, which are also its queue.
    outer: Vec<usize>,
    /// The vertices that joined the current tree as inner ones.
    inner: Vec<usize>,
    blossoms: usize,
    meter: Meter<'a>,
}

impl Forest<'_> {
    fn match_greedily(&mut self) -> usize {
        let mut size = 0;
        for (u, v) in self.graph.edges() {
            if self.nodes[u].mate == NONE && self.nodes[v].mate == NONE {
                self.nodes[u].mate = v;
                self.nodes[v].mate = u;
                size += 1;
            }
        }
        size
    }

    fn augments_from(&mut self, root: usize) -> Result<bool, Limit> {
        self.outer.clear();
        self.inner.clear();
        self.make_outer(root);
        let mut next = 0;
        while let Some(&v) = self.outer.get(next) {
            next += 1;
            for u in self.graph.neighbours(v) {
                self.meter.tick()?;
                let label = self.nodes[u].label;
                match label {
                    Label::Unseen => {
                        self.nodes[u].label = Label::Inner;
                        self.nodes[u].link = v;
                        self.inner.push(u);
                        if self.nodes[u].mate == NONE {
                            self.flip_path(u);
                            return Ok(true);
                        }
                        self.make_outer(self.nodes[u].mate);
                    }
                    Label::Outer if self.base(u) != self.base(v) => {
                        let base = self.common_base(u, v);
                        self.shrink(u, v, base)?;
                        self.shrink(v, u, base)?;
                    }
                    Label::Outer | Label::Inner => {}
                }
            }
        }
        Ok(false)
    }

    fn make_outer(&mut self, v: usize) {
        self.nodes[v].label = Label::Outer;
        self.outer.push(v);
    }

    fn clear_tree(&mut self) {
        for &v in self.outer.iter().chain(&self.inner) {
            self.nodes[v] = Node::unseen(v, self.nodes[v].mate);
        }
    }

    /// Swaps matched and unmatched edges on the path from `end` to the root.
    fn flip_path(&mut self, mut end: usize) {
        while end != NONE {
            let partner = self.nodes[end].link;
            self.nodes[end].mate = partner;
            end = std::mem::replace(&mut self.nodes[partner].mate, end);
        }
    }

    fn base(&mut self, mut v: usize) -> usize {
        while self.nodes[v].base != v {
            let further = self.nodes[self.nodes[v].base].base;
            self.nodes[v].base = further;
            v = further;
        }
        v
    }

    /// Where the paths from two outer vertices to the root meet. They take turns, so that neither
    /// goes far beyond that place.
    fn common_base(&mut self, mut walker: usize, mut waiter: usize) -> usize {
        self.blossoms += 1;
        loop {
            if walker != NONE {
                let base = self.base(walker);
                if self.nodes[base].visit == self.blossoms {
                    return base;
                }
                self.nodes[base].visit = self.blossoms;
                walker = match self.nodes[base].mate {
                    NONE => NONE,
                    mate => self.nodes[mate].link,
                };
            }
            std::mem::swap(&mut walker, &mut waiter);
        }
    }

    /// Adds the path from `v` to the blossom at `base`, which an edge from `v` to `across` closes.
    fn shrink(&mut self, mut v: usize, mut across: usize, base: usize) -> Result<(), Limit> {
        while self.base(v) != base {
            self.meter.tick()?;
            let mate = self.nodes[v].mate;
            self.nodes[v].link = across;
            if self.nodes[mate].label == Label::Inner {
                self.make_outer(mate);
            }
            for member in [v, mate] {
                if self.nodes[member].base == member {
                    self.nodes[member].base = base;
                }
            }
            across = mate;
            v = self.nodes[mate].link;
        }
        Ok(())
    }
}
