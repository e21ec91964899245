//! Time, memory and threads as users give them, and their defaults.

use crate::limits::Resources;
use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use std::time::Duration;

pub const MAX_THREADS: u16 = 4096;

pub fn parse_memory(text: &str) -> Result<usize> {
    let bytes = text
        .parse::<ByteSize>()
        .ok()
        .filter(|_| text.ends_with(char::is_alphabetic))
        .context("expected a size with its unit, such as 4GiB")?;
    Ok(bytes.as_u64().try_into()?)
}

/// A duration such as `90s` or `2h`, or a number of seconds.
pub fn parse_time(text: &str) -> Result<Duration> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .context("expected a time such as 30s, 10m or 2h")?;
    ensure!(!time.is_zero(), "the time must be positive");
    Ok(time)
}

/// The memory of the machine, and on Linux the limit of this process's control group.
fn machine_memory() -> Option<[u64; 2]> {
    let ram = sysinfo::MemoryRefreshKind::nothing().with_ram();
    let refreshed = sysinfo::RefreshKind::nothing().with_memory(ram);
    let mut system = sysinfo::System::new_with_specifics(refreshed).ok()?;
    let total = system.total_memory();
    let mut of_group = || {
        let own = sysinfo::get_current_pid().ok()?;
        system.refresh_processes_specifics(
            sysinfo::ProcessesToUpdate::Some(&[own]),
            false,
            sysinfo::ProcessRefreshKind::nothing().without_tasks(),
        );
        let limits = system.process(own)?.cgroup_limits();
        Some(limits.or_else(|| system.cgroup_limits())?.total_memory)
    };
    let limit = cfg!(target_os = "linux").then(&mut of_group).flatten();
    Some([total, limit.unwrap_or(total)])
}

/// Half of what the machine, the container and the Slurm job all allow.
fn default_memory() -> usize {
    let machine = machine_memory().into_iter().flatten();
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok();
    let job = number("SLURM_MEM_PER_NODE")
        .or_else(|| Some(number("SLURM_MEM_PER_CPU")? * number("SLURM_CPUS_ON_NODE")?));
    let least = machine
        .chain(job.map(|mebibytes| mebibytes << 20))
        .filter(|&bytes| bytes > 0)
        .min();
    least
        .and_then(|bytes| usize::try_from(bytes / 2).ok())
        .unwrap_or(2 << 30)
}

/// What is left of `--memory` for tables, since the program itself and the graphs in hand need some.
pub fn table_memory(memory: usize) -> usize {
    memory - (memory / 4).min(8 << 20)
}

/// What a user allows, which is by default all cores and half of the memory.
pub fn resources(threads: Option<usize>, memory: Option<usize>) -> Resources {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let memory = memory.unwrap_or_else(default_memory);
    Resources::new(table_memory(memory), threads.unwrap_or_else(cores))
}
