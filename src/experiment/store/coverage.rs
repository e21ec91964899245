//! Which journalled slices make up a batch, and what is missing from it.

use super::Shard;
use super::journal::{Allowance, Journal, Layout, PlacedEntry};
use crate::experiment::plan::revision::Revised;
use crate::experiment::plan::{Plan, key};
use crate::experiment::run::{Slice, Span};
use crate::families::Batch;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

pub(super) fn layout(plan: &Plan, part: usize) -> Layout {
    Layout {
        context: plan.context(),
        measures: plan.parts[part]
            .measures
            .iter()
            .map(|measure| key::with_revisions(&measure.id, &measure.revisions(&plan.setup)))
            .collect(),
    }
}

/// How a stored layout serves a part of a plan.
pub(super) enum Projection {
    /// It has each of the part's measures, at these places.
    Places(Vec<usize>),
    /// It has them all, but from before these revisions.
    Outdated(BTreeSet<Revised>),
    /// It lacks some, or is of another context.
    Unfit,
}

/// A projection for each layout of a journal.
pub(super) type Projections = Vec<Projection>;

pub(super) fn projections(journal: &Journal, plan: &Plan, part: usize) -> Projections {
    let wanted = layout(plan, part);
    let project = |stored: &Layout| {
        if stored.context != wanted.context {
            return None;
        }
        let mut places = Vec::new();
        let mut missed = BTreeSet::new();
        for measure in &plan.parts[part].measures {
            let is_same = |other: &String| key::without_revisions(other) == measure.id;
            let place = stored.measures.iter().position(is_same)?;
            let revisions = measure.revisions(&plan.setup).into_iter();
            missed.extend(revisions.filter(|one| !key::has_revision(&stored.measures[place], one)));
            places.push(place);
        }
        // The keys also differ if a later release wrote the journal.
        let stored_keys = places.iter().map(|&place| &stored.measures[place]);
        Some(if stored_keys.eq(&wanted.measures) {
            Projection::Places(places)
        } else {
            Projection::Outdated(missed)
        })
    };
    let layouts = journal.layouts.iter();
    layouts
        .map(|stored| project(stored).unwrap_or(Projection::Unfit))
        .collect()
}

impl Shard {
    /// The one of `count` shards that has the graph with this index, in a batch of known length.
    pub(super) fn owning(batch: &Batch, index: usize, count: usize) -> Self {
        let index = (index + (batch.phase % count as u64) as usize) % count;
        Self { index, count }
    }

    /// This shard's graphs of a batch with `total` graphs.
    pub(super) fn span(self, batch: &Batch, total: usize) -> Span {
        let start =
            (self.index + self.count - (batch.phase % self.count as u64) as usize) % self.count;
        match batch.len {
            Some(_) => Span {
                start: start.min(total),
                end: total,
                step: self.count,
            },
            None => Span {
                start: 0,
                end: if start == 0 { total } else { 0 },
                step: 1,
            },
        }
    }
}

/// What a shard's journals have of one graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Missing,
    CutShort,
    Decided,
}

/// The stored slices that cover one shard's graphs of one batch, each graph once.
pub(super) struct Coverage<'a> {
    chosen: Vec<(&'a Journal, &'a PlacedEntry, &'a [usize])>,
    /// What is left, or `None` if the batch has never been generated.
    pub missing: Option<Vec<Span>>,
    /// The revisions that keep stored slices of the batch from being used.
    pub outdated_by: BTreeSet<Revised>,
}

impl<'a> Coverage<'a> {
    /// A graph that hit a limit counts as missing if `retry` would allow it more.
    pub fn of(
        batch: &Batch,
        shard: Shard,
        journals: &[(&'a Journal, &'a Projections)],
        retry: Option<Allowance>,
    ) -> Self {
        let mut usable = Vec::new();
        let mut outdated_by = BTreeSet::new();
        for &(journal, projections) in journals {
            for slice in journal.slices.get(&batch.key).into_iter().flatten() {
                match projections.get(slice.0.layout) {
                    Some(Projection::Places(places)) => usable.push((journal, slice, &places[..])),
                    Some(Projection::Outdated(revisions)) => outdated_by.extend(revisions),
                    Some(Projection::Unfit) | None => {}
                }
            }
        }
        let (decided, undecided): (Vec<_>, Vec<_>) = usable
            .into_iter()
            .partition(|(_, slice, _)| slice.0.hit.is_none());
        let recorded = decided
            .iter()
            .chain(&undecided)
            .next()
            .map(|(_, slice, _)| slice.0.total);
        let is_foreign = shard.span(batch, 1).end == 0;
        let Some(total) = batch.len.or(recorded).or(is_foreign.then_some(0)) else {
            return Self {
                chosen: Vec::new(),
                missing: None,
                outdated_by,
            };
        };
        let own = shard.span(batch, total);
        let mut wanted = vec![false; total];
        own.indices().for_each(|i| wanted[i] = true);
        let stands = |hit: Option<Allowance>| {
            hit.zip(retry)
                .is_none_or(|(before, now)| !now.exceeds(before))
        };
        let mut chosen = Vec::new();
        for candidate in decided.into_iter().chain(undecided.into_iter().rev()) {
            let entry = &candidate.1.0;
            if stands(entry.hit) && entry.span.indices().all(|i| wanted.get(i) == Some(&true)) {
                entry.span.indices().for_each(|i| wanted[i] = false);
                chosen.push(candidate);
            }
        }
        let mut missing: Vec<Span> = Vec::new();
        for i in own.indices().filter(|&i| wanted[i]) {
            match missing.last_mut().filter(|last| last.end == i) {
                Some(last) => last.end = i + own.step,
                None => missing.push(Span {
                    start: i,
                    end: i + own.step,
                    step: own.step,
                }),
            }
        }
        missing
            .iter_mut()
            .for_each(|span| span.end = span.end.min(total));
        Self {
            chosen,
            missing: Some(missing),
            outdated_by,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.missing.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn state(&self, index: usize) -> State {
        let mut entries = self.chosen.iter().map(|(_, slice, _)| &slice.0);
        match entries.find(|entry| entry.span.contains(index)) {
            None => State::Missing,
            Some(entry) if entry.hit.is_some() => State::CutShort,
            Some(_) => State::Decided,
        }
    }

    /// Fails unless this coverage of `shard` and `batch` is complete.
    pub fn require_complete(&self, shard: Shard, batch: &Batch) -> Result<()> {
        ensure!(
            self.is_complete(),
            "shard {shard} has not finished `{}`: run it again",
            batch.key
        );
        Ok(())
    }

    /// The number of graphs covered.
    pub fn graphs(&self) -> u64 {
        self.chosen
            .iter()
            .map(|(_, slice, _)| slice.0.span.indices().len() as u64)
            .sum()
    }

    /// The slices, with their readings in the order of the wanted layout.
    pub fn read(&self) -> Result<Vec<Slice>> {
        let project = |&(journal, located, places): &(&Journal, _, &[usize])| {
            let mut slice = journal.read(located)?;
            for cell in &mut slice.cells {
                // A graph that the filter stopped has only the filter's reading, which is first.
                cell.readings = places
                    .iter()
                    .map_while(|&at| cell.readings.get(at).cloned())
                    .collect();
            }
            Ok(slice)
        };
        self.chosen.iter().map(project).collect()
    }
}
