//! `table` and `extremal`.

use crate::support::{Desk, column, rows};

/// Too close to call where n is 2, and false elsewhere.
const OPEN: &str = "(sqrt(2)^2 == n)";

fn table(arguments: &str, status: i32) -> String {
    Desk::new()
        .run(&format!("table {arguments} --to csv"))
        .exits(status)
}

#[test]
fn a_table_has_the_counts_that_solve_tabulates() {
    let graphs = "--graphs 'trees n=2..10' --where 'leaves < 6'";
    let laid_out = rows(&table(
        &format!("'count()' --rows n --cols nimber {graphs}"),
        0,
    ));
    let counted = Desk::new().run(&format!("solve n,nimber --tabulate {graphs}"));
    let counted = rows(&counted.exits(0));
    for count in &counted {
        let row = laid_out.iter().find(|row| row[r"n \ nimber"] == count["n"]);
        assert_eq!(row.unwrap()[&count["nimber"]], count["count"]);
    }
    let entries = laid_out.iter().flat_map(|row| row.values());
    let filled = entries.filter(|entry| !entry.is_empty()).count();
    assert_eq!(filled, counted.len() + laid_out.len());
}

#[test]
fn entries_show_ranges_infinities_and_gaps() {
    let graphs = "--rows n --cols connected --graphs 'graphs n=1..3'";
    for (value, expected) in [
        ("m", "1,,0\n2,0,1\n3,0 to 1,2 to 3\n"),
        ("-m", "1,,0\n2,0,-1\n3,'-1 to 0,'-3 to -2\n"),
        ("'max(m)/n'", "1,,0\n2,0,0.5\n3,1/3,1\n"),
        ("'min(girth)'", "1,,inf\n2,inf,inf\n3,inf,3\n"),
        ("gamma_tg", "1,,undefined\n2,undefined,2\n3,undefined,2\n"),
    ] {
        let found = table(&format!("{value} {graphs}"), 0);
        assert_eq!(found, format!("n \\ connected,0,1\n{expected}"));
    }
}

#[test]
fn an_entry_that_an_undecided_graph_could_change_is_undecided() {
    let body = |question: String| {
        let found = table(&format!("{question} --graphs 'path n=1..4'"), 3);
        found.split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(
        body(format!("'max(n + {OPEN})' --rows n%2 --cols 0")),
        "0,undecided\n1,3\n"
    );
    assert_eq!(
        body(format!("'count()' --rows '{OPEN}' --cols n%2")),
        "0,undecided,2\nundecided,undecided,\n"
    );
    assert_eq!(
        body(format!(
            "'count()' --rows param.n%2 --cols 0 --where 'not {OPEN}'"
        )),
        "0,undecided\n1,2\n"
    );
}

#[test]
fn a_table_takes_its_format_from_its_file_and_spares_its_input() {
    let desk = Desk::new();
    let command = "table m --rows 2*n --cols min_degree --graphs 'path n=1..2' --out";
    desk.run(&format!("{command} t.md")).exits(0);
    assert_eq!(
        desk.read("t.md"),
        "| 2\\*n \\\\ min\\_degree | 0 | 1 |\n| --- | --: | --: |\n| 2 | 0 |  |\n| 4 |  | 1 |\n"
    );
    desk.run(&format!("{command} t.png")).refuses(&[".tex"]);
    desk.run(&format!("{command} no/t.md")).refuses(&["folder"]);
    desk.write("in.csv", "graph6\nA_\n");
    desk.run("table m --rows n --cols n in.csv --out in.csv")
        .refuses(&["is an input"]);
    desk.run("table m --rows 'max(n)' --cols n in.csv")
        .refuses(&["aggregate"]);
}

#[test]
fn a_table_in_an_experiment_is_that_of_the_command() {
    let desk = Desk::new();
    let graphs = "[[graphs]]\nfamily = 'trees'\nn = '2..8'\n";
    let figure = "[[figures]]\nname = 'f'\nkind = 'table'\nx = 'leaves'\ny = 'n'\n\
                  value = 'max(gamma_g)'\nwhere = 'n != 5'\ntitle = '<b>'\n";
    desk.write("e.toml", format!("{graphs}{figure}"));
    desk.run("run e.toml --out e").exits(0);
    for file in ["f.csv", "f.md", "f.tex"] {
        let question = "'max(gamma_g)' --rows n --cols leaves --where 'n != 5'";
        desk.run(&format!(
            "table {question} --graphs 'trees n=2..8' --out {file}"
        ))
        .exits(0);
        assert_eq!(desk.read(&format!("e/figures/{file}")), desk.read(file));
    }
    let report = desk.read("e/report.html");
    assert!(report.contains("<caption>&lt;b&gt;</caption>") && report.contains("<tr><td>8</td>"));
    desk.write("e.toml", graphs);
    desk.run("run e.toml --out e").exits(0);
    assert!(!desk.path("e/figures/f.tex").exists());
}

#[test]
#[ignore = "needs pdflatex with booktabs, and pdftotext"]
fn tables_compile_in_latex() {
    let desk = Desk::new();
    let grids = "gamma_g --rows param.rows --cols param.cols --graphs 'grid rows=1..4 cols=1..4'";
    desk.run(&format!("table {grids} --out grids.tex")).exits(0);
    let awkward = "-girth --rows n%3 --cols 'min_degree^2 < 2' --graphs 'graphs n=1..4'";
    desk.run(&format!("table {awkward} --out awkward.tex"))
        .exits(0);
    desk.run(&format!("table {grids} --where 'n < 0' --out empty.tex"))
        .exits(0);
    let body = r"\input{grids}\par\input{awkward}\par\input{empty}";
    let preamble = r"\documentclass{article}\usepackage{booktabs}";
    desk.write(
        "paper.tex",
        format!(r"{preamble}\begin{{document}}{body}\end{{document}}"),
    );
    let compile = "pdflatex -halt-on-error -interaction=nonstopmode paper.tex";
    let text = desk
        .shell(&format!("{compile} && pdftotext -layout paper.pdf -"))
        .exits(0);
    let is_last_row = |line: &str| line.split_whitespace().eq(["4", "2", "4", "5", "7"]);
    assert!(
        text.lines().any(is_last_row) && text.contains("−∞ to −3"),
        "{text}"
    );
}

#[test]
fn the_extremal_graphs_are_those_that_solve_shows() {
    let desk = Desk::new();
    let graphs = "--graphs 'trees n=1..11' --where 'leaves != 3'";
    let all = rows(&desk.run(&format!("solve n,nimber {graphs}")).exits(0));
    for (flag, sign) in [("", 1), ("--min", -1)] {
        let score = |row: &crate::support::Row| sign * row["nimber"].parse::<i32>().unwrap();
        let mut expected = all.clone();
        expected.retain(|row| {
            let mut group = all.iter().filter(|other| other["n"] == row["n"]);
            group.all(|other| score(other) <= score(row))
        });
        let found = desk.run(&format!(
            "extremal nimber --by n {flag} {graphs} --threads 2"
        ));
        assert_eq!(rows(&found.exits(0)), expected);
    }
}

#[test]
fn an_extreme_that_an_undecided_graph_could_change_is_provisional() {
    let statuses = |question: String| {
        let ran = Desk::new().run(&format!("extremal {question} --graphs 'path n=1..4'"));
        column(&ran.exits(3), "status").join(" ")
    };
    assert_eq!(
        statuses(format!("'n + {OPEN}' --by n%2")),
        "provisional too-close ok"
    );
    assert_eq!(
        statuses(format!("n --by 'n%2, {OPEN}'")),
        "provisional too-close ok"
    );
    assert_eq!(
        statuses(format!("n --where 'not {OPEN}'")),
        "provisional too-close"
    );
    assert_eq!(
        statuses("'if(n == 1, sqrt(2)^2, 4 - n)'".into()),
        "provisional provisional"
    );
}

#[test]
fn extremal_skips_undefined_values_and_pipes_large_graphs_on() {
    let desk = Desk::new();
    let ran = desk.run("extremal gamma_tg --min --graphs 'graphs n=1..2'");
    assert!(ran.err.contains("2 graph(s) were skipped"), "{ran:?}");
    assert_eq!(ran.exits(0), "graph6,gamma_tg,status\nA_,2,ok\n");
    let large = desk.run("extremal m --graphs 'path n=4999..5000'").exits(0);
    assert_eq!(column(&desk.pipe(large, "solve n").exits(0), "n"), ["5000"]);
}
