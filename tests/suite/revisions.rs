//! Stored values are reused unless a revision bears on them.
//!
//! The first release wrote the folders in `tests/format-1`, and every later one must read them.

use crate::support::{Desk, column, project};

fn with_old_folders() -> Desk {
    let desk = Desk::new();
    let copy = format!("cp -r '{}'/. .", project("tests/format-1").display());
    desk.shell(&copy).exits(0);
    desk
}

#[test]
fn old_values_that_no_revision_touched_are_reused() {
    let desk = with_old_folders();
    let [results, summary, claims] = desk.tables("sound");
    let ran = desk.run("run sound.toml");
    assert!(ran.err.contains("reused 8 graphs"), "{ran:?}");
    assert!(!ran.err.contains("solving again"), "{ran:?}");
    assert_eq!(desk.tables("sound"), [results, summary, claims]);
}

#[test]
fn old_values_of_the_fast_solver_are_solved_again_once() {
    let desk = with_old_folders();
    let stored = desk.tables("sweep");
    let first = desk.run("run sweep.toml");
    let reason = "old values of gamma_g, gamma_tg, nimber: the fast solver could take";
    assert_eq!(first.err.matches(reason).count(), 1, "{first:?}");
    assert!(!first.err.contains("reused"), "{first:?}");
    assert_eq!(desk.tables("sweep"), stored);

    let second = desk.run("run sweep.toml");
    assert!(second.err.contains("reused 76 graphs"), "{second:?}");
    assert!(!second.err.contains("solving again"), "{second:?}");
}

#[test]
fn only_the_graphs_with_a_revised_value_are_solved_again() {
    let desk = with_old_folders();
    let ran = desk.run("run positions.toml");
    assert!(
        ran.err.contains("old values of gamma_cg: the first move"),
        "{ran:?}"
    );
    assert!(ran.err.contains("reused 3 graphs"), "{ran:?}");
    desk.run("run positions.toml --out fresh").exits(0);
    assert_eq!(desk.tables("positions"), desk.tables("fresh"));
}

#[test]
fn old_shards_are_neither_merged_nor_counted_as_finished() {
    let desk = with_old_folders();
    let stored = desk.tables("shards");
    desk.run("merge shards")
        .refuses(&["outdated shards: 0/2, 1/2", "b_g: the brushing solver"]);
    assert_eq!(desk.tables("shards"), stored);
    let script = desk.run("submit shards.toml --shards 2 --print").exits(0);
    assert!(script.contains("--array=0-1"), "{script}");

    desk.run("run shards.toml --shard 1/2").exits(0);
    desk.run("merge shards").refuses(&["outdated shards: 0/2;"]);
    desk.run("run shards.toml --shard 0/2").exits(0);
    desk.run("merge shards").exits(0);
    let fresh = desk.run("solve b_g subcubic.g6").exits(0);
    assert_eq!(
        column(&desk.read("shards/results.csv"), "b_g"),
        column(&fresh, "b_g")
    );
}

/// The key under which a run files `leaf`, in an experiment with these `settings`.
fn key(settings: &str, leaf: &str) -> String {
    let desk = Desk::new();
    let experiment =
        format!("{settings}\ninvariants = '{leaf}'\n[[graphs]]\nfamily = 'cycle'\nn = 4");
    desk.write("e.toml", experiment).run("run e.toml").exits(0);
    let journal = desk.read("e/journal/shard-0-of-1.log");
    let (_, measures) = journal.split_once(r#""measures":[""#).unwrap();
    measures.split('"').next().unwrap().into()
}

#[test]
fn keys_are_spelled_as_documented() {
    assert_eq!(
        key("", "b_gp(1/2)"),
        "b_gp(1/2) [Fast, Never] @b_gp:1 @b_gp:2"
    );
    assert_eq!(key("solver = 'no-symmetry'", "m"), "m [NoSymmetry, Never]");
    assert_eq!(
        key("where = 'tree or n > 3'", "m"),
        "if tree or n > 3 then true [Fast, Never] @expressions:1"
    );
}

#[test]
fn a_revision_reaches_just_the_values_that_it_could_alter() {
    const TEXTBOOK: &str = "solver = 'textbook'";
    const DOMINATED: &str = "solver = 'textbook'\ndominated = 0";
    const BRUSHES: &str = "solver = 'textbook'\nbrushes = { 0 = 1 }";
    let revised = [
        ("", "nimber"),
        ("", "gamma_g_critical"),
        ("", "gamma_lg_staller"),
        ("", "max_edge_deleted(gamma_zg + 1)"),
        ("solver = 'no-symmetry'", "b_g_primed_max"),
        (TEXTBOOK, "relabelled(b_g_max)"),
        (TEXTBOOK, "girth"),
        (TEXTBOOK, "diameter"),
        (DOMINATED, "gamma"),
        (DOMINATED, "gamma_cg_staller"),
        (BRUSHES, "b"),
    ];
    for (settings, leaf) in revised {
        assert!(key(settings, leaf).contains('@'), "{leaf} with {settings}");
    }
    let untouched = [
        ("", "gamma"),
        ("", "b"),
        ("", "textbook(b_g)"),
        ("", "relabelled(gamma_g)"),
        (TEXTBOOK, "gamma_cg"),
        (DOMINATED, "b"),
        (BRUSHES, "gamma"),
    ];
    for (settings, leaf) in untouched {
        assert!(!key(settings, leaf).contains('@'), "{leaf} with {settings}");
    }
}
