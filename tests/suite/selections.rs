//! Operators, tied ranges, lists and names, on the command line and in experiments.

use crate::support::{Desk, column, graphs, project, rows};
use graphgames::families::Selection;
use graphgames::graph::{Graph, symmetry};

fn classes(selection: &str) -> Vec<Graph> {
    graphs(selection).iter().map(symmetry::canonical).collect()
}

/// The name of each batch.
fn names(text: &str) -> Vec<String> {
    let selection: Selection = text.parse().unwrap();
    let name = |batch: graphgames::families::Batch| selection.describe(&batch.params).unwrap();
    selection.batches(0).map(name).collect()
}

#[test]
fn two_ways_to_write_a_graph_agree() {
    for (one, other) in [
        ("wheel spokes=3..8", "join(complete n=1, cycle n=3..8)"),
        ("kneser n=5 k=2", "petersen n=5 k=2"),
        ("kneser n=2..8 k=2", "complement(line(complete n=2..8))"),
        ("rook rows=1..4 cols=1..5", "line(bipartite a=1..4 b=1..5)"),
        ("torus rows=3..5 cols=3..5", "cycle n=3..5 x cycle n=3..5"),
        (
            "king rows=1..4 cols=1..5",
            "strong(path n=1..4, path n=1..5)",
        ),
        ("queen n=1..6", "queen rows=1..6 cols=rows"),
        ("queen rows=2 cols=5", "queen rows=5 cols=2"),
        ("torus-queen rows=3 cols=4", "complete n=12"),
        ("sunlet n=3..7", "corona(cycle n=3..7)"),
        ("spider legs=1..5 length=2", "subdivide(star leaves=1..5)"),
        ("circulant n=9 k=1..4 steps=1..k", "power(cycle n=9, 1..4)"),
        ("circulant n=6 steps=1,3,5,1", "bipartite a=3 b=3"),
        ("multipartite parts=2,2,2", "line(complete n=4)"),
        ("caterpillar legs=1,1,1,1", "comb n=4"),
        ("tadpole cycle=3 tail=0..4", "lollipop clique=3 tail=0..4"),
        ("lollipop clique=1 tail=4", "path n=5"),
        ("direct(cycle n=5, path n=2)", "cycle n=10"),
        (
            "(path n=1 + path n=2) x path n=2",
            "path n=1 x path n=2 + cycle n=4",
        ),
        ("Bw", "line(graph6 Bw)"),
        ("join(A_, path n=2)", "power(Cl, k=2)"),
    ] {
        assert_eq!(classes(one), classes(other), "{one}");
    }
    assert_eq!(
        classes("paley q=2..40"),
        classes("complement(paley q=5,13,17,29,37)")
    );
}

#[test]
fn a_graph_is_named_by_a_selection_that_gives_it() {
    for (text, expected) in [
        (
            "grid rows=2..4 cols=rows..3",
            &[
                "grid rows=2 cols=2",
                "grid rows=2 cols=3",
                "grid rows=3 cols=3",
            ][..],
        ),
        (
            "grid cols=2,3 rows=cols+1",
            &["grid rows=3 cols=2", "grid rows=4 cols=3"],
        ),
        (
            "path n=2,3 x cycle n=2n",
            &["path n=2 x cycle n=4", "path n=3 x cycle n=6"],
        ),
        (
            "join(path n=1, 2, grid rows=2 cols=2,rows)",
            &[
                "join(path n=1, grid rows=2 cols=2)",
                "join(path n=2, grid rows=2 cols=2)",
            ],
        ),
        (
            "power(path n=4,5, 2)",
            &["power(path n=4, k=2)", "power(path n=5, k=2)"],
        ),
        (
            "power(petersen n=5 k=1, k=k+1,3)",
            &[
                "power(petersen n=5 k=1, k=2)",
                "power(petersen n=5 k=1, k=3)",
            ],
        ),
        (
            "power(line(grid)) cols=3 k=2 rows=2",
            &["power(line(grid rows=2 cols=3), k=2)"],
        ),
        (
            "(Bw + path n=1) x path n=2",
            &["(graph6 Bw + path n=1) x path n=2"],
        ),
        (
            "multipartite parts=2, 2,1..2",
            &["multipartite parts=2,2,1,2"],
        ),
    ] {
        assert_eq!(names(text), expected, "{text}");
        let named: Vec<_> = expected.iter().flat_map(|name| graphs(name)).collect();
        assert_eq!(graphs(text), named, "{text}");
        let count = text.parse::<Selection>().unwrap().count();
        assert_eq!(count, (expected.len() as u128, true), "{text}");
    }
}

#[test]
fn faulty_selections_are_refused() {
    let deep = "line(".repeat(5000) + "path n=2" + &")".repeat(5000);
    for (text, cause) in [
        ("line(path n=3", "has no `)`"),
        ("line path n=3", "needs brackets"),
        ("lines(path n=3)", "`line`"),
        ("line(path n=3, path n=4)", "takes one graph"),
        ("join(path n=3)", "takes two graphs"),
        ("join(path n=3, cycel n=4)", "`cycle`"),
        ("power(path n=3)", "an exponent"),
        ("power(path n=3,4,2)", "an exponent"),
        ("power(path n=3, 0)", "too small"),
        ("line(parameters w=2)", "not a graph"),
        ("Bww", "too long"),
        ("grid rows=cols cols=rows", "each other"),
        ("grid rows=2 cols=row..4", "`row` is not a number"),
        ("grid rows=5 cols=rows..4", "not empty"),
        ("grid rows=1..3 cols=rows-1", "too small"),
        ("path n=2..4 x path n=n/2", "not a whole number"),
        ("petersen n=7 k=1..(n-1)/2", "no brackets"),
        ("queen n=3 rows=3", "either n"),
        ("paley q=9", "a prime"),
        ("circulant n=4 steps=1,4", "each step < n"),
        ("regular n=7 d=3", "even"),
        ("regular n=10..20 d=4", "n=18 is too large"),
        ("connected n=13", "the limit is 12"),
        ("connected n=5 bipartite=2", "too large"),
        (&deep, "the limit is 16"),
    ] {
        let error = text.parse::<Selection>().err().expect(text);
        assert!(error.root_cause().to_string().contains(cause), "{error:#}");
    }
}

#[test]
fn outputs_name_the_members_of_a_family() {
    let desk = Desk::new();
    let first_cells = |arguments: &str| {
        column(
            &desk.run(&format!("solve n {arguments}")).exits(0),
            "graph6",
        )
    };
    assert_eq!(first_cells("--graphs 'queen n=12'")[0].len(), 1720);
    assert_eq!(
        first_cells(
            "--names --graphs 'queen n=12' --graphs 'trees n=3' --graphs 'circulant n=5 steps=1,2'"
        ),
        ["queen n=12", "Bo", "circulant n=5 steps=1,2"]
    );
    for large in [
        "line(grid rows=11 cols=12)",
        "path n=15 x path n=15",
        "corona(corona(corona(corona(corona(graph6 F??Fw)))))",
    ] {
        assert_eq!(first_cells(&format!("--graphs '{large}'")), [large]);
    }
    let checked = desk.run("check 'n < 22' --graphs 'line(grid rows=3 cols=1..9)'");
    assert!(checked.err.contains("n < 22: line(grid rows=3 cols="));
    let report = checked.exits(1);
    assert!(
        report.contains("\nfrom: line(grid rows=3 cols=5)\n"),
        "{report}"
    );
    desk.run("draw --graphs 'wheel spokes=4,5' --out wheels.tex")
        .exits(0);
    assert!(desk.read("wheels.tex").contains("spokes=5"));
}

#[test]
fn results_past_the_limits_are_refused_unbuilt() {
    let desk = Desk::new();
    for selection in [
        "line(star leaves=10^5)",
        "complement(path n=10^5)",
        "join(path n=10^5, path n=10^5)",
        "direct(complete n=300, complete n=300)",
        "strong(complete n=300, complete n=300)",
        "corona(hypercube d=40)",
        "kneser n=60 k=30",
    ] {
        let table = desk
            .run(&format!("solve max_degree --graphs '{selection}'"))
            .exits(3);
        assert_eq!(column(&table, "status"), ["too-large"], "{selection}");
    }
}

const EXPERIMENT: &str = "invariants = ['n', 'm', 'gamma']
[[graphs]]
family = 'line(grid)'
rows = '2..3'
cols = 'rows..4'
[[graphs]]
family = 'power(unicyclic)'
n = '5..7'
k = [1, 2]
[[graphs]]
family = 'regular n=4..12 d=3'
[[graphs]]
family = 'connected'
n = 8
bipartite = true
[[graphs]]
family = 'multipartite'
parts = [2, 2, 3]
";

#[test]
fn experiments_take_them_in_shards_and_resume() {
    const GRAPHS: usize = 5 + 2 * (5 + 13 + 33) + (1 + 2 + 5 + 19 + 85) + 182 + 1;
    let desk = Desk::new();
    desk.write("all.toml", EXPERIMENT);
    desk.run("run all.toml --dry-run").exits(0);
    desk.run("run all.toml --out whole").exits(0);
    let results = desk.read("whole/results.csv");
    assert_eq!(rows(&results).len(), GRAPHS);
    assert_eq!(column(&results, "graphs")[0], "line(grid)");
    assert_eq!(
        column(&results, "param.cols")[..5],
        ["2", "3", "4", "3", "4"]
    );
    for shard in 0..3 {
        desk.run(&format!("run all.toml --out shards --shard {shard}/3"))
            .exits(0);
    }
    desk.run("run all.toml --out shards").exits(0);
    assert_eq!(desk.tables("shards"), desk.tables("whole"));
    desk.write("all.toml", EXPERIMENT.replace("rows..4", "rows..5"));
    desk.run("run all.toml --out whole").exits(0);
    desk.run("run all.toml --out fresh").exits(0);
    assert_eq!(rows(&desk.read("whole/results.csv")).len(), GRAPHS + 2);
    assert_eq!(desk.tables("fresh"), desk.tables("whole"));
}

/// Journals find their work by these keys.
#[test]
fn the_keys_of_batches_are_pinned() {
    for (text, key) in [
        ("queen n=4", "queen n=4 v1 #0"),
        (
            "connected max_degree=3 n=5",
            "connected n=5 max_degree=3 v1 #0",
        ),
        (
            "connected triangle_free n=5",
            "connected n=5 triangle_free=1 v1 #0",
        ),
        (
            "path n=1 + trees n=4 x gnp p=1/2 n=3 samples=5",
            "path n=1 v1 #0 + trees n=4 v1 #0 x gnp n=3 p=0.5 seed=0 v1 #0 by 5 by 10",
        ),
        (
            "line(circulant steps=1,2 n=7)",
            "line(circulant n=7 steps=1,2 v1 #0)",
        ),
        ("power(Bw, 2)", "power(graph6 Bw v1 #0, k=2 v1 #0) by 1"),
    ] {
        let selection: Selection = text.parse().unwrap();
        assert_eq!(selection.batches(0).next().unwrap().key, key);
    }
}

#[test]
fn cram_has_its_published_nimbers() {
    let published = rows(&std::fs::read_to_string(project("data/published.csv")).unwrap());
    let boards = published
        .iter()
        .filter(|row| row["graphs"].starts_with("line(grid"));
    let (arguments, nimbers): (String, Vec<_>) = boards
        .map(|row| {
            (
                format!(" --graphs '{}'", row["graphs"]),
                row["value"].clone(),
            )
        })
        .unzip();
    assert!(nimbers.len() >= 7);
    let table = Desk::new()
        .run(&format!("solve nimber{arguments}"))
        .exits(0);
    assert_eq!(column(&table, "nimber"), nimbers);
}

#[test]
fn a_hunt_stays_in_its_class() {
    let desk = Desk::new();
    for (objective, space, target, property) in [
        ("m", "connected n=9 triangle_free", 20, "girth > 3"),
        ("m", "graphs n=30 bipartite max_degree=3", 45, "bipartite"),
        ("-m", "connected n=14 min_degree=3", -21, "min_degree == 3"),
        ("girth", "regular n=14 d=3", 6, "min_degree == max_degree"),
        (
            "girth",
            "regular n=300 d=7",
            3,
            "m == 1050 and max_degree == 7",
        ),
        ("leaves", "unicyclic n=12", 9, "m == n"),
    ] {
        let hunt = format!("hunt '{objective}' --graphs '{space}' --target {target} --threads 1");
        let bests = column(&desk.run(&hunt).exits(0), "graph6").join("\n");
        desk.pipe(bests, &format!("check '{property}'")).exits(0);
    }
    for (space, cause) in [
        ("regular n=9 d=3", "even"),
        ("trees n=5..6", "one value"),
        ("connected n=9 max_edges=7", "no graph"),
        ("grid rows=2 cols=2", "a hunt takes"),
    ] {
        desk.run(&format!("hunt n --graphs '{space}'"))
            .refuses(&[cause]);
    }
    desk.run("hunt n --graphs 'connected n=7 bipartite min_degree=2 max_degree=2' --time 50ms")
        .exits(3);
}
