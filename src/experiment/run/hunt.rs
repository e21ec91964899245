//! Local search for graphs that make an expression large.
//!
//! Each thread walks from graph to graph by small changes. It takes every step that loses nothing,
//! and now and then one that does (Metropolis), so it roams the wide plateaus of whole-number invariants.

use super::Limits;
use crate::experiment::plan::{Reading, refuse_aggregates};
use crate::expr::{Evaluator, Expr};
use crate::families::{LazyGraph, Space};
use crate::graph::Graph;
use crate::number::Number;
use crate::search::Method;
use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::cmp::Ordering;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A walk that has met no graph with a value starts afresh after examining so many.
const BLIND_STEPS: u64 = 64;
/// So does one that has taken so many steps without getting into its space.
const REPAIR_STEPS: u64 = 4096;
/// A walk is warmed for the first few steps of each period, to leave a plateau that it has exhausted.
const PERIOD: u64 = 4096;
const WARM_STEPS: u64 = 128;
/// The least loss is taken with probability `exp(-WARM)` then, and `exp(-COLD)` otherwise.
const WARM: f64 = 1.5;
const COLD: f64 = 6.0;
/// A smaller loss is taken for an error of rounding.
const LEAST_LOSS: f64 = 1e-9;

/// A search for graphs with a large value.
pub struct Hunt {
    /// Where to look.
    pub space: Space,
    /// What to maximise.
    pub objective: Expr,
    /// What the graphs must meet.
    pub given: Option<Expr>,
    /// A value at which to stop.
    pub target: Option<Number>,
    /// When to stop otherwise.
    pub time: Duration,
    /// With the thread's number, it determines each thread's walk.
    pub seed: u64,
    /// The solvers to use.
    pub method: Method,
}

/// How a hunt went.
#[derive(Default)]
pub struct HuntResult {
    /// The best graph found, and its value.
    pub best: Option<(Graph, Number)>,
    /// The graphs examined.
    pub examined: u64,
    /// Those that were passed over because a limit was hit.
    pub undecided: u64,
}

impl Hunt {
    /// Hunts on all threads. `announce` hears of each new best.
    ///
    /// # Errors
    /// If an expression has an aggregate or a parameter, or `announce` fails.
    pub fn run(
        &self,
        limits: &Limits,
        announce: impl Fn(&Graph, &Number) -> Result<()> + Sync,
    ) -> Result<HuntResult> {
        self.given
            .iter()
            .chain([&self.objective])
            .try_for_each(refuse_aggregates)?;
        ensure!(
            self.given
                .iter()
                .chain([&self.objective])
                .all(|expr| expr.parameters().is_empty()),
            "a hunt has no `param.`: use `n`"
        );
        let bag = Mutex::new(HuntResult::default());
        let deadline = Instant::now()
            .checked_add(self.time)
            .context("the time is too long")?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(limits.resources.threads())
            .stack_size(crate::stack::THREAD_BYTES)
            .build()?;
        let walks = pool.broadcast(|thread| {
            let outcome = self.walk(thread.index() as u64, limits, deadline, &bag, &announce);
            limits.resources.interrupt();
            outcome
        });
        walks.into_iter().collect::<Result<()>>()?;
        Ok(bag.into_inner().expect("no thread panics"))
    }

    /// Whether `value` is as good as was asked for.
    pub fn is_reached(&self, value: &Number) -> bool {
        // Nothing beats infinity.
        let target = self.target.as_ref().unwrap_or(&Number::INFINITY);
        value.compare(target).is_ok_and(|order| order.is_ge())
    }

    fn walk(
        &self,
        stream: u64,
        limits: &Limits,
        deadline: Instant,
        bag: &Mutex<HuntResult>,
        announce: impl Fn(&Graph, &Number) -> Result<()>,
    ) -> Result<()> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut evaluator = Evaluator::new(limits.solver(self.method), self.seed);
        rng.set_stream(stream);
        let mut graph = self.space.start(&mut rng);
        let mut climb = Climb::default();
        let mut record = None;
        let mut examined = 0;
        let mut undecided = 0;
        let mut repairs = 0;
        let time_left = || {
            let left = deadline.checked_duration_since(Instant::now());
            left.filter(|_| !limits.resources.is_interrupted())
        };
        while let Some(left) = time_left() {
            let is_blind = climb.height.is_none();
            let is_lost = is_blind && repairs == 0 && examined % BLIND_STEPS == BLIND_STEPS - 1;
            let next = if is_lost || repairs % REPAIR_STEPS == REPAIR_STEPS - 1 {
                self.space.start(&mut rng)
            } else {
                self.space.step(&graph, &mut rng)
            };
            if self.space.shortfall(&next) > 0 {
                graph = next;
                repairs += 1;
                continue;
            }
            repairs = 0;
            let timeout = limits.timeout.map_or(left, |timeout| timeout.min(left));
            evaluator.solver.budget.extend(Some(timeout));
            let next = LazyGraph::from(next);
            let reading = self.read(&next, &mut evaluator);
            examined += 1;
            undecided += u64::from(reading.is_undecided() && time_left().is_some());
            let Reading::Number(value) = reading else {
                if is_blind {
                    graph = next.into_graph()?;
                }
                continue;
            };
            if !climb.goes_to(value.to_f64(), examined, &mut rng) {
                continue;
            }
            graph = next.into_graph()?;
            if climb.height > record {
                record = climb.height;
                let mut bag = bag.lock().expect("no thread panics");
                let beats =
                    |(_, best): &(_, Number)| value.compare(best).is_ok_and(Ordering::is_gt);
                if bag.best.as_ref().is_none_or(beats) {
                    announce(&graph, &value)?;
                    bag.best = Some((graph.clone(), value.clone()));
                }
                if self.is_reached(&value) {
                    break;
                }
            }
        }
        let mut bag = bag.lock().expect("no thread panics");
        bag.examined += examined;
        bag.undecided += undecided;
        Ok(())
    }

    /// The objective's value, if the graph meets the hypothesis.
    fn read(&self, graph: &LazyGraph, evaluator: &mut Evaluator) -> Reading {
        let params = Vec::new();
        let mut instance = evaluator.on(graph, &params, &[]);
        let given = self.given.as_ref();
        match given.map(|given| given.evaluate(&mut instance)) {
            Some(Ok(met)) if !met.is_true() => Reading::Unmet,
            Some(Err(gap)) => Reading::Gap(gap),
            _ => self.objective.evaluate(&mut instance).into(),
        }
    }
}

/// Which steps a walk takes.
#[derive(Default)]
struct Climb {
    /// The value of the graph in hand. Until a graph has had one, the walk is blind.
    height: Option<f64>,
    /// The least loss seen, which sets the scale of the temperature.
    grain: Option<f64>,
}

impl Climb {
    /// Whether to go on to a graph of this `value`, which then becomes the height.
    fn goes_to(&mut self, value: f64, step: u64, rng: &mut ChaCha8Rng) -> bool {
        if let Some(height) = self.height.filter(|&height| height > value) {
            let loss = height - value;
            if loss > LEAST_LOSS && loss.is_finite() {
                self.grain = Some(self.grain.map_or(loss, |grain| grain.min(loss)));
            }
            let coldness = if step % PERIOD < WARM_STEPS {
                WARM
            } else {
                COLD
            };
            let grains = loss / self.grain.unwrap_or(f64::MAX);
            if !rng.random_bool((-coldness * grains).exp()) {
                return false;
            }
        }
        self.height = Some(value);
        true
    }
}
