//! Spreading hard graphs over more shards than there are graphs.
//!
//! Each graph still belongs to one shard, which journals it. The others help: they evaluate it too,
//! and share the work of its long searches through its checkpoint. So the journals and the merge
//! are as ever, and a helper that is late or lost only costs time.

use super::checkpoints::{Checkpoints, Name};
use super::coverage::{self, Coverage, State};
use super::journal::{Allowance, Journal};
use super::{PACE, Shard};
use crate::experiment::plan::Plan;
use crate::experiment::run::{self, Limits, Span, Task};
use crate::families::Batch;
use crate::limits::{Limit, Resources};
use anyhow::{Result, ensure};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// How often a helper asks whether it is still of use.
const WATCH: Duration = Duration::from_millis(50);
/// It reads the owner's journal after this part of the time so far, or else after the longest pause.
const LOOK_PART: u32 = 100;
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// Only long searches can be shared. A helper gives up once it has spent this much on anything
/// else, and this part of its whole time besides.
const IDLE_TIME: Duration = Duration::from_secs(5);
const IDLE_PART: u32 = 4;

/// A graph that all shards search together.
pub(super) struct Shared {
    part: usize,
    batch: Arc<Batch>,
    name: Name,
    owner: Shard,
}

/// The graphs of `plan`, if there are fewer than `count` shards. Otherwise none.
pub(super) fn shared_graphs(plan: &Plan, count: usize) -> Result<Vec<Shared>> {
    let mut graphs = Vec::new();
    if count == 1 {
        return Ok(graphs);
    }
    for batch in run::batches(plan) {
        let (part, batch) = batch?;
        let Some(total) = batch.len.filter(|total| graphs.len() + total < count) else {
            return Ok(Vec::new());
        };
        let first = Name::first_of(plan, part, &batch);
        let batch = Arc::new(batch);
        graphs.extend((0..total).map(|index| Shared {
            part,
            batch: batch.clone(),
            name: first.at(index),
            owner: Shard::owning(&batch, index, count),
        }));
    }
    Ok(graphs)
}

/// What tells whether a shared graph needs more work.
pub(super) struct Lookout<'a> {
    pub folder: &'a Path,
    pub plan: &'a Plan,
    pub checkpoints: &'a Arc<Checkpoints>,
    pub allowance: Allowance,
}

impl Lookout<'_> {
    fn state(&self, graph: &Shared) -> State {
        let Ok(journal) = Journal::peek(&graph.owner.path(self.folder)) else {
            return State::Missing;
        };
        let projections = coverage::projections(&journal, self.plan, graph.part);
        let readable = [(&journal, &projections)];
        let coverage = Coverage::of(&graph.batch, graph.owner, &readable, Some(self.allowance));
        coverage.state(graph.name.index)
    }

    /// Whether its owner, if it ran now, would work on it.
    pub fn is_open(&self, graph: &Shared) -> bool {
        match self.state(graph) {
            State::Missing => true,
            State::CutShort => self.checkpoints.has_timed_out(graph.name),
            State::Decided => false,
        }
    }

    /// Has `shard` help with the `graphs` of other shards. Each starts with another.
    pub fn help(&self, graphs: &[Shared], shard: Shard, limits: &Limits) -> Result<()> {
        let began = Instant::now();
        let mut idle = Duration::ZERO;
        let in_turn = graphs.iter().cycle().skip(shard.index).take(graphs.len());
        for graph in in_turn.filter(|graph| graph.owner != shard) {
            if is_patient(idle, began) && self.is_open(graph) {
                self.help_with(graph, limits, &mut idle, began)?;
                if self.state(graph) == State::Decided {
                    self.checkpoints.remove(graph.name);
                }
            }
            ensure!(!limits.resources.is_interrupted(), Limit::Interrupted);
        }
        Ok(())
    }

    fn help_with(
        &self,
        graph: &Shared,
        limits: &Limits,
        idle: &mut Duration,
        began: Instant,
    ) -> Result<()> {
        // These can be stopped without stopping the run.
        let resources = Resources::new(limits.resources.memory(), limits.resources.threads());
        let own_limits = &Limits {
            resources: Arc::new(resources),
            timeout: limits.timeout,
        };
        let (running, ended) = channel::<()>();
        let watch = move || {
            let mut heartbeats = self.checkpoints.heartbeats.load(Relaxed);
            let mut looked = Instant::now();
            while ended.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
                let before = heartbeats;
                heartbeats = self.checkpoints.heartbeats.load(Relaxed);
                if heartbeats == before {
                    *idle += WATCH;
                }
                let mut is_of_use = is_patient(*idle, began);
                if looked.elapsed() > (began.elapsed() / LOOK_PART).min(LONGEST_PAUSE) {
                    looked = Instant::now();
                    is_of_use &= self.is_open(graph);
                }
                if !is_of_use || limits.resources.is_interrupted() {
                    own_limits.resources.interrupt();
                }
            }
        };
        let outcome = std::thread::scope(|scope| {
            let _running = running;
            scope.spawn(watch);
            let tasks = std::iter::once(Ok(self.task(graph)));
            run::execute(self.plan, tasks, own_limits, PACE, |_, _| Ok(0))
        });
        match outcome {
            Err(error) if error.is::<Limit>() => Ok(()),
            outcome => outcome,
        }
    }

    fn task(&self, graph: &Shared) -> Task {
        let batch = graph.batch.clone();
        let index = graph.name.index;
        Task {
            part: graph.part,
            batch: Batch {
                key: batch.key.clone(),
                params: batch.params.clone(),
                len: batch.len,
                estimate: batch.estimate,
                phase: batch.phase,
                open: Box::new(move || (batch.open)()),
            },
            spans: Box::new(move |_| vec![Span::of_one(index)]),
            archives: Some(self.checkpoints.archives(graph.name, false)),
        }
    }
}

fn is_patient(idle: Duration, began: Instant) -> bool {
    idle < IDLE_TIME + began.elapsed() / IDLE_PART
}
