//! From one choice of a family's parameters to its batches.

use super::all_graphs::{self, Class};
use super::batch::Indexed;
use super::family::{Args, Kind};
use super::regular::{self, Partial, Regular};
use super::{Batch, Family, Graphs, LazyGraph, Params, unicyclic};
use crate::graph::{Graph, Pace};
use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};
use std::sync::{Arc, OnceLock};

/// Part of every batch key. Raise it when a generator's graphs or their order change, so that no
/// journal is resumed against other graphs. `tests/suite/families.rs` pins the order.
const GENERATORS: u32 = 1;
/// The graphs in a full batch, for the families that can reach a graph by its number.
const BATCH: u64 = 1 << 16;
/// Choices with fewer graphs are dealt to the shards in turn.
const FEW_GRAPHS: u64 = 64;

/// How many graphs there are.
#[derive(Clone, Copy)]
pub(super) struct Count {
    pub graphs: u128,
    /// Otherwise it is an upper bound.
    pub is_exact: bool,
}

impl Count {
    pub const fn exactly(graphs: u128) -> Self {
        let is_exact = true;
        Self { graphs, is_exact }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            graphs: self.graphs.saturating_add(other.graphs),
            is_exact: self.is_exact && other.is_exact,
        }
    }

    pub fn times(self, other: Self) -> Self {
        Self {
            graphs: self.graphs.saturating_mul(other.graphs),
            is_exact: self.is_exact && other.is_exact,
        }
    }
}

fn regular_class(args: &Args) -> Regular {
    Regular {
        order: args.at(0),
        degree: args.at(1),
    }
}

impl Family {
    /// The number of graphs for these arguments.
    ///
    /// # Errors
    /// If they ask for a class that is too large to list.
    pub(super) fn count(&self, args: &Args, samples: u64) -> Result<Count> {
        let too_large = |limits| format!("n={} is too large: {limits}", args.at(0));
        let mut is_exact = true;
        let graphs = match self.kind {
            Kind::Ranked(count, _) => count(args.at(0)),
            Kind::All { connected } => {
                let class = Class::new(args, connected);
                ensure!(class.can_be_listed(), too_large(all_graphs::LIMITS));
                is_exact = args.numbers[1..].iter().all(Option::is_none);
                class.unlimited_count()
            }
            Kind::Regular => {
                let count = regular_class(args).count();
                count.with_context(|| too_large(regular::LIMITS))?
            }
            Kind::Unicyclic => unicyclic::count(args.at(0)),
            _ => samples,
        };
        let graphs = graphs.into();
        Ok(Count { graphs, is_exact })
    }
}

/// All that determines the graphs of one choice of parameters.
pub(super) struct Recipe {
    pub family: &'static Family,
    pub args: Args,
    /// The family with its own parameters.
    pub name: String,
    /// The graph of [`Kind::Given`].
    pub given: Option<Arc<Graph>>,
    pub seed: u64,
    /// The factor's place in its selection, which makes random factors independent.
    pub place: u64,
    /// The work that all batches of regular graphs share.
    pub stems: OnceLock<Vec<Partial>>,
}

impl Recipe {
    /// The batches of the choice that has these `params` and so many `graphs`. The `key` describes
    /// it, and `ordinal` choices come before it.
    pub fn batches(
        self,
        mut key: String,
        params: Params,
        graphs: u64,
        ordinal: u64,
    ) -> impl Iterator<Item = Batch> {
        if self.family.is_random() {
            key += &format!(" seed={}", self.seed);
        }
        // Where there is much to lose, the phase does not depend on the ranges, which may be widened.
        let phase = if graphs < FEW_GRAPHS {
            ordinal * graphs
        } else {
            crc32fast::hash(key.as_bytes()).into()
        };
        let parts = self.parts();
        let batches = parts.unwrap_or(graphs.div_ceil(BATCH));
        let before =
            move |number: u64| u128::from(graphs) * u128::from(number) / u128::from(batches);
        let recipe = Arc::new(self);
        (0..batches).map(move |number| {
            let len = parts
                .is_none()
                .then(|| (graphs - number * BATCH).min(BATCH));
            let recipe = recipe.clone();
            Batch {
                key: format!("{key} v{GENERATORS} #{number}"),
                params: params.clone(),
                len: len.map(|len| len as usize),
                estimate: len.unwrap_or((before(number + 1) - before(number)) as u64),
                phase: phase + number,
                open: Box::new(move || recipe.clone().open(number, len.unwrap_or(0) as usize)),
            }
        })
    }

    /// The number of batches, if only generating them tells their lengths.
    fn parts(&self) -> Option<u64> {
        match self.family.kind {
            Kind::All { connected } => Some(Class::new(&self.args, connected).parts()),
            Kind::Regular => Some(regular_class(&self.args).parts()),
            Kind::Unicyclic => Some(unicyclic::parts(self.args.at(0))),
            _ => None,
        }
    }

    fn open(self: Arc<Self>, batch: u64, count: usize) -> Result<Arc<dyn Graphs>> {
        Ok(match self.family.kind {
            Kind::All { connected } => Arc::new(Class::new(&self.args, connected).generate(batch)?),
            Kind::Regular => {
                let class = regular_class(&self.args);
                Arc::new(class.generate(self.stems.get_or_init(|| class.stems()), batch))
            }
            Kind::Unicyclic => Arc::new(unicyclic::generate(self.args.at(0), batch)),
            _ => {
                let stream = format!("{} {} {}", self.name, self.seed, self.place);
                let stream_key = Sha256::digest(stream).into();
                let make = move |i| self.make(batch * BATCH + i as u64, stream_key);
                Arc::new(Indexed { count, make })
            }
        })
    }

    fn make(&self, index: u64, stream_key: [u8; 32]) -> Result<LazyGraph<'static>> {
        if let Some(graph) = &self.given {
            // It keeps its graph6 at any order.
            let mut lazy_graph = LazyGraph::from(Graph::clone(graph));
            lazy_graph.origin = Some(self.name.clone());
            return Ok(lazy_graph);
        }
        let lazy_graph = match self.family.kind {
            Kind::Named(draft) => {
                let blueprint = draft(&self.args);
                LazyGraph::lazy(
                    Some(blueprint.order),
                    Some(blueprint.size),
                    Box::new(move |pace| blueprint.build(pace)),
                )
            }
            Kind::Random(sample) => {
                let args = self.args.clone();
                let build = move |pace: &Pace| {
                    let mut rng = ChaCha8Rng::from_seed(stream_key);
                    rng.set_stream(index);
                    sample(&args, &mut rng, pace)
                };
                let order = self.args.at(0) as u128;
                let origin = format!("{} seed={} sample={index}", self.name, self.seed);
                return Ok(LazyGraph::lazy(Some(order), None, Box::new(build)).coming_from(origin));
            }
            Kind::Built(build) => {
                let places = 0..self.family.parameters.len();
                let values: Vec<_> = places.map(|i| self.args.at(i)).collect();
                build(&values).with_context(|| self.name.clone())?.into()
            }
            Kind::Ranked(_, unrank) => return Ok(unrank(self.args.at(0), index).into()),
            _ => LazyGraph::default(),
        };
        Ok(lazy_graph.coming_from(self.name.clone()))
    }
}
