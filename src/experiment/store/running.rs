//! Running one shard: finding what its journal lacks, measuring that, and journalling it.

use super::checkpoints::{Checkpoints, Name};
use super::coverage::{self, Coverage, Projections, State};
use super::journal::{Allowance, Entry, Journal, Launch, Record};
use super::spread::{self, Lookout};
use super::{Event, Folder, PACE, Shard};
use crate::experiment::plan::{Plan, Reading};
use crate::experiment::run::{self, Delivery, Limits, Span, Task};
use crate::families::Batch;
use crate::limits::Limit;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Instant, SystemTime};

impl Folder {
    /// Measures and journals whatever of the shard is not yet in the journal, after removing
    /// the outputs of earlier runs. Long searches go on from their checkpoints.
    /// `provenance` says where and by what release, for the manifest.
    ///
    /// # Errors
    /// If a graph cannot be read, none has the starting position, the journal cannot be written, or
    /// the run is interrupted.
    pub fn run(
        &mut self,
        plan: &Plan,
        limits: &Limits,
        provenance: serde_json::Value,
        tell: impl Fn(Event) + Sync,
    ) -> Result<()> {
        plan.check_start()?;
        self.clear_outputs()?;
        let spec = &plan.spec;
        let began = Instant::now();
        let shard = self.shards[0].0;
        let shared = spread::shared_graphs(plan, shard.count)?;
        let own = self.journals.last_mut().expect("a run has a journal");
        let launch = Launch {
            path: std::path::absolute(&spec.path)?,
            text: spec.text.clone(),
            seed: spec.seed,
            solver: spec.solver,
            full: spec.full,
            verify: spec.verify,
            began: Some(SystemTime::now()),
            provenance,
        };
        own.append(Record::Start(launch), None)?;
        let layouts = (0..plan.parts.len())
            .map(|part| own.number_of(coverage::layout(plan, part)))
            .collect::<Result<Vec<_>>>()?;
        let memory = limits.resources.memory();
        let (notices, heard) = channel();
        let checkpoints =
            Checkpoints::open(&self.path, shard, !shared.is_empty(), memory, Some(notices));
        let running = Running {
            folder: &self.path,
            plan,
            limits,
            shard,
            began,
            allowance: Allowance::new(plan, limits.timeout, memory),
            layouts,
            projections: self.projections(plan),
            journals: Mutex::new(&mut self.journals),
            checkpoints: Arc::new(checkpoints),
            timed_out: Mutex::default(),
            tell: &tell,
        };
        std::thread::scope(|scope| {
            scope.spawn(|| {
                heard
                    .into_iter()
                    .for_each(|text| tell(Event::Notice(&text)))
            });
            running.finish(&shared)
        })
    }
}

/// A shard at work.
struct Running<'a> {
    folder: &'a Path,
    plan: &'a Plan,
    limits: &'a Limits,
    shard: Shard,
    began: Instant,
    allowance: Allowance,
    /// The number of each part's layout in the journal that is written.
    layouts: Vec<usize>,
    projections: Vec<Vec<Projections>>,
    journals: Mutex<&'a mut Vec<Journal>>,
    checkpoints: Arc<Checkpoints>,
    /// The graphs that timed out before and can go on, by the first of their batch.
    timed_out: Mutex<BTreeMap<Name, Vec<Span>>>,
    tell: &'a (dyn Fn(Event) + Sync),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}

impl Running<'_> {
    fn finish(self, shared: &[spread::Shared]) -> Result<()> {
        let outcome = self.measure();
        let stopped = self.stop(outcome.is_ok());
        outcome.and(stopped)?;
        if !shared.is_empty() {
            self.help(shared)?;
        }
        self.checkpoints.tidy();
        Ok(())
    }

    fn journal<T>(&self, write: impl FnOnce(&mut Journal) -> T) -> T {
        write(
            lock(&self.journals)
                .last_mut()
                .expect("a run has a journal"),
        )
    }

    fn stop(&self, finished: bool) -> Result<()> {
        let seconds = self.began.elapsed().as_secs_f64();
        self.journal(|journal| journal.append(Record::Stop { seconds, finished }, None))
    }

    /// Graphs that timed out before come last, or they could keep a sweep from ever reaching its end.
    fn measure(&self) -> Result<()> {
        let untried = run::batches(self.plan).map(|batch| Ok(self.untried(batch?)));
        let timed_out = std::iter::once(())
            .filter(|()| !lock(&self.timed_out).is_empty())
            .flat_map(|()| run::batches(self.plan))
            .map(|batch| Ok(self.resumed(batch?)));
        let tasks = untried
            .chain(timed_out)
            .take_while(|_| !self.limits.resources.is_interrupted())
            .filter_map(Result::transpose);
        run::execute(self.plan, tasks, self.limits, PACE, |open, slice| {
            self.keep(open.deliver(&slice)).map(|()| 0)
        })
    }

    /// The graphs of a batch that have not yet been tried within these limits.
    fn untried(&self, (part, batch): (usize, Batch)) -> Option<Task> {
        let journals = lock(&self.journals);
        let readable: Vec<_> = journals.iter().zip(&self.projections[part]).collect();
        let coverage = Coverage::of(&batch, self.shard, &readable, Some(self.allowance));
        let mut reused = coverage.graphs();
        for name in self.checkpoints.in_batch(self.plan, part, &batch) {
            match coverage.state(name.index) {
                State::Decided => self.checkpoints.remove(name),
                State::CutShort if self.checkpoints.has_timed_out(name) => {
                    let mut timed_out = lock(&self.timed_out);
                    let spans = timed_out.entry(name.at(0)).or_default();
                    spans.push(Span::of_one(name.index));
                    reused -= 1;
                }
                State::CutShort | State::Missing => {}
            }
        }
        (self.tell)(Event::Reused(reused));
        if coverage.is_complete() {
            return None;
        }
        if !coverage.outdated_by.is_empty() {
            (self.tell)(Event::Outdated(&coverage.outdated_by));
        }
        Some(self.task(part, batch, coverage.missing))
    }

    fn resumed(&self, (part, batch): (usize, Batch)) -> Option<Task> {
        let spans = lock(&self.timed_out).remove(&Name::first_of(self.plan, part, &batch))?;
        Some(self.task(part, batch, Some(spans)))
    }

    /// The task for these `spans` of a batch, or else for all of it.
    fn task(&self, part: usize, batch: Batch, spans: Option<Vec<Span>>) -> Task {
        let first = Name::first_of(self.plan, part, &batch);
        Task {
            part,
            batch,
            spans: Box::new(move |end| spans.clone().unwrap_or_else(|| vec![Span::below(end)])),
            archives: Some(self.checkpoints.archives(first, true)),
        }
    }

    /// Journals a slice, after which its checkpoints are needless unless it was cut short.
    fn keep(&self, delivery: Delivery) -> Result<()> {
        let Delivery {
            part, batch, slice, ..
        } = delivery;
        let mut readings = slice.cells.iter().flat_map(|cell| &cell.readings);
        let is_cut_short = readings.any(Reading::is_cut_short);
        let entry = Entry {
            layout: self.layouts[part],
            batch: batch.key.clone(),
            total: delivery.total,
            span: slice.span,
            hit: is_cut_short.then_some(self.allowance),
        };
        self.journal(|journal| journal.append(Record::Slice(entry), Some(slice)))?;
        for name in self.checkpoints.in_batch(self.plan, part, batch) {
            if slice.span.contains(name.index) && !is_cut_short {
                if self.checkpoints.is_precious(name) {
                    self.journal(Journal::sync)?;
                }
                self.checkpoints.remove(name);
            }
        }
        (self.tell)(Event::Measured(delivery));
        Ok(())
    }

    /// The shard is finished by now, and stays so if its help is interrupted.
    fn help(&self, shared: &[spread::Shared]) -> Result<()> {
        let lookout = Lookout {
            folder: self.folder,
            plan: self.plan,
            checkpoints: &self.checkpoints,
            allowance: self.allowance,
        };
        let outcome = lookout.help(shared, self.shard, self.limits);
        let positions = self.checkpoints.positions.load(Relaxed);
        if positions > 0 {
            let text = format!("this shard searched {positions} positions of shared graphs");
            (self.tell)(Event::Notice(&text));
        }
        let is_sound = outcome
            .as_ref()
            .err()
            .is_none_or(|error| error.is::<Limit>());
        let stopped = self.stop(is_sound);
        outcome.and(stopped)
    }
}
