//! The paper's two strategies, on any graph: greedy Min and balanced Max.

use super::{Game, complete};
use crate::games::Player;
use crate::games::play::{Position, Strategy, play_out};
use crate::limits::{Budget, Limit};

/// As Min plays a least need and as Max a greatest, at the lowest such vertex. On a complete graph
/// these are the greedy and the balanced strategy.
pub struct ByNeed {
    side: Player,
    /// A tournament: leaf `v` is at `order + v`, and each inner entry is the lesser of its children.
    keys: Vec<u128>,
    /// How many firings have been taken into account.
    fired: usize,
}

impl ByNeed {
    /// The strategy for `side` in `game`.
    pub fn new(game: &Game, side: Player) -> Self {
        let order = game.order();
        let mut strategy = Self {
            side,
            keys: vec![u128::MAX; 2 * order],
            fired: game.fired.len(),
        };
        (0..order).for_each(|v| strategy.update(game, v));
        strategy
    }

    /// Orders the dirty vertices from the one that `side` plays.
    fn key(game: &Game, side: Player, v: usize) -> u128 {
        match game.needs[v] {
            0 => u128::MAX,
            need => u128::from(if side == Player::Min { need } else { !need }) << 64 | v as u128,
        }
    }

    fn update(&mut self, game: &Game, v: usize) {
        let mut at = game.order() + v;
        let mut key = Self::key(game, self.side, v);
        while std::mem::replace(&mut self.keys[at], key) != key && at > 1 {
            (key, at) = (key.min(self.keys[at ^ 1]), at / 2);
        }
    }
}

impl Strategy<Game<'_>> for ByNeed {
    fn choose(&mut self, game: &Game, _: Player) -> Result<usize, Limit> {
        for &fired in &game.fired[std::mem::replace(&mut self.fired, game.fired.len())..] {
            game.graph
                .closed_neighbours(fired)
                .for_each(|v| self.update(game, v));
        }
        Ok(self.keys[1] as u64 as usize)
    }

    fn observe(&mut self, game: &Game, _: Player, played: usize) {
        self.update(game, played);
    }
}

/// When the vertices fired in a game between the two strategies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trajectory {
    /// For each `k`, the turns played until `k + 1` vertices were clean.
    pub turns: Vec<u64>,
}

impl Trajectory {
    /// Plays `start` out turn by turn. `watch` sees each move.
    ///
    /// # Errors
    /// If the budget's time runs out.
    pub fn of(
        start: &Game,
        first: Player,
        budget: &Budget,
        mut watch: impl FnMut(usize),
    ) -> Result<Self, Limit> {
        let mut min = ByNeed::new(start, Player::Min);
        let mut max = ByNeed::new(start, Player::Max);
        let mut turns = vec![0; start.fired.len()];
        let mut turn = 0;
        let mut meter = budget.meter();
        play_out(
            &mut start.clone(),
            first,
            &mut min,
            &mut max,
            |game, _, v| {
                watch(v);
                turn += 1;
                turns.resize(game.fired.len(), turn);
                meter.tick()
            },
        )?;
        Ok(Self { turns })
    }

    /// The same for the ordinary game on the complete graph, in time linear in `order`.
    pub fn of_complete(order: usize, first: Player) -> Self {
        Self {
            turns: complete::firing_turns(order as u64, first),
        }
    }

    /// The length of the game.
    pub fn length(&self) -> u64 {
        self.turns.last().copied().unwrap_or(0)
    }

    /// The number of vertices that were clean before the last move.
    pub fn cleaned_before_the_end(&self) -> usize {
        self.turns.partition_point(|&turn| turn < self.length())
    }
}
