//! Playing and drawing a game of which only the rules are known.

use super::{Ending, Look, MoveFacts, Playable, Shade};
use crate::limits::Limit;
use crate::search::{self, Move, Player, Question, Rules, Scoring, Solver, Window};

/// The game of these `rules` from `position`. Its drawing shows Min's moves blue and Max's red.
pub fn playable<'a, R: Rules + 'a>(rules: R, position: R::Position) -> Box<dyn Playable + 'a> {
    Box::new(ByRules {
        rules,
        position,
        owners: Vec::new(),
    })
}

/// A move is known by its place among the legal moves.
struct ByRules<R: Rules> {
    rules: R,
    position: R::Position,
    /// The vertices of the moves so far, each with the side that made the move.
    owners: Vec<(usize, Player)>,
}

impl<R: Rules> ByRules<R> {
    fn nth(&self, mover: Player, place: usize) -> R::Move {
        let mut moves = self.rules.moves(self.position, mover);
        moves.nth(place).expect("the move is legal")
    }

    fn count(&self, mover: Player) -> usize {
        self.rules.moves(self.position, mover).count()
    }
}

impl<R: Rules> Playable for ByRules<R> {
    fn moves(&self, mover: Player) -> Vec<usize> {
        (0..self.count(mover)).collect()
    }

    fn ending(&self, mover: Player) -> Option<Ending> {
        (self.count(mover) == 0).then(|| match R::SCORING {
            Scoring::Win => Ending::Won(self.rules.winner(self.position, mover)),
            Scoring::Length if self.rules.is_stranded(self.position) => Ending::Stranded,
            Scoring::Length | Scoring::Nimber => Ending::Finished,
        })
    }

    fn facts(&self, mover: Player, chosen: usize, names: &[String]) -> MoveFacts {
        let chosen = self.nth(mover, chosen);
        MoveFacts {
            name: chosen.name(names),
            is_counted: R::SCORING != Scoring::Length || self.rules.is_counted(chosen),
            vertices: chosen.vertices(),
        }
    }

    fn play(&mut self, mover: Player, chosen: usize, _: &[String]) -> String {
        let chosen = self.nth(mover, chosen);
        self.position = self.rules.play(self.position, mover, chosen);
        let owned = chosen.vertices().into_iter().map(|v| (v, mover));
        self.owners.extend(owned);
        match self.count(mover.other()) {
            0 => "allows no reply".into(),
            1 => "allows 1 reply".into(),
            replies => format!("allows {replies} replies"),
        }
    }

    fn value(&self, mover: Player, window: Window, solver: &mut Solver) -> Result<u32, Limit> {
        let question = Question {
            position: self.position,
            mover,
            window,
        };
        search::answer(&self.rules, question, solver)
    }

    fn value_after(&self, mover: Player, chosen: usize, solver: &mut Solver) -> Result<u32, Limit> {
        let next = self
            .rules
            .play(self.position, mover, self.nth(mover, chosen));
        search::answer(&self.rules, Question::exact(next, mover.other()), solver)
    }

    fn look(&self, v: usize) -> Look {
        let latest = self.owners.iter().rfind(|&&(owned, _)| owned == v);
        let shade = match latest {
            Some((_, Player::Min)) => Shade::Blue,
            Some((_, Player::Max)) => Shade::Red,
            None => Shade::White,
        };
        shade.into()
    }

    fn is_live(&self, _: usize, _: usize) -> bool {
        true
    }
}
