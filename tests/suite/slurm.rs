use crate::support::Desk;
use crate::sweeps::{EXPERIMENT, undisturbed};

#[test]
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
    let job = first
        .err
        .lines()
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap();
    assert!(!desk.run(submit).err.contains("Submitted shards"));
    desk.shell(&format!(
        "scancel {job}_2 && scontrol update PartitionName=main State=UP"
    ))
    .exits(0);
    desk.shell("for _ in $(seq 120); do [ -z \"$(squeue -h)\" ] && exit; sleep 1; done; exit 1")
        .exits(0);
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
