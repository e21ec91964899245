//! Run folders: journals from which a run resumes, and from which all its outputs are built.

mod admission;
mod checkpoints;
mod coverage;
mod journal;
mod lock;
mod merge;
mod outputs;
mod rows;
mod running;
mod spread;
#[cfg(test)]
mod tests;

pub use admission::{check_fit, prepare};
#[cfg(feature = "cli")]
pub use admission::{has_journal, visible_names};
pub use journal::{FORMAT, Launch};
pub use merge::unfinished_shards;
#[cfg(feature = "report")]
pub use outputs::{FIGURE_FORMATS, OVERVIEW, SEQUENCE_FORMATS, TABLE_FORMATS};
pub use rows::RowWriter;

use super::plan::Plan;
use super::plan::revision::Revised;
use super::run::{self, Census, Delivery, Limits, Slice};
use crate::families::Batch;
use crate::limits::Limit;
use anyhow::{Context, Result, ensure};
use coverage::{Coverage, Projections};
use journal::{Journal, Record};
use lock::Access;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most finished work that one thread holds unjournalled.
const PACE: Duration = Duration::from_secs(1);

/// One of several equal parts of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    /// The number of parts.
    pub count: usize,
    /// Which one, from 0.
    pub index: usize,
}

impl Shard {
    /// The whole experiment.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most shards.
    pub const MAX: usize = 100_000;

    fn path(self, folder: &Path) -> PathBuf {
        folder
            .join("journal")
            .join(format!("shard-{}-of-{}.log", self.index, self.count))
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

impl std::str::FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        let (index, count) = numbers.context("expected I/N, such as 0/8")?;
        ensure!(
            index < count,
            "shards count from 0, so I must be less than N"
        );
        ensure!(
            count <= Self::MAX,
            "too many shards: the limit is {}",
            Self::MAX
        );
        Ok(Self { index, count })
    }
}

/// What a run has to tell while it works.
pub enum Event<'a> {
    /// This many graphs were already in the journal.
    Reused(u64),
    /// Graphs that are in the journal are solved again, because of these revisions.
    Outdated(&'a BTreeSet<Revised>),
    /// A slice has been journalled.
    Measured(Delivery<'a>),
    /// A remark on a long search or its checkpoint.
    Notice(&'a str),
}

/// A run folder with its journals indexed.
pub struct Folder {
    path: PathBuf,
    /// Each shard, with the numbers of the journals that may hold its work.
    shards: Vec<(Shard, Vec<usize>)>,
    /// When running, the last is the one written.
    journals: Vec<Journal>,
    _lock: std::fs::File,
}

/// The journals in a folder, by name.
fn journal_paths(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder.join("journal"))
        .into_iter()
        .flatten();
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "log"));
    paths.sort();
    Ok(paths)
}

impl Folder {
    /// Opens `folder` to run one shard of `plan`. The whole experiment also draws on what shards have done.
    ///
    /// # Errors
    /// If the folder is in use, holds something else, or cannot be read or written.
    pub fn open(folder: &Path, plan: &Plan, shard: Shard) -> Result<Self> {
        check_fit(folder, plan, shard)?;
        prepare(folder)?;
        let access = match shard {
            Shard::WHOLE => Access::Exclusive,
            _ => Access::Shared,
        };
        let _lock = lock::take_folder(folder, access)?;
        let own = shard.path(folder);
        let others = journal_paths(folder)?
            .into_iter()
            .filter(|path| *path != own && shard == Shard::WHOLE);
        let mut journals = others
            .map(|path| Journal::open(&path, false))
            .collect::<Result<Vec<_>>>()?;
        let check = |journal: &Journal| admission::check_name(folder, plan, journal);
        journals.iter().try_for_each(check)?;
        let mut written = Journal::open(&own, true)?;
        check(&written)?;
        if written.header.is_none() {
            written.append(
                Record::Journal {
                    format: FORMAT,
                    experiment: plan.spec.name(),
                    shard,
                },
                None,
            )?;
        }
        journals.push(written);
        Ok(Self {
            path: folder.into(),
            shards: vec![(shard, (0..journals.len()).collect())],
            journals,
            _lock,
        })
    }

    /// For each part of the plan and each journal, how the journal's layouts serve it.
    fn projections(&self, plan: &Plan) -> Vec<Vec<Projections>> {
        let of_part = |part| {
            self.journals
                .iter()
                .map(|journal| coverage::projections(journal, plan, part))
                .collect()
        };
        (0..plan.parts.len()).map(of_part).collect()
    }

    /// What each shard has of `batch`, given the projections of each journal for its part.
    fn coverages<'a>(
        &'a self,
        batch: &'a Batch,
        projections: &'a [Projections],
    ) -> impl Iterator<Item = (Shard, Coverage<'a>)> {
        self.shards.iter().map(move |(shard, numbers)| {
            let readable: Vec<_> = numbers
                .iter()
                .map(|&i| (&self.journals[i], &projections[i]))
                .collect();
            (*shard, Coverage::of(batch, *shard, &readable, None))
        })
    }

    /// Writes the stored rows as CSV and returns the census, or fails if any graph is missing.
    ///
    /// # Errors
    /// If a graph is missing, or reading or writing fails.
    pub fn collect(&self, plan: &Plan, limits: &Limits, rows: impl Write) -> Result<Census> {
        let projections = self.projections(plan);
        let mut rows = RowWriter::full(plan, rows)?;
        let mut census = Census::default();
        for batch in run::batches(plan) {
            let (part, batch) = batch?;
            let mut slices = Vec::new();
            ensure!(!limits.resources.is_interrupted(), Limit::Interrupted);
            for (shard, coverage) in self.coverages(&batch, &projections[part]) {
                coverage.require_complete(shard, &batch)?;
                slices.extend(coverage.read()?);
            }
            if let Some(slice) = Slice::join(slices) {
                census.add(plan, part, &batch.params, &slice);
                rows.write(part, &batch.params, &slice)?;
            }
        }
        rows.flush()?;
        Ok(census)
    }

    /// Each invocation that worked on this folder: its shard, its provenance, and its seconds if it stopped in good order.
    pub fn history(&self) -> impl Iterator<Item = (Shard, &Launch, Option<f64>)> {
        self.journals.iter().flat_map(|journal| {
            let shard = journal
                .header
                .as_ref()
                .map_or(Shard::WHOLE, |header| header.1);
            journal
                .starts
                .iter()
                .map(move |(start, stop)| (shard, start, stop.map(|stop| stop.0)))
        })
    }
}
