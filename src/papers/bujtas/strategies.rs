//! Players who go by gains, and after each move look again only at the vertices near it.

use super::tournament::Tournament;
use super::{Ledger, Phase, Residual, rank};
use crate::games::Player;
use crate::games::domination::Game;
use crate::games::play::Strategy;
use crate::limits::Limit;

/// The vertices by a score that changes only near a move.
struct Scoreboard<'g> {
    residual: Residual<'g>,
    /// Made when it is first needed.
    scores: Option<Tournament>,
    /// The vertices whose scores may be out of date.
    touched: Vec<usize>,
}

impl<'g> Scoreboard<'g> {
    fn new(game: &Game<'g>) -> Option<Self> {
        Some(Self {
            residual: Residual::of(game)?,
            scores: None,
            touched: Vec::new(),
        })
    }

    /// Prepares for another way of scoring.
    fn forget(&mut self) {
        self.scores = None;
    }

    /// The lowest of the vertices with the highest score.
    fn best(&mut self, score: impl Fn(&Residual, usize) -> Option<i32>) -> Option<usize> {
        let residual = &self.residual;
        let all = residual.forest().vertices().map(|v| score(residual, v));
        let scores = self.scores.get_or_insert_with(|| Tournament::new(all));
        for v in self.touched.drain(..) {
            scores.set(v, score(residual, v));
        }
        scores.winner()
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

    /// As [`Strategy::observe`], and enters the move in `ledger`.
    pub(super) fn observe_into(&mut self, ledger: &mut Ledger, side: Player, played: usize) {
        let has_moved = side == Player::Min || !ledger.turns.is_empty();
        let phase = if has_moved { self.phase } else { 0 };
        let Scoreboard {
            residual, touched, ..
        } = &mut self.scoreboard;
        ledger.enter(residual, side, played, phase, |u| touched.push(u));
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
