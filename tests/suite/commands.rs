//! The commands, as a user meets them.

use crate::support::{Desk, column, project, rows};

#[test]
fn reproduce_finds_the_errata_and_nothing_else() {
    let desk = Desk::new();
    assert!(
        desk.run("reproduce")
            .exits(0)
            .contains("three-fifths-trees")
    );
    let claims = rows(&desk.read("reproduction/claims.csv"));
    let errata: Vec<_> = claims
        .iter()
        .filter(|row| row["verdict"] == "erratum")
        .map(|row| [&row["statement"], &row["witness_from"]])
        .collect();
    assert_eq!(
        errata,
        [
            ["Lemma 5", "spiders legs=1 length=3"],
            ["Lemma 13", "graphs n=3"],
            ["Lemma 13", "graphs n=4"],
            ["Lemma 4", "forests n=3 plays=0"],
            ["Proposition 2", "graphs n=1"],
            ["Proof of Theorem 3", "G(n, k) n=3 k=2"],
        ]
    );
    assert!(
        claims
            .iter()
            .all(|row| row["cases"] != "0" && !row["range"].is_empty() && !row["paper"].is_empty())
    );
    let staller = claims
        .iter()
        .find(|row| row["name"] == "three-fifths-forests-staller")
        .unwrap();
    assert_eq!([&staller["checked"], &staller["tight"]], ["115045", "20"]);
    let (report, guide) = (
        desk.read("reproduction/report.html"),
        std::fs::read_to_string(project("docs/papers.md")).unwrap(),
    );
    crate::reports::assert_is_fit_for_a_referee(&report, &claims);
    assert_eq!(
        claims
            .iter()
            .find(|row| !guide.contains(&format!("`{}`", row["name"]))),
        None
    );
    Desk::new()
        .write("notes.txt", "mine")
        .run("reproduce --out .")
        .refuses(&["notes.txt"]);
}

#[test]
fn every_shipped_experiment_is_valid() {
    for folder in ["experiments/overnight", "experiments/records"] {
        for entry in std::fs::read_dir(project(folder)).unwrap() {
            let spec =
                graphgames::experiment::Spec::read(&entry.unwrap().path(), &Default::default())
                    .unwrap();
            assert!(
                graphgames::experiment::Plan::new(spec)
                    .unwrap()
                    .count()
                    .is_some()
            );
        }
    }
}

#[test]
fn check_gives_the_smallest_counterexample_and_the_exit_status() {
    let desk = Desk::new();
    assert!(
        desk.run("check 'gamma_g <= n/2' --graphs 'trees n=2..12'")
            .exits(1)
            .contains("(order 5, size 4)")
    );
    assert!(
        desk.run("check 'gamma_g <= 3n/5' --graphs 'trees n=2..10'")
            .exits(0)
            .starts_with("holds")
    );
    assert!(
        desk.run("check 'n > 0' --where 'n > 9' --graphs 'trees n=5'")
            .exits(3)
            .starts_with("vacuous")
    );
    assert!(
        desk.run("check 'nimber < 99' --graphs 'gnp n=120 p=0.06' --timeout 50ms")
            .exits(3)
            .starts_with("undecided")
    );
    assert!(
        desk.run("check 'sqrt(n)^2 == n' --graphs 'path n=2'")
            .exits(3)
            .starts_with("undecided")
    );
    desk.run("check gamma_g --graphs 'path n=2'")
        .refuses(&["not a condition"]);
    let skipping = desk
        .run("check 'gamma_tg >= 2' --graphs 'graphs n=3'")
        .exits(0);
    assert_eq!(
        skipping
            .lines()
            .last()
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>(),
        ["all", "2", "2", "0", "2", "0"]
    );
    let witness = |input: &str| {
        desk.pipe(input, "check 'm < 2'")
            .exits(1)
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!(witness("C~\nBw\nBg\n"), witness("Bo\nBw\n"));
    let tight = desk
        .run("check 'gamma_g <= 3n/5' --graphs 'trees n=10' --pass tight")
        .exits(0);
    assert_eq!(
        column(&desk.pipe(tight, "solve gamma_g").exits(0), "gamma_g"),
        ["6", "6"]
    );
    let large = desk
        .run("check 'n < 300' --graphs 'path n=299,300' --pass counterexamples")
        .exits(1);
    assert_eq!(column(&desk.pipe(large, "solve n").exits(0), "n"), ["300"]);
}

#[test]
fn solve_reports_limits_gaps_and_positions() {
    let desk = Desk::new();
    let table = desk.run("solve n,nimber,gamma_tg --graphs 'gnp n=120 p=0.06' --graphs 'path n=1' --graphs 'cycle n=5000' --timeout 50ms").exits(3);
    assert_eq!(column(&table, "status"), ["timeout", "ok", "too-large"]);
    assert_eq!(column(&table, "nimber"), ["", "1", ""]);
    assert_eq!(column(&table, "gamma_tg"), ["", "", ""]);
    assert_eq!(column(&table, "graph6")[2], "cycle n=5000");
    assert!(
        desk.run("solve b_sim --graphs 'complete n=10^6'")
            .exits(0)
            .contains("complete n=1000000,367879")
    );
    assert_eq!(
        column(
            &desk
                .pipe("a b\nb c\nc d\n", "solve gamma_g --dominated a")
                .exits(0),
            "gamma_g"
        ),
        ["1"]
    );
    assert_eq!(
        column(
            &desk
                .run("solve b_g --graphs 'cycle n=5' --brushes 0=1")
                .exits(0),
            "b_g"
        ),
        ["1"]
    );
    desk.run("solve gamma_g --graphs 'path n=3' --dominated 3")
        .refuses(&["every vertex of the starting position: `3`"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for command in [
        "gen trees n=22",
        "solve n --graphs 'trees n=22'",
        "check 'n < 0' --graphs 'trees n=22' --pass counterexamples 2>/dev/null",
    ] {
        let ran = Desk::new().shell(&format!("set -o pipefail; graphgames {command} | head -1"));
        assert_eq!(
            (ran.code, ran.err.as_str(), ran.out.lines().count()),
            (0, "", 1),
            "{command}"
        );
    }
}

#[test]
fn bad_experiments_say_where_and_why() {
    const GRAPHS: &str = "[[graphs]]\nfamily = 'trees'\nn = 5\n";
    for (text, parts) in [
        (
            format!("invarients = ['n']\n{GRAPHS}"),
            &["line 1", "the nearest is `invariants`"][..],
        ),
        (
            format!("{GRAPHS}[[claims]]\nname = 'a'\nhold = 'n > 1'"),
            &["line 6", "the nearest is `holds`"],
        ),
        (
            format!("{GRAPHS}[[claims]]\nname = 'a'\nholds = 'gama <= n'"),
            &["line 6", "the nearest is `gamma`"],
        ),
        (
            format!("{GRAPHS}[[claims]]\nname = 'a'\nholds = 'param.m > 1'"),
            &["line 4", "the nearest is `param.n`"],
        ),
        (
            format!("{GRAPHS}[[claims]]\nname = 'a'\nholds = 'n > 1'\non = 'tree'"),
            &["line 4", "the nearest is `trees`"],
        ),
        (
            format!("{GRAPHS}[[figures]]\nname = '../a'\nx = 'n'"),
            &["line 4", "letters"],
        ),
        (format!("{GRAPHS}keep = 'n > 1'"), &["line 1", "keep"]),
        (
            "[[graphs]]\nfamly = 'trees'\nn = 5".into(),
            &["line 1", "the nearest is `family`"],
        ),
        ("title = 'a'\nseed = ".into(), &["line 2"]),
        (format!("format = 2\nnovelty = 1\n{GRAPHS}"), &["format 2"]),
    ] {
        let desk = Desk::new();
        desk.write("e.toml", text)
            .run("run e.toml")
            .refuses(&[&["e.toml"], parts].concat());
        assert!(!desk.path("e").exists());
    }
}

#[test]
fn verdicts_and_their_exit_status() {
    for (claim, verdict, code) in [
        ("holds = 'm == n - 1'", "holds", 0),
        ("holds = 'leaves == 2'", "refuted", 1),
        ("holds = 'leaves == 2'\nexpect = 'refuted'", "erratum", 0),
        ("holds = 'm < n'\nexpect = 'refuted'", "holds", 1),
        ("holds = 'm == n'\ntolerance = 0.2", "consistent", 0),
        ("holds = 'm == n'\ntolerance = 0.1", "refuted", 1),
        (
            "holds = 'max(leaves) == n - 1 and count(leaves == 2) == 1'",
            "holds",
            0,
        ),
        ("holds = 'count() == 3'\nby = 'n'", "refuted", 1),
        ("holds = 'any(girth < inf)'", "refuted", 1),
        ("holds = 'girth - inf > 0'", "vacuous", 3),
    ] {
        let desk = Desk::new();
        desk.write(
            "e.toml",
            format!(
                "\u{feff}[[graphs]]\r\nfamily = 'trees'\r\nn = [5, 6]\r\n[[claims]]\r\nname = '=a'\r\n{claim}"
            ),
        )
        .run("run e.toml")
        .exits(code);
        let row = &rows(&desk.read("e/claims.csv"))[0];
        assert_eq!([&row["name"], &row["verdict"]], ["'=a", verdict], "{claim}");
    }
}

#[test]
fn a_hunt_reaches_its_target() {
    let desk = Desk::new();
    let bests = desk
        .run("hunt gamma_g --graphs 'trees n=15' --target 9 --threads 1")
        .exits(0);
    let best = column(&bests, "graph6").pop().unwrap();
    assert!(
        desk.pipe(best, "solve tree,gamma_g --solver textbook")
            .exits(0)
            .ends_with(",1,9,ok\n")
    );
    let cubic = desk
        .run("hunt m --graphs 'connected n=8' --where 'max_degree <= 3' --target 12 --threads 1")
        .exits(0);
    assert_eq!(column(&cubic, "m").pop().unwrap(), "12");
    desk.run("hunt n --graphs 'trees n=5' --target 6 --time 50ms")
        .exits(3);
}

#[test]
fn play_shows_values_and_lines() {
    let desk = Desk::new();
    assert!(
        desk.run("play kayles --graphs 'path n=3'")
            .exits(0)
            .starts_with("nimber: 2")
    );
    let line = desk
        .run("play domination --graphs 'path n=5' --min bujtas --max worst --out strip.svg")
        .exits(0);
    assert!(
        line.contains("phase 1")
            && line.contains("after 3 move")
            && desk.read("strip.svg").contains("3. Dominator plays")
    );
    assert!(
        desk.run("play brushing --graphs 'complete n=5' --min greedy --max balanced")
            .exits(0)
            .contains("after 9 move")
    );
    desk.run("play domination --graphs 'cycle n=5' --min bujtas")
        .refuses(&["no strategy `bujtas`"]);
    desk.run("play kayles --graphs 'path n=3' --moves 0,1")
        .refuses(&["not legal"]);
    assert!(desk.run("completions bash").exits(0).contains("reproduce"));
}

#[test]
fn play_heeds_its_limits_between_moves_and_between_short_searches() {
    let endless = "brushing --graphs 'path n=5' --p 1000000000 --min greedy --max balanced";
    for (game, limit, status) in [
        (endless, "--memory 20MiB", "memory"),
        (endless, "--timeout 1ms", "timeout"),
        ("kayles --graphs 'path n=600'", "--timeout 200ms", "timeout"),
        (
            "kayles --graphs 'path n=600' --max random",
            "--timeout 200ms",
            "timeout",
        ),
    ] {
        let ran = Desk::new().run(&format!("play {game} {limit}"));
        assert!(ran.code == 3 && ran.err.contains(status), "{game}: {ran:?}");
    }
}
