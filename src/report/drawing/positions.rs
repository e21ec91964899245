//! Drawing the positions of any game.

use super::{Dot, Drawing};
use crate::registry::{Playable, Shade};
use crate::report::Scene;
use crate::report::scene::Colour;

fn colour(shade: Shade) -> Colour {
    match shade {
        Shade::White => Colour::WHITE,
        Shade::Grey => Colour([215; 3]),
        Shade::Black => Colour::INK,
        Shade::Blue => Colour([130, 195, 240]),
        Shade::Red => Colour([190, 60, 10]),
    }
}

impl Drawing<'_> {
    /// The position with each vertex's name beside it, and a ring around those just `played`.
    pub fn position(&self, position: &dyn Playable, names: &[String], played: &[usize]) -> Scene {
        let dot = |v: usize| {
            let look = position.look(v);
            Dot {
                fill: colour(look.shade),
                text: look.text,
                tag: names[v].clone(),
                is_ringed: played.contains(&v),
            }
        };
        let dots: Vec<_> = self.graph.vertices().map(dot).collect();
        self.with(&dots, |u, v| position.is_live(u, v))
    }
}
