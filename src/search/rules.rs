//! The first layer of trust: what a game is.

use super::{Packed, Solver, Window};
use crate::limits::Limit;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Wants a short game. In the domination games this is Dominator.
    Min,
    /// Wants a long game. In the domination games this is Staller.
    Max,
}

impl Player {
    /// The opponent.
    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Min => Self::Max,
            Self::Max => Self::Min,
        }
    }

    /// The value that this player prefers, if there is any.
    pub fn best<T: Ord>(self, values: impl IntoIterator<Item = T>) -> Option<T> {
        match self {
            Self::Min => values.into_iter().min(),
            Self::Max => values.into_iter().max(),
        }
    }
}

/// What the value of a position means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// Both players have the same moves, and whoever cannot move loses. The value is the nimber.
    Nimber,
    /// The number of moves left, which Min wants small and Max large.
    Length,
    /// 1 if Min wins and 0 if Max does. See [`Rules::winner`].
    Win,
}

/// A game on one graph. The players alternate until the one to move has no move, which must
/// happen in every play.
pub trait Rules: Sync + Sized {
    /// All that the rest of the game depends on, apart from whose turn it is.
    type Position: Packed;
    /// Often a vertex, as a `usize`.
    type Move: Move;
    /// What the value means.
    const SCORING: Scoring;

    /// The position before the first move.
    fn start(&self) -> Self::Position;

    /// The legal moves. There is none just if the game is over.
    fn moves(&self, position: Self::Position, mover: Player) -> impl Iterator<Item = Self::Move>;

    /// The position after a legal move.
    fn play(&self, position: Self::Position, mover: Player, chosen: Self::Move) -> Self::Position;

    /// Under [`Scoring::Win`]: who has won when `mover` has no move. By default, the other player.
    fn winner(&self, _position: Self::Position, mover: Player) -> Player {
        mover.other()
    }

    /// Under [`Scoring::Length`]: whether a move adds to the length, as a pass usually does not.
    fn is_counted(&self, _chosen: Self::Move) -> bool {
        true
    }

    /// Under [`Scoring::Length`]: whether a position without moves is a dead end, so that the
    /// game is never finished and its length is [`INFINITE`](super::INFINITE).
    fn is_stranded(&self, _position: Self::Position) -> bool {
        false
    }

    /// Moves of lower rank are tried first. This changes only the speed, but often a hundredfold.
    fn rank(&self, _position: Self::Position, _mover: Player, _chosen: Self::Move) -> i32 {
        0
    }

    /// How the methods that may assume theorems answer. A game that has some overrides this, and
    /// calls [`by_theorems`](super::by_theorems) or [`by_sums`](super::by_sums).
    ///
    /// # Errors
    /// If the solver's time or memory runs out.
    fn answer_fast(
        &self,
        question: Question<Self::Position>,
        solver: &mut Solver,
    ) -> Result<u32, Limit> {
        super::by_rules(self, question, solver)
    }
}

/// A move that can be shown and typed.
pub trait Move: Copy {
    /// What the user calls this move, given the `names` of the vertices.
    fn name(self, names: &[String]) -> String;

    /// The vertices that a drawing marks for it.
    fn vertices(self) -> Vec<usize> {
        Vec::new()
    }
}

/// A vertex.
impl Move for usize {
    fn name(self, names: &[String]) -> String {
        names[self].clone()
    }

    fn vertices(self) -> Vec<usize> {
        vec![self]
    }
}

/// A pair of vertices, such as an edge.
impl Move for (usize, usize) {
    fn name(self, names: &[String]) -> String {
        format!("{}-{}", names[self.0], names[self.1])
    }

    fn vertices(self) -> Vec<usize> {
        vec![self.0, self.1]
    }
}

/// `None` is a pass.
impl<M: Move> Move for Option<M> {
    fn name(self, names: &[String]) -> String {
        self.map_or_else(|| "pass".into(), |chosen| chosen.name(names))
    }

    fn vertices(self) -> Vec<usize> {
        self.map_or_else(Vec::new, M::vertices)
    }
}

/// What a solver is asked.
#[derive(Clone, Copy, Debug)]
pub struct Question<P> {
    /// The position.
    pub position: P,
    /// Whose turn it is.
    pub mover: Player,
    /// The values that must be told apart.
    pub window: Window,
}

impl<P> Question<P> {
    /// Asks for the exact value.
    pub fn exact(position: P, mover: Player) -> Self {
        Self {
            position,
            mover,
            window: Window::ALL,
        }
    }

    /// The same question about another position.
    pub fn about<Q>(self, position: Q) -> Question<Q> {
        Question {
            position,
            mover: self.mover,
            window: self.window,
        }
    }
}
