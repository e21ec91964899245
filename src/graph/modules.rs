//! Modules, which are vertex sets that look the same from outside: twins and the modular decomposition.

use super::Graph;
use foldhash::{HashMap, HashMapExt};
use modular_decomposition::{ModuleKind, modular_decomposition};

/// A largest set of vertices with the same neighbours, apart from one another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TwinClass {
    /// The vertices, in increasing order.
    pub members: Vec<usize>,
    /// Whether they are adjacent to one another. A lone vertex counts as independent.
    pub is_clique: bool,
}

/// The twin classes, by least member, in expected linear time.
/// Their number is the neighbourhood diversity.
pub fn twin_classes(graph: &Graph) -> Vec<TwinClass> {
    let mut classes: Vec<TwinClass> = Vec::new();
    // A sum of scrambled labels only proposes a class; the lists themselves are then compared.
    let scramble = |v: usize| {
        (v as u64 + 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .swap_bytes()
            .wrapping_pow(3)
    };
    let mut proposals: HashMap<u64, Vec<usize>> = HashMap::with_capacity(2 * graph.order());
    for v in graph.vertices() {
        let open = graph
            .neighbours(v)
            .fold(0u64, |sum, u| sum.wrapping_add(scramble(u)));
        let sums = [open, open.wrapping_add(scramble(v))];
        let mut proposed = sums
            .iter()
            .filter_map(|sum| proposals.get(sum))
            .flatten()
            .copied();
        if let Some(class) = proposed.find(|&class| are_twins(graph, classes[class].members[0], v))
        {
            let class = &mut classes[class];
            class.is_clique = graph.has_edge(class.members[0], v);
            class.members.push(v);
        } else {
            sums.iter()
                .for_each(|&sum| proposals.entry(sum).or_default().push(classes.len()));
            classes.push(TwinClass {
                members: vec![v],
                is_clique: false,
            });
        }
    }
    classes
}

fn are_twins(graph: &Graph, u: usize, v: usize) -> bool {
    graph
        .neighbours(u)
        .filter(|&w| w != v)
        .eq(graph.neighbours(v).filter(|&w| w != u))
}

/// The coarsest partition into strong modules: the components, the components of the complement,
/// or the maximal proper modules. A graph with under two vertices has none.
///
/// ```
/// let star = graphgames::families::graph("star leaves=3")?;
/// let mut modules = graphgames::graph::modules::maximal_modules(&star);
/// modules.sort();
/// assert_eq!(modules, [vec![0], vec![1, 2, 3]]);
/// # anyhow::Ok(())
/// ```
pub fn maximal_modules(graph: &Graph) -> Vec<Vec<usize>> {
    let Ok(tree) = modular_decomposition(&to_petgraph(graph)) else {
        return Vec::new();
    };
    let leaves_below = |top| {
        let (mut members, mut stack) = (Vec::new(), vec![top]);
        while let Some(node) = stack.pop() {
            match tree.module_kind(node) {
                Some(ModuleKind::Node(v)) => members.push(v.index()),
                _ => stack.extend(tree.children(node)),
            }
        }
        members.sort_unstable();
        members
    };
    tree.children(tree.root()).map(leaves_below).collect()
}

/// The modular-width as Kobayashi defines it: the most children of a prime node of the modular
/// decomposition, and at least 2 once there are two vertices.
pub fn modular_width(graph: &Graph) -> usize {
    let Ok(tree) = modular_decomposition(&to_petgraph(graph)) else {
        return 0;
    };
    let (mut width, mut stack) = (graph.order().min(2), vec![tree.root()]);
    while let Some(node) = stack.pop() {
        if matches!(tree.module_kind(node), Some(ModuleKind::Prime)) {
            width = width.max(tree.children(node).count());
        }
        stack.extend(tree.children(node));
    }
    width
}

fn to_petgraph(graph: &Graph) -> petgraph::graph::UnGraph<(), ()> {
    let mut copy = petgraph::graph::UnGraph::with_capacity(graph.order(), graph.size());
    graph.vertices().for_each(|_| _ = copy.add_node(()));
    copy.extend_with_edges(graph.edges().map(|(u, v)| (u as u32, v as u32)));
    copy
}
