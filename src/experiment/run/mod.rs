//! The one runner: threads that take spans of batches, measure their graphs and hand in slices.

mod census;
mod estimate;
mod hunt;
mod queue;
mod work;

pub(super) use census::Readings;
pub use census::{Cell, Census, Group, Slice, Span, Witness};
pub use estimate::{Estimate, estimate};
pub use hunt::{Hunt, HuntResult};

use super::plan::Plan;
use crate::expr::Evaluator;
use crate::families::Batch;
use crate::limits::{Budget, Resources};
use crate::search::Solver;
use crate::search::checkpoint::Archives;
use anyhow::{Result, ensure};
use queue::Queue;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// What a run may use.
#[derive(Clone)]
pub struct Limits {
    /// The threads and the memory.
    pub resources: Arc<Resources>,
    /// The time for each graph.
    pub timeout: Option<Duration>,
}

impl Default for Limits {
    /// All cores, 2 GiB and no time limit.
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            resources: Arc::new(Resources::new(2 << 30, threads)),
            timeout: None,
        }
    }
}

impl Limits {
    /// A solver under these limits.
    pub fn solver(&self, method: crate::search::Method) -> Solver {
        Solver::new(method, Budget::new(self.resources.clone(), self.timeout))
    }
}

/// A batch and which of its graphs to measure.
pub(super) struct Task {
    pub part: usize,
    pub batch: Batch,
    /// Gives the spans once the number of graphs is known.
    pub spans: Box<dyn Fn(usize) -> Vec<Span> + Send + Sync>,
    /// Where its long searches are recorded, if they are.
    pub archives: Option<Archives>,
}

/// A finished slice and its place.
pub struct Delivery<'a> {
    /// The number of the plan's part.
    pub part: usize,
    /// The batch.
    pub batch: &'a Batch,
    /// The number of graphs in the batch.
    pub total: usize,
    /// The results.
    pub slice: &'a Slice,
}

/// Every batch of the plan, with the number of its part.
pub(super) fn batches(plan: &Plan) -> impl Iterator<Item = Result<(usize, Batch)>> + Send {
    let of_part = |part: usize| plan.batches(part).map(move |batch| Ok((part, batch?)));
    (0..plan.parts.len()).flat_map(of_part)
}

/// Measures every graph of the plan. `see` gets the slices in the order of the graphs.
///
/// # Errors
/// If a graph cannot be read or generated, none has the starting position, the run is interrupted, or
/// `see` fails.
pub fn survey(
    plan: &Plan,
    limits: &Limits,
    mut see: impl FnMut(Delivery) -> Result<()> + Send,
) -> Result<Census> {
    let mut census = Census::default();
    stream(plan, limits, |delivery| {
        census.add(plan, delivery.part, &delivery.batch.params, delivery.slice);
        see(delivery)
    })?;
    Ok(census)
}

/// As [`survey`], but remembers nothing.
///
/// # Errors
/// If a graph cannot be read or generated, none has the starting position, the run is interrupted, or
/// `see` fails.
pub fn stream(
    plan: &Plan,
    limits: &Limits,
    mut see: impl FnMut(Delivery) -> Result<()> + Send,
) -> Result<()> {
    let whole = |(part, batch)| Task {
        part,
        batch,
        spans: Box::new(|end| vec![Span::below(end)]),
        archives: None,
    };
    let mut early = BTreeMap::new();
    let mut next = (0, 0);
    let mut graphs = 0;
    let mut without_start = 0;
    execute(
        plan,
        batches(plan).map(|batch| batch.map(whole)),
        limits,
        Duration::from_millis(50),
        |open, slice| {
            graphs += slice.span.indices().len() as u64;
            without_start += slice.without_start;
            early.insert((open.number, slice.span.start), (open.clone(), slice));
            while let Some((open, slice)) = early.remove(&next) {
                next = if slice.span.end == open.total {
                    (open.number + 1, 0)
                } else {
                    (open.number, slice.span.end)
                };
                see(open.deliver(&slice))?;
            }
            Ok(early
                .values()
                .map(|(_, slice)| {
                    256 + slice.labels.len() + slice.certificates.len() + 128 * slice.cells.len()
                })
                .sum())
        },
    )?;
    ensure!(graphs == 0 || without_start < graphs, plan.missing_start());
    Ok(())
}

/// Runs the tasks. `sink` gets slices in any order, about one for each `pace` of a thread's work, and
/// returns the bytes that it is holding back, which slows the threads that are far ahead.
pub(super) fn execute(
    plan: &Plan,
    tasks: impl Iterator<Item = Result<Task>> + Send,
    limits: &Limits,
    pace: Duration,
    sink: impl FnMut(&Arc<queue::Open>, Slice) -> Result<usize> + Send,
) -> Result<()> {
    let queue = Queue::new(tasks, &limits.resources);
    let sink = Mutex::new(sink);
    let work = || {
        let mut evaluator = None;
        let mut appetite = 1;
        // A thread that waits gives up its solver, so that a hard graph can have its core and memory.
        while let Some(mut lease) = queue.take(appetite, || evaluator = None) {
            let evaluator = evaluator.get_or_insert_with(|| {
                Evaluator::new(limits.solver(plan.spec.solver), plan.spec.seed)
            });
            let (slices, failure) = work::measure(plan, &mut lease, evaluator, pace);
            let done: usize = slices.iter().map(|slice| slice.span.indices().len()).sum();
            appetite = if lease.span.indices().len() == 0 {
                (2 * done).max(appetite)
            } else {
                done.max(1)
            };
            let mut sink = sink.lock().expect("no thread panics");
            let held = slices
                .into_iter()
                .try_fold(0, |_, slice| sink(&lease.open, slice));
            lease.finish(held, failure);
        }
    };
    match limits.resources.threads() {
        1 => work(),
        threads => {
            _ = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .stack_size(crate::stack::THREAD_BYTES)
                .build()?
                .broadcast(|_| work())
        }
    }
    queue.outcome()
}
