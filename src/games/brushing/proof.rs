//! Certificates of the brushing games.

use super::rules::Needs;
use super::theorems::BrushingTheorems;
use super::{Game, Share};
use crate::certificate::Subject;
use crate::certificate::bounds::{Provable, Step};
use crate::search::dyadic::{Dyadic, whole};
use crate::search::{Player, Shaper, Theorems};

/// The position as the brushes that lead to it from the start.
pub(super) fn subject<'g>(game: &Game<'g>, mover: Player) -> Subject<'g> {
    let mut replay = Game::of(game.share, game.graph);
    let mut given = Vec::new();
    let dirty = game.graph.vertices().filter(|&v| game.needs[v] > 0);
    for v in game.fired.iter().copied().chain(dirty) {
        let brushes = (replay.needs[v] - game.needs[v]).div_ceil(game.share.brush);
        replay.place(v, brushes);
        given.extend(std::iter::repeat_n(v, brushes as usize));
    }
    assert_eq!(replay.needs, game.needs);
    let ending = if mover == Player::Max { "_max" } else { "" };
    let invariant = match game.share {
        Share::ORDINARY => format!("b_g{ending}"),
        Share { edge, brush } => format!("b_gp{ending}({edge}/{brush})"),
    };
    Subject {
        graph: game.graph,
        invariant,
        given,
    }
}

impl<const K: usize> Provable for BrushingTheorems<K> {
    fn vertex(&self, v: usize) -> usize {
        self.rules().in_graph(v)
    }

    fn an_item(&self, component: Needs<K>) -> usize {
        self.vertex(component.dirty.first().expect("a component is not empty"))
    }

    fn items_by_shape(&self, position: Needs<K>, shaper: &mut Shaper<K>) -> Vec<usize> {
        let order = self.rules().open.len();
        let vertices = shaper.ordering(order, position.dirty, |v| self.describe(&position, v));
        vertices.into_iter().map(|v| self.vertex(v)).collect()
    }

    fn lower_step(&self, position: Needs<K>, goal: Dyadic) -> Option<Step> {
        let bound = whole(self.fewest_brushes(&position));
        (bound >= goal).then(|| Step {
            word: "parity",
            numbers: Vec::new(),
            bound,
        })
    }

    fn cover(&self, position: Needs<K>, most: u32) -> Option<Vec<usize>> {
        let mut cover = Vec::new();
        self.greedy_brushes(position, most, |v, brushes| {
            cover.extend(std::iter::repeat_n(self.vertex(v), brushes as usize));
        })?;
        Some(cover)
    }
}
