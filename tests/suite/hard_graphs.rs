//! One long search survives being stopped, and is spread over shards.

use crate::slurm::cluster;
use crate::support::{Desk, Ran, column};
use crate::sweeps::{undisturbed, wait_until};
use std::process::{Child, Stdio};

/// An experiment that does not end by itself.
const ENDLESS: &str = "invariants = 'nimber'\n[[graphs]]\nfamily = 'gnp'\nn = 160\np = 0.06\n";
/// A search of about a million positions.
const HARD: &str =
    "invariants = 'nimber'\nsolver = 'plain'\n[[graphs]]\nfamily = 'gnp'\nn = 53\np = 0.25\n";

fn start(desk: &Desk, arguments: &str) -> Child {
    let mut command = desk.command(arguments);
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The files in checkpoints that hold many results.
fn files(desk: &Desk) -> usize {
    let listed = |path| std::fs::read_dir(path).into_iter().flatten().flatten();
    listed(desk.path("e/checkpoints"))
        .flat_map(|graph| listed(graph.path()))
        .filter(|file| {
            file.metadata()
                .is_ok_and(|metadata| metadata.len() > 1 << 16)
        })
        .count()
}

/// How many positions a shard says that it has searched. It is silent about a few.
fn positions(log: &str) -> u64 {
    let number = |(_, rest): (&str, &str)| rest.split(' ').next().unwrap().parse().unwrap();
    log.split_once("searched ").map_or(0, number)
}

#[test]
#[cfg_attr(not(unix), ignore = "needs the signals of Unix")]
fn a_search_that_is_killed_goes_on() {
    let desk = Desk::new();
    desk.write("e.toml", ENDLESS);
    for (run, signal) in ["KILL", "TERM", "INT"].into_iter().enumerate() {
        let child = start(&desk, "run e.toml --memory 64MiB --threads 2");
        wait_until(|| files(&desk) > run);
        desk.shell(&format!("kill -{signal} {}", child.id()))
            .exits(0);
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.err.contains("going on from"), run > 0, "{ran:?}");
    }
}

#[test]
fn the_same_command_goes_on_after_a_timeout() {
    let desk = Desk::new();
    desk.write("e.toml", ENDLESS);
    let options = |millis| format!("--memory 64MiB --threads 1 --timeout {millis}ms");
    let leaves_a_checkpoint = |&millis: &u64| {
        desk.run(&format!("run e.toml {}", options(millis)))
            .exits(3);
        desk.path("e/checkpoints").exists()
    };
    let millis = (8..16).map(|power| 1 << power).find(leaves_a_checkpoint);
    let options = options(millis.unwrap());
    let script = desk.run(&format!("submit e.toml --shards 1 --print {options}"));
    assert!(script.exits(0).contains("--array=0"));
    let again = desk.run(&format!("run e.toml {options}"));
    assert!(
        again.code == 3 && !again.err.contains("reused"),
        "{again:?}"
    );
    assert_eq!(column(&desk.read("e/results.csv"), "status"), ["timeout"]);

    std::fs::remove_dir_all(desk.path("e/checkpoints")).unwrap();
    let afresh = desk.run(&format!("run e.toml {options}"));
    assert!(afresh.err.contains("reused 1 graphs"), "{afresh:?}");
}

#[test]
#[cfg_attr(not(unix), ignore = "needs the signals of Unix")]
fn a_checkpoint_that_cannot_be_written_does_not_stop_the_search() {
    let (desk, whole) = undisturbed(HARD);
    assert!(!desk.path("whole/checkpoints").exists());
    // With the signal ignored, a write beyond the limit fails as it does on a full disk.
    let ran = desk.shell("trap '' XFSZ; ulimit -f 100; graphgames run e.toml --memory 32MiB");
    assert!(
        ran.code == 0 && ran.err.contains("cannot write the checkpoint"),
        "{ran:?}"
    );
    assert_eq!(desk.tables("e"), whole);
}

#[test]
fn shards_search_one_graph_together() {
    let (desk, whole) = undisturbed(HARD);
    let shard = |index| start(&desk, &format!("run e.toml --threads 2 --shard {index}/3"));
    for child in [0, 1, 2].map(shard) {
        Ran::from(child.wait_with_output().unwrap()).exits(0);
    }
    desk.run("merge e").exits(0);
    assert_eq!(desk.tables("e"), whole);
    assert_eq!(files(&desk), 0);
}

#[test]
fn no_shard_repeats_the_work_of_another() {
    let (desk, whole) = undisturbed(HARD);
    // In one of these orders the graph's own shard is first, and in the other last.
    for (folder, order) in [("a", [0, 1]), ("b", [1, 0])] {
        let [first, second] = order.map(|index| {
            let arguments = format!("run e.toml --out {folder} --threads 1 --shard {index}/2");
            let ran = desk.run(&arguments);
            assert_eq!(ran.code, 0, "{ran:?}");
            positions(&ran.err)
        });
        assert!(3 * second < first, "{first} positions, and then {second}");
        desk.run(&format!("merge {folder}")).exits(0);
        assert_eq!(desk.tables(folder), whole);
        assert!(!desk.path(folder).join("checkpoints").exists());
    }
}

#[test]
#[ignore = "needs Slurm: run under scripts/with-slurm"]
fn slurm_spreads_one_graph() {
    let _turn = cluster();
    let desk = Desk::new();
    desk.write("e.toml", ENDLESS);
    let submit = "submit e.toml --shards 2 --mem 200M";
    desk.run(submit).exits(0);
    // Both shards work on the one graph, and are submitted again if they are cancelled.
    wait_until(|| files(&desk) >= 2);
    desk.shell("scancel --me; while [ -n \"$(squeue -h)\" ]; do sleep 0.2; done")
        .exits(0);
    assert!(
        desk.run(&format!("{submit} --print"))
            .exits(0)
            .contains("--array=0-1")
    );

    let (desk, whole) = undisturbed(HARD);
    desk.run(&format!("{submit} --wait")).exits(0);
    assert_eq!(desk.tables("e"), whole);
    assert_eq!(files(&desk), 0);
}
