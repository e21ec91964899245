//! Comparisons, which ask of a game's value only what they need.
//!
//! Let a game's value x occur once in a comparison, under sums, products and numerators alone, so
//! that its side is `offset + slope * x`. If both are finite and the slope is not 0, that side is
//! strictly monotone in x, up to and including x = inf. The outcome then depends only on how x
//! lies to the root at which the sides meet, and clamping x to a window about the root keeps that.
//! In every other case x is computed exactly. It must not occur twice: `2x <= x + 3` fails for
//! every x above 3, but holds for x = inf.

use super::eval::both;
use super::{Expr, Leaf, LeafKind, Op, Scope};
use crate::number::{Gap, Number};
use crate::search::Window;
use std::cmp::Ordering;

/// The greatest game value that does not stand for infinity.
const GREATEST_FINITE: u32 = u32::MAX - 1;

impl Op {
    /// Whether this comparison holds of two sides in this order.
    pub(super) fn admits(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
            _ => order.is_ne(),
        }
    }
}

/// An order of the two `sides` that `op` judges as it would the true one.
pub(super) fn compare(op: Op, sides: &[Expr], scope: &mut impl Scope) -> Result<Ordering, Gap> {
    let Some((at, leaf)) = leaf_to_narrow(sides, scope) else {
        return compare_exactly(sides, scope);
    };
    let bound = match sides[1 - at].evaluate(scope) {
        Ok(bound) => bound,
        Err(Gap::Undefined) => return Err(Gap::Undefined),
        Err(_) => return compare_exactly(sides, scope),
    };
    let as_written = |order: Ordering| if at == 0 { order } else { order.reverse() };
    let Ok((root, slope)) = solve(&sides[at], leaf, &bound, scope) else {
        return compare_exactly(sides, scope);
    };
    let clamped = match window(op, &root, as_written(slope)) {
        Ok(window) => scope.leaf(leaf, window)?,
        Err(_) => return compare_exactly(sides, scope),
    };
    let side = sides[at].value(scope, Some((leaf, &clamped)));
    match side.and_then(|side| side.compare(&bound)) {
        Ok(order) => Ok(as_written(order)),
        // The end of the window can be too close to call where the value itself is not.
        Err(_) => compare_exactly(sides, scope),
    }
}

fn compare_exactly(sides: &[Expr], scope: &mut impl Scope) -> Result<Ordering, Gap> {
    let left = sides[0].evaluate(scope);
    both(left, || sides[1].evaluate(scope), Number::compare)
}

/// A game's value that occurs once and linearly, with the number of its side.
fn leaf_to_narrow<'a>(sides: &'a [Expr], scope: &impl Scope) -> Option<(usize, &'a Leaf)> {
    let occurs_once = |leaf: &Leaf| occurrences(leaf, sides) == 1;
    (0..sides.len())
        .filter_map(|at| Some((at, last_linear(&sides[at], scope)?)))
        .filter(|(_, leaf)| occurs_once(leaf))
        // A value over many subgraphs is the dearer one.
        .min_by_key(|(_, leaf)| !matches!(leaf.kind, LeafKind::Derived(_)))
}

/// The last game value in `expr` that `scope` could narrow, reached through linear operations.
fn last_linear<'a>(expr: &'a Expr, scope: &impl Scope) -> Option<&'a Leaf> {
    match expr {
        Expr::Leaf(leaf) => (leaf.is_game_value() && scope.can_narrow(leaf)).then_some(leaf),
        Expr::Apply(Op::Divide, args) => last_linear(&args[0], scope),
        Expr::Apply(Op::Add | Op::Subtract | Op::Multiply | Op::Negate, args) => {
            args.iter().rev().find_map(|arg| last_linear(arg, scope))
        }
        _ => None,
    }
}

fn occurrences(leaf: &Leaf, exprs: &[Expr]) -> usize {
    let within = |expr: &Expr| match expr {
        Expr::Number(_) => 0,
        Expr::Leaf(other) => usize::from(other.name == leaf.name),
        Expr::Apply(_, args) => occurrences(leaf, args),
    };
    exprs.iter().map(within).sum()
}

/// The value of `leaf` at which `side` equals `bound`, and the sign of the slope of `side`.
/// It fails unless that slope is finite and not 0.
fn solve(
    side: &Expr,
    leaf: &Leaf,
    bound: &Number,
    scope: &mut impl Scope,
) -> Result<(Number, Ordering), Gap> {
    if matches!(side, Expr::Leaf(_)) {
        return Ok((bound.clone(), Ordering::Greater));
    }
    let offset = side.value(scope, Some((leaf, &0.into())))?;
    let slope = side.value(scope, Some((leaf, &1.into())))?.minus(&offset)?;
    if slope.is_infinite() {
        return Err(Gap::Undefined);
    }
    Ok((bound.minus(&offset)?.over(&slope)?, slope.sign()?))
}

/// A window for a value outside which `op` judges alike, if the sides meet at `root` and are in
/// the order `above` beyond it.
fn window(op: Op, root: &Number, above: Ordering) -> Result<Window, Gap> {
    let mut low = saturated(&root.floor()?);
    let mut high = saturated(&root.ceil()?);
    if low == high {
        // The root itself need be told only from the sides that `op` judges otherwise.
        let differs = |order| i64::from(op.admits(order) != op.admits(Ordering::Equal));
        low = low.saturating_sub(differs(above.reverse()));
        high = high.saturating_add(differs(above));
    }
    Ok(Window {
        // A finite value must never be raised to infinity.
        low: low.clamp(0, GREATEST_FINITE.into()) as u32,
        high: high.clamp(0, u32::MAX.into()) as u32,
    })
}

fn saturated(whole: &Number) -> i64 {
    whole.integer().unwrap_or(whole.to_f64() as i64)
}
