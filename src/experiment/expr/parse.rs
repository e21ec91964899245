//! A precedence-climbing parser.

use super::tokens::{Token, tokenise};
use super::{ATOM, DERIVATIONS, Expr, Leaf, LeafKind, OPERATIONS, Op, Precedence, write_call};
use crate::experiment::audits::AUDITS;
use crate::experiment::invariants::invariants;
use crate::experiment::number::Number;
use crate::families::parse_rational;
use crate::names::unknown;
use anyhow::{Result, anyhow, ensure};

const MAX_TOKENS: usize = 500;
const MAX_DEPTH: usize = 50;

/// A cause, and the byte at which it lies.
type Parsed<T> = Result<T, (String, usize)>;

impl std::str::FromStr for Expr {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_over(text, &[])
    }
}

impl Expr {
    /// Parses an expression in which the names of `columns` come before those of invariants.
    pub fn parse_over(text: &str, columns: &[String]) -> Result<Self> {
        let mut list = parse(text, columns)?;
        ensure!(
            list.len() == 1,
            "in `{text}`: expected one expression, found a list"
        );
        Ok(list.remove(0))
    }

    /// Parses expressions separated by commas.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        parse(text, &[])
    }

    /// Parses an expression that is true or false.
    pub fn parse_condition(text: &str) -> Result<Self> {
        let condition: Self = text.parse()?;
        ensure!(
            condition.is_condition(),
            "`{text}` is a number, not a condition: compare it with something"
        );
        Ok(condition)
    }
}

fn parse(text: &str, columns: &[String]) -> Result<Vec<Expr>> {
    let parsed = tokenise(text)
        .map_err(|at| ("this character has no meaning here".into(), at))
        .and_then(|tokens| {
            if let Some(&(_, at)) = tokens.get(MAX_TOKENS) {
                return Err((
                    format!("the expression is too long: the limit is {MAX_TOKENS} tokens"),
                    at,
                ));
            }
            let mut parser = Parser {
                tokens,
                next: 0,
                end: text.len(),
                depth: 0,
                columns,
            };
            let list = parser.list()?;
            match parser.peek() {
                "" => Ok(list),
                other => parser.fail(format!("did not expect `{other}`")),
            }
        });
    parsed.map_err(|(cause, at)| {
        let shown: String = text.chars().take(200).collect();
        anyhow!(
            "in `{shown}`, column {}: {cause}",
            text[..at].chars().count() + 1
        )
    })
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    end: usize,
    depth: usize,
    columns: &'a [String],
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !["and", "or", "not", "implies"].contains(&token)
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).map_or("", |token| token.0)
    }

    fn place(&self) -> usize {
        self.tokens.get(self.next).map_or(self.end, |token| token.1)
    }

    fn fail<T>(&self, cause: impl Into<String>) -> Parsed<T> {
        Err((cause.into(), self.place()))
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) {
            Ok(())
        } else {
            self.fail(format!("expected `{token}`"))
        }
    }

    fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = vec![self.expression(0)?];
        while self.eat(",") {
            list.push(self.expression(0)?);
        }
        Ok(list)
    }

    /// An expression whose operations bind at least as tightly as `least`.
    fn expression(&mut self, least: Precedence) -> Parsed<Expr> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return self.fail(format!(
                "the expression is nested too deeply: the limit is {MAX_DEPTH}"
            ));
        }
        let mut left = self.operand()?;
        // The last operation at this level, and its right operand if it was a comparison.
        let (mut previous, mut middle) = (None, None::<Expr>);
        loop {
            let (token, at) = (self.peek(), self.place());
            let written = OPERATIONS
                .iter()
                .find(|entry| entry.1 == token && entry.2 < ATOM && entry.3 == 2);
            let juxtaposed = is_word(token) || token == "(";
            let Some(op) = written
                .map(|entry| entry.0)
                .or(juxtaposed.then_some(Op::Multiply))
            else {
                break;
            };
            if op.precedence() < least {
                break;
            }
            if juxtaposed
                && (matches!(previous, Some(Op::Divide | Op::Modulo)) || self.touches_exponent())
            {
                return self
                    .fail("this product can be read in two ways: write `*`, or use brackets");
            }
            self.next += usize::from(!juxtaposed);
            let right = self.expression(if op == Op::Power {
                Op::Negate.precedence()
            } else {
                op.operand_precedence(1)
            })?;
            let chained = middle.take().filter(|_| op.is_comparison());
            middle = op.is_comparison().then(|| right.clone());
            left = match chained {
                Some(middle) => {
                    Expr::Apply(Op::And, vec![left, apply(op, vec![middle, right], at)?])
                }
                None => apply(op, vec![left, right], at)?,
            };
            if left.parts(|_| true).len() > 4 * MAX_TOKENS {
                return self.fail(
                    "the expression is too long once its chained comparisons are written out",
                );
            }
            previous = Some(op);
        }
        self.depth -= 1;
        Ok(left)
    }

    /// Whether the next token follows an exponent without a blank, as the `n` in `2^2n` does.
    fn touches_exponent(&self) -> bool {
        matches!(self.tokens[..self.next], [.., ("^", _), (exponent, at)] if at + exponent.len() == self.place())
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let (token, at) = (self.peek(), self.place());
        self.next += 1;
        match token {
            "(" => self
                .expression(0)
                .and_then(|inner| self.expect(")").map(|()| inner)),
            "-" => apply(
                Op::Negate,
                vec![self.expression(Op::Negate.precedence())?],
                at,
            ),
            "not" => apply(Op::Not, vec![self.expression(Op::Not.precedence())?], at),
            _ if is_word(token) => self.named(token, at),
            _ if token.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                parse_rational(token)
                    .map(|value| Expr::Number(value.into()))
                    .map_err(|error| (error.to_string(), at))
            }
            "" => Err(("the expression ends too soon".into(), at)),
            _ => Err((
                format!("expected a number, a name or `(`, found `{token}`"),
                at,
            )),
        }
    }

    fn arguments(&mut self, name: &str) -> Parsed<Vec<Expr>> {
        if !self.eat("(") {
            return self.fail(format!("`{name}` needs its arguments in brackets"));
        }
        let args = if self.peek() == ")" {
            Vec::new()
        } else {
            self.list()?
        };
        self.expect(")").map(|()| args)
    }

    fn named(&mut self, name: &'a str, at: usize) -> Parsed<Expr> {
        let function = OPERATIONS.iter().rfind(|entry| entry.1 == name);
        let (kind, args, counts) = if self.columns.iter().any(|c| c == name)
            && !(function.is_some() && self.peek() == "(")
        {
            (LeafKind::Column, Vec::new(), 0..=0)
        } else if name == "inf" {
            return Ok(Expr::Number(Number::INFINITY));
        } else if let Some(&(op, _, _, arity)) = function {
            let args = if arity == 0 {
                Vec::new()
            } else {
                self.arguments(name)?
            };
            return match (op, args.len()) {
                (Op::Count, 0) => Ok(Expr::Apply(op, vec![Expr::Number(true.into())])),
                (Op::Min, 2..) => apply(Op::Lesser, args, at),
                (Op::Max, 2..) => apply(Op::Larger, args, at),
                (_, given) if given == arity => apply(op, args, at),
                (_, given) => Err((
                    format!("`{name}` takes {arity} argument(s), not {given}"),
                    at,
                )),
            };
        } else if name
            .strip_prefix("param.")
            .is_some_and(|rest| !rest.is_empty())
        {
            (LeafKind::Parameter, Vec::new(), 0..=0)
        } else if let Some(invariant) = invariants().find(|invariant| invariant.name == name) {
            let arity = invariant.parameters.len();
            (
                LeafKind::Invariant(invariant),
                if arity == 0 {
                    Vec::new()
                } else {
                    self.arguments(name)?
                },
                arity..=arity,
            )
        } else if let Some(&(_, derivation, _)) = DERIVATIONS.iter().find(|entry| entry.0 == name) {
            (LeafKind::Derived(derivation), self.arguments(name)?, 1..=1)
        } else if name == "violations" || name == "cases" {
            return self.audit(name);
        } else {
            let functions = OPERATIONS
                .iter()
                .filter(|entry| entry.2 == ATOM && entry.3 > 0)
                .map(|entry| entry.1);
            let measured = invariants()
                .map(|invariant| invariant.name)
                .chain(DERIVATIONS.iter().map(|entry| entry.0));
            let known = self
                .columns
                .iter()
                .map(String::as_str)
                .chain(measured.filter(|_| self.columns.is_empty()));
            let kind = if self.columns.is_empty() {
                "invariant"
            } else {
                "column"
            };
            return Err((unknown(kind, name, known.chain(functions)), at));
        };
        if !counts.contains(&args.len()) {
            return Err((
                format!(
                    "`{name}` takes {} argument(s), not {}",
                    counts.end(),
                    args.len()
                ),
                at,
            ));
        }
        let shown: Vec<_> = args.iter().map(Expr::to_string).collect();
        leaf(name, &shown, kind, args, at)
    }

    /// `violations(STATEMENT)` or `cases(STATEMENT)`, perhaps with the statement's arguments after it.
    fn audit(&mut self, count: &str) -> Parsed<Expr> {
        self.expect("(")?;
        let (name, at) = (self.peek(), self.place());
        let Some(audit) = AUDITS.iter().find(|audit| audit.name == name) else {
            return self.fail(unknown(
                "statement",
                name,
                AUDITS.iter().map(|audit| audit.name),
            ));
        };
        self.next += 1;
        let args = if self.eat(",") {
            self.list()?
        } else {
            Vec::new()
        };
        self.expect(")")?;
        if args.len() != audit.examination.parameters.len() {
            return Err((
                format!("`{name}` is written `{count}({})`", audit.signature()),
                at,
            ));
        }
        let shown: Vec<_> = std::iter::once(name.to_owned())
            .chain(args.iter().map(Expr::to_string))
            .collect();
        leaf(
            count,
            &shown,
            if count == "cases" {
                LeafKind::Cases(audit)
            } else {
                LeafKind::Violations(audit)
            },
            args,
            at,
        )
    }
}

fn leaf(head: &str, shown: &[String], kind: LeafKind, args: Vec<Expr>, at: usize) -> Parsed<Expr> {
    if args.iter().any(|arg| !arg.aggregates().is_empty()) {
        return Err((
            format!("`{head}` is about one graph, so it cannot hold an aggregate"),
            at,
        ));
    }
    let mut name = String::new();
    write_call(&mut name, head, shown).expect("a string takes any text");
    Ok(Expr::Leaf(Leaf { name, kind, args }))
}

fn apply(op: Op, args: Vec<Expr>, at: usize) -> Parsed<Expr> {
    let conditions = if op <= Op::Not || op.counts() {
        args.len()
    } else {
        usize::from(op == Op::If)
    };
    if let Some(number) = args[..conditions].iter().find(|arg| !arg.is_condition()) {
        return Err((
            format!(
                "`{}` needs a condition, and `{number}` is a number",
                op.notation()
            ),
            at,
        ));
    }
    if op.is_aggregate() && !args[0].aggregates().is_empty() {
        return Err(("an aggregate cannot hold another".into(), at));
    }
    Ok(Expr::Apply(op, args))
}
