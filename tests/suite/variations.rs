//! Questions about vertices, edges and moves, and starting positions over a sweep.

use crate::support::{Desk, column, graphs, rows};
use graphgames::graph::Graph;

#[track_caller]
fn holds(claim: &str, options: &str) {
    let out = Desk::new()
        .run(&format!("check '{claim}' {options}"))
        .exits(0);
    assert!(out.starts_with("holds"), "{out}");
}

#[test]
fn the_first_moves_give_the_value_of_each_game() {
    let lengths = [
        ["gamma_g", "gamma_g_staller"],
        ["gamma_tg", "gamma_tg_staller"],
        ["gamma_zg", "gamma_zg_staller"],
        ["gamma_lg", "gamma_lg_staller"],
        ["gamma_cg", "gamma_cg_staller"],
        ["iota_g", "iota_g_staller"],
        ["b_g", "b_g_max"],
        ["b_gp(1/2)", "b_gp_max(1/2)"],
    ];
    let graphs = "--graphs 'connected n=2..5'";
    for [min, max] in lengths {
        let claim =
            format!("{min} == 1 + min_first_move({min}) and {max} == 1 + max_first_move({max})");
        holds(&claim, graphs);
        holds(&claim, &format!("{graphs} --dominated last --brushes 0=1"));
    }
    holds("i_g == 1 + min_first_move(i_g)", graphs);
    holds("misere_wins == max_first_move(misere_wins)", graphs);
    holds(
        "(nimber > 0) == (count_first_move(nimber == 0) > 0)",
        graphs,
    );
    holds("count_first_move(nimber == original(nimber)) == 0", graphs);
}

#[test]
fn the_variations_are_counted_once_each() {
    let graphs = "--graphs 'graphs n=1..5'";
    holds(
        "count_edge_added(m == original(m) + 1) == n(n - 1)/2 - m",
        graphs,
    );
    holds("count_edge_deleted(m == original(m) - 1) == m", graphs);
    holds(
        "count_vertex_deleted(m == original(m) - 1) == leaves",
        graphs,
    );
    holds(
        "max_vertex_deleted(count_vertex_deleted(n == original(n) - 2)) == n - 1",
        graphs,
    );
    holds(
        "gamma_g_critical == (count_vertex_dominated(gamma_g < original(gamma_g)) == n)",
        graphs,
    );
    holds(
        "count_vertex_dominated(n > 0) == n - 1",
        &format!("{graphs} --dominated 0"),
    );
    holds(
        "count_spanning_tree(tree) == n^(n - 2)",
        "--graphs 'complete n=2..5'",
    );
}

#[test]
fn predominating_agrees_with_the_option() {
    let desk = Desk::new();
    let solve = |arguments: &str, name: &str| {
        let out = desk.run(&format!(
            "solve '{name}' {arguments} --graphs 'connected n=5'"
        ));
        column(&out.exits(0), name)
    };
    let each: Vec<_> = (0..5)
        .map(|v| solve(&format!("--dominated {v}"), "gamma_tg"))
        .collect();
    let least = (0..21).map(|graph| {
        each.iter()
            .map(|values| values[graph].clone())
            .min()
            .unwrap()
    });
    assert_eq!(
        solve("", "min_vertex_dominated(gamma_tg)"),
        Vec::from_iter(least)
    );
    assert_eq!(solve("--dominated last", "gamma_tg"), each[4]);
}

/// Whether `set` is of the kind whose extreme size is `invariant`, when `targets` are undominated.
fn is_valid(invariant: &str, graph: &Graph, set: &[usize], targets: &[usize]) -> bool {
    let inside = graph.induced(set);
    let members_near = |v| {
        graph
            .closed_neighbours(v)
            .filter(|u| set.contains(u))
            .count()
    };
    let dominates = targets.iter().all(|&v| members_near(v) > 0);
    let is_connected = set.is_empty() || graphgames::graph::structure::is_connected(&inside);
    match invariant {
        "gamma" => dominates,
        "gamma_i" => dominates && inside.size() == 0,
        "gamma_c" => dominates && is_connected,
        "gamma_t" => targets
            .iter()
            .all(|&v| graph.neighbours(v).any(|u| set.contains(&u))),
        "packing" => {
            set.iter().all(|v| targets.contains(v))
                && graph.vertices().all(|v| members_near(v) <= 1)
        }
        "alpha" => inside.size() == 0,
        "omega" => inside.degrees().all(|degree| degree + 1 == set.len()),
        "girth" => is_connected && inside.degrees().all(|degree| degree == 2),
        "tau" => graph
            .edges()
            .all(|(u, v)| set.contains(&u) || set.contains(&v)),
        _ => {
            let are_disjoint = (1..set.len()).all(|i| !set[..i].contains(&set[i]));
            are_disjoint && set.chunks(2).all(|edge| graph.has_edge(edge[0], edge[1]))
        }
    }
}

#[test]
fn every_witness_attains_its_invariant() {
    let selection = "graphs n=2..6";
    let graphs = graphs(selection);
    for invariant in
        "gamma gamma_i gamma_c gamma_t packing alpha omega girth tau matching".split(' ')
    {
        for (option, first_target) in [("", 0), ("--dominated 0,1", 2)] {
            let witness = format!("witness({invariant})");
            let solve = format!("solve '{invariant},{witness}' --graphs '{selection}' {option}");
            let rows = rows(&Desk::new().run(&solve).exits(0));
            assert_eq!(rows.len(), graphs.len());
            for (row, graph) in rows.iter().zip(&graphs) {
                let Ok(value) = row[invariant].parse::<usize>() else {
                    assert_eq!(row[&witness], "");
                    continue;
                };
                let members = row[&witness].split(['{', ' ', '-', '}']);
                let set: Vec<usize> = members.filter_map(|name| name.parse().ok()).collect();
                let ends = if invariant == "matching" { 2 } else { 1 };
                let targets = Vec::from_iter(first_target..graph.order());
                assert_eq!(set.len(), ends * value, "{option} {row:?}");
                assert!(
                    is_valid(invariant, graph, &set, &targets),
                    "{option} {row:?}"
                );
            }
        }
    }
}

#[test]
fn sets_and_plays_use_the_names_of_the_vertices() {
    let desk = Desk::new();
    desk.write("g.csv", "source,target\n=a,Bob Ray\nBob Ray,c\n");
    let out = desk
        .run("solve 'best_moves(gamma_g), best_moves(gamma_g_staller), witness(alpha)' g.csv")
        .exits(0);
    assert_eq!(column(&out, "best_moves(gamma_g)"), [r#"{"Bob Ray"}"#]);
    assert_eq!(column(&out, "best_moves(gamma_g_staller)"), ["{=a c}"]);
    assert_eq!(column(&out, "witness(alpha)"), ["{=a c}"]);
    let moves = desk.run("play domination g.csv --csv moves").exits(0);
    assert_eq!(
        moves,
        "move,value_after,best\n'=a,1,0\nBob Ray,0,1\nc,1,0\n"
    );
    let turns = desk.run("play kayles g.csv --csv turns").exits(0);
    assert_eq!(
        turns,
        "turn,player,move,effect\n1,first,Bob Ray,leaves nothing\n"
    );
    let out = desk.run("solve 'witness(alpha)' g.csv --verify").exits(0);
    assert_eq!(column(&out, "verified"), ["partly"]);
}

#[test]
fn questions_without_a_meaning_are_refused() {
    for (arguments, cause) in [
        ("'count_edge_added(gamma_g)'", "needs a condition"),
        ("'min_first_move(gamma)'", "needs the value of a game"),
        ("'min_first_move(gamma_g - nimber)'", "`original(nimber)`"),
        ("'min_vertex_dominated(i_g)'", "cannot start with"),
        ("'witness(chi)'", "takes one of"),
        ("'best_moves(n)'", "the value of a game"),
        ("'1 + witness(gamma)'", "is a set"),
        ("'witness(gamma)' --tabulate", "is a set"),
        ("gamma_g --dominated 7", "no graph has every vertex"),
    ] {
        Desk::new()
            .run(&format!("solve {arguments} --graphs 'path n=2..4'"))
            .refuses(&[cause]);
    }
}

#[test]
fn a_graph_without_the_vertex_is_skipped_and_counted() {
    let desk = Desk::new();
    let options = "--graphs 'path n=1..4' --dominated 2";
    let ran = desk.run(&format!(
        "solve 'n,gamma_g,min_edge_added(gamma_g)' {options}"
    ));
    assert!(ran.err.contains("2 graph(s) lack a vertex"), "{ran:?}");
    let out = ran.exits(0);
    assert_eq!(column(&out, "n"), ["1", "2", "3", "4"]);
    assert_eq!(column(&out, "gamma_g"), ["", "", "1", "2"]);
    let out = desk.run(&format!("check 'gamma_g < n' {options}")).exits(0);
    let counts: Vec<_> = out.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(counts, ["all", "2", "0", "0", "2", "0"]);
}

#[test]
fn an_experiment_needs_one_graph_with_the_vertex() {
    let desk = Desk::new();
    let experiment = |vertex| {
        format!(
            "invariants = 'gamma_g'\ndominated = {vertex}\ngraphs = [{{ family = 'path n=1..4' }}]"
        )
    };
    desk.write("e.toml", experiment(3));
    desk.run("run e.toml --out out").exits(0);
    let tables = desk.tables("out");
    assert_eq!(column(&tables[0], "gamma_g"), ["", "", "", "1"]);
    assert_eq!(column(&tables[1], "undefined"), ["1", "1", "1", "0"]);
    desk.write("e.toml", experiment(4));
    desk.run("run e.toml --out out")
        .refuses(&["no graph has every vertex"]);
    assert_eq!(desk.tables("out"), tables);
}
