use super::*;
use crate::experiment::spec::Spec;
use crate::registry::Registry;

const SHARDS: [Shard; 2] = [Shard { index: 0, count: 2 }, Shard { index: 1, count: 2 }];

/// A folder in which both shards are finished, and their plan.
fn finished_shards() -> (tempfile::TempDir, Plan) {
    let folder = tempfile::tempdir().unwrap();
    let text = "invariants = 'm'\n[[graphs]]\nfamily = 'trees'\nn = 7";
    let spec = Spec::parse_in(text, Path::new("e.toml"), &Registry::default());
    let plan = Plan::new(spec.unwrap()).unwrap();
    for shard in SHARDS {
        let mut opened = Folder::open(folder.path(), &plan, shard).unwrap();
        let ran = opened.run(&plan, &Limits::default(), Default::default(), |_| {});
        ran.unwrap();
    }
    (folder, plan)
}

#[track_caller]
fn assert_fails<T>(outcome: Result<T>, cause: &str) {
    let message = outcome.err().expect("it must fail").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn shards_share_a_folder_but_a_merge_has_it_alone() {
    let (folder, plan) = finished_shards();
    let open = |shard| Folder::open(folder.path(), &plan, shard);
    let merge = || Folder::open_shards(folder.path(), &Registry::default());
    let running = SHARDS.map(|shard| open(shard).unwrap());
    assert_fails(open(SHARDS[0]), "another run");
    assert_fails(open(Shard::WHOLE), "another run");
    assert_fails(merge(), "another run");
    drop(running);
    let _merging = merge().unwrap();
    assert_fails(open(SHARDS[0]), "another run");
    assert_fails(merge(), "another run");
}

#[test]
fn a_journal_that_changes_during_a_merge_is_not_read() {
    let (folder, _) = finished_shards();
    let (merging, plan) = Folder::open_shards(folder.path(), &Registry::default()).unwrap();
    let path = SHARDS[1].path(folder.path());
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, text.replace('6', "5")).unwrap();
    let collected = merging.collect(&plan, &Limits::default(), std::io::sink());
    assert_fails(collected, "has changed");
}
