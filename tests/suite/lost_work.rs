//! No command destroys a user's files or results, or passes off old results as new.

use crate::support::{Desk, column};
use crate::sweeps::{JOURNAL, size, wait_until};
use std::path::MAIN_SEPARATOR;
use std::process::{Child, Command, Stdio};

const PATHS: &str = "invariants = 'm'\n[[graphs]]\nfamily = 'path'\nn = '2..5'\n";
/// An experiment that does not end by itself.
const ENDLESS: &str = "invariants = 'nimber'\n[[graphs]]\nfamily = 'gnp'\nn = 120\np = 0.06\n";

fn with_claim(holds: &str) -> String {
    format!("{PATHS}[[claims]]\nname = 'c'\nholds = '{holds}'")
}

/// Starts `command`, and waits until it has written to `journal`.
fn start(desk: &Desk, mut command: Command, journal: &str) -> Child {
    let before = size(desk, journal);
    let child = command
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| size(desk, journal) > before);
    child
}

#[test]
#[cfg(unix)]
fn a_hangup_does_not_stop_a_run_under_nohup() {
    let desk = Desk::new();
    desk.write("e.toml", ENDLESS);
    let mut nohup = Command::new("nohup");
    nohup
        .arg(crate::support::PROGRAM)
        .args([
            "run",
            "e.toml",
            "--timeout=2s",
            "--threads=1",
            "--memory=64MiB",
        ])
        .current_dir(desk.path(""));
    let child = start(&desk, nohup, JOURNAL);
    desk.shell(&format!("kill -HUP {}", child.id())).exits(0);
    let ran = crate::support::Ran::from(child.wait_with_output().unwrap());
    assert_eq!(ran.code, 3, "{ran:?}");
    assert_eq!(column(&desk.read("e/results.csv"), "status"), ["timeout"]);
}

#[test]
fn a_folder_called_journal_does_not_make_a_run_folder() {
    let desk = Desk::new();
    desk.write("e.toml", PATHS);
    desk.shell("mkdir -p paper/journal paper/kayles-values/journal")
        .exits(0);
    desk.write("paper/results.csv", "mine")
        .write("paper/claims.csv", "mine");
    desk.run("run e.toml --out paper")
        .refuses(&["not a run folder"]);
    desk.write("paper/journal/latex.log", "")
        .run("run e.toml --out paper --shard 0/1")
        .refuses(&["not a run folder"]);
    desk.run("reproduce kayles --out paper")
        .refuses(&["no run of reproduce"]);
    assert_eq!(desk.read("paper/results.csv"), "mine");
    assert_eq!(desk.read("paper/claims.csv"), "mine");
}

#[test]
fn a_namesake_does_not_replace_the_results_of_an_experiment() {
    let desk = Desk::new();
    desk.shell("mkdir A B").exits(0);
    desk.write("A/e.toml", PATHS)
        .write("B/e.toml", PATHS.replace("path", "complete"));
    desk.write("other.toml", PATHS).run("run A/e.toml").exits(0);
    let tables = desk.tables("e");
    for command in [
        "run B/e.toml",
        "run B/e.toml --shard 1/2",
        "submit B/e.toml --shards 2 --print",
    ] {
        desk.run(command)
            .refuses(&["holds the results of", &format!("A{MAIN_SEPARATOR}e.toml")]);
    }
    desk.run("run other.toml --out e --shard 0/2")
        .refuses(&["holds the experiment `e`"]);
    assert_eq!(desk.tables("e"), tables);

    // The same text is another experiment if it names a file beside it.
    for (folder, graph) in [("A", "Bw"), ("B", "Bg")] {
        desk.write(
            &format!("{folder}/f.toml"),
            "invariants = 'm'\n[[graphs]]\nfile = 'g.g6'",
        );
        desk.write(&format!("{folder}/g.g6"), graph);
    }
    desk.run("run A/f.toml").exits(0);
    desk.run("run B/f.toml").refuses(&["holds the results of"]);
}

#[test]
fn an_experiment_that_is_moved_or_copied_with_its_folder_goes_on() {
    let desk = Desk::new();
    desk.shell("mkdir -p A/experiments").exits(0);
    desk.write("A/experiments/e.toml", PATHS);
    desk.run("run A/experiments/e.toml --out A/runs/e").exits(0);
    desk.shell("cp -r A B").exits(0);
    desk.write("B/experiments/e.toml", PATHS.replace("2..5", "2..6"));
    let copied = desk.run("run B/experiments/e.toml --out B/runs/e");
    assert!(copied.err.contains("reused 4 graphs"), "{copied:?}");

    desk.shell("rm B/experiments/e.toml").exits(0);
    desk.write("e.toml", PATHS.replace("2..5", "2..7"));
    let moved = desk.run("run e.toml --out B/runs/e");
    assert!(moved.err.contains("reused 5 graphs"), "{moved:?}");
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new();
    desk.write("t.csv", "n\n1\n2\n").write("g.svg", "Bw\n");
    // On Windows a symbolic link needs a privilege.
    let link = if cfg!(windows) { "ln" } else { "ln -s" };
    desk.shell(&format!("{link} t.csv link.csv")).exits(0);
    for command in [
        "plot t.csv --x n --to svg --out t.csv",
        "plot link.csv --x n --to svg --out ./t.csv",
        "plot --x n --to svg --out t.csv < t.csv",
        "draw g.svg --format graph6 --out g.svg",
        "draw --out g.svg < g.svg",
        "play kayles g.svg --format graph6 --out g.svg",
    ] {
        desk.shell(&format!("graphgames {command}"))
            .refuses(&["is an input"]);
    }
    assert_eq!(desk.read("t.csv"), "n\n1\n2\n");
    assert_eq!(desk.read("g.svg"), "Bw\n");
    desk.run("plot t.csv --x n --out g.svg").exits(0);

    desk.write("e.toml", PATHS).run("run e.toml").exits(0);
    let tables = desk.tables("e");
    desk.write(
        "e.toml",
        "invariants = 'n'\n[[graphs]]\nfile = 'e/results.csv'",
    );
    desk.run("run e.toml").refuses(&["results.csv is an input"]);
    assert_eq!(desk.tables("e"), tables);
}

#[test]
fn merge_gives_the_verdict_of_the_latest_run() {
    let desk = Desk::new();
    let run_shards = || {
        desk.run("run e.toml --shard 0/2").exits(0);
        desk.run("run e.toml --shard 1/2").exits(0);
    };
    let verdicts = || column(&desk.read("e/claims.csv"), "verdict");
    desk.write("e.toml", with_claim("m < n"));
    run_shards();
    desk.write("e.toml", with_claim("m > n"))
        .run("run e.toml")
        .exits(1);
    desk.run("merge e").exits(1);
    assert_eq!(verdicts(), ["refuted"]);

    desk.write("e.toml", with_claim("max(m) < 9"));
    run_shards();
    desk.run("merge e").exits(0);
    assert_eq!(verdicts(), ["holds"]);

    // This edit needs no new values, but the merge must still hear of it.
    desk.write("e.toml", with_claim("max(m) < 2"));
    let script = desk.run("submit e.toml --shards 2 --print").exits(0);
    assert!(script.contains("--array=0-1"), "{script}");
    desk.run("run e.toml --shard 1/2").exits(0);
    desk.run("merge e").exits(1);
}

#[test]
fn a_merge_that_is_refused_leaves_the_outputs() {
    let desk = Desk::new();
    desk.write("e.toml", "invariants = 'm'\n[[graphs]]\nfile = 'g.g6'");
    desk.write("g.g6", "Bw").run("run e.toml").exits(0);
    let manifest = desk.read("e/manifest.json");
    desk.write("g.g6", "Bg")
        .run("merge e")
        .refuses(&["has not finished"]);
    assert_eq!(desk.read("e/manifest.json"), manifest);
}

#[test]
fn an_interrupted_run_does_not_look_finished() {
    let desk = Desk::new();
    desk.write("e.toml", with_claim("m < n"));
    desk.run("run e.toml --shard 0/2").exits(0);
    desk.run("run e.toml --shard 1/2").exits(0);
    desk.run("run e.toml").exits(0);
    desk.write("e.toml", ENDLESS);
    let mut child = start(&desk, desk.command("run e.toml --memory 64MiB"), JOURNAL);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(desk.shell("ls e").exits(0), "figures\njournal\n");
    desk.run("merge e").refuses(&["unfinished"]);
}

#[test]
fn figures_may_not_differ_only_in_case() {
    let figure = |name| format!("[[figures]]\nname = '{name}'\nx = 'm'\n");
    Desk::new()
        .write("e.toml", format!("{PATHS}{}{}", figure("γ"), figure("Γ")))
        .run("run e.toml")
        .refuses(&["two figures are called"]);
}

#[test]
fn a_renamed_figure_leaves_no_old_files() {
    let desk = Desk::new();
    let with_figure = |name| format!("{PATHS}[[figures]]\nname = '{name}'\nx = 'm'");
    desk.write("e.toml", with_figure("old"))
        .run("run e.toml")
        .exits(0);
    desk.write("e/figures/mine.svg", "");
    desk.write("e.toml", with_figure("new"))
        .run("run e.toml")
        .exits(0);
    assert_eq!(
        desk.shell("ls e/figures").exits(0),
        "mine.svg\nnew.pdf\nnew.png\nnew.svg\n"
    );
}
