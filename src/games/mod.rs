//! The games: each has its rules, the theorems that speed up its search, and its strategies.
//!
//! ```
//! use graphgames::games::{Player, Solver, domination, kayles};
//! use graphgames::graph::graph6;
//!
//! let petersen = graph6::parse("IheA@GUAo")?;
//! let mut solver = Solver::default();
//! assert_eq!(kayles::nimber(&petersen, &mut solver)?, 1);
//! assert_eq!(domination::Game::new(&petersen).length(Player::Min, &mut solver)?, 5);
//! # anyhow::Ok(())
//! ```

pub mod brushing;
mod covering;
pub mod domination;
mod independence;
mod isolation;
pub mod kayles;
mod misere;
pub mod play;
pub(crate) mod shown;

pub use crate::search::{Method, Player, Solver, Window};
pub use independence::Independence;
pub use isolation::Isolation;
pub use misere::Misere;

use crate::graph::structure::labelled_components;
use crate::registry::{Reach, Registry, Revision};

/// A revision of every game whose fast solver knows positions by their fingerprints.
const FINGERPRINTS: Revision = Revision {
    reach: Reach::Solvers(&[Method::Fast]),
    reason: "the fast solver could take two different positions for the same",
};

pub(crate) fn register(registry: &mut Registry) {
    kayles::register(registry);
    domination::register(registry);
    brushing::register(registry);
    registry.add_game(isolation::entry());
    registry.add_game(independence::entry());
    registry.add_game(misere::entry());
}

/// The rank of a move that gains `worth`: Min tries the greatest first, and Max the least.
#[inline(always)]
fn rank_by_worth(mover: Player, worth: usize) -> i32 {
    match mover {
        Player::Min => -(worth as i32),
        Player::Max => worth as i32,
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use crate::families::Selection;
    use crate::graph::{Graph, Set};

    /// The graphs of all the `selections`.
    pub fn graphs(selections: &[&str]) -> impl Iterator<Item = Graph> + use<> {
        let mut all = Vec::new();
        for selection in selections {
            all.extend(
                selection
                    .parse::<Selection>()
                    .unwrap()
                    .graphs(0)
                    .map(Result::unwrap),
            );
        }
        all.into_iter()
    }

    /// Every set of vertices of a small graph.
    pub fn subsets(graph: &Graph) -> impl Iterator<Item = Set<1>> + use<> {
        (0..1 << graph.order()).map(|bits| Set([bits]))
    }
}
