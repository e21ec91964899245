//! Classes of graphs that a local search roams, by small changes that stay within the class.

use super::all_graphs::Class;
use super::family::{Kind, between, family, from};
use super::selection::Node;
use super::table::{REGULAR, can_be_regular, with_limits};
use super::{Family, Parameter, syntax, trees};
use crate::graph::Graph;
use crate::graph::structure::{Traversal, is_bipartite, is_connected};
use anyhow::{Context, Result, bail, ensure};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

const MAX_ORDER: usize = 1000;
const ORDER: Parameter = between("n", 2, MAX_ORDER);
/// The changes that one step tries before it stays where it is.
const ATTEMPTS: usize = 32;

/// These families only lend their parameters, with room for larger orders than can be listed.
#[rustfmt::skip]
static SPACES: [Family; 5] = [
    family("trees", &[ORDER], "", Kind::Ranked(trees::count_trees, trees::tree)),
    family("unicyclic", &[between("n", 3, MAX_ORDER)], "", Kind::Unicyclic),
    family("regular", &[ORDER, from("d", 2)], "", Kind::Regular).requiring(REGULAR, can_be_regular),
    family("connected", &with_limits(ORDER), "", Kind::All { connected: true }),
    family("graphs", &with_limits(ORDER), "", Kind::All { connected: false }),
];

type Edge = (usize, usize);

/// The graphs that a hunt roams, written as one order of `trees`, `unicyclic`, `regular`, `connected`
/// or `graphs`: for example `regular n=20 d=3` or `connected n=30 max_degree=4 bipartite`.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    class: Class,
    min_edges: usize,
}

impl std::str::FromStr for Space {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const EXPECTED: &str = "a hunt takes trees, unicyclic, regular, connected or graphs";
        let read = syntax::parse(text, &[], &Vec::from_iter(&SPACES));
        let factor = match read.map_err(|error| anyhow::anyhow!("{error:#}; {EXPECTED}"))? {
            Node::Factor(factor) if factor.given.is_none() => factor,
            _ => bail!(EXPECTED),
        };
        let mut choices = factor.choices(&[]);
        let choice = choices.next().transpose()?.flatten();
        ensure!(
            choices.next().is_none(),
            "a hunt takes one value for each parameter"
        );
        let args = choice.with_context(|| factor.lack())?.args;
        let order = args.at(0);
        let mut class = Class {
            order,
            connected: true,
            ..Class::default()
        };
        let mut min_edges = 0;
        match factor.family.kind {
            Kind::All { connected } => class = Class::new(&args, connected),
            Kind::Regular => {
                class.min_degree = args.at(1);
                class.max_degree = Some(args.at(1));
            }
            Kind::Unicyclic => {
                min_edges = order;
                class.max_edges = Some(order);
            }
            _ => class.max_edges = Some(order - 1),
        }
        let space = Self { class, min_edges };
        ensure!(!space.is_plainly_empty(), "no graph is within these limits");
        Ok(space)
    }
}

impl Space {
    fn max_degree(self) -> usize {
        let Class {
            order, max_degree, ..
        } = self.class;
        max_degree.unwrap_or(order).min(order - 1)
    }

    fn max_edges(self) -> usize {
        let most = self.class.order * self.max_degree() / 2;
        self.class.max_edges.map_or(most, |limit| limit.min(most))
    }

    fn is_plainly_empty(self) -> bool {
        let Class {
            order,
            min_degree,
            connected,
            ..
        } = self.class;
        let cannot_connect = connected && self.max_edges() < order - 1;
        let lacks_edges = order * min_degree > 2 * self.max_edges();
        // Adjacent vertices of such degrees share a neighbour.
        let has_triangle = 2 * min_degree > order;
        cannot_connect || lacks_edges || has_triangle && self.class.lacks_triangles()
    }

    fn is_trees(self) -> bool {
        self.class.connected && self.max_edges() == self.class.order - 1
    }

    fn is_regular(self) -> bool {
        self.class.min_degree == self.max_degree()
    }

    /// The edges and ends of edges that `graph` lacks. A graph from [`Self::start`] or [`Self::step`]
    /// meets all other limits, so it is in the space if this is 0.
    pub(crate) fn shortfall(self, graph: &Graph) -> usize {
        let lacking = |degree| self.class.min_degree.saturating_sub(degree);
        graph.degrees().map(lacking).sum::<usize>() + self.min_edges.saturating_sub(graph.size())
    }

    /// Whether `graph` meets all limits but those that [`Self::shortfall`] measures.
    fn allows(self, graph: &Graph) -> bool {
        let class = self.class;
        let is_in_triangle = |(u, v)| graph.neighbours(u).any(|w| graph.has_edge(v, w));
        graph.size() <= self.max_edges()
            && graph.degrees().all(|degree| degree <= self.max_degree())
            && (!class.connected || is_connected(graph))
            && (!class.bipartite || is_bipartite(graph))
            && (!class.triangle_free || !graph.edges().any(is_in_triangle))
    }

    /// A random graph to begin with. Where the limits are tight, it may have a shortfall.
    pub(crate) fn start(self, rng: &mut ChaCha8Rng) -> Graph {
        let order = self.class.order;
        let mut growing = Growing {
            space: self,
            edges: Vec::new(),
            degrees: vec![0; order],
        };
        // A random tree. Each vertex can at least join the one before it, which has one edge so far.
        let mut pairs = Vec::new();
        for v in 1..order {
            let mut earlier: Vec<_> = (0..v).map(|u| (u, v)).collect();
            earlier.shuffle(rng);
            let parent = earlier.iter().position(|&edge| growing.can_add(edge));
            if let Some(at) = parent.filter(|_| self.class.connected) {
                growing.add(earlier.swap_remove(at));
            }
            pairs.append(&mut earlier);
        }
        pairs.shuffle(rng);
        // Edges that help both ends come first, since `max_edges` may leave room for no others.
        for needy_ends in [2, 1] {
            pairs.retain(|&edge| growing.needy_ends(edge) < needy_ends || !growing.add(edge));
        }
        // Most of what is hunted is sparse.
        let density = rng.random::<f64>().powi(3);
        for edge in pairs {
            if growing.edges.len() < self.min_edges || rng.random_bool(density) {
                growing.add(edge);
            }
        }
        Graph::build(order, growing.edges.into_iter())
    }

    /// A random neighbour of `graph` whose shortfall is no greater, or else `graph` itself.
    pub(crate) fn step(self, graph: &Graph, rng: &mut ChaCha8Rng) -> Graph {
        let shortfall = self.shortfall(graph);
        let only_switches = self.is_regular() && shortfall == 0;
        let is_needy = |&v: &usize| graph.degree(v) < self.class.min_degree;
        let needy: Vec<_> = graph.vertices().filter(is_needy).collect();
        for _ in 0..ATTEMPTS {
            let mut edges: Vec<_> = graph.edges().collect();
            let is_repair = !needy.is_empty() && rng.random();
            let [u, v] = [(); 2].map(|()| {
                if is_repair {
                    needy[rng.random_range(0..needy.len())]
                } else {
                    rng.random_range(0..graph.order())
                }
            });
            match rng.random_range(0..4) {
                _ if self.is_trees() => move_branch(&mut edges, rng),
                _ if only_switches => switch(&mut edges, rng),
                0 => edges.push((u, v)),
                1 => drop(take(&mut edges, rng)),
                2 => {
                    let moved = take(&mut edges, rng).map(|(kept, _)| (kept, v));
                    edges.extend(moved);
                }
                _ if is_repair => {
                    let cut = take(&mut edges, rng);
                    edges.extend(cut.into_iter().flat_map(|(a, b)| [(u, a), (v, b)]));
                }
                _ => switch(&mut edges, rng),
            }
            let next = Graph::build(graph.order(), edges.into_iter().filter(|(u, v)| u != v));
            if next != *graph && self.shortfall(&next) <= shortfall && self.allows(&next) {
                return next;
            }
        }
        graph.clone()
    }
}

/// A graph that gains edges within the upper limits of a space.
struct Growing {
    space: Space,
    edges: Vec<Edge>,
    degrees: Vec<usize>,
}

impl Growing {
    fn can_add(&self, (u, v): Edge) -> bool {
        // Joining only even vertices to odd ones avoids every odd cycle.
        let keeps_sides = u % 2 != v % 2 || !self.space.class.lacks_triangles();
        let has_room = self.degrees[u].max(self.degrees[v]) < self.space.max_degree();
        keeps_sides && has_room && self.edges.len() < self.space.max_edges()
    }

    /// Adds the edge if it can, and tells whether it did.
    fn add(&mut self, (u, v): Edge) -> bool {
        let can_add = self.can_add((u, v));
        if can_add {
            self.edges.push((u, v));
            self.degrees[u] += 1;
            self.degrees[v] += 1;
        }
        can_add
    }

    fn needy_ends(&self, (u, v): Edge) -> usize {
        let is_needy = |end: usize| self.degrees[end] < self.space.class.min_degree;
        usize::from(is_needy(u)) + usize::from(is_needy(v))
    }
}

/// Removes a random edge, and gives its ends in random order.
fn take(edges: &mut Vec<Edge>, rng: &mut ChaCha8Rng) -> Option<Edge> {
    let at = (!edges.is_empty()).then(|| rng.random_range(0..edges.len()))?;
    let (u, v) = edges.swap_remove(at);
    Some(if rng.random() { (u, v) } else { (v, u) })
}

/// Lets two edges exchange ends, which keeps every degree unless it makes a loop or repeats an edge.
fn switch(edges: &mut Vec<Edge>, rng: &mut ChaCha8Rng) {
    if let (Some((a, b)), Some((c, d))) = (take(edges, rng), take(edges, rng)) {
        edges.extend([(a, c), (b, d)]);
    }
}

/// Cuts an edge of a tree, and joins the two pieces anew.
fn move_branch(edges: &mut Vec<Edge>, rng: &mut ChaCha8Rng) {
    /// Mostly one end stays, so that its branch keeps its shape.
    const ONE_END_STAYS: f64 = 0.75;
    let order = edges.len() + 1;
    let Some((mut u, v)) = take(edges, rng) else {
        return;
    };
    let pieces = Graph::build(order, edges.iter().copied());
    let elsewhere = |end, rng: &mut ChaCha8Rng| {
        let piece = Traversal::from(&pieces, [end]).order;
        piece.choose(rng).copied().unwrap_or(end)
    };
    if !rng.random_bool(ONE_END_STAYS) {
        u = elsewhere(u, rng);
    }
    edges.push((u, elsewhere(v, rng)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::Selection;
    use crate::graph::symmetry::canonical;
    use rand::SeedableRng;
    use std::collections::HashSet;

    /// A short walk seldom meets the densest or the most symmetric graphs.
    #[test]
    fn walks_reach_most_graphs_of_their_class_and_no_others() {
        let mut wrong = Vec::new();
        for text in [
            "trees n=6",
            "unicyclic n=7",
            "regular n=10 d=3",
            "regular n=8 d=4",
            "regular n=9 d=2",
            "graphs n=5",
            "graphs n=6 max_degree=1",
            "graphs n=6 bipartite max_edges=5",
            "connected n=7 max_degree=2",
            "connected n=7 triangle_free min_degree=2",
            "connected n=7 triangle_free min_degree=2 max_degree=2",
            "connected n=7 min_degree=2 max_degree=3 max_edges=8",
            "connected n=10 min_degree=3 max_degree=3 bipartite",
        ] {
            let space: Space = text.parse().unwrap();
            let mut rng = ChaCha8Rng::seed_from_u64(0);
            let mut reached = HashSet::new();
            for _ in 0..8 {
                let mut graph = space.start(&mut rng);
                for _ in 0..1000 {
                    reached.extend((space.shortfall(&graph) == 0).then(|| canonical(&graph)));
                    graph = space.step(&graph, &mut rng);
                }
            }
            let class: Selection = text.parse().unwrap();
            let listed = class.graphs(0).map(|graph| canonical(&graph.unwrap()));
            let listed: HashSet<_> = listed.collect();
            if !reached.is_subset(&listed) || 3 * reached.len() < 2 * listed.len() {
                wrong.push((text, reached.len(), listed.len()));
            }
        }
        assert!(wrong.is_empty(), "{wrong:?}");
    }
}
