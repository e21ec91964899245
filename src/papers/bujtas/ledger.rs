//! The account of a play, turn by turn.

use super::{Bujtas, Phase, Residual};
use crate::games::Player;
use crate::games::domination::Game;
use crate::games::play::{Strategy, play_out};
use crate::limits::{Budget, Limit};

/// One turn.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Who moved.
    pub player: Player,
    /// The vertex played.
    pub vertex: usize,
    /// The phase of Dominator's latest move, or 0 before his first.
    pub phase: Phase,
    /// The points removed.
    pub gain: usize,
    /// The red vertices before it.
    pub reds_before: usize,
    /// The centres of the critical paths of which the vertex was a white stem.
    opened: Vec<usize>,
}

/// The turns of a play.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// The turns, in order.
    pub turns: Vec<Turn>,
}

impl Ledger {
    /// Plays [`Bujtas`] against `staller`. There is no ledger unless `start` is the ordinary game on a
    /// forest without isolated vertices.
    ///
    /// # Errors
    /// If the budget's time or memory runs out, or the graph is too large.
    pub fn of_play<'g>(
        start: &Game<'g>,
        first: Player,
        staller: &mut dyn Strategy<Game<'g>>,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        struct Recording<'g>(Bujtas<'g>, Ledger);
        impl<'g> Strategy<Game<'g>> for Recording<'g> {
            fn choose(&mut self, game: &Game<'g>, side: Player) -> Result<usize, Limit> {
                self.0.choose(game, side)
            }
            fn observe(&mut self, _: &Game<'g>, side: Player, played: usize) {
                self.0.observe_into(&mut self.1, side, played);
            }
        }
        let Some(dominator) = Bujtas::new(start) else {
            return Ok(None);
        };
        let mut recording = Recording(dominator, Self::default());
        let mut meter = budget.meter();
        play_out(
            &mut start.clone(),
            first,
            &mut recording,
            staller,
            |_, _, _| meter.tick(),
        )?;
        Ok(Some(recording.1))
    }

    /// Plays `vertex` in `residual` and enters the turn.
    pub fn record(&mut self, residual: &mut Residual, player: Player, vertex: usize, phase: Phase) {
        self.enter(residual, player, vertex, phase, |_| {});
    }

    /// As [`Self::record`], with `touch` as for [`Residual::play`].
    pub(super) fn enter(
        &mut self,
        residual: &mut Residual,
        player: Player,
        vertex: usize,
        phase: Phase,
        touch: impl FnMut(usize),
    ) {
        let may_open = player == Player::Min && phase == 3 && residual.is_white_stem(vertex);
        let opened = residual
            .forest()
            .neighbours(vertex)
            .filter(|&u| may_open && residual.is_critical_centre(u))
            .collect();
        let points = residual.points();
        let reds_before = residual.reds();
        residual.play(vertex, touch);
        self.turns.push(Turn {
            player,
            vertex,
            phase,
            gain: points - residual.points(),
            reds_before,
            opened,
        });
    }

    /// The turns of one phase.
    pub fn phase(&self, phase: Phase) -> &[Turn] {
        &self.turns[self.turns.partition_point(|turn| turn.phase < phase)
            ..self.turns.partition_point(|turn| turn.phase <= phase)]
    }

    /// `e*`: the points of phase 1 beyond 7 for each turn of Dominator's and 3 for each of Staller's.
    pub fn extra_points(&self) -> i64 {
        self.phase(1)
            .iter()
            .map(|turn| turn.gain as i64 - if turn.player == Player::Min { 7 } else { 3 })
            .sum()
    }

    /// If Staller gains only 3 points at turn `i` in phase 3, which of the cases (a), (b) and (c) of Lemma 10 hold.
    pub fn excuses(&self, i: usize) -> Option<[bool; 3]> {
        let turn = Some(&self.turns[i])
            .filter(|turn| turn.player == Player::Max && turn.phase == 3 && turn.gain == 3)?;
        let before = &self.turns[i - 1];
        let after = self.turns.get(i + 1);
        Some([
            before.gain >= 8,
            after.is_some_and(|after| after.gain >= 7),
            before.opened.contains(&turn.vertex),
        ])
    }

    /// Whether turn `i` is critical: only case (c) of Lemma 10 holds.
    pub fn is_critical(&self, i: usize) -> bool {
        self.excuses(i) == Some([false, false, true])
    }

    /// `c*`: the number of critical turns.
    pub fn critical_turns(&self) -> i64 {
        (0..self.turns.len())
            .filter(|&i| self.is_critical(i))
            .count() as i64
    }
}
