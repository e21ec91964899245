//! Stacks deep enough for recursion on large graphs.

use crate::limits::Limit;

/// Room for the deepest recursion on the widest graph. Only what is touched takes memory.
const DEEP_STACK: usize = 128 << 20;

/// The results of `run` on up to `threads` new threads: as many as the system will start.
pub(crate) fn on_deep_stacks<T: Send>(threads: usize, run: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let start = |_| {
            std::thread::Builder::new()
                .stack_size(DEEP_STACK)
                .spawn_scoped(scope, &run)
                .ok()
        };
        let started: Vec<_> = (0..threads).filter_map(start).collect();
        let finish = |thread: std::thread::ScopedJoinHandle<'_, T>| {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        started.into_iter().map(finish).collect()
    })
}

/// Runs a recursion that may go `depth` calls deep, on a larger stack if it may need one.
pub(crate) fn recurse<T: Send>(
    depth: usize,
    run: impl Fn() -> Result<T, Limit> + Sync,
) -> Result<T, Limit> {
    if depth <= 256 {
        run()
    } else {
        on_deep_stacks(1, run).pop().unwrap_or(Err(Limit::Memory))
    }
}
