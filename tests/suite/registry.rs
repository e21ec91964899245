//! The games that the registry offers: their values, starting positions and play.

use crate::support::{Desk, SOLVERS, column, project};
use graphgames::games::{Misere, Player};
use graphgames::registry::{GameEntry, Registry};

#[test]
fn the_sibling_games_match_the_table() {
    let table = std::fs::read_to_string(project("data/sibling-games-1-to-7.csv")).unwrap();
    let input = column(&table, "graph6").join("\n");
    let names = ["iota_g", "iota_g_staller", "i_g", "i_g_max", "misere_wins"];
    for solver in SOLVERS {
        let command = format!("solve {} --solver {solver}", names.join(","));
        let found = Desk::new().pipe(&input, &command).exits(0);
        for name in names {
            assert_eq!(
                column(&found, name),
                column(&table, name),
                "{name} {solver}"
            );
        }
    }
}

#[test]
fn the_isolation_game_starts_from_a_position_and_takes_large_graphs() {
    let desk = Desk::new();
    for solver in SOLVERS {
        // No edge of the path is left, or only its first one.
        for (dominated, length) in [("1,3,5", "0"), ("2,4,5", "1")] {
            let options = format!("--dominated {dominated} --brushes 0 --solver {solver}");
            let found = desk.run(&format!("solve iota_g --graphs 'path n=7' {options}"));
            assert_eq!(column(&found.exits(0), "iota_g"), [length]);
        }
    }
    let star = desk.run("solve iota_g --graphs 'star leaves=260'").exits(0);
    assert_eq!(column(&star, "iota_g"), ["1"]);
    let played = desk.run("play isolation --graphs 'path n=7' --dominated 2,4,5");
    assert!(played.exits(0).starts_with("moves left: 1 (Dominator"));
}

#[test]
fn a_position_that_a_game_cannot_heed_is_refused() {
    let desk = Desk::new();
    for command in [
        "solve i_g",
        "solve 'max_edge_deleted(i_g_max)'",
        "check misere_wins",
    ] {
        desk.run(&format!("{command} --graphs 'path n=4' --dominated 0"))
            .refuses(&["cannot start from a position with `dominated`"]);
    }
    for (arguments, option) in [
        ("kayles --dominated 0", "--dominated"),
        ("isolation --brushes 0", "--brushes"),
        ("domination --p 1/2", "--p"),
    ] {
        desk.run(&format!("play {arguments} --graphs 'path n=4'"))
            .refuses(&["takes no", option]);
    }
    let coupled = desk.run("solve 'coupled_length(1)' --graphs 'path n=4' --brushes 1");
    assert_eq!(column(&coupled.exits(0), "coupled_length(1)"), [""]);
}

#[test]
fn every_game_is_played_and_drawn() {
    let desk = Desk::new();
    for game in Registry::builtin().games() {
        let name = game.name;
        for players in ["--first max", "--min random --max random"] {
            let command = format!("play {name} --graphs 'cycle n=7' {players} --out {name}.svg");
            assert!(
                desk.run(&command).exits(0).contains("The game ends"),
                "{command}"
            );
            assert!(
                desk.read(&format!("{name}.svg")).contains(" plays "),
                "{command}"
            );
        }
    }
}

#[test]
fn a_stranded_game_is_said_to_be_infinite() {
    let desk = Desk::new();
    // No move may cross the dominated middle of the path, as it would dominate nothing new.
    let command = "play connected --graphs 'path n=7' --dominated 2,3,4 --out game.svg";
    let played = desk.run(command).exits(0);
    assert!(played.starts_with("moves left: inf "), "{played}");
    assert!(played.contains("The game cannot be finished"), "{played}");
}

#[test]
fn reaching_a_dominated_vertex_costs_no_points() {
    let gains = |played: String| -> Vec<usize> {
        let gain = |line: &str| {
            line.strip_suffix(" points")?
                .rsplit(' ')
                .next()?
                .parse()
                .ok()
        };
        played.lines().filter_map(gain).collect()
    };
    // The dominated vertex 3 is unplayable until the move 2 reaches it.
    let command = "play connected - --dominated 3 --moves 0,1";
    let edges = "0 1\n1 2\n2 3\n3 4\n2 5\n";
    assert_eq!(gains(Desk::new().pipe(edges, command).exits(0)), [5, 5]);
}

#[test]
fn plain_evaluates_without_theorems() {
    let desk = Desk::new();
    let claim = "plain(gamma_g) == gamma_g and plain(nimber) == nimber and plain(b_g) == b_g";
    desk.run(&format!("check '{claim}' --graphs 'connected n=5'"))
        .exits(0);
    let ran = desk.run("solve 'plain(gamma_g)' --graphs 'path n=5' --verify");
    assert!(ran.err.ends_with("by second solver\n"), "{ran:?}");
    let ran = desk.run("solve 'plain(mw)' --graphs 'path n=5'");
    assert!(ran.err.contains("no confirmation"), "{ran:?}");
}

#[test]
fn the_main_invariants_are_listed_before_those_of_the_papers() {
    let listed = Desk::new().run("list invariants").exits(0);
    let (main, papers) = listed.split_once("Invariants for the papers").unwrap();
    assert!(main.contains("misere_wins") && !main.contains("bujtas_worst"));
    assert!(papers.contains("bujtas_worst") && !papers.contains("misere_wins"));
}

#[test]
#[should_panic = "the name `nimber` is taken"]
fn a_name_cannot_be_registered_twice() {
    let game = GameEntry::from_rules("mine", "Mine", Misere::new);
    Registry::builtin().add_game(game.value("nimber", Player::Min, "another"));
}
