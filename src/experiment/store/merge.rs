//! Checking that the shards in a folder belong together and are complete.

use super::checkpoints::{Checkpoints, Name};
use super::coverage::{self, Coverage, Projections, State};
use super::journal::{Allowance, Journal, Launch, Layout};
use super::lock::{self, Access};
use super::spread::{self, Lookout};
use super::{Folder, Shard, journal_paths};
use crate::experiment::plan::{Plan, revision};
use crate::experiment::run;
use crate::experiment::spec::Spec;
use crate::registry::Registry;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

impl Launch {
    fn plan(&self, registry: &Registry) -> Result<Plan> {
        Plan::new(Spec {
            seed: self.seed,
            solver: self.solver,
            full: self.full,
            verify: self.verify,
            ..Spec::parse_in(&self.text, &self.path, registry)?
        })
    }
}

/// What a plan asks of its shards, without titles, figures' styles and the like.
type Demands = Vec<(String, Layout)>;

fn demands(plan: &Plan) -> Demands {
    (0..plan.parts.len())
        .map(|part| (plan.parts[part].range.clone(), coverage::layout(plan, part)))
        .collect()
}

fn list(shards: impl Iterator<Item = Shard>) -> String {
    let names: Vec<_> = shards.map(|shard| shard.to_string()).collect();
    let more = if names.len() > 20 {
        format!(" and {} more", names.len() - 20)
    } else {
        String::new()
    };
    names[..names.len().min(20)].join(", ") + &more
}

impl Folder {
    /// Opens the shards in `folder` and recovers the plan of the latest run.
    ///
    /// # Errors
    /// Refuses by name any shard that is missing, duplicated, unfinished, from another experiment,
    /// or whose values are from before a revision.
    pub fn open_shards(folder: &Path, registry: &Registry) -> Result<(Self, Plan)> {
        let no_journal = || format!("{} holds no journal", folder.display());
        ensure!(!journal_paths(folder)?.is_empty(), no_journal());
        let _lock = lock::take_folder(folder, Access::Exclusive)?;
        let mut found: BTreeMap<Shard, Journal> = BTreeMap::new();
        for path in journal_paths(folder)? {
            let journal = Journal::open(&path, false)?;
            let Some(&(_, shard)) = journal
                .header
                .as_ref()
                .filter(|_| !journal.starts.is_empty())
            else {
                continue;
            };
            if let Some(other) = found.insert(shard, journal) {
                bail!(
                    "shard {shard} is there twice: {} and {}",
                    other.path.display(),
                    path.display()
                );
            }
        }
        // An unsharded run draws on the shards, so it wins a tie.
        let (&newest, journal) = found
            .iter()
            .max_by_key(|(shard, journal)| (latest(journal).time(), **shard == Shard::WHOLE))
            .with_context(no_journal)?;
        let plan = latest(journal).plan(registry)?;
        let shards = if newest == Shard::WHOLE {
            ensure!(
                is_finished(journal),
                "the latest run in {} was not sharded, and is unfinished: run it again",
                folder.display()
            );
            vec![(Shard::WHOLE, (0..found.len()).collect())]
        } else {
            found.remove(&Shard::WHOLE);
            check_together(&found, registry)?;
            let numbered = found.keys().enumerate();
            numbered.map(|(i, &shard)| (shard, vec![i])).collect()
        };
        let opened = Self {
            path: folder.into(),
            shards,
            journals: found.into_values().collect(),
            _lock,
        };
        opened.check_coverage(&plan)?;
        Ok((opened, plan))
    }

    /// Checks that the journals hold valid values for all of `plan`, before any output is touched.
    fn check_coverage(&self, plan: &Plan) -> Result<()> {
        let projections = self.projections(plan);
        let mut outdated = BTreeSet::new();
        let mut revisions = BTreeSet::new();
        for batch in run::batches(plan) {
            let (part, batch) = batch?;
            for (shard, coverage) in self.coverages(&batch, &projections[part]) {
                if coverage.is_complete() || coverage.outdated_by.is_empty() {
                    coverage.require_complete(shard, &batch)?;
                } else {
                    outdated.insert(shard);
                    revisions.extend(coverage.outdated_by);
                }
            }
        }
        ensure!(
            outdated.is_empty(),
            "outdated shards: {}; run them again, since they hold old values of\n  {}",
            list(outdated.into_iter()),
            revision::explain(&revisions).join("\n  ")
        );
        Ok(())
    }
}

/// The last start of a journal that has one.
fn latest(journal: &Journal) -> &Launch {
    let (start, _) = journal.starts.last().expect("empty journals are left out");
    start
}

fn is_finished(journal: &Journal) -> bool {
    matches!(journal.starts.last(), Some((_, Some((_, true)))))
}

/// Checks that `found` are all the shards of one experiment, and finished.
fn check_together(found: &BTreeMap<Shard, Journal>, registry: &Registry) -> Result<()> {
    let count = found.keys().last().expect("there is a shard").count;
    let strays = list(found.keys().copied().filter(|shard| shard.count != count));
    ensure!(
        strays.is_empty(),
        "mismatched shards: {strays} are not among {count} shards like the others"
    );
    let missing = list(
        (0..count)
            .map(|index| Shard { index, count })
            .filter(|shard| !found.contains_key(shard)),
    );
    ensure!(missing.is_empty(), "missing shards: {missing}");

    let asked = found
        .values()
        .map(|journal| Ok(demands(&latest(journal).plan(registry)?)))
        .collect::<Result<Vec<_>>>()?;
    let agreeing = |one: &&Demands| asked.iter().filter(|other| other == one).count();
    let usual = asked.iter().take(3).rev().max_by_key(agreeing);
    let odd = list(
        found
            .keys()
            .zip(&asked)
            .filter(|(_, demands)| Some(*demands) != usual)
            .map(|(&shard, _)| shard),
    );
    ensure!(
        odd.is_empty(),
        "mismatched shards: {odd} ran another experiment, seed or solver than the rest, or differ in --verify"
    );
    let unfinished = list(
        found
            .iter()
            .filter(|(_, journal)| !is_finished(journal))
            .map(|(&shard, _)| shard),
    );
    ensure!(unfinished.is_empty(), "unfinished shards: {unfinished}");
    Ok(())
}

/// Those of `shards` that have work left on `plan`, counting graphs that hit lower limits than these,
/// searches that can go on after a timeout, and help with the graphs of other shards.
///
/// # Errors
/// If a journal or a graph cannot be read.
pub fn unfinished_shards(
    folder: &Path,
    plan: &Plan,
    shards: impl Iterator<Item = Shard>,
    timeout: Option<Duration>,
    memory: Option<usize>,
) -> Result<Vec<Shard>> {
    let allowance = Allowance::new(plan, timeout, memory.unwrap_or(0));
    let mut unfinished = Vec::new();
    let mut finished = Vec::new();
    for shard in shards {
        match finished_journal(folder, plan, shard)? {
            Some(journal) => {
                let of_part = |part| coverage::projections(&journal, plan, part);
                let projections: Vec<Projections> = (0..plan.parts.len()).map(of_part).collect();
                finished.push((shard, journal, projections));
            }
            None => unfinished.push(shard),
        }
    }
    let checkpoints = Arc::new(Checkpoints::open(folder, Shard::WHOLE, false, 0, None));
    let lookout = Lookout {
        folder,
        plan,
        checkpoints: &checkpoints,
        allowance,
    };
    let count = finished.first().map_or(1, |(shard, ..)| shard.count);
    let shared = spread::shared_graphs(plan, count)?;
    if shared.iter().any(|graph| lookout.is_open(graph)) {
        unfinished.extend(finished.drain(..).map(|(shard, ..)| shard));
    }
    // One pass serves all shards, since listing the batches may mean reading large files.
    let mut batches = run::batches(plan);
    while !finished.is_empty()
        && let Some(batch) = batches.next()
    {
        let (part, batch) = batch?;
        let mut timed_out = checkpoints.in_batch(plan, part, &batch);
        timed_out.retain(|&name| checkpoints.has_timed_out(name));
        let lacking = finished.extract_if(.., |(shard, journal, projections)| {
            let readable = [(&*journal, &projections[part])];
            let coverage = Coverage::of(&batch, *shard, &readable, Some(allowance));
            let can_go_on = |name: &Name| coverage.state(name.index) == State::CutShort;
            !coverage.is_complete() || timed_out.iter().any(can_go_on)
        });
        unfinished.extend(lacking.map(|(shard, ..)| shard));
    }
    unfinished.sort();
    Ok(unfinished)
}

/// The journal of `shard`, if its latest run was of `plan` and came to its end.
fn finished_journal(folder: &Path, plan: &Plan, shard: Shard) -> Result<Option<Journal>> {
    let path = shard.path(folder);
    if !path.exists() {
        return Ok(None);
    }
    let journal = Journal::open(&path, false)?;
    if !is_finished(&journal) {
        return Ok(None);
    }
    // The merge judges the text in the journals, so even an edit that needs no solving must reach them.
    let start = latest(&journal);
    let is_current =
        start.text == plan.spec.text && demands(&start.plan(&plan.spec.registry)?) == demands(plan);
    Ok(is_current.then_some(journal))
}
