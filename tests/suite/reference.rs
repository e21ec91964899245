//! Values from independent sources, in `data/`.

use crate::support::{Desk, column, project, rows};
use graphgames::families::Selection;

/// Compares every column but those `skipped`, on the rows up to order `most`.
fn compare(file: &str, solver: &str, most: usize) {
    let text = std::fs::read_to_string(project(file)).unwrap();
    let mut wanted = rows(&text);
    wanted.retain(|row| {
        row.get("n")
            .is_none_or(|n| n.parse::<usize>().unwrap() <= most)
    });
    let names: Vec<&str> = wanted[0]
        .keys()
        .map(String::as_str)
        .filter(|&name| name != "graph6")
        .collect();
    let input: String = wanted
        .iter()
        .map(|row| format!("{}\n", row["graph6"]))
        .collect();
    let found = rows(
        &Desk::new()
            .pipe(
                input,
                &format!("solve {} --solver {solver}", names.join(",")),
            )
            .exits(0),
    );
    assert_eq!(found.len(), wanted.len());
    for (mut found, wanted) in found.into_iter().zip(&wanted) {
        assert_eq!(found.remove("status").unwrap(), "ok");
        assert_eq!(&found, wanted);
    }
}

#[test]
fn the_fast_solvers_match_the_tables() {
    for solver in ["fast", "no-symmetry"] {
        compare("data/graphs-1-to-7.csv", solver, 7);
        compare("data/trees-8-to-12.csv", solver, 12);
    }
}

#[test]
fn the_brushing_solver_matches_the_table_of_subcubic_graphs() {
    compare("data/brushing-subcubic-9-to-11.csv", "fast", 11);
}

#[test]
fn the_searches_without_theorems_match_the_tables() {
    compare("data/graphs-1-to-7.csv", "plain", 6);
    compare("data/trees-8-to-12.csv", "plain", 11);
}

#[test]
fn the_textbook_solvers_match_the_tables() {
    compare("data/graphs-1-to-7.csv", "textbook", 6);
    compare("data/trees-8-to-12.csv", "textbook", 10);
}

#[test]
fn the_strategys_worst_case_matches_the_table() {
    compare("data/strategy-trees-2-to-11.csv", "fast", 11);
}

#[test]
fn published_values_are_reproduced() {
    let published = rows(&std::fs::read_to_string(project("data/published.csv")).unwrap());
    let last_number = |text: &str| {
        text.trim_end_matches(" k=2")
            .rsplit('=')
            .next()
            .unwrap()
            .parse::<usize>()
            .unwrap()
    };
    for (quantity, family, most) in [
        ("nimber", "path", 131),
        ("nimber", "grid", 17),
        ("nimber", "petersen", 21),
        ("nimber", "queen", 10),
        ("gamma_tg", "", 24),
        ("gamma_tg_staller", "", 24),
    ] {
        let is_chosen = |row: &&crate::support::Row| {
            row["quantity"] == quantity
                && row["graphs"].starts_with(family)
                && last_number(&row["graphs"]) <= most
        };
        let chosen: Vec<_> = published.iter().filter(is_chosen).collect();
        let options: String = chosen
            .iter()
            .map(|row| format!(" --graphs '{}'", row["graphs"]))
            .collect();
        let found = column(
            &Desk::new()
                .run(&format!("solve {quantity}{options}"))
                .exits(0),
            quantity,
        );
        assert!(chosen.len() >= 10);
        assert_eq!(
            found,
            chosen
                .iter()
                .map(|row| row["value"].clone())
                .collect::<Vec<_>>(),
            "{quantity} {family}"
        );
    }
    for row in published.iter().filter(|row| row["quantity"] == "count") {
        let Ok(selection) = row["graphs"].parse::<Selection>() else {
            assert!(row["graphs"].starts_with("connected") && last_number(&row["graphs"]) > 12);
            continue;
        };
        let count: u128 = row["value"].parse().unwrap();
        assert_eq!(selection.count(), (count, true), "{}", row["graphs"]);
        if count < 30_000 {
            assert_eq!(
                selection.graphs(0).count() as u128,
                count,
                "{}",
                row["graphs"]
            );
        }
    }
}
