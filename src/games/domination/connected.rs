//! The connected game (Borowiecki, Fiedorowicz and Sidorowicz, "Connected domination game").
//!
//! A predominated vertex need not be dominated, but is no more playable for that: every move after
//! the first is adjacent to an earlier move. So the players can be stranded with an undominated
//! vertex, and then the length is infinite (Bujtás, Iršič and Klavžar, "Predominating a vertex in
//! the connected domination game").
//!
//! There is no Continuation Principle, because dominating a vertex makes it playable.

use super::Game;
use crate::games::covering::Covering;
use crate::graph::Set;
use crate::limits::Limit;
use crate::search::{
    self, Bounds, Fingerprint, INFINITE, Player, Question, Rules, Scoring, Shaper, Solver, Theorems,
};

pub(super) struct Connected<const W: usize> {
    closed: Vec<Set<W>>,
    all: Set<W>,
    /// The vertices that were not predominated.
    wanted: Set<W>,
    start: Set<W>,
    /// The ordinary game on the same graph, which lends its ranks, packings and shapes.
    ordinary: Covering<W>,
    rules: Fingerprint,
}

impl<const W: usize> Connected<W> {
    /// The game that starts from the position `game`.
    pub fn new(game: &Game) -> Self {
        let closed = game.graph.closed_sets();
        let all = Set::below(game.graph.order());
        let reached = game.played().union_of(&closed);
        Self {
            closed,
            all,
            wanted: game.undominated() | reached,
            start: all - reached,
            ordinary: Covering::ordinary(game.graph, game.undominated()),
            rules: Fingerprint::of_rules("connected domination", 0),
        }
    }
}

impl<const W: usize> Rules for Connected<W> {
    /// The vertices that no move has dominated.
    type Position = Set<W>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Set<W> {
        self.start
    }

    #[inline(always)]
    fn moves(&self, unreached: Set<W>, _: Player) -> impl Iterator<Item = usize> {
        let gaining = (unreached & self.wanted).union_of(&self.closed);
        let is_first_move = unreached == self.all;
        if is_first_move {
            gaining
        } else {
            gaining - unreached
        }
        .iter()
    }

    #[inline(always)]
    fn play(&self, unreached: Set<W>, _: Player, v: usize) -> Set<W> {
        unreached - self.closed[v]
    }

    #[inline(always)]
    fn is_stranded(&self, unreached: Set<W>) -> bool {
        unreached.meets(self.wanted)
    }

    #[inline(always)]
    fn rank(&self, unreached: Set<W>, mover: Player, v: usize) -> i32 {
        self.ordinary.rank(unreached & self.wanted, mover, v)
    }

    fn answer_fast(&self, question: Question<Set<W>>, solver: &mut Solver) -> Result<u32, Limit> {
        search::by_theorems(self, question, solver)
    }
}

/// Once the moves have reached every predominated vertex, those no longer matter. The graph is
/// connected, so nobody can then be stranded.
impl<const W: usize> Theorems for Connected<W> {
    type Game = Self;
    type Scratch = Shaper<W>;

    #[inline(always)]
    fn rules(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn bounds(&self, unreached: Set<W>, _: Player, _: u32) -> Bounds {
        let undominated = unreached & self.wanted;
        let may_be_stranded = undominated != unreached && !undominated.is_empty();
        Bounds {
            lower: self.ordinary.packing(undominated),
            upper: if may_be_stranded {
                INFINITE
            } else {
                undominated.len() as u32
            },
        }
    }

    #[inline(always)]
    fn fingerprint(&self, unreached: Set<W>, shaper: &mut Shaper<W>) -> Option<Fingerprint> {
        if !unreached.is_subset(self.wanted) {
            return None;
        }
        Some(self.ordinary.shape(unreached, shaper) + self.rules)
    }

    #[inline(always)]
    fn size(&self, unreached: Set<W>) -> usize {
        unreached.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::domination::Variant;
    use crate::games::tests::graphs;
    use crate::search::Referee;

    #[test]
    fn the_theorems_hold_in_every_position() {
        let mut referee = Referee::default();
        for graph in graphs(&["connected n=1..7", "trees n=8..10"]) {
            for dominated in [0, 1, 2] {
                let mut game = Game::of(Variant::Connected, &graph).unwrap();
                graph
                    .vertices()
                    .rev()
                    .step_by(3)
                    .take(dominated)
                    .for_each(|v| game.dominate(v));
                let outcome = referee.check_theorems(&Connected::<1>::new(&game));
                assert!(outcome.is_ok(), "{outcome:?} in {game:?}");
            }
        }
        assert!(referee.repeated_shapes > 1_000);
    }
}
