//! What each operator may be applied to. A refusal gives its cause.

use super::known_names;
use crate::expr::{COLUMN_PREFIX, Derivation, Expr, Fold, Leaf, LeafKind, SetKind, Variations};
use crate::names::unknown;
use crate::registry::{Registry, SetupKind};

pub(super) fn refuse_sets(operands: &[Expr]) -> Result<(), String> {
    match operands.iter().find(|one| one.set_operator().is_some()) {
        Some(set) => Err(format!(
            "`{set}` is a set, not a number: it can only be a column in a row for each graph"
        )),
        None => Ok(()),
    }
}

/// Checks the arguments of a `leaf` whose operator is called `head`.
pub(super) fn check(head: &str, leaf: &Leaf, registry: &Registry) -> Result<(), String> {
    refuse_sets(&leaf.args)?;
    if leaf.args.iter().any(|arg| !arg.aggregates().is_empty()) {
        return Err(format!(
            "`{head}` is about one graph, so it cannot hold an aggregate"
        ));
    }
    match leaf.kind {
        LeafKind::Set(kind) => check_set(head, kind, &leaf.args[0], registry),
        LeafKind::Derived(derivation) if !derivation.stays() => {
            check_derived(head, derivation, &leaf.args[0], registry)
        }
        _ => Ok(()),
    }
}

fn check_set(head: &str, kind: SetKind, operand: &Expr, registry: &Registry) -> Result<(), String> {
    let is_fit = |leaf: &Leaf| match kind {
        SetKind::BestMoves => leaf.game().is_some(),
        SetKind::Witness => leaf.self_reduction().is_some(),
    };
    match (operand, kind) {
        (Expr::Leaf(leaf), _) if is_fit(leaf) => Ok(()),
        (_, SetKind::BestMoves) => Err(format!(
            "`{head}` takes the value of a game, and `{operand}` is none"
        )),
        (_, SetKind::Witness) => {
            let fit = registry
                .invariants()
                .filter(|one| one.self_reduction.is_some());
            let names: Vec<_> = fit.map(|invariant| invariant.name).collect();
            Err(format!("`{head}` takes one of {}", names.join(", ")))
        }
    }
}

fn is_original(expr: &Expr) -> bool {
    matches!(expr.derivation(), Some(Derivation::Original))
}

fn check_derived(
    head: &str,
    derivation: Derivation,
    operand: &Expr,
    registry: &Registry,
) -> Result<(), String> {
    let parts = operand.parts(|part| !is_original(part));
    let leaves = parts.into_iter().filter_map(|part| match part {
        Expr::Leaf(leaf) => Some(leaf),
        _ => None,
    });
    let dominates = matches!(derivation, Derivation::Over(_, Variations::VertexDominated));
    for Leaf { name, kind, .. } in leaves {
        match kind {
            LeafKind::Supplied => {
                let advice =
                    format!("a column is known only for the graph itself, as `original({name})`");
                if name.starts_with(COLUMN_PREFIX) {
                    return Err(advice);
                }
                let unknown = unknown("invariant", name, known_names(registry));
                return Err(format!("{unknown}; {advice}"));
            }
            LeafKind::Invariant(invariant)
                if dominates && invariant.refused.contains(&SetupKind::Dominated) =>
            {
                return Err(format!("`{name}` cannot start with a dominated vertex"));
            }
            _ => {}
        }
    }
    if matches!(derivation, Derivation::Over(Fold::Count, _)) && !operand.is_condition() {
        return Err(format!(
            "`{head}` needs a condition, and `{operand}` is a number"
        ));
    }
    match derivation {
        Derivation::Over(_, Variations::FirstMoves) => check_first_move(head, operand),
        _ => Ok(()),
    }
}

/// After a move there is only a position of one game, so no other invariant has a meaning.
fn check_first_move(head: &str, operand: &Expr) -> Result<(), String> {
    let leaves = operand.leaves(|_| false);
    let Some(value) = leaves.iter().find(|leaf| leaf.game().is_some()) else {
        return Err(format!(
            "`{head}` needs the value of a game, and `{operand}` has none"
        ));
    };
    let has_meaning = |leaf: &Leaf| {
        use LeafKind::{Derived, Parameter};
        leaf.name == value.name || matches!(leaf.kind, Parameter | Derived(Derivation::Original))
    };
    match leaves.iter().find(|leaf| !has_meaning(leaf)) {
        Some(Leaf { name, .. }) => Err(format!(
            "after a move of the game of `{}`, `{name}` has no meaning: `original({name})` is its value before the move",
            value.name
        )),
        None => Ok(()),
    }
}
