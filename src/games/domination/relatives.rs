//! The names of the domination number's relatives. Like it, they leave out what is already dominated.

use super::{Game, Variant};
use crate::graph::{Graph, domination, textbook};
use crate::limits::{Budget, Limit};
use crate::registry::{Gap, Invariant, SelfReduction};

/// A parameter of a graph with the vertices that are yet to be dominated.
type Parameter<T> = fn(&Graph, &[bool], &Budget) -> Result<T, Limit>;

pub(super) fn invariants() -> [Invariant; 5] {
    [
        invariant(
            "gamma_t",
            "total domination number; needs no isolated vertex",
            domination::total_domination_number,
            textbook::total_domination_number,
        )
        .attained_by(SelfReduction::AttachLeaf),
        invariant(
            "gamma_c",
            "connected domination number; needs a connected graph",
            domination::connected_domination_number,
            textbook::connected_domination_number,
        )
        .attained_by(SelfReduction::AttachLeaf),
        invariant(
            "gamma_i",
            "independent domination number",
            domination::independent_domination_number,
            textbook::independent_domination_number,
        )
        .attained_by(SelfReduction::AttachLeaf),
        invariant(
            "grundy_domination",
            "most moves that a play of the domination game can have",
            domination::grundy_domination_number,
            textbook::grundy_domination_number,
        ),
        invariant(
            "packing",
            "2-packing number: most undominated vertices at distances of 3 or more",
            domination::packing_number,
            textbook::packing_number,
        )
        .attained_by(SelfReduction::Dominate),
    ]
}

fn invariant<T: Into<Option<usize>> + 'static>(
    name: &'static str,
    about: &'static str,
    fast: Parameter<T>,
    textbook: Parameter<T>,
) -> Invariant {
    Invariant::number(name, about, move |call| {
        let game = Game::from_opening(Variant::Ordinary, call.opening()?)?;
        let targets = game.targets();
        let parameter = match call.solver.method.assumes_theorems() {
            true => fast,
            false => textbook,
        };
        let value = call
            .solver
            .with_room(|budget| parameter(game.graph(), &targets, budget))?;
        value.into().ok_or(Gap::Undefined)
    })
}
