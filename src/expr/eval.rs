//! Evaluation. What it gives does not depend on the order of the operands, also where some have no value.

use super::compare::compare;
use super::{Expr, Leaf, Op};
use crate::number::{Gap, Number, Value};
use crate::search::Window;
use std::cmp::Ordering;

/// Where an expression's leaves and aggregates get their values.
pub trait Scope {
    /// The value of a leaf. If the leaf is a game's value, it may be clamped to `window`.
    ///
    /// # Errors
    /// With the [`Gap`] that leaves it without a value.
    fn leaf(&mut self, leaf: &Leaf, window: Window) -> Value;

    /// Whether narrowing the window of `leaf` would save any work.
    fn can_narrow(&self, _leaf: &Leaf) -> bool {
        false
    }

    /// The value of an aggregate of `operand`.
    ///
    /// # Errors
    /// With the [`Gap`] that leaves it without a value.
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
    /// It is an inequality or a chain of them, and holds with an equality.
    Tight,
}

/// A leaf that stands for a given number.
pub(super) type Substitution<'a> = Option<(&'a Leaf, &'a Number)>;

impl Expr {
    /// The value in `scope`.
    ///
    /// # Errors
    /// With the [`Gap`] that leaves it without a value.
    pub fn evaluate(&self, scope: &mut impl Scope) -> Value {
        self.value(scope, None)
    }

    /// The value in `scope`, which may be clamped to `window` if this is a game's value.
    pub(super) fn evaluate_in(&self, window: Window, scope: &mut impl Scope) -> Value {
        if let Self::Leaf(leaf) = self {
            scope.leaf(leaf, window)
        } else {
            self.evaluate(scope)
        }
    }

    /// The inequalities that it consists of, if it is one or a chain such as `a <= b <= c`.
    pub(crate) fn inequalities(&self) -> Option<Vec<&Self>> {
        match self {
            Self::Apply(Op::And, sides) => {
                let links = [sides[0].inequalities()?, sides[1].inequalities()?].concat();
                let are_linked = |pair: &[&Self]| match pair {
                    [Self::Apply(_, left), Self::Apply(_, right)] => left[1].is_same(&right[0]),
                    _ => false,
                };
                links.windows(2).all(are_linked).then_some(links)
            }
            Self::Apply(Op::Less | Op::AtMost | Op::AtLeast | Op::Greater, _) => Some(vec![self]),
            _ => None,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one == other,
            (Self::Leaf(one), Self::Leaf(other)) => one.name == other.name,
            (Self::Apply(op, ours), Self::Apply(other, theirs)) => {
                let mut pairs = ours.iter().zip(theirs);
                op == other && ours.len() == theirs.len() && pairs.all(|(a, b)| a.is_same(b))
            }
            _ => false,
        }
    }

    /// Whether this condition holds, and if it is a chain of inequalities, whether with an equality.
    ///
    /// # Errors
    /// With the [`Gap`] that leaves it without a value.
    pub fn test(&self, scope: &mut impl Scope) -> Result<Truth, Gap> {
        match self {
            Self::Apply(op @ (Op::AtMost | Op::AtLeast), sides) => {
                Ok(match compare(Op::Equal, sides, scope)? {
                    Ordering::Equal => Truth::Tight,
                    order if op.admits(order) => Truth::True,
                    _ => Truth::False,
                })
            }
            Self::Apply(Op::And, sides) if self.inequalities().is_some() => {
                let first = sides[0].test(scope);
                if first == Ok(Truth::False) {
                    return first;
                }
                match (first, sides[1].test(scope)) {
                    (_, Ok(Truth::False)) => Ok(Truth::False),
                    (Err(one), Err(other)) => Err(one.max(other)),
                    (Err(gap), _) | (_, Err(gap)) => Err(gap),
                    (Ok(Truth::True), Ok(Truth::True)) => Ok(Truth::True),
                    _ => Ok(Truth::Tight),
                }
            }
            _ => Ok(if self.evaluate(scope)?.is_true() {
                Truth::True
            } else {
                Truth::False
            }),
        }
    }

    pub(super) fn value(&self, scope: &mut impl Scope, given: Substitution) -> Value {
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
            Op::Or => either(truth(arg(0)), || truth(arg(1))).map(Number::from),
            Op::Implies => either(falsity(arg(0)), || truth(arg(1))).map(Number::from),
            Op::And => either(falsity(arg(0)), || falsity(arg(1))).map(|fails| (!fails).into()),
            Op::Not => falsity(arg(0)).map(Number::from),
            Op::If => arg(0).and_then(|condition| arg(if condition.is_true() { 1 } else { 2 })),
            Op::Periodic => {
                let place = arg(0)?.modulo(&(args.len() - 1).into())?;
                // An inexact index may or may not be whole.
                let gap = place.big().map_or(Gap::TooClose, |_| Gap::Undefined);
                arg(1 + place.integer().ok_or(gap)? as usize)
            }
            Op::Add => both(arg(0), || arg(1), Number::plus),
            Op::Subtract => both(arg(0), || arg(1), Number::minus),
            Op::Multiply => both(arg(0), || arg(1), Number::times),
            Op::Divide => both(arg(0), || arg(1), Number::over),
            Op::Modulo => both(arg(0), || arg(1), Number::modulo),
            Op::Power => both(arg(0), || arg(1), Number::power),
            Op::Negate => Ok(arg(0)?.negated()),
            Op::E => Number::from(1).exp(),
            Op::Floor => arg(0)?.floor(),
            Op::Ceil => arg(0)?.ceil(),
            Op::Abs => arg(0)?.abs(),
            Op::Sqrt => arg(0)?.power(&Number::from(1).over(&2.into())?),
            Op::Ln => arg(0)?.ln(),
            Op::Log2 => arg(0)?.log2(),
            Op::Exp => arg(0)?.exp(),
            _ => {
                let wanted = match op {
                    Op::Lesser => Ordering::Less,
                    _ => Ordering::Greater,
                };
                let better =
                    |best: &Number, next: &Number| best.clone().extreme(next.clone(), wanted);
                let mut best = arg(0);
                for i in 1..args.len() {
                    best = both(best, || arg(i), better);
                }
                best
            }
        }
    }
}

fn truth(value: Value) -> Result<bool, Gap> {
    Ok(value?.is_true())
}

fn falsity(value: Value) -> Result<bool, Gap> {
    Ok(!value?.is_true())
}

/// Kleene's `or`: a true side settles it. Otherwise an undecided side outweighs an undefined one,
/// since it may yet be true.
fn either(
    first: Result<bool, Gap>,
    second: impl FnOnce() -> Result<bool, Gap>,
) -> Result<bool, Gap> {
    if first == Ok(true) {
        return first;
    }
    match (first, second()) {
        (_, Ok(true)) => Ok(true),
        (Err(one), Err(other)) => Err(one.max(other)),
        (Err(gap), _) | (_, Err(gap)) => Err(gap),
        _ => Ok(false),
    }
}

/// An operation that needs both its operands. An undefined one settles it, though the other is undecided.
pub(super) fn both<T>(
    first: Value,
    second: impl FnOnce() -> Value,
    operation: impl FnOnce(&Number, &Number) -> Result<T, Gap>,
) -> Result<T, Gap> {
    if matches!(first, Err(Gap::Undefined)) {
        return Err(Gap::Undefined);
    }
    match (first, second()) {
        (Ok(first), Ok(second)) => operation(&first, &second),
        (_, Err(Gap::Undefined)) => Err(Gap::Undefined),
        (Err(one), Err(other)) => Err(one.max(other)),
        (Err(gap), _) | (_, Err(gap)) => Err(gap),
    }
}
