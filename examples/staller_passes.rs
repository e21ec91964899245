//! A game of length with a pass and a starting position: the domination game in which Staller may
//! pass once. Try `cargo run --example staller_passes -- solve gamma_sp --graphs 'cycle n=3..12'`.

use graphgames::graph::VertexSet;
use graphgames::limits::Limit;
use graphgames::registry::{GameEntry, Opening, Registry, SetupKind};
use graphgames::search::{Player, Rules, Scoring};

/// The rules on one graph.
pub struct StallerPasses {
    closed: Vec<VertexSet>,
    undominated: VertexSet,
}

impl StallerPasses {
    /// The game on the graph of `opening`, from the vertices that it declares dominated.
    pub fn new(opening: Opening) -> Result<Self, Limit> {
        let closed = opening.graph.closed_neighbourhoods()?;
        let undominated = VertexSet::below(closed.len()) - opening.dominated().collect();
        Ok(Self {
            closed,
            undominated,
        })
    }
}

impl Rules for StallerPasses {
    /// The undominated vertices, and whether the pass is left.
    type Position = (VertexSet, bool);
    /// `None` is the pass, which `play --moves` calls `pass`.
    type Move = Option<usize>;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Self::Position {
        (self.undominated, true)
    }

    fn moves(&self, position: Self::Position, mover: Player) -> impl Iterator<Item = Self::Move> {
        let (left, has_pass) = position;
        let may_pass = has_pass && mover == Player::Max && !left.is_empty();
        let vertices = left.union_of(&self.closed).iter().map(Some);
        may_pass.then_some(None).into_iter().chain(vertices)
    }

    fn play(&self, position: Self::Position, _: Player, chosen: Self::Move) -> Self::Position {
        let (left, has_pass) = position;
        match chosen {
            Some(v) => (left - self.closed[v], has_pass),
            None => (left, false),
        }
    }

    fn is_counted(&self, chosen: Self::Move) -> bool {
        chosen.is_some()
    }
}

/// The game with its names.
pub fn entry() -> GameEntry {
    GameEntry::from_opening("passing", "Staller may pass once", StallerPasses::new)
        .starting_from(SetupKind::Dominated)
        .value("gamma_sp", Player::Min, "its length when Dominator starts")
}

fn main() -> std::process::ExitCode {
    let mut registry = Registry::builtin();
    registry.add_game(entry().sides("Dominator", "Staller"));
    graphgames::cli::main(registry)
}
