//! Sharing out the graphs, earliest first.

use super::{Delivery, Slice, Span, Task};
use crate::families::Graphs;
use crate::limits::{Limit, Resources};
use anyhow::{Error, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

/// No more work is begun while the sink holds back this many bytes.
const MAX_HELD: usize = 32 << 20;
const PATIENCE: Duration = Duration::from_millis(10);

/// A task whose graphs can be reached.
pub(in crate::experiment) struct Open {
    /// Its place among the tasks.
    pub number: u64,
    /// Roughly how many graphs come before it.
    pub offset: u64,
    pub task: Task,
    pub total: usize,
    pub graphs: Arc<dyn Graphs>,
}

impl Open {
    pub fn deliver<'a>(&'a self, slice: &'a Slice) -> Delivery<'a> {
        Delivery {
            part: self.task.part,
            batch: &self.task.batch,
            total: self.total,
            slice,
        }
    }
}

/// A task's number and an index in it.
type Place = (u64, usize);
type Tasks<'a> = Box<dyn Iterator<Item = Result<Task>> + Send + 'a>;

pub(super) struct Queue<'a> {
    /// The tasks not yet opened, with the next one's number and offset.
    tasks: Mutex<(Tasks<'a>, u64, u64)>,
    state: Mutex<State>,
    changed: Condvar,
    waiting: AtomicUsize,
    resources: &'a Resources,
}

#[derive(Default)]
struct State {
    ready: BTreeMap<Place, (Arc<Open>, Span)>,
    /// Threads that hold a lease or are opening a task, and so may yet add to `ready`.
    active: usize,
    /// Whether a thread is reading the next task, which may have to wait for a pipe.
    reading: bool,
    exhausted: bool,
    held: usize,
    /// The earliest error. Work before it goes on, so that all results up to it are delivered.
    failure: Option<(Place, Error)>,
}

impl State {
    fn fail(&mut self, place: Place, error: Error) {
        if self
            .failure
            .as_ref()
            .is_none_or(|(earlier, _)| place < *earlier)
        {
            self.failure = Some((place, error));
        }
        self.exhausted = true;
    }
}

/// Graphs for one thread to measure. What is left of `span` goes back to the queue.
pub(super) struct Lease<'q, 'a> {
    queue: &'q Queue<'a>,
    pub open: Arc<Open>,
    pub span: Span,
}

impl<'a> Queue<'a> {
    pub fn new(
        tasks: impl Iterator<Item = Result<Task>> + Send + 'a,
        resources: &'a Resources,
    ) -> Self {
        let tasks = Mutex::new((Box::new(tasks) as Box<_>, 0, 0));
        Self {
            tasks,
            state: Mutex::default(),
            changed: Condvar::new(),
            waiting: 0.into(),
            resources,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state
            .lock()
            .unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// Up to `appetite` graphs, or `None` at the end. Calls `rest` if it has to wait for long.
    pub fn take(&self, appetite: usize, mut rest: impl FnMut()) -> Option<Lease<'_, 'a>> {
        let mut state = self.state();
        while !self.resources.is_interrupted() {
            let has_room = state.held < MAX_HELD || state.active == 0;
            if has_room && let Some((place, (open, span))) = state.ready.pop_first() {
                if state
                    .failure
                    .as_ref()
                    .is_some_and(|(failed, _)| place >= *failed)
                {
                    continue;
                }
                let share = span
                    .indices()
                    .len()
                    .div_ceil(1 + self.waiting.load(Relaxed));
                let (span, later) = span.split(appetite.min(share));
                if later.indices().len() > 0 {
                    state
                        .ready
                        .insert((open.number, later.start), (open.clone(), later));
                    self.wake();
                }
                state.active += 1;
                return Some(Lease {
                    queue: self,
                    open,
                    span,
                });
            } else if !state.exhausted && !state.reading && has_room {
                (state.reading, state.active) = (true, state.active + 1);
                drop(state);
                state = self.open_next();
            } else if state.active == 0 {
                break;
            } else {
                self.waiting.fetch_add(1, Relaxed);
                let (woken, wait) = self
                    .changed
                    .wait_timeout(state, PATIENCE)
                    .expect("no thread panics");
                self.waiting.fetch_sub(1, Relaxed);
                state = woken;
                if wait.timed_out() {
                    rest();
                }
            }
        }
        None
    }

    fn wake(&self) {
        if self.waiting.load(Relaxed) > 0 {
            self.changed.notify_all();
        }
    }

    fn open_next(&self) -> MutexGuard<'_, State> {
        let mut tasks = self.tasks.lock().expect("no thread panics");
        let task = tasks.0.next();
        let number = tasks.1;
        let offset = tasks.2;
        tasks.1 += 1;
        tasks.2 += task
            .iter()
            .flatten()
            .map(|task| task.batch.estimate)
            .sum::<u64>();
        drop(tasks);
        let mut state = self.state();
        state.exhausted |= !matches!(task, Some(Ok(_)));
        state.reading = false;
        self.wake();
        drop(state);
        // Generating a batch takes time, so other threads do not wait for it.
        let opened = task.map(|task| {
            let (graphs, task) = task.and_then(|task| Ok(((task.batch.open)()?, task)))?;
            Ok(Arc::new(Open {
                number,
                offset,
                task,
                total: graphs.count(),
                graphs,
            }))
        });
        let mut state = self.state();
        match opened {
            Some(Ok(open)) => state.ready.extend(
                (open.task.spans)(open.total)
                    .into_iter()
                    .map(|span| ((number, span.start), (open.clone(), span))),
            ),
            Some(Err(error)) => state.fail((number, 0), error),
            None => {}
        }
        state.active -= 1;
        self.wake();
        state
    }

    pub fn outcome(self) -> Result<()> {
        match self.state().failure.take() {
            Some((_, error)) => Err(error),
            None if self.resources.is_interrupted() => Err(Limit::Interrupted.into()),
            None => Ok(()),
        }
    }
}

impl Lease<'_, '_> {
    /// Whether another thread has nothing to do, or all must stop.
    pub fn is_wanted_back(&self) -> bool {
        self.queue.waiting.load(Relaxed) > 0 || self.queue.resources.is_interrupted()
    }

    /// Reports what the sink said, and any error in the graph at the start of the span.
    pub fn finish(self, held: Result<usize>, failure: Option<Error>) {
        let mut state = self.queue.state();
        if let Some(error) = failure {
            state.fail((self.open.number, self.span.start), error);
        }
        match held {
            Ok(held) => state.held = held,
            Err(error) => {
                // Results can no longer be kept, so no search should go on.
                state.fail((0, 0), error);
                self.queue.resources.interrupt();
            }
        }
    }
}

impl Drop for Lease<'_, '_> {
    fn drop(&mut self) {
        let mut state = self.queue.state();
        if std::thread::panicking() {
            self.queue.resources.interrupt();
        } else if self.span.indices().len() > 0 {
            state.ready.insert(
                (self.open.number, self.span.start),
                (self.open.clone(), self.span),
            );
        }
        state.active -= 1;
        self.queue.wake();
    }
}
