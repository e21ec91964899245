//! Drawing the positions of any game.

use super::{Dot, Drawing};
use crate::registry::Playable;
use crate::report::Scene;

impl Drawing<'_> {
    /// The position with each vertex's name beside it, and a ring around those just `played`.
    pub fn position(&self, position: &dyn Playable, names: &[String], played: &[usize]) -> Scene {
        let dot = |v: usize| {
            let look = position.look(v);
            Dot {
                shade: look.shade,
                text: look.text,
                tag: names[v].clone(),
                is_ringed: played.contains(&v),
            }
        };
        let dots: Vec<_> = self.graph.vertices().map(dot).collect();
        self.with(&dots, |u, v| position.is_live(u, v))
    }
}
