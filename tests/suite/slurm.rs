//! Job scripts, and jobs on a real Slurm.

use crate::support::{Desk, Ran};
use crate::sweeps::{EXPERIMENT, undisturbed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Lets one test at a time have the queue.
pub fn cluster() -> MutexGuard<'static, ()> {
    static CLUSTER: Mutex<()> = Mutex::new(());
    CLUSTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits until the queue is down to `jobs` jobs and tasks.
fn await_queue(desk: &Desk, jobs: usize) {
    let is_down = format!("[ $(squeue --all --array --noheader | wc -l) = {jobs} ]");
    let script =
        format!("for _ in $(seq 600); do {is_down} && exit; sleep 0.2; done; squeue; exit 1");
    desk.shell(&script).exits(0);
}

/// The ids of the arrays that were submitted.
fn arrays(submission: &Ran) -> Vec<&str> {
    assert_eq!(submission.code, 0, "{submission:?}");
    let lines = submission.err.lines();
    lines
        .filter(|line| line.starts_with("Submitted shards"))
        .filter_map(|line| line.rsplit(' ').next())
        .collect()
}

/// The values that the printed scripts give to an option.
fn printed(desk: &Desk, arguments: &str, option: &str) -> Vec<String> {
    let scripts = desk
        .run(&format!("submit e.toml --print {arguments}"))
        .exits(0);
    let start = format!("#SBATCH --{option}=");
    let values = scripts.lines().filter_map(|line| line.strip_prefix(&start));
    values.map(String::from).collect()
}

#[test]
fn many_shards_take_several_arrays_and_one_merge() {
    let desk = Desk::new();
    desk.write("e.toml", EXPERIMENT);
    let arguments = "--shards 2500 --throttle 50 -- --qos=low";
    assert_eq!(
        printed(&desk, arguments, "array"),
        ["0-1000%50", "0-1000%50", "0-497%50"]
    );
    assert_eq!(printed(&desk, arguments, "qos"), ["low"; 4]);
    assert_eq!(printed(&desk, arguments, "output")[3], "merge.log");
}

#[test]
fn sizes_mean_what_they_do_to_slurm() {
    let desk = Desk::new();
    desk.write("e.toml", EXPERIMENT);
    for size in ["8G", "8GB", "8gb", "8GiB", "8192", "8192MB", "8388608K"] {
        let asked = printed(&desk, &format!("--shards 2 --mem {size}"), "mem");
        assert_eq!(asked, ["8192M"; 2], "{size}");
    }
}

#[test]
fn options_that_would_break_the_jobs_are_refused() {
    let desk = Desk::new();
    for (option, cause) in [
        ("--array=0-9", "controls --array"),
        ("--depend=afterok:7", "controls --depend"),
        ("-q low", "--NAME=VALUE"),
        ("'--qos=a\necho'", "line break"),
    ] {
        desk.run(&format!("submit e.toml --shards 2 --print -- {option}"))
            .refuses(&[cause]);
    }
}

#[test]
#[cfg(unix)]
fn a_finished_shard_is_submitted_again_only_with_higher_limits() {
    let desk = Desk::new();
    let experiment =
        "solver = 'textbook'\ninvariants = 'nimber'\n[[graphs]]\nfamily = 'queen'\nn = 8";
    desk.write("e.toml", experiment);
    for (same, higher) in [
        ("--memory 100KiB", "--memory 101KiB"),
        ("--mem 1M --timeout 1ms", "--mem 2M --timeout 1ms"),
        ("--timeout 1ms", "--timeout 2ms"),
    ] {
        let _ = std::fs::remove_dir_all(desk.path("e"));
        let submit = format!("submit e.toml --shards 2 --print {same}");
        desk.write("job.sh", desk.run(&submit).exits(0))
            .shell("SLURM_ARRAY_TASK_ID=0 sh job.sh && SLURM_ARRAY_TASK_ID=1 sh job.sh")
            .exits(0);
        desk.run(&submit).refuses(&["every shard is finished"]);
        let again = printed(&desk, &format!("--shards 2 {higher}"), "array");
        // The shard without the graph would help with it.
        assert_eq!(again, ["0-1"]);
    }
}

#[test]
#[cfg(unix)]
fn the_job_script_keeps_text_as_text() {
    let desk = Desk::new();
    desk.write("a $(touch x) '%a.toml", EXPERIMENT);
    let script = desk.run(r#"submit "a \$(touch x) '%a.toml" --shards 5 --print --partition long --time 2h --mem 8G --cpus 3 --timeout 1m"#).exits(0);
    for directive in [
        "array=0-4",
        "partition=long",
        "time=120",
        "mem=8192M",
        "cpus-per-task=3",
    ] {
        assert!(
            script.contains(&format!("#SBATCH --{directive}\n")),
            "{script}"
        );
    }
    desk.write("job.sh", script)
        .shell("SLURM_ARRAY_TASK_ID=2 sh job.sh")
        .exits(0);
    assert!(
        desk.path("a $(touch x) '%a/journal/shard-2-of-5.log")
            .exists()
            && !desk.path("x").exists()
    );
    desk.run("submit e.toml --shards 2 --partition 'a\n#SBATCH --exclusive'")
        .refuses(&["only letters"]);
}

#[test]
#[ignore = "needs Slurm: run under scripts/with-slurm"]
fn a_cancelled_task_is_resubmitted() {
    let _turn = cluster();
    let (desk, whole) = undisturbed(EXPERIMENT);
    let submit = "submit e.toml --shards 4 --out 'a 100% run' --mem 200M --time 5 --partition main";
    // While the partition is down, tasks wait, so one can be cancelled before it runs.
    desk.shell("scontrol update PartitionName=main State=DOWN")
        .exits(0);
    let first = desk.run(submit);
    assert!(
        first.code == 0 && first.err.contains("shards 0-3 of 4"),
        "{first:?}"
    );
    let job = arrays(&first)[0];
    assert!(!desk.run(submit).err.contains("Submitted shards"));
    desk.shell(&format!(
        "scancel {job}_2 && scontrol update PartitionName=main State=UP"
    ))
    .exits(0);
    await_queue(&desk, 0);
    assert!(
        desk.read("a 100% run/slurm/merge.log")
            .contains("missing shards: 2/4")
    );
    let second = desk.run(&format!("{submit} --wait"));
    assert!(
        second.code == 0 && second.err.contains("shards 2 of 4") && second.out.contains("erratum"),
        "{second:?}"
    );
    assert_eq!(desk.tables("a 100% run"), whole);
}

#[test]
#[ignore = "needs Slurm: run under scripts/with-slurm"]
fn the_merge_waits_for_every_array_and_for_a_requeued_task() {
    let _turn = cluster();
    let (desk, whole) = undisturbed(EXPERIMENT);
    let slurm = |command: &str| desk.shell(command).exits(0);
    slurm("scontrol create PartitionName=hidden Nodes=localhost Hidden=YES State=DOWN");
    // Each of these variables would spoil the run if it took effect.
    let submit = "SBATCH_PARTITION=none SBATCH_JOB_NAME=mine SBATCH_ARRAY_INX=0 SBATCH_WAIT=1 \
        SBATCH_ERROR=errors SQUEUE_PARTITION=main \
        timeout 60 graphgames submit e.toml --shards 7 --partition hidden -- '--comment=a #b'";
    let first = desk.shell(submit);
    let [low, high] = arrays(&first)[..] else {
        panic!("{first:?}");
    };
    assert_eq!(slurm("squeue -ah --format=%k"), "a #b\n".repeat(3));
    desk.run("submit e.toml --shards 8")
        .refuses(&["another number of shards"]);
    slurm(&format!("scontrol hold {high}_2"));
    slurm("scontrol update PartitionName=hidden State=UP");
    await_queue(&desk, 2);
    assert!(arrays(&desk.shell(submit)).is_empty());

    // Shard 1 loses its work and goes back into the queue, where it outlasts all the others.
    std::fs::remove_file(desk.path("e/journal/shard-1-of-7.log")).unwrap();
    slurm(&format!("scontrol requeuehold {low}_1"));
    assert!(arrays(&desk.shell(submit)).is_empty());
    slurm(&format!("scontrol requeuehold {high}_0"));
    slurm(&format!("scontrol release {high}_2 {low}_1"));
    await_queue(&desk, 2);
    let waiting = slurm("squeue -ah --format=%j:%r");
    assert!(waiting.contains("merge:Dependency"), "{waiting}");
    slurm(&format!("scontrol release {high}_0"));
    await_queue(&desk, 0);
    assert_eq!(desk.tables("e"), whole);
}
