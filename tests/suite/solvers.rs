//! Values that a plausible shortcut gets wrong, and searches that must stay within their limits.

use crate::support::{Desk, column};
use graphgames::games::{Method, Player, Solver, brushing};
use graphgames::graph::graph6;

fn solve(input: &str, arguments: &str) -> Vec<String> {
    let output = Desk::new()
        .pipe(input, &format!("solve {arguments}"))
        .exits(0);
    let invariant = arguments.split(' ').next().unwrap().trim_matches('\'');
    column(&output, invariant)
}

const SOLVERS: [&str; 4] = ["fast", "no-symmetry", "plain", "textbook"];

#[test]
fn brushing_moves_are_skipped_only_by_what_they_fire() {
    for solver in SOLVERS {
        let option = format!("--solver {solver}");
        assert_eq!(solve("H?`adIQ", &format!("b_g {option}")), ["7"]);
        assert_eq!(solve("IQkEGH`DO", &format!("b_g_max {option}")), ["9"]);
        assert_eq!(solve("FCQrO", &format!("'b_gp_max(1/2)' {option}")), ["3"]);
    }
}

#[test]
fn smaller_needs_can_last_longer() {
    let graph = graph6::parse("IQkEGH`DO").unwrap();
    let [short, long] = [2, 8].map(|last| {
        let mut game = brushing::Game::new(&graph);
        for (v, brushes) in [(3, 2), (1, 3), (6, 1), (last, 1)] {
            game.place(v, brushes);
        }
        game
    });
    assert!(
        long.needs()
            .iter()
            .zip(short.needs())
            .all(|(long, short)| long <= short)
    );
    for method in [Method::Fast, Method::Textbook] {
        let solver = &mut Solver::with(method, 1 << 28, 1);
        assert_eq!(short.length(Player::Min, solver), Ok(1));
        assert_eq!(long.length(Player::Min, solver), Ok(2));
    }
}

#[test]
fn a_large_star_beside_a_graph_does_not_confuse_the_fingerprints() {
    let check = "check 'gamma_g == relabelled(gamma_g)' --graphs 'connected n=8 + star leaves=27'";
    assert!(Desk::new().run(check).exits(0).starts_with("holds"));
}

#[test]
fn a_predominated_vertex_is_no_more_playable_in_the_connected_game() {
    for solver in SOLVERS {
        let star = format!("--graphs 'star leaves=4' --dominated 1 --solver {solver}");
        assert_eq!(solve("", &format!("gamma_cg {star}")), ["1"]);
        // After a move on an end, its neighbour would dominate nothing new.
        let path = format!("--graphs 'path n=5' --dominated 2 --solver {solver}");
        assert_eq!(solve("", &format!("gamma_cg_staller {path}")), ["inf"]);
        assert_eq!(solve("", &format!("gamma_cg {path}")), ["3"]);
    }
    let verified =
        Desk::new().run("solve gamma_cg --graphs 'star leaves=4' --dominated 1 --verify");
    assert!(verified.exits(0).ends_with(",1,yes,ok\n"));
}

#[test]
fn the_plain_numbers_heed_the_starting_position() {
    for solver in SOLVERS {
        let path = format!("--graphs 'path n=6,30' --dominated 0,1,2 --solver {solver}");
        assert_eq!(solve("", &format!("gamma {path}")), ["1", "9"]);
        let star = format!("--graphs 'star leaves=6' --brushes 1=1,2=1 --solver {solver}");
        assert_eq!(solve("", &format!("b {star}")), ["1"]);
    }
    let desk = Desk::new();
    desk.run("check 'gamma <= gamma_g' --graphs 'connected n=3..6' --dominated 0,1")
        .exits(0);
    desk.run("check 'b <= b_g' --graphs 'connected n=3..6' --brushes 0=2")
        .exits(0);
}

#[test]
fn a_long_game_does_not_overflow_the_stack() {
    for solver in ["fast", "no-symmetry"] {
        let options = format!("--graphs 'path n=2' --threads 1 --solver {solver}");
        assert_eq!(solve("", &format!("'b_gp(20000)' {options}")), ["39999"]);
    }
    for solver in ["plain", "textbook"] {
        let options =
            format!("--graphs 'path n=2' --threads 1 --solver {solver} --brushes 0=19999");
        assert_eq!(solve("", &format!("'b_gp_max(20000)' {options}")), ["2"]);
    }
}

#[test]
fn a_slow_step_heeds_the_timeout() {
    let ran = Desk::new().run("solve b --graphs 'grid rows=64 cols=64' --timeout 0.2s");
    assert_eq!(column(&ran.exits(3), "status"), ["timeout"]);
}

#[cfg(target_os = "linux")]
#[test]
fn wide_and_deep_searches_stay_within_their_memory() {
    /// The limit below, and what the program takes before it solves anything.
    const MOST_KIB: u64 = (50 + 25) << 10;
    for job in [
        "gamma_lg --graphs 'cycle n=2048'",
        "b_g --graphs 'random-tree n=2000' --threads 8",
        "b_g --graphs 'grid rows=30 cols=30' --solver plain",
    ] {
        let mut command = Desk::new().command(&format!("solve {job} --memory 50MiB --timeout 2s"));
        command.current_dir("/").stdout(std::process::Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut peak_kib = 0;
        let status = loop {
            let report = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            if let Some(peak) = report.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
                peak_kib = peak.trim().trim_end_matches(" kB").parse().unwrap();
            }
            match child.try_wait().unwrap() {
                Some(status) => break status,
                None => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
        };
        assert_eq!(status.code(), Some(3), "{job}");
        assert!(
            (1..MOST_KIB).contains(&peak_kib),
            "{job} took {peak_kib} KiB"
        );
    }
}
