//! Time, memory and threads as users give them, and their defaults.

use crate::limits::Resources;
use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use std::time::Duration;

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

/// Half of what the machine, the container and the Slurm job all allow.
fn default_memory() -> usize {
    let system = sysinfo::System::new_with_specifics(
        sysinfo::RefreshKind::nothing()
            .with_memory(sysinfo::MemoryRefreshKind::nothing().with_ram()),
    )
    .ok();
    let machine = system
        .iter()
        .flat_map(|system| {
            [
                Some(system.total_memory()),
                system.cgroup_limits().map(|limits| limits.total_memory),
            ]
        })
        .flatten();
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

/// What a user allows, which is by default all cores and half of the memory.
pub fn resources(threads: Option<usize>, memory: Option<usize>) -> Resources {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let memory = memory.unwrap_or_else(default_memory);
    // The program itself and the graphs in hand need some of it.
    let spared = (memory / 4).min(8 << 20);
    Resources::new(memory - spared, threads.unwrap_or_else(cores))
}
