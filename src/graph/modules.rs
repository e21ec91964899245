//! Modules, which are vertex sets that look the same from outside: twins and the modular decomposition.

use super::metered::{Brake, Metered};
use super::{Graph, scrambled};
use crate::limits::{Budget, Limit};
use foldhash::{HashMap, HashMapExt};
use modular_decomposition::{ModuleKind, modular_decomposition};
use std::convert::Infallible;

/// What the search for twins takes at most: a number, and a slot in a map that is at least 7/16 full.
const TWIN_BYTES_PER_VERTEX: usize = 48;
/// What the modular decomposition takes at most, with its tree.
const DECOMPOSITION_BYTES_PER_VERTEX: usize = 128;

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
    let Ok(mut class_of) = least_twins(graph, |_| Ok::<_, Infallible>(()));
    let mut classes: Vec<TwinClass> = Vec::new();
    for v in graph.vertices() {
        let least = class_of[v];
        if least == v {
            class_of[v] = classes.len();
            classes.push(TwinClass {
                members: vec![v],
                is_clique: false,
            });
        } else {
            let class = &mut classes[class_of[least]];
            class.is_clique = graph.has_edge(least, v);
            class.members.push(v);
        }
    }
    classes
}

/// The number of twin classes.
///
/// # Errors
/// The budget ran out.
pub fn neighbourhood_diversity(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    let _space = budget.reserve(graph.order() * TWIN_BYTES_PER_VERTEX)?;
    let mut meter = budget.meter();
    let least = least_twins(graph, |steps| meter.spend(steps))?;
    Ok(graph.vertices().filter(|&v| least[v] == v).count())
}

/// The least member of each vertex's twin class. `spend` is told of the work, and may stop it.
fn least_twins<E>(
    graph: &Graph,
    mut spend: impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<usize>, E> {
    let mut least: Vec<usize> = graph.vertices().collect();
    let mut first_with: HashMap<u64, usize> = HashMap::with_capacity(graph.order());
    // The members of a class share either their open or their closed neighbourhood.
    for is_closed in [false, true] {
        first_with.clear();
        for v in graph.vertices() {
            spend(1 + graph.degree(v))?;
            let around = graph.neighbours(v).chain(is_closed.then_some(v));
            // A sum of scrambled labels only proposes a twin; the lists themselves are then compared.
            let mut key = around.map(scrambled).fold(0, u64::wrapping_add);
            loop {
                let first = *first_with.entry(key).or_insert(v);
                if first == v || are_twins(graph, first, v) {
                    least[v] = least[v].min(first);
                    break;
                }
                key = key.wrapping_add(1);
            }
        }
    }
    Ok(least)
}

pub(super) fn are_twins(graph: &Graph, u: usize, v: usize) -> bool {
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
    let Ok(tree) = modular_decomposition(&Metered { graph, brake: None }) else {
        return Vec::new();
    };
    let leaves_below = |top| {
        let mut members = Vec::new();
        let mut stack = vec![top];
        while let Some(node) = stack.pop() {
            match tree.module_kind(node) {
                Some(ModuleKind::Node(v)) => members.push(*v),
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
///
/// # Errors
/// The budget ran out.
pub fn modular_width(graph: &Graph, budget: &Budget) -> Result<usize, Limit> {
    let _space = budget.reserve(graph.order() * DECOMPOSITION_BYTES_PER_VERTEX)?;
    let decomposition = Brake::run(budget, |brake| {
        let brake = Some(brake);
        modular_decomposition(&Metered { graph, brake })
    })?;
    let Ok(tree) = decomposition else {
        return Ok(0);
    };
    let mut width = graph.order().min(2);
    let mut stack = vec![tree.root()];
    while let Some(node) = stack.pop() {
        if matches!(tree.module_kind(node), Some(ModuleKind::Prime)) {
            width = width.max(tree.children(node).count());
        }
        stack.extend(tree.children(node));
    }
    Ok(width)
}
