//! The definition of a game's value, with a memo: every legal move is tried and nothing is pruned.

use super::known::Mex;
use super::memo::Memo;
use super::worker::Stop;
use super::{INFINITE, Player, Question, Rules, Scoring};
use crate::limits::{Budget, Limit, Reservation};
use crate::stack::{Depth, SHALLOW_BYTES, with_stacks};

pub(super) fn answer<R: Rules>(
    rules: &R,
    question: Question<R::Position>,
    budget: &Budget,
) -> Result<u32, Limit> {
    let value = with_textbook(rules, budget, |textbook| {
        textbook.value(question.position, question.mover)
    })?;
    Ok(question.window.clamp(value))
}

/// Runs `work`, again and on a deeper stack as needed.
pub(crate) fn with_textbook<R: Rules, T: Send>(
    rules: &R,
    budget: &Budget,
    work: impl Fn(&mut Textbook<R>) -> Result<T, Stop> + Sync,
) -> Result<T, Limit> {
    let mut bytes = SHALLOW_BYTES;
    let mut stack = Reservation::none(&budget.resources);
    loop {
        let outcome = with_stacks(1, bytes, || {
            work(&mut Textbook {
                rules,
                memo: Memo::new(budget, 0),
                depth: Depth::from_here(bytes),
            })
        });
        match outcome {
            Ok(value) => return Ok(value),
            Err(Stop::Limit(limit)) => return Err(limit),
            Err(_) => bytes *= 4,
        }
        stack.require(bytes)?;
    }
}

/// The values of positions of one game.
pub(crate) struct Textbook<'a, R: Rules> {
    rules: &'a R,
    memo: Memo<'a, (R::Position, Player), u32>,
    depth: Depth,
}

impl<R: Rules> Textbook<'_, R> {
    pub fn value(&mut self, position: R::Position, mover: Player) -> Result<u32, Stop> {
        // A nimber does not depend on whose turn it is.
        let mover = match R::SCORING {
            Scoring::Nimber => Player::Min,
            _ => mover,
        };
        if let Some(value) = self.memo.get(&(position, mover)) {
            return Ok(value);
        }
        if self.depth.is_exceeded(0) {
            return Err(Stop::TooDeep);
        }
        let rules = self.rules;
        let mut nimbers = Mex::default();
        let mut best = None;
        for chosen in rules.moves(position, mover) {
            self.memo.meter.tick()?;
            let option = self.value(rules.play(position, mover, chosen), mover.other())?;
            match R::SCORING {
                Scoring::Nimber => nimbers.insert(option),
                Scoring::Length => {
                    let length = option.saturating_add(rules.is_counted(chosen).into());
                    best = mover.best(best.into_iter().chain([length]));
                }
                // Min wants the 1.
                Scoring::Win => best = mover.other().best(best.into_iter().chain([option])),
            }
        }
        let value = best.unwrap_or_else(|| match R::SCORING {
            Scoring::Nimber => nimbers.least_missing(),
            Scoring::Length if rules.is_stranded(position) => INFINITE,
            Scoring::Length => 0,
            Scoring::Win => (rules.winner(position, mover) == Player::Min).into(),
        });
        Ok(self.memo.insert((position, mover), value)?)
    }
}
