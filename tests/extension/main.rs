//! Programs that add to the registry from outside the library, tested through their command lines.
//!
//! This binary is such a program if the variable `ROLE` names one, and otherwise runs the tests.

mod additions;
#[path = "../../examples/maker_breaker.rs"]
mod maker_breaker;
#[allow(dead_code, reason = "only its entry is used")]
#[path = "../../examples/staller_passes.rs"]
mod staller_passes;
#[allow(dead_code, reason = "the suite uses the rest")]
#[path = "../suite/support.rs"]
mod support;

use graphgames::registry::{GameEntry, SetupKind};
use std::process::{Command, ExitCode};
use support::{Desk, Ran, SOLVERS, column, project};

const ROLE: &str = "GRAPHGAMES_TEST_ROLE";
const EXAMPLE: &str = "example";
const ADDITIONS: &str = "additions";

fn main() -> ExitCode {
    match std::env::var(ROLE).as_deref() {
        Ok(EXAMPLE) => return maker_breaker::main(),
        Ok(ADDITIONS) => return graphgames::cli::main(additions::registry()),
        _ => {}
    }
    the_example_matches_the_table();
    the_example_has_every_command();
    the_example_runs_experiments_in_shards();
    a_pass_is_played_and_not_counted();
    a_starting_position_is_heeded_or_refused();
    another_build_solves_its_own_invariants_again();
    moves_may_be_edges();
    families_and_invariants_can_be_added();
    a_mismatch_is_an_error_and_never_a_result();
    println!("the programs with their own registries work");
    ExitCode::SUCCESS
}

fn run(role: &str, desk: &Desk, arguments: &str) -> Ran {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(ROLE, role).current_dir(desk.path(""));
    command.args(shlex::split(arguments).unwrap());
    command.output().unwrap().into()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(words.contains(part), "no `{part}` in:\n{text}");
    }
}

fn a_mismatch_is_an_error_and_never_a_result() {
    let desk = Desk::new();
    let graphs = "[[graphs]]\nfamily = 'path'\nn = '3..5'\n";
    desk.write(
        "e.toml",
        format!("{graphs}[[claims]]\nname = 'zero'\nholds = 'faulty == 0'"),
    );
    for (command, out) in [
        (
            "solve faulty --graphs 'path n=3..5' --verify",
            "graph6,faulty,verified,status\nBg,0,yes,ok\n",
        ),
        // The other side settles the condition, and must not hide the mismatch.
        (
            "check 'faulty == 0 or n > 0' --graphs 'path n=3..5' --verify",
            "",
        ),
        ("check 'faulty == 0' --graphs 'path n=3..5'", ""),
        (
            "hunt faulty --graphs 'trees n=4' --target 1",
            "graph6,faulty,seconds\n",
        ),
        ("run e.toml --verify", ""),
        ("run e.toml --verify", ""),
        ("run e.toml", ""),
    ] {
        let ran = run(ADDITIONS, &desk, command);
        assert_has(
            &ran.err,
            &[
                "mismatch:",
                "the fast solver gives 1, and the textbook solver gives 0",
            ],
        );
        assert_eq!(ran.exits(4), out, "{command}");
        assert!(!desk.path("e/results.csv").exists() && !desk.path("e/claims.csv").exists());
    }
}

fn the_example_matches_the_table() {
    let table = std::fs::read_to_string(project("data/sibling-games-1-to-7.csv")).unwrap();
    let desk = Desk::new();
    desk.write("all.g6", column(&table, "graph6").join("\n"));
    let names = ["dominator_wins", "dominator_wins_staller"];
    for solver in SOLVERS {
        let command = format!("solve {} all.g6 --solver {solver}", names.join(","));
        let found = run(EXAMPLE, &desk, &command).exits(0);
        for name in names {
            assert_eq!(column(&found, name), column(&table, name), "{solver}");
        }
    }
}

fn the_example_has_every_command() {
    let desk = Desk::new();
    let example = |arguments| run(EXAMPLE, &desk, arguments);
    assert_has(
        &example("list").exits(0),
        &["dominator_wins", "maker-breaker"],
    );
    assert_has(&example("play --help").exits(0), &["maker-breaker"]);

    let solved = example("solve n,dominator_wins --graphs 'trees n=2..7' --verify").exits(0);
    assert!(column(&solved, "verified").iter().all(|word| word == "yes"));
    desk.write("trees.csv", solved);
    example("plot trees.csv --x n --y 'mean(dominator_wins)' --out share.svg").exits(0);

    example("check 'dominator_wins_staller implies dominator_wins' --graphs 'graphs n=1..5'")
        .exits(0);
    example("check dominator_wins --graphs 'graphs n=2'").exits(1);
    example("hunt dominator_wins_staller --graphs 'trees n=6' --target 1").exits(0);

    let played = example("play maker-breaker --graphs 'star leaves=3' --out game.svg").exits(0);
    let lines = [
        "winner: Dominator (Dominator to move)",
        "0 Dominator best 1 Staller 2 Staller",
        "Winner: Dominator.",
    ];
    assert_has(&played, &lines);
    assert_has(&desk.read("game.svg"), &["1. Dominator plays 0"]);
    let played = example("play maker-breaker --graphs 'path n=3' --first max").exits(0);
    assert_has(&played, &["0 Dominator 1 Staller best", "Winner: Staller."]);

    example("solve dominator_wins --graphs 'path n=3' --dominated 0")
        .refuses(&["`dominator_wins` cannot start", "dominated"]);
    example("play maker-breaker --graphs 'path n=3' --brushes 0").refuses(&["takes no --brushes"]);
    let too_large = example("solve dominator_wins --graphs 'path n=257'").exits(3);
    assert_eq!(column(&too_large, "status"), ["too-large"]);
}

fn the_example_runs_experiments_in_shards() {
    let experiment = r#"
        invariants = "dominator_wins"
        graphs = [{ family = "cycle n=3..8" }]
        claims = [{ name = "cycles", holds = "dominator_wins" }]
    "#;
    let desk = Desk::new();
    desk.write("mine.toml", experiment);
    run(EXAMPLE, &desk, "run mine.toml --out mine --shard 0/2").exits(0);
    run(EXAMPLE, &desk, "run mine.toml --out mine --shard 1/2").exits(0);
    run(EXAMPLE, &desk, "merge mine").exits(0);
    assert_eq!(
        column(&desk.read("mine/results.csv"), "dominator_wins"),
        ["1"; 6]
    );
    desk.run("run mine.toml --out other")
        .refuses(&["mine.toml, line", "unknown invariant `dominator_wins`"]);
}

fn a_pass_is_played_and_not_counted() {
    let desk = Desk::new();
    let program = |arguments| run(ADDITIONS, &desk, arguments);
    // On forests a pass never helps (Dorbec, Košmrlj and Renault, "The domination game played on
    // unions of graphs"). Beside the 6-cycle it does.
    program("check 'gamma_g == gamma_sp' --graphs 'trees n=1..9'").exits(0);
    program("check 'gamma_g < gamma_sp' --graphs 'path n=1 + cycle n=6'").exits(0);

    desk.write(
        "values.csv",
        program("solve n,gamma_sp --graphs 'path n=2..5'").exits(0),
    );
    program("plot values.csv --x n --y gamma_sp --title '$gamma_sp$' --out values.svg").exits(0);
    let figure = desk.read("values.svg");
    assert!(figure.contains(r"$\gamma_{sp}$"));

    // A pass leaves as many moves as an end of the path does, but is worse for Staller.
    let played = program("play passing --graphs 'path n=3' --first max").exits(0);
    assert_has(
        &played,
        &["moves left: 2", "pass 1 not counted 0 1 best 1 0 2 1 best"],
    );
    let played = program("play passing --graphs 'path n=1' --first max --out game.svg").exits(0);
    assert_has(
        &played,
        &[
            "1 Max pass",
            "after 1 move(s), and 1 more that did not count",
        ],
    );
    program("play passing --graphs 'path n=3' --first max --moves pass,0").exits(0);
    program("play passing --graphs 'path n=3' --moves pass").refuses(&["not legal", "0, 1, 2"]);
}

fn a_starting_position_is_heeded_or_refused() {
    let solve = "solve gamma_sp --graphs 'path n=4' --dominated 0,1,2";
    let solved = run(ADDITIONS, &Desk::new(), solve).exits(0);
    assert_eq!(column(&solved, "gamma_sp"), ["1"]);

    std::panic::set_hook(Box::new(|_| {}));
    let blind = std::panic::catch_unwind(|| {
        GameEntry::from_rules("blind", "", maker_breaker::MakerBreaker::new)
            .starting_from(SetupKind::Dominated);
    });
    _ = std::panic::take_hook();
    assert!(blind.is_err());
}

fn another_build_solves_its_own_invariants_again() {
    let desk = Desk::new();
    for name in ["gamma_sp", "gamma_g"] {
        let experiment = format!("invariants = '{name}'\ngraphs = [{{ family = 'path n=3..8' }}]");
        desk.write(&format!("{name}.toml"), experiment);
        run(ADDITIONS, &desk, &format!("run {name}.toml")).exits(0);
    }
    assert_has(
        &run(ADDITIONS, &desk, "run gamma_sp.toml").err,
        &["reused 6"],
    );

    // A byte more at its end makes another program that still runs.
    let program = std::env::current_exe().unwrap();
    let file = format!("rebuilt{}", std::env::consts::EXE_SUFFIX);
    let copy = format!("cp '{}' {file} && echo >> {file}", program.display());
    desk.shell(&copy).exits(0);
    let rebuilt = |name| {
        desk.shell(&format!("{ROLE}={ADDITIONS} ./{file} run {name}.toml"))
            .err
    };
    assert_has(&rebuilt("gamma_g"), &["reused 6"]);
    let again = rebuilt("gamma_sp");
    assert!(
        again.contains("another build") && !again.contains("reused 6"),
        "{again}"
    );
}

fn moves_may_be_edges() {
    let desk = Desk::new();
    let program = |arguments| run(ADDITIONS, &desk, arguments);
    // The game is Node Kayles on the line graph.
    let on_edges = program("solve arc_nimber --graphs 'path n=2..12'").exits(0);
    let on_vertices = program("solve nimber --graphs 'path n=1..11'").exits(0);
    assert_eq!(
        column(&on_edges, "arc_nimber"),
        column(&on_vertices, "nimber")
    );
    let played = program("play arcs --graphs 'path n=6' --moves 0-1 --max random").exits(0);
    assert_has(&played, &["1 Max"]);
    let played = program("play arcs --graphs 'path n=4'").exits(0);
    assert_has(&played, &["nimber: 2", "0-1 1 1-2 0 best 2-3 1"]);

    let undefined = program("solve arc_nimber --graphs 'path n=1'").exits(0);
    assert_eq!(column(&undefined, "arc_nimber"), [""]);
    program("play arcs --graphs 'path n=1'").refuses(&["needs an edge"]);
}

fn families_and_invariants_can_be_added() {
    let desk = Desk::new();
    let program = |arguments| run(ADDITIONS, &desk, arguments);
    program("check 'degree_sum == 2 param.edges' --graphs 'scattered edges=1..5'").exits(0);
    assert_eq!(program("gen scattered edges=1").exits(0), "A_\n");
    program("gen scattered edges=0").refuses(&["edges"]);
    assert_has(&program("list families").exits(0), &["scattered edges"]);
    program("solve sqrt --graphs 'path n=2'").refuses(&["registered too"]);
}
