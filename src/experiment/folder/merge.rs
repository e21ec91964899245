//! Checking that the shards in a folder belong together and are complete.

use super::coverage::{self, Coverage};
use super::journal::{Allowance, Journal, Start};
use super::{Folder, Shard, journal_paths};
use crate::experiment::{Plan, Spec, engine};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

impl Start {
    fn plan(&self) -> Result<Plan> {
        Plan::new(Spec {
            seed: self.seed,
            solver: self.solver,
            full: self.full,
            ..Spec::parse(&self.text, &self.path)?
        })
    }
}

/// What a plan asks of its shards, without titles, figures' styles and the like.
fn demands(plan: &Plan) -> Vec<(String, super::journal::Layout)> {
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
    /// Opens the shards in `folder` and recovers their plan. Refuses by name any shard that is
    /// missing, duplicated, unfinished or from another experiment.
    pub fn open_shards(folder: &Path) -> Result<(Self, Plan)> {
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
        let (&Shard { count, .. }, _) = found
            .last_key_value()
            .with_context(|| format!("{} holds no journal", folder.display()))?;
        found.retain(|&shard, _| count == 1 || shard != Shard::WHOLE);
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

        let latest = |journal: &Journal| {
            journal
                .starts
                .last()
                .expect("empty journals are left out")
                .clone()
        };
        let plans = found
            .values()
            .map(|journal| latest(journal).0.plan())
            .collect::<Result<Vec<_>>>()?;
        let agreeing = |plan: &&Plan| {
            plans
                .iter()
                .filter(|other| demands(other) == demands(plan))
                .count()
        };
        let usual = demands(
            plans
                .iter()
                .take(3)
                .rev()
                .max_by_key(agreeing)
                .expect("there is a shard"),
        );
        let odd = list(
            found
                .keys()
                .zip(&plans)
                .filter(|(_, plan)| demands(plan) != usual)
                .map(|(&shard, _)| shard),
        );
        ensure!(
            odd.is_empty(),
            "mismatched shards: {odd} ran another experiment, seed or solver than the rest"
        );
        let unfinished = list(
            found
                .iter()
                .filter(|(_, journal)| !matches!(latest(journal).1, Some((_, true))))
                .map(|(&shard, _)| shard),
        );
        ensure!(unfinished.is_empty(), "unfinished shards: {unfinished}");

        let shards = found
            .keys()
            .zip(0..)
            .map(|(&shard, i)| (shard, vec![i]))
            .collect();
        Ok((
            Self {
                shards,
                journals: found.into_values().collect(),
            },
            plans.into_iter().next().expect("there is a shard"),
        ))
    }
}

/// Those of `shards` that have work left on `plan`, counting graphs that hit lower limits than these.
pub fn unfinished_shards(
    folder: &Path,
    plan: &Plan,
    shards: impl Iterator<Item = Shard>,
    timeout: Option<Duration>,
    memory: Option<usize>,
) -> Result<Vec<Shard>> {
    let allowance = Allowance {
        seconds: timeout.map(|timeout| timeout.as_secs_f64()),
        bytes: memory.unwrap_or(0),
    };
    let is_finished = |shard: Shard| -> Result<bool> {
        if !shard.path(folder).exists() {
            return Ok(false);
        }
        let journal = Journal::open(&shard.path(folder), false)?;
        let Some((start, Some((_, true)))) = journal.starts.last() else {
            return Ok(false);
        };
        if demands(&start.plan()?) != demands(plan) {
            return Ok(false);
        }
        let projections: Vec<_> = (0..plan.parts.len())
            .map(|part| coverage::projections(&journal, &coverage::layout(plan, part)))
            .collect();
        engine::batches(plan).try_fold(true, |finished, batch| {
            let (part, batch) = batch?;
            Ok(finished
                && Coverage::of(
                    &batch,
                    shard,
                    &[(&journal, &projections[part])],
                    Some(allowance),
                )
                .is_complete())
        })
    };
    shards
        .filter_map(|shard| {
            is_finished(shard)
                .map(|finished| (!finished).then_some(shard))
                .transpose()
        })
        .collect()
}
