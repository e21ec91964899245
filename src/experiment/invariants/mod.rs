//! The table of invariants. A new invariant is one function and one entry in its group.

mod brushing;
mod domination;
mod kayles;
mod structure;

use super::Start;
use super::number::{Gap, Number, Value};
use crate::families::Specimen;
use crate::games::{self, Solver, Window};
use crate::graph::Graph;
use crate::limits::Limit;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// A named number of a graph.
pub struct Invariant {
    /// Its name in expressions and CSVs.
    pub name: &'static str,
    /// The names of its arguments.
    pub parameters: &'static [&'static str],
    /// What it is.
    pub about: &'static str,
    /// What kind of number it gives.
    pub yields: Yields,
    pub(super) compute: fn(&mut Call) -> Value,
}

/// What kind of number an invariant gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yields {
    /// Any number.
    Number,
    /// 1 for true and 0 for false.
    Truth,
    /// A whole number, clamped to the window of the call.
    GameValue,
    /// The outcome of one play, which depends on how the vertices are numbered.
    Simulation,
}

/// The invariants by subject.
pub static GROUPS: [(&str, &[Invariant]); 4] = [
    ("Structure", structure::INVARIANTS),
    ("Node Kayles", kayles::INVARIANTS),
    ("Domination", domination::INVARIANTS),
    ("Brushing", brushing::INVARIANTS),
];

/// Every invariant.
pub fn invariants() -> impl Iterator<Item = &'static Invariant> {
    GROUPS.iter().flat_map(|(_, group)| group.iter())
}

const fn entry(
    name: &'static str,
    yields: Yields,
    about: &'static str,
    compute: fn(&mut Call) -> Value,
) -> Invariant {
    Invariant {
        name,
        parameters: &[],
        about,
        yields,
        compute,
    }
}

impl Invariant {
    const fn taking(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    /// The name with its arguments.
    pub fn signature(&self) -> String {
        if self.parameters.is_empty() {
            self.name.into()
        } else {
            format!("{}({})", self.name, self.parameters.join(", "))
        }
    }
}

/// All that computing an invariant may draw on.
pub(super) struct Call<'a> {
    pub specimen: &'a Specimen<'a>,
    pub starts: &'a [Start],
    pub seed: u64,
    pub solver: &'a mut Solver,
    pub args: &'a [Number],
    pub window: Window,
}

impl<'a> Call<'a> {
    pub fn graph(&self) -> Result<&'a Graph, Gap> {
        self.specimen
            .graph()
            .ok_or(Gap::Undefined)?
            .map_err(|_| Limit::TooLarge.into())
    }

    pub fn order_and_size(&self) -> Result<(u128, u128), Gap> {
        self.specimen.order_and_size().ok_or(Gap::Undefined)
    }

    /// Argument `i`, which leaves the invariant undefined unless it is a whole number.
    pub fn whole(&self, i: usize) -> Result<usize, Gap> {
        self.args[i]
            .integer()
            .and_then(|whole| whole.try_into().ok())
            .ok_or(Gap::Undefined)
    }

    /// A generator that depends only on the seed and the graph.
    pub fn rng(&self) -> ChaCha8Rng {
        let mut stream = crc32fast::Hasher::new();
        for (u, v) in self.graph().into_iter().flat_map(Graph::edges) {
            stream.update(&((u as u64) << 32 | v as u64).to_le_bytes());
        }
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(stream.finalize().into());
        rng
    }

    pub fn domination(
        &self,
        variant: games::domination::Variant,
    ) -> Result<games::domination::Game<'a>, Gap> {
        let mut game = games::domination::Game::of(variant, self.graph()?).ok_or(Gap::Undefined)?;
        (0..self.starts.len())
            .filter(|&v| self.starts[v].dominated)
            .for_each(|v| game.dominate(v));
        Ok(game)
    }

    pub fn residual(&self) -> Result<games::domination::bujtas::Residual<'a>, Gap> {
        games::domination::bujtas::Residual::of(
            &self.domination(games::domination::Variant::Ordinary)?,
        )
        .ok_or(Gap::Undefined)
    }

    /// The complete graph of the same order.
    pub fn complete(&self) -> Result<Graph, Gap> {
        let order = self
            .order_and_size()?
            .0
            .try_into()
            .map_err(|_| Limit::TooLarge)?;
        Ok(Graph::complete(order).map_err(|_| Limit::TooLarge)?)
    }

    pub fn brushing(
        &self,
        rules: games::brushing::Rules,
    ) -> Result<games::brushing::Game<'a>, Gap> {
        let mut game = games::brushing::Game::of(rules, self.graph()?);
        self.starts
            .iter()
            .enumerate()
            .for_each(|(v, start)| game.place(v, start.brushes));
        Ok(game)
    }

    /// Argument `i` as the parameter of the fractional brushing game.
    pub fn rules(&self, i: usize) -> Result<games::brushing::Rules, Gap> {
        let p = self.args[i]
            .rational()
            .filter(|p| *p.numer() > 0)
            .ok_or(Gap::Undefined)?;
        let [top, bottom] =
            [*p.numer(), *p.denom()].map(|part| u32::try_from(part).map_err(|_| Limit::TooLarge));
        games::brushing::Rules::fractional((top?, bottom?).into()).ok_or(Gap::Undefined)
    }
}

/// A computed number as a value.
fn found(result: Result<impl Into<Number>, Limit>) -> Value {
    Ok(result?.into())
}

/// A number that may be undefined as a value.
fn defined(number: Option<impl Into<Number>>) -> Value {
    number.map(Into::into).ok_or(Gap::Undefined)
}
