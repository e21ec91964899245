//! Whether an experiment may run in a folder, which must never cost anyone their files or results.

use super::journal::Journal;
use super::{Shard, journal_paths, outputs};
use crate::experiment::plan::Plan;
use crate::experiment::spec::Source;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The names in `folder` that are not hidden. There are none if it cannot be read.
pub fn visible_names(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| !name.starts_with('.'))
        .collect()
}

fn is_journal(name: &str) -> bool {
    name.strip_prefix("shard-")
        .and_then(|rest| rest.strip_suffix(".log"))
        .is_some_and(|shard| shard.replace("-of-", "/").parse::<Shard>().is_ok())
}

/// Whether a run has begun in `folder`.
pub fn has_journal(folder: &Path) -> bool {
    let names = visible_names(&folder.join("journal"));
    names.iter().any(|name| is_journal(name))
}

/// Something in `folder` that shows that it is not a run folder.
fn foreign_name(folder: &Path) -> Option<String> {
    // The journals are listed last, since another shard may begin at this moment.
    let mut names = visible_names(folder);
    let journals = visible_names(&folder.join("journal"));
    if journals.iter().any(|name| is_journal(name)) {
        return None;
    }
    // A submitted run has these two folders before any of its shards begins.
    if names.iter().any(|name| name == "journal") {
        names.retain(|name| name != "journal" && name != "slurm");
    }
    let inner = journals.iter().map(|name| format!("journal/{name}"));
    names.into_iter().chain(inner).min()
}

/// Makes `folder` a run folder.
///
/// # Errors
/// If it holds something else, or cannot be created.
pub fn prepare(folder: &Path) -> Result<()> {
    if let Some(name) = foreign_name(folder) {
        bail!(
            "{} holds `{name}` and is not a run folder: choose another with --out",
            folder.display()
        );
    }
    std::fs::create_dir_all(folder.join("journal"))
        .with_context(|| format!("cannot create {}", folder.display()))
}

/// Checks that `shard` of `plan` can run in `folder`.
///
/// # Errors
/// If the graphs cannot be read twice, if an output would replace an input, or if the folder holds
/// another experiment or another number of shards.
pub fn check_fit(folder: &Path, plan: &Plan, shard: Shard) -> Result<()> {
    for part in &plan.parts {
        if let Source::File(path, _) = &part.source {
            ensure!(
                path.is_file(),
                "{} is not a file; a run must be able to read its graphs twice",
                path.display()
            );
        }
    }
    outputs::spare_inputs(folder, plan)?;
    let paths = journal_paths(folder)?;
    let fits = |path: &PathBuf| {
        let is_one_of = |count| {
            path.to_string_lossy()
                .ends_with(&format!("-of-{count}.log"))
        };
        shard == Shard::WHOLE || is_one_of(1) || is_one_of(shard.count)
    };
    if let Some(path) = paths.iter().find(|path| !fits(path)) {
        bail!(
            "{} is from a run with another number of shards: keep that number, or choose another folder",
            path.display()
        );
    }
    // Every journal was admitted in this way, so one speaks for all. Damage is reported on opening.
    let witness = std::iter::once(shard.path(folder))
        .chain(paths)
        .filter_map(|path| Journal::peek(&path).ok())
        .find(|journal| journal.header.is_some());
    witness.map_or(Ok(()), |journal| check_owner(folder, plan, &journal))
}

/// Fails if `journal` is of another experiment than `plan`.
pub(super) fn check_name(folder: &Path, plan: &Plan, journal: &Journal) -> Result<()> {
    let name = plan.spec.name();
    match &journal.header {
        Some((other, _)) if *other != name => bail!(
            "{} holds the experiment `{other}`, not `{name}`: choose another folder with --out",
            folder.display()
        ),
        _ => Ok(()),
    }
}

/// Also fails if `journal` is of a namesake. An experiment that was edited or moved is still the same.
fn check_owner(folder: &Path, plan: &Plan, journal: &Journal) -> Result<()> {
    check_name(folder, plan, journal)?;
    let Some((latest, _)) = journal.starts.last() else {
        return Ok(());
    };
    let (Ok(before), Ok(now)) = (latest.path.canonicalize(), plan.spec.path.canonicalize()) else {
        return Ok(());
    };
    let is_generated = |source: &Source| matches!(source, Source::Family(_));
    let asks_the_same =
        latest.text == plan.spec.text && plan.parts.iter().all(|part| is_generated(&part.source));
    ensure!(
        before == now || asks_the_same || is_copy(&folder.canonicalize()?, &now, &before),
        "{} holds the results of {}, not of {}: choose another folder with --out",
        folder.display(),
        before.display(),
        plan.spec.path.display()
    );
    Ok(())
}

/// Whether `folder` was copied along with its experiment, from `before` to `now`. Then another run
/// folder lies beside `before` as this one lies beside `now`.
fn is_copy(folder: &Path, now: &Path, before: &Path) -> bool {
    now.ancestors()
        .zip(before.ancestors())
        .find_map(|(here, there)| Some(there.join(folder.strip_prefix(here).ok()?)))
        .is_some_and(|original| original != folder && has_journal(&original))
}
