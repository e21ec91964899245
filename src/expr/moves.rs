//! Questions about the first move of a registered game.

use super::{Expr, Fold, Instance, Leaf, LeafKind, Scope};
use crate::number::{Gap, Number, Value};
use crate::registry::{Call, GameEntry, Opening, Playable};
use crate::search::{Player, Window};

impl Leaf {
    /// The game whose value it is, and who moves first.
    pub(super) fn game(&self) -> Option<&(GameEntry, Player)> {
        match &self.kind {
            LeafKind::Invariant(invariant) => invariant.game.as_ref(),
            _ => None,
        }
    }
}

/// The position after a move. Its one invariant is the value of its game.
struct AfterMove<'s, 'a> {
    instance: &'s mut Instance<'a>,
    before: &'s dyn Playable,
    mover: Player,
    chosen: usize,
    value: Option<u32>,
}

impl Scope for AfterMove<'_, '_> {
    fn leaf(&mut self, leaf: &Leaf, window: Window) -> Value {
        let (LeafKind::Invariant(invariant), Some(_)) = (&leaf.kind, leaf.game()) else {
            return self.instance.leaf(leaf, window);
        };
        // Each search may end too soon to look at the clock itself.
        self.instance.solver.budget.check(1)?;
        let solve = |call: &mut Call| {
            let value = self
                .before
                .value_after(self.mover, self.chosen, call.solver)?;
            Ok(Number::from_game_value(value))
        };
        let value = match self.value {
            Some(value) => value,
            None => {
                let found = self.instance.within(("move", self.chosen), |instance| {
                    instance.verified(invariant, &[], Window::ALL, &solve)
                })?;
                found.game_value().ok_or(Gap::Undefined)?
            }
        };
        self.value = Some(value);
        Ok(Number::from_game_value(window.clamp(value)))
    }
}

impl Instance<'_> {
    /// Answers `question` about the first position of the game whose `value` is given.
    fn at_first_move<T>(
        &mut self,
        value: &Leaf,
        question: impl FnOnce(&mut Self, &GameEntry, &dyn Playable, Player) -> Result<T, Gap>,
    ) -> Result<T, Gap> {
        let (game, first) = value.game().ok_or(Gap::Undefined)?;
        let mut args = self.arguments(value)?;
        if game.has_parameter && args.is_empty() {
            args.push(1.into());
        }
        let position = game.begin(Opening::new(self.graph()?, self.starts, &args))?;
        question(self, game, &*position, *first)
    }

    /// The `fold` of `expr` over the positions after a first move in the game that it mentions.
    pub(super) fn over_first_moves(&mut self, fold: Fold, expr: &Expr, window: Window) -> Value {
        let leaves = expr.leaves(|_| false);
        let value = leaves.iter().find(|leaf| leaf.game().is_some());
        let value = value.ok_or(Gap::Undefined)?;
        self.at_first_move(value, |instance, _, before, mover| {
            let values = before.moves(mover).into_iter().map(|chosen| {
                let mut after = AfterMove {
                    instance: &mut *instance,
                    before,
                    mover,
                    chosen,
                    value: None,
                };
                expr.evaluate_in(window, &mut after)
            });
            fold.of(values, window)
        })
    }

    /// The optimal first moves of the game whose `value` is given, by the `names` of the vertices.
    pub(super) fn best_moves(
        &mut self,
        value: &Leaf,
        names: &[String],
    ) -> Result<Vec<String>, Gap> {
        self.at_first_move(value, |instance, game, position, mover| {
            let moves = instance.within(("moves", &value.name), |instance| {
                game.valued_moves(position, mover, names, instance.solver)
            })?;
            let best = moves.into_iter().filter(|valued| valued.is_best);
            Ok(best.map(|valued| valued.facts.name).collect())
        })
    }
}
