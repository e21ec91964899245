use crate::support::{Desk, column, graphs};
use graphgames::families::Selection;
use graphgames::graph::{graph6, modules, structure, symmetry};
use graphgames::limits::{Budget, Limit, Resources};
use std::collections::{BTreeMap, HashSet};

fn is_connected_and_regular(graph: &graphgames::graph::Graph) -> bool {
    structure::is_connected(graph) && graph.degrees().min() == graph.degrees().max()
}

#[test]
fn exhaustive_families_hold_each_class_once() {
    type Test = fn(&graphgames::graph::Graph) -> bool;
    let families: [(&str, Test); 8] = [
        ("trees n=1..13", structure::is_tree),
        ("caterpillars n=1..13", structure::is_caterpillar),
        ("forests n=1..12", |graph| {
            structure::is_forest(graph) && structure::is_isolate_free(graph)
        }),
        ("connected n=1..8", structure::is_connected),
        ("graphs n=1..9 bipartite", structure::is_bipartite),
        ("unicyclic n=3..12", |graph| {
            structure::is_connected(graph) && graph.size() == graph.order()
        }),
        ("regular n=1..11 d=0..10", is_connected_and_regular),
        ("regular n=12..16 d=3", is_connected_and_regular),
    ];
    for (selection, belongs) in families {
        let all = graphs(selection);
        assert!(all.iter().all(belongs), "{selection}");
        let (count, is_exact) = selection.parse::<Selection>().unwrap().count();
        assert!(!is_exact || count == all.len() as u128, "{selection}");
        assert_eq!(
            all.iter()
                .map(symmetry::canonical)
                .collect::<HashSet<_>>()
                .len(),
            all.len(),
            "{selection}"
        );
    }
    let limited = graphs("connected n=1..8")
        .into_iter()
        .filter(|graph| graph.degrees().all(|degree| (2..=4).contains(&degree)));
    assert_eq!(
        graphs("connected n=1..8 min_degree=2 max_degree=4").len(),
        limited.count()
    );
}

/// Journals rely on this order. If it must change, raise `GENERATORS` in `src/families/recipe.rs`.
#[test]
fn the_order_of_graphs_is_pinned() {
    // Otherwise an installation without `--locked` could get a version that this test has not seen.
    assert!(
        include_str!("../../Cargo.toml").contains("\"=1.4.0\""),
        "pin canonaut"
    );
    let selections = [
        "trees n=12",
        "caterpillars n=12",
        "forests n=10",
        "connected n=8",
        "graphs n=6",
        "gnp n=20 p=0.3 samples=3",
        "random-tree n=20 samples=3",
        "random-caterpillar n=20",
        "random-forest n=30",
        "random-regular n=20 d=3,12",
        "random-blow-up n=20 classes=5",
        "random-substitution n=20 width=4",
        "random-cover n=20 cover=4 p=0.5",
    ];
    let listing: String = selections
        .iter()
        .flat_map(|selection| graphs(selection))
        .map(|graph| graph6::to_graph6(&graph))
        .collect();
    assert_eq!(crc32fast::hash(listing.as_bytes()), 2_372_604_676);
    let further = [
        "regular n=13 d=4",
        "regular n=10 d=6",
        "unicyclic n=14",
        "connected n=9 bipartite",
        "graphs n=8 triangle_free",
        "strong(line(trees n=6), subdivide(kneser n=4 k=1,2))",
    ];
    let further = further.iter().flat_map(|selection| graphs(selection));
    let listing: String = further.map(|graph| graph6::to_graph6(&graph)).collect();
    assert_eq!(crc32fast::hash(listing.as_bytes()), 365_551_012);
}

#[test]
fn named_families_have_their_orders_and_sizes() {
    let desk = Desk::new();
    for (selection, order, size) in [
        ("path n=5", 5, 4),
        ("cycle n=5", 5, 5),
        ("complete n=5", 5, 10),
        ("star leaves=4", 5, 4),
        ("bipartite a=2 b=3", 5, 6),
        ("grid rows=3 cols=4", 12, 17),
        ("king rows=8 cols=8", 64, 210),
        ("knight rows=8 cols=8", 64, 168),
        ("queen n=8", 64, 728),
        ("hypercube d=4", 16, 32),
        ("petersen n=5 k=2", 10, 15),
        ("spider legs=3 length=2", 7, 6),
        ("comb n=4", 8, 7),
        ("sunlet n=4", 8, 8),
        ("friendship triangles=3", 7, 9),
        ("threaded-sunlet n=3 k=2", 18, 18),
        ("queen rows=2 cols=3", 6, 13),
        ("rook rows=3 cols=4", 12, 30),
        ("torus rows=3 cols=4", 12, 24),
        ("torus-queen rows=5 cols=5", 25, 200),
        ("wheel spokes=5", 6, 10),
        ("tadpole cycle=4 tail=2", 6, 6),
        ("lollipop clique=4 tail=2", 6, 8),
        ("circulant n=8 steps=1,4", 8, 12),
        ("kneser n=7 k=3", 35, 70),
        ("paley q=13", 13, 39),
        ("multipartite parts=1,2,2", 5, 8),
        ("caterpillar legs=2,0,2", 7, 6),
        ("line(complete n=5)", 10, 30),
        ("subdivide(corona(cycle n=3))", 12, 12),
        ("path n=3 x cycle n=4", 12, 20),
        ("path n=3 + cycle n=4", 7, 6),
    ] {
        let graph = &graphs(selection)[0];
        assert_eq!((graph.order(), graph.size()), (order, size), "{selection}");
        let stated = desk
            .run(&format!("solve n,m --graphs '{selection}'"))
            .exits(0);
        assert!(
            stated.ends_with(&format!(",{order},{size},ok\n")),
            "{selection}"
        );
    }
}

#[test]
fn a_random_graph_depends_only_on_the_seed_and_its_own_parameters() {
    assert_eq!(
        graphs("gnp n=8..10 p=0.2,0.5 samples=5")[25..27],
        graphs("gnp n=10 p=1/2 samples=2")
    );
    let desk = Desk::new();
    assert_ne!(
        desk.run("gen random-tree n=20 --seed 1").exits(0),
        desk.run("gen random-tree n=20 --seed 2").exits(0)
    );
}

#[test]
fn random_families_have_their_distributions() {
    // Each count is within five standard deviations of its mean.
    let is_near = |count: usize, trials: f64, p: f64| {
        (count as f64 - trials * p).abs() < 5.0 * (trials * p * (1.0 - p)).sqrt()
    };
    for p in [0.01, 0.3, 0.9] {
        let mut counts = BTreeMap::new();
        graphs(&format!("gnp n=6 p={p} samples=20000"))
            .iter()
            .flat_map(|graph| graph.edges())
            .for_each(|edge| *counts.entry(edge).or_insert(0) += 1);
        assert!(
            counts.len() == 15 && counts.values().all(|&count| is_near(count, 20000.0, p)),
            "{counts:?}"
        );
    }
    let mut counts = BTreeMap::new();
    graphs("random-tree n=5 samples=25000")
        .iter()
        .for_each(|tree| *counts.entry(graph6::to_graph6(tree)).or_insert(0) += 1);
    assert!(
        counts.len() == 125
            && counts
                .values()
                .all(|&count| is_near(count, 25000.0, 1.0 / 125.0))
    );
    assert!(
        graphs("random-regular n=12 d=0..11 samples=3")
            .chunks(3)
            .zip(0..)
            .all(|(some, d)| some
                .iter()
                .all(|graph| graph.degrees().all(|degree| degree == d)))
    );
    assert!(
        graphs("random-forest n=40 p=0.5 samples=20")
            .iter()
            .all(|forest| structure::is_forest(forest) && structure::is_isolate_free(forest))
    );
    assert!(
        graphs("random-caterpillar n=1..30")
            .iter()
            .all(structure::is_caterpillar)
    );
    assert!(
        graphs("random-blow-up n=50 classes=7 samples=20")
            .iter()
            .all(|graph| modules::twin_classes(graph).len() <= 7)
    );
}

#[test]
#[ignore = "needs Debian's package nauty"]
fn nauty_agrees() {
    let desk = Desk::new();
    for (ours, theirs) in [
        ("connected n=8", "nauty-geng -cq 8"),
        ("trees n=14", "nauty-gentreeg -q 14"),
    ] {
        let classes = |command: &str| {
            desk.shell(&format!(
                "set -o pipefail; {command} | nauty-labelg -qg | sort"
            ))
            .exits(0)
        };
        assert_eq!(
            classes(&format!("graphgames gen {ours} --format sparse6")),
            classes(theirs)
        );
        let table = |input: &str| {
            desk.shell(&format!(
                "{input} graphgames solve nimber,gamma_g --tabulate"
            ))
            .exits(0)
        };
        assert_eq!(
            table(&format!("{theirs} |")),
            table(&format!("graphgames gen {ours} |"))
        );
        assert_eq!(
            table(&format!("{theirs} | nauty-copyg -qi |")),
            table(&format!("{theirs} |"))
        );
    }
}

#[test]
#[ignore = "needs Debian's package nauty"]
fn nauty_agrees_on_classes_and_operators() {
    let desk = Desk::new();
    let classes = |command: &str| {
        let script = format!("set -o pipefail; {command} | nauty-labelg -qg | sort");
        desk.shell(&script).exits(0)
    };
    for (ours, theirs) in [
        ("regular n=16 d=3", "nauty-geng -cq -d3 -D3 16"),
        ("regular n=12 d=4", "nauty-geng -cq -d4 -D4 12"),
        ("regular n=11 d=6", "nauty-geng -cq -d6 -D6 11"),
        ("unicyclic n=12", "nauty-geng -cq 12 12:12"),
        ("connected n=10 bipartite", "nauty-geng -cbq 10"),
        ("graphs n=9 triangle_free", "nauty-geng -tq 9"),
        (
            "connected n=13 triangle_free min_degree=2 max_degree=3",
            "nauty-geng -ctq -d2 -D3 13",
        ),
        (
            "line(connected n=7)",
            "nauty-geng -cq 7 | nauty-linegraphg -q",
        ),
        (
            "complement(connected n=7)",
            "nauty-geng -cq 7 | nauty-complg -q",
        ),
        (
            "subdivide(connected n=7)",
            "nauty-geng -cq 7 | nauty-subdivideg -q",
        ),
        (
            "circulant n=17 steps=1,3,4",
            "nauty-genspecialg -q -C17,1,3,4",
        ),
        ("torus rows=4 cols=7", "nauty-genspecialg -q -G4,7"),
        (
            "kneser n=8 k=2",
            "nauty-genspecialg -q -J8,2 | nauty-complg -q",
        ),
    ] {
        let expected = classes(theirs);
        assert!(!expected.is_empty(), "{theirs}");
        assert!(
            classes(&format!("graphgames gen '{ours}'")) == expected,
            "{ours}"
        );
    }
}

#[test]
fn a_parameter_of_several_factors_is_numbered() {
    let desk = Desk::new();
    for sign in ["x", "+"] {
        let graphs = format!("--graphs 'path n=2 {sign} cycle n=3..4'");
        desk.run(&format!("solve param.n {graphs}"))
            .refuses(&["`param.n1` or `param.n2`"]);
        desk.run(&format!("check 'param.n > 0' --graphs 'path n=1' {graphs}"))
            .refuses(&["`param.n1` or `param.n2`"]);
        let table = desk.run(&format!("solve param.n1,param.n2 {graphs}"));
        let table = table.exits(0);
        assert_eq!(column(&table, "param.n1"), ["2", "2"]);
        assert_eq!(column(&table, "param.n2"), ["3", "4"]);
    }
    let graphs = "--graphs 'path n=1 + star leaves=2 + path n=3 x path n=4'";
    let table = desk.run(&format!(
        "solve param.n1,param.leaves,param.n2,param.n3 {graphs}"
    ));
    assert!(table.exits(0).ends_with(",1,2,3,4,ok\n"));
}

const LARGE: [&str; 13] = [
    "random-regular n=10^6 d=50",
    "gnp n=10^6 p=0.0001",
    "random-tree n=10^6",
    "random-forest n=10^6",
    "random-blow-up n=14000 classes=50",
    "random-substitution n=14000 width=9",
    "random-cover n=10^6 cover=90 p=0.5",
    "complete n=14000",
    "queen n=300",
    "line(gnp n=10^6 p=0.0001)",
    "power(cycle n=10^4, 5000)",
    "path n=3000 x path n=3000",
    "path n=2 + random-regular n=10^6 d=50",
];

#[test]
fn generating_heeds_the_timeout() {
    let desk = Desk::new();
    for selection in LARGE {
        let command = format!("solve max_degree --graphs '{selection}' --timeout 1us");
        let table = desk.run(&command).exits(3);
        assert_eq!(column(&table, "status"), ["timeout"], "{selection}");
    }
    let counted = desk.run("solve m --graphs 'gnp n=10^6 p=0.0001' --timeout 1us");
    assert_eq!(column(&counted.exits(3), "status"), ["timeout"]);
}

#[test]
fn generating_heeds_an_interruption() {
    let resources = Resources::new(1 << 20, 1);
    resources.interrupt();
    let budget = Budget::new(resources.into(), None);
    for text in LARGE {
        let selection: Selection = text.parse().unwrap();
        let graphs = (selection.batches(0).next().unwrap().open)().unwrap();
        let lazy_graph = graphs.get(0).unwrap();
        let stopped = lazy_graph.graph_within(&budget).unwrap().err();
        assert_eq!(stopped, Some(Limit::Interrupted), "{text}");
    }
}
