//! Structural invariants and subgraphs: their values, and their limits on large graphs.

use crate::support::{Desk, column, graphs};
use graphgames::graph::paths::SpanningTrees;
use graphgames::graph::{Graph, modules, structure, vertex_cover};
use graphgames::limits::{Budget, Limit, Resources};
use std::collections::HashSet;
use std::sync::Arc;

fn budget() -> Budget {
    Budget::new(Arc::new(Resources::new(1 << 30, 1)), None)
}

#[test]
fn each_spanning_tree_comes_once() {
    let budget = budget();
    for graph in [
        graphs("graphs n=1..5"),
        graphs("complete n=6"),
        graphs("grid rows=3 cols=3"),
    ]
    .concat()
    {
        let edges: Vec<_> = graph.edges().collect();
        let subgraph = |chosen: u32| {
            let kept = (0..edges.len()).filter(|i| chosen >> i & 1 == 1);
            Graph::from_edges(graph.order(), &kept.map(|i| edges[i]).collect::<Vec<_>>()).unwrap()
        };
        let mut unseen: HashSet<_> = (0..1 << edges.len())
            .map(subgraph)
            .filter(structure::is_tree)
            .collect();
        let mut trees = SpanningTrees::of(&graph, &budget).unwrap();
        while let Some(tree) = trees.next(&budget).unwrap() {
            assert!(unseen.remove(&tree), "{graph:?}");
        }
        assert!(unseen.is_empty(), "{graph:?}");
    }
}

#[test]
fn twin_classes_follow_the_definition() {
    let budget = budget();
    for graph in graphs("graphs n=1..7") {
        let are_twins = |u, v| {
            let mut others = graph.vertices().filter(|&w| w != u && w != v);
            others.all(|w| graph.has_edge(u, w) == graph.has_edge(v, w))
        };
        let class_of = |v| {
            graph
                .vertices()
                .filter(|&u| are_twins(u, v))
                .collect::<Vec<_>>()
        };
        let expected: Vec<_> = graph
            .vertices()
            .filter(|&v| class_of(v)[0] == v)
            .map(|v| modules::TwinClass {
                is_clique: class_of(v).iter().any(|&u| graph.has_edge(u, v)),
                members: class_of(v),
            })
            .collect();
        assert_eq!(modules::twin_classes(&graph), expected);
        assert_eq!(
            modules::neighbourhood_diversity(&graph, &budget),
            Ok(expected.len())
        );
    }
}

#[test]
fn long_computations_consult_their_budget() {
    let resources = Arc::new(Resources::new(1 << 30, 1));
    resources.interrupt();
    let spent = Budget::new(resources, None);
    // A clique with a leaf at each vertex, on which no search for a witness ends early.
    let mut edges: Vec<_> = Graph::complete(100).unwrap().edges().collect();
    let clique = Graph::from_edges(100, &edges).unwrap();
    edges.extend((0..100).map(|v| (v, 100 + v)));
    let corona = Graph::from_edges(200, &edges).unwrap();
    let corners = (0..3000).map(|v| (v, v / 3 * 3 + (v + 1) % 3));
    let triangles = Graph::from_edges(3000, &corners.collect::<Vec<_>>()).unwrap();
    let stops = [
        structure::has_leaves_at_distance_four(&corona, &spent).err(),
        structure::is_claw_free(&clique, &spent).err(),
        structure::diameter(&clique, &spent).err(),
        structure::girth(&graphs("cycle n=1000")[0], &spent).err(),
        modules::neighbourhood_diversity(&clique, &spent).err(),
        modules::modular_width(&clique, &spent).err(),
        vertex_cover::vertex_cover_number(&triangles, &spent).err(),
        SpanningTrees::of(&clique, &spent)
            .unwrap()
            .next(&spent)
            .err(),
    ];
    assert_eq!(stops, [Some(Limit::Interrupted); 8]);
}

#[test]
fn large_graphs_run_into_the_limits_that_were_set() {
    let status = |expr: &str, selection: &str, limits: &str| {
        let ran = Desk::new().run(&format!("solve '{expr}' --graphs '{selection}' {limits}"));
        assert_eq!(ran.err, "");
        column(&ran.exits(3), "status").remove(0)
    };
    let grid = "grid rows=200 cols=200";
    for operator in [
        "max_spanning_tree",
        "min_edge_deleted",
        "max_vertex_deleted",
    ] {
        let expr = format!("{operator}(leaves)");
        assert_eq!(
            status(&expr, grid, "--timeout 0.2s --memory 200MiB"),
            "timeout"
        );
    }
    for expr in [
        "max_spanning_tree(leaves)",
        "min_edge_deleted(m)",
        "relabelled(m)",
        "mw",
        "nd",
        "tau",
    ] {
        assert_eq!(
            status(expr, "cycle n=10^6", "--memory 8MiB"),
            "memory",
            "{expr}"
        );
    }
    assert_eq!(
        status("completed(m)", "path n=10000", "--memory 50MiB"),
        "memory"
    );
}
