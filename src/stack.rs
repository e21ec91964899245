//! Stacks deep enough for recursion on large graphs and in long games.

use crate::limits::Limit;
use std::sync::Mutex;

/// The stack of a thread that measures graphs, which is that of a main thread on Linux and macOS.
pub(crate) const THREAD_BYTES: usize = 8 << 20;
/// How deep a recursion may go on the stack of whichever thread calls it.
pub(crate) const SHALLOW_BYTES: usize = 256 << 10;
/// Room beyond a recursion's allowance, for the frames between two checks.
const SPARE_BYTES: usize = 2 << 20;
/// Room for a call for each vertex of the widest graph. Only what is touched takes memory.
const DEEP_BYTES: usize = 128 << 20;
/// A recursion of up to this many calls has narrow sets, and fits on any stack.
const SHALLOW_CALLS: usize = 256;

/// Tells a recursion of unknown depth when it has used up its allowance.
#[derive(Clone, Copy)]
pub(crate) struct Depth {
    base: usize,
    allowance: usize,
}

impl Depth {
    #[inline(always)]
    pub fn from_here(allowance: usize) -> Self {
        Self {
            base: stack_address(),
            allowance,
        }
    }

    /// Whether the stack, and `held_bytes` on the heap, are together past the allowance.
    #[inline(always)]
    pub fn is_exceeded(self, held_bytes: usize) -> bool {
        self.base.abs_diff(stack_address()) + held_bytes > self.allowance
    }
}

#[inline(always)]
fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(&local).addr()
}

/// Runs `run` on `threads` threads, or as many as the system will start, with `bytes` of stack each.
/// Gives any of their values, or else the least of their errors.
pub(crate) fn with_stacks<T: Send, E: Send + Ord + From<Limit>>(
    threads: usize,
    bytes: usize,
    run: impl Fn() -> Result<T, E> + Sync,
) -> Result<T, E> {
    if threads == 1 && bytes <= SHALLOW_BYTES {
        return run();
    }
    let outcomes = Mutex::new(Vec::new());
    on_new_threads(threads, bytes + SPARE_BYTES, &|| {
        let outcome = run();
        outcomes
            .lock()
            .expect("nothing panics under this lock")
            .push(outcome);
    });
    outcomes
        .into_inner()
        .expect("nothing panics under this lock")
        .into_iter()
        .min_by(|one, other| one.as_ref().err().cmp(&other.as_ref().err()))
        .unwrap_or(Err(Limit::Memory.into()))
}

fn on_new_threads(threads: usize, stack_bytes: usize, run: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let start = |_| {
            let builder = std::thread::Builder::new().stack_size(stack_bytes);
            builder.spawn_scoped(scope, run).ok()
        };
        let started: Vec<_> = (0..threads).filter_map(start).collect();
        for thread in started {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Runs a program's `main` with a stack of [`THREAD_BYTES`], though Windows gives it only 1 MiB.
#[cfg(feature = "cli")]
pub(crate) fn as_main<T: Send>(main: impl FnOnce() -> T + Send) -> T {
    if !cfg!(windows) {
        return main();
    }
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(THREAD_BYTES);
        let thread = builder.spawn_scoped(scope, main);
        let ended = thread.expect("a program can start one thread").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Runs a recursion that may go `depth` calls deep, on a larger stack if it may need one.
pub(crate) fn recurse<T: Send>(
    depth: usize,
    run: impl Fn() -> Result<T, Limit> + Sync,
) -> Result<T, Limit> {
    let bytes = match depth <= SHALLOW_CALLS {
        true => SHALLOW_BYTES,
        false => DEEP_BYTES,
    };
    with_stacks(1, bytes, run)
}
