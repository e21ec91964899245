//! Waiting for work without the GIL.
//!
//! Python runs signal handlers only on its main thread, and SageMath's libraries may crash on any
//! other. So the work gets a thread of its own, which never touches Python. The calling thread
//! stays free to look for Ctrl-C, and to run the user's functions on request.

use super::errors::Answer;
use super::options::Options;
use crate::experiment::Limits;
use anyhow::Result;
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// How often the calling thread looks for a signal.
const GLANCE: Duration = Duration::from_millis(50);
/// Work that has not ended this long after an exception is left to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// As much as the main thread of the command has.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

enum Message {
    Errand(Errand),
    Done,
}

/// The calling thread.
pub struct Waiter {
    inbox: Receiver<Message>,
    line: Line,
}

/// How other threads reach the calling thread.
#[derive(Clone)]
pub struct Line(Sender<Message>);

impl Line {
    /// Has the calling thread run `errand`. It gives nothing if that, or anything else, raised an exception.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, replies) = channel();
        let errand = move |py: Python| errand(py).map(|value| _ = reply.send(value));
        self.0.send(Message::Errand(Box::new(errand))).ok()?;
        replies.recv().ok()
    }
}

impl Waiter {
    pub fn new() -> Self {
        let (sender, inbox) = channel();
        Self {
            inbox,
            line: Line(sender),
        }
    }

    pub fn line(&self) -> Line {
        self.line.clone()
    }

    /// Runs `work` to its end, or to the first exception from a signal handler or an errand.
    pub fn wait<T: Send + 'static>(
        mut self,
        py: Python,
        options: Options,
        work: impl FnOnce(&Limits) -> Result<T> + Send + 'static,
    ) -> Answer<T> {
        let stop = Arc::new(AtomicBool::new(false));
        let limits = options.limits(stop.clone());
        let line = self.line();
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&limits)));
            let _ = line.0.send(Message::Done);
            outcome
        })?;
        if let Err(exception) = self.serve(py) {
            stop.store(true, Relaxed);
            py.detach(move || self.linger());
            return Err(exception.into());
        }
        match worker.join().flatten() {
            Ok(outcome) => Ok(outcome?),
            Err(panic) => resume_unwind(panic),
        }
    }

    fn serve(&mut self, py: Python) -> PyResult<()> {
        loop {
            let inbox = &mut self.inbox;
            match py.detach(move || inbox.recv_timeout(GLANCE)) {
                Ok(Message::Done) => return Ok(()),
                Ok(Message::Errand(errand)) => errand(py)?,
                Err(_) => {}
            }
            py.check_signals()?;
        }
    }

    /// Gives the work time to free its memory and its run folder. Errands are refused.
    fn linger(self) {
        let end = Instant::now() + GRACE;
        while let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(Message::Errand(_)) = self.inbox.recv_timeout(left)
        {}
    }
}
