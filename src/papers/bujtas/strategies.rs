//! Players who go by gains, at a cost per move that does not depend on the size of the forest.

use super::{Colour, Phase, Residual, rank};
use crate::games::Player;
use crate::games::domination::Game;
use crate::games::play::Strategy;
use crate::limits::Limit;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The vertices by a score that changes only near a move. Outdated entries are dropped when they surface.
struct Scoreboard<'g> {
    residual: Residual<'g>,
    heap: BinaryHeap<(i32, Reverse<u32>)>,
    scores: Vec<Option<i32>>,
    /// The vertices whose state has changed since the heap was brought up to date.
    touched: Vec<usize>,
}

impl<'g> Scoreboard<'g> {
    fn new(game: &Game<'g>) -> Option<Self> {
        let mut scoreboard = Self {
            residual: Residual::of(game)?,
            heap: BinaryHeap::new(),
            scores: Vec::new(),
            touched: Vec::new(),
        };
        scoreboard.forget();
        Some(scoreboard)
    }

    /// Prepares for another way of scoring.
    fn forget(&mut self) {
        (self.heap, self.scores) = (
            BinaryHeap::new(),
            vec![None; self.residual.forest().order()],
        );
        self.touched = self.residual.forest().vertices().collect();
    }

    /// The lowest of the vertices with the highest score.
    fn best(&mut self, score: impl Fn(&Residual, usize) -> Option<i32>) -> Option<usize> {
        let residual = &self.residual;
        let touched = &mut self.touched;
        touched.sort_unstable();
        touched.dedup();
        // A gain depends only on the vertex and its white neighbours.
        for i in 0..touched.len() {
            if residual.colour(touched[i]) == Colour::White {
                touched.extend(residual.forest().neighbours(touched[i]));
            }
        }
        touched.sort_unstable();
        touched.dedup();
        for v in touched.drain(..) {
            let new = score(residual, v);
            if std::mem::replace(&mut self.scores[v], new) != new {
                self.heap.extend(new.map(|new| (new, Reverse(v as u32))));
            }
        }
        loop {
            let &(listed, Reverse(v)) = self.heap.peek()?;
            if self.scores[v as usize] == Some(listed) {
                return Some(v as usize);
            }
            self.heap.pop();
        }
    }

    fn play(&mut self, v: usize) {
        self.residual.play(v, |u| self.touched.push(u));
    }
}

/// The four-phase strategy. Of the moves it permits, this takes the lowest with the greatest gain.
pub struct Bujtas<'g> {
    scoreboard: Scoreboard<'g>,
    phase: Phase,
}

impl<'g> Bujtas<'g> {
    /// Dominator for `game`, if that is the ordinary game on a forest without isolated vertices.
    pub fn new(game: &Game<'g>) -> Option<Self> {
        Some(Self {
            scoreboard: Scoreboard::new(game)?,
            phase: 1,
        })
    }

    /// The phase of the latest move that it chose.
    pub fn phase(&self) -> Phase {
        self.phase
    }
}

impl Strategy<Game<'_>> for Bujtas<'_> {
    fn choose(&mut self, _: &Game, _: Player) -> Result<usize, Limit> {
        loop {
            let phase = self.phase;
            let score = |residual: &Residual, v| {
                rank(residual, v, phase).map(|(gain, is_stem)| 2 * gain as i32 + i32::from(is_stem))
            };
            if let Some(v) = self.scoreboard.best(score) {
                return Ok(v);
            }
            assert!(phase < 4, "phase 4 allows every legal move");
            self.phase += 1;
            self.scoreboard.forget();
        }
    }

    fn observe(&mut self, _: &Game, _: Player, played: usize) {
        self.scoreboard.play(played);
    }
}

/// As Dominator takes the greatest gain, and as Staller the least, at the lowest such vertex.
pub struct Greedy<'g>(Scoreboard<'g>);

impl<'g> Greedy<'g> {
    /// A player for `game`, if that is the ordinary game on a forest without isolated vertices.
    pub fn new(game: &Game<'g>) -> Option<Self> {
        Scoreboard::new(game).map(Self)
    }
}

impl Strategy<Game<'_>> for Greedy<'_> {
    fn choose(&mut self, _: &Game, side: Player) -> Result<usize, Limit> {
        let sign = if side == Player::Min { 1 } else { -1 };
        Ok(self
            .0
            .best(|residual, v| Some(sign * residual.gain(v)?.0 as i32))
            .expect("there is a legal move"))
    }

    fn observe(&mut self, _: &Game, _: Player, played: usize) {
        self.0.play(played);
    }
}
