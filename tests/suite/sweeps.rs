//! Runs that are killed, cut, sharded and changed must give the same tables.

use crate::support::{Desk, column, rows};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::process::Stdio;
use std::time::Duration;

pub const EXPERIMENT: &str = r#"
seed = 3
invariants = ["n", "gamma_g", "nimber"]
keep = "nimber >= 4"

[[graphs]]
family = "trees"
n = "2..13"

[[graphs]]
family = "connected"
n = "7..8"
max_degree = 4

[[graphs]]
family = "gnp"
n = "10..14"
p = 0.3
samples = 40

[[graphs]]
family = "cycle"
n = "3..12"

[[claims]]
name = "half"
holds = "gamma_g <= n/2"
expect = "refuted"

[[claims]]
name = "most"
holds = "max(gamma_g) <= n"
"#;
pub const JOURNAL: &str = "e/journal/shard-0-of-1.log";

/// A desk with the experiment, and the tables of an undisturbed run.
pub fn undisturbed(experiment: &str) -> (Desk, [String; 3]) {
    let desk = Desk::new();
    desk.write("e.toml", experiment)
        .run("run e.toml --out whole --threads 1")
        .exits(0);
    let tables = desk.tables("whole");
    (desk, tables)
}

pub fn wait_until(condition: impl Fn() -> bool) {
    while !condition() {
        std::thread::sleep(Duration::from_micros(200));
    }
}

pub fn size(desk: &Desk, file: &str) -> u64 {
    std::fs::metadata(desk.path(file)).map_or(0, |metadata| metadata.len())
}

#[test]
fn threads_and_shards_change_no_byte() {
    let (desk, whole) = undisturbed(EXPERIMENT);
    desk.run("run e.toml --threads 4").exits(0);
    assert_eq!(desk.tables("e"), whole);
    for shard in 0..7 {
        desk.run(&format!("run e.toml --out parts --shard {shard}/7"))
            .exits(0);
    }
    desk.run("merge parts").exits(0);
    assert_eq!(desk.tables("parts"), whole);
    assert!(desk.run("run e.toml --out parts").err.contains("reused"));
    assert_eq!(desk.tables("parts"), whole);
}

#[test]
fn a_run_that_is_killed_resumes() {
    let (desk, whole) = undisturbed(EXPERIMENT);
    let (full, mut rng, mut killed) = (
        size(&desk, "whole/journal/shard-0-of-1.log"),
        ChaCha8Rng::seed_from_u64(5),
        0,
    );
    while killed < 20 {
        let _ = std::fs::remove_dir_all(desk.path("e"));
        let (moment, mut child) = (
            rng.random_range(1..full * 9 / 10),
            desk.command("run e.toml")
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        wait_until(|| size(&desk, JOURNAL) >= moment || desk.path("e/manifest.json").exists());
        child.kill().unwrap();
        killed += usize::from(!child.wait().unwrap().success());
        desk.run("run e.toml").exits(0);
        assert_eq!(desk.tables("e"), whole);
    }
}

#[test]
fn a_journal_cut_anywhere_resumes_and_other_damage_is_reported() {
    let (desk, whole) = undisturbed(EXPERIMENT);
    desk.run("run e.toml").exits(0);
    let (mut journal, mut rng) = (
        std::fs::read(desk.path(JOURNAL)).unwrap(),
        ChaCha8Rng::seed_from_u64(6),
    );
    for length in [0, 5, journal.len() - 1]
        .into_iter()
        .chain((0..17).map(|_| rng.random_range(0..journal.len())))
    {
        desk.write(JOURNAL, &journal[..length])
            .run("run e.toml")
            .exits(0);
        assert_eq!(desk.tables("e"), whole, "cut at {length}");
    }
    let middle = journal.len() / 2;
    journal[middle] ^= 1;
    desk.write(JOURNAL, &journal)
        .run("run e.toml")
        .refuses(&["shard-0-of-1.log, line", "damaged"]);
    assert_eq!(std::fs::read(desk.path(JOURNAL)).unwrap(), journal);
}

#[test]
fn a_journal_with_windows_line_ends_is_reused() {
    let (desk, whole) = undisturbed(EXPERIMENT);
    let journal = "whole/journal/shard-0-of-1.log";
    desk.write(journal, desk.read(journal).replace('\n', "\r\n"));
    let ran = desk.run("run e.toml --out whole");
    assert!(ran.err.contains("reused 4,779"), "{ran:?}");
    assert_eq!(desk.tables("whole"), whole);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_a_folder_that_resumes() {
    let (desk, whole) = undisturbed(EXPERIMENT);
    // With the signal ignored, a write beyond the limit fails as it does on a full disk.
    desk.shell("trap '' XFSZ; ulimit -f 20; graphgames run e.toml")
        .refuses(&["cannot write", "run the same command again"]);
    assert!(desk.run("run e.toml").err.contains("reused"));
    assert_eq!(desk.tables("e"), whole);
}

#[test]
#[cfg(unix)]
fn a_running_folder_is_locked_and_a_signal_stops_the_run() {
    let desk = Desk::new();
    desk.write(
        "e.toml",
        "invariants = 'nimber'\n[[graphs]]\nfamily = 'gnp'\nn = '5,120'\np = 0.06",
    );
    for signal in ["INT", "TERM"] {
        let (before, child) = (
            size(&desk, JOURNAL),
            desk.command("run e.toml --memory 64MiB")
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        wait_until(|| size(&desk, JOURNAL) > before);
        desk.run("run e.toml").refuses(&["another run"]);
        desk.shell(&format!("kill -{signal} {}", child.id()))
            .exits(0);
        let ran = crate::support::Ran::from(child.wait_with_output().unwrap());
        assert!(
            ran.code == 130
                && ran.err.contains("run the same command again")
                && !desk.path("e/results.csv").exists(),
            "{ran:?}"
        );
    }
}

#[test]
fn a_folder_that_holds_something_else_is_refused() {
    let (desk, _) = undisturbed(EXPERIMENT);
    desk.write("other.toml", EXPERIMENT)
        .run("run other.toml --out whole")
        .refuses(&["holds the experiment `e`"]);
    desk.run("run e.toml --out .")
        .refuses(&["not a run folder"]);
}

#[test]
fn a_changed_experiment_reuses_only_what_still_holds() {
    let figure = format!("{EXPERIMENT}\n[[figures]]\nname = 'f'\nx = 'n'\ny = 'max(nimber/n)'");
    for (changed, reused) in [
        (
            EXPERIMENT
                .replace("2..13", "1..14")
                .replace("samples = 40", "samples = 50"),
            Some("4,779"),
        ),
        (figure, Some("4,779")),
        (
            EXPERIMENT.replace(r#""gamma_g", "nimber"]"#, r#""nimber"]"#),
            Some("4,779"),
        ),
        (
            EXPERIMENT.replace("samples = 40", "samples = 21"),
            Some("4,579"),
        ),
        (EXPERIMENT.replace("seed = 3", "seed = 4"), None),
        (EXPERIMENT.replace("nimber >= 4", "nimber >= 3"), None),
        (EXPERIMENT.replace("n/2", "n/3"), None),
    ] {
        let (desk, fresh) = undisturbed(&changed);
        // Several threads would split batches by chance, and so vary what a narrower range can reuse.
        desk.write("e.toml", EXPERIMENT)
            .run("run e.toml --threads 1")
            .exits(0);
        let ran = desk.write("e.toml", &changed).run("run e.toml");
        assert!(
            reused.map_or(!ran.err.contains("reused"), |count| ran
                .err
                .contains(&format!("reused {count}"))),
            "{ran:?}"
        );
        assert_eq!(desk.tables("e"), fresh);
    }
}

#[test]
fn a_changed_graph_file_is_solved_again() {
    let desk = Desk::new();
    desk.write("e.toml", "invariants = 'm'\n[[graphs]]\nfile = 'g.g6'");
    for (graph, size) in [("Bw", "3"), ("Bg", "2")] {
        desk.write("g.g6", graph).run("run e.toml").exits(0);
        assert_eq!(column(&desk.read("e/results.csv"), "m"), [size]);
    }
}

#[test]
fn undecided_graphs_are_rows_and_are_retried_with_higher_limits() {
    let experiment = "solver = 'textbook'\nkeep = 'n < 0'\n[[graphs]]\nfamily = 'queen'\nn = '3,8,4'\n[[claims]]\nname = 'c'\nholds = 'nimber < 9'";
    let (desk, whole) = undisturbed(experiment);
    for limit in ["--memory 100KiB", "--memory 100KiB", "--timeout 1us"] {
        desk.run(&format!("run e.toml {limit}")).exits(3);
        let (claim, results) = (
            &rows(&desk.read("e/claims.csv"))[0],
            desk.read("e/results.csv"),
        );
        assert_eq!(
            [&claim["verdict"], &claim["checked"], &claim["undecided"]],
            ["undecided", "2", "1"]
        );
        assert_eq!(
            column(&results, "status"),
            [limit[2..].split(' ').next().unwrap()]
        );
    }
    assert!(desk.run("run e.toml").err.contains("reused 2 graphs"));
    assert_eq!(desk.tables("e"), whole);
}

#[test]
fn merge_refuses_shards_by_name() {
    let desk = Desk::new();
    let run = |options: &str| desk.run(&format!("run e.toml --shard {options}"));
    desk.write(
        "e.toml",
        "invariants = 'm'\n[[graphs]]\nfamily = 'gnp'\nn = 9\np = 0.5\nsamples = 30",
    );
    run("0/3").exits(0);
    desk.run("merge e").refuses(&["missing shards: 1/3, 2/3"]);
    run("1/4").refuses(&["another number of shards"]);
    run("1/3 --seed 9").exits(0);
    run("2/3").exits(0);
    desk.run("merge e").refuses(&["mismatched shards: 1/3"]);
    run("1/3").exits(0);
    let journal = desk.read("e/journal/shard-2-of-3.log");
    desk.write("e/journal/copy-of-3.log", &journal)
        .run("merge e")
        .refuses(&["shard 2/3 is there twice"]);
    std::fs::remove_file(desk.path("e/journal/copy-of-3.log")).unwrap();
    desk.write(
        "e/journal/shard-2-of-3.log",
        &journal[..journal.len() - 200],
    )
    .run("merge e")
    .refuses(&["unfinished shards: 2/3"]);
    assert!(
        desk.run("submit e.toml --shards 3 --print")
            .exits(0)
            .contains("#SBATCH --array=2\n")
    );
    run("2/3").exits(0);
    desk.run("merge e").exits(0);
    assert_eq!(rows(&desk.read("e/results.csv")).len(), 30);
}

#[test]
fn the_summary_covers_graphs_that_are_not_kept() {
    let (desk, [results, summary, _]) = undisturbed(EXPERIMENT);
    assert!(
        column(&results, "nimber")
            .iter()
            .all(|nimber| nimber.parse::<u32>().unwrap() >= 4)
    );
    let summary = rows(&summary);
    let find = |graphs: &str| {
        summary
            .iter()
            .find(|row| {
                [&row["graphs"], &row["param.n"], &row["invariant"]] == [graphs, "10", "gamma_g"]
            })
            .unwrap()
    };
    assert_eq!(
        ["count", "max", "mean_low"].map(|name| &find("trees")[name]),
        ["106", "6", ""]
    );
    assert!(
        find("trees")["histogram"].ends_with("6: 2}")
            && find("gnp")["mean_low"] < find("gnp")["mean"]
    );
    assert!(
        desk.run("run e.toml --dry-run")
            .exits(0)
            .starts_with("graphs: at most")
            && !desk.path("e").exists()
    );
}
