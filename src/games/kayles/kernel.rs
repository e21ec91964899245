//! The kernel of Kobayashi, "On Structural Parameterizations of Node Kayles", with parity kept.

use crate::graph::Graph;
use crate::graph::modules::{TwinClass, twin_classes};

/// A graph with the same nimber and at most two vertices for each twin class, in expected linear time.
///
/// A move in a clique of twins or beside it removes all of it, so one vertex stands for the rest.
/// A move in an independent class leaves its other members isolated, and those cancel in pairs,
/// so only the parity of the class matters.
pub fn kernel(graph: &Graph) -> Graph {
    reduce_twins(graph, |class| {
        if class.is_clique {
            1
        } else {
            2 - class.members.len() % 2
        }
    })
}

/// The graph in which each twin class keeps as many vertices as `kept` says, or all it has.
pub fn reduce_twins(graph: &Graph, kept: impl Fn(&TwinClass) -> usize) -> Graph {
    let classes = twin_classes(graph);
    let mut vertices: Vec<_> = classes
        .iter()
        .flat_map(|class| class.members.iter().take(kept(class)))
        .copied()
        .collect();
    vertices.sort_unstable();
    graph.induced(&vertices)
}
