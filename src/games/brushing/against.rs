//! The best reply to a fixed strategy.

use super::Game;
use super::rules::{Brushing, Layout, Needs};
use crate::graph::by_plain_width;
use crate::limits::Limit;
use crate::search::{self, Player, Question, Rules, Scoring, Solver};

/// The game in which the `fixed` player goes [`ByNeed`](super::ByNeed).
struct Against<const K: usize> {
    game: Brushing<K>,
    fixed: Player,
}

impl<const K: usize> Rules for Against<K> {
    type Position = Needs<K>;
    type Move = usize;
    const SCORING: Scoring = Scoring::Length;

    fn start(&self) -> Needs<K> {
        self.game.start()
    }

    /// The ranks go by need, and the first of equal ranks is the lowest vertex.
    fn moves(&self, position: Needs<K>, mover: Player) -> impl Iterator<Item = usize> {
        let rank = |&v: &usize| self.rank(position, mover, v);
        let forced = self.game.moves(position, mover).min_by_key(rank);
        let is_allowed = move |&v: &usize| mover != self.fixed || Some(v) == forced;
        self.game.moves(position, mover).filter(is_allowed)
    }

    fn play(&self, position: Needs<K>, mover: Player, v: usize) -> Needs<K> {
        self.game.play(position, mover, v)
    }

    fn rank(&self, position: Needs<K>, mover: Player, v: usize) -> i32 {
        self.game.rank(position, mover, v)
    }
}

impl Game<'_> {
    /// The number of moves left if `fixed` goes [`ByNeed`](super::ByNeed) and the other player finds
    /// the best reply. No theorem is assumed.
    ///
    /// # Errors
    /// If the solver's time or memory runs out, or the needs take over 4,096 bits.
    pub fn length_against(
        &self,
        fixed: Player,
        mover: Player,
        solver: &mut Solver,
    ) -> Result<u32, Limit> {
        let layout = Layout::of(self)?;
        by_plain_width!(layout.bits, K => {
            let rules = Against::<K> { game: Brushing::new(self, layout), fixed };
            search::by_rules(&rules, Question::exact(rules.start(), mover), solver)
        })
    }
}
