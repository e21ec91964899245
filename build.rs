//! Records the commit that is being built, for the manifests, and a digest of the sources, for checkpoints.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

fn git(args: &[&str]) -> Option<String> {
    // A packaged crate may sit inside somebody else's repository.
    std::fs::metadata(".git").ok()?;
    let output = Command::new("git")
        .args(args)
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().into())
}

/// Hashes the file at `path`, or all the files below it.
fn digest(path: &Path, hasher: &mut DefaultHasher) {
    std::fs::read(path).ok().hash(hasher);
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    for inner in paths {
        digest(&inner, hasher);
    }
}

fn main() {
    let mut sources = DefaultHasher::new();
    for path in ["src", "Cargo.lock"] {
        digest(Path::new(path), &mut sources);
    }
    println!("cargo::rustc-env=GRAPHGAMES_SOURCES={:x}", sources.finish());
    let packaged = || {
        Some(
            std::fs::read_to_string(".cargo_vcs_info.json")
                .ok()?
                .split("\"sha1\"")
                .nth(1)?
                .split('"')
                .nth(1)?
                .into(),
        )
    };
    let commit = packaged()
        .or_else(|| git(&["rev-parse", "HEAD"]))
        .unwrap_or_else(|| "unknown".into());
    let is_changed = git(&[
        "status",
        "--porcelain",
        "--",
        "src",
        "experiments",
        "Cargo.lock",
    ])
    .is_some_and(|list| !list.is_empty());
    println!(
        "cargo::rustc-env=GRAPHGAMES_COMMIT={commit}{}",
        if is_changed { "-modified" } else { "" }
    );
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"])
        .filter(|path| std::fs::metadata(path).is_ok());
    for path in ["src", "experiments", "Cargo.lock"]
        .into_iter()
        .chain(log.as_deref())
    {
        println!("cargo::rerun-if-changed={path}");
    }
}
