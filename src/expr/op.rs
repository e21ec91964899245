//! The operations and their notation.

/// An operation. Those from `Count` on are aggregates over many graphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "`OPERATIONS` gives each one's notation")]
pub enum Op {
    Implies,
    Or,
    And,
    Not,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Negate,
    Power,
    E,
    Floor,
    Ceil,
    Abs,
    Sqrt,
    Ln,
    Log2,
    Exp,
    Lesser,
    Larger,
    If,
    Periodic,
    Count,
    Any,
    All,
    Sum,
    Mean,
    Min,
    Max,
}

/// How tightly an operation binds. Functions bind most tightly.
pub(crate) type Precedence = u8;
/// The precedence of functions, names and numbers.
pub(crate) const ATOM: Precedence = 9;

/// How an operation is written.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub op: Op,
    pub notation: &'static str,
    pub precedence: Precedence,
    pub operands: usize,
}

const fn syntax(op: Op, notation: &'static str, precedence: Precedence, operands: usize) -> Syntax {
    Syntax {
        op,
        notation,
        precedence,
        operands,
    }
}

/// Every operation, in the order of [`Op`].
pub(super) const OPERATIONS: &[Syntax] = &[
    syntax(Op::Implies, "implies", 0, 2),
    syntax(Op::Or, "or", 1, 2),
    syntax(Op::And, "and", 2, 2),
    syntax(Op::Not, "not", 3, 1),
    syntax(Op::Less, "<", 4, 2),
    syntax(Op::AtMost, "<=", 4, 2),
    syntax(Op::Equal, "==", 4, 2),
    syntax(Op::Unequal, "!=", 4, 2),
    syntax(Op::AtLeast, ">=", 4, 2),
    syntax(Op::Greater, ">", 4, 2),
    syntax(Op::Add, "+", 5, 2),
    syntax(Op::Subtract, "-", 5, 2),
    syntax(Op::Multiply, "*", 6, 2),
    syntax(Op::Divide, "/", 6, 2),
    syntax(Op::Modulo, "%", 6, 2),
    syntax(Op::Negate, "-", 7, 1),
    syntax(Op::Power, "^", 8, 2),
    syntax(Op::E, "e", ATOM, 0),
    syntax(Op::Floor, "floor", ATOM, 1),
    syntax(Op::Ceil, "ceil", ATOM, 1),
    syntax(Op::Abs, "abs", ATOM, 1),
    syntax(Op::Sqrt, "sqrt", ATOM, 1),
    syntax(Op::Ln, "ln", ATOM, 1),
    syntax(Op::Log2, "log2", ATOM, 1),
    syntax(Op::Exp, "exp", ATOM, 1),
    syntax(Op::Lesser, "min", ATOM, 2),
    syntax(Op::Larger, "max", ATOM, 2),
    syntax(Op::If, "if", ATOM, 3),
    syntax(Op::Periodic, "periodic", ATOM, 2),
    syntax(Op::Count, "count", ATOM, 1),
    syntax(Op::Any, "any", ATOM, 1),
    syntax(Op::All, "all", ATOM, 1),
    syntax(Op::Sum, "sum", ATOM, 1),
    syntax(Op::Mean, "mean", ATOM, 1),
    syntax(Op::Min, "min", ATOM, 1),
    syntax(Op::Max, "max", ATOM, 1),
];

impl Op {
    /// How it is written.
    pub fn notation(self) -> &'static str {
        OPERATIONS[self as usize].notation
    }

    /// How tightly it binds.
    pub(crate) fn precedence(self) -> Precedence {
        OPERATIONS[self as usize].precedence
    }

    /// The precedence below which operand `i` needs brackets.
    pub(crate) fn operand_precedence(self, i: usize) -> Precedence {
        match self {
            _ if self.precedence() == ATOM => 0,
            Self::Not => self.precedence(),
            Self::Power | Self::Implies => self.precedence() + u8::from(i == 0),
            _ => {
                self.precedence() + u8::from(i > 0 || self.is_comparison() || self == Self::Negate)
            }
        }
    }

    /// Whether it compares two numbers.
    pub fn is_comparison(self) -> bool {
        (Self::Less..=Self::Greater).contains(&self)
    }

    /// Whether it ranges over many graphs.
    pub fn is_aggregate(self) -> bool {
        self >= Self::Count
    }

    /// Whether it is an aggregate of a condition.
    pub fn counts(self) -> bool {
        matches!(self, Self::Count | Self::Any | Self::All)
    }
}
