//! How many graphs a plan has and how long it would take, from a sample.

use super::{Limits, batches};
use crate::experiment::plan::{Plan, Reading};
use crate::expr::Evaluator;
use crate::limits::Limit;
use anyhow::Result;
use std::time::{Duration, Instant};

const SAMPLES: u64 = 200;
/// Each sample goes on to the next graphs for this long, since a sweep runs with warm tables.
const RUN: Duration = Duration::from_millis(15);
/// The time for one graph, and after `PATIENCE` has passed in all, a fiftieth of it.
const CAP: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(10);

/// What a sample says about a plan.
pub struct Estimate {
    /// The number of graphs.
    pub graphs: u64,
    /// Whether that is exact rather than an upper bound.
    pub is_exact: bool,
    /// The graphs measured.
    pub sampled: u64,
    /// Those that were cut short, which make the time a lower bound.
    pub cut_short: u64,
    /// The time on one thread.
    pub seconds: f64,
}

/// Measures graphs spread evenly over the plan, on one thread.
///
/// # Errors
/// If a graph cannot be read or generated.
pub fn estimate(plan: &Plan, limits: &Limits) -> Result<Estimate> {
    let (graphs, is_exact) = match plan.count() {
        Some((graphs, is_exact)) => (graphs.try_into().unwrap_or(u64::MAX), is_exact),
        None => (
            batches(plan)
                .map(|batch| Ok(batch?.1.estimate))
                .sum::<Result<u64>>()?,
            true,
        ),
    };
    let mut estimate = Estimate {
        graphs,
        is_exact,
        sampled: 0,
        cut_short: 0,
        seconds: 0.0,
    };
    let stride = graphs.div_ceil(SAMPLES).max(1);
    let began = Instant::now();
    let mut evaluator = Evaluator::new(limits.solver(plan.spec.solver), plan.spec.seed);
    let mut next = stride / 2;
    let mut passed = 0;
    let mut reached = 0;
    for batch in batches(plan).take_while(|_| began.elapsed() < 3 * PATIENCE) {
        let (part, batch) = batch?;
        passed += batch.estimate;
        if next >= passed {
            continue;
        }
        let opening = Instant::now();
        let open = (batch.open)()?;
        let opening = opening.elapsed().as_secs_f64();
        let density = open.count() as f64 / batch.estimate as f64;
        while next < passed {
            let first = ((next + batch.estimate - passed) as f64 * density) as usize;
            let started = Instant::now();
            let mut run = 0;
            for index in (first..open.count())
                .take(stride as usize)
                .take_while(|&index| index == first || started.elapsed() < RUN)
            {
                let cap = if began.elapsed() < PATIENCE {
                    CAP
                } else {
                    CAP / 50
                };
                evaluator
                    .solver
                    .budget
                    .extend(Some(limits.timeout.map_or(cap, |timeout| timeout.min(cap))));
                let lazy_graph = open.get(index)?;
                let mut readings = Vec::new();
                plan.read(
                    part,
                    &lazy_graph,
                    &batch.params,
                    &mut evaluator,
                    &mut readings,
                )?;
                estimate.cut_short += u64::from(
                    readings
                        .iter()
                        .any(|reading| reading.limit() == Some(Limit::Timeout))
                        || Reading::evidence_among(&readings).limit == Some(Limit::Timeout),
                );
                run += 1;
            }
            let each = started.elapsed().as_secs_f64() / run.max(1) as f64 * density
                + opening / batch.estimate as f64;
            (estimate.seconds, estimate.sampled) = (
                estimate.seconds + each * stride as f64,
                estimate.sampled + run,
            );
            (next, reached) = (next + stride, reached + stride);
        }
    }
    // If time ran out, the graphs not reached are taken to be like the others.
    estimate.seconds *= graphs as f64 / reached.max(1) as f64;
    Ok(estimate)
}
