//! How each game's positions look.

use super::{Dot, Drawing};
use crate::games::play::Position;
use crate::games::{brushing, domination, kayles};
use crate::report::Scene;
use crate::report::scene::Colour;

const BLUE: Colour = Colour([130, 195, 240]);
const RED: Colour = Colour([190, 60, 10]);
const GONE: Colour = Colour([215; 3]);

/// A position that can be drawn and described.
pub trait Depicted: Position {
    /// The fill of a vertex and the text inside it.
    #[doc(hidden)]
    fn look(&self, v: usize) -> Dot;

    /// Whether an edge still matters.
    fn is_live(&self, u: usize, v: usize) -> bool;

    /// In words, what the move from `before` did, with vertices called by their `names`.
    fn effect(&self, before: &Self, names: &[String]) -> String;

    /// The position with each vertex's name beside it, and a ring around the move that led to it.
    fn depict(&self, drawing: &Drawing, names: &[String], played: Option<usize>) -> Scene {
        let dot = |v: usize| Dot {
            tag: names[v].clone(),
            is_ringed: played == Some(v),
            ..self.look(v)
        };
        drawing.with(&(0..self.order()).map(dot).collect::<Vec<_>>(), |u, v| {
            self.is_live(u, v)
        })
    }
}

fn dot(fill: Colour, text: impl ToString) -> Dot {
    Dot {
        fill,
        ..Dot::named(&text.to_string())
    }
}

fn list(vertices: impl Iterator<Item = usize>, names: &[String]) -> String {
    let list: Vec<_> = vertices.map(|v| names[v].as_str()).collect();
    if list.is_empty() {
        "nothing".into()
    } else {
        list.join(" ")
    }
}

/// Bujtás's points: 3 for white (undominated), 2 for blue (dominated but playable), 0 for red.
fn points(game: &domination::Game, v: usize) -> usize {
    if !game.is_dominated(v) {
        3
    } else {
        2 * usize::from(game.is_legal(v))
    }
}

impl Depicted for domination::Game<'_> {
    fn look(&self, v: usize) -> Dot {
        dot(
            [RED, RED, BLUE, Colour::WHITE][points(self, v)],
            points(self, v),
        )
    }

    fn is_live(&self, u: usize, v: usize) -> bool {
        !self.is_dominated(u) || !self.is_dominated(v)
    }

    fn effect(&self, before: &Self, names: &[String]) -> String {
        let newly = (0..self.order()).filter(|&v| self.is_dominated(v) && !before.is_dominated(v));
        let gain: usize = (0..self.order())
            .map(|v| points(before, v) - points(self, v))
            .sum();
        format!("dominates {}; {gain} points", list(newly, names))
    }
}

impl Depicted for brushing::Game<'_> {
    fn look(&self, v: usize) -> Dot {
        if self.is_legal(v) {
            dot(
                if self.held(v) > 0.into() {
                    BLUE
                } else {
                    Colour::WHITE
                },
                self.held(v),
            )
        } else {
            dot(GONE, "")
        }
    }

    fn is_live(&self, u: usize, v: usize) -> bool {
        self.is_legal(u) && self.is_legal(v)
    }

    fn effect(&self, before: &Self, names: &[String]) -> String {
        format!(
            "fires {}",
            list(self.fired()[before.fired().len()..].iter().copied(), names)
        )
    }
}

impl Depicted for kayles::Game<'_> {
    fn look(&self, v: usize) -> Dot {
        dot(
            if self.is_legal(v) {
                Colour::INK
            } else {
                Colour::WHITE
            },
            "",
        )
    }

    fn is_live(&self, u: usize, v: usize) -> bool {
        self.is_legal(u) && self.is_legal(v)
    }

    fn effect(&self, _: &Self, names: &[String]) -> String {
        format!("leaves {}", list(self.moves().into_iter(), names))
    }
}
