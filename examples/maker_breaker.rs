//! A `graphgames` with one more game: `cargo run --example maker_breaker -- play maker-breaker ...`
//!
//! In the Maker-Breaker domination game (Duchêne, Gledel, Parreau and Renault, "Maker-Breaker
//! domination game") the players take turns to claim a vertex. Dominator wins if his vertices
//! dominate the graph, and Staller if she claims a whole closed neighbourhood.

use graphgames::graph::{Graph, VertexSet};
use graphgames::limits::Limit;
use graphgames::registry::{GameEntry, Registry};
use graphgames::search::{Player, Rules, Scoring};

/// The rules on one graph. Dominator is `Player::Min`.
pub struct MakerBreaker {
    closed: Vec<VertexSet>,
}

impl MakerBreaker {
    /// The game on `graph`, unless that has over 256 vertices.
    pub fn new(graph: &Graph) -> Result<Self, Limit> {
        let closed = graph.closed_neighbourhoods()?;
        Ok(Self { closed })
    }
}

impl Rules for MakerBreaker {
    /// The unclaimed vertices, and those that Dominator has not dominated.
    type Position = (VertexSet, VertexSet);
    type Move = usize;
    const SCORING: Scoring = Scoring::Win;

    fn start(&self) -> Self::Position {
        let all = VertexSet::below(self.closed.len());
        (all, all)
    }

    fn moves(&self, (free, undominated): Self::Position, _: Player) -> impl Iterator<Item = usize> {
        let is_lost = |v: usize| !self.closed[v].meets(free);
        let is_over = undominated.is_empty() || undominated.iter().any(is_lost);
        free.iter().filter(move |_| !is_over)
    }

    fn play(&self, (free, undominated): Self::Position, mover: Player, v: usize) -> Self::Position {
        match mover {
            Player::Min => (free.without(v), undominated - self.closed[v]),
            Player::Max => (free.without(v), undominated),
        }
    }

    fn winner(&self, (_, undominated): Self::Position, _: Player) -> Player {
        match undominated.is_empty() {
            true => Player::Min,
            false => Player::Max,
        }
    }
}

/// The `graphgames` command, with this game too.
pub fn main() -> std::process::ExitCode {
    let title = "The Maker-Breaker domination game";
    let game = GameEntry::from_rules("maker-breaker", title, MakerBreaker::new)
        .sides("Dominator", "Staller")
        .value("dominator_wins", Player::Min, "Dominator wins if he starts")
        .value("dominator_wins_staller", Player::Max, "he wins if she does");
    let mut registry = Registry::builtin();
    registry.add_game(game);
    graphgames::cli::main(registry)
}
