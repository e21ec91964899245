//! Named numbers of graphs.

use super::{Call, GameEntry, Revision, SetupKind};
use crate::number::{Gap, Number, Value};
use crate::search::Player;

type Compute = dyn Fn(&mut Call) -> Value + Send + Sync;

/// A named number of a graph.
///
/// Each constructor takes a name, a description and the function that computes the number. That
/// fails with [`Gap::Undefined`] where there is none, or with the limit that it hit.
#[non_exhaustive]
pub struct Invariant {
    /// Its name in expressions and CSVs.
    pub name: &'static str,
    /// The names of its arguments.
    pub parameters: &'static [&'static str],
    /// What it is.
    pub about: &'static str,
    /// What kind of number it gives.
    pub yields: Yields,
    /// The changes to its values since its first release, oldest first.
    pub revisions: &'static [Revision],
    /// How its values can be confirmed.
    pub second_opinion: SecondOpinion,
    /// The starting positions that might bear on it, and from which it cannot be computed.
    pub refused: Vec<SetupKind>,
    /// The game whose value it is, and who moves first in it.
    pub game: Option<(GameEntry, Player)>,
    /// How its values lead to a set that attains it.
    pub self_reduction: Option<SelfReduction>,
    compute: Box<Compute>,
}

/// A change that is tried at each vertex or edge in turn, and kept if the invariant keeps its value.
/// What results is a set that attains the invariant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelfReduction {
    /// Attach a leaf, until as many vertices have one as the value says. They are the set.
    ///
    /// This suits a least size of a set, if leaves at some vertices keep the value just when a least
    /// set holds those vertices. A set that covers or dominates the new leaves holds each leaf or its
    /// neighbour, and can trade the leaves for vertices of the graph.
    AttachLeaf,
    /// Delete the vertex. Those that are left are the set.
    ///
    /// This and the next two suit an extreme over sets that stay valid while their own members are
    /// untouched, and that no such change creates. If more than one best set were left, or anything
    /// beside it, then the change at that surplus would have been kept.
    DeleteVertex,
    /// Delete the edge. Those that are left are the set.
    DeleteEdge,
    /// Declare the vertex dominated. The undominated ones are the set.
    Dominate,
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
    /// A number or a truth value, which may depend on more than the shape of the graph.
    Anything,
}

/// How the values of an invariant can be confirmed by other code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SecondOpinion {
    /// Its fast solver writes [certificates](crate::certificate). Its plain and its textbook solver
    /// are two more, which assume no theorem.
    Certificate,
    /// It has a solver of its own for [`Method::Textbook`](crate::search::Method::Textbook).
    Textbook,
    /// They cannot: computing it again may run the same code.
    Lacking,
    /// They need not be, since they come with the graph.
    Needless,
}

impl Invariant {
    fn new<T: Into<Number>>(
        name: &'static str,
        about: &'static str,
        yields: Yields,
        compute: impl Fn(&mut Call) -> Result<T, Gap> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            parameters: &[],
            about,
            yields,
            revisions: &[],
            second_opinion: SecondOpinion::Lacking,
            refused: Vec::new(),
            game: None,
            self_reduction: None,
            compute: Box::new(move |call| compute(call).map(Into::into)),
        }
    }

    /// A number that isomorphic graphs share.
    pub fn number<T: Into<Number>>(
        name: &'static str,
        about: &'static str,
        compute: impl Fn(&mut Call) -> Result<T, Gap> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, Yields::Number, compute)
    }

    /// A property, which can stand as a condition.
    pub fn truth(
        name: &'static str,
        about: &'static str,
        compute: impl Fn(&mut Call) -> Result<bool, Gap> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, Yields::Truth, compute)
    }

    /// The value of a game, which comparisons narrow: it need be right only within [`Call::window`].
    /// [`INFINITE`](crate::search::INFINITE) stands for infinity.
    pub fn game_value(
        name: &'static str,
        about: &'static str,
        compute: impl Fn(&mut Call) -> Result<u32, Gap> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, Yields::GameValue, move |call| {
            let value = compute(call)?;
            Ok(Number::from_game_value(call.window.clamp(value)))
        })
    }

    /// A number that depends on how the vertices are numbered, as the outcome of one play does.
    pub fn simulation<T: Into<Number>>(
        name: &'static str,
        about: &'static str,
        compute: impl Fn(&mut Call) -> Result<T, Gap> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, Yields::Simulation, compute)
    }

    /// A function of which nothing is known, so it can stand as a number or as a condition.
    pub fn opaque(
        name: &'static str,
        about: &'static str,
        compute: impl Fn(&mut Call) -> Value + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, about, Yields::Anything, compute)
    }

    /// Names its arguments, which it finds in [`Call::args`].
    pub fn taking(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    /// Lists its revisions. A change that can alter its values adds one to the end.
    pub fn revised(self, revisions: &'static [Revision]) -> Self {
        Self { revisions, ..self }
    }

    /// Says that the textbook method computes it by other code than the fast one, for `--verify`.
    pub fn with_textbook(mut self) -> Self {
        self.second_opinion = SecondOpinion::Textbook;
        self
    }

    /// Says that it rests on nothing but values of games that have certificates.
    pub(crate) fn with_certificates(mut self) -> Self {
        self.second_opinion = SecondOpinion::Certificate;
        self
    }

    /// Makes it an error to ask for it from a starting position of this kind.
    pub fn refusing(mut self, kind: SetupKind) -> Self {
        self.refused.push(kind);
        self
    }

    /// Says that it is the value of `game` when `first` moves first, so that expressions can ask
    /// about that move. Its arguments are the game's parameter, which is 1 if it has none.
    pub fn of_game(mut self, game: &GameEntry, first: Player) -> Self {
        self.game = Some((game.clone(), first));
        self
    }

    /// Says how `witness(...)` finds a set that attains it.
    pub fn attained_by(mut self, self_reduction: SelfReduction) -> Self {
        self.self_reduction = Some(self_reduction);
        self
    }

    pub(crate) fn given_with_the_graph(mut self) -> Self {
        self.second_opinion = SecondOpinion::Needless;
        self
    }

    /// The name with its arguments.
    pub fn signature(&self) -> String {
        if self.parameters.is_empty() {
            self.name.into()
        } else {
            format!("{}({})", self.name, self.parameters.join(", "))
        }
    }

    pub(crate) fn compute(&self, call: &mut Call) -> Value {
        (self.compute)(call)
    }
}
