//! The user's own columns as variables.

use crate::support::{Desk, column};

/// C5, K4 and P3.
const TABLE: &str =
    "name,graph6,rho,n,Is nice\nring,Dhc,1/2,50,True\nfull,C~,inf,40,false\npath,Bg,,30,TRUE\n";

#[test]
fn columns_are_variables_unless_an_invariant_has_their_name() {
    let out = Desk::new()
        .pipe(TABLE, "solve '2 rho, n, column.n, is_nice'")
        .exits(0);
    assert_eq!(column(&out, "2*rho"), ["1", "inf", ""]);
    assert_eq!(column(&out, "n"), ["5", "4", "3"]);
    assert_eq!(column(&out, "column.n"), ["50", "40", "30"]);
    assert_eq!(column(&out, "is_nice"), ["1", "0", "1"]);
}

#[test]
fn every_command_sees_them() {
    let desk = Desk::new();
    let out = desk
        .pipe(TABLE, "check 'gamma_g <= rho' --where is_nice")
        .exits(1);
    let counts: Vec<_> = out.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(counts, ["all", "1", "0", "1", "1", "0"]);
    let out = desk.pipe(TABLE, "extremal column.n --min").exits(0);
    assert_eq!(column(&out, "graph6"), ["Bg"]);
    let out = desk
        .pipe(
            TABLE,
            "table 'sum(column.n)' --rows is_nice --cols connected --to csv",
        )
        .exits(0);
    assert!(out.ends_with("0,40\n1,80\n"), "{out}");
    let paths = desk.run("solve '3n + 1' --graphs 'path n=1..12'").exits(0);
    let out = desk.pipe(paths, "guess column.3n_1 --in n").exits(0);
    assert!(out.starts_with("column.3n_1 == 3"), "{out}");
    let out = desk
        .pipe(TABLE, "solve 'count_vertex_deleted(m > 6 original(rho))'")
        .exits(0);
    assert!(out.ends_with("Dhc,0,ok\nC~,0,ok\nBg,0,ok\n"), "{out}");
}

#[test]
fn an_experiment_follows_a_change_in_its_table() {
    let desk = Desk::new();
    let experiment = "invariants = ['rho', 'witness(gamma)']\ngraphs = [{ file = 't.csv' }]\n\
        claims = [{ name = 'small', holds = 'rho <= n' }]\n\
        figures = [{ name = 'f', kind = 'scatter', x = 'rho', y = 'gamma_g' }]";
    desk.write("e.toml", experiment)
        .write("t.csv", "graph6,rho\nDhc,2\nC~,4\n");
    desk.run("run e.toml --out out").exits(0);
    let first = desk.tables("out");
    assert_eq!(column(&first[0], "witness(gamma)"), ["{0 2}", "{0}"]);
    assert_eq!(column(&first[1], "invariant"), ["rho", "gamma_g"]);
    assert_eq!(column(&first[1], "mean")[0], "3.000000");
    desk.run("run e.toml --out out").exits(0);
    assert_eq!(desk.tables("out"), first);
    desk.write("t.csv", "graph6,rho\nDhc,2\nC~,5\n");
    desk.run("run e.toml --out out").exits(1);
    desk.write("t.csv", "graph6,rh\nDhc,2\n");
    desk.run("run e.toml --out out")
        .refuses(&["t.csv", "`rho`; the nearest is `rh`"]);
}

#[test]
fn our_own_output_pipes_back_in() {
    let desk = Desk::new();
    let solve =
        "solve 'gamma_g/n, girth, automorphisms, param.leaves' --graphs 'star leaves=1,2,30'";
    let once = desk.run(solve).exits(0);
    let claim = "check 'gamma_g_n == gamma_g/n and column.girth == girth \
        and column.automorphisms == automorphisms and column.param.leaves == n - 1'";
    assert!(desk.pipe(&once, claim).exits(0).starts_with("holds"));
    let twice = desk.pipe(&once, "solve column.girth").exits(0);
    desk.pipe(twice, "check 'column.girth == inf'").exits(0);
}

#[test]
fn a_value_that_was_not_found_stays_undecided() {
    let table = "graph6,gamma_g,status\nDhc,3,ok\nC~,,timeout\n";
    let out = Desk::new()
        .pipe(table, "check 'column.gamma_g <= 3'")
        .exits(3);
    assert!(out.starts_with("undecided"), "{out}");
}

#[test]
fn numbers_are_read_as_programs_write_them() {
    for (cell, value) in [
        ("+Infinity", "inf"),
        ("-inf", "-inf"),
        ("2.0", "2"),
        ("1e-2", "0.01"),
        ("0,125", "0.125"),
        ("−1/3", "-1/3"),
        ("NA", ""),
        ("None", ""),
    ] {
        let out = Desk::new().pipe(format!("graph6;x\nDhc;{cell}\n"), "solve x");
        assert_eq!(column(&out.exits(0), "x"), [value], "{cell}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_place() {
    let desk = Desk::new();
    for cell in ["many", "1/0", "#DIV/0!", "1,250", "1.250", "1.2,5"] {
        desk.pipe(format!("graph6;x\nC~;1\nDhc;{cell}\n"), "solve x")
            .refuses(&["line 3, column `x`", cell]);
    }
    desk.pipe(TABLE, "solve gama_g")
        .refuses(&["the nearest is `gamma_g`"]);
    desk.pipe("graph6,x\n", "solve column.y")
        .refuses(&["the choices are `x`"]);
    desk.pipe("graph6,x,x\nC~,1,2\n", "solve x")
        .refuses(&["either of the columns"]);
    desk.pipe(TABLE, "solve 'min_edge_deleted(rho)'")
        .refuses(&["`original(rho)`"]);
    desk.run("solve column.rho --graphs 'path n=3'")
        .refuses(&["no columns"]);
    desk.write("t.csv", TABLE)
        .run("solve rho t.csv --graphs 'path n=3'")
        .refuses(&["`rho`"]);
}
