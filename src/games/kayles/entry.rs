//! The names of Node Kayles, and how it is drawn.

use super::{Game, count_ksets, kernel, nimber_in};
use crate::games::FINGERPRINTS;
use crate::games::play::Position;
use crate::games::shown::{Depicted, Shown, list};
use crate::registry::{GameEntry, Invariant, Look, Reduction, Registry, Shade};
use crate::search::{Player, Scoring};

const TITLE: &str = "Node Kayles";

pub(in crate::games) fn register(registry: &mut Registry) {
    let game = GameEntry::new("kayles", TITLE, Scoring::Nimber, |opening| {
        Ok(Box::new(Shown(Game::new(opening.graph))))
    });
    let game = game.alias("nimber").sides("first", "second");
    registry.add_game(game.clone());

    let about = "value of Node Kayles; the first player wins if it is positive";
    let nimber = Invariant::game_value("nimber", about, |call| {
        Ok(nimber_in(call.window, call.graph()?, call.solver)?)
    });
    let about = "K-sets: the connected vertex sets that arise in play";
    let ksets = Invariant::number("ksets", about, |call| {
        Ok(count_ksets(call.graph()?, call.solver)?)
    });
    let nimber = nimber.of_game(&game, Player::Min);
    let invariants = [
        nimber.revised(&[FINGERPRINTS]).with_certificates(),
        ksets.with_textbook(),
    ];
    registry.add_invariants(TITLE, invariants);

    registry.add_reduction(Reduction {
        name: "kernel",
        about: "x on the Node Kayles kernel",
        reduce: kernel,
    });
}

impl Depicted for Game<'_> {
    fn look(&self, v: usize) -> Look {
        match self.is_legal(v) {
            true => Shade::Black.into(),
            false => Shade::White.into(),
        }
    }

    fn play_and_tell(&mut self, v: usize, names: &[String]) -> String {
        self.play(v);
        format!("leaves {}", list(self.moves(), names))
    }
}
