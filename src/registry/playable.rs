//! A game in progress, whatever its rules, and the strategies that can play it.

use super::Opening;
use crate::limits::{Budget, Limit};
use crate::search::{Player, Solver, Window};

/// A position of any game. [`playable`](super::playable) makes one from the game's rules.
///
/// A move is known by a number, which holds only for this position and this mover.
pub trait Playable {
    /// The legal moves.
    fn moves(&self, mover: Player) -> Vec<usize>;

    /// How the game has ended, if `mover` has no move.
    fn ending(&self, mover: Player) -> Option<Ending>;

    /// What there is to say of a legal move, given the `names` of the vertices.
    fn facts(&self, mover: Player, chosen: usize, names: &[String]) -> MoveFacts;

    /// Makes a legal move, and says in words what it did.
    fn play(&mut self, mover: Player, chosen: usize, names: &[String]) -> String;

    /// The value under optimal play. It need be right only within `window`.
    ///
    /// # Errors
    /// If the solver hits a limit.
    fn value(&self, mover: Player, window: Window, solver: &mut Solver) -> Result<u32, Limit>;

    /// The value that a legal move leaves.
    ///
    /// # Errors
    /// If the solver hits a limit.
    fn value_after(&self, mover: Player, chosen: usize, solver: &mut Solver) -> Result<u32, Limit>;

    /// How a vertex is drawn.
    fn look(&self, v: usize) -> Look;

    /// Whether an edge still matters. The others are drawn faintly.
    fn is_live(&self, u: usize, v: usize) -> bool;
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// In the usual way.
    Finished,
    /// In a dead end, so that its length is infinite.
    Stranded,
    /// With a win for this side.
    Won(Player),
}

/// A move as the user sees it.
#[derive(Clone, Debug)]
pub struct MoveFacts {
    /// What it is called.
    pub name: String,
    /// Whether it adds to the length of the game.
    pub is_counted: bool,
    /// The vertices at which it is made.
    pub vertices: Vec<usize>,
}

/// How a vertex of a position is drawn.
#[derive(Clone, Debug)]
pub struct Look {
    /// Its fill.
    pub shade: Shade,
    /// What is written inside it.
    pub text: String,
}

/// The fill of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Shade {
    White,
    Grey,
    Black,
    Blue,
    Red,
}

impl From<Shade> for Look {
    fn from(shade: Shade) -> Self {
        Self {
            shade,
            text: String::new(),
        }
    }
}

/// A strategy of one game, for `play --min` and `--max`.
#[derive(Clone, Copy)]
pub struct StrategyEntry {
    /// The name of its game.
    pub game: &'static str,
    /// Its own name.
    pub name: &'static str,
    /// How it plays.
    pub about: &'static str,
    /// Prepares it, or gives `None` if it cannot take that seat.
    #[allow(
        clippy::type_complexity,
        reason = "an alias would hide what the function must be"
    )]
    pub prepare: for<'a> fn(Seat<'a>) -> Result<Option<Box<dyn Chooser + 'a>>, Limit>,
    /// What it adds to the record of a game.
    pub notes: Option<Notes>,
}

/// A column in the record of a game.
#[derive(Clone, Copy)]
pub struct Notes {
    /// Its heading.
    pub heading: &'static str,
    /// Gives a note for each move that was made from the seat on.
    #[allow(
        clippy::type_complexity,
        reason = "an alias would hide what the function must be"
    )]
    pub write: fn(Seat, &[(Player, usize)]) -> Vec<String>,
}

/// Where a strategy joins a game.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    /// What the game started from.
    pub opening: Opening<'a>,
    /// The moves that were made since.
    pub played: &'a [usize],
    /// The side that it plays.
    pub side: Player,
    /// Its time and memory.
    pub budget: &'a Budget,
}

/// A strategy in its seat, which follows the game by itself.
pub trait Chooser {
    /// A legal move, in a position that has one.
    ///
    /// # Errors
    /// If it hits a limit.
    fn choose(&mut self) -> Result<usize, Limit>;

    /// Hears of each move by either side.
    fn observe(&mut self, side: Player, played: usize);
}
