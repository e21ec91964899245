//! The table of invariants. A new invariant is one function and one entry in its group.
//!
//! A change that can alter the values of an invariant adds a [`Revision`] to the end of its entry's list.

mod brushing;
mod domination;
mod kayles;
mod structure;

use super::Start;
use super::number::{Gap, Number, Value};
use super::revision::{Reach, Revision};
use crate::families::Specimen;
use crate::games::{self, Method, Solver, Window};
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
    /// The changes to its values since the first release, oldest first.
    pub revisions: &'static [Revision],
    /// How its values can be confirmed.
    pub second_opinion: SecondOpinion,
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

/// How the values of an invariant can be confirmed by other code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecondOpinion {
    /// It has a solver of its own for [`Method::Textbook`].
    Textbook,
    /// They cannot: computing it again may run the same code.
    Lacking,
    /// They need not be, since they come with the graph.
    Needless,
}

/// A revision of every game whose fast solver knows positions by their fingerprints.
const FINGERPRINTS: Revision = Revision {
    reach: Reach::Solvers(&[Method::Fast]),
    reason: "the fast solver could take two different positions for the same",
};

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
        revisions: &[],
        second_opinion: SecondOpinion::Lacking,
        compute,
    }
}

impl Invariant {
    const fn taking(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    const fn revised(self, revisions: &'static [Revision]) -> Self {
        Self { revisions, ..self }
    }

    const fn with_textbook(self) -> Self {
        Self {
            second_opinion: SecondOpinion::Textbook,
            ..self
        }
    }

    const fn given_with_the_graph(self) -> Self {
        Self {
            second_opinion: SecondOpinion::Needless,
            ..self
        }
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
        let graph = self.specimen.graph_within(&self.solver.budget);
        Ok(graph.ok_or(Gap::Undefined)??)
    }

    pub fn order_and_size(&self) -> Result<(u128, u128), Gap> {
        let counts = self.specimen.order_and_size_within(&self.solver.budget);
        Ok(counts.ok_or(Gap::Undefined)??)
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
        share: games::brushing::Share,
    ) -> Result<games::brushing::Game<'a>, Gap> {
        let mut game = games::brushing::Game::of(share, self.graph()?);
        self.starts
            .iter()
            .enumerate()
            .for_each(|(v, start)| game.place(v, start.brushes));
        Ok(game)
    }

    /// Argument `i` as the parameter of the fractional brushing game.
    pub fn share(&self, i: usize) -> Result<games::brushing::Share, Gap> {
        let p = self.args[i]
            .rational()
            .filter(|p| *p.numer() > 0)
            .ok_or(Gap::Undefined)?;
        let [top, bottom] =
            [*p.numer(), *p.denom()].map(|part| u32::try_from(part).map_err(|_| Limit::TooLarge));
        games::brushing::Share::fractional((top?, bottom?).into()).ok_or(Gap::Undefined)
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
