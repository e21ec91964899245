//! Local search for graphs that make an expression large.
//!
//! Each thread walks from graph to graph by small changes. It takes every step that loses nothing,
//! and now and then one that does (Metropolis), so it roams the wide plateaus of whole-number invariants.

use super::Limits;
use crate::experiment::plan::{Reading, refuse_aggregates};
use crate::expr::{Evaluator, Expr};
use crate::families::{self, LazyGraph};
use crate::graph::Graph;
use crate::graph::structure::{Traversal, is_connected};
use crate::number::Number;
use crate::search::Method;
use anyhow::{Context, Result, bail, ensure};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const MAX_ORDER: usize = 1000;

/// The graphs that a hunt roams, written `trees n=20`, `connected n=12` or `graphs n=12`.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    kind: Kind,
    order: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Trees,
    Connected,
    Graphs,
}

impl std::str::FromStr for Space {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text: String = text.split_whitespace().collect();
        let (name, order) = text
            .rsplit_once("n=")
            .context("expected `trees n=N`, `connected n=N` or `graphs n=N`")?;
        let kinds = [
            ("trees", Kind::Trees),
            ("connected", Kind::Connected),
            ("graphs", Kind::Graphs),
        ];
        let Some(&(_, kind)) = kinds.iter().find(|kind| kind.0 == name) else {
            bail!(crate::names::unknown(
                "space to hunt in",
                name,
                kinds.map(|kind| kind.0)
            ));
        };
        let order = order
            .parse()
            .ok()
            .filter(|order| (2..=MAX_ORDER).contains(order));
        Ok(Self {
            kind,
            order: order
                .with_context(|| format!("n must be one whole number from 2 to {MAX_ORDER}"))?,
        })
    }
}

impl Space {
    /// A random tree, with extra edges at a random density unless the space is of trees.
    fn start(self, rng: &mut ChaCha8Rng) -> Result<Graph> {
        let order = self.order;
        let trees: families::Selection = format!("random-tree n={order}").parse()?;
        let mut edges: Vec<_> = trees
            .graphs(rng.random())
            .next()
            .context("there is a tree")??
            .edges()
            .collect();
        let density = if self.kind == Kind::Trees {
            0.0
        } else {
            rng.random::<f64>().powi(3)
        };
        edges.extend(
            (0..order)
                .flat_map(|v| (0..v).map(move |u| (u, v)))
                .filter(|_| rng.random_bool(density)),
        );
        Ok(Graph::from_edges(order, &edges)?)
    }

    /// Moves a branch of a tree; adds, removes or moves an edge of another graph, or swaps the ends of two.
    fn step(self, graph: &Graph, rng: &mut ChaCha8Rng) -> Graph {
        let mut edges: Vec<_> = graph.edges().collect();
        let [u, v] = [(); 2].map(|()| rng.random_range(0..self.order));
        let mut remove = |rng: &mut ChaCha8Rng| {
            (!edges.is_empty()).then(|| edges.swap_remove(rng.random_range(0..edges.len())))
        };
        let added = match (self.kind, rng.random_range(0..4)) {
            (Kind::Trees, choice) => {
                let (a, b) = remove(rng).unwrap_or_default();
                let rest = Graph::build(self.order, edges.iter().copied());
                // Mostly one end stays, so that the branch keeps its shape.
                let end = |old, stays| {
                    if stays {
                        old
                    } else {
                        *Traversal::from(&rest, [old])
                            .order
                            .choose(rng)
                            .unwrap_or(&old)
                    }
                };
                let mut end = end;
                vec![(end(a, choice == 0), end(b, choice == 1 || choice == 2))]
            }
            (_, 0) => vec![(u, v)],
            (_, 1) => remove(rng).into_iter().filter(|_| false).collect(),
            (_, 2) => remove(rng)
                .map(|(a, b)| (if u < v { a } else { b }, v))
                .into_iter()
                .collect(),
            _ => remove(rng)
                .zip(remove(rng))
                .into_iter()
                .flat_map(|((a, b), (c, d))| {
                    if u < v {
                        [(a, c), (b, d)]
                    } else {
                        [(a, d), (b, c)]
                    }
                })
                .collect(),
        };
        edges.extend(added.into_iter().filter(|(u, v)| u != v));
        Some(Graph::build(self.order, edges.iter().copied()))
            .filter(|next| self.kind != Kind::Connected || is_connected(next))
            .unwrap_or_else(|| graph.clone())
    }
}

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
            .stack_size(8 << 20)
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
        let mut graph = self.space.start(&mut rng)?;
        let mut height = None::<f64>;
        // The least loss seen sets the scale of the temperature.
        let mut grain = f64::MAX;
        let mut record = None;
        let mut examined = 0u64;
        let mut undecided = 0;
        while let Some(left) = deadline
            .checked_duration_since(Instant::now())
            .filter(|_| !limits.resources.is_interrupted())
        {
            let is_lost = height.is_none() && examined % 64 == 63;
            let next = if is_lost {
                self.space.start(&mut rng)?
            } else {
                self.space.step(&graph, &mut rng)
            };
            evaluator.solver.budget.extend(Some(
                limits.timeout.map_or(left, |timeout| timeout.min(left)),
            ));
            let lazy_graph = LazyGraph::from(next);
            let params = Vec::new();
            let mut instance = evaluator.on(&lazy_graph, &params, &[]);
            let reading = match self
                .given
                .as_ref()
                .map(|given| given.evaluate(&mut instance))
            {
                Some(Ok(met)) if !met.is_true() => Reading::Unmet,
                Some(Err(gap)) => Reading::Gap(gap),
                _ => self.objective.evaluate(&mut instance).into(),
            };
            (examined, undecided) = (
                examined + 1,
                undecided
                    + u64::from(
                        reading.is_undecided()
                            && !limits.resources.is_interrupted()
                            && Instant::now() < deadline,
                    ),
            );
            let Reading::Number(value) = reading else {
                // Until it meets the hypothesis, the walk is blind.
                graph = if height.is_none() {
                    lazy_graph.into_graph()?
                } else {
                    graph
                };
                continue;
            };
            // Two equal infinities have no difference.
            let other_height = height.filter(|&height| height != value.to_f64());
            let loss = other_height.map_or(0.0, |height| height - value.to_f64());
            grain = if loss > 1e-9 { grain.min(loss) } else { grain };
            // The walk is warmed now and then, to leave a plateau that it has exhausted.
            let coldness = if examined % 4096 < 128 { 1.5 } else { 6.0 };
            if loss <= 0.0 || rng.random_bool((-coldness * loss / grain).exp()) {
                (graph, height) = (lazy_graph.into_graph()?, Some(value.to_f64()));
            }
            if Some(value.to_f64()) > record {
                record = Some(value.to_f64());
                let mut bag = bag.lock().expect("no thread panics");
                if bag
                    .best
                    .as_ref()
                    .is_none_or(|(_, best)| value.compare(best).is_ok_and(|order| order.is_gt()))
                {
                    announce(&graph, &value)?;
                    bag.best = Some((graph.clone(), value.clone()));
                }
                if self.is_reached(&value) {
                    break;
                }
            }
        }
        let mut bag = bag.lock().expect("no thread panics");
        (bag.examined, bag.undecided) = (bag.examined + examined, bag.undecided + undecided);
        Ok(())
    }
}
