//! What differs between systems: limits on open files and memory.
#![cfg(unix)]

use crate::sweeps::undisturbed;

/// There are more of them than shards, so this is a sweep, and no graph is shared.
const TREES: &str = "invariants = 'nimber'\n[[graphs]]\nfamily = 'trees'\nn = '1..13'\n";

fn join_with_few_open_files(count: usize, open_files: usize) {
    let (desk, whole) = undisturbed(TREES);
    for index in 0..count {
        desk.run(&format!("run e.toml --threads 1 --shard {index}/{count}"))
            .exits(0);
    }
    for command in ["merge e", "run e.toml"] {
        desk.shell(&format!("ulimit -n {open_files} && graphgames {command}"))
            .exits(0);
        assert_eq!(desk.tables("e"), whole);
    }
}

#[test]
fn there_may_be_more_shards_than_open_files() {
    join_with_few_open_files(40, 24);
}

#[test]
#[ignore = "starts 2,000 processes"]
fn two_thousand_shards_merge_under_the_limit_of_macos() {
    join_with_few_open_files(2000, 256);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root, for a mount namespace"]
fn the_default_memory_is_half_of_what_the_own_control_group_allows() {
    let desk = crate::support::Desk::new();
    desk.write("e.toml", TREES).write(
        "mock.sh",
        r#"set -e
        mkdir -p groups/job/step
        for group in groups groups/job groups/job/step; do
            echo max > $group/memory.max
            echo 0 > $group/memory.current
            echo anon 0 > $group/memory.stat
        done
        echo $((80 << 20)) > groups/job/memory.max
        echo 0::/job/step > cgroup
        echo "1 1 0:1 / $PWD/groups rw - cgroup2 cgroup2 rw" > mountinfo
        mount --bind cgroup /proc/$$/cgroup
        mount --bind mountinfo /proc/$$/mountinfo
        exec graphgames run e.toml"#,
    );
    desk.shell("unshare --mount bash mock.sh").exits(0);
    let manifest: serde_json::Value = serde_json::from_str(&desk.read("e/manifest.json")).unwrap();
    // Of the 40 MiB, the program keeps 8 for itself.
    assert_eq!(manifest["runs"][0]["memory_bytes"], 32 << 20);
}
