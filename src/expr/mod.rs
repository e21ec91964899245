//! Expressions over invariants, such as `gamma_g <= 3n/5`.
//!
//! An [`Expr`] is parsed against a [`Registry`](crate::registry::Registry), which gives the names
//! their meanings. Its value in a [`Scope`] is a [`Number`], or a [`Gap`] that says why there is
//! none. An [`Evaluator`] makes the scope of each graph in turn, and computes each [`Leaf`] once.

mod aggregate;
mod compare;
mod derivation;
mod eval;
mod evaluator;
mod evidence;
mod moves;
mod op;
mod parse;
mod sets;
mod tokens;
mod variations;
mod verifier;

pub use crate::number::{Gap, Number, Value};
pub use aggregate::{aggregate, mean_with_margin};
#[cfg(feature = "cli")]
pub(crate) use derivation::{DERIVATIONS, FOLDS, VARIATIONS};
pub use derivation::{Derivation, Fold, Variations};
pub use eval::{Scope, Truth};
pub use evaluator::{Evaluator, Instance};
pub use evidence::{Evidence, Mismatch};
pub use op::Op;
pub(crate) use op::{ATOM, Precedence};
pub(crate) use parse::known_names;
pub(crate) use sets::SETS;
pub use sets::SetKind;
pub(crate) use verifier::{SECOND_SOLVER_TIME, Verifier};

use crate::registry::{Audit, Invariant, Revision, SecondOpinion, Statement, Yields};
use crate::search::Method;
use std::fmt;
use std::sync::Arc;

/// What marks a name as that of a [supplied](LeafKind::Supplied) column.
pub(crate) const COLUMN_PREFIX: &str = "column.";

/// A parsed expression.
#[derive(Clone)]
pub enum Expr {
    /// A constant.
    Number(Number),
    /// Something measured on a graph or looked up in a table.
    Leaf(Leaf),
    /// An operation and its operands.
    Apply(Op, Vec<Expr>),
}

/// Something whose value comes from outside the expression.
#[derive(Clone)]
pub struct Leaf {
    /// Its text in standard form, which is also its column's name.
    pub name: String,
    /// What it is.
    pub kind: LeafKind,
    /// Its arguments.
    pub args: Vec<Expr>,
}

/// What a [`Leaf`] is.
#[derive(Clone)]
pub enum LeafKind {
    /// An invariant of the graph.
    Invariant(Arc<Invariant>),
    /// A family's parameter, `param.NAME`.
    Parameter,
    /// The number of cases in which a statement fails.
    Violations(Arc<Audit>, Statement),
    /// The number of cases in which a statement was examined.
    Cases(Arc<Audit>, Statement),
    /// The one argument, evaluated on other graphs or by other means.
    Derived(Derivation),
    /// A column of the CSV file that is plotted.
    Column,
    /// A column of the table that the graph came from: `column.NAME`, or just `NAME`.
    Supplied,
    /// A set of moves, vertices or edges, which has no value as a number.
    Set(SetKind),
}

impl Expr {
    /// Whether it can stand as a condition. A user's column or function can, whatever it holds.
    pub fn is_condition(&self) -> bool {
        self.is_truth_value(true)
    }

    /// Whether its value is sure to be true or false.
    pub fn is_surely_condition(&self) -> bool {
        self.is_truth_value(false)
    }

    fn is_truth_value(&self, if_unknown: bool) -> bool {
        let of = |part: &Self| part.is_truth_value(if_unknown);
        match self {
            Self::Apply(Op::If, args) => of(&args[1]) && of(&args[2]),
            Self::Apply(op, _) => *op <= Op::Greater || matches!(op, Op::Any | Op::All),
            Self::Leaf(leaf) => match &leaf.kind {
                LeafKind::Invariant(invariant) => match invariant.yields {
                    Yields::Anything => if_unknown,
                    yields => yields == Yields::Truth,
                },
                LeafKind::Derived(Derivation::Over(Fold::Count, _)) => false,
                LeafKind::Derived(_) => of(&leaf.args[0]),
                LeafKind::Column | LeafKind::Supplied => if_unknown,
                _ => false,
            },
            Self::Number(_) => false,
        }
    }

    /// How tightly its outermost operation binds.
    pub(crate) fn precedence(&self) -> Precedence {
        match self {
            Self::Apply(op, _) => op.precedence(),
            Self::Number(number) if number.to_string().contains(['/', '-']) => Op::Add.precedence(),
            _ => ATOM,
        }
    }

    /// The expression and its parts, entering those for which `enter` holds.
    pub fn parts(&self, enter: impl Fn(&Self) -> bool) -> Vec<&Self> {
        let mut found = Vec::new();
        let mut stack = vec![self];
        while let Some(part) = stack.pop() {
            found.push(part);
            match part {
                Self::Apply(_, args) | Self::Leaf(Leaf { args, .. }) if enter(part) => {
                    stack.extend(args.iter().rev())
                }
                _ => {}
            }
        }
        found
    }

    /// The leaves that are not inside another leaf or an operation for which `skip` holds.
    pub fn leaves(&self, skip: impl Fn(Op) -> bool) -> Vec<&Leaf> {
        let parts = self.parts(|part| matches!(part, Self::Apply(op, _) if !skip(*op)));
        parts
            .into_iter()
            .filter_map(|part| {
                if let Self::Leaf(leaf) = part {
                    Some(leaf)
                } else {
                    None
                }
            })
            .collect()
    }

    /// The aggregates, each with its operand.
    pub fn aggregates(&self) -> Vec<(Op, &Self)> {
        let aggregate = |part| match part {
            &Self::Apply(op, ref args) if op.is_aggregate() => Some((op, &args[0])),
            _ => None,
        };
        self.parts(|_| true)
            .into_iter()
            .filter_map(aggregate)
            .collect()
    }

    /// The names of the parameters that it mentions anywhere, without `param.`.
    pub fn parameters(&self) -> Vec<&str> {
        let parts = self.parts(|_| true).into_iter();
        parts
            .filter_map(|part| {
                if let Self::Leaf(leaf) = part {
                    leaf.parameter()
                } else {
                    None
                }
            })
            .collect()
    }
}

/// What the registry says of an invariant or a statement.
pub(crate) struct Registered {
    pub name: &'static str,
    pub revisions: &'static [Revision],
    pub second_opinion: SecondOpinion,
}

impl Expr {
    /// The expression and all its parts, each with the method that evaluates it if `method` evaluates the whole.
    pub(crate) fn parts_with_methods(&self, method: Method) -> Vec<(&Self, Method)> {
        let (args, fixed) = match self {
            Self::Leaf(Leaf {
                kind: LeafKind::Derived(derivation),
                args,
                ..
            }) => (&args[..], derivation.method()),
            Self::Leaf(Leaf { args, .. }) | Self::Apply(_, args) => (&args[..], None),
            Self::Number(_) => (&[][..], None),
        };
        let inner = fixed.unwrap_or(method);
        let mut parts = vec![(self, method)];
        parts.extend(args.iter().flat_map(|arg| arg.parts_with_methods(inner)));
        parts
    }

    /// The invariants that it mentions anywhere.
    pub fn invariants(&self) -> impl Iterator<Item = &Invariant> {
        self.parts(|_| true)
            .into_iter()
            .filter_map(|part| match part {
                Self::Leaf(Leaf {
                    kind: LeafKind::Invariant(invariant),
                    ..
                }) => Some(invariant.as_ref()),
                _ => None,
            })
    }

    /// The columns of the graphs' table that it mentions anywhere, as it spells them.
    pub fn supplied(&self) -> impl Iterator<Item = &str> {
        self.parts(|_| true)
            .into_iter()
            .filter_map(|part| match part {
                Self::Leaf(Leaf {
                    kind: LeafKind::Supplied,
                    name,
                    ..
                }) => Some(name.as_str()),
                _ => None,
            })
    }

    /// The derivation that it is.
    pub(crate) fn derivation(&self) -> Option<Derivation> {
        match self {
            Self::Leaf(Leaf {
                kind: LeafKind::Derived(derivation),
                ..
            }) => Some(*derivation),
            _ => None,
        }
    }

    /// The invariant or the statement that it is.
    pub(crate) fn subject(&self) -> Option<Registered> {
        let Self::Leaf(leaf) = self else {
            return None;
        };
        match &leaf.kind {
            LeafKind::Invariant(invariant) => Some(Registered {
                name: invariant.name,
                revisions: invariant.revisions,
                second_opinion: invariant.second_opinion,
            }),
            LeafKind::Violations(audit, statement) | LeafKind::Cases(audit, statement) => {
                Some(Registered {
                    name: statement.name,
                    revisions: audit.revisions,
                    second_opinion: SecondOpinion::Lacking,
                })
            }
            _ => None,
        }
    }
}

impl Leaf {
    /// One leaf that is `then` where `condition` holds and `otherwise` elsewhere. The leaves of
    /// `then` are thus not measured on the other graphs.
    pub fn guarded(condition: Expr, then: Expr, otherwise: Expr) -> Self {
        let choice = Expr::Apply(Op::If, vec![condition, then, otherwise]);
        Self {
            name: format!("({choice})"),
            kind: LeafKind::Derived(Derivation::Itself),
            args: vec![choice],
        }
    }

    /// Whether it is the value of a game, on the graph or on one derived from it, and so can be narrowed.
    pub fn is_game_value(&self) -> bool {
        match &self.kind {
            LeafKind::Invariant(invariant) => invariant.yields == Yields::GameValue,
            LeafKind::Derived(Derivation::Over(Fold::Count, _)) => false,
            LeafKind::Derived(_) => {
                matches!(&self.args[0], Expr::Leaf(inner) if inner.is_game_value())
            }
            _ => false,
        }
    }

    /// The name without `param.`, if this is a parameter.
    pub fn parameter(&self) -> Option<&str> {
        self.name
            .strip_prefix("param.")
            .filter(|_| matches!(self.kind, LeafKind::Parameter))
    }
}

fn write_call(out: &mut impl fmt::Write, name: &str, args: &[impl fmt::Display]) -> fmt::Result {
    out.write_str(name)?;
    for (i, arg) in args.iter().enumerate() {
        write!(out, "{}{arg}", if i == 0 { "(" } else { ", " })?;
    }
    out.write_str(if args.is_empty() { "" } else { ")" })
}

impl fmt::Display for Expr {
    /// The standard form, which parses to the same expression.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (op, args) = match self {
            Self::Number(number) => return write!(out, "{number}"),
            Self::Leaf(leaf) => return out.write_str(&leaf.name),
            Self::Apply(Op::Count, args) if matches!(args[0], Self::Number(_)) => {
                return out.write_str("count()");
            }
            Self::Apply(op, args) if op.precedence() == ATOM => {
                return write_call(out, op.notation(), args);
            }
            Self::Apply(op, args) => (op, args),
        };
        let gap = if op.precedence() <= Op::Add.precedence() {
            " "
        } else {
            ""
        };
        for (i, arg) in args.iter().enumerate() {
            if i + 1 == args.len() {
                write!(
                    out,
                    "{}{}{gap}",
                    if i > 0 { gap } else { "" },
                    op.notation()
                )?;
            }
            if arg.precedence() < op.operand_precedence(i) {
                write!(out, "({arg})")?
            } else {
                write!(out, "{arg}")?
            }
        }
        Ok(())
    }
}
