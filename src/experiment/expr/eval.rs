//! Evaluation, which asks of a game's value only what a comparison needs.

use super::{Expr, Leaf, LeafKind, Op};

use crate::experiment::number::{Gap, Number, Value};
use crate::games::Window;
use std::cmp::Ordering;

/// Where an expression's leaves and aggregates get their values.
pub trait Scope {
    /// The value of a leaf. If the leaf is a game's value, it may be clamped to `window`.
    fn leaf(&mut self, leaf: &Leaf, window: Window) -> Value;

    /// Whether narrowing the window of `leaf` would save any work.
    fn can_narrow(&self, _leaf: &Leaf) -> bool {
        false
    }

    /// The value of an aggregate of `operand`.
    fn aggregate(&mut self, _op: Op, _operand: &Expr) -> Value {
        Err(Gap::Undefined)
    }
}

/// How a condition came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    /// It fails.
    False,
    /// It holds.
    True,
    /// It is a single inequality, and holds with equality.
    Tight,
}

/// A leaf that stands for a given number.
type Substitution<'a> = Option<(&'a Leaf, &'a Number)>;

impl Expr {
    /// The value in `scope`.
    pub fn evaluate(&self, scope: &mut impl Scope) -> Value {
        self.value(scope, None)
    }

    /// The value in `scope`, which may be clamped to `window` if this is a game's value.
    pub(in crate::experiment) fn evaluate_in(
        &self,
        window: Window,
        scope: &mut impl Scope,
    ) -> Value {
        if let Self::Leaf(leaf) = self {
            scope.leaf(leaf, window)
        } else {
            self.evaluate(scope)
        }
    }

    /// Whether this condition holds, and if it is a single inequality, whether with equality.
    pub fn test(&self, scope: &mut impl Scope) -> Result<Truth, Gap> {
        match self {
            Self::Apply(op @ (Op::AtMost | Op::AtLeast), sides) => {
                Ok(match compare(Op::Equal, sides, scope)? {
                    Ordering::Equal => Truth::Tight,
                    order if op.admits(order) => Truth::True,
                    _ => Truth::False,
                })
            }
            _ => Ok(if self.evaluate(scope)?.is_true() {
                Truth::True
            } else {
                Truth::False
            }),
        }
    }

    fn value(&self, scope: &mut impl Scope, given: Substitution) -> Value {
        let (op, args) = match (self, given) {
            (Self::Number(number), _) => return Ok(number.clone()),
            (Self::Leaf(leaf), Some((replaced, number))) if leaf.name == replaced.name => {
                return Ok(number.clone());
            }
            (Self::Leaf(leaf), _) => return scope.leaf(leaf, Window::ALL),
            (Self::Apply(op, args), _) => (*op, args),
        };
        if op.is_aggregate() {
            return scope.aggregate(op, &args[0]);
        } else if op.is_comparison() {
            return Ok(op.admits(compare(op, args, scope)?).into());
        }
        let mut arg = |i: usize| args[i].value(scope, given);
        match op {
            Op::And | Op::Or | Op::Implies => {
                // Either side can settle the matter, though the other hit a limit.
                let settled = op != Op::And;
                match arg(0).map(|left| left.is_true() == (op == Op::Or)) {
                    Ok(true) => Ok(settled.into()),
                    Ok(false) => arg(1),
                    Err(Gap::Undefined) => Err(Gap::Undefined),
                    Err(gap) => arg(1)
                        .ok()
                        .filter(|right| right.is_true() == settled)
                        .ok_or(gap),
                }
            }
            Op::Not => Ok((!arg(0)?.is_true()).into()),
            Op::If => arg(0).and_then(|condition| arg(if condition.is_true() { 1 } else { 2 })),
            Op::Add => arg(0)?.plus(&arg(1)?),
            Op::Subtract => arg(0)?.minus(&arg(1)?),
            Op::Multiply => arg(0)?.times(&arg(1)?),
            Op::Divide => arg(0)?.over(&arg(1)?),
            Op::Modulo => {
                let (dividend, divisor) = (arg(0)?, arg(1)?);
                dividend.minus(&dividend.over(&divisor)?.floor()?.times(&divisor)?)
            }
            Op::Negate => Ok(arg(0)?.negated()),
            Op::Power => arg(0)?.power(&arg(1)?),
            Op::E => Number::from(1).exp(),
            Op::Floor => arg(0)?.floor(),
            Op::Ceil => arg(0)?.ceil(),
            Op::Abs => arg(0)?.abs(),
            Op::Sqrt => arg(0)?.power(&Number::from(1).over(&2.into())?),
            Op::Ln => arg(0)?.ln(),
            Op::Log2 => arg(0)?.log2(),
            Op::Exp => arg(0)?.exp(),
            _ => {
                let (first, wanted) = (
                    arg(0)?,
                    if op == Op::Lesser {
                        Ordering::Less
                    } else {
                        Ordering::Greater
                    },
                );
                (1..args.len()).try_fold(first, |best, i| best.extreme(arg(i)?, wanted))
            }
        }
    }

    /// The last game value in `self` that `scope` could narrow, reached through linear operations.
    fn narrowable(&self, scope: &impl Scope) -> Option<&Leaf> {
        match self {
            Self::Leaf(leaf) => (leaf.is_game_value() && scope.can_narrow(leaf)).then_some(leaf),
            Self::Apply(Op::Divide, args) => args[0].narrowable(scope),
            Self::Apply(Op::Add | Op::Subtract | Op::Multiply | Op::Negate, args) => {
                args.iter().rev().find_map(|arg| arg.narrowable(scope))
            }
            _ => None,
        }
    }

    /// The degree of `self` as a polynomial in `leaf`, where 2 stands for anything not linear.
    fn degree(&self, leaf: &Leaf) -> u8 {
        let Self::Apply(op, args) = self else {
            return matches!(self, Self::Leaf(other) if other.name == leaf.name).into();
        };
        let degrees = args.iter().map(|arg| arg.degree(leaf));
        match op {
            Op::Add | Op::Subtract | Op::Negate => degrees.max().unwrap_or(0),
            Op::Multiply => degrees.sum::<u8>().min(2),
            Op::Divide => degrees
                .zip([1, 2])
                .map(|(degree, weight)| degree * weight)
                .sum::<u8>()
                .min(2),
            _ => 2 * degrees.max().unwrap_or(0).min(1),
        }
    }
}

impl Op {
    fn admits(self, order: Ordering) -> bool {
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
fn compare(op: Op, sides: &[Expr], scope: &mut impl Scope) -> Result<Ordering, Gap> {
    let is_linear = |leaf: &&Leaf| sides.iter().all(|side| side.degree(leaf) <= 1);
    // A value over many subgraphs is the dearer one.
    let candidates = sides
        .iter()
        .filter_map(|side| side.narrowable(scope))
        .filter(is_linear);
    let leaf = candidates.min_by_key(|leaf| !matches!(leaf.kind, LeafKind::Derived(_)));
    let Some(leaf) = leaf else {
        return sides[0]
            .evaluate(scope)?
            .compare(&sides[1].evaluate(scope)?);
    };
    if let Some(at) =
        (0..2).find(|&i| matches!(sides[i], Expr::Leaf(_)) && sides[1 - i].degree(leaf) == 0)
    {
        // The usual case, a game's value against a bound, needs no equation solved.
        let bound = sides[1 - at].evaluate(scope)?;
        let order = scope
            .leaf(leaf, window(op, Some(&bound), at == 0))?
            .compare(&bound)?;
        return Ok(if at == 0 { order } else { order.reverse() });
    }
    let mut difference = |at: i32| {
        let given = Some((leaf, &Number::from(at)));
        sides[0]
            .value(scope, given)?
            .minus(&sides[1].value(scope, given)?)
    };
    let offset = difference(0)?;
    let slope = difference(1)?.minus(&offset)?;
    let root = offset.negated().over(&slope).ok();
    let clamped = scope.leaf(leaf, window(op, root.as_ref(), slope.to_f64() > 0.0))?;
    let given = Some((leaf, &clamped));
    sides[0]
        .value(scope, given)?
        .compare(&sides[1].value(scope, given)?)
}

/// A window for a value outside which a comparison no longer changes, if its sides meet at `root`
/// and their difference is `rising` or falling in that value.
fn window(op: Op, root: Option<&Number>, rising: bool) -> Window {
    let rounded = |round: fn(&Number) -> Value| round(root?).ok()?.integer();
    let (Some(floor), Some(ceil)) = (rounded(Number::floor), rounded(Number::ceil)) else {
        return Window::ALL;
    };
    let (low, high) = match (floor == ceil, rising) {
        (false, _) => (floor, ceil),
        // The root itself need be told only from the sides that `op` judges otherwise.
        (true, rising) => {
            let below = if rising {
                Ordering::Less
            } else {
                Ordering::Greater
            };
            let differs = |side| i64::from(op.admits(side) != op.admits(Ordering::Equal));
            (
                floor.saturating_sub(differs(below)),
                floor.saturating_add(differs(below.reverse())),
            )
        }
    };
    let [low, high] = [low, high].map(|end| end.clamp(0, u32::MAX.into()) as u32);
    Window { low, high }
}
